//! What a PDF says about itself: its title, its bookmarks and its print settings.

use std::io;

use pdf_writer::{Name, Ref, TextStr};
use punchboard_scene::page::{Bookmark, Duplex, Info};

use super::document::Document;

/// Writes the catalog and the end of the file.
pub fn finish(mut document: Document, info: &Info) -> io::Result<()> {
    let [catalog, about] = std::array::from_fn(|_| document.file.reserve());
    let outline = (!info.bookmarks.is_empty()).then(|| document.file.reserve());
    if let Some(outline) = outline {
        let [first, last] = bookmarks(&mut document, &info.bookmarks, outline)?;
        document.file.object(outline, |chunk| {
            chunk
                .outline(outline)
                .first(first)
                .last(last)
                .count(info.bookmarks.len() as i32);
        })?;
    }
    let Document { mut file, tree, .. } = document;
    file.object(catalog, |chunk| {
        let mut catalog = chunk
            .indirect(catalog)
            .start::<pdf_writer::writers::Catalog>();
        catalog.pages(tree);
        if let Some(outline) = outline {
            catalog.outlines(outline);
        }
        if !info.language.is_empty() {
            catalog.lang(TextStr(&info.language));
        }
        let mut preferences = catalog.viewer_preferences();
        preferences
            .display_doc_title(true)
            .pair(Name(b"PrintScaling"), Name(b"None"));
        let duplex: &[u8] = match info.duplex {
            Duplex::None => b"Simplex",
            Duplex::LongEdge => b"DuplexFlipLongEdge",
            Duplex::ShortEdge => b"DuplexFlipShortEdge",
        };
        preferences.pair(Name(b"Duplex"), Name(duplex));
    })?;
    file.object(about, |chunk| {
        let mut about = chunk
            .indirect(about)
            .start::<pdf_writer::writers::DocumentInfo>();
        about
            .title(TextStr(&info.title))
            .producer(TextStr("Punchboard"));
        if !info.authors.is_empty() {
            about.author(TextStr(&info.authors.join(", ")));
        }
    })?;
    file.finish(catalog, about)
}

/// Writes bookmarks of one level, which may not be empty, and gives the first and the last.
fn bookmarks(document: &mut Document, level: &[Bookmark], parent: Ref) -> io::Result<[Ref; 2]> {
    let ids: Vec<_> = level.iter().map(|_| document.file.reserve()).collect();
    for (at, bookmark) in level.iter().enumerate() {
        let inner = &bookmark.children;
        let ends = (!inner.is_empty())
            .then(|| bookmarks(document, inner, ids[at]))
            .transpose()?;
        let target = document.pages.get(bookmark.page).copied();
        document.file.object(ids[at], |chunk| {
            let mut item = chunk.outline_item(ids[at]);
            item.title(TextStr(&bookmark.title)).parent(parent);
            if let Some(before) = at.checked_sub(1) {
                item.prev(ids[before]);
            }
            if let Some(next) = ids.get(at + 1) {
                item.next(*next);
            }
            if let Some([first, last]) = ends {
                // A negative count leaves the bookmark closed.
                item.first(first).last(last).count(-(inner.len() as i32));
            }
            if let Some((page, size)) = target {
                item.dest().page(page).xyz(
                    0.0,
                    (size.h - bookmark.y).to_points().round() as f32,
                    None,
                );
            }
        })?;
    }
    Ok([ids[0], ids[ids.len() - 1]])
}
