//! Reads a game file, with its spreadsheets, vars and languages, and keeps source positions.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

pub mod check;
mod context;
pub mod document;
pub mod exits;
mod jinja;
mod keys;
mod language;
mod load;
mod model;
mod overrides;
pub mod rules;
pub mod schema;
mod select;
pub mod sheet;
mod slips;
pub mod stock;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::files::{Bundle, Files, Source};
use punchboard_base::piece::{PieceId, Side};
use serde::{Deserialize, Serialize};

use self::context::Context;
use self::jinja::Engine;
use self::jinja::lines::{Origins, unmark};
pub use self::jinja::{is_markdown, text as printed};
pub use self::model::*;
use self::rules::Rules;

/// The choices that change what the pieces are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edition {
    pub lang: Option<String>,
    /// Overrides, each `KEY=VALUE`.
    pub set: Vec<String>,
    pub ink: Ink,
}

impl Edition {
    /// The flags that ask for it.
    pub fn flags(&self) -> Vec<String> {
        let lang = self.lang.iter().map(|code| format!("--lang {code}"));
        let ink = (self.ink == Ink::Low).then(|| "--ink low".into());
        lang.chain(self.set.iter().map(|pair| format!("--set {pair}")))
            .chain(ink)
            .collect()
    }
}

/// Why a game could not be read at all.
#[derive(Debug)]
pub enum Unread {
    /// The call was wrong: a language that the game lacks, or a `--set` with no `=`.
    Usage(String),
    /// The game is at fault, and the diagnostics say how.
    Broken,
}

/// A game, ready to check and draw.
pub struct Game {
    pub about: About,
    pub edition: Edition,
    pub vars: Value,
    pub components: Vec<Component>,
    /// The ids of the components that could not be read, whose faults are already reported.
    pub unread: Vec<Arc<str>>,
    pub files: Arc<dyn Files>,
    pub bundle: Arc<Bundle>,
    pub rules: Rules,
    engine: Engine,
    slips: slips::Slips,
}

/// What a template sees besides `game`, `vars`, `lang` and `ink`.
#[derive(Clone, Default)]
pub struct Scope<'a> {
    /// Gives `item`, `copy` and `piece`.
    pub face: Option<(PieceId, Side)>,
    /// Further names, such as `panel`.
    pub extra: &'a [(&'static str, Value)],
}

/// A template with its expressions worked out.
pub struct Rendered {
    pub text: String,
    /// Whether `copy` was read, so that another copy of the item may come out differently.
    pub reads_copy: bool,
    /// Where each line of Markdown was written; empty for SVG.
    pub origins: Origins,
}

impl Game {
    /// Reads as much of the game as can be read. A component that cannot be is reported and left out.
    pub fn load(
        source: &Source,
        edition: &Edition,
        problems: &mut Diagnostics,
    ) -> Result<Self, Unread> {
        load::game(source, edition, problems)
    }

    /// Renders an SVG template, or a Markdown one if its name ends in `.md`.
    ///
    /// Values are escaped so that they stay text; in SVG, a value's line break becomes `&#10;`. Every `text`,
    /// `flowRoot` and `image` tag in a template or in its includes gains `data-at="LINE:PATH"`, its source.
    pub fn render(&self, template: &FileRef, scope: &Scope) -> Result<Rendered, Diagnostic> {
        self.run(template, scope)
            .inspect_err(|error| self.slips.note(error, template, scope))
    }

    fn run(&self, template: &FileRef, scope: &Scope) -> Result<Rendered, Diagnostic> {
        let context = Arc::new(Context::new(self, scope));
        let text = self
            .engine
            .render(template, &Value::from_dyn_object(context.clone()))?;
        let (text, origins) = if is_markdown(&template.path) {
            unmark(&text)
        } else {
            (text, Origins::default())
        };
        Ok(Rendered {
            text,
            reads_copy: context.copy_was_read(),
            origins,
        })
    }

    /// What else the templates rendered so far have to report: each `t(…)` that lacks the chosen language,
    /// and the misspelt fields that follow the one at which a template stopped.
    pub fn render_warnings(&self) -> Vec<Diagnostic> {
        [self.engine.warnings(), self.slips.further(self)].concat()
    }

    pub fn component(&self, piece: PieceId) -> &Component {
        &self.components[piece.component as usize]
    }

    pub fn item(&self, piece: PieceId) -> &Item {
        &self.component(piece).items[piece.item as usize]
    }

    /// The first copy of every item that is printed at all.
    pub fn items(&self) -> impl Iterator<Item = PieceId> {
        (0..).zip(&self.components).flat_map(|(component, of)| {
            let printed = (0..).zip(&of.items).filter(|(_, item)| item.count > 0);
            printed.map(move |(item, _)| PieceId {
                component,
                item,
                copy: 1,
            })
        })
    }

    /// Every copy of every item.
    pub fn pieces(&self) -> impl Iterator<Item = PieceId> {
        self.items().flat_map(|first| {
            (1..=self.item(first).count).map(move |copy| PieceId { copy, ..first })
        })
    }
}
