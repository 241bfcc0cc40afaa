//! Checks the game that a session shows, to learn its problems, its marks and its printed words.
//!
//! This takes longer than the page can wait, so it runs on a thread or in a worker of its own.

use std::collections::BTreeMap;
use std::sync::Mutex;

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::parallel::lock;
use punchboard_engine::compare::FaceDigests;
use punchboard_engine::compare::record::Record;
use punchboard_engine::job::Job;
use punchboard_engine::pipeline;
use punchboard_engine::report::Report;
use serde_json::Value;

use crate::marks::{self, Marks, Variant};
use crate::session::{CheckOrder, Findings, Session};
use crate::view::snapshot::{Snapshot, is_unreadable};
use crate::view::{catalogue, printed_words, status};

#[derive(Default)]
pub struct Checker {
    marks: Marks,
    /// The last order that was begun.
    order: CheckOrder,
}

impl Checker {
    /// Checks what the session shows, unless that is done. It tells its findings as they come.
    pub fn run(&mut self, session: &Session, tell: &dyn Fn(Findings)) {
        let Some((order, snapshot)) = session.unchecked() else {
            return;
        };
        if order.game_number != self.order.game_number {
            self.marks = Marks::default();
        } else if order.clearings != self.order.clearings {
            self.marks.clear();
        }
        self.order = order;
        // A check that is cancelled has nothing more to tell.
        let _ = self.check(&snapshot, tell);
    }

    fn check(&mut self, snapshot: &Snapshot, tell: &dyn Fn(Findings)) -> Result<(), Diagnostic> {
        let job = &snapshot.job;
        let quoted = |problems: &Diagnostics| status::problems(problems, Some(&snapshot.source));
        let is_readable = |problems: &Diagnostics| {
            snapshot.is_whole && !problems.list().iter().any(is_unreadable)
        };
        job.progress.step()?;
        let mut problems = snapshot.problems.clone();
        punchboard_game::check::rules(&job.game, &mut problems);
        let (record, words) = draw_faces(job, &mut problems)?;
        if is_readable(&problems) {
            let own = marks::variant(&job.game);
            for other in self.marks.variants().iter().filter(|other| **other != own) {
                self.mark_variant(snapshot, other)?;
            }
            self.marks.update(record, &job.game);
        }
        tell(Findings::Faces {
            order: self.order.clone(),
            errors: problems.has_errors().then(|| quoted(&problems)),
            marks: self.marks.report(),
            words,
        });

        job.progress.step()?;
        let mut report = Report {
            problems: snapshot.problems.clone(),
            ..Report::default()
        };
        let outcome = pipeline::check(job, &mut report);
        let wrong_settings = report.note_outcome(outcome).err();
        job.progress.step()?;
        let mut problems = quoted(&report.problems);
        problems.extend(wrong_settings.as_deref().map(status::usage));
        tell(Findings::Whole {
            order: self.order.clone(),
            problems,
            is_readable: is_readable(&report.problems),
        });
        Ok(())
    }

    /// Keeps the marks of a language or an ink that is not shown up to date.
    fn mark_variant(&mut self, snapshot: &Snapshot, variant: &Variant) -> Result<(), Diagnostic> {
        let mut options = snapshot.job.options.clone();
        (options.edition.lang, options.edition.ink) = (Some(variant.0.clone()), variant.1);
        let (progress, mut report) = (snapshot.job.progress.clone(), Report::default());
        if let Ok(job) = Job::open(&snapshot.source, &options, progress, &mut report) {
            let record = Record::of_job(&job, &mut report.problems)?;
            if !report.problems.list().iter().any(is_unreadable) {
                self.marks.update(record, &job.game);
            }
        }
        Ok(())
    }
}

/// Draws every face. It gives their record, and the words on each item by its name.
fn draw_faces(job: &Job, problems: &mut Diagnostics) -> Result<(Record, Value), Diagnostic> {
    let (faces, words) = (FaceDigests::new(job, &job.pieces), Mutex::default());
    faces.complete_observed(problems, |piece, side, face| {
        if piece.copy == 1 {
            let text = printed_words::text(&face.nodes);
            let mut words = lock::<BTreeMap<String, [String; 2]>>(&words);
            words.entry(catalogue::name(&job.game, piece)).or_default()[side as usize] = text;
        }
    })?;
    let words = serde_json::to_value(&*lock(&words)).unwrap_or_default();
    Ok((Record::new(&faces), words))
}
