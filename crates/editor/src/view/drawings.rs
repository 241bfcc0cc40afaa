//! The drawings that the readings of a game share, for as long as their fonts and pictures stay.

use std::sync::{Arc, Mutex};

use punchboard_base::diagnostic::{Diagnostic, Span};
use punchboard_base::files::{Bytes, Files};
use punchboard_base::parallel::lock;
use punchboard_engine::draw::DrawCache;
use punchboard_game::Game;
use rustc_hash::FxHashSet;

/// How many times as much memory these drawings may take as a build's.
const CACHE_FACTOR: usize = 8;

type Paths = Arc<Mutex<FxHashSet<String>>>;

#[derive(Default)]
pub struct SharedDrawings {
    cache: Option<DrawCache>,
    /// The files and folders that went into the drawings.
    paths: Paths,
}

impl SharedDrawings {
    /// The cache for a game. From now on, the files that drawing it reads are noted.
    ///
    /// Its templates keep the files that it was read with, so editing one drops no drawing.
    pub fn cache_for(&mut self, game: &mut Game) -> &DrawCache {
        if self.cache.as_ref().is_some_and(|cache| !cache.suits(game)) {
            *self = Self::default();
        }
        game.files = Arc::new(Noting {
            files: game.files.clone(),
            paths: self.paths.clone(),
        });
        self.cache
            .get_or_insert_with(|| DrawCache::new(game, CACHE_FACTOR))
    }

    /// Drops the drawings if any file or folder that went into them has changed.
    pub fn forget_if(&mut self, has_changed: &dyn Fn(&str) -> bool) {
        if lock(&self.paths).iter().any(|path| has_changed(path)) {
            *self = Self::default();
        }
    }
}

/// Files that note each path that is asked for.
struct Noting {
    files: Arc<dyn Files>,
    paths: Paths,
}

impl Files for Noting {
    fn read(&self, path: &str, asked_by: &Span) -> Result<Bytes, Diagnostic> {
        lock(&self.paths).insert(path.into());
        self.files.read(path, asked_by)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        lock(&self.paths).insert(folder.into());
        self.files.list(folder)
    }
}
