//! The one folder that `edit` may write to.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use punchboard_base::diagnostic::Span;
use punchboard_base::digest::Digest;
use punchboard_base::files::{Bytes, GAME_FILE, extension, is_litter};
use punchboard_base::parallel::lock;
use punchboard_editor::{EditableFolder, FileChange, Reason, Refusal};
use rustc_hash::FxHashMap;

use crate::disk;
use crate::staging::{self, Staging};

/// A folder with more is taken to hold other things than a game.
const MOST_FILES: usize = 20_000;
/// Where `build` writes, if it is run in the game's folder.
const OUTPUT: &str = "output";

pub struct GameFolder {
    /// It is absolute and free of links, and may not exist yet.
    top: PathBuf,
    /// The game file, if the command named one and not a folder.
    named_file: Option<String>,
    /// What the editor last wrote to each place. It is none for a file that was removed.
    written: Mutex<FxHashMap<PathBuf, Option<Digest>>>,
}

impl GameFolder {
    /// The folder of a game, as a command names it.
    pub fn of(game: &Path) -> Self {
        let is_file = !game.is_dir() && extension(&game.to_string_lossy()) == "toml";
        let name = game.file_name().filter(|_| is_file);
        let folder = if is_file { disk::parent(game) } else { game };
        Self {
            top: real(&std::path::absolute(folder).unwrap_or_else(|_| folder.into())),
            named_file: name.map(|name| name.to_string_lossy().into()),
            written: Mutex::default(),
        }
    }

    pub fn has_game(&self) -> bool {
        self.place(&self.game_file()).exists()
    }

    /// Where a path of the game leads, before any link is followed.
    pub fn place(&self, path: &str) -> PathBuf {
        let mut place = self.top.clone();
        for step in Path::new(&path.replace('\\', "/")).components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir => drop(place.pop()),
                step => place.push(step),
            }
        }
        place
    }

    /// Whether a change that the system reports is one of the editor's, which the session knows.
    pub fn is_own_work(&self, place: &Path) -> bool {
        if staging::is_in_stage(place) {
            return true;
        }
        let mut written = lock(&self.written);
        let Some(expected) = written.get(place) else {
            return false;
        };
        let is_own = fs::read(place).ok().map(|bytes| Digest::of(&bytes)) == *expected;
        if !is_own {
            written.remove(place);
        }
        is_own
    }

    /// Where a path really leads, unless a link takes it out of the folder or to a hidden file.
    fn locate(&self, path: &str) -> Result<PathBuf, Refusal> {
        let place = real(&self.place(path));
        let inside = place.strip_prefix(&self.top).ok();
        let is_hidden = |name: &std::ffi::OsStr| name.to_string_lossy().starts_with('.');
        let is_allowed = inside.is_some_and(|inside| !inside.iter().any(is_hidden));
        if !is_allowed || place.ancestors().any(Path::is_symlink) {
            let message = format!("{path} is a link that leads out of the game's own files");
            return Err(Refusal::new(Reason::ReadOnly, message));
        }
        Ok(place)
    }

    fn add_files(&self, folder: &str, files: &mut Vec<(String, u64)>) -> Result<(), Refusal> {
        for entry in fs::read_dir(self.place(folder))
            .into_iter()
            .flatten()
            .flatten()
        {
            let Ok(name) = entry.file_name().into_string() else {
                continue;
            };
            let path = format!("{folder}{name}");
            if name.starts_with('.') || is_litter(&name) || path == OUTPUT {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_files(&format!("{path}/"), files)?;
            } else if let Some(about) = self
                .locate(&path)
                .ok()
                .and_then(|real| real.metadata().ok())
                && about.is_file()
            {
                files.push((path, about.len()));
            }
            if files.len() > MOST_FILES {
                return Err(Refusal::failed(format!(
                    "the game's folder has more than {MOST_FILES} files; give it one of its own"
                )));
            }
        }
        Ok(())
    }
}

impl EditableFolder for GameFolder {
    fn game_file(&self) -> String {
        let found = || {
            Some(
                disk::find(&self.top, GAME_FILE)?
                    .file_name()?
                    .to_str()?
                    .into(),
            )
        };
        self.named_file
            .clone()
            .or_else(found)
            .unwrap_or(GAME_FILE.into())
    }

    fn list(&self) -> Result<Vec<(String, u64)>, Refusal> {
        let mut files = Vec::new();
        self.add_files("", &mut files)?;
        files.sort();
        Ok(files)
    }

    fn read(&self, path: &str) -> Result<Option<Bytes>, Refusal> {
        let place = self.locate(path)?;
        if !place.exists() {
            return Ok(None);
        }
        let bytes =
            disk::contents(&place).map_err(|why| why.explain(path, &Span::line(path, 1)))?;
        Ok(Some(bytes.into()))
    }

    fn write(&self, changes: &[FileChange]) -> Result<(), Refusal> {
        let unwritable = |problem: punchboard_base::diagnostic::Diagnostic| {
            let message = format!("{}; {}", problem.message(), problem.hint());
            Refusal::new(Reason::Unwritable, message)
        };
        let mut edits = Vec::new();
        for FileChange { path, after, .. } in changes {
            edits.push((self.locate(path)?, after.as_deref()));
        }
        let staging = Staging::new(&self.top);
        let staged = staging.stage_edits(&edits).map_err(unwritable)?;
        // The slow part is done, so there is next to no time for another change after this look.
        for FileChange { path, before, .. } in changes {
            if self.read(path)? != *before {
                return Err(Refusal::conflict(path));
            }
        }
        let digests = edits
            .iter()
            .map(|(place, after)| (place.clone(), after.map(Digest::of)));
        lock(&self.written).extend(digests);
        staged.put_in_place().map_err(unwritable)
    }
}

/// A path with the links resolved in as much of it as exists.
fn real(path: &Path) -> PathBuf {
    let resolve = |existing: &Path| {
        let mut real = existing.canonicalize().ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    };
    path.ancestors()
        .find_map(resolve)
        .unwrap_or_else(|| path.into())
}
