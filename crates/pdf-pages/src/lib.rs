//! Turns the pages of a PDF into SVG.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

use std::sync::{Arc, OnceLock};

use hayro_svg::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro_svg::hayro_syntax::object::Rect;
use hayro_svg::hayro_syntax::page::Page;
use hayro_svg::hayro_syntax::{LoadPdfError, Pdf};
use hayro_svg::{RenderCache, SvgRenderSettings, convert};
use punchboard_base::pdf_pages::PdfPage;

const MOST_PAGES: usize = 5000;
const DAMAGED: &str = "is damaged, or is not a PDF; export it again from the program that made it";
/// How far a trim box may lie from the middle of its page, in points.
const OFF_CENTRE: f64 = 0.5;

/// The error is the rest of a sentence that starts with the file's name.
pub fn read(bytes: &[u8]) -> Result<Vec<PdfPage>, String> {
    // hayro would recover the first pages of such a file, and say nothing of the others.
    let end = &bytes[bytes.len().saturating_sub(2048)..];
    if bytes.starts_with(b"%PDF") && !end.windows(5).any(|word| word == b"%%EOF") {
        return Err("is cut short; download or export it again".into());
    }
    std::panic::catch_unwind(|| pages(bytes)).unwrap_or_else(|_| Err(DAMAGED.into()))
}

fn pages(bytes: &[u8]) -> Result<Vec<PdfPage>, String> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|why| match why {
        LoadPdfError::Decryption(_) => "is encrypted; save a copy that has no password",
        LoadPdfError::Invalid => DAMAGED,
    })?;
    match pdf.pages().len() {
        0 => return Err(DAMAGED.into()),
        1..=MOST_PAGES => {}
        _ => return Err(format!("has more than {MOST_PAGES} pages; split it")),
    }
    let lost = Arc::new(OnceLock::new());
    let noted = lost.clone();
    let settings = InterpreterSettings {
        warning_sink: Arc::new(move |warning| match warning {
            InterpreterWarning::UnsupportedFont => drop(noted.get_or_init(|| "a font")),
            InterpreterWarning::ImageDecodeFailure => drop(noted.get_or_init(|| "a picture")),
            _ => {}
        }),
        ..InterpreterSettings::default()
    };
    let (cache, mut pages) = (RenderCache::new(), Vec::new());
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let svg = convert(page, &cache, &settings, &SvgRenderSettings::default());
        if let Some(what) = lost.get() {
            return Err(format!(
                "has {what} on page {number} that cannot be read; export it again, as PDF/X or with text as outlines"
            ));
        }
        let (width, height) = page.render_dimensions();
        let size = [width, height].map(f64::from);
        pages.push(PdfPage {
            svg,
            size,
            trim: trim(page, size),
        });
    }
    Ok(pages)
}

/// The size of the page's trim box, turned as the page is.
fn trim(page: &Page, size: [f64; 2]) -> Option<[f64; 2]> {
    let (trim, shown): (Rect, _) = (
        page.raw().get(&b"TrimBox"[..])?,
        page.intersected_crop_box(),
    );
    let across = (trim.x0 + trim.x1 - shown.x0 - shown.x1).abs();
    let down = (trim.y0 + trim.y1 - shown.y0 - shown.y1).abs();
    let is_turned = (shown.width() - size[0]).abs() > OFF_CENTRE;
    let sides = if is_turned {
        [trim.height(), trim.width()]
    } else {
        [trim.width(), trim.height()]
    };
    (across.max(down) < 2.0 * OFF_CENTRE).then_some(sides)
}
