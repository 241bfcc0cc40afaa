//! Splits CSS into rules and declarations.
//!
//! usvg's reader stops at the first declaration that it cannot tokenise, such as `--ink: red` or
//! one with nested brackets, and reports nothing. This one finds every declaration.

use std::borrow::Cow;

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub important: bool,
}

impl Declaration<'_> {
    pub fn is_variable(&self) -> bool {
        self.name.starts_with("--")
    }
}

/// A style rule or an at-rule.
pub struct Rule<'a> {
    /// The selectors, or the at-rule's name and condition.
    pub prelude: &'a str,
    /// What is between the braces. A rule such as `@import` has none.
    pub body: Option<&'a str>,
}

/// Where a part of a text starts in it.
pub fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The text with spaces in place of its comments. The other functions here expect such text.
pub fn without_comments(css: &str) -> Cow<'_, str> {
    if !css.contains("/*") {
        return css.into();
    }
    let (mut kept, mut rest) = (String::with_capacity(css.len()), css);
    while let Some(at) = rest.find(['/', '"', '\'']) {
        kept += &rest[..at];
        rest = &rest[at..];
        let length = if let Some(comment) = rest.strip_prefix("/*") {
            let length = comment.find("*/").map_or(rest.len(), |end| end + 4);
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            kept.extend(rest[..length].bytes().map(blank));
            length
        } else {
            let is_string = !rest.starts_with('/');
            let length = if is_string { string_length(rest) } else { 1 };
            kept += &rest[..length];
            length
        };
        rest = &rest[length..];
    }
    (kept + rest).into()
}

/// The length of the quoted string that the text starts with.
fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 1;
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += 2,
            byte if byte == bytes[0] => return at + 1,
            _ => at += 1,
        }
    }
    text.len()
}

/// The place of the first of these signs that is in no string and in no brackets.
pub fn find_outside_brackets(text: &str, signs: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0usize);
    while let Some(byte) = text.as_bytes().get(at) {
        match byte {
            _ if depth == 0 && signs.contains(byte) => return Some(at),
            b'"' | b'\'' => at += string_length(&text[at..]) - 1,
            b'\\' => at += 1,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += 1;
    }
    None
}

/// The trimmed parts between the separators that are in no string and in no brackets.
pub fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    let parts = std::iter::from_fn(move || {
        let text = rest?;
        let end = find_outside_brackets(text, &[separator]);
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim())
    });
    parts.filter(|part| !part.is_empty())
}

/// The declarations of a `style` attribute or of a rule's body. One without a colon is all name.
pub fn declarations(css: &str) -> impl Iterator<Item = Declaration<'_>> {
    split(css, b';').map(|text| {
        let (name, value) = text.split_once(':').unwrap_or((text, ""));
        let flagged = value
            .rsplit_once('!')
            .filter(|(_, flag)| flag.trim().eq_ignore_ascii_case("important"));
        Declaration {
            name: name.trim_end(),
            value: flagged.map_or(value, |(value, _)| value).trim(),
            important: flagged.is_some(),
        }
    })
}

pub fn rules(css: &str) -> impl Iterator<Item = Rule<'_>> {
    let mut rest = css;
    std::iter::from_fn(move || {
        let end = find_outside_brackets(rest, b"{;")?;
        let (prelude, has_body) = (rest[..end].trim(), rest[end..].starts_with('{'));
        rest = &rest[end + 1..];
        if !has_body {
            return Some(Rule {
                prelude,
                body: None,
            });
        }
        let end = find_outside_brackets(rest, b"}").unwrap_or(rest.len());
        let body = Some(&rest[..end]);
        rest = rest.get(end + 1..).unwrap_or_default();
        Some(Rule { prelude, body })
    })
}

/// A function in a value, as in `before name(arguments) after`.
pub struct Call<'a> {
    pub before: &'a str,
    pub name: &'a str,
    pub arguments: &'a str,
    pub after: &'a str,
}

/// The first function in a value.
pub fn first_call(value: &str) -> Option<Call<'_>> {
    let open = find_outside_brackets(value, b"(")?;
    let before = value[..open].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let inside = &value[open + 1..];
    let close = find_outside_brackets(inside, b")")?;
    Some(Call {
        before,
        name: &value[before.len()..open],
        arguments: &inside[..close],
        after: &inside[close + 1..],
    })
}

/// The ids that a value names with `url(#…)`.
pub fn referenced_ids(value: &str) -> impl Iterator<Item = &str> {
    let addresses = value.split("url(").skip(1);
    addresses.filter_map(|rest| {
        let (address, _) = rest.split_once(')')?;
        address.trim_matches([' ', '"', '\'']).strip_prefix('#')
    })
}
