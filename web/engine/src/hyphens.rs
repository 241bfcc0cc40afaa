//! Hyphenates through `web/hyphens`, which the worker fetches when it is first called.

use punchboard_base::hyphenator::Hyphenator;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./on-demand.js")]
extern "C" {
    fn bounds(language: &str) -> Vec<usize>;
    fn syllables(language: &str, word: &str, before: usize, after: usize) -> Vec<usize>;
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
