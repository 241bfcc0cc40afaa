//! The `[game.play]` table.

use punchboard_base::limits;

use super::about::subtable;
use super::loader::Loader;
use super::setting::Setting;
use super::{Outcome, assertions};
use crate::keys;
use crate::rules::Play;

const USUAL_MOST_MOVES: usize = 10_000;
const MOST_MOVES: u64 = 1_000_000;

/// None if there is no such table, or if what it needs is at fault, which is then reported.
pub fn read(loader: &Loader) -> Option<Play> {
    let table = subtable(loader, loader.table("game"), "play", keys::PLAY)?;
    for (key, example) in [("script", "\"play.rhai\""), ("seats", "[2, 3, 4]")] {
        if table.get(key).is_none() {
            loader.report(keys::missing(
                table,
                &keys::names(keys::PLAY),
                key,
                "[game.play]",
                example,
            ));
        }
    }
    let most_moves = loader.option_or_none(table, "most_moves", |most| within(most, MOST_MOVES));
    let (script, seats) = (
        loader.option_or_none(table, "script", |script| script.path()),
        loader.option_or_none(table, "seats", seats),
    );
    Some(Play {
        script: script?,
        seats: seats?,
        most_moves: most_moves.unwrap_or(USUAL_MOST_MOVES),
        assertions: assertions::read(loader, table),
    })
}

fn seats(setting: &Setting) -> Outcome<Vec<usize>> {
    let seats = setting
        .elements()
        .into_iter()
        .map(|seats| within(&seats, limits::SEATS as u64));
    let seats = seats.collect::<Outcome<Vec<_>>>()?;
    if seats.is_empty() {
        return Err(setting.bad(
            "`seats` is empty",
            "list the numbers of players, as in [2, 3, 4]",
        ));
    }
    Ok(seats)
}

fn within(setting: &Setting, most: u64) -> Outcome<usize> {
    let number = setting.whole()?;
    if !(1..=most).contains(&number) {
        return Err(setting.is_not(&format!("from 1 to {most}"), "write such a number"));
    }
    Ok(number as usize)
}
