//! What line breaking and shaping need to know about single characters.

use unicode_vo::{Orientation, char_orientation};

/// French sets a space inside its quotes and before some signs, and no line breaks there.
pub fn french_allows_break(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    if after.is_empty() || !before.ends_with([' ', '\u{2009}']) {
        return true;
    }
    let mut next = after.chars();
    let closes = match next.next() {
        Some(':' | ';' | '!' | '?' | '%') => true,
        Some('»' | '›') => !next.next().is_some_and(char::is_alphanumeric),
        _ => false,
    };
    let opens = before
        .trim_end()
        .strip_suffix(['«', '‹'])
        .is_some_and(|rest| {
            rest.chars()
                .next_back()
                .is_none_or(|c| c.is_whitespace() || matches!(c, '(' | '\'' | '’'))
        });
    !closes && !opens
}

pub fn is_right_to_left(c: char) -> bool {
    use unicode_bidi::BidiClass::{AL, R, RLE, RLI, RLO};
    c >= '\u{590}' && matches!(unicode_bidi::bidi_class(c), AL | R | RLE | RLI | RLO)
}

/// Whether a character is an accent or the like, which joins the one before.
pub fn is_mark(c: char) -> bool {
    unicode_bidi::bidi_class(c) == unicode_bidi::BidiClass::NSM
}

/// Whether a character needs no glyph of its own.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || matches!(c, '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{E0000}'..='\u{E0FFF}')
}

/// Whether vertical text sets a character otherwise than by turning it.
pub fn is_east_asian(c: char) -> bool {
    char_orientation(c) != Orientation::Rotated
}

/// Whether a character, such as `。`, is wrong in vertical text without a glyph made for that.
pub fn needs_vertical_form(c: char) -> bool {
    char_orientation(c) == Orientation::TransformedOrUpright
}

/// How many bytes at the start of a word have one orientation in vertical text.
pub fn length_of_one_orientation(word: &str) -> usize {
    let mut characters = word.char_indices();
    let first = characters.next().map(|(_, c)| char_orientation(c));
    let is_attached = |c: char| is_mark(c) || (is_blank(c) && !c.is_whitespace());
    let turn = characters.find(|(_, c)| Some(char_orientation(*c)) != first && !is_attached(*c));
    turn.map_or(word.len(), |(at, _)| at)
}
