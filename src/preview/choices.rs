//! What the page's controls may change. The game's place and its root are not among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use punchboard_game::Ink;
use punchboard_impose::{Print, Sides};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::snapshot::Snapshot;
use crate::built_in;
use crate::project::Project;

/// Each one that is there overrides the command line.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// A built-in game, where they are on offer.
    pub game: Option<String>,
    lang: Option<String>,
    paper: Option<String>,
    sides: Option<Sides>,
    ink: Option<Ink>,
    /// By their keys for `--set`.
    vars: BTreeMap<String, Value>,
}

impl Choices {
    /// Refuses whatever the page does not offer. What was `earlier` accepted may stay.
    pub fn validate(
        &self,
        earlier: &Self,
        shown: Option<&Snapshot>,
        offers_built_in: bool,
    ) -> Result<(), String> {
        if self
            .game
            .as_deref()
            .is_some_and(|name| !offers_built_in || !built_in::names().contains(&name))
        {
            return Err("that game is not on offer".into());
        }
        let is_same_game = self.game == earlier.game;
        let shown = shown.filter(|_| is_same_game);
        if let Some(code) = self
            .lang
            .as_ref()
            .filter(|_| !is_same_game || self.lang != earlier.lang)
        {
            let is_known = shown.is_some_and(|shown| shown.job.game.about.languages.contains(code));
            if !is_known {
                return Err("the game does not have that language".into());
            }
        }
        self.paper
            .as_deref()
            .map(punchboard_impose::paper)
            .transpose()?;
        let is_new = |(key, value): &(&String, &Value)| {
            !is_same_game || earlier.vars.get(*key) != Some(value)
        };
        self.vars
            .iter()
            .filter(is_new)
            .try_for_each(|(key, value)| {
                let control = shown
                    .and_then(|shown| shown.controls.iter().find(|control| control.key == *key));
                control
                    .ok_or_else(|| format!("`{key}` is not a var that the page can set"))?
                    .validate(value)
            })
    }

    /// The project of the command line, with these choices laid over it.
    pub fn apply(&self, base: &Project) -> Project {
        let mut project = base.clone();
        project.options.print = self.print(&base.options.print);
        if let Some(name) = &self.game {
            project.in_memory = built_in::game(name).map(Arc::new);
        }
        project.options.edition.lang = self.lang.clone().or(project.options.edition.lang);
        project.options.edition.ink = self.ink.unwrap_or(project.options.edition.ink);
        // These values are written alike in JSON and in TOML.
        project.options.edition.set.extend(
            self.vars
                .iter()
                .map(|(key, value)| format!("{key}={value}")),
        );
        project
    }

    fn print(&self, base: &Print) -> Print {
        let paper = self
            .paper
            .as_deref()
            .and_then(|name| punchboard_impose::paper(name).ok());
        Print {
            paper: paper.unwrap_or(base.paper),
            sides: self.sides.unwrap_or(base.sides),
            ..base.clone()
        }
    }

    /// Whether pieces drawn with both can be compared, to mark those that changed.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.game, &self.lang, self.ink) == (&other.game, &other.lang, other.ink)
    }
}
