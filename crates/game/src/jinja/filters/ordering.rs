//! `sort`, `unique`, `groupby`, `min`, `max` and `dictsort`, which compare a cell as its number.
//!
//! Each element is paired with keys that MiniJinja can compare, its own filter runs on those rows,
//! and the elements are taken out again.

use std::sync::Arc;

use minijinja::value::{Enumerator, Kwargs, Object, ObjectRepr, ValueKind};
use minijinja::{Error, State, Value};

use super::{at_path, named_arguments};
use crate::jinja::bounds;
use crate::jinja::operators::{convert_within, is_list};
use crate::value::cell::{self, Shown};

pub fn apply(
    state: &mut State,
    name: &str,
    list: &Value,
    arguments: &[Value],
) -> Result<Value, Error> {
    let mut options: Vec<_> = arguments
        .iter()
        .filter_map(named_arguments)
        .flatten()
        .collect();
    let mut unnamed: Vec<_> = arguments
        .iter()
        .filter(|given| !given.is_kwargs())
        .collect();
    let attribute = match options.iter().position(|(option, _)| option == "attribute") {
        Some(place) => Some(options.remove(place).1),
        None if name == "groupby" && unnamed.len() == 1 => unnamed.pop().cloned(),
        None => None,
    };
    let attribute = attribute
        .filter(|path| !path.is_none())
        .map(|path| path.to_string());
    if !is_list(list) || !unnamed.is_empty() || (name == "groupby" && attribute.is_none()) {
        return state.apply_filter(name, &[std::slice::from_ref(list), arguments].concat());
    }
    let paths: Vec<&str> = match &attribute {
        Some(paths) if name == "sort" => paths.split(',').map(str::trim).collect(),
        Some(path) => vec![path],
        None => Vec::new(),
    };
    let mut elements: Vec<Value> = list.try_iter()?.checked().collect::<Result<_, _>>()?;
    if paths.is_empty() && matches!(name, "min" | "max") {
        elements = elements.iter().map(cell::operand).collect();
    }
    let rows = keyed_rows(state, elements, &paths)?;
    // The element is first in its row, and its keys follow.
    let key_places: Vec<String> = (1..=paths.len().max(1)).map(|at| at.to_string()).collect();
    options.push(("attribute".into(), key_places.join(",").into()));
    let options = options.into_iter().collect::<Kwargs>();
    let result = state.apply_filter(name, &[rows, options.into()])?;
    match name {
        "min" | "max" => Ok(element_of(result)),
        "groupby" => result
            .try_iter()?
            .map(|group| unpack_group(state, &group))
            .collect(),
        _ => Ok(result.try_iter()?.map(element_of).collect()),
    }
}

pub fn dictsort(state: &mut State, table: &Value, arguments: &[Value]) -> Result<Value, Error> {
    let pairs = table.as_object().and_then(|table| table.try_iter_pairs());
    let Some(pairs) = pairs.filter(|_| table.kind() == ValueKind::Map) else {
        return state.apply_filter(
            "dictsort",
            &[std::slice::from_ref(table), arguments].concat(),
        );
    };
    let (names, values): (Vec<_>, Vec<_>) = pairs.unzip();
    let by_key = Value::from_pairs(names.into_iter().zip(comparable(state, values)?));
    let sorted = state.apply_filter("dictsort", &[&[by_key], arguments].concat())?;
    let restore = |pair: Value| {
        let name = element_of(pair);
        let value = table.get_item(&name)?;
        Ok(Value::from((name, value)))
    };
    sorted.try_iter()?.map(restore).collect()
}

/// A row for each element: the element itself, then its key at each path.
fn keyed_rows(state: &State, elements: Vec<Value>, paths: &[&str]) -> Result<Value, Error> {
    let mut columns = Vec::new();
    for path in paths {
        state.consume_fuel((elements.len() * (1 + path.len() / 64) / 4) as u64)?;
        let keys = elements.iter().map(|element| at_path(element, path));
        columns.push(comparable(state, keys.collect())?);
    }
    if paths.is_empty() {
        columns.push(comparable(state, elements.clone())?);
    }
    let row = |(place, element): (usize, Value)| {
        let keys = columns.iter().map(|column| column[place].clone());
        std::iter::once(element).chain(keys).collect::<Value>()
    };
    Ok(elements.into_iter().enumerate().map(row).collect())
}

/// Keys whose numbers are all of one type, since MiniJinja orders values by their type first.
/// Where some have a format of their own, they keep it, for `groupby` to print.
fn comparable(state: &State, keys: Vec<Value>) -> Result<Vec<Value>, Error> {
    let mut any_is_formatted = false;
    let mut plain_keys = Vec::with_capacity(keys.len());
    for key in &keys {
        bounds::charge_pass(state, key)?;
        plain_keys.push(convert_within(key, &mut |part| {
            any_is_formatted |= cell::is_formatted(part);
            cell::stored(part).clone()
        }));
    }
    if !any_is_formatted {
        return Ok(plain_keys);
    }
    let mut formatted = |part: &Value| match cell::float(part) {
        Some(number) if part.is_number() => Shown::value(&part.to_string(), number),
        _ => part.clone(),
    };
    let keys = plain_keys.iter();
    Ok(keys
        .map(|key| convert_within(key, &mut formatted))
        .collect())
}

fn element_of(row: Value) -> Value {
    row.get_item_by_index(0).unwrap_or_default()
}

fn unpack_group(state: &State, group: &Value) -> Result<Value, Error> {
    let elements = group.get_attr("list")?.try_iter()?.map(element_of);
    Ok(Value::from_object(Group {
        grouper: cell::from_field(&group.get_attr("grouper")?),
        list: Value::from_object(bounds::list(state, elements)?),
    }))
}

/// One group of `groupby`: a pair whose halves also have names.
#[derive(Debug)]
struct Group {
    grouper: Value,
    list: Value,
}

impl Object for Group {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match (key.as_usize(), key.as_str()) {
            (Some(0), _) | (_, Some("grouper")) => Some(self.grouper.clone()),
            (Some(1), _) | (_, Some("list")) => Some(self.list.clone()),
            _ => None,
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(2)
    }
}
