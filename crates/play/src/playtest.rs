//! Has bots play whole games.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::parallel;
use punchboard_base::playable::Playable;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::bots::Bots;
use crate::chance::{Purpose, seed_of_game};
use crate::script::{Cancellation, Script};

/// The games that one thread plays with one compiled script.
const GAMES_AT_ONCE: usize = 8;
pub const REPLAY_FORMAT: u32 = 1;

/// What a run's games have in common.
#[derive(Clone, Deserialize)]
pub struct Trial {
    pub seats: usize,
    pub bots: Bots,
    pub seed: u64,
}

/// How one game went.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub seed: u64,
    /// None if it got stuck.
    pub winners: Option<Vec<usize>>,
    pub moves: usize,
    /// What the script's `measures` gives at its end.
    pub measures: Map<String, Value>,
    /// The most that the script's `in_use` gave for each name.
    pub most_in_use: BTreeMap<String, u64>,
}

/// All that is needed to play a game again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub format: u32,
    pub game: String,
    pub seats: usize,
    pub seed: u64,
    pub moves: Vec<Value>,
}

impl Trial {
    /// Plays some of a run's games on all cores. `note_game` hears of each as it starts.
    pub fn play(
        &self,
        game: &Arc<Playable>,
        games: Range<usize>,
        cancellation: &Cancellation,
        note_game: impl Fn() + Sync,
    ) -> Result<Vec<Outcome>, Diagnostic> {
        let play_some = |batch: usize, _: &mut Diagnostics| {
            let script = Script::new(game.clone(), cancellation.clone())?;
            let some = games
                .clone()
                .skip(batch * GAMES_AT_ONCE)
                .take(GAMES_AT_ONCE);
            let play = |index| {
                note_game();
                self.play_one(&script, seed_of_game(self.seed, index), None)
            };
            some.map(play).collect::<Result<Vec<_>, _>>()
        };
        let mut outcomes = Vec::new();
        let keep = |some: Result<Vec<_>, _>| some.map(|some| outcomes.extend(some));
        parallel::each(
            games.len().div_ceil(GAMES_AT_ONCE),
            &mut Diagnostics::default(),
            play_some,
            keep,
        )?;
        Ok(outcomes)
    }

    /// Plays the game with that seed again, and notes its moves.
    pub fn replay(&self, script: &Script, seed: u64) -> Result<Replay, Diagnostic> {
        let mut moves = Vec::new();
        self.play_one(script, seed, Some(&mut moves))?;
        Ok(Replay {
            format: REPLAY_FORMAT,
            game: script.game.id.clone(),
            seats: self.seats,
            seed,
            moves,
        })
    }

    fn play_one(
        &self,
        script: &Script,
        seed: u64,
        noted: Option<&mut Vec<Value>>,
    ) -> Result<Outcome, Diagnostic> {
        let label = format!("in the game with --seats {} --seed {seed}", self.seats);
        self.play_through(script, seed, noted)
            .map_err(|error| error.label(label))
    }

    fn play_through(
        &self,
        script: &Script,
        seed: u64,
        mut noted: Option<&mut Vec<Value>>,
    ) -> Result<Outcome, Diagnostic> {
        let (mut position, mut most_in_use) = (script.setup(self.seats, seed)?, BTreeMap::new());
        let counts_pieces = script.has("in_use", 0);
        let winners = loop {
            script.cancelled()?;
            if counts_pieces {
                let in_use: BTreeMap<String, u64> =
                    script.plain("in_use", &script.ask("in_use", &mut position)?)?;
                for (name, count) in in_use {
                    let most = most_in_use.entry(name).or_insert(count);
                    *most = count.max(*most);
                }
            }
            if let Some(winners) = script.winners(&mut position)? {
                break Some(winners);
            }
            let mut moves = script.moves(&mut position)?;
            if moves.is_empty() || position.moves == script.game.most_moves {
                break None;
            }
            let bot = self.bots.of(script.turn(&mut position)?);
            let choice = moves.swap_remove(bot.choose(
                script,
                &position,
                &moves,
                position.chance(Purpose::Bot),
            )?);
            if let Some(noted) = &mut noted {
                noted.push(script.plain("moves", &choice)?);
            }
            script.apply(&mut position, choice)?;
        };
        if let Some(name) = most_in_use
            .keys()
            .find(|name| script.game.printed(name).is_none())
        {
            return Err(script.error(
                "in_use",
                format!("the game has no `{name}`"),
                "name a COMPONENT or a COMPONENT/ITEM",
            ));
        }
        let measures = match winners {
            Some(_) => script.describe("measures", &position, Vec::new())?,
            None => None,
        };
        Ok(Outcome {
            seed,
            winners,
            moves: position.moves,
            measures: measures.unwrap_or_default(),
            most_in_use,
        })
    }
}
