//! Tells a card's arithmetic from Markdown's markup.
//!
//! Markdown reads `2*3 or 4*5` as italics, `+ 1` as a bullet and `> 5` as a quotation, and drops
//! the signs. Each such sign is swapped for a stand-in before the text is parsed, and swapped back
//! afterwards. The stand-ins are code points that Unicode keeps out of all text.

use std::borrow::Cow;

/// The signs that can be hidden. The stand-in of each is its place after `FIRST_STAND_IN`.
const SIGNS: &str = "*+-#>=_~`[(";
const FIRST_STAND_IN: u32 = 0xFDE0;
/// How many bullets and quotation marks at a line's start are looked behind.
const DEEPEST_BLOCK: usize = 8;
/// Prints as nothing. It stands before a `<` at a line's start, so that no HTML block begins.
pub const NOTHING: char = '\u{FDEF}';

/// The text with a stand-in for each sign that is not markup.
pub fn hide(text: &str) -> Cow<'_, str> {
    let mut edits = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        let is_inner = !text[..start].trim_end().is_empty();
        let has_more = !text[start + line.len()..].trim_start().is_empty();
        let mut places = leading_signs(line.trim_end(), is_inner, has_more);
        places.extend(operators(line));
        places.extend(brackets(line));
        edits.extend(places.into_iter().map(|at| start + at));
        start += line.len();
    }
    if edits.is_empty() {
        return text.into();
    }
    edits.sort_unstable();
    let mut hidden = String::with_capacity(text.len() + 3 * edits.len());
    for (at, c) in text.char_indices() {
        let is_edited = edits.binary_search(&at).is_ok();
        match SIGNS.find(c).filter(|_| is_edited) {
            Some(place) => hidden.extend(char::from_u32(FIRST_STAND_IN + place as u32)),
            None if is_edited => hidden.extend([NOTHING, c]),
            None => hidden.push(c),
        }
    }
    hidden.into()
}

/// The sign that a character stands in for.
pub fn hidden_sign(c: char) -> Option<char> {
    let place = u32::from(c).checked_sub(FIRST_STAND_IN)?;
    SIGNS
        .as_bytes()
        .get(place as usize)
        .copied()
        .map(char::from)
}

/// The text as it was typed.
pub fn restore(text: &str) -> impl Iterator<Item = char> {
    let visible = text.chars().filter(|c| *c != NOTHING);
    visible.map(|c| hidden_sign(c).unwrap_or(c))
}

/// The places of the signs at a line's start that would begin a block, but are meant to print.
fn leading_signs(line: &str, has_text_before: bool, has_text_after: bool) -> Vec<usize> {
    let mut rest = line.trim_start();
    let is_only_signs = |text: &str| text.chars().all(|c| "*+-=_#>~ \t".contains(c));
    let is_divider = has_text_before && is_rule(rest) && (has_text_after || rest.starts_with('='));
    if is_divider || rest == "~~~" && (has_text_before || has_text_after) {
        return Vec::new();
    }
    for _ in 0..DEEPEST_BLOCK {
        let at = line.len() - rest.len();
        if is_only_signs(rest) {
            // A lone `>` parts the paragraphs of a quotation.
            let is_in_quotation = line.trim() == ">" && has_text_before && has_text_after;
            let signs = rest.match_indices(|c| SIGNS.contains(c) && !is_in_quotation);
            return signs.map(|(offset, _)| at + offset).collect();
        }
        if starts_with_sign(rest) {
            return vec![at];
        }
        if rest.starts_with('#') && rest.ends_with('#') && !rest.ends_with("\\#") {
            let opening = rest.len() - rest.trim_start_matches('#').len();
            let closing = rest.len() - rest.trim_end_matches('#').len();
            if opening != closing || opening == 1 {
                return vec![line.len() - 1];
            }
        }
        match after_block_marker(rest) {
            Some(inner) => rest = inner.trim_start(),
            None => break,
        }
    }
    Vec::new()
}

/// Whether the line is three or more of one sign, as a rule or a heading's underline is.
fn is_rule(line: &str) -> bool {
    let is_made_of =
        |sign: char| line.matches(sign).count() >= 3 && line.chars().all(|c| c == sign || c == ' ');
    ['-', '*', '_', '='].into_iter().any(is_made_of)
}

/// Whether the first character would be taken for markup, and is not.
fn starts_with_sign(line: &str) -> bool {
    let Some(first) = line.chars().next() else {
        return false;
    };
    let after = line.trim_start_matches(first);
    let (run, is_spaced) = (line.len() - after.len(), after.starts_with([' ', '\t']));
    let after = after.trim_start();
    match first {
        '<' => true,
        '+' => run == 1 && is_spaced,
        '-' | '*' => run == 1 && is_spaced && (is_quantity(after) || is_only_icons(after)),
        '#' => run == 1 && is_spaced && (is_quantity(after) || after.starts_with("of ")),
        '>' => is_quantity(after) || after.starts_with('='),
        '~' | '`' => run >= 3 && !after.contains(first) && !after.chars().all(char::is_alphabetic),
        '[' => is_false_definition(line),
        _ => false,
    }
}

/// What follows the bullet, number or `>` that starts a line.
fn after_block_marker(line: &str) -> Option<&str> {
    if let Some(quoted) = line.strip_prefix('>') {
        return Some(quoted);
    }
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let after = match after_digits.len() < line.len() {
        true => after_digits.strip_prefix(['.', ')'])?,
        false => line.strip_prefix(['-', '*'])?,
    };
    after.starts_with([' ', '\t']).then_some(after)
}

/// Whether the text starts with an amount such as `2`, `.5`, `$3`, `**1**`, `(2)`, `d6` or `X`.
fn is_quantity(mut text: &str) -> bool {
    loop {
        let tag = text
            .strip_prefix('<')
            .filter(|tag| tag.starts_with(char::is_alphabetic));
        let after_tag = tag.and_then(|tag| Some(tag.split_once('>')?.1));
        match after_tag.or_else(|| text.strip_prefix(|c| "*_(.$€£¥-+−<>=~# ".contains(c))) {
            Some(rest) => text = rest,
            None => break,
        }
    }
    let mut characters = text.chars();
    match characters.next() {
        Some('X' | 'N') => !characters
            .next()
            .is_some_and(|c| c.is_alphabetic() || c == '-'),
        Some('d' | 'D') => characters.next().is_some_and(char::is_numeric),
        first => first.is_some_and(char::is_numeric),
    }
}

fn is_only_icons(text: &str) -> bool {
    let mut parts = super::split_at_icons(text).into_iter();
    parts.all(|(words, _)| words.trim().is_empty())
}

/// Whether the line is like `[Action]: Draw`, which would define a link and print nothing.
fn is_false_definition(line: &str) -> bool {
    let Some((label, target)) = line[1..].split_once("]:") else {
        return false;
    };
    !label.contains(['[', ']']) && !is_address(target)
}

fn is_address(target: &str) -> bool {
    let target = target.split_whitespace().next().unwrap_or_default();
    let has_ending = target.rsplit_once('.').is_some_and(|(_, ending)| {
        ending.len() > 1 && ending.starts_with(|c: char| c.is_ascii_lowercase())
    });
    let is_anchor = target
        .strip_prefix('#')
        .is_some_and(|name| name.starts_with(char::is_alphabetic));
    target.contains("://") || has_ending || is_anchor
}

/// The places of the `(` in texts like `[2](+1)`, which would be links that lose their ends.
fn brackets(line: &str) -> Vec<usize> {
    let (mut places, mut is_picture) = (Vec::new(), Vec::new());
    for (at, bracket) in line.match_indices(['[', ']']) {
        if bracket == "[" {
            is_picture.push(line[..at].ends_with('!'));
            continue;
        }
        let closes_picture = is_picture.pop() == Some(true);
        if let Some(after) = line[at + 1..].strip_prefix('(') {
            let target = after.split([')', '[']).next().unwrap_or_default();
            if !closes_picture && !is_address(target) {
                places.push(at + 1);
            }
        }
    }
    places
}

/// A run of `*`, `~` or `_`, and what stands on each side of it within its word.
struct Run<'a> {
    start: usize,
    signs: &'a str,
    before: &'a str,
    after: &'a str,
}

impl Run<'_> {
    fn is_between_operands(&self) -> bool {
        let after = self.after.trim_start_matches(['-', '+', '−', '$', ':']);
        self.before.ends_with(|c| is_spelt(c) || ")%".contains(c))
            && after.starts_with(|c| is_spelt(c) || c == '(')
    }

    fn is_between_numbers(&self) -> bool {
        let ends_number = |c: char| c.is_numeric() || ")%".contains(c);
        let starts_number = |c: char| c.is_numeric() || c == '(';
        self.before.ends_with(ends_number) && self.after.starts_with(starts_number)
    }
}

/// Whether it is a digit, or a letter of a script that puts spaces between its words.
fn is_spelt(c: char) -> bool {
    c.is_numeric() || c.is_lowercase() || c.is_uppercase()
}

/// The places of the `*` and `~` that stand between operands, or for an unknown value.
fn operators(line: &str) -> Vec<usize> {
    let (mut places, mut start) = (Vec::new(), 0);
    for word in line.split_inclusive(char::is_whitespace) {
        for sign in ['*', '~', '_'] {
            let runs = runs(word, sign);
            for run in runs.iter().filter(|run| is_operator(run, &runs)) {
                places.extend((0..run.signs.len()).map(|offset| start + run.start + offset));
            }
        }
        start += word.len();
    }
    places
}

fn runs(word: &str, sign: char) -> Vec<Run<'_>> {
    let (mut runs, mut done) = (Vec::new(), 0);
    for (start, _) in word.match_indices(sign) {
        let before = &word[..start];
        if start < done || before.ends_with('\\') {
            continue;
        }
        let after = word[start..].trim_start_matches(sign);
        done = word.len() - after.len();
        runs.push(Run {
            start,
            signs: &word[start..done],
            before,
            after,
        });
    }
    runs
}

/// Whether a run is arithmetic. `runs` are all those of its word.
fn is_operator(run: &Run, runs: &[Run]) -> bool {
    if run.is_between_numbers() {
        return true;
    }
    if run.signs.starts_with('_') {
        return false;
    }
    if let [first, second] = runs
        && first.signs == second.signs
    {
        let inside = &first.after[..second.start - first.start - first.signs.len()];
        return is_pair_of_operators(first, inside, second);
    }
    match run.signs.len() {
        1 => run.is_between_operands(),
        _ => run.is_between_operands() && run.after.starts_with(char::is_numeric),
    }
}

/// Tells `2*X*3` and `*/*` from emphasis within a word, as in `*1*st` and `un*believ*able`.
fn is_pair_of_operators(first: &Run, inside: &str, second: &Run) -> bool {
    if first.signs.len() > 1 {
        return false;
    }
    if inside.starts_with('/') || inside.ends_with('/') {
        return true;
    }
    let is_part_of_word = inside.chars().all(char::is_lowercase)
        && first.before.ends_with(char::is_alphabetic)
        && second.after.starts_with(char::is_lowercase)
        && first.before.len() + inside.len() > 2;
    first.is_between_operands() && second.is_between_operands() && !is_part_of_word
}
