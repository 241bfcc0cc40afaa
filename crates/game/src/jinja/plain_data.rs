//! Turns the result of an expression into plain data of bounded size.

use std::sync::Arc;

use minijinja::value::ValueKind;
use minijinja::{Error, Value};
use punchboard_base::limits;

use super::bounds::known_list;
use crate::item_table::{ItemGroup, ItemRow};
use crate::value::{cell, check_valid, empty, fault, nested_too_deep, number, past_limit};

/// How much a value holds.
#[derive(Default)]
pub struct Weight {
    pub values: usize,
    pub bytes: u64,
}

/// A copy with nothing lazy, nothing undefined and no markup in it.
pub fn to_plain_data(value: &Value, weight: &mut Weight, depth: usize) -> Result<Value, Error> {
    let value = cell::stored(value);
    weight.values += 1;
    weight.bytes += (size_of::<Value>() + value.as_str().map_or(0, str::len)) as u64;
    if weight.values > 2 * limits::LIST_LENGTH || weight.bytes > limits::VALUE_BYTES {
        return Err(past_limit("this value is too large to keep"));
    }
    if depth > limits::VALUE_DEPTH {
        return Err(nested_too_deep());
    }
    let is_items = value.downcast_object_ref::<ItemRow>().is_some()
        || value.downcast_object_ref::<ItemGroup>().is_some();
    let mut inner = |value: &Value| to_plain_data(value, weight, depth + 1);
    Ok(match value.kind() {
        _ if is_items => value.clone(),
        ValueKind::Invalid => return check_valid(value).map(|()| Value::UNDEFINED),
        ValueKind::Undefined if depth > 0 && !is_empty(value) => {
            return Err(fault(
                "a list or table holds an undefined value",
                "check the names in it",
            ));
        }
        ValueKind::Undefined => empty(),
        ValueKind::String if value.is_safe() => {
            Value::from(Arc::<str>::from(value.as_str().unwrap_or_default()))
        }
        ValueKind::Number if !value.is_integer() => number(f64::try_from(value.clone())?),
        ValueKind::Seq | ValueKind::Iterable => known_list(
            value
                .try_iter()?
                .map(|element| inner(&element))
                .collect::<Result<Vec<_>, _>>()?,
        ),
        ValueKind::Map => {
            let pairs = value
                .try_iter()?
                .map(|key| Ok((inner(&key)?, inner(&value.get_item(&key)?)?)));
            let table = Value::from_pairs(pairs.collect::<Result<Vec<_>, Error>>()?);
            weight.bytes += TABLE_BYTES;
            table
        }
        _ => value.clone(),
    })
}

/// Roughly what a table takes up besides its keys and values.
const TABLE_BYTES: u64 = 160;

/// Tells a field that only other items have from a name that is unknown: only the first can be
/// printed.
fn is_empty(undefined: &Value) -> bool {
    static STRICT: std::sync::LazyLock<minijinja::Environment> = std::sync::LazyLock::new(|| {
        let mut env = minijinja::Environment::empty();
        env.set_undefined_behavior(minijinja::UndefinedBehavior::Strict);
        env
    });
    STRICT.empty_state().format(undefined.clone()).is_ok()
}
