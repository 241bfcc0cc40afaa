//! What the page's controls may change. The game's place and its root are not among them.

use std::collections::BTreeMap;

use punchboard_engine::job::Options;
use punchboard_game::Ink;
use punchboard_impose::{PrintChoices, Sides};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::snapshot::Snapshot;

/// Each one that is there overrides the command line.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// A built-in game, where they are on offer.
    pub game: Option<String>,
    pub lang: Option<String>,
    paper: Option<String>,
    sides: Option<Sides>,
    ink: Option<Ink>,
    /// The other print settings.
    print: PrintChoices,
    /// By their keys for `--set`.
    vars: BTreeMap<String, Value>,
}

impl Choices {
    /// Refuses whatever the page does not offer. What was `earlier` accepted may stay.
    ///
    /// `languages` are those of the chosen game.
    pub fn validate(
        &self,
        earlier: &Self,
        shown: Option<&Snapshot>,
        languages: &[String],
    ) -> Result<(), String> {
        let is_same_game = self.game == earlier.game;
        if let Some(code) = &self.lang
            && (!is_same_game || self.lang != earlier.lang)
            && !languages.contains(code)
        {
            return Err("the game does not have that language".into());
        }
        let paper = self.paper.as_deref().map(punchboard_impose::paper);
        paper.transpose()?;

        let shown = shown.filter(|_| is_same_game);
        let controls = shown.map_or(&[][..], |shown| &shown.controls);
        for (key, value) in &self.vars {
            if is_same_game && earlier.vars.get(key) == Some(value) {
                continue;
            }
            let control = controls.iter().find(|control| control.key == *key);
            let control =
                control.ok_or_else(|| format!("`{key}` is not a var that the page can set"))?;
            control.validate(value)?;
        }
        Ok(())
    }

    /// The options of the command line, with these choices laid over them.
    pub fn apply(&self, base: &Options) -> Options {
        let mut options = base.clone();
        options.print.extend(&self.print);
        for (key, value) in [
            ("paper", self.paper.as_deref()),
            ("sides", self.sides.map(Sides::name)),
        ] {
            if let Some(value) = value {
                options
                    .print
                    .set(key, value)
                    .expect("the choices were validated");
            }
        }
        options.edition.lang = self.lang.clone().or(options.edition.lang);
        options.edition.ink = self.ink.unwrap_or(base.edition.ink);
        // These values are written alike in JSON and in TOML.
        let vars = self.vars.iter();
        let set = vars.map(|(key, value)| format!("{key}={value}"));
        options.edition.set.extend(set);
        options
    }
}
