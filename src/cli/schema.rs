//! `punchboard schema`.

use super::report::say;
use super::{Outcome, Status};

pub fn run() -> Outcome {
    say(format_args!("{:#}", crate::game::schema::json()));
    Ok(Status::Done)
}
