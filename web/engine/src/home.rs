//! A session's game in memory. The worker's script stores what changes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::files::{Bundle, Bytes, GAME_FILE, Memory, Source};
use punchboard_base::parallel::lock;
use punchboard_editor::{EditableFolder, FileChange, Home, Refusal};

use crate::on_demand::{FetchedPatterns, read_pdf};

/// Where the site's zips have each kind of file.
const FONTS: &str = "fonts";
const TEMPLATES: &str = "templates";
const GAMES: &str = "games";
const PRESS_PROFILE: &str = "press-profile";

pub struct MemoryHome {
    pub files: Mutex<BTreeMap<String, Bytes>>,
    /// The paths that edits have changed since the script last asked.
    pub edited: Mutex<Vec<String>>,
    /// The site's own files that have come so far.
    pub shared: Mutex<BTreeMap<String, Bytes>>,
    bundle: Mutex<Arc<Bundle>>,
}

fn bundle_of(shared: &BTreeMap<String, Bytes>) -> Arc<Bundle> {
    let all: Memory = shared.clone().into_iter().collect();
    Arc::new(Bundle {
        fonts: all
            .folder(FONTS)
            .iter()
            .map(|(_, bytes)| bytes.clone())
            .collect(),
        templates: all.folder(TEMPLATES),
        press_profile: shared.get(PRESS_PROFILE).cloned().unwrap_or_default(),
        pdf_reader: read_pdf,
        hyphenator: &FetchedPatterns,
    })
}

impl MemoryHome {
    pub fn new() -> Self {
        Self {
            files: Mutex::default(),
            edited: Mutex::default(),
            shared: Mutex::default(),
            bundle: Mutex::new(bundle_of(&BTreeMap::new())),
        }
    }

    pub fn add_shared(&self, files: Vec<(String, Bytes)>) {
        let mut shared = lock(&self.shared);
        shared.extend(files);
        *lock(&self.bundle) = bundle_of(&shared);
    }

    pub fn set(&self, path: &str, content: Option<Bytes>) {
        match content {
            Some(bytes) => lock(&self.files).insert(path.into(), bytes),
            None => lock(&self.files).remove(path),
        };
    }
}

impl Home for MemoryHome {
    fn bundle(&self) -> Arc<Bundle> {
        lock(&self.bundle).clone()
    }

    fn open(&self) -> Option<Result<Source, Diagnostic>> {
        let files = lock(&self.files).clone();
        (!files.is_empty()).then(|| {
            let files: Memory = files.into_iter().collect();
            Ok(Source::new(Arc::new(files), GAME_FILE, self.bundle()))
        })
    }

    fn built_in_games(&self) -> Vec<(String, Memory)> {
        let shared: Memory = lock(&self.shared).clone().into_iter().collect();
        let games = shared.folder(GAMES);
        let paths = games.iter().filter_map(|(path, _)| path.split_once('/'));
        let names = paths.filter(|(_, rest)| *rest == GAME_FILE);
        names
            .map(|(name, _)| (name.into(), games.folder(name)))
            .collect()
    }

    fn folder(&self) -> Option<&dyn EditableFolder> {
        Some(self)
    }
}

impl EditableFolder for MemoryHome {
    fn game_file(&self) -> String {
        GAME_FILE.into()
    }

    fn list(&self) -> Result<Vec<(String, u64)>, Refusal> {
        let files = lock(&self.files);
        let entries = files
            .iter()
            .map(|(path, bytes)| (path.clone(), bytes.len() as u64));
        Ok(entries.collect())
    }

    fn read(&self, path: &str) -> Result<Option<Bytes>, Refusal> {
        Ok(lock(&self.files).get(path).cloned())
    }

    fn write(&self, changes: &[FileChange]) -> Result<(), Refusal> {
        for FileChange { path, before, .. } in changes {
            if self.read(path)? != *before {
                return Err(Refusal::conflict(path));
            }
        }
        for FileChange { path, after, .. } in changes {
            self.set(path, after.clone());
            lock(&self.edited).push(path.clone());
        }
        Ok(())
    }
}
