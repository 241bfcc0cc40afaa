//! Works out each value of a game file when it is first needed, and only once.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use minijinja::Value;
use minijinja::value::{Enumerator, Object};
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::files::{Bundle, Source};
use punchboard_base::limits;
use punchboard_base::parallel::lock;
use punchboard_base::text_measure::TextMeasure;
use rustc_hash::FxHashMap;

use super::stack::StackStart;
use super::{Outcome, construction, items, tables};
use crate::document::{Content, Entry, Node};
use crate::item_table::ItemTable;
use crate::jinja::{Catalog, Engine, Sources, known_list};
use crate::keys;
use crate::language::Languages;
use crate::model::{Construction, Ink};
use crate::overrides::RowChange;
use crate::spelling::has_word;
use crate::table::Tables;
use crate::value::{Deferred, carry};

/// Results by the address of the node that they come from.
type ResultCache<T> = Mutex<FxHashMap<usize, Outcome<T>>>;

pub struct Loader {
    pub root: Node,
    pub row_changes: Vec<RowChange>,
    pub bundle: Arc<Bundle>,
    pub languages: Languages,
    pub engine: Engine,
    pub tables: Arc<Tables>,
    pub text_measure: Option<Arc<dyn TextMeasure>>,
    /// The pieces of the components that were read so far; an item that prints none counts as one.
    pub pieces: AtomicU64,
    pub this: Weak<Self>,
    /// Warnings about fields that look misspelt, to be dropped if the game uses those fields.
    pub misspelt_fields: Mutex<Vec<(Arc<str>, Diagnostic)>>,
    pub nets: Mutex<FxHashMap<String, Outcome<Arc<Node>>>>,
    text: String,
    values: ResultCache<Value>,
    item_tables: ResultCache<Arc<ItemTable>>,
    constructions: ResultCache<Arc<[Arc<Construction>]>>,
    /// The names of the values that are being worked out. Each one waits for the next.
    waiting: Mutex<Vec<String>>,
    stack_start: StackStart,
    problems: Mutex<Diagnostics>,
}

impl Loader {
    /// `root` must have the tables `game`, `vars` and `components`.
    pub fn new(
        source: &Source,
        text: String,
        root: Node,
        row_changes: Vec<RowChange>,
        languages: Languages,
        ink: Ink,
    ) -> Arc<Self> {
        Arc::new_cyclic(|this: &Weak<Self>| {
            let lazy = |key: &str| {
                root.get(key)
                    .map(|node| LazyTable::value(this, node, key))
                    .unwrap_or_default()
            };
            let globals = [
                ("game", lazy("game")),
                ("vars", lazy("vars")),
                ("ink", ink.name().into()),
            ];
            let sources = Arc::new(Sources::new(source.files.clone()));
            let tables = tables::declared(this, &root);
            let catalog = Arc::new(this.clone());
            Self {
                engine: Engine::new(sources, catalog, &tables, &languages, globals)
                    .measuring_with(source.text_measure.clone()),
                tables,
                text_measure: source.text_measure.clone(),
                this: this.clone(),
                root,
                row_changes,
                bundle: source.bundle.clone(),
                languages,
                text,
                pieces: AtomicU64::new(0),
                misspelt_fields: Mutex::default(),
                nets: Mutex::default(),
                values: ResultCache::default(),
                item_tables: ResultCache::default(),
                constructions: ResultCache::default(),
                waiting: Mutex::default(),
                stack_start: StackStart::here(),
                problems: Mutex::default(),
            }
        })
    }

    /// One of the three main tables.
    pub fn table(&self, key: &str) -> &Node {
        self.root.get(key).map_or(&self.root, |table| table)
    }

    /// Reports a problem, and returns it so that the caller can fail with it.
    pub fn report(&self, problem: Diagnostic) -> Diagnostic {
        lock(&self.problems).push(problem.clone());
        problem
    }

    /// Reports a problem with one item, and returns it without the item's name.
    pub fn report_for_item(&self, problem: Diagnostic, component: &str, item: &str) -> Diagnostic {
        self.report(problem.clone().piece(component, item));
        problem
    }

    /// Reports the problem, if there is one.
    pub fn ok<T>(&self, outcome: Outcome<T>) -> Option<T> {
        lock(&self.problems).ok(outcome)
    }

    pub fn check_keys(&self, table: &Node, known: &[&str]) {
        lock(&self.problems).extend(
            keys::unknown(table, known)
                .into_iter()
                .map(|(error, _)| error),
        );
    }

    /// Warns of the fields that look like misspelt keys, unless the game reads them.
    pub fn warn_of_misspelt_fields(&self) {
        let mut is_used = FxHashMap::default();
        for (field, warning) in std::mem::take(&mut *lock(&self.misspelt_fields)) {
            let find = || self.reads_field(&field);
            if !*is_used.entry(field.clone()).or_insert_with(find) {
                self.report(warning);
            }
        }
    }

    /// Whether the game file, or a template that was read so far, seems to use a field.
    pub fn reads_field(&self, field: &str) -> bool {
        let uses = [
            format!(".{field}"),
            format!("'{field}'"),
            format!("\"{field}\""),
            format!(", {field}="),
        ];
        uses.iter()
            .any(|used| has_word(&self.text, used) || self.engine.sources.mention(used))
    }

    pub fn take_problems(&self) -> Diagnostics {
        let mut problems = std::mem::take(&mut *lock(&self.problems));
        problems.extend(self.engine.warnings());
        problems
    }

    /// The node itself, or its entry for the chosen language.
    pub fn localise<'n>(&self, mut node: &'n Arc<Node>) -> &'n Arc<Node> {
        while self.languages.is_table(node) {
            let mut offered = self
                .languages
                .by_preference()
                .filter_map(|code| Some((code, node.get(code)?)));
            let Some((code, found)) = offered.next() else {
                break;
            };
            if code != self.languages.chosen {
                self.report(self.languages.missing(&node.span, code));
            }
            node = found;
        }
        node
    }

    /// A value with all its expressions worked out. They see the names in `context`.
    pub fn evaluate(&self, node: &Arc<Node>, context: &Value) -> Outcome<Value> {
        let node = self.localise(node);
        match &node.content {
            Content::Plain(value) => node.expression().map_or(Ok(value.clone()), |source| {
                self.engine.evaluate(source, node, context)
            }),
            Content::List(nodes) => self
                .all(nodes.iter().map(|node| self.evaluate(node, context)))
                .map(known_list),
            Content::Table(entries) => {
                let pair =
                    |entry: &Entry| Ok((entry.key.clone(), self.evaluate(&entry.node, context)?));
                self.all(entries.iter().map(pair)).map(Value::from_pairs)
            }
        }
    }

    /// All the values, or the first failure. The later failures are reported.
    pub fn all<T>(&self, outcomes: impl Iterator<Item = Outcome<T>>) -> Outcome<Vec<T>> {
        let (mut values, mut first) = (Vec::new(), None);
        for outcome in outcomes {
            match outcome {
                Ok(value) => values.push(value),
                Err(error) => {
                    let is_final = error.0.code == Code::Limit;
                    first.get_or_insert(self.report(error));
                    if is_final {
                        break;
                    }
                }
            }
        }
        first.map_or(Ok(values), Err)
    }

    /// A value that other expressions can name, such as `vars.board.side`.
    pub fn shared(&self, node: &Arc<Node>, name: &str) -> Outcome<Value> {
        let node = self.localise(node);
        self.once(&self.values, node, name, || match &node.content {
            Content::Table(entries) => {
                let pair = |entry: &Entry| {
                    Ok((
                        entry.key.clone(),
                        self.shared(&entry.node, &format!("{name}.{}", entry.key))?,
                    ))
                };
                self.all(entries.iter().map(pair)).map(Value::from_pairs)
            }
            _ => self.evaluate(node, &Value::from(())),
        })
    }

    pub fn component(&self, id: &str) -> Option<&Entry> {
        self.table("components")
            .entries()
            .iter()
            .find(|entry| &*entry.key == id)
    }

    pub fn item_table(&self, component: &Entry) -> Outcome<Arc<ItemTable>> {
        let name = format!("the items of {}", component.key);
        self.once(&self.item_tables, &component.node, &name, || {
            items::read(self, component).map(Arc::new)
        })
    }

    pub fn constructions(&self, component: &Entry) -> Outcome<Arc<[Arc<Construction>]>> {
        let name = format!("the size of {}", component.key);
        self.once(&self.constructions, &component.node, &name, || {
            construction::read(self, component)
        })
    }

    /// Works out the value of a node the first time, and remembers it.
    fn once<T: Clone>(
        &self,
        cache: &ResultCache<T>,
        node: &Arc<Node>,
        name: &str,
        work: impl FnOnce() -> Outcome<T>,
    ) -> Outcome<T> {
        let address = Arc::as_ptr(node) as usize;
        if let Some(known) = lock(cache).get(&address) {
            return known.clone();
        }
        let outcome = self.guarded(name, &node.span, work).map_err(|mut error| {
            error.0.is_general = true;
            self.report(error)
        });
        lock(cache).insert(address, outcome.clone());
        outcome
    }

    /// Works out the value called `name`. It is an error if that value is already being worked out.
    pub fn guarded<T>(
        &self,
        name: &str,
        span: &Span,
        work: impl FnOnce() -> Outcome<T>,
    ) -> Outcome<T> {
        let mut waiting = lock(&self.waiting);
        if let Some(start) = waiting.iter().position(|other| other == name) {
            let fault = format!(
                "a value depends on itself: {} → {name}",
                waiting[start..].join(" → ")
            );
            return Err(Diagnostic::error(
                Code::Template,
                span,
                fault,
                "give one of these a value of its own",
            ));
        }
        if waiting.len() >= limits::VALUE_DEPTH || self.stack_start.is_nearly_used_up() {
            let fault = format!(
                "more than {} values wait for each other here",
                waiting.len()
            );
            return Err(Diagnostic::error(
                Code::Limit,
                span,
                fault,
                "write vars above those that use them",
            ));
        }
        waiting.push(name.into());
        drop(waiting);
        let outcome = work();
        lock(&self.waiting).pop();
        outcome
    }
}

impl Catalog for Weak<Loader> {
    fn ids(&self) -> Vec<Arc<str>> {
        let ids = |loader: Arc<Loader>| {
            loader
                .table("components")
                .entries()
                .iter()
                .map(|c| c.key.clone())
                .collect()
        };
        self.upgrade().map(ids).unwrap_or_default()
    }

    fn item_table(&self, id: &str) -> Option<Outcome<Arc<ItemTable>>> {
        self.upgrade()
            .and_then(|loader| Some(loader.item_table(loader.component(id)?)))
    }

    fn constructions(&self, id: &str) -> Option<Outcome<Arc<[Arc<Construction>]>>> {
        self.upgrade()
            .and_then(|loader| Some(loader.constructions(loader.component(id)?)))
    }
}

/// A table whose entries are worked out as they are read, so that they may use each other.
#[derive(Debug)]
struct LazyTable {
    loader: Weak<Loader>,
    node: Arc<Node>,
    name: String,
    /// Each entry by its key, and its value once that is known.
    entries: FxHashMap<Arc<str>, (Arc<Node>, OnceLock<Value>)>,
}

impl LazyTable {
    fn value(loader: &Weak<Loader>, node: &Arc<Node>, name: &str) -> Value {
        let entries = node
            .entries()
            .iter()
            .map(|entry| (entry.key.clone(), (entry.node.clone(), OnceLock::new())));
        let entries = entries.collect();
        Deferred::value(Arc::new(Self {
            loader: loader.clone(),
            node: node.clone(),
            name: name.into(),
            entries,
        }))
    }
}

impl Object for LazyTable {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let (node, known) = self.entries.get(key.as_str()?)?;
        if let Some(value) = known.get() {
            return Some(value.clone());
        }
        let loader = self.loader.upgrade()?;
        let (node, name) = (loader.localise(node), format!("{}.{key}", self.name));
        let value = if node.is_table() {
            Ok(Self::value(&self.loader, node, &name))
        } else {
            loader.shared(node, &name)
        };
        Some(value.map_or_else(
            |error| carry(error).into(),
            |value| known.get_or_init(|| value).clone(),
        ))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(
            self.node
                .entries()
                .iter()
                .map(|entry| entry.key.clone().into())
                .collect(),
        )
    }
}
