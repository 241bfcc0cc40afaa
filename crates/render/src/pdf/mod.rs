//! Writes pages as a PDF.

mod catalog;
mod content;
mod deflate;
mod document;
mod file;
pub mod fingerprint;
mod font;
mod gradient;
mod image;
mod ledger;
mod operators;
pub mod press;
mod resource;
mod text;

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

/// The key by which every page of a kit points to its record, so that the record goes where they go.
pub const RECORD_KEY: &[u8] = b"PBkit";

/// Writes `count` pages, which are drawn on all cores and let go once written.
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

/// Does as [`write`] does, and stores the deflated record that is made of the pages' fingerprints.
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
    (document.record, document.file.ledger) = (Some(id), Some(Default::default()));
    write_pages(&mut document, &store, count, page, problems)?;
    let ledger = document.file.ledger.take().unwrap_or_default();
    let fingerprints = ledger.fingerprints(document.pages.iter().map(|(id, _)| *id));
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
