//! Tells a misspelling from a name that is only similar.

/// The longest text that is compared.
const MOST_BYTES: usize = 240;

/// How many edits turn one text into the other, if so few that it is probably a misspelling.
/// Short texts such as `n` and `s`, and numbered ones such as `tier1` and `tier2`, are close on
/// purpose.
pub fn near_miss(written: &str, known: &str) -> Option<usize> {
    if written.len().max(known.len()) > MOST_BYTES {
        return None;
    }
    let (written, known) = (written.trim().to_lowercase(), known.trim().to_lowercase());
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    if digits(&written) != digits(&known) {
        return None;
    }
    let most_edits = match written.chars().count().max(known.chars().count()) {
        0..4 => 0,
        4..8 => 1,
        _ => 2,
    };
    Some(strsim::osa_distance(&written, &known)).filter(|edits| *edits <= most_edits)
}

/// Whether a text has these words, and not only as a part of a longer word.
pub fn has_word(text: &str, words: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(words).any(|(at, _)| {
        let joins_before = words.starts_with(is_in_word) && text[..at].ends_with(is_in_word);
        let after = &text[at + words.len()..];
        let joins_after = words.ends_with(is_in_word) && after.starts_with(is_in_word);
        !joins_before && !joins_after
    })
}
