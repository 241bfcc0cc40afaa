//! A cell that holds a number: its text where text is wanted, and its number where a number is.
//!
//! Items keep a plain number as a number. It becomes a cell when an expression reads it, so that
//! the cost `3` can be looped over and sliced like the cost `2RR`, while `vars.hand` cannot.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, LazyLock};

use minijinja::Value;
use minijinja::value::{DynObject, Object, ObjectRepr};

use super::print;

/// The text of an empty cell in a column of numbers, which is known by its address.
static BLANK: LazyLock<Arc<str>> = LazyLock::new(|| "".into());

/// A number in a format of its own, such as `007`, `50%` or `1,5`.
#[derive(Debug)]
pub struct Shown {
    pub text: Box<str>,
    pub number: f64,
}

impl Shown {
    pub fn value(text: &str, number: f64) -> Value {
        Value::from_object(Self {
            text: text.into(),
            number,
        })
    }

    /// The bare number, if that prints as `text`.
    pub fn unless_plain(text: &str, number: f64) -> Value {
        let bare = plain(number);
        if bare.to_string() == text {
            bare
        } else {
            Self::value(text, number)
        }
    }
}

impl Object for Shown {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        self.number != 0.0
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(self.number.total_cmp(&other.downcast_ref::<Self>()?.number))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A plain number that an expression has read from an item.
#[derive(Debug)]
struct NumberField(Value);

impl Object for NumberField {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        self.0.is_true()
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(self.0.cmp(&other.downcast_ref::<Self>()?.0))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&print::text(&self.0))
    }
}

/// The value of an item's field as expressions get it.
pub fn from_field(value: &Value) -> Value {
    if value.is_number() {
        Value::from_object(NumberField(value.clone()))
    } else {
        value.clone()
    }
}

/// Undoes [`from_field`]. A number in a format of its own stays as it is.
pub fn stored(value: &Value) -> &Value {
    match value.downcast_object_ref::<NumberField>() {
        Some(field) => &field.0,
        None => value,
    }
}

/// Whether this is a cell that holds a number.
pub fn is_cell(value: &Value) -> bool {
    is_formatted(value) || value.downcast_object_ref::<NumberField>().is_some()
}

/// Whether this is a number in a format of its own.
pub fn is_formatted(value: &Value) -> bool {
    value.downcast_object_ref::<Shown>().is_some()
}

/// An empty text that counts as 0 in arithmetic.
pub fn blank() -> Value {
    Value::from(Arc::clone(&BLANK))
}

/// Whether this is an empty cell in a column of numbers.
pub fn is_blank(value: &Value) -> bool {
    value
        .as_str()
        .is_some_and(|text| std::ptr::eq(text, &**BLANK))
}

/// A number that prints without a decimal point if it is whole.
pub fn plain(number: f64) -> Value {
    print::number(number)
}

/// The number in a cell, or a bare number.
pub fn float(value: &Value) -> Option<f64> {
    let number = number(value);
    if number.is_number() {
        f64::try_from(number).ok()
    } else {
        None
    }
}

/// A text, or the text of a number in a format of its own.
pub fn shown_text(value: &Value) -> Option<&str> {
    match value.downcast_object_ref::<Shown>() {
        Some(shown) => Some(&shown.text),
        None => value.as_str(),
    }
}

/// The number in a cell; any other value as it is.
pub fn number(value: &Value) -> Value {
    match value.downcast_object_ref::<Shown>() {
        Some(shown) => plain(shown.number),
        None => stored(value).clone(),
    }
}

/// The same, and 0 for an empty cell in a column of numbers.
pub fn operand(value: &Value) -> Value {
    if is_blank(value) {
        Value::from(0)
    } else {
        number(value)
    }
}

/// The text of a cell; any other value as it is.
pub fn text(value: &Value) -> Value {
    if is_cell(value) {
        Value::from(value.to_string())
    } else {
        value.clone()
    }
}

/// A value as reports give it: a cell is a number only if that number prints the same.
pub fn reported(value: &Value) -> Value {
    let number = number(value);
    let differs = |shown: &Shown| number.to_string() != *shown.text;
    if value.downcast_object_ref().is_some_and(differs) {
        text(value)
    } else {
        number
    }
}
