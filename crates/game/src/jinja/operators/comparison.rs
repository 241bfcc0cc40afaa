//! `==`, `<`, `in` and their kin, as operators and as the tests that `select` takes.

use std::cmp::Ordering;

use minijinja::value::{DynObject, ValueKind};
use minijinja::{Environment, Error, ErrorKind, State, Value, tests};
use punchboard_base::diagnostic::{Code, Diagnostic};
use punchboard_base::limits;

use super::{defined, indexing, is_list};
use crate::jinja::{bounds, warnings};
use crate::value::{cell, nested_too_deep, nowhere, text};

type Comparison = fn(&mut State, &Value, &Value) -> Result<bool, Error>;

/// Each comparison's filter, the names of its test, and what it does.
const COMPARISONS: [(&str, &[&str], Comparison); 8] = [
    ("_eq", &["eq", "equalto", "=="], equal),
    ("_ne", &["ne", "!="], |state, a, b| Ok(!equal(state, a, b)?)),
    ("_lt", &["lt", "lessthan", "<"], |state, a, b| {
        order(state, a, b, 0).map(Ordering::is_lt)
    }),
    ("_le", &["le", "<="], |state, a, b| {
        order(state, a, b, 0).map(Ordering::is_le)
    }),
    ("_gt", &["gt", "greaterthan", ">"], |state, a, b| {
        order(state, a, b, 0).map(Ordering::is_gt)
    }),
    ("_ge", &["ge", ">="], |state, a, b| {
        order(state, a, b, 0).map(Ordering::is_ge)
    }),
    ("_in", &[], is_in),
    ("_not_in", &[], |state, a, b| Ok(!is_in(state, a, b)?)),
];

/// The middle value of `a < b < c`, between the two comparisons.
#[derive(Default)]
struct Remembered(Value);

pub fn register(env: &mut Environment) {
    for (filter, test_names, compare) in COMPARISONS {
        env.add_filter(
            filter,
            move |state: &mut State, a: &Value, b: &Value, line: u32| {
                defined(state, a)?;
                defined(state, b)?;
                let result = compare(state, a, b)?;
                warnings::place(state, line);
                Ok::<_, Error>(result)
            },
        );
        for name in test_names {
            env.add_test(*name, compare);
        }
    }
    env.add_test("in", |state: &mut State, a: &Value, b: &Value| {
        let is_container = defined(state, b)?.as_str().is_some() || b.as_object().is_some();
        Ok::<_, Error>(is_container && is_in(state, a, b)?)
    });
    env.add_filter("_remember", |state: &mut State, value: &Value| {
        state.get_or_insert_extension_with(Remembered::default).0 = value.clone();
        value.clone()
    });
    env.add_function("_remembered", |state: &mut State| {
        std::mem::take(&mut state.get_or_insert_extension_with(Remembered::default).0)
    });
    register_other_tests(env);
}

fn register_other_tests(env: &mut Environment) {
    env.add_test("odd", |a: &Value| tests::is_odd(cell::number(a)));
    env.add_test("even", |a: &Value| tests::is_even(cell::number(a)));
    env.add_test("number", |a: &Value| tests::is_number(&cell::number(a)));
    env.add_test("float", |a: &Value| tests::is_float(&cell::number(a)));
    for name in ["integer", "int"] {
        env.add_test(name, |a: &Value| cell::number(a).is_integer());
    }
    env.add_test("divisibleby", |a: &Value, b: &Value| {
        let (a, b) = (cell::number(a), cell::number(b));
        if tests::is_number(&a) && tests::is_number(&b) && !b.is_true() {
            let detail = format!("unable to calculate {a} % {b}");
            return Err(Error::new(ErrorKind::InvalidOperation, detail));
        }
        Ok(tests::is_divisibleby(&a, &b))
    });
    env.add_test("sameas", |state: &State, a: &Value, b: &Value| {
        charge_text(state, a).map(|()| tests::is_sameas(cell::stored(a), cell::stored(b)))
    });
    // These read a whole text, so they take steps in proportion to it.
    env.add_test("lower", |state: &State, a: &Value| {
        charge_text(state, a).map(|()| tests::is_lower(a))
    });
    env.add_test("upper", |state: &State, a: &Value| {
        charge_text(state, a).map(|()| tests::is_upper(a))
    });
    env.add_test("iterable", |state: &State, a: &Value| {
        charge_text(state, a).map(|()| tests::is_iterable(a))
    });
    env.add_test("startingwith", |state: &State, a: &Value, b: &Value| {
        Ok::<_, Error>(test_text(state, a)?.starts_with(&test_text(state, b)?))
    });
    env.add_test("endingwith", |state: &State, a: &Value, b: &Value| {
        Ok::<_, Error>(test_text(state, a)?.ends_with(&test_text(state, b)?))
    });
}

fn charge_text(state: &State, value: &Value) -> Result<(), Error> {
    state.consume_fuel(value.as_str().map_or(0, str::len) as u64 / 256)
}

fn test_text(state: &State, value: &Value) -> Result<String, Error> {
    let text = defined(state, value)?.to_string();
    state.consume_fuel(text.len() as u64 / 64)?;
    Ok(text)
}

/// Two values as they are compared: a cell is its text beside a text, and otherwise its number.
fn comparable(a: &Value, b: &Value) -> (Value, Value) {
    if a.as_str().is_some() || b.as_str().is_some() {
        (cell::text(a), cell::text(b))
    } else {
        (cell::number(a), cell::number(b))
    }
}

fn equal(state: &mut State, a: &Value, b: &Value) -> Result<bool, Error> {
    equal_within(state, a, b, 0)
}

fn equal_within(state: &mut State, a: &Value, b: &Value, depth: usize) -> Result<bool, Error> {
    let (a, b) = comparable(a, b);
    let (Some(left), Some(right)) = (a.as_object(), b.as_object()) else {
        warn_if_quoted(state, &a, &b);
        warn_if_quoted(state, &b, &a);
        return charge_text(state, &a).map(|()| a == b);
    };
    if tests::is_sameas(&a, &b) {
        return Ok(true);
    }
    if depth > limits::VALUE_DEPTH {
        return Err(nested_too_deep());
    }
    let are_lists = is_list(&a) && is_list(&b) && a.is_tuple() == b.is_tuple();
    let are_tables = a.kind() == ValueKind::Map && b.kind() == ValueKind::Map;
    if (!are_lists && !are_tables) || length(left) != length(right) {
        return Ok(a.kind() == ValueKind::Plain && a == b);
    }
    state.consume_fuel(1 + length(left) as u64 / 2)?;
    let mut right_elements = b.try_iter()?;
    for (key, own) in left.try_iter_pairs().into_iter().flatten() {
        let other = if are_lists {
            right_elements.next()
        } else {
            bounds::charge_pass(state, &key)?;
            right.get_value(&key)
        };
        match other {
            Some(other) if equal_within(state, &own, &other, depth + 1)? => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}

fn length(container: &DynObject) -> usize {
    let count = || container.try_iter().map_or(0, Iterator::count);
    container.enumerator_len().unwrap_or_else(count)
}

/// Warns that `3 == '3'` is false.
fn warn_if_quoted(state: &mut State, number: &Value, quoted: &Value) {
    let Some(written) = quoted.as_str().filter(|_| number.is_number()) else {
        return;
    };
    if written.len() < 40 && written.trim().parse().is_ok_and(f64::is_finite) {
        let fault = "a number is compared with a text, which it never equals";
        let hint = "take the quotes off the number, or make the text a number with `| float`";
        let warning = Diagnostic::warning(Code::Check, &nowhere(), fault, hint);
        warnings::add(state, warning.example(format!("\"{written}\"")));
    }
}

fn order(state: &mut State, a: &Value, b: &Value, depth: usize) -> Result<Ordering, Error> {
    if is_list(a) && is_list(b) && a.is_tuple() == b.is_tuple() {
        return order_of_lists(state, a, b, depth);
    }
    let is_text = |value: &Value| value.as_str().is_some() && !cell::is_blank(value);
    let (text_side, other) = if is_text(a) { (a, b) } else { (b, a) };
    if !is_text(text_side) {
        if a.as_object().is_some() {
            bounds::charge_pass(state, a)?;
        }
        return Ok(cell::operand(a).cmp(&cell::operand(b)));
    }
    if cell::float(other).is_some() {
        let fault = "a number is compared with a text, so its size does not decide the result";
        let hint = "take the quotes off a number; where a field may be text, test it with `is number` first";
        let warning = Diagnostic::warning(Code::Check, &nowhere(), fault, hint);
        let example: String = text(text_side).chars().take(40).collect();
        warnings::add(state, warning.example(format!("\"{example}\"")));
    }
    charge_text(state, text_side)?;
    let [a, b] = [a, b].map(|side| cell::text(cell::stored(side)));
    Ok(a.cmp(&b))
}

fn order_of_lists(
    state: &mut State,
    a: &Value,
    b: &Value,
    depth: usize,
) -> Result<Ordering, Error> {
    if depth > limits::VALUE_DEPTH {
        return Err(nested_too_deep());
    }
    for (own, other) in a.try_iter()?.zip(b.try_iter()?) {
        state.consume_fuel(1)?;
        let ordering = order(state, &own, &other, depth + 1)?;
        if ordering.is_ne() {
            return Ok(ordering);
        }
    }
    Ok(a.len().cmp(&b.len()))
}

fn is_in(state: &mut State, wanted: &Value, container: &Value) -> Result<bool, Error> {
    let container = cell::text(container);
    if let Some(text) = container.as_str() {
        state.consume_fuel(text.len() as u64 / 64)?;
        let wanted = wanted.to_string();
        return bounds::charge_visits(state, wanted.len()).map(|()| text.contains(&wanted));
    }
    match container.kind() {
        ValueKind::Undefined | ValueKind::Plain => Ok(false),
        ValueKind::Map => Ok(indexing::entry(state, &container, wanted)?.is_some()),
        ValueKind::Seq | ValueKind::Iterable => {
            for (place, element) in container.try_iter()?.checked().enumerate() {
                state.consume_fuel(place as u64 % 2)?;
                if equal(state, wanted, &element?)? {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        kind => Err(Error::new(
            ErrorKind::InvalidOperation,
            format!("`in` cannot look inside a value of type {kind}"),
        )),
    }
}
