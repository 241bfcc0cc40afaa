//! The game's languages, and values that are tables by language.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};

use crate::document::{Content, Node};

const DEFAULT: &str = "en";

/// The languages that a game has, and the one that is being built.
#[derive(Clone, Debug)]
pub struct Languages {
    /// Never empty; the first is the default.
    pub all: Vec<String>,
    pub chosen: String,
}

impl Languages {
    /// Reads `game.languages`. A game without it has the languages of its title, or else English.
    pub fn read(game: Option<&Arc<Node>>, problems: &mut Diagnostics) -> Self {
        let get = |key| game.and_then(|game| game.get(key));
        let mut all: Vec<String> = match get("languages") {
            Some(list) => {
                let nodes = match &list.content {
                    Content::List(nodes) => nodes.as_slice(),
                    _ => std::slice::from_ref(list),
                };
                nodes
                    .iter()
                    .filter_map(|node| problems.ok(code(node)))
                    .collect()
            }
            None => {
                let entries = get("title").map_or(&[][..], |title| title.entries());
                entries
                    .iter()
                    .filter(|entry| is_code(&entry.key))
                    .map(|entry| entry.key.to_string())
                    .collect()
            }
        };
        if all.is_empty() {
            all.push(DEFAULT.into());
        }
        Self {
            chosen: all[0].clone(),
            all,
        }
    }

    /// Chooses the language that `--lang` names.
    pub fn choose(&mut self, wanted: &str) -> Result<(), String> {
        let found = self
            .all
            .iter()
            .find(|code| code.eq_ignore_ascii_case(wanted));
        let all = self.all.join(", ");
        let problem = || {
            format!(
                "the game has no language `{wanted}`; it has {all}, and `game.languages` may list more"
            )
        };
        self.chosen = found.ok_or_else(problem)?.clone();
        Ok(())
    }

    pub fn has(&self, code: &str) -> bool {
        self.all.iter().any(|known| known == code)
    }

    /// The chosen language, then those that stand in for it.
    pub fn by_preference(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.chosen)
            .chain(&self.all)
            .map(String::as_str)
    }

    /// Whether this is a table by language. It may hold texts in languages that the game does not
    /// list yet.
    pub fn is_table(&self, node: &Node) -> bool {
        let is_text = |node: &Node| node.plain().is_some_and(|value| value.as_str().is_some());
        let is_unlisted = |key: &str| is_code(key) && key != "id" && key.len() != 3;
        let mut entries = node.entries().iter();
        entries
            .all(|entry| self.has(&entry.key) || (is_unlisted(&entry.key) && is_text(&entry.node)))
            && node.entries().iter().any(|entry| self.has(&entry.key))
    }

    /// The warning for a text that has to be shown in `instead`.
    pub fn missing(&self, span: &Span, instead: &str) -> Diagnostic {
        let fault = format!(
            "there is no `{}` translation, so `{instead}` is used",
            self.chosen
        );
        Diagnostic::warning(
            Code::MissingTranslation,
            span,
            fault,
            format!("add {} = \"…\"", self.chosen),
        )
    }
}

fn code(node: &Node) -> Result<String, Diagnostic> {
    let code = node
        .plain()
        .and_then(|value| value.as_str())
        .filter(|code| is_code(code));
    let hint = "list codes, as in languages = [\"en\", \"pt-BR\"]";
    code.map(String::from).ok_or_else(|| {
        Diagnostic::error(
            Code::BadValue,
            &node.span,
            "this is not a language code",
            hint,
        )
    })
}

/// Whether it has the form of `en`, `ast` or `pt-BR`.
fn is_code(text: &str) -> bool {
    let (language, region) = text.split_once(['-', '_']).unwrap_or((text, ""));
    (2..=3).contains(&language.len())
        && language.bytes().all(|b| b.is_ascii_alphabetic())
        && region
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || b == b'-')
}
