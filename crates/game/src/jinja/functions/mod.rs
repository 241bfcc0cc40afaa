//! The functions and filters that docs/expressions.md lists.

mod boards;
mod chance;
mod collector_number;
mod geometry;
mod lookup;
mod mismatches;
mod pieces;
mod random;
mod rich_text;
mod selection;
mod translate;

use std::sync::Arc;

use minijinja::functions::Function;
use minijinja::value::{
    FunctionArgs, FunctionResult, Kwargs, Rest, StringInput, ValueKind, ValueOrKwargs,
};
use minijinja::{Environment, Error, State, Value};
use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::{colour, limits};

pub use self::pieces::Catalog;
pub use self::rich_text::RichText;
pub use self::translate::Untranslated;
use super::filters::convert_all;
use super::operators::defined;
use crate::table::Tables;
use crate::value::{cell, fault, past_limit, try_text};

/// The names that a misspelt filter is compared with.
pub const FILTERS: &str = "abs attr batch bool capitalize chain default dictsort first float format groupby \
    indent int items join last length lines list lower map markdown max min reject rejectattr replace reverse \
    round select selectattr slice sort split string sum title trim unique upper zip";

const NOT_A_COLOUR: &str = "` is not a colour";

pub fn register(
    env: &mut Environment,
    catalog: &Arc<dyn Catalog>,
    tables: &Arc<Tables>,
    rich_text: &Arc<RichText>,
    untranslated: &Arc<Untranslated>,
) {
    collector_number::register(env, catalog);
    boards::register(env, tables);
    lookup::register(env, tables);
    rich_text::register(env, rich_text);
    geometry::register(env);
    pieces::register(env, catalog);
    random::register(env);
    let untranslated = untranslated.clone();
    env.add_function("t", move |state: &State, texts: Kwargs| {
        untranslated.translate(state, &texts)
    });
    env.add_function("fail", fail);
    env.add_global("mix", with_numbers(mix));
    env.add_function("range", range);
    env.remove_global("debug");
    env.add_filter("join", join);
    env.add_filter("length", length);
    env.add_filter("count", length);
    env.add_filter("string", string);
}

/// A function that gets each cell among its arguments as a number.
fn with_numbers<F, Output, Arguments>(function: F) -> Value
where
    F: Function<Output, Arguments>,
    Output: FunctionResult,
    Arguments: for<'a> FunctionArgs<'a>,
{
    let function = Value::from_function(function);
    Value::from_function(move |state: &mut State, arguments: Rest<ValueOrKwargs>| {
        let mut arguments = arguments.into_values();
        convert_all(&mut arguments, cell::number);
        function.call(state, &arguments)
    })
}

/// An argument as it would print.
fn text_of(state: &mut State, value: &Value) -> Result<String, Error> {
    let text = try_text(defined(state, value)?)?;
    state.consume_fuel(text.len() as u64 / 16)?;
    Ok(text)
}

fn fail(state: &mut State, message: &Value) -> Result<Value, Error> {
    Err(fault(
        text_of(state, message)?,
        "the game itself stops here; change the values that lead to it",
    ))
}

/// The text that an error says `mix` could not read as a colour.
pub fn bad_colour(error: &Diagnostic) -> Option<&str> {
    error.0.fault.strip_prefix('`')?.strip_suffix(NOT_A_COLOUR)
}

fn mix(from: &str, to: &str, share: f64) -> Result<String, Error> {
    let channels = |text: &str| match text.parse::<svgtypes::Color>() {
        Ok(colour) => Ok([colour.red, colour.green, colour.blue]),
        Err(_) => Err(fault(
            format!("`{text}{NOT_A_COLOUR}"),
            "write one as #c33, #cc3333 or crimson",
        )),
    };
    Ok(colour::hex(colour::mix(
        channels(from)?,
        channels(to)?,
        share,
    )))
}

/// As Jinja's, but long enough for the largest deck.
fn range(
    state: &State,
    first: &Value,
    second: Option<&Value>,
    step: Option<&Value>,
) -> Result<Value, Error> {
    let whole = |bound: &Value| i64::try_from(cell::operand(defined(state, bound)?));
    let (first, second) = (whole(first)?, second.map(whole).transpose()?);
    let step = step.map(whole).transpose()?;
    let (start, end) = second.map_or((0, first), |end| (first, end));
    let (start, end, step) = (
        i128::from(start),
        i128::from(end),
        i128::from(step.unwrap_or(1)),
    );
    if step == 0 {
        return Err(fault(
            "a range cannot have a step of 0",
            "give it a step above or below 0",
        ));
    }
    let length = ((end - start + step - step.signum()) / step).max(0);
    if length > limits::LIST_LENGTH as i128 {
        return Err(past_limit(format!(
            "this range has more than {} numbers",
            limits::LIST_LENGTH
        )));
    }
    Ok(Value::make_iterable(move || {
        (0..length as usize).map(move |i| (start + step * i as i128) as i64)
    }))
}

fn length(state: &mut State, value: &Value) -> Result<Value, Error> {
    let counted = match defined(state, value)?.kind() {
        ValueKind::Undefined => Some(0),
        ValueKind::Number => Some(try_text(value)?.len()),
        ValueKind::Iterable if value.len().is_none() => Some(
            value
                .try_iter()?
                .try_fold(0, |length, _| state.consume_fuel(1).map(|()| length + 1))?,
        ),
        _ => value.len(),
    };
    let problem = || {
        fault(
            format!("a value of type {} has no length", value.kind()),
            "give it a text or a list",
        )
    };
    counted.map(Value::from).ok_or_else(problem)
}

fn string(state: &mut State, value: &Value) -> Result<Value, Error> {
    if value.kind() == ValueKind::String {
        Ok(value.clone())
    } else {
        text_of(state, value).map(Value::from)
    }
}

/// As Jinja's, but numbers and truth values print as they do anywhere else.
fn join(
    state: &mut State,
    list: &Value,
    joiner: Option<StringInput>,
    attribute: Option<&str>,
    options: Kwargs,
) -> Result<Value, Error> {
    let printed = |element: Value| match element.kind() {
        ValueKind::Number | ValueKind::Bool => {
            try_text(&element).map_or_else(Value::from, Value::from)
        }
        _ => element,
    };
    let list = match list.kind() {
        ValueKind::Seq | ValueKind::Iterable => {
            Value::make_object_iterable(list.clone(), move |list| {
                Box::new(list.try_iter().into_iter().flatten().map(printed))
            })
        }
        _ => list.clone(),
    };
    minijinja::filters::join(state, &list, joiner, attribute, options)
}
