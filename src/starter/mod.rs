//! New game folders: the starter, a copy of a built-in game, or a first deck from a spreadsheet.

mod first_deck;
mod roles;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use self::first_deck::{first_deck, is_beside};
use crate::files::{GAME_FILE, builtin};
use crate::game::schema;

/// The file beside a new game file that tells editors its keys.
const SCHEMA_FILE: &str = "game.schema.json";

/// The files of a game that is not yet written, by path.
pub struct Draft(Vec<(String, Vec<u8>)>);

impl Draft {
    /// The starter game, named after its folder.
    pub fn starter(folder: &Path) -> Self {
        let mut draft = Self::of(builtin::templates("starter"));
        let id = format!("{:<15}", format!("id = \"{}\"", id(&folder_name(folder))));
        draft.edit(GAME_FILE, |text| text.replacen("id = \"moonwood\"", &id, 1));
        draft
    }

    /// A copy of a built-in game.
    pub fn built_in(name: &str) -> Option<Self> {
        builtin::game(name).map(Self::of)
    }

    fn of(files: builtin::Folder) -> Self {
        let mut draft = Self(files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect());
        draft.edit(GAME_FILE, |text| format!("#:schema ./{SCHEMA_FILE}\n{text}"));
        draft.0.push((SCHEMA_FILE.into(), format!("{:#}\n", schema::json()).into()));
        draft
    }

    fn edit(&mut self, path: &str, change: impl FnOnce(&str) -> String) {
        if let Some((_, bytes)) = self.0.iter_mut().find(|(known, _)| known == path) {
            *bytes = change(&String::from_utf8_lossy(bytes)).into();
        }
    }

    /// Writes every file or none, and never over another. Gives the paths that were written.
    pub fn write(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut written = Vec::new();
        for (path, bytes) in &self.0 {
            let path = folder.join(path);
            let created =
                fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| File::create_new(&path));
            let outcome = created.and_then(|mut file| {
                written.push(path.clone());
                file.write_all(bytes)
            });
            if let Err(why) = outcome {
                written.iter().for_each(|path| drop(fs::remove_file(path)));
                return Err(io::Error::new(
                    why.kind(),
                    format!("cannot create {}: {}", path.display(), why.kind()),
                ));
            }
        }
        Ok(written)
    }
}

fn folder_name(folder: &Path) -> String {
    let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
    real.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A game's id: the letters and digits of its name, in lower case.
fn id(name: &str) -> String {
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "my-game".into() } else { words.join("-").to_lowercase() }
}

/// A name such as `gold_cost` or `my-game` as words.
fn caption(name: &str) -> String {
    let words = name.replace(['_', '-'], " ");
    let mut chars = words.trim().chars();
    let capitals = if chars.clone().count() <= 2 { 2 } else { 1 };
    let start: String = chars.by_ref().take(capitals).flat_map(char::to_uppercase).collect();
    start + chars.as_str()
}
