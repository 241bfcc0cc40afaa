//! A table whose entries are worked out only when they are read.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{DynObject, Enumerator, Object};

/// Marks a table that must not be measured, because reading all its entries could make one of them
/// depend on itself.
#[derive(Debug)]
pub struct Deferred(DynObject);

impl Deferred {
    pub fn value(table: Arc<impl Object + 'static>) -> Value {
        Value::from_object(Self(table.into()))
    }
}

impl Object for Deferred {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.0.get_value(key)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        self.0.enumerate()
    }
}
