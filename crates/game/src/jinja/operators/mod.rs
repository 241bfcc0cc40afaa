//! What each operator does. `lowering` turns operators into calls of these filters.
//!
//! They do what MiniJinja's own do, but a cell is its text or its number as the operation needs,
//! and every list that they make is within the bounds.

pub mod arithmetic;
pub mod comparison;
pub mod indexing;

use minijinja::value::{Kwargs, Tuple, ValueKind, ValueOrKwargs};
use minijinja::{Environment, Error, State, Value, functions};

use super::{attributes, bounds};
use crate::value::cell;

pub fn register(env: &mut Environment) {
    arithmetic::register(env);
    comparison::register(env);
    env.add_filter("_item", indexing::item);
    env.add_filter("_slice", indexing::slice);
    env.add_filter("_key", indexing::key);
    env.add_filter("_text", cell::text);
    env.add_filter("_number", cell::operand);
    env.add_filter("_attribute", attributes::as_number);
    env.add_filter("_literal", literal);
    env.add_filter("_stored", |state: &State, value: &Value| {
        bounds::check(state, value).map(|()| value.clone())
    });
    env.add_function("_module", |state: &State, module: &Value| {
        bounds::check_module(state, module, 0)
    });
    env.add_function("dict", dict);
    env.add_function("namespace", namespace);
}

/// Fails for a name that is unknown, but not for a field that only other items have.
pub fn defined<'v>(state: &State, value: &'v Value) -> Result<&'v Value, Error> {
    if value.is_undefined() {
        minijinja::filters::bool(state, value)?;
    }
    Ok(value)
}

pub fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
}

/// A value with `convert` applied to it, or to all that it holds if it is a list or a tuple.
pub fn convert_within(value: &Value, convert: &mut impl FnMut(&Value) -> Value) -> Value {
    if !is_list(value) {
        return convert(value);
    }
    let elements = value.try_iter().into_iter().flatten();
    let converted: Vec<_> = elements
        .map(|element| convert_within(&element, convert))
        .collect();
    if value.is_tuple() {
        Tuple::from(converted).into()
    } else {
        converted.into()
    }
}

/// A list, tuple or table that was written out.
fn literal(state: &State, value: Value) -> Result<Value, Error> {
    if value.kind() == ValueKind::Map {
        return bounds::check(state, &value).map(|()| value);
    }
    bounds::bounded(state, value)
}

fn dict(state: &State, table: Option<Value>, more: Kwargs) -> Result<Value, Error> {
    literal(state, functions::dict(table, more)?)
}

fn namespace(state: &State, entries: Option<ValueOrKwargs>) -> Result<Value, Error> {
    let namespace = functions::namespace(entries)?;
    // This checks a copy of its entries.
    bounds::bounded(state, namespace.clone())?;
    Ok(namespace)
}

/// One of MiniJinja's own operators, as an expression of the names `a` to `d`.
struct Native(minijinja::Expression<'static, 'static>);

impl Native {
    fn new(expression: &'static str) -> Self {
        static ENV: std::sync::LazyLock<Environment> = std::sync::LazyLock::new(|| {
            let mut env = Environment::empty();
            env.set_debug(false);
            env
        });
        Self(ENV.compile_expression(expression).expect("it is valid"))
    }

    fn apply<const N: usize>(&self, operands: [Value; N]) -> Result<Value, Error> {
        let names = Value::from_pairs(["a", "b", "c", "d"].into_iter().zip(operands));
        // The error is made anew, so that it gets its place in the template.
        self.0.eval(names).map_err(|error| match error.detail() {
            Some(detail) => Error::new(error.kind(), detail.to_owned()),
            None => error.kind().into(),
        })
    }
}
