//! The looks that a new game can start from, as `templates/looks/looks.toml` lists them.

use std::collections::BTreeMap;

use punchboard_base::diagnostic::choose;
use punchboard_base::files::{Bundle, Memory};
use serde::Deserialize;

const FOLDER: &str = "looks";
const LIST: &str = "looks/looks.toml";

/// A sample game whose templates are finished drawings.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    name: String,
    /// By language.
    pub title: BTreeMap<String, String>,
    /// One line for each language.
    description: BTreeMap<String, String>,
    sheet: Option<Room>,
    /// Why the look takes no spreadsheet.
    #[serde(default)]
    no_sheet: String,
}

/// Where a look draws a spreadsheet's rows, and how much of each it can show.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Room {
    pub template: String,
    /// The look's own spreadsheet.
    pub sample: String,
    pub stats: usize,
    pub longest: Longest,
    pub text: Option<TextRoom>,
}

/// The most letters in each part.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Longest {
    pub title: usize,
    pub kind: usize,
    pub badge: usize,
    pub stat: usize,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TextRoom {
    /// The letters of running text that the look's own size holds at a readable size.
    pub letters: usize,
    pub larger_size: [String; 2],
}

#[derive(Deserialize)]
struct List {
    look: Vec<Look>,
}

impl Look {
    /// The name of the look for a game that has no spreadsheet yet.
    pub const DEFAULT: &str = "storybook";
    /// The name of the look for a spreadsheet.
    pub const DEFAULT_FOR_SHEET: &str = "trading";

    /// Every look, in the order in which to offer them.
    pub fn all(bundle: &Bundle) -> Vec<Self> {
        let file = bundle.templates.iter().find(|(path, _)| *path == LIST);
        let list = file.and_then(|(_, bytes)| toml::from_slice::<List>(bytes).ok());
        list.map(|list| list.look).unwrap_or_default()
    }

    /// The look with this name. The error suggests a name that there is.
    pub fn named(name: &str, bundle: &Bundle) -> Result<Self, String> {
        let all = Self::all(bundle);
        let choices: Vec<_> = all.iter().map(|look| (look.name(), look)).collect();
        choose(&name.to_lowercase(), "a look", &choices).cloned()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line about the look, in a language such as `fr` or `fr-CA`, or else in English.
    pub fn description(&self, language: &str) -> &str {
        let main = language.split('-').next().unwrap_or(language);
        let line = self.description.get(main);
        line.or_else(|| self.description.get("en"))
            .map_or("", String::as_str)
    }

    /// Whether the look can draw a user's spreadsheet.
    pub fn takes_sheet(&self) -> bool {
        self.sheet.is_some()
    }

    /// The room for a spreadsheet's columns. The error says why there is none.
    pub(super) fn room(&self, bundle: &Bundle) -> Result<&Room, String> {
        self.sheet.as_ref().ok_or_else(|| {
            let all = Self::all(bundle);
            let others = all.iter().filter(|look| look.takes_sheet());
            let others: Vec<_> = others.map(Self::name).collect();
            format!(
                "the look `{}` takes no spreadsheet, because {}; these do: {}",
                self.name,
                self.no_sheet,
                others.join(", ")
            )
        })
    }

    pub(super) fn files(&self, bundle: &Bundle) -> Memory {
        bundle.templates.folder(FOLDER).folder(&self.name)
    }
}
