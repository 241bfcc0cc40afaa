//! The items that a game file writes out, as rows.
//!
//! A key whose value is a table, such as a text in each language, has a column for each of that
//! table's keys: `name.en` and `name.es`. A list is shown as it is written.

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::rows::{Grid, Rows};
use crate::edit::game_file;
use crate::refusal::Refusal;

/// A key of an item, and a key inside its value.
type Column = (String, Option<String>);

pub struct ListedItems<'d> {
    /// Where they are written: as tables with headers, or as a list of inline tables.
    list: &'d mut Item,
    items: Vec<Item>,
    columns: Vec<Column>,
}

impl<'d> ListedItems<'d> {
    /// Gives none unless the component's items are a list of tables, and its only ones.
    pub fn of(document: &'d mut DocumentMut, component: &str) -> Option<Self> {
        let component = document
            .get_mut("components")?
            .as_table_like_mut()?
            .get_mut(component)?;
        let component = component.as_table_like_mut()?;
        if component.contains_key("each") {
            return None;
        }
        let list = component.get_mut("items")?;
        let items: Vec<Item> = match &*list {
            Item::ArrayOfTables(tables) => tables.iter().cloned().map(Item::Table).collect(),
            list => list.as_array()?.iter().cloned().map(Item::Value).collect(),
        };
        let mut columns = Vec::new();
        for item in &items {
            for column in columns_of(item)? {
                if !columns.contains(&column) {
                    columns.push(column);
                }
            }
        }
        Some(Self {
            list,
            items,
            columns,
        })
    }

    /// Writes the rows back. The comments above a row go along with it.
    pub fn finish(self) {
        if let Some(values) = self.list.as_array_mut() {
            // The line breaks belong to the places in the list, and not to what stands in them.
            let spacing: Vec<_> = values.iter().map(|value| value.decor().clone()).collect();
            let has_comment = |decor: &toml_edit::Decor| {
                let prefix = decor.prefix().and_then(|prefix| prefix.as_str());
                prefix.is_some_and(|prefix| prefix.contains('#'))
            };
            let has_comments = spacing.iter().any(has_comment);
            values.clear();
            for (place, item) in self.items.into_iter().enumerate() {
                let Item::Value(mut value) = item else {
                    continue;
                };
                let usual = spacing.get(place).or(spacing.last());
                if let Some(usual) = usual.filter(|_| !has_comments) {
                    *value.decor_mut() = usual.clone();
                }
                values.push_formatted(value);
            }
            return;
        }
        let earlier = self.list.as_array_of_tables().into_iter().flatten();
        let positions: Vec<_> = earlier.map(Table::position).collect();
        let mut tables = ArrayOfTables::new();
        for (place, item) in self.items.into_iter().enumerate() {
            if let Item::Table(mut table) = item {
                set_position(&mut table, positions.get(place).copied().flatten());
                tables.push(table);
            }
        }
        *self.list = Item::ArrayOfTables(tables);
    }

    fn value(&self, row: usize, (key, inner): &Column) -> Option<&Value> {
        let item = self.items[row].get(key)?;
        match inner {
            Some(inner) => item.get(inner)?.as_value(),
            None => item.as_value().filter(|value| !value.is_inline_table()),
        }
    }

    /// A text as a value of the kind that the column's others are.
    fn parse(&self, column: &Column, text: &str) -> Value {
        let mut others = (0..self.items.len()).filter_map(|row| self.value(row, column));
        let holds_texts = others.next().map(Value::is_str);
        let parsed = text.trim().parse::<Value>().ok();
        let is_meant = |value: &Value| !value.is_str() && !value.is_datetime();
        let parsed = parsed.filter(|value| holds_texts != Some(true) && is_meant(value));
        parsed.unwrap_or_else(|| text.into())
    }

    fn remove(&mut self, row: usize, (key, inner): &Column) {
        let Some(item) = self.items[row].as_table_like_mut() else {
            return;
        };
        let table = item.get_mut(key).and_then(Item::as_table_like_mut);
        let is_gone = match (table, inner) {
            (Some(table), Some(inner)) => table.remove(inner).is_some() && table.is_empty(),
            (table, inner) => table.is_none() && inner.is_none(),
        };
        if is_gone {
            item.remove(key);
        }
    }
}

impl Rows for ListedItems<'_> {
    fn grid(&self) -> Grid {
        let shown = |value: &Value| match value.as_str() {
            Some(text) => text.to_owned(),
            None => value.clone().decorated("", "").to_string(),
        };
        let cells = |row| {
            let values = self.columns.iter().map(|column| self.value(row, column));
            values
                .map(|value| value.map(shown).unwrap_or_default())
                .collect()
        };
        Grid {
            columns: self.columns.iter().map(heading).collect(),
            rows: (0..self.items.len()).map(cells).collect(),
            lines: (1..).take(self.items.len()).collect(),
        }
    }

    fn set(&mut self, row: usize, column: usize, text: &str) -> Result<(), Refusal> {
        let column = self.columns[column].clone();
        if text.is_empty() {
            self.remove(row, &column);
            return Ok(());
        }
        let value = Item::Value(self.parse(&column, text));
        let (item, (key, inner)) = (&mut self.items[row], &column);
        let is_table = item.get(key).map(Item::is_table_like);
        let done = match inner {
            _ if is_table == Some(inner.is_none()) => None,
            None => game_file::set(item, key, value),
            Some(inner) => {
                if is_table.is_none() {
                    game_file::set(item, key, InlineTable::new().into());
                }
                game_file::set(&mut item[key], inner, value)
            }
        };
        done.ok_or_else(|| {
            Refusal::failed(format!(
                "this row has `{key}` in another column; empty that first"
            ))
        })
    }

    fn arrange(&mut self, rows: &[Option<usize>]) {
        let empty = match self.list.is_array() {
            true => InlineTable::new().into(),
            false => Item::Table(Table::new()),
        };
        let row = |place: &Option<usize>| place.map_or(&empty, |place| &self.items[place]).clone();
        self.items = rows.iter().map(row).collect();
    }

    /// A column exists only while some row has it, so the first row gets an empty text.
    fn add_column(&mut self, name: &str) -> Result<(), Refusal> {
        let first = self.items.first_mut();
        let done = first.and_then(|item| game_file::set(item, name, "".into()));
        done.ok_or(Refusal::failed("add a row first"))
    }

    fn rename_column(&mut self, column: usize, name: &str) -> Result<(), Refusal> {
        let (key, None) = &self.columns[column] else {
            return Err(Refusal::failed(
                "rename this column in the game file, under Files",
            ));
        };
        for item in &mut self.items {
            if let Some(value) = item.as_table_like_mut().and_then(|item| item.remove(key)) {
                game_file::set(item, name, value);
            }
        }
        Ok(())
    }

    fn remove_column(&mut self, column: usize) {
        let column = self.columns.remove(column);
        (0..self.items.len()).for_each(|row| self.remove(row, &column));
    }
}

fn columns_of(item: &Item) -> Option<Vec<Column>> {
    let mut columns = Vec::new();
    for (key, value) in item.as_table_like()?.iter() {
        match value.as_table_like() {
            Some(table) => {
                columns.extend(
                    table
                        .iter()
                        .map(|(inner, _)| (key.into(), Some(inner.into()))),
                );
            }
            None => columns.push((key.into(), None)),
        }
    }
    Some(columns)
}

fn heading((key, inner): &Column) -> String {
    inner
        .as_ref()
        .map_or_else(|| key.clone(), |inner| format!("{key}.{inner}"))
}

/// Tables are written in the order of their positions, and those inside a row must follow it.
fn set_position(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => set_position(inner, None),
            Item::ArrayOfTables(all) => all.iter_mut().for_each(|inner| set_position(inner, None)),
            Item::Value(_) | Item::None => {}
        }
    }
}
