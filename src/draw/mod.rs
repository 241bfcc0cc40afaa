//! Draws faces and figures from templates, fonts and pictures. It never sees paper.

pub mod fonts;
pub mod geometry;
pub mod picture;
pub mod scene;
pub mod text;

use std::sync::Arc;

use minijinja::Value;

use self::scene::{Drawing, Node};
use crate::diagnostic::{Diagnostics, Span};
use crate::game::{FileRef, Game, PieceId, Side};
use crate::units::{Rect, Size};

/// Something drawn, whose top left corner is the origin.
#[derive(Clone)]
pub struct Figure {
    pub size: Size,
    pub drawing: Arc<Drawing>,
}

impl Figure {
    /// The figure as large as fits `frame`, in its middle.
    pub fn fitted(&self, _frame: Rect) -> Node {
        todo!()
    }

    /// The figure, so many times as large.
    pub fn scaled(&self, _factor: f64) -> Self {
        todo!()
    }
}

/// Draws one game. It may be shared between threads.
pub struct Painter<'g> {
    pub game: &'g Game,
}

impl<'g> Painter<'g> {
    pub fn new(game: &'g Game, _problems: &mut Diagnostics) -> Self {
        Self { game }
    }

    /// One side of a piece, not cut out: the trim box starts at the origin, and the art may run past it.
    ///
    /// The preflight checks run on it. There is none for a side without a template, or after an error.
    pub fn face(&self, _piece: PieceId, _side: Side, _problems: &mut Diagnostics) -> Option<Arc<Drawing>> {
        todo!()
    }

    /// One side of a piece, on white and cut to its outline.
    pub fn cut_out(&self, _piece: PieceId, _side: Side, _problems: &mut Diagnostics) -> Option<Figure> {
        todo!()
    }

    /// An SVG template that is not a piece, at its own size. It sees the names in `extra`.
    pub fn figure(
        &self,
        _template: &FileRef,
        _extra: &[(&'static str, Value)],
        _problems: &mut Diagnostics,
    ) -> Option<Figure> {
        todo!()
    }

    /// What an `image` element's `href` would show: a file, or `piece:COMPONENT/ITEM#back`.
    pub fn picture(&self, _href: &str, _span: &Span, _problems: &mut Diagnostics) -> Option<Figure> {
        todo!()
    }
}

impl Drawing {
    pub fn new(_nodes: Vec<Node>) -> Arc<Self> {
        todo!()
    }
}
