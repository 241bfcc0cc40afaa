//! Writes the cell `1,5` as `1.5` in an SVG attribute that takes one number.

use minijinja::Value;

use crate::value::cell;

/// The attributes and properties that take one number, by the last word of their name.
const NUMBER_ATTRIBUTES: [&str; 19] = [
    "x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "dx", "dy", "r", "rx", "ry", "width", "height",
    "opacity", "size", "offset", "spacing",
];
/// How far back the start of the element is looked for.
const TAG_BYTES: usize = 2000;

/// Whether a source that ends with an opening `{{` is in such an attribute there.
pub fn takes_number(before: &str) -> bool {
    let markup = before.rfind("{{").map_or(before, |open| &before[..open]);
    let name = ["=\"", "='", ":", ": "]
        .iter()
        .find_map(|opener| markup.strip_suffix(opener));
    let last_word = name.and_then(|name| name.rsplit(|c: char| !c.is_ascii_alphanumeric()).next());
    let is_number = last_word.is_some_and(|word| NUMBER_ATTRIBUTES.contains(&word));
    if !is_number && !markup.ends_with("rotate(") {
        return false;
    }
    let mut nearby = markup.bytes().rev().take(TAG_BYTES);
    nearby.find(|byte| b"<>".contains(byte)) == Some(b'<')
}

/// A cell as it is, if SVG reads its text as a number or a percentage, and otherwise its number.
pub fn as_number(value: &Value) -> Value {
    match cell::shown_text(value) {
        Some(text) if text.trim_end_matches('%').parse::<f64>().is_ok() => value.clone(),
        _ => cell::number(value),
    }
}
