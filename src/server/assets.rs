//! The page's own files, which are embedded in the program.

use include_dir::{Dir, include_dir};
use punchboard_base::files::extension;

use crate::built_in;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// The fonts that the page is set in, each with its place among the bundled ones.
const FONTS: [(&str, usize); 3] = [("sans.ttf", 0), ("sans-bold.ttf", 1), ("serif-bold.ttf", 6)];

/// The media type and the content of one of the page's files.
pub fn get(name: &str) -> Option<(&'static str, &'static [u8])> {
    if let Some((_, index)) = FONTS.iter().find(|(known, _)| *known == name) {
        return Some(("font/ttf", built_in::FONTS[*index]));
    }
    let kind = match &*extension(name) {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((kind, PAGE.get_file(name)?.contents()))
}
