//! Cells in the `format` filter: `%s` takes a cell's text, and `%d` or `%.1f` its number.

use minijinja::value::{Kwargs, ValueKind};
use minijinja::{Error, State, Value};

use crate::value::cell;

/// One `%…` of a pattern.
struct Placeholder<'p> {
    /// The `cost` of `%(cost)d`.
    name: Option<&'p str>,
    takes_text: bool,
}

impl Placeholder<'_> {
    fn convert(&self, value: &Value) -> Value {
        if self.takes_text {
            cell::text(cell::stored(value))
        } else {
            cell::number(value)
        }
    }
}

/// Replaces each cell among the arguments by what its placeholder takes.
pub fn convert_arguments(
    state: &State,
    pattern: &Value,
    arguments: &mut [Value],
) -> Result<(), Error> {
    let mut entries = Vec::new();
    for (place, placeholder) in placeholders(pattern.as_str().unwrap_or_default()).enumerate() {
        state.consume_fuel(1)?;
        match (placeholder.name, &mut *arguments) {
            (Some(name), [table, ..]) if table.kind() == ValueKind::Map => {
                let entry = table.get_attr(name)?;
                // One entry may be printed any number of times.
                state.consume_fuel(entry.to_string().len() as u64 / 64)?;
                entries.push((name, placeholder.convert(&entry)));
            }
            (_, arguments) => {
                if let Some(argument) = arguments.get_mut(place) {
                    *argument = placeholder.convert(argument);
                }
            }
        }
    }
    if !entries.is_empty() {
        arguments[0] = entries.into_iter().collect::<Kwargs>().into();
    }
    Ok(())
}

fn placeholders(mut pattern: &str) -> impl Iterator<Item = Placeholder<'_>> {
    std::iter::from_fn(move || {
        loop {
            let (_, after) = pattern.split_once('%')?;
            if let Some(rest) = after.strip_prefix('%') {
                pattern = rest;
                continue;
            }
            let (name, options) = match after.strip_prefix('(') {
                Some(named) => named
                    .split_once(')')
                    .map(|(name, rest)| (Some(name), rest))?,
                None => (None, after),
            };
            pattern = options.trim_start_matches(|c: char| !c.is_alphabetic());
            let takes_text = pattern.starts_with(['s', 'r', 'a']);
            return Some(Placeholder { name, takes_text });
        }
    })
}
