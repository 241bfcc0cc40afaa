//! Warnings from expressions that have a value, though probably not the one that was meant.
//!
//! MiniJinja does not tell a function where it was called. So a warning waits in the state of the
//! run until `lowering`'s next call gives it a line.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use minijinja::value::Object;
use minijinja::{Environment, State, Value};
use punchboard_base::diagnostic::{Diagnostic, Span};
use punchboard_base::parallel::lock;

use super::INLINE;
use super::markup_faults::TRACED;

/// The global through which a run finds the engine's [`Warnings`].
const GLOBAL: &str = "_warnings";
/// How many examples of one warning are kept.
const EXAMPLES: usize = 4;
/// How many warnings one operation may give.
const MOST_WAITING: usize = 20;
/// How many warnings one game may give.
const MOST_KEPT: usize = 1000;

/// The warnings of this run that have no line yet.
#[derive(Default)]
struct Waiting(Vec<Diagnostic>);

/// The name of a source, a line in it, and a fault.
type Key = (Arc<str>, u32, String);

/// The warnings of all runs so far, each once.
#[derive(Debug, Default)]
pub struct Warnings(Mutex<BTreeMap<Key, Diagnostic>>);

impl Object for Warnings {}

impl Warnings {
    pub fn register(self: &Arc<Self>, env: &mut Environment) {
        env.add_global(GLOBAL, Value::from_dyn_object(self.clone()));
        env.add_filter("_at", |state: &mut State, value: &Value, line: u32| {
            place(state, line);
            value.clone()
        });
    }

    /// Says that the warnings so far from this source, which is no file, stand at `span`.
    pub fn place_inline(&self, name: &str, span: &Span) {
        for mut warning in self.take(name) {
            warning.0.span = span.clone();
            self.keep(warning);
        }
    }

    /// Removes the warnings of one source.
    fn take(&self, name: &str) -> Vec<Diagnostic> {
        let mut all = lock(&self.0);
        let taken = all.extract_if(.., |(source, ..), _| **source == *name);
        taken.map(|(_, warning)| warning).collect()
    }

    pub fn list(&self) -> Vec<Diagnostic> {
        let all = lock(&self.0);
        let placed = all.values().filter(|warning| {
            !warning.file().starts_with(INLINE) && !warning.file().starts_with(TRACED)
        });
        placed.cloned().collect()
    }

    /// Keeps a warning. Of its examples, the first in alphabetical order are kept, so that the
    /// report does not depend on the order in which threads ran.
    pub fn keep(&self, warning: Diagnostic) {
        let details = &warning.0;
        let key = (
            details.span.file.clone(),
            details.span.line,
            details.fault.clone(),
        );
        let mut all = lock(&self.0);
        if let Some(known) = all.get_mut(&key) {
            let examples = &mut known.0.examples;
            examples.extend(warning.0.examples);
            examples.sort();
            examples.dedup();
            examples.truncate(EXAMPLES);
            return;
        }
        all.insert(key, warning);
        if all.len() > MOST_KEPT {
            all.pop_last();
        }
    }
}

/// Adds a warning about the operation that is running.
pub fn add(state: &mut State, warning: Diagnostic) {
    let Waiting(waiting) = state.get_or_insert_extension_with(Waiting::default);
    if waiting.len() < MOST_WAITING && !waiting.contains(&warning) {
        waiting.push(warning);
    }
}

/// Takes over the warnings of another source, which the operation that is running has run.
pub fn adopt(state: &mut State, name: &str) {
    let adopted = engine_warnings(state).map(|warnings| warnings.take(name));
    for warning in adopted.into_iter().flatten() {
        add(state, warning);
    }
}

/// Gives the waiting warnings their line in the source that is running.
pub fn place(state: &mut State, line: u32) {
    let waiting = match state.get_extension_mut() {
        Some(Waiting(waiting)) if !waiting.is_empty() => std::mem::take(waiting),
        _ => return,
    };
    let Some(warnings) = engine_warnings(state) else {
        return;
    };
    for mut warning in waiting {
        warning.0.span = Span::line(state.name(), line);
        warnings.keep(warning);
    }
}

fn engine_warnings(state: &State) -> Option<Arc<Warnings>> {
    state.lookup(GLOBAL)?.downcast_object()
}
