//! The games and templates that are embedded in the program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::memory::Memory;
use super::{Files, GAME_FILE};

/// What the path of a shared template starts with.
pub const SHARED: &str = "punchboard:";

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The files of an embedded folder, each with its path from that folder.
pub type Folder = Vec<(String, &'static [u8])>;

/// The names of the built-in games, sorted.
pub fn names() -> Vec<&'static str> {
    let games = GAMES.dirs().filter(|dir| dir.contains(dir.path().join(GAME_FILE)));
    let mut names: Vec<_> = games.filter_map(|dir| dir.path().to_str()).collect();
    names.sort_unstable();
    names
}

/// The files of a built-in game.
pub fn game(name: &str) -> Option<Folder> {
    let name = names().into_iter().find(|known| known.eq_ignore_ascii_case(name))?;
    GAMES.get_dir(name).map(files)
}

/// The files of one folder of the shared templates.
pub fn templates(folder: &str) -> Folder {
    TEMPLATES.get_dir(folder).map(files).unwrap_or_default()
}

pub(super) fn shared() -> &'static impl Files {
    static FILES: LazyLock<Memory> = LazyLock::new(|| Memory::embedded(files(&TEMPLATES)));
    &*FILES
}

fn files(top: &'static Dir) -> Folder {
    let (mut found, mut folders) = (Folder::new(), vec![top]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        found.extend(folder.files().filter_map(|file| {
            let path = file.path().strip_prefix(top.path()).ok()?;
            Some((path.to_string_lossy().replace('\\', "/"), file.contents()))
        }));
    }
    found.sort_unstable();
    found
}
