//! An item whose fields are still being worked out, and may use each other.

use std::sync::{Arc, Mutex, Weak};

use minijinja::Value;
use minijinja::value::{Enumerator, Object};
use punchboard_base::parallel::lock;

use super::Outcome;
use super::loader::Loader;
use crate::document::Node;
use crate::item_table::FieldNames;
use crate::value::{Deferred, carry, cell, empty};

/// One field of an item.
#[derive(Clone, Debug, Default)]
pub enum Slot {
    #[default]
    Absent,
    Ready(Value),
    /// An expression that reads `item`.
    Pending(Arc<Node>),
}

#[derive(Debug)]
struct PendingItem {
    loader: Weak<Loader>,
    component: Arc<str>,
    columns: Arc<FieldNames>,
    slots: Mutex<Vec<Slot>>,
}

/// Works out an item's fields, and gives their values by column.
pub fn resolve_all(
    loader: &Loader,
    component: &Arc<str>,
    columns: &Arc<FieldNames>,
    slots: Vec<Slot>,
) -> Outcome<Vec<Value>> {
    if !slots.iter().any(|slot| matches!(slot, Slot::Pending(_))) {
        let value = |slot| {
            if let Slot::Ready(value) = slot {
                cell::stored(&value).clone()
            } else {
                Value::UNDEFINED
            }
        };
        return Ok(slots.into_iter().map(value).collect());
    }
    let width = slots.len();
    let item = Arc::new(PendingItem {
        loader: loader.this.clone(),
        component: component.clone(),
        columns: columns.clone(),
        slots: Mutex::new(slots),
    });
    loader.all((0..width).map(|column| item.resolve(loader, column)))
}

impl PendingItem {
    fn resolve(self: &Arc<Self>, loader: &Loader, column: usize) -> Outcome<Value> {
        let slot = lock(&self.slots).get(column).cloned().unwrap_or_default();
        match slot {
            Slot::Absent => Ok(empty()),
            Slot::Ready(value) => Ok(cell::stored(&value).clone()),
            Slot::Pending(node) => {
                let name = format!("item.{} of {}", self.columns.name(column), self.component);
                let context = Value::from_pairs([("item", Deferred::value(self.clone()))]);
                let value =
                    loader.guarded(&name, &node.span, || loader.evaluate(&node, &context))?;
                lock(&self.slots)[column] = Slot::Ready(value.clone());
                Ok(value)
            }
        }
    }
}

impl Object for PendingItem {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let column = self.columns.find(key.as_str()?)?;
        Some(match self.resolve(&*self.loader.upgrade()?, column) {
            Ok(value) => FieldNames::for_expression(column, &value),
            Err(error) => carry(error).into(),
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.columns.names().map(Value::from).collect())
    }
}
