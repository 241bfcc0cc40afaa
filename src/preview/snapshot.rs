//! One reading of a game, which draws its pictures when they are asked for.

use std::path::PathBuf;
use std::sync::Arc;

use axum::body::Bytes;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics};
use punchboard_base::digest::Digest;
use punchboard_base::files::Source;
use punchboard_base::piece::PieceId;
use punchboard_engine::draw::DrawCache;
use punchboard_engine::job::{self, Job};
use punchboard_engine::progress::Progress;
use punchboard_engine::report::{Report, Stop};
use punchboard_game::Game;
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalogue::{self, name};
use super::var_controls::{self, VarControl};
use crate::disk::Folder;
use crate::project::Project;

/// How many times as much memory the preview's drawings may take as a build's.
const CACHE_FACTOR: usize = 8;

pub struct Snapshot {
    pub job: Job,
    /// The game file, its spreadsheets and its templates. Fonts and pictures come through the
    /// game's `files`.
    pub source: Source,
    /// What reading it found.
    pub problems: Diagnostics,
    /// Whether reading it went without an error.
    pub is_whole: bool,
    pub controls: Vec<VarControl>,
    /// The JSON that lists its pieces and its vars, and the digest of that.
    pub catalogue: Bytes,
    pub catalogue_digest: Digest,
    /// The first copy of each item that is printed, by its name.
    items: FxHashMap<String, PieceId>,
}

impl Snapshot {
    /// Reads the game, and draws nothing yet.
    pub fn read(
        project: &Project,
        source: &Source,
        drawings: &mut SharedDrawings,
        progress: Arc<dyn Progress>,
        report: &mut Report,
    ) -> Result<Self, Stop> {
        let mut game = job::load(source, &project.options.edition, report)?;
        let is_whole = !report.problems.has_errors();
        // Templates keep the files that the game was read with, so these learn what drawing alone
        // reads.
        let for_drawing = project.open()?;
        game.files = for_drawing.source.files;
        drawings.folders.extend(for_drawing.folder);
        let cache = drawings.cache_for(&game);
        let job = Job::new(game, &project.options, cache, progress, report)?;

        let firsts: Vec<PieceId> = job
            .pieces
            .iter()
            .copied()
            .filter(|piece| piece.copy == 1)
            .collect();
        let controls = var_controls::find(source, &job.game);
        let catalogue = catalogue::write(&job.game, &firsts, job.kit().ok(), &controls).to_string();
        Ok(Self {
            source: source.clone(),
            problems: report.problems.clone(),
            catalogue_digest: Digest::of(catalogue.as_bytes()),
            catalogue: catalogue.into(),
            items: firsts
                .iter()
                .map(|piece| (name(&job.game, *piece), *piece))
                .collect(),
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

/// The drawings that snapshots share, and the fonts and pictures that went into them.
#[derive(Default)]
pub struct SharedDrawings {
    cache: Option<DrawCache>,
    /// The folders of the snapshots that may still draw.
    folders: Vec<Arc<Folder>>,
    places: FxHashSet<PathBuf>,
}

impl SharedDrawings {
    fn cache_for(&mut self, game: &Game) -> &DrawCache {
        self.cache.take_if(|cache| !cache.suits(game));
        self.cache
            .get_or_insert_with(|| DrawCache::new(game, CACHE_FACTOR))
    }

    /// The places on disk that the drawings depend on.
    pub fn places(&mut self) -> &FxHashSet<PathBuf> {
        self.folders.retain(|folder| {
            let is_in_use = Arc::strong_count(folder) > 1;
            self.places.extend(folder.touched());
            is_in_use
        });
        &self.places
    }

    pub fn forget(&mut self) {
        self.cache = None;
    }
}
