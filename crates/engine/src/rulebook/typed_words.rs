//! Finds the icons, such as `:gold:`, among the words of the rules.

use std::ops::Range;

/// Consecutive pieces of text from the Markdown parser, joined.
#[derive(Default)]
pub struct TypedWords {
    text: String,
    /// Each colon that was typed without a backslash: its byte in `text`, and where its piece
    /// starts in the source.
    colons: Vec<(usize, usize)>,
}

pub enum Part<'t> {
    Words(&'t str),
    /// `offset` is a place in the source on the line of the icon.
    Icon {
        name: &'t str,
        offset: usize,
    },
}

impl TypedWords {
    /// Adds a piece that the parser read from that range of the source.
    pub fn push(&mut self, piece: &str, source: &str, range: Range<usize>) {
        let typed = &source[range.clone()];
        // Hyphens stay as typed, or `--flag` would turn into a dash.
        let is_hyphens = typed.starts_with("--") && typed.bytes().all(|byte| byte == b'-');
        let piece = if is_hyphens { typed } else { piece };
        // The parser starts a new piece after the backslash of an escape.
        let backslashes = source[..range.start]
            .bytes()
            .rev()
            .take_while(|byte| *byte == b'\\');
        let starts_escaped = backslashes.count() % 2 == 1;
        for (at, _) in piece.match_indices(':') {
            if piece == typed && !(at == 0 && starts_escaped) {
                self.colons.push((self.text.len() + at, range.start));
            }
        }
        self.text += piece;
    }

    pub fn parts(&self) -> Vec<Part<'_>> {
        let (mut parts, mut done) = (Vec::new(), 0);
        for &(at, offset) in &self.colons {
            if at >= done
                && let Some(length) = icon_length(&self.text, at)
            {
                let name = &self.text[at + 1..at + length - 1];
                parts.extend([
                    Part::Words(&self.text[done..at]),
                    Part::Icon { name, offset },
                ]);
                done = at + length;
            }
        }
        parts.push(Part::Words(&self.text[done..]));
        parts
    }
}

/// The length of the icon's `:name:` that starts at the byte `at`, if one does.
fn icon_length(words: &str, at: usize) -> Option<usize> {
    let (name, _) = words[at..].strip_prefix(':')?.split_once(':')?;
    let is_allowed = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(is_allowed);
    let follows_letter = words[..at].ends_with(char::is_alphabetic);
    (is_name && !follows_letter).then_some(name.len() + 2)
}
