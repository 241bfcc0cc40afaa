//! Where a session's game lives: in a folder on disk, or in a browser's memory.

use std::sync::Arc;

use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::files::{Bundle, Bytes, Memory, Source};
use punchboard_engine::progress::{Progress, Unwatched};

use crate::refusal::Refusal;

/// The files that a session reads.
pub trait Home: Send + Sync {
    fn bundle(&self) -> Arc<Bundle>;

    /// The game as its files are now, or none if there is no game yet.
    fn open(&self) -> Option<Result<Source, Diagnostic>>;

    /// The built-in games by name, sorted.
    fn built_in_games(&self) -> Vec<(String, Memory)>;

    /// The game's folder, if the page may change it.
    fn folder(&self) -> Option<&dyn EditableFolder>;

    /// What the check of a new reading reports to. The checks of earlier ones may be cancelled.
    fn start_reading(&self) -> Arc<dyn Progress> {
        Arc::new(Unwatched)
    }

    /// Hears that the session has a new status.
    fn note_news(&self) {}
}

/// A game's folder. Paths start from it, have `/` between their parts, and have no `.` or `..`.
pub trait EditableFolder {
    /// The path of the game file, whether or not it exists.
    fn game_file(&self) -> String;

    /// Every file with its length, sorted by path, without hidden files and litter.
    fn list(&self) -> Result<Vec<(String, u64)>, Refusal>;

    /// A file's content, or none if it does not exist.
    fn read(&self, path: &str) -> Result<Option<Bytes>, Refusal>;

    /// Makes all the changes or none. A file that is not as it was `before` is a conflict.
    fn write(&self, changes: &[FileChange]) -> Result<(), Refusal>;
}

/// A file that is made, changed or removed. A content is none where the file does not exist.
#[derive(Clone, Debug, PartialEq)]
pub struct FileChange {
    pub path: String,
    pub before: Option<Bytes>,
    pub after: Option<Bytes>,
}

impl FileChange {
    pub fn reversed(&self) -> Self {
        Self {
            path: self.path.clone(),
            before: self.after.clone(),
            after: self.before.clone(),
        }
    }
}
