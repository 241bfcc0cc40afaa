//! Pages, and what a document says about them.

use punchboard_base::units::{Length, Size};

use crate::node::Node;

/// One page, whose top left corner is the origin.
#[derive(Clone)]
pub struct Page {
    pub size: Size,
    pub nodes: Vec<Node>,
}

/// An entry in the reader's side bar.
pub struct Bookmark {
    pub title: String,
    /// From 0.
    pub page: usize,
    /// How far down the page it points.
    pub y: Length,
    pub children: Vec<Bookmark>,
}

/// The edge about which the printer is asked to turn each sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Duplex {
    #[default]
    None,
    LongEdge,
    ShortEdge,
}

/// What a PDF says about itself.
#[derive(Default)]
pub struct Info {
    pub title: String,
    pub authors: Vec<String>,
    pub language: String,
    pub duplex: Duplex,
    pub bookmarks: Vec<Bookmark>,
}
