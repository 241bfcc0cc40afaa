//! Flags that take one of a few names.

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Reads one of these names. `--help` lists each with its description, if it has one.
pub fn one_of<T>(
    choices: &'static [(&'static str, &'static str)],
) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = String> + Clone + Send + Sync + 'static,
{
    let value = |&(name, help): &(&'static str, &'static str)| match help {
        "" => PossibleValue::new(name),
        _ => PossibleValue::new(name).help(help),
    };
    PossibleValuesParser::new(choices.iter().map(value)).try_map(|name| name.parse())
}
