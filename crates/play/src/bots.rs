//! The computer's ways to choose a move.

use std::str::FromStr;

use punchboard_base::diagnostic::{Diagnostic, choose};
use rhai::Dynamic;
use serde::{Deserialize, Serialize};

use crate::chance::Chance;
use crate::script::{Position, Script, same};
use crate::search;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bot {
    Random,
    /// The script's `bot`.
    Script,
    /// The script's `strong_bot`.
    Strong,
    Search,
}

impl Bot {
    pub const ALL: [Self; 4] = [Self::Random, Self::Script, Self::Strong, Self::Search];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Script => "script",
            Self::Strong => "strong",
            Self::Search => "search",
        }
    }

    fn function(self) -> Option<&'static str> {
        match self {
            Self::Script => Some("bot"),
            Self::Strong => Some("strong_bot"),
            Self::Random | Self::Search => None,
        }
    }

    pub fn is_in(self, script: &Script) -> bool {
        self.function().is_none_or(|name| script.has(name, 1))
    }

    /// What it knows that a player would not.
    pub fn knowledge(self) -> &'static str {
        match self {
            Self::Random => {
                "Random bots see no hidden information: they look at nothing but their legal moves."
            }
            Self::Script | Self::Strong => {
                "The script's bots can read hidden information. Whether they do is up to the script."
            }
            Self::Search => {
                "The search sees all hidden information, such as hands and the order of piles, but not the rolls to come."
            }
        }
    }

    /// The index of its choice among `moves`, of which there is at least one.
    pub fn choose(
        self,
        script: &Script,
        position: &Position,
        moves: &[Dynamic],
        mut chance: Chance,
    ) -> Result<usize, Diagnostic> {
        if moves.len() == 1 {
            return Ok(0);
        }
        let Some(function) = self.function() else {
            return match self {
                Self::Search => search::best(script, position, chance),
                _ => Ok(chance.below(moves.len())),
            };
        };
        let choice = script.consult(function, position, (moves.to_vec(),), chance)?;
        moves
            .iter()
            .position(|legal| same(legal, &choice))
            .ok_or_else(|| {
                script.error(
                    function,
                    format!("{function}() chose {choice:?}, which is not a legal move"),
                    "give one of the moves that it is handed",
                )
            })
    }
}

/// One bot for every seat, or one for each seat in turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Bots(Vec<Bot>);

impl Bots {
    /// The script's own, if it has one.
    pub fn usual(script: &Script) -> Self {
        Self(vec![if Bot::Script.is_in(script) {
            Bot::Script
        } else {
            Bot::Random
        }])
    }

    pub fn of(&self, seat: usize) -> Bot {
        self.0[seat % self.0.len()]
    }

    pub fn check(&self, script: &Script) -> Result<(), String> {
        match self
            .0
            .iter()
            .find(|bot| !bot.is_in(script))
            .and_then(|bot| bot.function())
        {
            Some(function) => Err(format!(
                "the script has no function {function}(moves); add it, or use --bots random or --bots search"
            )),
            None => Ok(()),
        }
    }

    pub fn knowledge(&self) -> String {
        let mut sentences: Vec<_> = Bot::ALL
            .iter()
            .filter(|bot| self.0.contains(bot))
            .map(|bot| bot.knowledge())
            .collect();
        sentences.dedup();
        sentences.join(" ")
    }

    pub fn names(&self) -> String {
        self.0
            .iter()
            .map(|bot| bot.name())
            .collect::<Vec<_>>()
            .join(",")
    }
}

impl FromStr for Bots {
    type Err = String;

    fn from_str(names: &str) -> Result<Self, String> {
        let bot = |name: &str| choose(name.trim(), "a bot", &Bot::ALL.map(|bot| (bot.name(), bot)));
        names
            .split(',')
            .map(bot)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl TryFrom<String> for Bots {
    type Error = String;

    fn try_from(names: String) -> Result<Self, String> {
        names.parse()
    }
}

impl From<Bots> for String {
    fn from(bots: Bots) -> Self {
        bots.names()
    }
}
