//! New game folders: the starter, a copy of a built-in game, or a first deck from a spreadsheet.

mod first_deck;
mod reading;
mod roles;

use punchboard_base::files::{Bundle, GAME_FILE, Memory};
use punchboard_game::schema;

pub use self::first_deck::first_deck;

/// The file beside a new game file that tells editors its keys.
const SCHEMA_FILE: &str = "game.schema.json";

/// The files of a game that is not yet written, by path.
pub struct Draft(Vec<(String, Vec<u8>)>);

impl Draft {
    /// The starter game, with an id that is made of `name`.
    pub fn starter(name: &str, bundle: &Bundle) -> Self {
        let mut draft = Self::of(&bundle.templates.folder("starter"));
        let id = format!("{:<15}", format!("id = \"{}\"", id(name)));
        draft.edit(GAME_FILE, |text| text.replacen("id = \"moonwood\"", &id, 1));
        draft
    }

    /// A copy of these files, with the schema for editors.
    pub fn of(files: &Memory) -> Self {
        let mut draft = Self(
            files
                .iter()
                .map(|(path, bytes)| (path.into(), bytes.to_vec()))
                .collect(),
        );
        draft.edit(GAME_FILE, |text| {
            format!("#:schema ./{SCHEMA_FILE}\n{text}")
        });
        draft
            .0
            .push((SCHEMA_FILE.into(), format!("{:#}\n", schema::json()).into()));
        draft
    }

    fn edit(&mut self, path: &str, change: impl FnOnce(&str) -> String) {
        if let Some((_, bytes)) = self.0.iter_mut().find(|(known, _)| known == path) {
            *bytes = change(&String::from_utf8_lossy(bytes)).into();
        }
    }

    /// Each file's path and content.
    pub fn files(&self) -> &[(String, Vec<u8>)] {
        &self.0
    }
}

/// A game's id: the letters and digits of its name, in lower case.
fn id(name: &str) -> String {
    let words: Vec<_> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "my-game".into()
    } else {
        words.join("-").to_lowercase()
    }
}

/// A name such as `gold_cost` or `my-game` as words.
fn caption(name: &str) -> String {
    let words = name.replace(['_', '-'], " ");
    let mut chars = words.trim().chars();
    let capitals = if chars.clone().count() <= 2 { 2 } else { 1 };
    let start: String = chars
        .by_ref()
        .take(capitals)
        .flat_map(char::to_uppercase)
        .collect();
    start + chars.as_str()
}
