//! Writes the value of each `{{ … }}`, escaped so that it cannot become markup.

use std::fmt::Write;

use minijinja::{AutoEscape, Error, Output, State, Value};
use punchboard_base::limits;

use crate::value::{cell, past_limit, try_text};

pub const SVG: AutoEscape = AutoEscape::Custom(std::borrow::Cow::Borrowed("svg"));
pub const MARKDOWN: AutoEscape = AutoEscape::Custom(std::borrow::Cow::Borrowed("markdown"));

/// The last value that a game file's expression printed.
#[derive(Default)]
pub struct Printed {
    pub times: usize,
    pub value: Value,
    pub text: String,
}

/// Prints the value of a `{{ … }}`.
pub fn format(out: &mut Output, state: &mut State, value: &Value) -> Result<(), Error> {
    let owned;
    let text = match value.as_str() {
        Some(text) => text,
        None => {
            owned = try_text(value)?;
            &owned
        }
    };
    if text.len() > limits::PRINTED_BYTES && !value.is_safe() {
        return Err(past_limit(format!(
            "this prints more than {} MB",
            limits::PRINTED_BYTES / 1_000_000
        )));
    }
    match state.auto_escape() {
        AutoEscape::None => {
            let printed = state.get_or_insert_extension_with(Printed::default);
            *printed = Printed {
                times: printed.times + 1,
                value: cell::stored(value).clone(),
                text: text.into(),
            };
            out.write_str(text)?;
        }
        _ if value.is_safe() => out.write_str(text)?,
        escape if *escape == MARKDOWN => escape_markdown(out, text)?,
        _ => escape_xml(out, text)?,
    }
    Ok(())
}

/// Characters that XML cannot hold at all are left out.
pub fn escape_xml(out: &mut impl Write, text: &str) -> std::fmt::Result {
    // This does not stop at the first find, so that it can look at many bytes at once.
    let is_special =
        |byte| !matches!(byte, b' '..=b'~') | matches!(byte, b'&' | b'<' | b'>' | b'"' | b'\'');
    if !text
        .bytes()
        .fold(false, |found, byte| found | is_special(byte))
    {
        return out.write_str(text);
    }
    let mut done = 0;
    for (at, c) in text.char_indices() {
        let escaped = match c {
            '&' => "&amp;",
            '<' => "&lt;",
            '>' => "&gt;",
            '"' => "&quot;",
            '\'' => "&#39;",
            '\t' => "&#9;",
            '\r' if text[at + 1..].starts_with('\n') => "",
            '\n' | '\r' | '\u{b}' | '\u{c}' => "&#10;",
            '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => "",
            _ => continue,
        };
        out.write_str(&text[done..at])?;
        out.write_str(escaped)?;
        done = at + c.len_utf8();
    }
    out.write_str(&text[done..])
}

fn escape_markdown(out: &mut impl Write, text: &str) -> std::fmt::Result {
    for (at, c) in text.char_indices() {
        match c {
            '\n' | '\t' => out.write_char(' ')?,
            ' ' if at == 0 && text.starts_with("  ") => out.write_str("&#32;")?,
            _ if c.is_control() => {}
            _ if c.is_ascii_punctuation() => write!(out, "\\{c}")?,
            _ => out.write_char(c)?,
        }
    }
    Ok(())
}
