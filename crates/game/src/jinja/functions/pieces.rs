//! Functions that look through a component's items.

use std::sync::Arc;

use minijinja::value::Kwargs;
use minijinja::{Environment, Error, State, Value};
use punchboard_base::diagnostic::{Diagnostic, suggest};
use punchboard_base::parallel::lock;

use super::chance::chance;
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
