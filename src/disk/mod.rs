//! Reads games and other files from the disk.

mod folder;
#[cfg(feature = "cli")]
pub mod named;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Span, nearest};
use punchboard_base::files::{GAME_FILE, Source, extension};

pub use self::folder::Folder;
#[cfg(feature = "cli")]
pub use self::folder::{contents, find};
use crate::built_in;

/// A game's files, ready to be read.
#[derive(Clone)]
pub struct Opened {
    pub source: Source,
    /// None unless they lie on disk.
    pub folder: Option<Arc<Folder>>,
}

impl Opened {
    /// Opens a folder, a `.toml` file or a built-in game, which may read files under `root`.
    pub fn game(game: &Path, root: Option<&Path>) -> Result<Self, Diagnostic> {
        let file = if game.is_dir() {
            folder::find(game, GAME_FILE)
        } else {
            toml_file(game)
        };
        if let Some(file) = file {
            return Self::beside(&file, root);
        }
        let source = game
            .to_str()
            .and_then(built_in::source)
            .ok_or_else(|| no_game(game))?;
        Ok(Self {
            source,
            folder: None,
        })
    }

    /// The folder of any file, with that file as its game file.
    pub fn beside(file: &Path, root: Option<&Path>) -> Result<Self, Diagnostic> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let folder = Arc::new(Folder::new(parent(file), root, &Span::line(&*name, 1))?);
        Ok(Self {
            source: Source::new(folder.clone(), &name, built_in::bundle()),
            folder: Some(folder),
        })
    }

    /// Every place on disk that was read, listed or looked for so far.
    pub fn touched(&self) -> Vec<PathBuf> {
        self.folder
            .as_deref()
            .map(Folder::touched)
            .unwrap_or_default()
    }
}

/// The folder that a file lies in, which is `.` for a bare name.
pub fn parent(file: &Path) -> &Path {
    file.parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."))
}

fn toml_file(path: &Path) -> Option<PathBuf> {
    (path.exists() && extension(&path.to_string_lossy()) == "toml").then(|| path.into())
}

fn no_game(game: &Path) -> Diagnostic {
    let name = game.to_string_lossy();
    let (fault, hint) = if game.is_dir() {
        let hint = "name a game's folder or .toml file, or start one with `punchboard new DIR`";
        (
            format!("the folder `{name}` has no {GAME_FILE}"),
            hint.into(),
        )
    } else if game.exists() {
        let hint =
            format!("to make a game of a spreadsheet, run `punchboard new DIR --from {name}`");
        (format!("`{name}` is not a .toml game file"), hint)
    } else {
        let hint = match nearest(&name, built_in::names()) {
            Some(near) => format!("did you mean the built-in game `{near}`?"),
            None => "check the path; `punchboard games` lists the built-in games".into(),
        };
        (
            format!("there is no folder, game file or built-in game `{name}`"),
            hint,
        )
    };
    Diagnostic::error(Code::MissingFile, &Span::line(&*name, 1), fault, hint)
}
