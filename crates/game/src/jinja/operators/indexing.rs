//! `a[key]` and `a[start:stop:step]`.

use std::sync::LazyLock;

use minijinja::value::ValueKind;
use minijinja::{Error, ErrorKind, State, Value};

use super::{Native, convert_within, defined, is_list};
use crate::jinja::bounds;
use crate::value::{List, cell, check_valid, past_limit, text};

/// How many times in a row a list may be sliced. Only a loop that has run away comes near it.
const MOST_SLICES: usize = 20_000;

/// An element of a list, a letter of a text, or an entry of a table.
pub fn item(state: &State, container: &Value, key: &Value) -> Result<Value, Error> {
    let container = cell::text(defined(state, container)?);
    let found = match container.kind() {
        ValueKind::Map => entry(state, &container, key)?.unwrap_or_default(),
        kind => {
            if kind == ValueKind::Iterable {
                bounds::charge_pass(state, &container)?;
            }
            container.get_item(&cell::number(key))?
        }
    };
    check_valid(&found)?;
    Ok(found)
}

/// The entry of a table. The keys of a game file's tables are texts, so a number or a cell also
/// finds the key that is written as it prints.
pub fn entry(state: &State, table: &Value, key: &Value) -> Result<Option<Value>, Error> {
    let Some(table) = table.as_object() else {
        return Ok(None);
    };
    if let Some(found) = table.get_value(&self::key(state, key)?) {
        return Ok(Some(found));
    }
    let number = convert_within(key, &mut cell::number);
    if !number.is_number() {
        return Ok(table.get_value(&number));
    }
    let spellings = [text(key).into(), number.clone(), text(&number).into()];
    Ok(spellings.iter().find_map(|key| table.get_value(key)))
}

/// A value as the key of a table.
pub fn key(state: &State, key: &Value) -> Result<Value, Error> {
    bounds::charge_pass(state, key)?;
    Ok(convert_within(key, &mut |part| cell::stored(part).clone()))
}

pub fn slice(
    state: &State,
    whole: &Value,
    start: &Value,
    stop: &Value,
    step: Option<&Value>,
) -> Result<Value, Error> {
    static NATIVE: LazyLock<Native> = LazyLock::new(|| Native::new("a[b:c:d]"));
    if whole.is_undefined() {
        defined(state, whole)?;
        return Err(ErrorKind::UndefinedError.into());
    }
    let whole = cell::text(whole);
    let start = cell::operand(defined(state, start)?);
    let stop = cell::operand(defined(state, stop)?);
    let step = step.map_or(Value::from(()), cell::operand);
    if !is_list(&whole) || whole.is_tuple() {
        bounds::charge_pass(state, &whole)?;
        return NATIVE.apply([whole, start, stop, step]);
    }
    let whole = match whole.kind() {
        ValueKind::Seq => whole,
        _ => bounds::bounded(state, whole)?,
    };
    let [start, stop, step] = [start, stop, step].map(|bound| match bound.is_none() {
        true => Ok(None),
        false => i64::try_from(bound).map(Some),
    });
    let places = places(whole.len().unwrap_or(0), start?, stop?, step?.unwrap_or(1))?;
    let elements = places.map(|place| whole.get_item_by_index(place).unwrap_or_default());
    let mut part = bounds::list(state, elements)?;
    part.slices = whole
        .downcast_object_ref()
        .map_or(0, |list: &List| list.slices)
        + 1;
    if part.slices > MOST_SLICES {
        let most = MOST_SLICES;
        return Err(past_limit(format!(
            "a list is sliced more than {most} times in a row"
        )));
    }
    Ok(Value::from_object(part))
}

/// The places in a list that a slice takes. A negative bound counts from the end.
fn places(
    length: usize,
    start: Option<i64>,
    stop: Option<i64>,
    step: i64,
) -> Result<impl Iterator<Item = usize>, Error> {
    if step == 0 {
        let detail = "cannot slice by step size of 0";
        return Err(Error::new(ErrorKind::InvalidOperation, detail));
    }
    let (length, step) = (length as i128, i128::from(step));
    let (first, end) = if step > 0 {
        (0, length)
    } else {
        (length - 1, -1)
    };
    let resolve = |bound: i64| {
        let place = i128::from(bound) + if bound < 0 { length } else { 0 };
        place.clamp(first.min(end), first.max(end))
    };
    let (start, stop) = (start.map_or(first, resolve), stop.map_or(end, resolve));
    let count = ((stop - start + step - step.signum()) / step).max(0);
    Ok((0..count as usize).map(move |taken| (start + taken as i128 * step) as usize))
}
