//! The one way in which the library reads a game's files.

pub mod builtin;
mod disk;
mod memory;
mod path;
pub mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::disk::Disk;
pub use self::disk::read_file;
use self::memory::Memory;
pub use self::text::read_text;
use crate::diagnostic::{Code, Diagnostic, Span, nearest};

/// The name of the game file in a game's folder.
pub const GAME_FILE: &str = "game.toml";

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

/// A game's files, with the name of its game file among them.
#[derive(Clone)]
pub struct Source {
    pub files: Arc<dyn Files>,
    pub game_file: String,
}

impl Source {
    /// Opens a folder, a `.toml` file or a built-in game, which may read files under `root`.
    pub fn open(game: &Path, root: Option<&Path>) -> Result<Self, Diagnostic> {
        let file = if game.is_dir() { disk::find(game, GAME_FILE) } else { toml_file(game) };
        match file {
            Some(file) => Self::beside(&file, root),
            None => game.to_str().and_then(Self::built_in).ok_or_else(|| no_game(game)),
        }
    }

    /// The folder of any file, with that file as its game file.
    pub fn beside(file: &Path, root: Option<&Path>) -> Result<Self, Diagnostic> {
        let folder = file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self::new(Disk::new(folder, root, &Span::line(&*name, 1))?, &name))
    }

    pub fn built_in(name: &str) -> Option<Self> {
        builtin::game(name).map(|files| Self::new(Memory::embedded(files), GAME_FILE))
    }

    /// Files held in memory, whose game file is `game.toml`.
    pub fn memory(files: &[(&str, &[u8])]) -> Self {
        Self::new(Memory::copied(files), GAME_FILE)
    }

    fn new(files: impl Files + 'static, game_file: &str) -> Self {
        Self { files: Arc::new(WithShared(files)), game_file: game_file.into() }
    }
}

fn toml_file(path: &Path) -> Option<PathBuf> {
    (path.exists() && extension(&path.to_string_lossy()) == "toml").then(|| path.into())
}

/// What follows the last dot of a file's name, in lower case.
pub fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Finds the lines that diagnostics point at, and reads each file once.
pub struct Quoter<'f> {
    files: Option<&'f dyn Files>,
    texts: FxHashMap<Arc<str>, Option<String>>,
}

impl<'f> Quoter<'f> {
    /// Without `files`, it finds nothing.
    pub fn new(files: Option<&'f dyn Files>) -> Self {
        Self { files, texts: FxHashMap::default() }
    }

    /// The line at fault, if its file counts lines and not rows.
    pub fn line(&mut self, problem: &Diagnostic) -> Option<&str> {
        let span = &problem.0.span;
        let files = self.files.filter(|_| ["toml", "svg", "md"].contains(&&*extension(&span.file)))?;
        let text =
            self.texts.entry(span.file.clone()).or_insert_with(|| read_text(files, &span.file, span).ok());
        text.as_ref()?.lines().nth(span.line.checked_sub(1)? as usize)
    }
}

fn no_game(game: &Path) -> Diagnostic {
    let name = game.to_string_lossy();
    let (fault, hint) = if game.is_dir() {
        let hint = "name a game's folder or .toml file, or start one with `punchboard new DIR`";
        (format!("the folder `{name}` has no {GAME_FILE}"), hint.into())
    } else if game.exists() {
        let hint = format!("to make a game of a spreadsheet, run `punchboard new DIR --from {name}`");
        (format!("`{name}` is not a .toml game file"), hint)
    } else {
        let hint = match nearest(&name, builtin::names()) {
            Some(near) => format!("did you mean the built-in game `{near}`?"),
            None => "check the path; `punchboard games` lists the built-in games".into(),
        };
        (format!("there is no folder, game file or built-in game `{name}`"), hint)
    };
    Diagnostic::error(Code::MissingFile, &Span::line(&*name, 1), fault, hint)
}

/// A game's own files, and the shared templates beside them.
struct WithShared<F>(F);

impl<F: Files> Files for WithShared<F> {
    fn read(&self, path: &str, asked_by: &Span) -> Result<Arc<Vec<u8>>, Diagnostic> {
        match path.strip_prefix(builtin::SHARED) {
            Some(path) => builtin::shared().read(path, asked_by),
            None => self.0.read(path, asked_by),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(folder) = folder.strip_prefix(builtin::SHARED) else { return self.0.list(folder) };
        builtin::shared().list(folder).iter().map(|path| [builtin::SHARED, path].concat()).collect()
    }

    fn touched(&self) -> Vec<PathBuf> {
        self.0.touched()
    }
}
