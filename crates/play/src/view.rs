//! What a script says lies on the table.

use punchboard_base::diagnostic::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::script::Script;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct View {
    things: Vec<Thing>,
    seats: Vec<Seat>,
    status: String,
    /// Whether people must not see each other's views.
    secret: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Seat {
    name: Option<String>,
    colour: Option<String>,
    score: Option<f64>,
}

/// A piece, or a spot that can be picked. docs/table.md describes each key.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Thing {
    id: String,
    piece: String,
    copy: Option<u32>,
    back: bool,
    panel: String,
    x: f64,
    y: f64,
    turn: f64,
    size: Option<[f64; 2]>,
    tray: String,
    name: String,
    text: String,
    marked: bool,
}

impl View {
    pub fn check(&self, script: &Script) -> Result<(), Diagnostic> {
        let is_unknown =
            |thing: &&Thing| !thing.piece.is_empty() && script.game.printed(&thing.piece).is_none();
        match self.things.iter().find(is_unknown) {
            Some(thing) => Err(script.error(
                "view",
                format!("the game has no piece `{}`", thing.piece),
                "name a COMPONENT or a COMPONENT/ITEM",
            )),
            None => Ok(()),
        }
    }
}
