//! What the page needs for its figures and its table. The script itself is run elsewhere.

use punchboard_base::diagnostic::Diagnostics;
use punchboard_game::stats::{self, ComponentStats};
use punchboard_game::{Game, check};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::Refusal;

#[derive(Deserialize)]
pub struct StatsOrder {
    draw: u64,
}

pub fn stats(game: &Game, order: &StatsOrder) -> Result<Vec<ComponentStats>, Refusal> {
    let pieces: Vec<_> = game.pieces().collect();
    stats::of(game, &pieces, order.draw.max(1), None).map_err(Refusal::wrong)
}

/// What the script gets as `game`, or else the `problem`.
pub fn playable(game: &Game) -> Value {
    match game.playable() {
        Ok(playable) => json!({ "game": playable }),
        Err(problem) => json!({ "problem": problem }),
    }
}

/// The checks of `[game.play]` that are false for a run.
pub fn failed_checks(game: &Game, run: &Value) -> Value {
    let mut problems = Diagnostics::default();
    check::playtest(game, run, &mut problems);
    json!(Vec::from_iter(problems))
}
