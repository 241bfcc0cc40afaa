//! Draws faces and figures from templates, fonts and pictures. It never sees paper.

pub mod cache;
mod easel;
mod face;
pub mod font;
mod fonts;
pub mod geometry;
mod ink;
mod link;
pub mod markdown;
pub mod markup;
pub mod measure;
mod net;
pub mod picture;
pub mod preflight;
mod recolour;
pub mod scene;
pub mod shapes;
pub mod svg;
pub mod text;

use std::sync::{Arc, OnceLock};

use minijinja::Value;

use self::cache::Cache;
pub use self::easel::Easel;
pub use self::fonts::BUNDLED as BUNDLED_FONTS;
use self::scene::{Drawing, Node, Transform};
use self::svg::{Svg, Target};
use self::text::Typesetter;
use crate::diagnostic::Diagnostics;
use crate::digest::Digest;
use crate::game::{FileRef, Game, Scope};
use crate::units::{Rect, Size, mm};

/// Something drawn, whose top left corner is the origin.
#[derive(Clone)]
pub struct Figure {
    pub size: Size,
    pub drawing: Arc<Drawing>,
}

impl Figure {
    /// The figure at its own size.
    pub fn node(&self) -> Node {
        Node::Shared(self.drawing.clone())
    }

    /// The figure as large as fits `frame`, in its middle.
    pub fn fitted(&self, frame: Rect) -> Node {
        let scale = self.size.scale_to_fit(frame.size());
        let Rect { x, y, .. } = (self.size * scale).around(frame.centre());
        Node::moved(
            Transform::from_row(scale as f32, 0.0, 0.0, scale as f32, x.to_scene(), y.to_scene()),
            vec![self.node()],
        )
    }

    /// The figure, so many times as large.
    pub fn scaled(&self, factor: f64) -> Self {
        let size = self.size * factor;
        Self { size, drawing: Drawing::new(vec![self.fitted(size.rect())]) }
    }

    /// The figure as large as fits `room`.
    pub fn within(&self, room: Size) -> Self {
        self.scaled(self.size.scale_to_fit(room))
    }
}

/// Draws one game. It may be shared between threads.
pub struct Painter<'g> {
    pub game: &'g Game,
    /// Tells it from the other painters of its easel, from 1.
    turn: u32,
    typesetter: Arc<Typesetter>,
    faces: Arc<Cache<face::Drawn>>,
    /// The digests of what templates gave lately, by item.
    sources: Cache<Digest>,
    skeletons: Arc<Cache<Arc<svg::Parsed>>>,
    links: Arc<Cache<link::Followed>>,
    /// The files of the game's `icons` folder.
    icons: OnceLock<Vec<String>>,
}

impl<'g> Painter<'g> {
    pub fn new(game: &'g Game, problems: &mut Diagnostics) -> Self {
        Easel::new(game, 1).painter(game, problems)
    }

    /// An SVG template that is not a piece, at its own size. It sees the names in `extra`.
    pub fn figure(
        &self,
        file: &FileRef,
        extra: &[(&'static str, Value)],
        problems: &mut Diagnostics,
    ) -> Option<Figure> {
        let text = problems.ok(self.game.render(file, &Scope { face: None, extra }))?.text;
        let svg = Svg {
            text: &text,
            file,
            target: Target::Own { unit: mm(1.0) },
            depth: 0,
            is_template: true,
            shows_pieces: true,
        };
        let (nodes, size) = self.draw(&svg, problems)?;
        Some(Figure { size, drawing: Drawing::new(vec![Node::clipped(geometry::rect(size.rect()), nodes)]) })
    }
}
