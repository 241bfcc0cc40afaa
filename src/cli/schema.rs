//! `punchboard schema`.

use super::terminal::say;
use super::{Outcome, Status};

pub fn run() -> Outcome {
    say(format_args!("{:#}", punchboard_game::schema::json()));
    Ok(Status::Done)
}
