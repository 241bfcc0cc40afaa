//! Diagnostics that travel through MiniJinja as its errors.

use minijinja::value::ValueKind;
use minijinja::{Error, ErrorKind, Value};
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;

/// The place of a diagnostic that is to point at whichever expression led to it.
pub fn nowhere() -> Span {
    Span::line("", 0)
}

/// Takes a diagnostic through MiniJinja unchanged.
pub fn carry(diagnostic: Diagnostic) -> Error {
    Error::from(ErrorKind::InvalidOperation).with_source(diagnostic)
}

/// The error of a function that was called wrongly.
pub fn fault(fault: impl Into<String>, hint: impl Into<String>) -> Error {
    carry(Diagnostic::error(Code::Template, &nowhere(), fault, hint))
}

/// The error of an expression that went past a limit.
pub fn past_limit(fault: impl Into<String>) -> Error {
    carry(limit(&nowhere(), fault))
}

pub fn nested_too_deep() -> Error {
    let most = limits::VALUE_DEPTH;
    past_limit(format!("lists are nested more than {most} deep"))
}

/// The diagnostic of an expression that went past a limit.
pub fn limit(span: &Span, fault: impl Into<String>) -> Diagnostic {
    let hint =
        "look for a loop, a range or a repetition that is far larger than was meant, or never ends";
    Diagnostic::error(Code::Limit, span, fault, hint)
}

/// The error that a value stands for, if it could not be worked out.
pub fn check_valid(value: &Value) -> Result<(), Error> {
    if value.kind() != ValueKind::Invalid {
        return Ok(());
    }
    Value::from(vec![value.clone()])
        .try_iter()?
        .checked()
        .try_for_each(|element| element.map(drop))
}
