//! Checks a game against what it says about itself: one file per kind of check.

mod assertions;
mod counts;
mod hidden;
mod replacement;
mod terms;

use crate::diagnostic::Diagnostics;
use crate::draw::Painter;
use crate::game::Game;

/// Every check of the rules. Those of text and pictures run as each face is drawn.
pub fn run(painter: &Painter, problems: &mut Diagnostics) {
    rules(painter.game, problems);
    hidden::check(painter, problems);
}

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
