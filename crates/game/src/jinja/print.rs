//! How values print, and how they are kept from becoming markup.

use std::fmt::Write;
use std::sync::LazyLock;

use minijinja::value::ValueKind;
use minijinja::{AutoEscape, Environment, Error, Output, State, Value};
use punchboard_base::limits;

use super::explain::{fault, past_limit};

pub const SVG: AutoEscape = AutoEscape::Custom(std::borrow::Cow::Borrowed("svg"));
pub const MARKDOWN: AutoEscape = AutoEscape::Custom(std::borrow::Cow::Borrowed("markdown"));

/// The last value that a game file's expression printed.
#[derive(Default)]
pub struct Printed {
    pub times: usize,
    pub value: Value,
    pub text: String,
}

/// An undefined value that prints as nothing, counts as false and takes a `default`, without an error.
pub fn empty() -> Value {
    // MiniJinja makes one only for an `if` without an `else`.
    static EMPTY: LazyLock<Value> = LazyLock::new(|| {
        Environment::empty()
            .compile_expression("0 if 0")
            .and_then(|silent| silent.eval(()))
            .unwrap_or_default()
    });
    EMPTY.clone()
}

/// A number, which is an integer if it is whole.
pub fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        Value::from(number as i64)
    } else {
        Value::from(number)
    }
}

/// Rounds away the noise of binary fractions, so that 0.1 + 0.2 is 0.3.
pub fn tidy(number: f64) -> f64 {
    let scale = match number.abs() {
        ..1e4 => 1e10,
        1e4..1e9 => 1e5,
        _ => return number,
    };
    (number * scale).round() / scale + 0.0
}

/// A value as it prints, or as much of it as can be printed.
pub fn text(value: &Value) -> String {
    let mut text = String::new();
    let _cut_short = write(&mut text, value, 0);
    text
}

/// A value as it prints.
pub fn try_text(value: &Value) -> Result<String, Error> {
    let mut text = String::new();
    write(&mut text, value, 0).map(|()| text)
}

fn write(out: &mut String, value: &Value, depth: usize) -> Result<(), Error> {
    if depth > limits::VALUE_DEPTH {
        return Err(past_limit(format!(
            "lists are nested more than {} deep",
            limits::VALUE_DEPTH
        )));
    }
    match value.kind() {
        ValueKind::Undefined | ValueKind::None => {}
        ValueKind::Bool => out.push_str(if value.is_true() { "true" } else { "false" }),
        ValueKind::Number if !value.is_integer() => {
            let number = f64::try_from(value.clone())?;
            if !number.is_finite() {
                return Err(fault(
                    "the result is not a finite number",
                    "look for a division by zero",
                ));
            }
            write!(out, "{}", tidy(number))?;
        }
        ValueKind::Seq | ValueKind::Iterable | ValueKind::Map => write_elements(out, value, depth)?,
        ValueKind::Invalid => super::settle::check(value)?,
        _ => write!(out, "{value}")?,
    }
    Ok(())
}

fn write_elements(out: &mut String, value: &Value, depth: usize) -> Result<(), Error> {
    for (place, element) in value.try_iter()?.enumerate() {
        if out.len() > limits::PRINTED_BYTES || place >= limits::LIST_LENGTH {
            return Err(past_limit("a list is too long to print"));
        }
        if place > 0 {
            out.push_str(", ");
        }
        write(out, &element, depth + 1)?;
        if value.kind() == ValueKind::Map {
            out.push_str(": ");
            write(out, &value.get_item(&element)?, depth + 1)?;
        }
    }
    Ok(())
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
                value: value.clone(),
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
