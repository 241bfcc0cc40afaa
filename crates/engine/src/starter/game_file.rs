//! Changes to a look's game file that keep its comments.
//!
//! A look writes each key that is changed here once, on its own line, with no `#` in its value.

use std::ops::Range;

use toml::{Table, Value};

use super::quoted;

/// The last table of a look that takes a spreadsheet.
const COLOURS: &str = "[vars.colours]\n";

/// Where the first line that sets a key lies, without its line break.
fn line_of(text: &str, key: &str) -> Option<Range<usize>> {
    let start = text.find(&format!("\n{key} = "))? + 1;
    Some(start..start + text[start..].find('\n')?)
}

/// Gives a key another value.
pub fn set(text: &str, key: &str, value: &Value) -> String {
    let Some(line) = line_of(text, key) else {
        return text.into();
    };
    let mut new = format!("{key} = {value}");
    if let Some(column) = text[line.clone()].find(" #") {
        new = format!("{new:<column$}{}", &text[line.start + column..line.end]);
    }
    [&text[..line.start], &new, &text[line.end..]].concat()
}

/// Adds a key on the line after another.
pub fn add(text: &str, after: &str, key: &str, value: &Value) -> String {
    match line_of(text, after) {
        Some(Range { end, .. }) => format!("{}\n{key} = {value}{}", &text[..end], &text[end..]),
        None => text.into(),
    }
}

pub fn set_colours(text: &str, colours: &Table) -> String {
    match text.rsplit_once(COLOURS) {
        Some((before, _)) => format!("{before}{COLOURS}{colours}"),
        None => text.into(),
    }
}

/// A user's text as a value of one line, which is not taken for an expression.
pub fn literal(text: &str) -> Value {
    if text.contains(|c: char| c == '{' || c.is_control()) {
        format!("{{{{ {} }}}}", quoted(text)).into()
    } else {
        text.into()
    }
}
