//! Reads the `[tables.ID]`.

use std::collections::hash_map;
use std::sync::{Arc, Weak};

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span, suggest};
use rustc_hash::FxHashMap;

use super::Outcome;
use super::loader::Loader;
use crate::document::{Entry, Node};
use crate::item_table::{FieldNames, ItemRow, ItemTable};
use crate::keywords::{self, Keywords};
use crate::table::{Table, Tables};
use crate::value::text;
use crate::{keys, sheet};

/// The tables that the game file declares, none of them read yet.
pub fn declared(loader: &Weak<Loader>, root: &Node) -> Arc<Tables> {
    let loader = loader.clone();
    let read_by_id = move |id: &str| {
        let loader = loader.upgrade()?;
        let entry = entries(&loader.root)
            .iter()
            .find(|entry| *entry.key == *id)?;
        let name = format!("tables.{id}");
        let outcome = loader.guarded(&name, &entry.span, || read(&loader, entry));
        Some(outcome.map(Arc::new).map_err(|mut error| {
            error.0.is_general = true;
            loader.report(error)
        }))
    };
    let ids = entries(root).iter().map(|entry| entry.key.clone());
    Arc::new(Tables::new(ids, read_by_id))
}

pub fn entries(root: &Node) -> &[Entry] {
    root.get("tables").map_or(&[], |tables| tables.entries())
}

/// Reads the tables that nothing has asked for yet, and reports the faults of all.
pub fn read_all(loader: &Loader) {
    if let Some(tables) = loader.root.get("tables").filter(|node| !node.is_table()) {
        let hint = "start each table with [tables.ID], in single brackets";
        let fault = "`tables` is not a table";
        loader.report(Diagnostic::error(Code::BadValue, &tables.span, fault, hint));
    }
    let mut problems = Diagnostics::default();
    for table in loader.tables.readable() {
        if table.id() == keywords::TABLE_ID {
            Keywords::read(&table, &mut problems);
        }
    }
    for problem in problems {
        loader.report(problem);
    }
}

fn read(loader: &Loader, entry: &Entry) -> Outcome<Table> {
    let (id, node) = (&entry.key, &*entry.node);
    if !node.is_table() {
        return Err(Diagnostic::error(
            Code::BadValue,
            &entry.span,
            format!("`tables.{id}` is not a table"),
            "write [tables.factions], and below it data = \"factions.csv\"",
        ));
    }
    let known = keys::names(keys::TABLE);
    loader.check_keys(node, &known);
    if let Some(error) = keys::misspelt(node, &known, &known) {
        return Err(error);
    }
    if node.get("data").is_none() {
        let (owner, example) = (format!("the table `{id}`"), format!("\"{id}.csv\""));
        return Err(keys::missing(node, &known, "data", &owner, &example));
    }
    let rows = loader.sheet_rows(node, sheet::Purpose::Table)?;
    let headings = headings(&rows);
    let key_column = key_column(loader, node, &headings)?;
    let (keys, places) = row_keys(loader, node, &rows, &key_column)?;
    Ok(Table {
        items: Arc::new(item_table(id, &headings, rows, keys)),
        key_column,
        places,
        span: entry.span.clone(),
    })
}

fn headings(rows: &[sheet::Row]) -> Vec<String> {
    let names = rows.first().and_then(|row| row.fields.try_iter().ok());
    names
        .into_iter()
        .flatten()
        .map(|name| text(&name))
        .collect()
}

fn key_column(loader: &Loader, node: &Node, headings: &[String]) -> Outcome<String> {
    let chosen = loader.option(node, "key", |key| {
        let column = sheet::field_name(&key.text()?);
        if headings.contains(&column) {
            return Ok(column);
        }
        let hint = suggest(&column, headings.iter().map(String::as_str));
        Err(key.bad(
            format!("the sheet has no column `{column}`"),
            hint.unwrap_or("name one of the sheet's columns".into()),
        ))
    })?;
    Ok(chosen.or(headings.first().cloned()).unwrap_or_default())
}

/// Each row's key in the default language, and the rows' places by their keys in both languages.
fn row_keys(
    loader: &Loader,
    node: &Node,
    rows: &[sheet::Row],
    column: &str,
) -> Outcome<(Vec<Value>, FxHashMap<String, usize>)> {
    let key_in = |fields: &Value| fields.get_attr(column).unwrap_or_default();
    let untranslated = untranslated_rows(loader, node)?;
    let mut places = FxHashMap::<String, usize>::default();
    let keys = loader.all(rows.iter().enumerate().map(|(place, row)| {
        let key = key_in(&untranslated.get(place).unwrap_or(row).fields);
        match places.entry(text(&key)) {
            entry if entry.key().is_empty() => Err(empty_key(&row.span, column)),
            hash_map::Entry::Occupied(first) => {
                let first_span = &rows[*first.get()].span;
                Err(duplicate_key(&row.span, first.key(), first_span))
            }
            hash_map::Entry::Vacant(entry) => {
                entry.insert(place);
                Ok(key)
            }
        }
    }))?;
    for (place, row) in rows.iter().enumerate() {
        let key = text(&key_in(&row.fields));
        let first = *places.entry(key.clone()).or_insert(place);
        if first != place {
            return Err(duplicate_key(&row.span, &key, &rows[first].span));
        }
    }
    Ok((keys, places))
}

/// The rows in the default language; none if that is the chosen one.
fn untranslated_rows(loader: &Loader, node: &Node) -> Outcome<Vec<sheet::Row>> {
    let mut options = loader.sheet_options(node, sheet::Purpose::Table)?;
    let default = &loader.languages.all[0];
    let data = loader.option(node, "data", |data| data.path())?;
    let Some(data) = data.filter(|_| options.language != *default) else {
        return Ok(Vec::new());
    };
    options.language = default.clone();
    // The sheet's faults were reported when it was read in the chosen language.
    let mut repeated = Diagnostics::default();
    let rows = sheet::read(
        &*loader.engine.sources.files,
        &data,
        &options,
        &mut repeated,
    );
    Ok(rows.unwrap_or_default())
}

fn empty_key(span: &Span, column: &str) -> Diagnostic {
    Diagnostic::error(
        Code::BadValue,
        span,
        format!("this row has no `{column}`, which is the table's key"),
        "fill in the cell, or set `key` to another column",
    )
}

fn duplicate_key(span: &Span, key: &str, first: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::BadValue,
        span,
        format!("the key `{key}` is also that of row {}", first.line),
        "give each row a key of its own, or set `key` to another column",
    )
}

/// The rows as items, so that checks and templates treat both alike.
fn item_table(
    id: &Arc<str>,
    headings: &[String],
    rows: Vec<sheet::Row>,
    keys: Vec<Value>,
) -> ItemTable {
    let mut columns = FieldNames::new();
    for heading in headings {
        columns.add(heading);
    }
    let columns = Arc::new(columns);
    let item = |(place, (row, key)): (usize, (sheet::Row, Value))| {
        let cell = |name| row.fields.get_attr(name).unwrap_or_default();
        let mut values: Box<[Value]> = columns.names().map(cell).collect();
        let id = text(&key).into();
        if values[FieldNames::ID].is_undefined() {
            values[FieldNames::ID] = key;
        }
        Arc::new(ItemRow {
            id,
            is_placed: false,
            place,
            count: 1,
            span: row.span,
            columns: columns.clone(),
            values,
        })
    };
    let items = rows.into_iter().zip(keys).enumerate().map(item).collect();
    ItemTable::new(id.clone(), columns, items)
}
