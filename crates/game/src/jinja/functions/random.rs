//! Random values that depend on their keys alone. Games rely on these never changing.

use minijinja::value::Rest;
use minijinja::{Environment, Error, State, Value};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{defined, text_of, with_numbers};
use crate::value::{cell, fault};

pub fn register(env: &mut Environment) {
    env.add_function("random", random);
    env.add_global("random_int", with_numbers(random_int));
    env.add_function("shuffle", shuffle);
}

fn seed(state: &mut State, keys: &[Value]) -> Result<u64, Error> {
    if keys.is_empty() {
        return Err(fault(
            "a random value needs a key",
            "pass a seed, as in random(vars.seed, item.id)",
        ));
    }
    let mut joined = String::new();
    for key in keys {
        joined += &text_of(state, key)?;
        joined.push('\0');
    }
    Ok(xxh3_64(joined.as_bytes()))
}

/// Maps 64 random bits onto `0..choices`.
fn below(bits: u64, choices: u128) -> u128 {
    (u128::from(bits) * choices) >> 64
}

fn random(state: &mut State, keys: Rest<Value>) -> Result<f64, Error> {
    Ok((seed(state, &keys)? >> 11) as f64 / (1u64 << 53) as f64)
}

fn random_int(state: &mut State, low: i64, high: i64, keys: Rest<Value>) -> Result<i64, Error> {
    if low > high {
        return Err(fault(
            format!("no number lies from {low} up to {high}"),
            "give the lower end first",
        ));
    }
    let offset = below(seed(state, &keys)?, u128::from(high.abs_diff(low)) + 1);
    Ok(low.wrapping_add_unsigned(offset as u64))
}

fn shuffle(state: &mut State, list: &Value, keys: Rest<Value>) -> Result<Vec<Value>, Error> {
    let seed = seed(state, &keys)?;
    let elements = cell::text(defined(state, list)?).try_iter()?.checked();
    let mut list = elements
        .map(|element| state.consume_fuel(1).and(element))
        .collect::<Result<Vec<_>, _>>()?;
    for last in (1..list.len()).rev() {
        let bits = xxh3_64_with_seed(&(last as u64).to_le_bytes(), seed);
        list.swap(last, below(bits, last as u128 + 1) as usize);
    }
    Ok(list)
}
