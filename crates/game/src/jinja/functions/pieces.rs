//! Functions that look through a component's items.

use std::sync::Arc;

use minijinja::value::Kwargs;
use minijinja::{Environment, Error, State, Value};
use punchboard_base::diagnostic::{Diagnostic, suggest};
use punchboard_base::parallel::lock;

use super::selection::{column, select};
use super::with_numbers;
use crate::item_table::{ItemRow, ItemTable};
use crate::model::Construction;
use crate::value::{carry, cell, fault, number, text, tidy};

/// The game's components. One that could not be read gives the error that says why.
pub trait Catalog: Send + Sync {
    fn ids(&self) -> Vec<Arc<str>>;
    fn item_table(&self, id: &str) -> Option<Result<Arc<ItemTable>, Diagnostic>>;
    /// How each of its items is made.
    fn constructions(&self, id: &str) -> Option<Result<Arc<[Arc<Construction>]>, Diagnostic>>;
}

pub fn register(env: &mut Environment, catalog: &Arc<dyn Catalog>) {
    let all = catalog.clone();
    env.add_function(
        "count",
        move |state: &mut State, id: &str, wanted: Kwargs| {
            Ok::<_, Error>(select(state, &*item_table(&*all, id)?, &wanted, &[])?.pieces)
        },
    );
    let all = catalog.clone();
    env.add_function(
        "items",
        move |state: &mut State, id: &str, wanted: Kwargs| {
            select(state, &*item_table(&*all, id)?, &wanted, &[]).map(Value::from_dyn_object)
        },
    );
    let all = catalog.clone();
    env.add_function(
        "sum",
        move |state: &mut State, id: &str, field: Option<&str>, wanted: Kwargs| {
            sum(state, &*item_table(&*all, id)?, field, &wanted)
        },
    );
    let all = catalog.clone();
    env.add_global(
        "chance",
        with_numbers(
            move |state: &mut State,
                  id: &str,
                  draw: Option<i64>,
                  at_least: Option<i64>,
                  wanted: Kwargs| {
                chance(state, &*item_table(&*all, id)?, draw, at_least, &wanted)
            },
        ),
    );
    let all = catalog.clone();
    env.add_function(
        "size",
        move |state: &mut State, id: &str, wanted: Kwargs| size(state, &*all, id, &wanted),
    );
}

fn item_table(catalog: &dyn Catalog, id: &str) -> Result<Arc<ItemTable>, Error> {
    catalog
        .item_table(id)
        .ok_or_else(|| no_component(catalog, id))?
        .map_err(carry)
}

fn no_component(catalog: &dyn Catalog, id: &str) -> Error {
    let hint = suggest(id, catalog.ids().iter().map(|id| &**id));
    fault(
        format!("there is no component `{id}`"),
        hint.unwrap_or("give the id of a component".into()),
    )
}

fn sum(
    state: &mut State,
    item_table: &ItemTable,
    field: Option<&str>,
    arguments: &Kwargs,
) -> Result<Value, Error> {
    let own: &[&str] = if field.is_some() { &[] } else { &["field"] };
    let field = field.map_or_else(|| arguments.peek("field"), Ok)?;
    let (column, group) = (
        column(item_table, field)?,
        select(state, item_table, arguments, own)?,
    );
    if let Some((_, total)) = lock(&group.sums)
        .iter()
        .find(|(summed, _)| *summed == column)
    {
        return Ok(number(*total));
    }
    state.consume_fuel(group.records.len() as u64 / 4)?;
    let weighed = |record: &Arc<ItemRow>| {
        let Some(amount) = record.cell(column).map_or(Some(0.0), amount) else {
            let fault_text = format!(
                "`{field}` of {}/{} is not a number",
                item_table.id, record.id
            );
            return Err(fault(
                fault_text,
                "sum() needs a number, or nothing, in each item",
            ));
        };
        Ok(amount * f64::from(record.count))
    };
    let total = tidy(
        group
            .records
            .iter()
            .map(weighed)
            .sum::<Result<f64, Error>>()?,
    );
    lock(&group.sums).push((column, total));
    Ok(number(total))
}

/// A field as a number. An empty one is 0.
fn amount(value: &Value) -> Option<f64> {
    cell::float(value).or_else(|| match text(value).trim() {
        "" => Some(0.0),
        written => written
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite()),
    })
}

fn chance(
    state: &mut State,
    item_table: &ItemTable,
    draw: Option<i64>,
    at_least: Option<i64>,
    arguments: &Kwargs,
) -> Result<Value, Error> {
    let own = [("draw", draw), ("at_least", at_least)];
    let own: Vec<&str> = own
        .iter()
        .filter(|(_, given)| given.is_none())
        .map(|(name, _)| *name)
        .collect();
    let draw: i64 = draw.map_or_else(|| arguments.peek("draw"), Ok)?;
    let at_least = at_least
        .map_or_else(|| arguments.peek("at_least"), |given| Ok(Some(given)))?
        .unwrap_or(1);
    let (matches, all) = (
        select(state, item_table, arguments, &own)?.pieces,
        item_table.all.pieces,
    );
    let Some(draw) = u64::try_from(draw).ok().filter(|draw| *draw <= all) else {
        let fault_text = format!(
            "{draw} pieces cannot be drawn from the {all} of {}",
            item_table.id
        );
        return Err(fault(fault_text, format!("draw from 0 to {all}")));
    };
    state.consume_fuel(draw / 8)?;
    Ok(number(hypergeometric(
        all,
        matches,
        draw,
        at_least.max(0) as u64,
    )))
}

/// The probability of `at_least` matches in a draw without replacement.
fn hypergeometric(all: u64, matches: u64, draw: u64, at_least: u64) -> f64 {
    let (fewest, most) = (draw.saturating_sub(all - matches), draw.min(matches));
    // Each outcome is weighed against its neighbour, from the likeliest outwards, so nothing
    // overflows.
    let likeliest = ((draw + 1) * (matches + 1) / (all + 2)).clamp(fewest, most);
    let rise = |k: u64| {
        ((matches - k) * (draw - k)) as f64 / ((k + 1) * (all - matches + k + 1 - draw)) as f64
    };
    let above = (likeliest..most).scan(1.0, |weight, k| {
        *weight *= rise(k);
        Some((k + 1, *weight))
    });
    let below = (fewest..likeliest).rev().scan(1.0, |weight, k| {
        *weight /= rise(k);
        Some((k, *weight))
    });
    let (mut enough, mut total) = (0.0, 0.0);
    for (k, weight) in std::iter::once((likeliest, 1.0)).chain(above).chain(below) {
        total += weight;
        enough += if k >= at_least { weight } else { 0.0 };
    }
    // To 14 digits, so that an even chance equals 0.5.
    format!("{:.13e}", enough / total)
        .parse()
        .unwrap_or(enough / total)
}

fn size(
    state: &mut State,
    catalog: &dyn Catalog,
    id: &str,
    wanted: &Kwargs,
) -> Result<Value, Error> {
    let item_table = item_table(catalog, id)?;
    let constructions = catalog
        .constructions(id)
        .ok_or_else(|| no_component(catalog, id))?
        .map_err(carry)?;
    let group = select(state, &item_table, wanted, &[])?;
    let Some(first) = group.records.first() else {
        return Err(fault(
            format!("{id} has no such item, so there is no size"),
            "check the item's id",
        ));
    };
    let size = constructions[first.place].outline.size;
    let [width, height] = [size.w, size.h].map(|length| number(tidy(length.to_mm())));
    Ok(Value::from_pairs([("width", width), ("height", height)]))
}

#[cfg(test)]
mod tests {
    use super::hypergeometric;

    #[test]
    fn chance_agrees_with_counting_every_hand() {
        for (all, matches) in
            (0..=9u32).flat_map(|all| (0..=all).map(move |matches| (all, matches)))
        {
            for (draw, at_least) in
                (0..=all).flat_map(|draw| (0..=draw + 1).map(move |least| (draw, least)))
            {
                let hands: Vec<u32> = (0..1u32 << all)
                    .filter(|hand| hand.count_ones() == draw)
                    .collect();
                let good = hands
                    .iter()
                    .filter(|hand| (*hand & ((1 << matches) - 1)).count_ones() >= at_least);
                let counted = good.count() as f64 / hands.len() as f64;
                let computed =
                    hypergeometric(all.into(), matches.into(), draw.into(), at_least.into());
                assert!(
                    (counted - computed).abs() < 1e-13,
                    "{all} {matches} {draw} {at_least}"
                );
            }
        }
    }

    #[test]
    fn chance_holds_for_the_largest_deck() {
        assert!((hypergeometric(200_000, 100_000, 99_999, 50_000) - 0.5).abs() < 1e-9);
    }
}
