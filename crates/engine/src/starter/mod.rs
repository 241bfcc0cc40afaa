//! New game folders: a look with its sample or with a spreadsheet, or a copy of a built-in game.

mod colours;
mod finished;
mod from_sheet;
mod game_file;
mod look;
mod parts;
mod reading;
mod roles;

use std::sync::Arc;

use punchboard_base::files::{Bundle, GAME_FILE, Memory};
use punchboard_game::schema;
use punchboard_scene::font::Font;

pub use self::finished::SheetGrid;
pub use self::from_sheet::SheetChoice;
pub use self::look::Look;

/// The file beside a new game file that tells editors its keys.
const SCHEMA_FILE: &str = "game.schema.json";

/// The files of a game that is not yet written, by path.
pub struct Draft {
    files: Vec<(String, Vec<u8>)>,
    notes: Vec<String>,
}

impl Draft {
    /// A look's sample game, with a title and an id that are made of `name`.
    pub fn from_look(name: &str, look: &Look, bundle: &Bundle) -> Self {
        let mut draft = Self::of(&look.files(bundle));
        draft.set_key("id", &id(name).into());
        let title = title(name);
        if can_print(&title, bundle) {
            draft.set_key("title", &game_file::literal(&title));
        } else {
            draft.notes.push(format!(
                "The game has its look's title, because no bundled font can print `{title}`. \
                 Put a font in fonts/, and change `title` in {GAME_FILE}."
            ));
        }
        draft
    }

    /// A copy of these files, with the schema for editors.
    pub fn of(files: &Memory) -> Self {
        let files = files.iter();
        let mut draft = Self {
            files: files
                .map(|(path, bytes)| (path.into(), bytes.to_vec()))
                .collect(),
            notes: Vec::new(),
        };
        draft.edit(GAME_FILE, |text| {
            format!("#:schema ./{SCHEMA_FILE}\n{text}")
        });
        let schema = format!("{:#}\n", schema::json());
        draft.files.push((SCHEMA_FILE.into(), schema.into()));
        draft
    }

    /// Each file's path and content.
    pub fn files(&self) -> &[(String, Vec<u8>)] {
        &self.files
    }

    /// What to tell the user, such as the columns that are not printed. Each is whole sentences.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn text(&self, path: &str) -> String {
        let file = self.files.iter().find(|(known, _)| known == path);
        file.map(|(_, bytes)| String::from_utf8_lossy(bytes).into())
            .unwrap_or_default()
    }

    fn edit(&mut self, path: &str, change: impl FnOnce(&str) -> String) {
        if let Some((_, bytes)) = self.files.iter_mut().find(|(known, _)| known == path) {
            *bytes = change(&String::from_utf8_lossy(bytes)).into();
        }
    }

    fn remove(&mut self, path: &str) {
        self.files
            .retain(|(known, _)| !known.eq_ignore_ascii_case(path));
    }

    fn set_key(&mut self, key: &str, value: &toml::Value) {
        self.edit(GAME_FILE, |text| game_file::set(text, key, value));
    }

    fn add_key(&mut self, after: &str, key: &str, value: &toml::Value) {
        self.edit(GAME_FILE, |text| game_file::add(text, after, key, value));
    }
}

fn can_print(text: &str, bundle: &Bundle) -> bool {
    let fonts = bundle
        .fonts
        .iter()
        .flat_map(|bytes| Font::all_in(Arc::new(bytes.clone())));
    let fonts: Vec<_> = fonts.collect();
    text.chars().all(|c| fonts.iter().any(|font| font.has(c)))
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

/// A game's title: its name, as words unless it is written as a title already.
fn title(name: &str) -> String {
    if !name.contains(char::is_alphanumeric) {
        caption(&id(name))
    } else if name.contains(' ') && name.contains(char::is_uppercase) {
        name.trim().into()
    } else {
        caption(name)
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

/// A Jinja text that is safe in a game file and in an attribute of an SVG file.
fn quoted(text: &str) -> String {
    let escape = |c: char| {
        if c.is_control() || "'\"\\<>&{}%".contains(c) {
            format!("\\u{:04x}", c as u32)
        } else {
            c.into()
        }
    };
    format!("'{}'", text.chars().map(escape).collect::<String>())
}
