//! A game as the data that its script gets.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic};
use punchboard_base::files::read_text;
use punchboard_base::playable::Playable;
use serde_json::{Map, Value};

use super::Game;
use crate::item_table::ItemRow;
use crate::model::{Item, reported};

impl Game {
    pub fn playable(&self) -> Result<Playable, Diagnostic> {
        let play = self.rules.play.as_ref().ok_or_else(|| {
            let hint = "add [game.play], with script = \"play.rhai\" and seats = [2, 3, 4]; docs/playtesting.md has a script to start from";
            Diagnostic::error(Code::MissingFile, &self.about.span, "the game has no script to be played by", hint)
        })?;
        let item = |item: &Item| {
            let mut fields = item.fields();
            fields.extend([
                ("id".into(), (*item.id).into()),
                ("count".into(), item.count.into()),
            ]);
            fields
        };
        let row = |row: &Arc<ItemRow>| -> Map<String, Value> {
            row.pairs()
                .map(|(name, value)| (name.into(), reported(value)))
                .collect()
        };
        let components = self.components.iter().map(|component| {
            (
                component.id.clone(),
                component.items.iter().map(item).collect(),
            )
        });
        let tables = self.tables.iter().map(|table| {
            (
                table.items.id.to_string(),
                table.items.records().iter().map(row).collect(),
            )
        });
        let sizes = self.components.iter().filter_map(|component| {
            let size = component.items.first()?.make.outline.size;
            Some((
                component.id.clone(),
                [size.w.rounded_mm(), size.h.rounded_mm()],
            ))
        });
        Ok(Playable {
            sizes: sizes.collect(),
            id: self.about.id.clone(),
            language: self.about.language.clone(),
            script_path: play.script.path.to_string(),
            script: read_text(&*self.files, &play.script.path, &play.script.span)?,
            seats: play.seats.clone(),
            most_moves: play.most_moves,
            vars: reported(&self.vars),
            components: components.collect(),
            tables: tables.collect(),
        })
    }
}
