//! Writes pages as a PDF.

mod blank_font;
mod catalog;
mod content;
mod deflate;
mod document;
mod file;
pub mod fingerprint;
mod font;
mod gradient;
mod image;
mod operators;
pub mod press;
mod resource;
mod text;
mod written;

use std::io::{self, Write};

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::digest::Digest;
use punchboard_base::units::mm;
use punchboard_scene::node::{Node, Transform};
use punchboard_scene::page::{Info, Page};

use self::content::Content;
pub use self::deflate::deflate;
use self::document::Document;
use self::file::File;
use self::resource::Store;

/// The key by which every page of a kit points to its record, so that a copied page keeps it.
pub const RECORD_KEY: &[u8] = b"PBkit";

/// Takes a face's pictures while they are still decoded, before the page that shows them is whole.
pub struct PictureStore<'s>(&'s Store);

impl PictureStore<'_> {
    pub fn add(&self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Image(image) => {
                    self.0.provide_picture(&image.picture);
                }
                Node::Group(group) => self.add(&group.children),
                Node::Shared(drawing) if drawing.has_pictures => self.add(&drawing.nodes),
                Node::Shared(_) | Node::Shape(_) | Node::Text(_) => {}
            }
        }
    }
}

/// Writes `count` pages, which are drawn on all cores and dropped once written.
pub fn write(
    out: &mut dyn Write,
    info: &Info,
    count: usize,
    page: impl Fn(usize, &mut Diagnostics) -> io::Result<Page> + Sync,
    problems: &mut Diagnostics,
) -> io::Result<()> {
    let store = Store::default();
    let mut document = Document::new(File::new(out, "1.7")?, &store);
    let order: Vec<_> = (0..count).collect();
    write_pages(
        &mut document,
        &store,
        &order,
        |index, _, problems| page(index, problems),
        problems,
    )?;
    catalog::finish(document, info)
}

/// Does as [`write()`] does, and stores a deflated record.
///
/// `order` has the index of every page, in the order in which they are to be drawn. Once they are,
/// `begin_record` runs, and `end_record` is given its result and the pages' fingerprints.
pub fn write_recorded<B: Send, R: AsRef<[u8]>>(
    out: &mut dyn Write,
    info: &Info,
    order: &[usize],
    page: impl Fn(usize, &PictureStore, &mut Diagnostics) -> io::Result<Page> + Sync,
    begin_record: impl FnOnce() -> B + Send,
    end_record: impl FnOnce(B, &[Digest]) -> io::Result<R>,
    problems: &mut Diagnostics,
) -> io::Result<R> {
    let store = Store::default();
    let mut document = Document::new(File::new(out, "1.7")?, &store);
    let id = document.file.reserve();
    document.record = Some(id);
    document.file.written = Some(Default::default());
    write_pages(&mut document, &store, order, page, problems)?;
    let written = document.file.written.take().unwrap_or_default();
    let pages = document.pages.iter().map(|(id, _)| *id);
    let (begun, fingerprints) = rayon::join(begin_record, || written.fingerprints(pages));
    let record = end_record(begun, &fingerprints)?;
    document.file.deflated(id, record.as_ref())?;
    catalog::finish(document, info).map(|()| record)
}

fn write_pages(
    document: &mut Document,
    store: &Store,
    order: &[usize],
    page: impl Fn(usize, &PictureStore, &mut Diagnostics) -> io::Result<Page> + Sync,
    problems: &mut Diagnostics,
) -> io::Result<()> {
    let encode = |turn: usize, problems: &mut Diagnostics| {
        let Page { size, nodes } = page(order[turn], &PictureStore(store), problems)?;
        let content = Content::stream(store, |content| {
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
        Ok((size, content))
    };
    punchboard_base::parallel::each_until_full(
        order.len(),
        problems,
        || store.is_full(),
        encode,
        |encoded: io::Result<_>| {
            let (size, content) = encoded?;
            document.page(size, &content)
        },
    )?;
    let mut pages: Vec<_> = order.iter().zip(document.pages.drain(..)).collect();
    pages.sort_unstable_by_key(|(index, _)| **index);
    document
        .pages
        .extend(pages.into_iter().map(|(_, page)| page));
    document.close()
}
