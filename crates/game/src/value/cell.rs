//! Numbers that print as the spreadsheet shows them.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, LazyLock};

use minijinja::Value;
use minijinja::value::{DynObject, Object, ObjectRepr};

/// The text of an empty cell in a column of numbers, which is known by its address.
static BLANK: LazyLock<Arc<str>> = LazyLock::new(|| "".into());

/// A number with a look of its own, such as `007`, `50%` or `1,5`.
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

/// The number in a cell, if it holds one.
pub fn float(value: &Value) -> Option<f64> {
    let bare = || {
        value
            .is_number()
            .then(|| f64::try_from(value.clone()).ok())
            .flatten()
    };
    value
        .downcast_object_ref::<Shown>()
        .map(|shown| shown.number)
        .or_else(bare)
}

/// The text of any cell but a bare number.
pub fn shown_text(value: &Value) -> Option<&str> {
    value.as_str().or_else(|| {
        value
            .downcast_object_ref::<Shown>()
            .map(|shown| &*shown.text)
    })
}

/// An empty text that counts as 0 in arithmetic.
pub fn blank() -> Value {
    Value::from(Arc::clone(&BLANK))
}

/// A number that prints without a decimal point if it is whole.
pub fn plain(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        Value::from(number as i64)
    } else {
        Value::from(number)
    }
}

/// The number in a cell such as `50%`; any other value as it is.
pub fn number(value: &Value) -> Value {
    value
        .downcast_object_ref::<Shown>()
        .map_or_else(|| value.clone(), |shown| plain(shown.number))
}

/// The same, and 0 for an empty cell in a column of numbers.
pub fn operand(value: &Value) -> Value {
    if value
        .as_str()
        .is_some_and(|text| std::ptr::eq(text, &**BLANK))
    {
        Value::from(0)
    } else {
        number(value)
    }
}

/// The text of a cell such as `50%`; any other value as it is.
pub fn text(value: &Value) -> Value {
    value
        .downcast_object_ref::<Shown>()
        .map_or_else(|| value.clone(), |shown| Value::from(&*shown.text))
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
