//! How values print.

use std::fmt::Write;
use std::sync::LazyLock;

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, Value};
use punchboard_base::limits;

use super::errors::{check_valid, fault, nested_too_deep, past_limit};

/// An undefined value that prints as nothing, counts as false and takes a `default`, without an
/// error.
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
        return Err(nested_too_deep());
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
        ValueKind::Invalid => check_valid(value)?,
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
