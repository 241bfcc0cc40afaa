//! What filters made of long lists lately. Every card of a deck may ask for the same thing, such as
//! `items("cards") | map(attribute="n") | max`, and it is then worked out once.

use std::collections::VecDeque;
use std::fmt::Write;
use std::sync::Mutex;

use minijinja::value::ValueKind;
use minijinja::{Error, State, Value, tests};
use punchboard_base::parallel::lock;

use super::named_arguments;

/// A shorter list is quicker to go through again.
const SHORTEST: usize = 32;
const MOST_KEPT: usize = 64;
/// The filters whose result depends only on the list and their arguments.
const FILTERS: [&str; 15] = [
    "map",
    "select",
    "reject",
    "selectattr",
    "rejectattr",
    "sum",
    "min",
    "max",
    "sort",
    "unique",
    "groupby",
    "list",
    "reverse",
    "join",
    "last",
];

struct Entry {
    /// It is kept alive, so that no other list can be taken for it.
    list: Value,
    call: String,
    result: Value,
}

/// The entry that was used last comes first.
#[derive(Default)]
pub struct Remembered(Mutex<VecDeque<Entry>>);

impl Remembered {
    /// What `work` gives, or gave for the same call on this very list.
    pub fn result(
        &self,
        list: &Value,
        call: Option<String>,
        work: impl FnOnce() -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let Some(call) = call else {
            return work();
        };
        let mut entries = lock(&self.0);
        let known = entries
            .iter()
            .position(|entry| entry.call == call && tests::is_sameas(&entry.list, list));
        if let Some(entry) = known.and_then(|at| entries.remove(at)) {
            let result = entry.result.clone();
            entries.push_front(entry);
            return Ok(result);
        }
        drop(entries);
        let result = work()?;
        let mut entries = lock(&self.0);
        entries.push_front(Entry {
            list: list.clone(),
            call,
            result: result.clone(),
        });
        entries.truncate(MOST_KEPT);
        Ok(result)
    }
}

/// A text that is equal for calls that do the same, if this one is worth remembering.
pub fn call(
    state: &State,
    list: &Value,
    name: &str,
    line: u32,
    arguments: &[Value],
) -> Option<String> {
    if list.kind() != ValueKind::Seq || list.len()? < SHORTEST || !FILTERS.contains(&name) {
        return None;
    }
    // A filter that `map` calls may read the item.
    if name == "map"
        && arguments.first().is_some_and(|first| {
            !first.is_kwargs()
                && !matches!(
                    first.as_str(),
                    Some(
                        "int" | "float" | "abs" | "length" | "lower" | "upper" | "trim" | "string"
                    )
                )
        })
    {
        return None;
    }
    let mut call = format!("{}:{line}:{name}:{:?}", state.name(), state.auto_escape());
    for argument in arguments {
        let named: Vec<_> = named_arguments(argument).map_or_else(
            || vec![(String::new(), argument.clone())],
            Iterator::collect,
        );
        for (name, value) in named {
            if value.as_object().is_some() {
                return None;
            }
            write!(call, ",{name}={value:?}{}", value.is_safe()).ok()?;
        }
    }
    Some(call)
}
