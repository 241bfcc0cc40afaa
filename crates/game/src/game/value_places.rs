//! Finds where a value that a template printed was written: in a spreadsheet or in the game file.

use std::sync::OnceLock;

use minijinja::Value;
use minijinja::value::ValueKind;
use punchboard_base::diagnostic::{Diagnostic, Span};
use punchboard_base::files::read_text;
use rustc_hash::FxHashMap;

use super::Game;
use crate::document::{self, Content, Node};
use crate::spelling::has_word;
use crate::value::text;

/// The longest value that is looked for. Colours and lengths are far shorter.
const MOST_BYTES: usize = 60;

/// A place, and the name that a value has there.
type Place = (Span, String);

/// The places of all short values, by their text. They are gathered when the first is needed.
#[derive(Default)]
pub struct ValuePlaces(OnceLock<FxHashMap<String, Vec<Place>>>);

impl Game {
    /// Moves a problem with a printed value from the template to where the value was written.
    ///
    /// It stays if the template holds the value itself. Where several fields hold the value,
    /// one that the template names is preferred.
    pub fn trace_value(&self, mut problem: Diagnostic, value: &str) -> Diagnostic {
        let places = self.value_places.0.get_or_init(|| gather(self));
        let Some(places) = places.get(value.trim()) else {
            return problem;
        };
        let used_at = problem.0.span.clone();
        let Ok(template) = self.engine.sources.get(&used_at.file) else {
            return problem;
        };
        if has_word(&template.written, value.trim()) {
            return problem;
        }
        let line = template
            .written
            .lines()
            .nth(used_at.line.saturating_sub(1) as usize);
        let named_in = |text: &str| {
            let is_named = |name: &str| {
                name.rsplit('.')
                    .next()
                    .is_some_and(|key| has_word(text, key))
            };
            places.iter().find(|(_, name)| is_named(name))
        };
        let named = line
            .and_then(named_in)
            .or_else(|| named_in(&template.written));
        let (span, name) = named.unwrap_or(&places[0]);
        problem.0.span = span.clone();
        problem.label(format!(
            "`{name}`, which {}:{} uses",
            used_at.file, used_at.line
        ))
    }
}

#[derive(Default)]
struct Gatherer(FxHashMap<String, Vec<Place>>);

fn gather(game: &Game) -> FxHashMap<String, Vec<Place>> {
    let mut gatherer = Gatherer::default();
    let game_file = &game.about.span;
    let source = read_text(&*game.files, &game_file.file, game_file).unwrap_or_default();
    if let Ok(root) = document::parse(&game_file.file, &source) {
        gatherer.add_node(&root, "");
    }
    let tables = game.rules.components.iter().map(|rules| &rules.item_table);
    for row in tables.flat_map(|table| table.records()) {
        if row.span.file != game_file.file {
            for (field, value) in row.pairs() {
                gatherer.add(value, &row.span, field);
            }
        }
    }
    gatherer.0
}

impl Gatherer {
    fn add_node(&mut self, node: &Node, name: &str) {
        match &node.content {
            Content::Plain(value) => self.add(value, &node.span, name),
            Content::List(nodes) => nodes.iter().for_each(|node| self.add_node(node, name)),
            Content::Table(entries) => {
                for entry in entries {
                    let path = format!("{name}.{}", entry.key);
                    self.add_node(&entry.node, path.trim_start_matches('.'));
                }
            }
        }
    }

    /// Keeps the first place of each value under each name, so that a fault which many rows share
    /// is reported once.
    fn add(&mut self, value: &Value, span: &Span, name: &str) {
        const MOST_PLACES: usize = 20;
        let is_long = value.as_str().is_some_and(|text| text.len() > MOST_BYTES);
        if is_long || matches!(value.kind(), ValueKind::Seq | ValueKind::Map) {
            return;
        }
        let places = self.0.entry(text(value).trim().into()).or_default();
        if places.len() < MOST_PLACES && places.iter().all(|(_, known)| known != name) {
            places.push((span.clone(), name.into()));
        }
    }
}
