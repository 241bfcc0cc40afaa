//! Checks a snapshot while the page is idle, to learn its problems and which pieces changed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_engine::compare::record::Record;
use punchboard_engine::pipeline;
use punchboard_engine::progress::{Progress, cancelled};
use punchboard_engine::report::Report;

use super::pictures::Pictures;
use super::snapshot::Snapshot;

/// What the check has learnt so far.
pub enum Finding {
    /// Every face is drawn.
    Faces(Box<Record>, Diagnostics),
    /// So are the sheets and the rulebook. These are all the problems, and then why there is no
    /// kit.
    Whole(Diagnostics, Option<String>),
}

/// Holds each step of the check back until the page has its pictures, and ends a check that is out
/// of date.
pub struct WhenIdle {
    pub pictures: Arc<Pictures>,
    pub is_cancelled: Arc<AtomicBool>,
}

impl Progress for WhenIdle {
    fn expect(&self, _: usize) {}

    fn step(&self) -> Result<(), Diagnostic> {
        let is_cancelled = || self.is_cancelled.load(Ordering::Relaxed);
        if !is_cancelled() {
            self.pictures.wait_until_idle();
        }
        if is_cancelled() {
            Err(cancelled())
        } else {
            Ok(())
        }
    }
}

/// The error says that the check was cancelled.
pub fn run(snapshot: &Snapshot, tell: impl Fn(Finding)) -> Result<(), Diagnostic> {
    let job = &snapshot.job;
    job.progress.step()?;
    let mut problems = snapshot.problems.clone();
    punchboard_game::check::rules(&job.game, &mut problems);
    let record = Record::of_job(job, &mut problems)?;
    tell(Finding::Faces(record.into(), problems));

    job.progress.step()?;
    let mut report = Report {
        problems: snapshot.problems.clone(),
        ..Report::default()
    };
    let outcome = pipeline::check(job, &mut report);
    let wrong_settings = report.note_outcome(outcome).err();
    job.progress.step()?;
    tell(Finding::Whole(report.problems, wrong_settings));
    Ok(())
}
