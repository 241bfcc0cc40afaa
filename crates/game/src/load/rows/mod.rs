//! The three sources of items: `items`, `each` and `data`.

mod changes;
mod each;

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;
use punchboard_base::parallel::lock;

use super::loader::Loader;
use super::pending_fields::Slot;
use super::setting::Setting;
use super::{Outcome, spreadsheet};
use crate::document::{Content, Entry, Node};
use crate::item_table::FieldNames;
use crate::value::text;
use crate::{keys, sheet};

pub const SOURCES: [&str; 3] = ["items", "each", "data"];

/// An item as its source gives it.
pub struct Row {
    pub slots: Vec<Slot>,
    pub span: Span,
    /// Its table, if it is written out in the game file.
    pub table: Option<Arc<Node>>,
    /// Whether its id is only its place.
    pub is_placed: bool,
    /// Its id, if the sheet has a column `id` that does not give the ids. `item.id` is that column.
    pub separate_id: Option<Value>,
}

impl Row {
    pub fn new(span: &Span) -> Self {
        Self {
            slots: Vec::new(),
            span: span.clone(),
            table: None,
            is_placed: false,
            separate_id: None,
        }
    }

    pub fn slot(&mut self, column: usize) -> &mut Slot {
        if self.slots.len() <= column {
            self.slots.resize(column + 1, Slot::Absent);
        }
        &mut self.slots[column]
    }
}

/// The rows of one component.
pub struct Rows<'a> {
    pub loader: &'a Loader,
    pub component: &'a Entry,
    pub columns: FieldNames,
    pub rows: Vec<Row>,
}

pub fn too_many(span: &Span) -> Diagnostic {
    let fault = format!(
        "this takes the game past the limit of {} pieces",
        limits::PIECES
    );
    Diagnostic::error(
        Code::Limit,
        span,
        fault,
        "check the counts and the lists, or split the game in two",
    )
}

impl Rows<'_> {
    /// Adds the rows of one of the component's keys.
    pub fn add(&mut self, source: &Entry) -> Outcome<()> {
        let node = self.loader.localise(&source.node);
        match &*source.key {
            "items" => self.add_items(node),
            "each" => self.add_combinations(node),
            _ => self.add_spreadsheet(),
        }
    }

    fn add_items(&mut self, node: &Arc<Node>) -> Outcome<()> {
        let loader = self.loader;
        if let Content::List(nodes) = &node.content {
            loader.all(
                nodes
                    .iter()
                    .map(|node| self.add_written(loader.localise(node))),
            )?;
            return Ok(());
        }
        let list = self.evaluate("items", node)?;
        if !list.is_list() {
            let component = &self.component.key;
            let hint = format!("start each item with [[components.{component}.items]]");
            return Err(list.is_not("a list of tables", hint));
        }
        list.elements()
            .iter()
            .try_for_each(|item| self.add_computed(item))
    }

    fn evaluate<'k>(&self, key: &'k str, node: &Arc<Node>) -> Outcome<Setting<'k>> {
        let value = self.loader.evaluate(node, &Value::from(()))?;
        Ok(Setting::new(key, value, &node.span))
    }

    /// The value of a field. An expression that reads `item` is left to be evaluated later.
    pub fn slot(&self, node: &Arc<Node>) -> Outcome<Slot> {
        if node.reads_item() {
            return Ok(Slot::Pending(node.clone()));
        }
        self.loader
            .evaluate(node, &Value::from(()))
            .map(Slot::Ready)
    }

    fn push(&mut self, row: Row) -> Outcome<()> {
        if self.rows.len() as u64 >= limits::PIECES {
            return Err(too_many(&row.span));
        }
        self.loader
            .engine
            .spend(0, (row.slots.len() * size_of::<Slot>()) as u64, &row.span)?;
        self.rows.push(row);
        Ok(())
    }

    fn add_written(&mut self, table: &Arc<Node>) -> Outcome<()> {
        if !table.is_table() {
            return self.add_computed(&self.evaluate("items", table)?);
        }
        let mut row = Row {
            table: Some(table.clone()),
            ..Row::new(&table.span)
        };
        let slots = self
            .loader
            .all(table.entries().iter().map(|entry| self.slot(&entry.node)))?;
        for (entry, slot) in table.entries().iter().zip(slots) {
            *row.slot(self.columns.add(&entry.key)) = slot;
            if let Some(meant) = meant_key(&entry.key).filter(|meant| table.get(meant).is_none()) {
                let fault = format!(
                    "`{}` is taken as a field of your own, not as `{meant}`",
                    entry.key
                );
                let hint = format!("did you mean `{meant}`? Nothing uses `item.{}`", entry.key);
                let warning = Diagnostic::warning(Code::UnknownKey, &entry.span, fault, hint);
                lock(&self.loader.misspelt_fields).push((entry.key.clone(), warning));
            }
        }
        self.push(row)
    }

    fn add_computed(&mut self, item: &Setting) -> Outcome<()> {
        if item.value.kind() != ValueKind::Map {
            return Err(item.is_not(
                "a list of tables",
                "write each item as a table, such as { id = \"ace\" }",
            ));
        }
        let row = self.row_of(&item.value, &item.span);
        self.push(row)
    }

    fn row_of(&mut self, fields: &Value, span: &Span) -> Row {
        let mut row = Row::new(span);
        row.slots.reserve_exact(fields.len().unwrap_or(0) + 2);
        let pairs = fields
            .as_object()
            .and_then(|fields| fields.try_iter_pairs());
        for (key, value) in pairs.into_iter().flatten() {
            let column = match key.as_str() {
                Some(name) => self.columns.add(name),
                None => self.columns.add(&text(&key)),
            };
            *row.slot(column) = Slot::Ready(value);
        }
        row
    }

    fn add_spreadsheet(&mut self) -> Outcome<()> {
        let table = &self.component.node;
        keys::check_spelling(table, &keys::names(keys::COMPONENT), &spreadsheet::KEYS)?;
        for line in self.loader.sheet_rows(table, sheet::Purpose::Items)? {
            let mut row = self.row_of(&line.fields, &line.span);
            row.is_placed = line.is_placed;
            match row.slot(FieldNames::ID) {
                slot @ Slot::Absent => *slot = Slot::Ready(sheet_id(line.id)),
                _ => row.separate_id = Some(sheet_id(line.id)),
            }
            if let Some(count) = line.count {
                *row.slot(FieldNames::COUNT) = Slot::Ready(count.into());
            }
            self.push(row)?;
        }
        Ok(())
    }
}

/// A row's id is a number if it prints as one.
fn sheet_id(id: Arc<str>) -> Value {
    id.parse::<u64>()
        .ok()
        .filter(|number| number.to_string() == *id)
        .map_or_else(|| id.into(), Value::from)
}

/// The key with a meaning of its own that a field's name is probably a misspelling of.
fn meant_key(field: &str) -> Option<&'static str> {
    let lower = field.to_lowercase();
    if ["qty", "quantity", "copies"].contains(&lower.as_str()) {
        return Some("count");
    }
    let is_close = |key: &&str| field != *key && strsim::damerau_levenshtein(&lower, key) <= 1;
    ["count", "exits", "replaces", "template"]
        .into_iter()
        .find(is_close)
}
