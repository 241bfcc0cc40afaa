//! One side of a comparison: a game, or a kit that was built earlier.

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_game::Game;

use super::FaceDigests;
use super::record::Record;
use super::stored::StoredKit;
use crate::job::Job;
use crate::report::{Report, Stop};

pub struct Version {
    pub record: Record,
    /// None for a kit.
    pub job: Option<Job>,
}

impl Version {
    pub fn of_kit(kit: StoredKit) -> Self {
        Self {
            record: kit.record,
            job: None,
        }
    }

    /// Draws a game. It need not pass its checks: a count may be changed before its total is.
    pub fn of_game(job: Job, report: &mut Report) -> Result<Self, Stop> {
        report.require_ok()?;
        let (faces, mut problems) = (FaceDigests::new(&job, &job.pieces), Diagnostics::default());
        if !faces.complete(&mut problems)? {
            report
                .problems
                .extend(problems.into_iter().filter(Diagnostic::is_error));
            return Err(Stop::Reported);
        }
        Ok(Self {
            record: Record::new(&faces),
            job: Some(job),
        })
    }

    pub fn game(&self) -> Option<&Game> {
        self.job.as_ref().map(|job| &*job.game)
    }
}
