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
use punchboard_scene::node::Transform;
use punchboard_scene::page::{Info, Page};

use self::content::Content;
pub use self::deflate::deflate;
use self::document::Document;
use self::file::File;
use self::resource::Store;

/// The key by which every page of a kit points to its record, so that a copied page keeps it.
pub const RECORD_KEY: &[u8] = b"PBkit";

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
    write_pages(&mut document, &store, count, page, problems)?;
    catalog::finish(document, info)
}

/// Does as [`write()`] does, and stores the deflated record that is made of the pages' fingerprints.
pub fn write_recorded<R: AsRef<[u8]>>(
    out: &mut dyn Write,
    info: &Info,
    count: usize,
    page: impl Fn(usize, &mut Diagnostics) -> io::Result<Page> + Sync,
    record: impl FnOnce(&[Digest]) -> io::Result<R>,
    problems: &mut Diagnostics,
) -> io::Result<R> {
    let store = Store::default();
    let mut document = Document::new(File::new(out, "1.7")?, &store);
    let id = document.file.reserve();
    document.record = Some(id);
    document.file.written = Some(Default::default());
    write_pages(&mut document, &store, count, page, problems)?;
    let written = document.file.written.take().unwrap_or_default();
    let fingerprints = written.fingerprints(document.pages.iter().map(|(id, _)| *id));
    let record = record(&fingerprints)?;
    document.file.deflated(id, record.as_ref())?;
    catalog::finish(document, info).map(|()| record)
}

fn write_pages(
    document: &mut Document,
    store: &Store,
    count: usize,
    page: impl Fn(usize, &mut Diagnostics) -> io::Result<Page> + Sync,
    problems: &mut Diagnostics,
) -> io::Result<()> {
    let encode = |index, problems: &mut Diagnostics| {
        let Page { size, nodes } = page(index, problems)?;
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
    punchboard_base::parallel::each(count, problems, encode, |encoded: io::Result<_>| {
        let (size, content) = encoded?;
        document.page(size, &content)
    })?;
    document.close()
}
