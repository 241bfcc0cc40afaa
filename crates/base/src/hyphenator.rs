//! Where the words of a language may be cut.
//!
//! The patterns take over a megabyte, so a browser fetches them only once they are needed. That is
//! why the engine is handed them, as it is its fonts.

use hypher::Lang;

/// A language is its two letters in lower case.
pub trait Hyphenator: Sync {
    /// The fewest letters before a hyphen and after one; none for a language that is not known.
    fn bounds(&self, language: &str) -> Option<[usize; 2]>;

    /// The length in bytes of each part of a word.
    fn syllables(&self, language: &str, word: &str, bounds: [usize; 2]) -> Vec<usize>;
}

/// TeX's patterns, as hypher has them.
pub struct Patterns;

fn known(language: &str) -> Option<Lang> {
    Lang::from_iso(language.as_bytes().try_into().ok()?)
}

impl Hyphenator for Patterns {
    fn bounds(&self, language: &str) -> Option<[usize; 2]> {
        Some(known(language)?.bounds().into())
    }

    fn syllables(&self, language: &str, word: &str, [before, after]: [usize; 2]) -> Vec<usize> {
        let parts =
            known(language).map(|known| hypher::hyphenate_bounded(word, known, before, after));
        parts.into_iter().flatten().map(str::len).collect()
    }
}
