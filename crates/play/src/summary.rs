//! What a run's games come to.

use std::collections::BTreeMap;

use punchboard_base::diagnostic::{Code, Diagnostic, counted};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::playtest::{Outcome, Replay, Trial};
use crate::script::Script;
use crate::statistics::{Share, Spread};

/// How many stuck games come with a replay.
const REPLAYED: usize = 3;

/// The figures for one number of seats.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub seats: usize,
    pub games: usize,
    pub finished: usize,
    pub stuck: usize,
    pub draws: usize,
    /// By seat. A shared win counts for each winner.
    pub wins: Vec<usize>,
    /// The same, as shares of the finished games.
    pub win_shares: Vec<Share>,
    /// Of the finished games.
    pub moves: Spread,
    pub measures: BTreeMap<String, Measure>,
    pub in_use: BTreeMap<String, InUse>,
    /// The first few.
    pub stuck_games: Vec<StuckGame>,
    pub bots: String,
    pub hidden_information: String,
}

/// One of the script's own measures, by the kind of its values.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Measure {
    Number(Spread),
    /// How often it was true.
    Share(Share),
    /// How often it was each text.
    Tally {
        values: BTreeMap<String, Share>,
    },
    /// For a text for each seat, how often a seat with that text won.
    WinsBy {
        values: BTreeMap<String, Share>,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct InUse {
    pub most: u64,
    pub printed: u64,
    /// The games that needed more than are printed.
    pub games_short: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StuckGame {
    pub seed: u64,
    pub reason: String,
    pub replay: Replay,
}

impl Run {
    pub fn new(script: &Script, trial: &Trial, outcomes: &[Outcome]) -> Result<Self, Diagnostic> {
        let finished: Vec<_> = outcomes
            .iter()
            .filter_map(|outcome| Some((outcome, outcome.winners.as_deref()?)))
            .collect();
        let wins = (0..trial.seats).map(|seat| {
            finished
                .iter()
                .filter(|(_, winners)| winners.contains(&seat))
                .count()
        });
        let stuck = outcomes.iter().filter(|outcome| outcome.winners.is_none());
        let stuck_game = |outcome: &Outcome| {
            let reason = match outcome.moves == script.game.most_moves {
                true => format!("no winner after {}", counted(outcome.moves, "move")),
                false => format!(
                    "no winner and no legal move after {}",
                    counted(outcome.moves, "move")
                ),
            };
            Ok(StuckGame {
                seed: outcome.seed,
                reason,
                replay: trial.replay(script, outcome.seed)?,
            })
        };
        Ok(Self {
            seats: trial.seats,
            games: outcomes.len(),
            finished: finished.len(),
            stuck: outcomes.len() - finished.len(),
            draws: finished
                .iter()
                .filter(|(_, winners)| winners.is_empty())
                .count(),
            win_shares: wins
                .clone()
                .map(|wins| Share::new(wins, finished.len()))
                .collect(),
            wins: wins.collect(),
            moves: Spread::new(
                finished
                    .iter()
                    .map(|(outcome, _)| outcome.moves as f64)
                    .collect(),
            ),
            measures: measures(script, trial.seats, &finished)?,
            in_use: in_use(script, outcomes),
            stuck_games: stuck
                .take(REPLAYED)
                .map(stuck_game)
                .collect::<Result<_, Diagnostic>>()?,
            bots: trial.bots.names(),
            hidden_information: trial.bots.knowledge(),
        })
    }

    /// An error for stuck games, and a warning for each component that ran out.
    pub fn problems(&self, script: &Script) -> Vec<Diagnostic> {
        let (seats, mut problems) = (self.seats, Vec::new());
        if let Some(StuckGame { seed, reason, .. }) = self.stuck_games.first() {
            let fault = format!(
                "{} of {} with {} got stuck; the one with seed {seed} has {reason}",
                self.stuck,
                counted(self.games, "game"),
                counted(seats, "seat")
            );
            let hint = format!(
                "`--seats {seats} --bots {} --seed {seed} --games 1 --replay stuck.json` writes it down, to step through on the page's Table",
                self.bots
            );
            problems.push(Diagnostic::error(
                Code::Stuck,
                &script.span_of("moves"),
                fault,
                hint,
            ));
        }
        for (
            name,
            InUse {
                most,
                printed,
                games_short,
            },
        ) in self
            .in_use
            .iter()
            .filter(|(_, in_use)| in_use.games_short > 0)
        {
            let fault = format!(
                "{} with {} needed up to {most} of {name}, and {printed} are printed",
                counted(games_short, "game"),
                counted(seats, "seat")
            );
            let hint = "print more, or say in the rules what happens when they run out";
            problems.push(Diagnostic::warning(
                Code::Count,
                &script.span_of("in_use"),
                fault,
                hint,
            ));
        }
        problems
    }
}

fn in_use(script: &Script, outcomes: &[Outcome]) -> BTreeMap<String, InUse> {
    let mut all = BTreeMap::new();
    for (name, most) in outcomes.iter().flat_map(|outcome| &outcome.most_in_use) {
        let unused = || InUse {
            most: 0,
            printed: script.game.printed(name).unwrap_or(0),
            games_short: 0,
        };
        let in_use = all.entry(name.clone()).or_insert_with(unused);
        in_use.most = in_use.most.max(*most);
        in_use.games_short += usize::from(*most > in_use.printed);
    }
    all
}

fn measures(
    script: &Script,
    seats: usize,
    finished: &[(&Outcome, &[usize])],
) -> Result<BTreeMap<String, Measure>, Diagnostic> {
    let mut by_name = BTreeMap::<&str, Vec<_>>::new();
    for (outcome, winners) in finished {
        for (name, value) in outcome
            .measures
            .iter()
            .filter(|(_, value)| !value.is_null())
        {
            by_name.entry(name).or_default().push((value, *winners));
        }
    }
    let named = |(name, values): (&str, Vec<_>)| {
        let hint = "give the same kind in every game: a number, a truth, a text, or a list of one number or text for each seat";
        let measure = measure(&values, seats).ok_or_else(|| {
            script.error(
                "measures",
                format!("the measure `{name}` cannot be summed up"),
                hint,
            )
        })?;
        Ok((name.to_owned(), measure))
    };
    by_name.into_iter().map(named).collect()
}

/// Each value comes with its game's winners.
fn measure(values: &[(&Value, &[usize])], seats: usize) -> Option<Measure> {
    let all = || values.iter().map(|(value, _)| *value);
    let each_number = all().flat_map(|value| {
        value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice)
    });
    if let Some(numbers) = each_number.map(Value::as_f64).collect() {
        return Some(Measure::Number(Spread::new(numbers)));
    }
    if let Some(truths) = all().map(Value::as_bool).collect::<Option<Vec<_>>>() {
        return Some(Measure::Share(Share::new(
            truths.iter().filter(|truth| **truth).count(),
            truths.len(),
        )));
    }
    let mut counts = BTreeMap::<String, (usize, usize)>::new();
    if let Some(texts) = all().map(Value::as_str).collect::<Option<Vec<_>>>() {
        texts
            .iter()
            .for_each(|text| counts.entry((*text).into()).or_insert((0, texts.len())).0 += 1);
        return Some(Measure::Tally {
            values: shares(counts),
        });
    }
    for (value, winners) in values {
        let labels = value.as_array().filter(|labels| labels.len() == seats)?;
        for (seat, label) in labels
            .iter()
            .enumerate()
            .filter(|(_, label)| !label.is_null())
        {
            let (wins, times) = counts.entry(label.as_str()?.into()).or_default();
            *wins += usize::from(winners.contains(&seat));
            *times += 1;
        }
    }
    Some(Measure::WinsBy {
        values: shares(counts),
    })
}

fn shares(counts: BTreeMap<String, (usize, usize)>) -> BTreeMap<String, Share> {
    counts
        .into_iter()
        .map(|(label, (count, of))| (label, Share::new(count, of)))
        .collect()
}
