//! A list that knows its size and depth, so that they can be bounded without walking it again.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};

/// How much a value holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The values inside it, each counted as often as it occurs. Long texts count as several.
    pub size: usize,
    /// The levels of lists and tables. A single value has none.
    pub depth: usize,
}

impl Extent {
    /// An empty list or table.
    pub const EMPTY: Self = Self { size: 0, depth: 1 };

    /// Adds one element to a list or table.
    pub fn add_element(&mut self, element: Self) {
        self.size += element.size + 1;
        self.depth = self.depth.max(element.depth + 1);
    }
}

#[derive(Debug)]
pub struct List {
    parts: Parts,
    length: usize,
    pub extent: Extent,
    /// How many joins lie between it and its furthest element.
    pub joins: usize,
    /// How many times in a row a list was sliced to give this one.
    pub slices: usize,
}

#[derive(Debug)]
enum Parts {
    Elements(Vec<Value>),
    /// Two lists that are shared and not copied, so that a loop can add to a long list cheaply.
    Joined(Arc<List>, Arc<List>),
}

impl List {
    pub fn new(elements: Vec<Value>, extent: Extent) -> Self {
        Self {
            length: elements.len(),
            parts: Parts::Elements(elements),
            extent,
            joins: 0,
            slices: 0,
        }
    }

    /// The elements of one list, then those of another.
    pub fn joined(first: Arc<Self>, second: Arc<Self>) -> Self {
        Self {
            length: first.length + second.length,
            extent: Extent {
                size: first.extent.size + second.extent.size,
                depth: first.extent.depth.max(second.extent.depth),
            },
            joins: first.joins.max(second.joins) + 1,
            slices: 0,
            parts: Parts::Joined(first, second),
        }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// A copy with no joins in it.
    pub fn flattened(&self) -> Self {
        let mut elements = Vec::with_capacity(self.length);
        let mut pending = vec![self];
        while let Some(list) = pending.pop() {
            match &list.parts {
                Parts::Elements(part) => elements.extend_from_slice(part),
                Parts::Joined(first, second) => pending.extend([&**second, &**first]),
            }
        }
        Self::new(elements, self.extent)
    }
}

impl Object for List {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let mut index = key.as_usize()?;
        let mut list = self;
        loop {
            list = match &list.parts {
                Parts::Elements(elements) => return elements.get(index).cloned(),
                Parts::Joined(first, _) if index < first.length => first,
                Parts::Joined(first, second) => {
                    index -= first.length;
                    second
                }
            };
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.length)
    }
}
