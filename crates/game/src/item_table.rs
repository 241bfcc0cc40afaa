//! A component's items as data: what templates see as `item`, and what `count` and `sum` look
//! through.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ValueKind};
use punchboard_base::diagnostic::Span;
use punchboard_base::parallel::lock;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::value::{cell, empty, text};

/// The names of all the fields that any item of a component has, after `id` and `count`.
#[derive(Debug)]
pub struct FieldNames {
    names: Vec<Arc<str>>,
    places: FxHashMap<Arc<str>, usize>,
}

impl Default for FieldNames {
    fn default() -> Self {
        Self::new()
    }
}

impl FieldNames {
    pub const ID: usize = 0;
    pub const COUNT: usize = 1;

    pub fn new() -> Self {
        let mut columns = Self {
            names: Vec::new(),
            places: FxHashMap::default(),
        };
        columns.add("id");
        columns.add("count");
        columns
    }

    /// The place of a column, which is made if it is new.
    pub fn add(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            let name: Arc<str> = name.into();
            self.places.insert(name.clone(), self.names.len());
            self.names.push(name);
            self.names.len() - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    /// A field's value as expressions get it. A number is a cell, except for the count.
    pub fn for_expression(column: usize, value: &Value) -> Value {
        if column == Self::COUNT {
            value.clone()
        } else {
            cell::from_field(value)
        }
    }

    pub fn name(&self, column: usize) -> &str {
        &self.names[column]
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }
}

/// One item.
#[derive(Debug)]
pub struct ItemRow {
    pub id: Arc<str>,
    /// Whether the id is only its place.
    pub is_placed: bool,
    /// Among the items of its component, from 0.
    pub place: usize,
    pub count: u32,
    pub span: Span,
    pub columns: Arc<FieldNames>,
    /// By column; undefined where this item has no such field.
    pub values: Box<[Value]>,
}

impl ItemRow {
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.cell(self.columns.find(name)?)
    }

    pub fn cell(&self, column: usize) -> Option<&Value> {
        self.values
            .get(column)
            .filter(|value| !value.is_undefined())
    }

    /// Everything that it has, `id` and `count` first.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.columns
            .names()
            .zip(&self.values)
            .filter(|(_, value)| !value.is_undefined())
    }

    pub fn value(self: &Arc<Self>) -> Value {
        Value::from_dyn_object(self.clone())
    }
}

impl Object for ItemRow {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        let column = self.columns.find(key)?;
        let value = self.cell(column);
        Some(value.map_or_else(empty, |value| FieldNames::for_expression(column, value)))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.pairs().map(|(name, _)| name.into()).collect())
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }
}

/// The items that have the same values in some fields.
#[derive(Debug, Default)]
pub struct ItemGroup {
    pub records: Vec<Arc<ItemRow>>,
    /// Their counts, added up.
    pub pieces: u64,
    /// Sums by column, kept so that every card of a large deck can ask for one.
    pub sums: Mutex<Vec<(usize, f64)>>,
    /// Parts of the group by what selected them, kept for the same reason.
    subsets: Mutex<FxHashMap<String, Arc<ItemGroup>>>,
}

impl ItemGroup {
    /// How many subsets of one group are kept.
    const SUBSETS: usize = 64;

    pub fn new(records: Vec<Arc<ItemRow>>) -> Self {
        Self {
            pieces: records.iter().map(|record| u64::from(record.count)).sum(),
            records,
            ..Self::default()
        }
    }

    /// The items that `select` gives. It runs only if nothing is kept under this key.
    pub fn subset<E>(
        &self,
        key: String,
        select: impl FnOnce() -> Result<Vec<Arc<ItemRow>>, E>,
    ) -> Result<Arc<Self>, E> {
        if let Some(known) = lock(&self.subsets).get(&key) {
            return Ok(known.clone());
        }
        let subset = Arc::new(Self::new(select()?));
        let mut subsets = lock(&self.subsets);
        if subsets.len() >= Self::SUBSETS {
            subsets.clear();
        }
        subsets.insert(key, subset.clone());
        Ok(subset)
    }

    fn push(&mut self, record: Arc<ItemRow>) {
        self.pieces += u64::from(record.count);
        self.records.push(record);
    }
}

impl Object for ItemGroup {
    fn repr(self: &Arc<Self>) -> minijinja::value::ObjectRepr {
        minijinja::value::ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.records.get(key.as_usize()?).map(ItemRow::value)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.records.len())
    }
}

/// The different values that the items have in one field.
#[derive(Debug, Default)]
pub struct FieldSummary {
    /// The texts that are not empty.
    pub texts: BTreeSet<String>,
    /// The numbers, as they print without a format.
    pub numbers: FxHashSet<String>,
    /// The elements of the lists, as they print.
    pub list_elements: BTreeSet<String>,
    pub has_numbers: bool,
    pub has_lists: bool,
}

impl FieldSummary {
    fn add(&mut self, value: &Value) {
        match value.kind() {
            ValueKind::Seq => {
                self.has_lists = true;
                let elements = value.try_iter().into_iter().flatten();
                self.list_elements
                    .extend(elements.map(|element| text(&element)));
            }
            ValueKind::String if value.is_true() => drop(self.texts.insert(text(value))),
            ValueKind::Number | ValueKind::Bool | ValueKind::Plain => {
                self.has_numbers = true;
                self.numbers.insert(text(&cell::number(value)));
            }
            _ => {}
        }
    }

    pub fn holds_only_numbers(&self) -> bool {
        self.has_numbers && self.texts.is_empty() && !self.has_lists
    }
}

/// A column, and whether a cell such as `007` is compared as a text or as a number.
type Criterion = (usize, bool);
type Index = FxHashMap<String, Arc<ItemGroup>>;

/// All the items of a component.
#[derive(Debug)]
pub struct ItemTable {
    pub id: Arc<str>,
    pub columns: Arc<FieldNames>,
    pub all: Arc<ItemGroup>,
    indexes: RwLock<FxHashMap<Vec<Criterion>, Index>>,
    summaries: Mutex<FxHashMap<usize, Arc<FieldSummary>>>,
    /// How many texts were compared in the search for misspelt values.
    comparisons: AtomicUsize,
}

impl ItemTable {
    /// Indexes beyond this many are made again, so that their memory stays bounded.
    const INDEXES: usize = 16;

    pub fn new(id: Arc<str>, columns: Arc<FieldNames>, records: Vec<Arc<ItemRow>>) -> Self {
        Self {
            id,
            columns,
            all: Arc::new(ItemGroup::new(records)),
            indexes: RwLock::default(),
            summaries: Mutex::default(),
            comparisons: AtomicUsize::new(0),
        }
    }

    pub fn records(&self) -> &[Arc<ItemRow>] {
        &self.all.records
    }

    /// The items with these values in these columns, and how many items had to be looked at to find
    /// them.
    pub fn matching(&self, wanted: &[(usize, Value)]) -> (Arc<ItemGroup>, usize) {
        if wanted.is_empty() {
            return (self.all.clone(), 0);
        }
        let columns: Vec<_> = wanted
            .iter()
            .map(|(column, value)| (*column, value.as_str().is_some()))
            .collect();
        let key = index_key(&columns, |place| Some(&wanted[place].1));
        let find = |index: &Index| index.get(&key).cloned().unwrap_or_default();
        if let Some(index) = self
            .indexes
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&columns)
        {
            return (find(index), 0);
        }
        let index = self.index(&columns);
        let found = find(&index);
        let mut indexes = self.indexes.write().unwrap_or_else(PoisonError::into_inner);
        if indexes.len() >= Self::INDEXES
            && indexes.len() * self.records().len() > punchboard_base::limits::LIST_LENGTH
        {
            indexes.clear();
        }
        indexes.insert(columns, index);
        (found, self.records().len())
    }

    pub fn summary(&self, column: usize) -> Arc<FieldSummary> {
        let summarise = || {
            let mut summary = FieldSummary::default();
            for value in self
                .records()
                .iter()
                .filter_map(|record| record.cell(column))
            {
                summary.add(value);
            }
            Arc::new(summary)
        };
        lock(&self.summaries)
            .entry(column)
            .or_insert_with(summarise)
            .clone()
    }

    /// Whether this many more texts may be compared in the search for a misspelt value. The search
    /// is given up in the end, so that a lookup from every card of a large deck stays fast.
    pub fn may_compare(&self, texts: usize) -> bool {
        const MOST: usize = 500_000;
        self.comparisons.load(Ordering::Relaxed) < MOST
            && self.comparisons.fetch_add(texts, Ordering::Relaxed) < MOST
    }

    fn index(&self, columns: &[Criterion]) -> Index {
        let mut groups = FxHashMap::<String, ItemGroup>::default();
        for record in self.records() {
            let key = index_key(columns, |place| record.cell(columns[place].0));
            groups.entry(key).or_default().push(record.clone());
        }
        groups
            .into_iter()
            .map(|(key, group)| (key, Arc::new(group)))
            .collect()
    }
}

/// The keys of some fields' values, joined.
fn index_key<'v>(by: &[Criterion], value: impl Fn(usize) -> Option<&'v Value>) -> String {
    let mut key = String::new();
    for (place, (_, as_text)) in by.iter().enumerate() {
        key += &match_key(value(place), *as_text);
        key.push('\0');
    }
    key
}

/// A key that is equal for values that print alike, so that the id `3` is found as a number and as
/// a text. Unless it is `as_text`, a cell counts as its number, and `true` as the cell `TRUE`.
pub fn match_key(value: Option<&Value>, as_text: bool) -> String {
    let Some(value) = value else {
        return String::new();
    };
    if as_text {
        return text(value);
    }
    let printed = text(&cell::number(value));
    match printed.as_str() {
        "true" => "1".into(),
        "false" => "0".into(),
        _ => printed,
    }
}
