//! A component's items, with their ids, counts and fields.

use std::collections::hash_map;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;
use rustc_hash::FxHashMap;

use super::loader::Loader;
use super::pending_fields::Slot;
use super::rows::{Row, Rows, SOURCES, too_many};
use super::setting::Setting;
use super::{Outcome, pending_fields, stray_fields};
use crate::document::{Entry, Node};
use crate::item_table::{FieldNames, ItemRow, ItemTable};
use crate::keys;
use crate::value::text;

pub fn read(loader: &Loader, component: &Entry) -> Outcome<ItemTable> {
    let table = &component.node;
    if !table.is_table() {
        let hint = format!("start it with [components.{}]", component.key);
        return Err(Diagnostic::error(
            Code::BadValue,
            &table.span,
            "a component must be a table",
            hint,
        ));
    }
    let mut rows = Rows {
        loader,
        component,
        columns: FieldNames::new(),
        rows: Vec::new(),
    };
    let sources: Vec<_> = table
        .entries()
        .iter()
        .filter(|entry| SOURCES.contains(&&*entry.key))
        .collect();
    let added = loader.all(sources.iter().map(|source| rows.add(source)));
    let defaults = defaults(&mut rows);
    let (_, defaults) = (added?, defaults?);
    let item_keys = ["items", "each", "data", "count", "fields"];
    keys::check_spelling(table, &keys::names(keys::COMPONENT), &item_keys)?;
    if sources.is_empty() {
        let slots = vec![Slot::Ready(component.key.clone().into())];
        rows.rows.push(Row {
            slots,
            ..Row::new(&table.span)
        });
    }
    let shared: Vec<usize> = defaults.iter().map(|(column, _)| *column).collect();
    stray_fields::note(loader, &rows.columns, &rows.rows, &shared);
    rows.apply_changes()?;
    let columns = Arc::new(rows.columns);
    let mut builder = ItemBuilder {
        loader,
        component,
        columns: &columns,
        defaults,
        ids: FxHashMap::default(),
    };
    let records = loader.all(
        rows.rows
            .into_iter()
            .enumerate()
            .map(|(place, row)| builder.record(place, row)),
    )?;
    Ok(ItemTable::new(
        component.key.clone(),
        columns.clone(),
        records,
    ))
}

/// What items get unless they have their own: the component's `fields` and `count`, by column.
fn defaults(rows: &mut Rows) -> Outcome<Vec<(usize, Slot)>> {
    let (loader, table) = (rows.loader, &rows.component.node);
    let mut defaults = Vec::new();
    if let Some(count) = table.get("count") {
        defaults.push((FieldNames::COUNT, rows.slot(count)?));
    }
    let Some(fields) = table.get("fields") else {
        return Ok(defaults);
    };
    if fields.is_table() {
        let field = |entry: &Entry| Ok((rows.columns.add(&entry.key), rows.slot(&entry.node)?));
        defaults.extend(loader.all(fields.entries().iter().map(field))?);
        return Ok(defaults);
    }
    let hint = "write a table with an expression for each field, as in fields.cost = \"{{ item.rank * 2 }}\"";
    let wrong = |value| Setting::new("fields", value, &fields.span).is_not("a table", hint);
    if fields.reads_item() {
        return Err(wrong(fields.plain().cloned().unwrap_or_default()));
    }
    let value = loader.evaluate(fields, &Value::from(()))?;
    let pairs = value.as_object().and_then(|fields| fields.try_iter_pairs());
    let pairs = pairs
        .filter(|_| value.kind() == minijinja::value::ValueKind::Map)
        .ok_or_else(|| wrong(value.clone()))?;
    defaults.extend(pairs.map(|(key, value)| (rows.columns.add(&text(&key)), Slot::Ready(value))));
    Ok(defaults)
}

struct ItemBuilder<'a> {
    loader: &'a Loader,
    component: &'a Entry,
    columns: &'a Arc<FieldNames>,
    defaults: Vec<(usize, Slot)>,
    /// The line of each id so far.
    ids: FxHashMap<Arc<str>, u32>,
}

impl ItemBuilder<'_> {
    fn record(&mut self, place: usize, mut row: Row) -> Outcome<Arc<ItemRow>> {
        let (loader, component) = (self.loader, &self.component.key);
        let own_count = !is_absent(row.slot(FieldNames::COUNT));
        let has_default_id = self
            .defaults
            .iter()
            .any(|(column, _)| *column == FieldNames::ID);
        let is_placed = row.is_placed || (is_absent(row.slot(FieldNames::ID)) && !has_default_id);
        self.fill(&mut row, place)?;
        let name = match (&row.separate_id, &row.slots[FieldNames::ID]) {
            (Some(id), _) | (None, Slot::Ready(id)) => text(id),
            _ => (place + 1).to_string(),
        };
        let report = |error| loader.report_for_item(error, component, &name);
        let mut values = pending_fields::resolve_all(
            loader,
            component,
            self.columns,
            std::mem::take(&mut row.slots),
        )
        .map_err(report)?;
        let own = |key| {
            row.table
                .as_ref()
                .and_then(|table| table.get(key))
                .map_or(&row.span, |node| &node.span)
        };
        let id = row.separate_id.as_ref().unwrap_or(&values[FieldNames::ID]);
        let id = self.id(&Setting::new("id", id.clone(), own("id")));
        let shared = self
            .component
            .node
            .get("count")
            .filter(|_| !own_count)
            .map(|node: &Arc<Node>| &node.span);
        let count = Setting::new(
            "count",
            values[FieldNames::COUNT].clone(),
            shared.unwrap_or(own("count")),
        );
        let count = self.count(count).map_err(report);
        let (id, count) = (id?, count?);
        values[FieldNames::COUNT] = count.into();
        let columns = self.columns.clone();
        Ok(Arc::new(ItemRow {
            id,
            is_placed,
            place,
            count,
            span: row.span,
            columns,
            values: values.into(),
        }))
    }

    /// Gives a row the default of each field that it lacks.
    fn fill(&self, row: &mut Row, place: usize) -> Outcome<()> {
        let before = row.slots.len();
        let fallbacks = [
            (FieldNames::ID, Slot::Ready((place + 1).into())),
            (FieldNames::COUNT, Slot::Ready(1.into())),
        ];
        for (column, default) in self.defaults.iter().chain(&fallbacks) {
            if *column == FieldNames::ID && row.separate_id.is_some() {
                continue;
            }
            let is_cell = row.table.is_none();
            let slot = row.slot(*column);
            if is_absent(slot)
                || (is_cell && matches!(slot, Slot::Ready(cell) if cell.as_str() == Some("")))
            {
                *slot = default.clone();
            }
        }
        self.loader.engine.spend(
            0,
            ((row.slots.len() - before) * size_of::<Slot>()) as u64,
            &row.span,
        )
    }

    fn id(&mut self, setting: &Setting) -> Outcome<Arc<str>> {
        let id = setting.text()?;
        if id.trim().is_empty() || id.contains(char::is_control) {
            return Err(setting.bad(
                "an id cannot be empty or hold a line break",
                "give the item a short name",
            ));
        }
        let id: Arc<str> = setting.value.to_str().unwrap_or_else(|| id.into());
        match self.ids.entry(id.clone()) {
            hash_map::Entry::Vacant(new) => drop(new.insert(setting.span.line)),
            hash_map::Entry::Occupied(first) => {
                self.loader.report(duplicate(
                    &self.component.key,
                    &id,
                    *first.get(),
                    &setting.span,
                ));
            }
        }
        Ok(id)
    }

    fn count(&self, setting: Setting) -> Outcome<u32> {
        let count = setting
            .clone()
            .given()
            .map_or(Ok(1), |count| count.whole())?;
        let total_within_limit = |before: u64| {
            Some(before.saturating_add(count.max(1))).filter(|all| *all <= limits::PIECES)
        };
        let counted =
            self.loader
                .pieces
                .try_update(Ordering::Relaxed, Ordering::Relaxed, total_within_limit);
        counted
            .map(|_| count as u32)
            .map_err(|_| too_many(&setting.span))
    }
}

fn is_absent(slot: &Slot) -> bool {
    match slot {
        Slot::Absent => true,
        Slot::Ready(value) => value.is_undefined(),
        Slot::Pending(_) => false,
    }
}

fn duplicate(component: &str, id: &str, first_line: u32, span: &Span) -> Diagnostic {
    let is_in_sheet = punchboard_base::files::extension(&span.file) != "toml";
    let hint = match id.parse::<u32>() {
        _ if is_in_sheet => {
            "give each row an id of its own; if this column holds no ids, set id_column = false"
        }
        Ok(_) => "give each item an id of its own; one without an id has its place, from 1",
        Err(_) => "give each item an id of its own, or keep one and raise its count",
    };
    if first_line == span.line {
        return Diagnostic::error(
            Code::BadValue,
            span,
            "duplicate id: more than one item has it",
            hint,
        )
        .piece(component, id);
    }
    let fault =
        format!("duplicate id: {component} already has an item `{id}`, on line {first_line}");
    Diagnostic::error(Code::BadValue, span, fault, hint)
}
