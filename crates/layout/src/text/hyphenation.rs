//! Finds the places where words may be hyphenated.

use std::ops::Range;

use hypher::Lang;

use super::characters::is_mark;
use super::format::SOFT_HYPHEN;

/// The fewest letters of a word that is hyphenated, as in browsers.
const SHORTEST_WORD: usize = 5;
/// The fewest letters on either side of a hyphen, unless the language asks for more.
const SHORTEST_PART: usize = 2;

/// The hyphenation of one language.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hyphenation {
    language: Lang,
    /// The fewest letters in a word, before a hyphen, and after one.
    limits: [usize; 3],
}

impl Hyphenation {
    /// The hyphenation for a tag such as `de` or `pt-BR`; none if there are no patterns for it.
    pub fn of_language(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_']).next()?.as_bytes();
        let code = <[u8; 2]>::try_from(code).ok()?;
        let language = Lang::from_iso(code.map(|letter| letter.to_ascii_lowercase()))?;
        let (before, after) = language.bounds();
        let limits = [
            SHORTEST_WORD,
            before.max(SHORTEST_PART),
            after.max(SHORTEST_PART),
        ];
        Some(Self { language, limits })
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
        for syllable in hypher::hyphenate_bounded(letters, self.language, before, after) {
            at += syllable.len();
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
        let of = |tag| Hyphenation::of_language(tag).unwrap();
        assert_eq!(
            hyphenated("„Zerstörung“, oder 12 Kar\u{AD}tenstapel", of("DE-at")),
            "„Zer=stö=rung“, oder 12 Kar\u{AD}tenstapel"
        );
        assert_eq!(hyphenated("l’aventure", of("fr")), "l’aven=ture");
        let limited = of("de").with_limits([None, Some(4), None]);
        assert_eq!(hyphenated("Zerstörung", limited), "Zerstö=rung");
        for unknown in ["", "ja", "deu", "é"] {
            assert_eq!(Hyphenation::of_language(unknown), None);
        }
    }
}
