//! Filters that every expression gains, where MiniJinja has no hook of its own.
//!
//! `a ~ b` becomes `a|_s ~ b|_s`, so that both sides print as they do anywhere else. `[a, b]`
//! becomes `[a, b]|_w`, so that no list grows too deep to drop or too large to compare. `set a.b =
//! c` becomes `set a.b = (c)|_k`, so that no namespace holds itself.

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value};
use punchboard_base::limits;

use super::code::{Code, is_name, is_text};
use crate::value::{past_limit, try_text};

pub const PRINTED: &str = "|_s";
pub const WEIGHED: &str = "|_w";
pub const STORED: &str = "|_k";

/// The operators that bind tighter than `~`.
const PRODUCTS: [&str; 5] = ["*", "/", "//", "%", "**"];
/// The functions and filters that put what they are given into new lists or tables.
const NESTING: [&str; 6] = ["batch", "slice", "zip", "groupby", "dict", "namespace"];
const VALUES_PER_STEP: usize = 16;

pub fn install(env: &mut Environment) {
    env.add_filter(&PRINTED[1..], printed);
    env.add_filter(&STORED[1..], |value: &Value| {
        storable(value).map(|()| value.clone())
    });
    env.add_filter(&WEIGHED[1..], |state: &mut State, value: &Value| {
        let mut values = 0;
        weigh(value, &mut values, 0)?;
        state
            .consume_fuel((values / VALUES_PER_STEP) as u64)
            .map(|()| value.clone())
    });
}

fn printed(state: &mut State, value: &Value) -> Result<Value, Error> {
    if matches!(
        value.kind(),
        ValueKind::String | ValueKind::Undefined | ValueKind::Plain
    ) {
        return Ok(value.clone());
    }
    let text = try_text(value)?;
    state
        .consume_fuel((text.len() / VALUES_PER_STEP) as u64)
        .map(|()| text.into())
}

/// A namespace can be changed later, so one inside another value could come to hold itself.
fn storable(value: &Value) -> Result<(), Error> {
    match value
        .as_object()
        .is_some_and(|object| object.type_name().ends_with("::Namespace"))
    {
        true => Err(past_limit(
            "a namespace cannot be stored in a list, a table or another namespace",
        )),
        false => Ok(()),
    }
}

fn weigh(value: &Value, values: &mut usize, depth: usize) -> Result<(), Error> {
    *values += 1;
    if *values > 2 * limits::LIST_LENGTH {
        return Err(past_limit(
            "this list is too large, with all the lists inside it",
        ));
    }
    // The game's own tables are bounded already, and some are worked out only when they are read.
    let is_foreign = |name: &str| !name.starts_with(env!("CARGO_CRATE_NAME"));
    let Some(object) = value
        .as_object()
        .filter(|object| is_foreign(object.type_name()))
    else {
        return Ok(());
    };
    if depth > limits::VALUE_DEPTH {
        return Err(past_limit(format!(
            "lists are nested more than {} deep",
            limits::VALUE_DEPTH
        )));
    }
    let mut inner = |value: Value| storable(&value).and_then(|()| weigh(&value, values, depth + 1));
    match value.kind() {
        ValueKind::Map => object
            .try_iter_pairs()
            .into_iter()
            .flatten()
            .try_for_each(|(key, value)| inner(key).and(inner(value))),
        _ => object.try_iter().into_iter().flatten().try_for_each(inner),
    }
}

/// Adds the filters to one tag.
pub fn add(code: &mut Code) {
    let end = code.tokens.len();
    // A `for` and a `set` name things first, and a filter there would not parse.
    let after = |word| {
        (0..end)
            .find(|place| code.at(*place) == word)
            .map_or(end, |place| place + 1)
    };
    let start = match code.statement() {
        Some("for") => after("in"),
        Some("set") => after("="),
        Some(_) => 1,
        None => 0,
    };
    for place in start..end {
        let Some(closer) = container_end(code, place) else {
            continue;
        };
        code.add_after(closer, WEIGHED);
        if is_indexed(code, closer) {
            code.bracket(place, closer + 1);
        }
    }
    for tilde in (start..end)
        .filter(|place| code.at(*place) == "~")
        .collect::<Vec<_>>()
    {
        let left = factors_start(code, tilde, start);
        if code.at(left.wrapping_sub(1)) != "~" {
            print(code, left, tilde);
        }
        print(code, tilde + 1, factors_end(code, tilde + 1));
    }
    let is_outer_comma =
        |place: usize| code.at(place) == "," && code.tokens[place].within.is_none();
    let is_tuple = (start..end).any(is_outer_comma);
    if code.statement() == Some("set") && start < end && (is_tuple || code.at(2) == ".") {
        code.bracket(start, end);
        code.add_after(end - 1, if is_tuple { WEIGHED } else { STORED });
    }
}

/// The bracket that closes a list, table or tuple which opens here and may hold others.
fn container_end(code: &Code, opener: usize) -> Option<usize> {
    let closer = code.tokens[opener].closer?;
    let before = code.at(opener.wrapping_sub(1));
    let is_applied = code.follows_value(opener) || is_text(before) || before == "}";
    let makes_one = match code.at(opener) {
        "(" if is_applied => NESTING.contains(&before) && !is_indexed(code, closer),
        "(" => (opener..closer)
            .any(|place| code.at(place) == "," && code.tokens[place].within == Some(opener)),
        _ => !is_applied,
    };
    let is_value = !matches!(code.at(closer + 1), "(" | "=");
    (makes_one && is_value && (opener..closer).any(|place| is_name(code.at(place))))
        .then_some(closer)
}

fn is_indexed(code: &Code, closer: usize) -> bool {
    matches!(code.at(closer + 1), "." | "[")
}

/// The first token of the product that ends just before `end`.
fn factors_start(code: &Code, end: usize, least: usize) -> usize {
    let is_literal =
        |token: &str| is_text(token) || token.starts_with(|c: char| c.is_ascii_digit());
    let ends_value = |place: usize| {
        place > least && (code.follows_value(place) || is_literal(code.at(place - 1)))
    };
    let mut start = end;
    while start > least {
        start = match code.at(start - 1) {
            ")" | "]" | "}" => code.tokens[start - 1].within.unwrap_or(least),
            "-" if !ends_value(start - 1) => start - 1,
            token
                if PRODUCTS.contains(&token)
                    || token == "."
                    || token == "|"
                    || ends_value(start) =>
            {
                start - 1
            }
            _ => break,
        };
    }
    start
}

/// The token after the product that starts here.
fn factors_end(code: &Code, mut start: usize) -> usize {
    loop {
        while code.at(start) == "-" {
            start += 1;
        }
        let end = code.operand_end(start, true);
        if !PRODUCTS.contains(&code.at(end)) {
            return end;
        }
        start = end + 1;
    }
}

/// Filters one side of a `~`, unless it is a plain text or part of a test.
fn print(code: &mut Code, start: usize, end: usize) {
    let before = [1, 2].map(|back| code.at(start.wrapping_sub(back)));
    let in_test = code.at(end) == "is" || matches!(before, ["is", _] | ["not" | "in", "is"]);
    if start >= end || in_test || (end == start + 1 && is_text(code.at(start))) {
        return;
    }
    if (start..end).any(|place| PRODUCTS.contains(&code.at(place))) {
        code.bracket(start, end);
    }
    code.add_after(end - 1, PRINTED);
}
