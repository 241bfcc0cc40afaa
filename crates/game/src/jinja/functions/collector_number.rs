//! `collector_number()`: a card's place in its deck, such as `12/60`.

use std::sync::{Arc, Mutex};

use minijinja::value::Kwargs;
use minijinja::{Environment, Error, State};
use punchboard_base::parallel::lock;
use rustc_hash::FxHashMap;

use super::Catalog;
use super::rich_text::current_item;
use crate::item_table::ItemTable;
use crate::value::{carry, fault, text};

const MOST_DIGITS: usize = 9;

/// What is numbered.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Series {
    component: String,
    /// The field whose values each have numbers of their own.
    by: Option<String>,
    /// Whether each copy has a number, and not each design.
    counts_copies: bool,
}

/// For each item, how many numbers come before its own, and how many there are.
type Numbers = Arc<[(u64, u64)]>;

pub fn register(env: &mut Environment, catalog: &Arc<dyn Catalog>) {
    let (catalog, known) = (catalog.clone(), Mutex::default());
    env.add_function("collector_number", move |state: &State, options: Kwargs| {
        collector_number(state, &options, &*catalog, &known)
    });
}

fn collector_number(
    state: &State,
    options: &Kwargs,
    catalog: &dyn Catalog,
    known: &Mutex<FxHashMap<Series, Numbers>>,
) -> Result<String, Error> {
    let misplaced = || {
        fault(
            "`collector_number()` works only in a piece's template",
            "use it in the template itself, and hand its value to any imported macro",
        )
    };
    let item = current_item(state).ok_or_else(misplaced)?;
    let piece = state.lookup("piece").ok_or_else(misplaced)?;
    let series = Series {
        component: text(&piece.get_attr("component")?),
        by: options.get("by")?,
        counts_copies: options.get::<Option<bool>>("copies")?.unwrap_or(false),
    };
    let digits = options.get::<Option<usize>>("digits")?;
    let digits = digits.unwrap_or(0).min(MOST_DIGITS);
    options.assert_all_used()?;

    let own = match series.counts_copies {
        true => u64::try_from(state.lookup("copy").ok_or_else(misplaced)?)?,
        false => 1,
    };
    let mut known = lock(known);
    if !known.contains_key(&series) {
        let items = catalog
            .item_table(&series.component)
            .ok_or_else(misplaced)?;
        known.insert(series.clone(), numbers(&*items.map_err(carry)?, &series)?);
    }
    let (before, total) = *known[&series].get(item.place).ok_or_else(misplaced)?;
    Ok(format!("{:0digits$}/{total:0digits$}", before + own))
}

fn numbers(items: &ItemTable, series: &Series) -> Result<Numbers, Error> {
    let column = series
        .by
        .as_ref()
        .map(|by| super::selection::column(items, by));
    let column = column.transpose()?;
    let mut totals = FxHashMap::<Option<String>, u64>::default();
    let mut starts = Vec::new();
    for item in items.records() {
        let group = column.and_then(|column| item.cell(column)).map(text);
        let total = totals.entry(group.clone()).or_default();
        starts.push((*total, group));
        *total += match series.counts_copies {
            true => u64::from(item.count),
            false => u64::from(item.count > 0),
        };
    }
    let with_total = |(before, group)| (before, totals[&group]);
    Ok(starts.into_iter().map(with_total).collect())
}
