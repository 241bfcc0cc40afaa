//! Checks a game against what it says about itself: one file per kind of check.

mod assertions;
mod counts;
mod replacement;
mod terms;

use punchboard_base::diagnostic::Diagnostics;

use crate::Game;

/// The checks that need nothing drawn.
pub fn rules(game: &Game, problems: &mut Diagnostics) {
    for ledger in &game.rules.ledgers {
        problems.extend(counts::check(ledger));
        problems.extend(replacement::check(ledger));
    }
    for assertion in &game.rules.assertions {
        problems.extend(assertions::check(game, assertion));
    }
    problems.extend(game.render_warnings());
}
