//! A game in progress as one seat sees it. The page keeps its moves, and sends them all each time.

use punchboard_base::diagnostic::Diagnostic;
use rhai::Dynamic;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::bots::Bot;
use crate::chance::Purpose;
use crate::script::{Position, Script, same};
use crate::view::{Thing, View};

/// The seat of someone who sees only what all may see.
const ONLOOKER: i64 = -1;

/// A game's seats, seed and moves so far.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Record {
    pub seats: usize,
    pub seed: u64,
    pub moves: Vec<Value>,
}

/// A record that has been played through, as far as its moves are legal.
pub struct Table {
    played: Vec<Value>,
    position: Position,
    log: Vec<LogLine>,
}

#[derive(Clone, Serialize)]
struct LogLine {
    seat: usize,
    text: String,
}

/// How a person makes a move: by picking things in turn, by a button, or by giving a number.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Gesture {
    picks: Vec<String>,
    label: Option<String>,
    number: Option<i64>,
    /// A picture for the label.
    shows: Option<Thing>,
}

#[derive(Serialize)]
struct Choice {
    #[serde(rename = "move")]
    value: Value,
    #[serde(flatten)]
    gesture: Gesture,
}

/// What the page shows.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sight {
    /// How many of the record's moves were legal.
    played: usize,
    /// Who played each of them.
    movers: Vec<usize>,
    turn: Option<usize>,
    winners: Option<Vec<usize>>,
    is_stuck: bool,
    /// Those of the seat that looks, if it is to move.
    choices: Vec<Choice>,
    log: Vec<LogLine>,
    view: Option<View>,
}

impl Table {
    /// Plays a record. An `earlier` table of the same script saves the moves that it has made.
    pub fn new(
        script: &Script,
        record: &Record,
        earlier: Option<Self>,
    ) -> Result<Self, Diagnostic> {
        let leads_here = |table: &Self| {
            (table.position.seats, table.position.seed) == (record.seats, record.seed)
                && record.moves.starts_with(&table.played)
        };
        let mut table = match earlier.filter(leads_here) {
            Some(table) => table,
            None => Self {
                played: Vec::new(),
                position: script.setup(record.seats, record.seed)?,
                log: Vec::new(),
            },
        };
        for value in &record.moves[table.played.len()..] {
            let wanted = rhai::serde::to_dynamic(value).unwrap_or_default();
            let Some(choice) = table
                .legal_moves(script)?
                .into_iter()
                .find(|legal| same(legal, &wanted))
            else {
                break;
            };
            table.play(script, choice)?;
            table.played.push(value.clone());
        }
        Ok(table)
    }

    fn play(&mut self, script: &Script, choice: Dynamic) -> Result<(), Diagnostic> {
        let seat = script.turn(&mut self.position)?;
        let mut text = match script.has("describe", 1) {
            true => script
                .describe("describe", &self.position, vec![choice.clone()])?
                .unwrap_or_default(),
            false => choice.to_string(),
        };
        script.apply(&mut self.position, choice)?;
        if let Some(result) = script.describe::<String>("result", &self.position, Vec::new())? {
            text = format!("{text} {result}").trim().into();
        }
        self.log.push(LogLine { seat, text });
        Ok(())
    }

    fn legal_moves(&mut self, script: &Script) -> Result<Vec<Dynamic>, Diagnostic> {
        match script.winners(&mut self.position)? {
            Some(_) => Ok(Vec::new()),
            None => script.moves(&mut self.position),
        }
    }

    /// The table as it looks from a seat, or to an onlooker.
    pub fn sight(&mut self, script: &Script, seat: Option<usize>) -> Result<Sight, Diagnostic> {
        let (winners, moves) = (
            script.winners(&mut self.position)?,
            self.legal_moves(script)?,
        );
        let turn = if moves.is_empty() {
            None
        } else {
            Some(script.turn(&mut self.position)?)
        };
        let own = moves.iter().filter(|_| seat == turn);
        let viewer = Dynamic::from_int(seat.map_or(ONLOOKER, |seat| seat as i64));
        let view: Option<View> = script.describe("view", &self.position, vec![viewer])?;
        view.iter().try_for_each(|view| view.check(script))?;
        Ok(Sight {
            played: self.played.len(),
            movers: self.log.iter().map(|line| line.seat).collect(),
            is_stuck: winners.is_none() && moves.is_empty(),
            choices: own
                .map(|choice| self.choice(script, choice))
                .collect::<Result<_, _>>()?,
            log: self
                .log
                .iter()
                .filter(|line| !line.text.is_empty())
                .cloned()
                .collect(),
            view,
            turn,
            winners,
        })
    }

    fn choice(&self, script: &Script, choice: &Dynamic) -> Result<Choice, Diagnostic> {
        let mut gesture: Gesture = script
            .describe("gesture", &self.position, vec![choice.clone()])?
            .unwrap_or_default();
        if gesture.picks.is_empty() && gesture.number.is_none() {
            gesture.label.get_or_insert_with(|| choice.to_string());
        }
        Ok(Choice {
            value: script.plain("moves", choice)?,
            gesture,
        })
    }

    /// The move that a bot would make, if there is any.
    pub fn advice(&mut self, script: &Script, bot: Bot) -> Result<Option<Value>, Diagnostic> {
        let moves = self.legal_moves(script)?;
        if moves.is_empty() {
            return Ok(None);
        }
        let bot = if bot.is_in(script) { bot } else { Bot::Search };
        let chosen = bot.choose(
            script,
            &self.position,
            &moves,
            self.position.chance(Purpose::Bot),
        )?;
        script.plain("moves", &moves[chosen]).map(Some)
    }

    /// The script's reason why these picks make no move.
    pub fn refusal(
        &self,
        script: &Script,
        picks: Vec<String>,
    ) -> Result<Option<String>, Diagnostic> {
        script.describe("why_not", &self.position, vec![picks.into()])
    }
}
