//! `chance`: the odds of what a draw holds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use minijinja::value::{Kwargs, ValueKind};
use minijinja::{Error, State, Value};
use punchboard_base::limits;

use super::selection::select;
use crate::item_table::{ItemGroup, ItemTable};
use crate::odds;
use crate::value::{cell, fault, number, past_limit, text};

/// The argument that lists conditions which must all hold.
const ALL_OF: &str = "all_of";
const MOST_CONDITIONS: usize = 8;

/// Some items, and how many of their pieces a draw is to have.
type Condition = (Arc<ItemGroup>, RangeInclusive<u64>);

pub fn chance(
    state: &mut State,
    table: &ItemTable,
    draw: Option<i64>,
    at_least: Option<i64>,
    arguments: &Kwargs,
) -> Result<Value, Error> {
    let all = table.all.pieces;
    let wanted: i64 = draw.map_or_else(|| arguments.peek("draw"), Ok)?;
    let Some(drawn) = u64::try_from(wanted).ok().filter(|draw| *draw <= all) else {
        let fault_text = format!(
            "{wanted} pieces cannot be drawn from the {all} of {}",
            table.id
        );
        return Err(fault(fault_text, format!("draw from 0 to {all}")));
    };
    state.consume_fuel(drawn / 8)?;
    let own: &[&str] = if draw.is_none() { &["draw"] } else { &[] };
    let conditions = match arguments.has(ALL_OF) && table.columns.find(ALL_OF).is_none() {
        true if at_least.is_some() || arguments.args().count() > own.len() + 1 => {
            return Err(fault(
                "`all_of` takes no other condition beside it",
                "move that condition into its list",
            ));
        }
        true => listed(state, table, &arguments.peek(ALL_OF)?)?,
        false => vec![condition(state, table, at_least, arguments, own)?],
    };
    if let [(group, range)] = &conditions[..]
        && *range.end() >= drawn
    {
        return Ok(number(odds::hypergeometric(
            all,
            group.pieces,
            drawn,
            *range.start(),
        )));
    }

    state.consume_fuel(table.records().len() as u64 / 4)?;
    let (mut bits, mut kinds) = (vec![0u32; table.records().len()], BTreeMap::new());
    for (at, (group, _)) in conditions.iter().enumerate() {
        group
            .records
            .iter()
            .for_each(|item| bits[item.place] |= 1 << at);
    }
    for (item, bits) in table.records().iter().zip(bits) {
        *kinds.entry(bits).or_default() += u64::from(item.count);
    }
    state.consume_fuel(kinds.len() as u64 * drawn * drawn)?;
    let ranges: Vec<_> = conditions.into_iter().map(|(_, range)| range).collect();
    let chance = odds::joint(&kinds, &ranges, drawn, limits::TEMPLATE_STEPS);
    chance
        .map(number)
        .ok_or_else(|| past_limit("these conditions can be met in too many ways to count"))
}

fn listed(state: &mut State, table: &ItemTable, list: &Value) -> Result<Vec<Condition>, Error> {
    let wrong = || {
        let hint =
            "write it as all_of=[dict(kind='land', at_least=2), dict(where='item.cost <= 2')]";
        fault(
            format!("`all_of` takes a list of 1 to {MOST_CONDITIONS} conditions"),
            hint,
        )
    };
    if list.kind() != ValueKind::Seq
        || list
            .len()
            .is_none_or(|count| !(1..=MOST_CONDITIONS).contains(&count))
    {
        return Err(wrong());
    }
    let read = |given: Value| {
        let pairs = given
            .as_object()
            .filter(|_| given.kind() == ValueKind::Map)
            .and_then(|map| map.try_iter_pairs());
        let arguments: Kwargs = pairs
            .ok_or_else(wrong)?
            .map(|(name, value)| (text(&name), value))
            .collect();
        condition(state, table, None, &arguments, &[])
    };
    list.try_iter()?.map(read).collect()
}

fn condition(
    state: &mut State,
    table: &ItemTable,
    at_least: Option<i64>,
    arguments: &Kwargs,
    own: &[&str],
) -> Result<Condition, Error> {
    let mut own = own.to_vec();
    let mut limit = |name| -> Result<Option<i64>, Error> {
        own.push(name);
        let given: Option<Value> = arguments.peek(name)?;
        given
            .map(|given| cell::number(&given).try_into())
            .transpose()
    };
    let at_least = if at_least.is_some() {
        at_least
    } else {
        limit("at_least")?
    };
    let at_most = if table.columns.find("at_most").is_some() {
        None
    } else {
        limit("at_most")?
    };
    let least = at_least.unwrap_or(at_most.is_none().into()).max(0) as u64;
    Ok((
        select(state, table, arguments, &own)?,
        least..=at_most.map_or(u64::MAX, |most| most.max(0) as u64),
    ))
}
