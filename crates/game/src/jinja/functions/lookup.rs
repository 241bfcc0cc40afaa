//! `tables` and `lookup(table, key)`.

use std::sync::Arc;

use minijinja::{Environment, Error, State, Value};
use punchboard_base::diagnostic::suggest;

use super::{defined, text_of};
use crate::table::{Table, Tables};
use crate::value::{carry, fault};

pub fn register(env: &mut Environment, tables: &Arc<Tables>) {
    env.add_global("tables", Value::from_dyn_object(tables.clone()));
    let tables = tables.clone();
    env.add_function(
        "lookup",
        move |state: &mut State, table: &Value, key: &Value| {
            let table = match defined(state, table)?.downcast_object::<Table>() {
                Some(table) => table,
                None => table_by_id(&tables, table)?,
            };
            lookup(state, &table, key)
        },
    );
}

pub fn table_by_id(tables: &Tables, id: &Value) -> Result<Arc<Table>, Error> {
    let Some(id) = id.as_str() else {
        return Err(fault(
            "the first argument of `lookup` is not a table",
            "write lookup('factions', item.faction) for [tables.factions]",
        ));
    };
    let unknown = || {
        let add = || format!("add [tables.{id}] with a `data` to the game file");
        let hint = suggest(id, tables.ids()).unwrap_or_else(add);
        fault(format!("there is no table `{id}`"), hint)
    };
    tables.get(id).ok_or_else(unknown)?.map_err(carry)
}

fn lookup(state: &mut State, table: &Table, key: &Value) -> Result<Value, Error> {
    if let Some(row) = table.find(defined(state, key)?) {
        return Ok(row.value());
    }
    let (id, column, key) = (table.id(), &table.key_column, text_of(state, key)?);
    if key.trim().is_empty() {
        return Err(fault(
            format!("the key to look up in the table `{id}` is empty"),
            "fill in the cell, or look it up only where it is filled, as with data-if",
        ));
    }
    let keys = table.rows().iter().map(|row| &*row.id);
    let add = || format!("add a row for it, or set `key` in [tables.{id}] to another column");
    Err(fault(
        format!("the table `{id}` has no row whose `{column}` is `{key}`"),
        suggest(&key, keys).unwrap_or_else(add),
    ))
}
