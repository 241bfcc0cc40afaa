//! The rows of tables that differ between two games, which tell why a card's art changed.

use std::collections::BTreeSet;

use punchboard_game::{Game, Table};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::changes::Field;
use super::record::Fields;
use super::version::Version;

/// A row that was added, removed or changed.
pub struct RowChange {
    table: String,
    key: String,
    old: Option<Fields>,
    new: Option<Fields>,
}

/// The changes in the new game's order. A kit records no tables, so beside one there are none.
pub fn changes([old, new]: &[Version; 2]) -> Vec<RowChange> {
    let (Some(old), Some(new)) = (old.game(), new.game()) else {
        return Vec::new();
    };
    let mut earlier: FxHashMap<_, _> = rows(old).collect();
    let mut changes = Vec::new();
    for (name, fields) in rows(new) {
        changes.push(RowChange::new(name, earlier.remove(&name), Some(fields)));
    }
    for (name, fields) in rows(old).filter(|(name, _)| earlier.contains_key(name)) {
        changes.push(RowChange::new(name, Some(fields), None));
    }
    changes.retain(|change| change.old != change.new);
    changes
}

/// Each row's filled cells, by its table's id and its key.
fn rows(game: &Game) -> impl Iterator<Item = ((&str, &str), Fields)> {
    game.tables.iter().flat_map(|table| {
        let rows = Table::filled_cells(table);
        rows.map(|(key, cells)| ((table.id(), key), cells))
    })
}

impl RowChange {
    fn new((table, key): (&str, &str), old: Option<Fields>, new: Option<Fields>) -> Self {
        Self {
            table: table.into(),
            key: key.into(),
            old,
            new,
        }
    }

    fn sign_and_kind(&self) -> (char, &'static str) {
        match (&self.old, &self.new) {
            (None, _) => ('+', "added"),
            (_, None) => ('-', "removed"),
            _ => ('~', "changed"),
        }
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let (Some(old), Some(new)) = (&self.old, &self.new) else {
            return Vec::new();
        };
        let names: BTreeSet<_> = old.keys().chain(new.keys()).collect();
        let changed = names
            .into_iter()
            .filter(|name| old.get(*name) != new.get(*name));
        let field = changed.map(|name| Field {
            name,
            old: Some(old.get(name).cloned().unwrap_or_default()),
            new: Some(new.get(name).cloned().unwrap_or_default()),
        });
        field.collect()
    }

    /// `~ tables.factions/moss: colour "red" → "green"`, with its line break.
    pub fn line(&self) -> String {
        let (sign, kind) = self.sign_and_kind();
        let phrases: Vec<_> = self.fields().iter().map(Field::phrase).collect();
        let told = match phrases.is_empty() {
            true => kind.into(),
            false => phrases.join("; "),
        };
        format!("{sign} tables.{}/{}: {told}\n", self.table, self.key)
    }

    pub fn json(&self) -> Value {
        let (_, kind) = self.sign_and_kind();
        let fields: Value = self.fields().iter().map(Field::json).collect();
        json!({ "kind": kind, "table": self.table, "key": self.key, "fields": fields })
    }
}
