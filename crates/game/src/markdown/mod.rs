//! The rich text that the `markdown` filter reads.
//!
//! `signs` hides the characters that are arithmetic and not markup, `parse` reads the rest as a
//! list of [`Token`]s, and `svg` or `rulebook` writes those out. Keywords are put in between.

mod parse;
mod rulebook;
mod signs;
mod svg;
mod tags;
#[cfg(test)]
mod tests;

pub use self::parse::parse;
pub use self::rulebook::{to_rulebook, with_signs_escaped};
pub use self::svg::to_svg;

/// One part of a rich text.
#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// Words of one line, in which `:name:` is an icon and keywords may stand.
    Words(String),
    /// Text of one line that prints exactly as it is.
    Verbatim(String),
    /// A picture's path, or an icon's `:name:`.
    Picture(String),
    /// The bullet or number of a list's item, after its indent.
    Marker(String),
    /// Ends a line as it was typed, which is a paragraph to the text layout.
    LineBreak,
    /// A `<br>`: a new line within the paragraph.
    BreakTag,
    Open(Style),
    /// Ends the style that was opened last.
    Close,
}

/// How a stretch of text differs from the text around it.
#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    Bold,
    Italic,
    Underline,
    Strikethrough,
    Superscript,
    Subscript,
    /// A CSS colour that is known to be valid.
    Colour(String),
}

impl Style {
    /// The style for a colour as a designer writes it, if that is a colour.
    pub fn colour(written: &str) -> Option<Self> {
        let written = written.trim();
        let is_colour = written.parse::<svgtypes::Color>().is_ok();
        is_colour.then(|| Self::Colour(written.into()))
    }
}

/// The length of the icon's `:name:` that starts at the byte `at`, if one does.
pub fn icon_length(words: &str, at: usize) -> Option<usize> {
    let (name, _) = words[at..].strip_prefix(':')?.split_once(':')?;
    let follows_letter = words[..at].ends_with(char::is_alphabetic);
    (is_icon_name(name) && !follows_letter).then_some(name.len() + 2)
}

pub fn is_icon_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    name.starts_with(char::is_alphabetic) && name.chars().all(is_allowed)
}

/// Cuts words at their icons. Each part is some text and the `:name:` that follows it, if any.
fn split_at_icons(words: &str) -> Vec<(&str, Option<&str>)> {
    let (mut parts, mut done) = (Vec::new(), 0);
    for (at, _) in words.match_indices(':') {
        if at >= done
            && let Some(length) = icon_length(words, at)
        {
            parts.push((&words[done..at], Some(&words[at..at + length])));
            done = at + length;
        }
    }
    parts.push((&words[done..], None));
    parts
}
