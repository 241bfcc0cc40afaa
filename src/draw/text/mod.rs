//! Shapes text and breaks it into lines.

use std::sync::Arc;

use super::fonts::Fonts;
use super::scene::{Node, Rgb};
use super::{Figure, Painter};
use crate::diagnostic::{Diagnostics, Span};
use crate::units::Length;

/// How words look.
#[derive(Clone)]
pub struct Style {
    /// A CSS `font-family` list.
    pub family: Arc<str>,
    pub size: Length,
    pub bold: bool,
    pub italic: bool,
    pub colour: Rgb,
}

/// A stretch of a paragraph.
#[derive(Clone)]
pub enum Inline {
    /// `\n` starts a new line.
    Words(String, Style),
    /// A picture at its own size, centred on the height of a capital letter.
    Figure(Figure),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Start,
    Centre,
    End,
    Justify,
}

/// One set line, whose top left corner is the origin.
pub struct Line {
    pub nodes: Vec<Node>,
    /// The width that it takes; more than was offered if one word is longer than that.
    pub width: Length,
    pub height: Length,
    /// How far the baseline lies below the top.
    pub baseline: Length,
}

/// Text to set in lines.
pub struct Paragraph<'a> {
    pub content: &'a [Inline],
    pub width: Length,
    pub align: Align,
    /// The distance between baselines, in font sizes.
    pub leading: f32,
    /// Where a missing character or a replaced font is reported.
    pub span: &'a Span,
}

impl Painter<'_> {
    /// Sets a paragraph.
    pub fn paragraph(&self, _paragraph: &Paragraph, _problems: &mut Diagnostics) -> Vec<Line> {
        let _: Option<Fonts> = None;
        todo!()
    }
}
