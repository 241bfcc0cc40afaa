//! The built-in games and the examples, against their rules.

mod coupe_de_bois;
mod emberford;
mod hiperlaberinto;
mod pingouins;
mod saltlight;
mod scripts;
mod tetrano;

use serde_json::Value;

use crate::support::{Run, WorkFolder};

/// Runs a `--json` command on a built-in game, in English, with `KEY=VALUE` settings split at
/// spaces.
fn run(command: &str, game: &str, settings: &str) -> Run {
    let settings: String = settings
        .split_whitespace()
        .map(|setting| format!(" --set {setting}"))
        .collect();
    WorkFolder::empty().run(&format!("{command} {game} --json --lang en{settings}"))
}

/// The game's component list.
fn listed(game: &str, settings: &str) -> Value {
    run("list", game, settings).ok().json()
}

fn component<'a>(list: &'a Value, id: &str) -> &'a Value {
    list["components"]
        .as_array()
        .unwrap()
        .iter()
        .find(|component| component["id"] == id)
        .unwrap()
}

/// What `check` says of settings that it must refuse.
#[track_caller]
fn errors(game: &str, settings: &str) -> String {
    run("check", game, settings).complaints()
}
