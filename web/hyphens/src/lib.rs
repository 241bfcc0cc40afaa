//! The hyphenation patterns, as a module that a browser need not fetch for its first card.

use punchboard_base::hyphenator::{Hyphenator, Patterns};
use wasm_bindgen::prelude::*;

/// It is empty for a language that is not known.
#[wasm_bindgen]
pub fn bounds(language: &str) -> Vec<usize> {
    Patterns.bounds(language).map(Vec::from).unwrap_or_default()
}

#[wasm_bindgen]
pub fn syllables(language: &str, word: &str, before: usize, after: usize) -> Vec<usize> {
    Patterns.syllables(language, word, [before, after])
}
