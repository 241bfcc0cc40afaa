//! The one way to every filter: it gives each its cells as text or as numbers, takes the steps for
//! its work, and bounds its result.

mod format;
mod ordering;
mod remembered;

use minijinja::value::{Kwargs, Rest, ValueKind, ValueOrKwargs};
use minijinja::{Environment, Error, ErrorKind, State, Value};
use punchboard_base::limits;

use self::remembered::Remembered;
use super::operators::{arithmetic, defined, is_list};
use super::{bounds, warnings};
use crate::value::{cell, check_valid, nested_too_deep};

/// The filters that pick or pass on a value, and make none.
const PICKING: [&str; 7] = ["default", "d", "first", "last", "attr", "min", "max"];
/// The filters that do not look through a list.
const QUICK: [&str; 7] = ["default", "d", "first", "attr", "length", "count", "bool"];

/// How many filters are running, each called by the one before, as `map` calls one.
#[derive(Default)]
struct Nesting(usize);

pub fn register(env: &mut Environment) {
    let remembered = Remembered::default();
    let filter = move |state: &mut State,
                       value: &Value,
                       name: &str,
                       line: u32,
                       arguments: Rest<ValueOrKwargs>| {
        let arguments = arguments.into_values();
        let call = remembered::call(state, value, name, line, &arguments);
        remembered.result(value, call, || apply(state, value, name, line, arguments))
    };
    env.add_filter("_filter", filter);
}

fn apply(
    state: &mut State,
    value: &Value,
    name: &str,
    line: u32,
    arguments: Vec<Value>,
) -> Result<Value, Error> {
    let nesting = state.get_or_insert_extension_with(Nesting::default);
    if nesting.0 > limits::VALUE_DEPTH {
        return Err(nested_too_deep());
    }
    nesting.0 += 1;
    let result = run(state, value, name, line, arguments);
    state.get_or_insert_extension_with(Nesting::default).0 -= 1;
    warnings::place(state, line);
    if PICKING.contains(&name) {
        return result;
    }
    bounds::bounded(state, result?)
}

fn run(
    state: &mut State,
    value: &Value,
    name: &str,
    line: u32,
    mut arguments: Vec<Value>,
) -> Result<Value, Error> {
    let value = match name {
        "default" | "d" | "bool" => value.clone(),
        "int" | "float" | "round" | "abs" => cell::operand(value),
        "pprint" => cell::stored(value).clone(),
        _ => cell::text(value),
    };
    if !QUICK.contains(&name) {
        charge(state, name, &value, &arguments)?;
    }
    match name {
        "sum" => return sum(state, &value, &arguments),
        "sort" | "unique" | "groupby" | "min" | "max" => {
            return ordering::apply(state, name, &value, &arguments);
        }
        "dictsort" => return ordering::dictsort(state, &value, &arguments),
        "format" => format::convert_arguments(state, &value, &mut arguments)?,
        "map" if arguments.first().is_some_and(|first| !first.is_kwargs()) => {
            arguments.insert(1, line.into());
            arguments.insert(0, "_filter".into());
        }
        "default" | "d" | "map" | "select" | "reject" | "selectattr" | "rejectattr" => {}
        "chain" | "zip" | "split" => convert_all(&mut arguments, cell::text),
        "round" | "indent" | "attr" => convert_all(&mut arguments, cell::number),
        "batch" | "slice" if !arguments.is_empty() => arguments[0] = cell::number(&arguments[0]),
        _ => convert_all(&mut arguments, |argument| cell::stored(argument).clone()),
    }
    arguments.insert(0, value);
    state.apply_filter(name, &arguments).map_err(|error| {
        if error.kind() == ErrorKind::UnknownFilter && error.detail().is_none() {
            return Error::new(error.kind(), format!("filter {name} is unknown"));
        }
        error
    })
}

/// Takes the steps for a pass over all that a filter is given.
fn charge(state: &State, name: &str, value: &Value, arguments: &[Value]) -> Result<(), Error> {
    for given in arguments.iter().chain([value]) {
        bounds::charge_pass(state, given)?;
    }
    let bytes = |value: Option<&Value>| value.and_then(Value::as_str).map_or(0, str::len) as u64;
    match name {
        // Each letter may become an element.
        "split" | "lines" => state.consume_fuel(bytes(Some(value)) / 4),
        // Each letter may be compared with each of those to trim.
        "trim" => state.consume_fuel(bytes(Some(value)) * bytes(arguments.first()) / 1024),
        _ => Ok(()),
    }
}

/// Converts each argument, whether it is named or not.
pub fn convert_all(arguments: &mut [Value], convert: impl Fn(&Value) -> Value) {
    for argument in arguments {
        *argument = match named_arguments(argument) {
            Some(named) => {
                let converted = named.map(|(name, value)| (name, convert(&value)));
                converted.collect::<Kwargs>().into()
            }
            None => convert(argument),
        };
    }
}

/// The named arguments of a call, if that is what this value is.
fn named_arguments(argument: &Value) -> Option<impl Iterator<Item = (String, Value)> + use<>> {
    let named = argument.as_object().filter(|_| argument.is_kwargs())?;
    let pairs = named.try_iter_pairs()?;
    Some(pairs.map(|(name, value)| (name.to_string(), value)))
}

/// What lies at a path such as `size.width` or `0`; undefined if nothing does.
fn at_path(value: &Value, path: &str) -> Value {
    path.split('.').fold(value.clone(), |value, step| {
        let found = match step.parse() {
            Ok(index) => value.get_item_by_index(index),
            Err(_) => value.get_attr(step),
        };
        found.unwrap_or_default()
    })
}

/// As Jinja's, but by the same `+` as expressions use.
fn sum(state: &mut State, list: &Value, arguments: &[Value]) -> Result<Value, Error> {
    let (attribute, start, named): (Option<&str>, Option<Value>, Kwargs) =
        minijinja::value::from_args(arguments)?;
    let attribute = attribute.or(named.get("attribute")?);
    let start = start.or(named.get("start")?).unwrap_or(0.into());
    named.assert_all_used()?;
    let mut total = cell::operand(&start);
    for (place, element) in defined(state, list)?.try_iter()?.enumerate() {
        state.consume_fuel(place as u64 % 2)?;
        let term = match attribute {
            Some(path) => cell::operand(&at_path(&element, path)),
            None => cell::operand(&element),
        };
        check_valid(&term)?;
        if term.is_undefined() {
            continue;
        }
        if total.is_number() && !matches!(term.kind(), ValueKind::Number | ValueKind::Bool) {
            let detail = format!("can only sum numbers, got {}", term.kind());
            return Err(Error::new(ErrorKind::InvalidOperation, detail));
        }
        total = arithmetic::add(state, total, term)?;
        if !is_list(&total) {
            state.consume_fuel(total.as_str().map_or(0, str::len) as u64 / 64)?;
        }
    }
    Ok(total)
}
