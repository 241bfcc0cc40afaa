//! Keywords: the rows of `[tables.keywords]`, which style and explain words of a card's text.

mod apply;
mod glossary;
mod pattern;
mod read;
mod reminder;

use rustc_hash::FxHashMap;

pub use self::apply::UnknownKeyword;
use self::pattern::{Case, Match, Pattern};
use self::reminder::Reminder;
use crate::markdown::Style;

/// The id of the table that holds a game's keywords.
pub const TABLE_ID: &str = "keywords";

/// A game's keywords, in the chosen language.
#[derive(Debug, Default)]
pub struct Keywords {
    keywords: Vec<Keyword>,
    /// The forms by their first letter in lower case; under none, those that start with a
    /// parameter.
    forms_by_initial: FxHashMap<Option<char>, Vec<Form>>,
}

/// One row of the table.
#[derive(Debug)]
struct Keyword {
    key: String,
    name: Pattern,
    styles: Vec<Style>,
    /// An icon's `:name:`, or a picture's path.
    icon: Option<String>,
    /// Whether the icon stands in place of the name, and not before it.
    is_icon_only: bool,
    reminder: Option<Reminder>,
    /// What the glossary says in place of the reminder.
    definition: Option<Reminder>,
}

/// One way to write a keyword.
#[derive(Debug)]
struct Form {
    /// The keyword's place in the table.
    keyword: usize,
    pattern: Pattern,
    /// Whether it is the name, and not an inflected form.
    is_name: bool,
}

impl Keywords {
    /// The form that matches most of `text` from the byte `at`.
    fn longest_at(&self, text: &str, at: usize, case: Case) -> Option<(&Form, Match)> {
        let initial = text[at..].chars().next().map(pattern::lower);
        let forms = [initial, None]
            .into_iter()
            .filter_map(|initial| self.forms_by_initial.get(&initial))
            .flatten();
        let matches = forms.filter_map(|form| Some((form, form.pattern.match_at(text, at, case)?)));
        // Of two that are equally long, "Draw 2" is meant before "Draw {n}".
        matches.min_by_key(|(_, found)| (usize::MAX - found.end, found.arguments.len()))
    }
}
