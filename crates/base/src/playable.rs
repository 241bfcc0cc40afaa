//! All that a script gets of its game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Playable {
    pub id: String,
    pub language: String,
    pub script_path: String,
    pub script: String,
    /// The numbers of players that it is for.
    pub seats: Vec<usize>,
    /// A game that takes more moves than this is stuck.
    pub most_moves: usize,
    pub vars: Value,
    /// Each component's items, as their fields with `id` and `count`.
    pub components: BTreeMap<String, Vec<Map<String, Value>>>,
    /// The width and the height of each component's first item, in millimetres.
    pub sizes: BTreeMap<String, [f64; 2]>,
    /// Each table's rows.
    pub tables: BTreeMap<String, Vec<Map<String, Value>>>,
}

impl Playable {
    /// How many pieces `COMPONENT` or `COMPONENT/ITEM` has, if the game has that.
    pub fn printed(&self, name: &str) -> Option<u64> {
        let (component, id) = name
            .split_once('/')
            .map_or((name, None), |(component, id)| (component, Some(id)));
        let items = self.components.get(component)?.iter();
        let named = items.filter(|item| id.is_none_or(|id| item["id"] == id));
        named
            .map(|item| item["count"].as_u64().unwrap_or(0))
            .reduce(|a, b| a + b)
    }
}
