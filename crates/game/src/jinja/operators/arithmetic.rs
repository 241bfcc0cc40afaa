//! `+`, `-`, `*`, `/`, `//`, `%`, `**` and `~`.

use std::sync::LazyLock;

use minijinja::value::Tuple;
use minijinja::{AutoEscape, Environment, Error, State, Value};
use punchboard_base::limits;

use super::{Native, defined, is_list};
use crate::jinja::bounds;
use crate::value::{cell, try_text};

/// An operator on numbers. The common cases are worked out here, because that is several times
/// faster than a call into MiniJinja, which has the rest and the errors.
struct Operator {
    on_integers: fn(i64, i64) -> Option<i64>,
    on_floats: fn(f64, f64) -> Option<f64>,
    native: LazyLock<Native>,
}

static ADD: Operator = Operator {
    on_integers: i64::checked_add,
    on_floats: |a, b| Some(a + b),
    native: LazyLock::new(|| Native::new("a + b")),
};
static SUBTRACT: Operator = Operator {
    on_integers: i64::checked_sub,
    on_floats: |a, b| Some(a - b),
    native: LazyLock::new(|| Native::new("a - b")),
};
static MULTIPLY: Operator = Operator {
    on_integers: i64::checked_mul,
    on_floats: |a, b| Some(a * b),
    native: LazyLock::new(|| Native::new("a * b")),
};
static DIVIDE: Operator = Operator {
    on_integers: |_, _| None,
    on_floats: |a, b| (b != 0.0).then(|| a / b),
    native: LazyLock::new(|| Native::new("a / b")),
};
static FLOOR_DIVIDE: Operator = Operator {
    on_integers: |a, b| (b > 0).then(|| a.div_euclid(b)),
    on_floats: |_, _| None,
    native: LazyLock::new(|| Native::new("a // b")),
};
static REMAINDER: Operator = Operator {
    on_integers: |a, b| (b > 0).then(|| a.rem_euclid(b)),
    on_floats: |a, b| (a > 0.0 && b > 0.0).then(|| a % b),
    native: LazyLock::new(|| Native::new("a % b")),
};
static POWER: Operator = Operator {
    on_integers: |a, b| a.checked_pow(b.try_into().ok()?),
    on_floats: |a, b| (b >= 0.0).then(|| a.powf(b)),
    native: LazyLock::new(|| Native::new("a ** b")),
};

pub fn register(env: &mut Environment) {
    env.add_filter("_add", |state: &mut State, a: &Value, b: &Value| {
        add(state, cell::operand(a), cell::operand(b))
    });
    // Beside a text in quotes, `+` joins a cell's text to it.
    env.add_filter("_add_text", |state: &mut State, a: &Value, b: &Value| {
        add(state, cell::text(a), cell::text(b))
    });
    env.add_filter("_multiply", multiply);
    env.add_filter("_concatenate", concatenate);
    env.add_filter("_divide", divide);
    for (name, operator) in [
        ("_subtract", &SUBTRACT),
        ("_floor_divide", &FLOOR_DIVIDE),
        ("_remainder", &REMAINDER),
        ("_power", &POWER),
    ] {
        env.add_filter(name, move |state: &State, a: &Value, b: &Value| {
            operator.apply(state, cell::operand(a), cell::operand(b))
        });
    }
}

impl Operator {
    fn apply(&self, state: &State, a: Value, b: Value) -> Result<Value, Error> {
        if let Some(result) = self.common_case(&a, &b) {
            return Ok(result);
        }
        defined(state, &a)?;
        defined(state, &b)?;
        self.native.apply([a, b])
    }

    fn common_case(&self, a: &Value, b: &Value) -> Option<Value> {
        if a.is_integer() && b.is_integer() {
            return (self.on_integers)(a.as_i64()?, b.as_i64()?).map(Value::from);
        }
        (self.on_floats)(float(a)?, float(b)?).map(Value::from)
    }
}

fn float(value: &Value) -> Option<f64> {
    if !value.is_number() {
        return None;
    }
    f64::try_from(value.clone()).ok()
}

/// Dividing two integers gives a float.
fn divide(state: &State, a: &Value, b: &Value) -> Result<Value, Error> {
    let (a, b) = (cell::operand(a), cell::operand(b));
    let floats = float(&a).zip(float(&b));
    match floats.and_then(|(a, b)| (DIVIDE.on_floats)(a, b)) {
        Some(quotient) => Ok(quotient.into()),
        None => DIVIDE.apply(state, a, b),
    }
}

/// Adds two numbers, texts, lists or tuples.
pub fn add(state: &mut State, a: Value, b: Value) -> Result<Value, Error> {
    if a.as_str().is_some() && b.as_str().is_some() {
        return concatenate(state, &a, &b);
    }
    if !is_list(&a) || !is_list(&b) || a.is_tuple() != b.is_tuple() {
        return ADD.apply(state, a, b);
    }
    let joined = bounds::join(state, &a, &b)?;
    if a.is_tuple() {
        return as_tuple(state, &joined);
    }
    Ok(joined)
}

fn as_tuple(state: &State, list: &Value) -> Result<Value, Error> {
    bounds::charge_pass(state, list)?;
    Ok(Tuple::from(list.try_iter()?.collect::<Vec<_>>()).into())
}

/// Multiplies two numbers, or repeats a text, a list or a tuple.
fn multiply(state: &State, a: &Value, b: &Value) -> Result<Value, Error> {
    let (a, b) = (cell::operand(a), cell::operand(b));
    if let Some(product) = MULTIPLY.common_case(&a, &b) {
        return Ok(product);
    }
    let is_repeatable = |value: &Value| is_list(value) || value.as_str().is_some();
    let (repeated, times) = if is_repeatable(&a) {
        (&a, &b)
    } else {
        (&b, &a)
    };
    let times = i128::try_from(times.clone()).unwrap_or(0).max(0);
    let times = usize::try_from(times).unwrap_or(usize::MAX);
    if let Some(text) = repeated.as_str() {
        bounds::check_text_length(state, text.len().saturating_mul(times))?;
    } else if repeated.len().unwrap_or(0).saturating_mul(times) > 2 * limits::LIST_LENGTH {
        return Err(bounds::too_large());
    }
    bounds::bounded(state, MULTIPLY.apply(state, a, b)?)
}

/// Joins two values as they print. If only one of them is markup, the other is escaped.
fn concatenate(state: &mut State, a: &Value, b: &Value) -> Result<Value, Error> {
    let must_escape = a.is_safe() != b.is_safe() && *state.auto_escape() != AutoEscape::None;
    let mut joined = String::new();
    for side in [a, b] {
        match defined(state, side)?.as_str() {
            _ if must_escape && !side.is_safe() => joined += &state.format(side.clone())?,
            Some(text) => joined += text,
            None => {
                let text = try_text(side)?;
                bounds::charge_visits(state, text.len())?;
                joined += &text;
            }
        }
    }
    if must_escape || (a.is_safe() && b.is_safe()) {
        return Ok(Value::from_safe_string(joined));
    }
    Ok(joined.into())
}
