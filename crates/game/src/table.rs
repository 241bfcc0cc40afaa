//! The `[tables.ID]` of a game: rows that are data and no pieces.

use std::sync::{Arc, OnceLock};

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};
use punchboard_base::diagnostic::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use serde_json::Map;

use crate::item_table::{ItemRow, ItemTable};
use crate::model::reported;
use crate::value::{carry, cell, text};

/// The rows of one sheet, each with a key of its own.
#[derive(Debug)]
pub struct Table {
    /// The rows as items of one copy each, whose ids are the keys.
    pub items: Arc<ItemTable>,
    pub key_column: String,
    /// Each row's place by its key, in the default language and in the chosen one.
    pub places: FxHashMap<String, usize>,
    /// Where the game file declares it.
    pub span: Span,
}

impl Table {
    pub fn id(&self) -> &str {
        &self.items.id
    }

    pub fn rows(&self) -> &[Arc<ItemRow>] {
        self.items.records()
    }

    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.items.columns.names()
    }

    /// Each row's key, and the cells that are not empty as reports give them.
    pub fn filled_cells(&self) -> impl Iterator<Item = (&str, Map<String, serde_json::Value>)> {
        self.rows().iter().map(|row| {
            let filled = row.pairs().filter(|(_, cell)| !text(cell).is_empty());
            let cells = filled.map(|(name, cell)| (name.into(), reported(cell)));
            (&*row.id, cells.collect())
        })
    }

    /// The row whose key prints as `key` does, or else is the same number.
    pub fn find(&self, key: &Value) -> Option<&Arc<ItemRow>> {
        if let Some(place) = self.places.get(text(key).trim()) {
            return Some(&self.rows()[*place]);
        }
        let number = cell::float(key)?;
        let has_number =
            |row: &&Arc<ItemRow>| row.field(&self.key_column).and_then(cell::float) == Some(number);
        self.rows().iter().find(has_number)
    }
}

impl Object for Table {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, place: &Value) -> Option<Value> {
        self.rows().get(place.as_usize()?).map(ItemRow::value)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.rows().len())
    }
}

/// A table, or the error that says why it could not be read.
pub type TableOutcome = Result<Arc<Table>, Diagnostic>;
type ReadTable = dyn Fn(&str) -> Option<TableOutcome> + Send + Sync;

/// All the tables of a game, which expressions see as `tables`. Each is read when first needed.
pub struct Tables {
    tables: Vec<(Arc<str>, OnceLock<TableOutcome>)>,
    read: Box<ReadTable>,
}

impl Tables {
    pub fn new(
        ids: impl Iterator<Item = Arc<str>>,
        read: impl Fn(&str) -> Option<TableOutcome> + Send + Sync + 'static,
    ) -> Self {
        Self {
            tables: ids.map(|id| (id, OnceLock::new())).collect(),
            read: Box::new(read),
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().map(|(id, _)| &**id)
    }

    pub fn get(&self, id: &str) -> Option<TableOutcome> {
        let (_, known) = self.tables.iter().find(|(known, _)| **known == *id)?;
        if let Some(outcome) = known.get() {
            return Some(outcome.clone());
        }
        // Reading may ask for this table again, so it must not happen within the `OnceLock`.
        let outcome = (self.read)(id)?;
        Some(known.get_or_init(|| outcome).clone())
    }

    /// The tables that could be read.
    pub fn readable(&self) -> impl Iterator<Item = Arc<Table>> {
        self.ids().filter_map(|id| self.get(id)?.ok())
    }
}

impl std::fmt::Debug for Tables {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.ids()).finish()
    }
}

impl Object for Tables {
    fn get_value(self: &Arc<Self>, id: &Value) -> Option<Value> {
        Some(match self.get(id.as_str()?)? {
            Ok(table) => Value::from_dyn_object(table),
            Err(error) => carry(error).into(),
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.ids().map(Value::from).collect())
    }
}
