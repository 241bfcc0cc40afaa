//! Calls `web/hyphens` and `web/pdf`, which the worker fetches when they are first needed.

use punchboard_base::hyphenator::Hyphenator;
use punchboard_base::pdf_pages::PdfPage;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./on-demand.js")]
extern "C" {
    fn bounds(language: &str) -> Vec<usize>;
    fn syllables(language: &str, word: &str, before: usize, after: usize) -> Vec<usize>;
    fn pages(pdf: &[u8]) -> String;
}

pub fn read_pdf(pdf: &[u8]) -> Result<Vec<PdfPage>, String> {
    serde_json::from_str(&pages(pdf)).map_err(|why| why.to_string())?
}

pub struct FetchedPatterns;

impl Hyphenator for FetchedPatterns {
    fn bounds(&self, language: &str) -> Option<[usize; 2]> {
        bounds(language).try_into().ok()
    }

    fn syllables(&self, language: &str, word: &str, [before, after]: [usize; 2]) -> Vec<usize> {
        syllables(language, word, before, after)
    }
}
