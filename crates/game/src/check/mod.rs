//! Checks a game against what it says about itself: one file per kind of check.

mod assertions;
mod counts;
mod replacement;
mod terms;

use punchboard_base::diagnostic::Diagnostics;

use crate::game::Game;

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
