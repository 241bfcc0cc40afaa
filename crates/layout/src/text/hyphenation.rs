//! Finds the places where words may be hyphenated.

use std::ops::Range;

use punchboard_base::hyphenator::Hyphenator;

use super::characters::is_mark;
use super::format::SOFT_HYPHEN;

/// The fewest letters of a word that is hyphenated, as in browsers.
const SHORTEST_WORD: usize = 5;
/// The fewest letters on either side of a hyphen, unless the language asks for more.
const SHORTEST_PART: usize = 2;

/// The hyphenation of one language.
#[derive(Clone, Copy)]
pub struct Hyphenation {
    hyphenator: &'static dyn Hyphenator,
    language: [u8; 2],
    /// The fewest letters in a word, before a hyphen, and after one.
    limits: [usize; 3],
}

impl PartialEq for Hyphenation {
    fn eq(&self, other: &Self) -> bool {
        (self.language, self.limits) == (other.language, other.limits)
    }
}

impl Hyphenation {
    /// The hyphenation for a tag such as `de` or `pt-BR`; none if there are no patterns for it.
    pub fn of_language(tag: &str, hyphenator: &'static dyn Hyphenator) -> Option<Self> {
        let code = tag.split(['-', '_']).next()?.to_ascii_lowercase();
        let language = code.as_bytes().try_into().ok()?;
        let [before, after] = hyphenator.bounds(&code)?;
        let limits = [
            SHORTEST_WORD,
            before.max(SHORTEST_PART),
            after.max(SHORTEST_PART),
        ];
        Some(Self {
            hyphenator,
            language,
            limits,
        })
    }

    /// The same with other fewest letters in a word, before a hyphen, and after one.
    pub fn with_limits(self, limits: [Option<usize>; 3]) -> Self {
        Self {
            limits: std::array::from_fn(|at| limits[at].unwrap_or(self.limits[at])),
            ..self
        }
    }

    /// Adds the bytes of `text` before which a hyphen may stand in its `word`.
    pub(super) fn add_points(&self, text: &str, word: Range<usize>, points: &mut Vec<usize>) {
        let [shortest, before, after] = self.limits;
        let letters = &text[word.clone()];
        // A writer who put a soft hyphen in a word has said where it breaks.
        if letters.contains(SOFT_HYPHEN) || letters.chars().count() < shortest {
            return;
        }
        let mut at = word.start;
        let language = str::from_utf8(&self.language).unwrap_or_default();
        for length in self
            .hyphenator
            .syllables(language, letters, [before, after])
        {
            at += length;
            if at < word.end {
                points.push(at);
            }
        }
    }
}

/// The bytes of each run of letters.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_letter =
        |c: char| c.is_alphabetic() || (!c.is_ascii() && (c == SOFT_HYPHEN || is_mark(c)));
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(is_letter)?;
        end = text[start..]
            .find(|c| !is_letter(c))
            .map_or(text.len(), |length| start + length);
        Some(start..end)
    })
}

#[cfg(test)]
mod tests {
    use punchboard_base::hyphenator::Patterns;

    use super::{Hyphenation, words};

    fn hyphenated(text: &str, hyphenation: Hyphenation) -> String {
        let mut points = Vec::new();
        words(text).for_each(|word| hyphenation.add_points(text, word, &mut points));
        let mut text = text.to_owned();
        points.iter().rev().for_each(|at| text.insert(*at, '='));
        text
    }

    #[test]
    fn words_are_cut_by_their_language() {
        let of = |tag| Hyphenation::of_language(tag, &Patterns).unwrap();
        assert_eq!(
            hyphenated("„Zerstörung“, oder 12 Kar\u{AD}tenstapel", of("DE-at")),
            "„Zer=stö=rung“, oder 12 Kar\u{AD}tenstapel"
        );
        assert_eq!(hyphenated("l’aventure", of("fr")), "l’aven=ture");
        let limited = of("de").with_limits([None, Some(4), None]);
        assert_eq!(hyphenated("Zerstörung", limited), "Zerstö=rung");
        for unknown in ["", "ja", "deu", "é"] {
            assert!(Hyphenation::of_language(unknown, &Patterns).is_none());
        }
    }
}
