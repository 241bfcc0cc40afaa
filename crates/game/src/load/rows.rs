//! The three sources of items: `items`, `each` and `data`.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::limits;
use punchboard_base::parallel::lock;

use super::Outcome;
use super::loader::Loader;
use super::pending_fields::Slot;
use super::setting::Setting;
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
}

impl Row {
    pub fn new(span: &Span) -> Self {
        Self {
            slots: Vec::new(),
            span: span.clone(),
            table: None,
            is_placed: false,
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
        match (&*source.key, &node.content) {
            ("items", Content::List(nodes)) => {
                let loader = self.loader;
                loader
                    .all(nodes.iter().map(|node| self.written(loader.localise(node))))
                    .map(drop)
            }
            ("items", _) => {
                let list = Setting::new(
                    "items",
                    self.loader.evaluate(node, &Value::from(()))?,
                    &node.span,
                );
                if !list.is_list() {
                    let hint = format!(
                        "start each item with [[components.{}.items]]",
                        self.component.key
                    );
                    return Err(list.is_not("a list of tables", hint));
                }
                list.elements()
                    .iter()
                    .try_for_each(|item| self.computed(item))
            }
            ("each", _) => self.combinations(node),
            _ => self.spreadsheet(),
        }
    }

    /// A field's expression, worked out now unless it reads `item`.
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

    fn written(&mut self, table: &Arc<Node>) -> Outcome<()> {
        if !table.is_table() {
            return self.computed(&Setting::new(
                "items",
                self.loader.evaluate(table, &Value::from(()))?,
                &table.span,
            ));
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

    fn computed(&mut self, item: &Setting) -> Outcome<()> {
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
        for (key, value) in fields
            .as_object()
            .and_then(|fields| fields.try_iter_pairs())
            .into_iter()
            .flatten()
        {
            let column = key.as_str().map(|name| self.columns.add(name));
            *row.slot(column.unwrap_or_else(|| self.columns.add(&text(&key)))) = Slot::Ready(value);
        }
        row
    }

    fn combinations(&mut self, node: &Arc<Node>) -> Outcome<()> {
        let each = Setting::new(
            "each",
            self.loader.evaluate(node, &Value::from(()))?,
            &node.span,
        );
        let example = "write each = { suit = [\"cups\", \"coins\"], rank = [1, 2, 3] }";
        if each.value.kind() != ValueKind::Map || each.value.len() == Some(0) {
            return Err(each.is_not("a table of at least one list", example));
        }
        let mut lists = Vec::new();
        for key in each
            .value
            .try_iter()
            .into_iter()
            .flatten()
            .map(|key| text(&key))
        {
            let written = node.get(&key);
            let list = Setting {
                span: written.unwrap_or(node).span.clone(),
                ..each.at(&key)
            };
            if !list.is_list() {
                return Err(list.is_not("a list", example));
            }
            lists.push((self.columns.add(&key), list.value, written));
        }
        let all = lists.iter().fold(1, |all: usize, (_, list, _)| {
            all.saturating_mul(list.len().unwrap_or(0))
        });
        if all as u64 > limits::PIECES {
            return Err(too_many(&node.span));
        }
        let axis = |(column, list, written): (usize, Value, _)| {
            let choice =
                |(place, value): (usize, Value)| (self.id_part(&value, place, written), value);
            (
                column,
                list.try_iter()
                    .into_iter()
                    .flatten()
                    .take(all)
                    .enumerate()
                    .map(choice)
                    .collect(),
            )
        };
        let axes: Vec<(usize, Vec<_>)> = lists.into_iter().map(axis).collect();
        (0..all).try_for_each(|number| {
            let (mut row, mut parts, mut stride) = (Row::new(&node.span), Vec::new(), all);
            for (column, choices) in &axes {
                stride /= choices.len();
                let (part, value) = &choices[number / stride % choices.len()];
                *row.slot(*column) = Slot::Ready(value.clone());
                parts.push(part.as_str());
            }
            if axes.len() > 1 || axes[0].0 != FieldNames::ID {
                let id = parts.join("-");
                self.loader.engine.spend(0, id.len() as u64, &node.span)?;
                *row.slot(FieldNames::ID) = Slot::Ready(id.into());
            }
            self.push(row)
        })
    }

    /// What a value of `each` adds to an id. It is the same in every language.
    fn id_part(&self, value: &Value, place: usize, list: Option<&Arc<Node>>) -> String {
        let languages = &self.loader.languages;
        let in_default = |node: &'_ Arc<Node>| match languages.is_table(node) {
            true => languages
                .all
                .iter()
                .find_map(|code| node.get(code))
                .cloned(),
            false => Some(node.clone()),
        };
        let written = list
            .and_then(in_default)
            .and_then(|list| match &list.content {
                Content::List(nodes) => {
                    in_default(nodes.get(place)?).filter(|node| node.expression().is_none())
                }
                _ => None,
            });
        let value = written
            .as_ref()
            .and_then(|node| node.plain())
            .unwrap_or(value);
        match value.kind() {
            ValueKind::Map => value
                .get_attr("id")
                .ok()
                .filter(Value::is_true)
                .map(|id| text(&id)),
            _ => Some(text(value).replace(", ", "-")).filter(|part| !part.is_empty()),
        }
        .unwrap_or_else(|| (place + 1).to_string())
    }

    fn spreadsheet(&mut self) -> Outcome<()> {
        let (loader, table) = (self.loader, &self.component.node);
        let Some(data) = loader.option(table, "data", |data| data.path())? else {
            return Ok(());
        };
        let sheet_keys = [
            "sheet",
            "count_column",
            "delimiter",
            "encoding",
            "decimal",
            "header_row",
        ];
        keys::misspelt(table, &keys::names(keys::COMPONENT), &sheet_keys).map_or(Ok(()), Err)?;
        let text = |key| {
            loader.option(table, key, |setting| {
                Ok((setting.text()?, setting.span.clone()))
            })
        };
        let header_row =
            |row: &Setting| Ok((row.whole()?.min(u32::MAX.into()) as u32, row.span.clone()));
        let options = sheet::Options {
            sheet: text("sheet")?,
            count_column: text("count_column")?,
            delimiter: text("delimiter")?,
            encoding: text("encoding")?,
            decimal: text("decimal")?,
            header_row: loader.option(table, "header_row", header_row)?,
            language: loader.languages.chosen.clone(),
            languages: loader.languages.all.clone(),
        };
        let mut problems = Diagnostics::default();
        let lines = sheet::read(
            &*loader.engine.sources.files,
            &data,
            &options,
            &mut problems,
        );
        let errors: Vec<_> = problems
            .into_iter()
            .map(|problem| loader.report(problem))
            .collect();
        errors
            .into_iter()
            .find(Diagnostic::is_error)
            .map_or(Ok(()), Err)?;
        lines.into_iter().flatten().try_for_each(|line| {
            let mut row = self.row_of(&line.fields, &line.span);
            row.is_placed = line.is_placed;
            *row.slot(FieldNames::ID) = Slot::Ready(sheet_id(line.id));
            *row.slot(FieldNames::COUNT) = line
                .count
                .map_or(Slot::Absent, |count| Slot::Ready(count.into()));
            self.push(row)
        })
    }
}

/// A row's id is a number if it prints as one.
fn sheet_id(id: Arc<str>) -> Value {
    id.parse::<u64>()
        .ok()
        .filter(|number| number.to_string() == *id)
        .map_or_else(|| id.into(), Value::from)
}

/// The key with a meaning of its own that a field's name is probably a slip for.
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
