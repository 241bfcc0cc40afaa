//! Runs the game's script for the page.

use std::sync::Arc;
use std::time::{Duration, Instant};

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_editor::{Refusal, Reply, Session, answer};
use serde_json::Value;

use crate::script_threads;

pub const ROUTE: &str = "/api/play";
const LONGEST_WORK: Duration = Duration::from_secs(60);

pub fn play(session: &Session, request: &[u8]) -> Result<Reply, Refusal> {
    let mut reply = answer(session, "/api/play-data", None)?;
    let data: Value =
        serde_json::from_slice(&reply.content).map_err(|why| Refusal::failed(why.to_string()))?;
    let Some(game) = data.get("game") else {
        return Ok(reply);
    };
    let span = Span::line(game["script_path"].as_str().unwrap_or_default(), 1);
    let start = Instant::now();
    let too_slow = move || {
        let fault = || {
            format!(
                "the script has worked for {} seconds",
                LONGEST_WORK.as_secs()
            )
        };
        (start.elapsed() > LONGEST_WORK).then(|| {
            Diagnostic::error(
                Code::Limit,
                &span,
                fault(),
                "use a quicker bot, or `punchboard playtest`",
            )
        })
    };
    let game = game.to_string();
    let answered = script_threads::run(|| {
        punchboard_play::answer(game.as_bytes(), request, Arc::new(too_slow))
    });
    reply.content = answered.map_err(Refusal::wrong)?.into();
    Ok(reply)
}
