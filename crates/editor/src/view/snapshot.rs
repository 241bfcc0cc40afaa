//! One reading of a game, which draws its pictures when they are asked for.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics};
use punchboard_base::digest::Digest;
use punchboard_base::files::{Bytes, Source};
use punchboard_base::piece::PieceId;
use punchboard_engine::job::{Job, Options};
use punchboard_engine::progress::Progress;
use punchboard_engine::report::{Report, Stop};
use punchboard_game::Game;
use rustc_hash::FxHashMap;

use super::catalogue::{self, name};
use super::drawings::SharedDrawings;
use super::var_controls::{self, VarControl};

pub struct Snapshot {
    pub job: Job,
    pub source: Source,
    /// What reading it found.
    pub problems: Diagnostics,
    /// Whether reading it went without an error.
    pub is_whole: bool,
    pub controls: Vec<VarControl>,
    /// The JSON that lists its pieces and its vars, and the digest of that.
    pub catalogue: Bytes,
    pub catalogue_digest: Digest,
    /// The first copy of each item, by its name.
    items: FxHashMap<String, PieceId>,
}

impl Snapshot {
    /// Lays out a game that was just read, and draws nothing yet.
    pub fn new(
        mut game: Game,
        source: &Source,
        options: &Options,
        drawings: &mut SharedDrawings,
        progress: Arc<dyn Progress>,
        report: &mut Report,
    ) -> Result<Self, Stop> {
        let is_whole = !report.problems.has_errors();
        let cache = drawings.cache_for(&mut game);
        let job = Job::new(game, options, cache, progress, report)?;

        let firsts = job.pieces.iter().filter(|piece| piece.copy == 1);
        let firsts: Vec<PieceId> = firsts.copied().collect();
        let controls = var_controls::find(source, &job.game);
        let catalogue = catalogue::write(&job.game, &firsts, job.kit().ok(), &controls).to_string();
        let named = firsts.iter().map(|piece| (name(&job.game, *piece), *piece));
        Ok(Self {
            source: source.clone(),
            problems: report.problems.clone(),
            catalogue_digest: Digest::of(catalogue.as_bytes()),
            catalogue: catalogue.into(),
            items: named.collect(),
            is_whole,
            controls,
            job,
        })
    }

    /// A copy of the item `COMPONENT/ITEM`.
    pub fn piece(&self, name: &str, copy: u32) -> Option<PieceId> {
        let first = *self.items.get(name)?;
        (1..=self.job.game.item(first).count)
            .contains(&copy)
            .then_some(PieceId { copy, ..first })
    }
}

/// Whether a file cannot be made sense of, so that what is drawn from it is not worth showing.
pub fn is_unreadable(problem: &Diagnostic) -> bool {
    problem.is_error() && matches!(problem.0.code, Code::Syntax | Code::Template)
}
