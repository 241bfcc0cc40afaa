//! What the page may ask of a game's script.

use std::cell::RefCell;
use std::sync::Arc;

use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::digest::Digest;
use punchboard_base::limits;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::bots::Bot;
use crate::comparison::compare;
use crate::playtest::{Outcome, Trial};
use crate::script::{Cancellation, Script};
use crate::summary::Run;
use crate::table::{Record, Table};

const GAMES_AT_ONCE: usize = 1000;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    /// The bots that the script can be played by.
    Bots,
    Sight {
        record: Record,
        seat: Option<usize>,
    },
    Advice {
        record: Record,
        bot: Bot,
    },
    Refusal {
        record: Record,
        picks: Vec<String>,
    },
    /// The outcomes of some of a run's games.
    Games {
        trial: Trial,
        from: usize,
        count: usize,
    },
    Summary {
        trial: Trial,
        outcomes: Vec<Outcome>,
    },
    Replay {
        trial: Trial,
    },
    Comparison {
        runs: Box<[Run; 2]>,
    },
}

thread_local! {
    /// The table that was last asked about, with the digest of its game.
    static LAST: RefCell<Option<(Digest, Table)>> = const { RefCell::new(None) };
}

/// Answers a request about a `game`, both in JSON, with its `answer` or the script's `problem`.
///
/// The error is for a request that the page would never make.
pub fn answer(game: &[u8], request: &[u8], cancellation: Cancellation) -> Result<String, String> {
    let request: Request = serde_json::from_slice(request).map_err(|why| why.to_string())?;
    let seats = match &request {
        Request::Sight { record, .. }
        | Request::Advice { record, .. }
        | Request::Refusal { record, .. } => record.seats,
        Request::Games { trial, .. }
        | Request::Summary { trial, .. }
        | Request::Replay { trial } => trial.seats,
        Request::Bots | Request::Comparison { .. } => 1,
    };
    if !(1..=limits::SEATS).contains(&seats) {
        return Err(format!("a game has from 1 to {} seats", limits::SEATS));
    }
    let playable = Arc::new(serde_json::from_slice(game).map_err(|why| why.to_string())?);
    let script = Script::new(playable, cancellation.clone());
    Ok(
        match script.and_then(|script| run(&script, Digest::of(game), request, &cancellation)) {
            Ok(answer) => json!({ "answer": answer }),
            Err(problem) => json!({ "problem": problem }),
        }
        .to_string(),
    )
}

fn run(
    script: &Script,
    game: Digest,
    request: Request,
    cancellation: &Cancellation,
) -> Result<Value, Diagnostic> {
    let at_table = |record: &Record, ask: &dyn Fn(&mut Table) -> Result<Value, Diagnostic>| {
        let earlier = LAST.take().filter(|(known, _)| *known == game);
        let mut table = Table::new(script, record, earlier.map(|(_, table)| table))?;
        let answer = ask(&mut table)?;
        LAST.set(Some((game, table)));
        Ok(answer)
    };
    match request {
        Request::Bots => Ok(json!(Vec::from_iter(
            Bot::ALL.into_iter().filter(|bot| bot.is_in(script))
        ))),
        Request::Sight { record, seat } => {
            at_table(&record, &|table| Ok(json!(table.sight(script, seat)?)))
        }
        Request::Advice { record, bot } => at_table(&record, &|table| {
            Ok(json!(table.advice(script, bot)?.map(|choice| [choice])))
        }),
        Request::Refusal { record, picks } => at_table(&record, &|table| {
            Ok(json!(table.refusal(script, picks.clone())?))
        }),
        Request::Games { trial, from, count } => {
            let games = from..from.saturating_add(count.min(GAMES_AT_ONCE));
            Ok(json!(trial.play(
                &script.game,
                games,
                cancellation,
                || {}
            )?))
        }
        Request::Summary { trial, outcomes } => {
            let run = Run::new(script, &trial, &outcomes)?;
            Ok(json!({ "problems": run.problems(script), "run": run }))
        }
        Request::Replay { trial } => Ok(json!(trial.replay(script, trial.seed)?)),
        Request::Comparison { runs } => Ok(json!(compare(&runs[0], &runs[1]))),
    }
}
