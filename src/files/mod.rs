//! The one way in which the library reads a game's files.

use std::path::PathBuf;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Span};

/// A folder on disk, a built-in game or a test's memory.
///
/// Paths are relative to the game file. One that starts with `punchboard:` names a file of the shared
/// `templates/` folder.
pub trait Files: Send + Sync {
    /// The whole file. A failure points at `asked_by`, the place that names the file.
    fn read(&self, path: &str, asked_by: &Span) -> Result<Arc<Vec<u8>>, Diagnostic>;

    /// The paths of the files directly in a folder, sorted; none if there is no such folder.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Every place on disk that was read, listed or looked for so far.
    fn touched(&self) -> Vec<PathBuf>;
}

/// A file as text, whatever its encoding and line ends.
pub fn read_text(files: &dyn Files, path: &str, asked_by: &Span) -> Result<String, Diagnostic> {
    Ok(String::from_utf8_lossy(&files.read(path, asked_by)?).into_owned())
}

/// A game's files, with the name of its game file among them.
#[derive(Clone)]
pub struct Source {
    pub files: Arc<dyn Files>,
    pub game_file: String,
}

impl Source {
    /// Opens a folder, a `.toml` file or a built-in game, which may read files under `root`.
    pub fn open(_game: &std::path::Path, _root: Option<&std::path::Path>) -> Result<Self, Diagnostic> {
        todo!()
    }

    /// Files held in memory, whose game file is `game.toml`.
    pub fn memory(_files: &[(&str, &[u8])]) -> Self {
        todo!()
    }
}
