//! Writes pages as a PDF.

mod catalog;
mod content;
mod document;
mod file;
mod font;
mod gradient;
mod image;
mod operators;
pub mod press;
mod resource;
mod text;

use std::io::{self, Write};

use self::content::Content;
use self::document::Document;
use self::file::File;
use self::resource::Store;
use crate::diagnostic::Diagnostics;
use crate::draw::scene::{Node, Transform};
use crate::units::{Length, Size, mm};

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

/// Writes `count` pages, which are drawn on all cores and let go once written.
pub fn write(
    out: &mut dyn Write,
    info: &Info,
    count: usize,
    page: impl Fn(usize, &mut Diagnostics) -> Page + Sync,
    problems: &mut Diagnostics,
) -> io::Result<()> {
    let store = Store::default();
    let mut document = Document::new(File::new(out, "1.7")?, &store);
    let encode = |index, problems: &mut Diagnostics| {
        let Page { size, nodes } = page(index, problems);
        let content = Content::stream(&store, |content| {
            let scale = mm(1.0).to_points() as f32;
            content.ops.transform(Transform::from_row(
                scale,
                0.0,
                0.0,
                -scale,
                0.0,
                size.h.to_points() as f32,
            ));
            content.nodes(&nodes);
        });
        (size, content)
    };
    crate::parallel::each(count, problems, encode, |(size, content)| document.page(size, &content))?;
    document.close()?;
    catalog::finish(document, info)
}
