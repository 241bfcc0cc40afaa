//! Adds the characters of a text node to styled text, as its style treats case and white space.

use std::borrow::Cow;

use punchboard_layout::text::format::{SOFT_HYPHEN, StyledText};

use crate::draw::svg::style::Style;

/// Stands for a line break in a value, which no rule for white space may swallow.
pub const LINE_BREAK: char = '\u{2028}';
const PARAGRAPH_BREAK: char = '\u{2029}';

/// What a style does to the characters that are written.
#[derive(Clone, Copy)]
pub struct CharacterRules {
    case: Option<Case>,
    drops_soft_hyphens: bool,
    keeps_spaces: bool,
    keeps_newlines: bool,
}

#[derive(Clone, Copy)]
enum Case {
    Upper,
    Lower,
    Capitalised,
}

impl CharacterRules {
    pub fn of(style: &Style) -> Self {
        Self {
            case: match style.case {
                "uppercase" => Some(Case::Upper),
                "lowercase" => Some(Case::Lower),
                "capitalize" => Some(Case::Capitalised),
                _ => None,
            },
            drops_soft_hyphens: style.hyphens == "none",
            keeps_spaces: style.keeps_spaces,
            keeps_newlines: style.keeps_newlines,
        }
    }

    /// The text after `text-transform`.
    pub fn recased(self, text: &str) -> Cow<'_, str> {
        let capitalised = |word: &str| {
            let (first, rest) = word.split_at(word.ceil_char_boundary(1));
            first.to_uppercase() + rest
        };
        match self.case {
            None => text.into(),
            Some(Case::Upper) => text.to_uppercase().into(),
            Some(Case::Lower) => text.to_lowercase().into(),
            Some(Case::Capitalised) => text
                .split_inclusive(char::is_whitespace)
                .map(capitalised)
                .collect(),
        }
    }

    /// The text without its soft hyphens, if `hyphens` rules them out.
    pub fn with_allowed_hyphens(self, text: Cow<'_, str>) -> Cow<'_, str> {
        match self.drops_soft_hyphens {
            true => text.replace(SOFT_HYPHEN, "").into(),
            false => text,
        }
    }
}

/// Where the writing of a text element stands, between one stretch of it and the next.
pub struct WordWriter {
    /// The format of a space that counts only if more text follows on the line.
    pub pending_space: Option<usize>,
    pub at_line_start: bool,
    /// The `dx` that the next text is to follow.
    pub dx_before: f32,
}

impl WordWriter {
    pub fn new() -> Self {
        Self {
            pending_space: None,
            at_line_start: true,
            dx_before: 0.0,
        }
    }

    /// Adds words and the white space between them, and says whether a line break was among it.
    /// The first word has `first_format`, if that is given.
    pub fn add_words(
        &mut self,
        styled: &mut StyledText,
        text: &str,
        rules: CharacterRules,
        format: usize,
        mut first_format: Option<usize>,
    ) -> bool {
        if first_format.is_none() && has_only_single_spaces(text) {
            self.push(styled, text, format);
            return false;
        }
        let is_gap = |c| matches!(c, ' ' | '\t' | '\n' | '\r' | LINE_BREAK | PARAGRAPH_BREAK);
        let mut has_break = false;
        styled.text.reserve(text.len());
        for part in text.split_inclusive(is_gap) {
            let word = part.trim_end_matches(is_gap);
            let word_format = first_format.take().unwrap_or(format);
            if !word.is_empty() {
                self.push(styled, word, word_format);
            }
            let Some(gap) = part[word.len()..].chars().next() else {
                continue;
            };
            if matches!(gap, LINE_BREAK | PARAGRAPH_BREAK) || (gap == '\n' && rules.keeps_newlines)
            {
                self.add_break(styled, '\n', format);
                has_break = true;
            } else if rules.keeps_spaces {
                self.push(styled, " ", format);
            } else if !self.at_line_start {
                self.pending_space = self.pending_space.or(Some(format));
            }
        }
        has_break
    }

    pub fn push(&mut self, styled: &mut StyledText, text: &str, format: usize) {
        if let Some(space) = self.pending_space.take() {
            styled.push(" ", space, 0.0);
        }
        styled.push(text, format, std::mem::take(&mut self.dx_before));
        self.at_line_start = false;
    }

    /// Ends the paragraph with `\n`, or only the line with another character.
    pub fn add_break(&mut self, styled: &mut StyledText, kind: char, format: usize) {
        styled.push(kind.encode_utf8(&mut [0; 4]), format, 0.0);
        (self.pending_space, self.at_line_start) = (None, true);
    }
}

/// Whether the text is words with one space between each two, which no rule changes.
fn has_only_single_spaces(text: &str) -> bool {
    let bytes = text.as_bytes();
    let has_word_at = |end: Option<&u8>| end.is_some_and(|byte| *byte > b' ');
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    // This does not stop at the first find, so that it can look at many bytes at once.
    let has_other_gap = pairs.fold(false, |found, (&byte, &next)| {
        found | (byte < b' ') | ((byte == b' ') & (next == b' '))
    });
    has_word_at(bytes.first())
        && has_word_at(bytes.last())
        && !has_other_gap
        && (text.is_ascii() || !text.contains([LINE_BREAK, PARAGRAPH_BREAK]))
}
