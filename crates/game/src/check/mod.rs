//! Checks a game against what it says about itself: one file per kind of check.

mod assertions;
mod counts;
mod replacement;
mod terms;

use std::collections::BTreeMap;

use minijinja::Value;
use punchboard_base::diagnostic::Diagnostics;

use crate::game::Game;
use crate::rules::Assertion;

/// The checks that need nothing drawn.
pub fn rules(game: &Game, problems: &mut Diagnostics) {
    for component_rules in &game.rules.components {
        problems.extend(counts::check(component_rules));
        problems.extend(replacement::check(component_rules));
    }
    for assertion in &game.rules.assertions {
        problems.extend(assertions::check(game, assertion));
    }
    problems.extend(game.render_warnings());
}

/// The checks of `[game.play]`, on the figures of one run of a playtest.
pub fn playtest(game: &Game, run: &serde_json::Value, problems: &mut Diagnostics) {
    let seats = format!("this is false with {} seats", run["seats"]);
    for assertion in game.rules.play.iter().flat_map(|play| &play.assertions) {
        let assertion = Assertion {
            run: Some(Value::from(minijinja::value::Serde(run))),
            ..assertion.clone()
        };
        problems.extend(
            assertions::check(game, &assertion)
                .into_iter()
                .map(|problem| problem.label(&seats)),
        );
    }
}

/// The numbers that the game's checks compare, each under its expression. Checks of single items
/// have too many, and are left out.
pub fn values(game: &Game) -> BTreeMap<String, f64> {
    const MOST: usize = 200;
    let whole = game
        .rules
        .assertions
        .iter()
        .filter(|assertion| assertion.for_each.is_none());
    whole
        .flat_map(|assertion| assertions::numbers(game, assertion))
        .take(MOST)
        .collect()
}
