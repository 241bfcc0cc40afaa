//! `--only` and `--where`: the pieces that a call asks for.

use minijinja::Value;
use punchboard_base::diagnostic::{Diagnostic, Span, suggest};
use punchboard_base::piece::{PieceId, Side};
use rustc_hash::FxHashSet;

use super::context::Context;
use super::{Game, Scope};
use crate::document::{Content, Node};
use crate::jinja::missing_field;

impl Game {
    /// The pieces that `--only` names as `COMPONENT` or `COMPONENT/ITEM`, or all if it names none.
    pub fn select(&self, only: &[String]) -> Result<Vec<PieceId>, String> {
        let named = only
            .iter()
            .map(|name| self.find(name))
            .collect::<Result<FxHashSet<_>, _>>();
        let named = named.map_err(|fault| format!("--only: {fault}"))?;
        let is_named = |piece: &PieceId| {
            [None, Some(piece.item)]
                .into_iter()
                .any(|item| named.contains(&(piece.component, item)))
        };
        let pieces: Vec<PieceId> = self
            .pieces()
            .filter(|piece| only.is_empty() || is_named(piece))
            .collect();
        if pieces.is_empty() && !only.is_empty() {
            return Err(format!(
                "--only {} leaves nothing to print: the count is 0",
                only.join(", ")
            ));
        }
        Ok(pieces)
    }

    /// The pieces of the items for which an expression is true. It is false for an item whose
    /// component lacks a field that it asks about, as long as another component has that field.
    pub fn meeting(&self, pieces: &[PieceId], condition: &str) -> Result<Vec<PieceId>, String> {
        let explain = |error: Diagnostic| format!("--where: {}; {}", error.message(), error.0.hint);
        let origin = Node::new(Content::List(Vec::new()), &Span::line("--where", 1));
        self.engine.validate(condition, &origin).map_err(explain)?;
        let source = format!("{{{{ true if ({condition}) else false }}}}");
        let is_field = |field: &str| {
            let mut items = self
                .components
                .iter()
                .flat_map(|component| &component.items);
            items.any(|item| item.pairs().any(|(name, _)| name == field))
        };
        let (mut met, mut known_fields) = (Vec::new(), FxHashSet::default());
        for copies in pieces.chunk_by(|a, b| (a.component, a.item) == (b.component, b.item)) {
            let scope = Scope {
                face: Some((copies[0], Side::Front)),
                extra: &[],
            };
            let context = Value::from_object(Context::new(self, &scope));
            match self.engine.evaluate(&source, &origin, &context) {
                Ok(verdict) if verdict.is_true() => met.extend(copies),
                Ok(_) => {}
                Err(error) => match missing_field(&error) {
                    Some(field) if known_fields.contains(field) || is_field(field) => {
                        known_fields.insert(field.to_owned());
                    }
                    _ => return Err(explain(error)),
                },
            }
        }
        Ok(met)
    }

    /// The first copy of the item `COMPONENT/ITEM`.
    pub fn find_item(&self, name: &str) -> Result<PieceId, String> {
        let (component, item) = self.find(name)?;
        let item = item.ok_or_else(|| format!("`{name}` names no item; write COMPONENT/ITEM"))?;
        Ok(PieceId {
            component,
            item,
            copy: 1,
        })
    }

    fn find(&self, name: &str) -> Result<(u32, Option<u32>), String> {
        let (id, item) = name
            .split_once('/')
            .map_or((name, None), |(id, item)| (id, Some(item)));
        let ids = self
            .components
            .iter()
            .map(|component| component.id.as_str());
        let component = position(id, ids, "the game has no component")?;
        let ids = self.components[component as usize]
            .items
            .iter()
            .map(|item| &*item.id);
        let item = item
            .map(|item| position(item, ids, &format!("{id} has no item")))
            .transpose()?;
        Ok((component, item))
    }
}

fn position<'a>(
    id: &str,
    ids: impl Iterator<Item = &'a str> + Clone,
    fault: &str,
) -> Result<u32, String> {
    ids.clone()
        .position(|known| known == id)
        .map(|at| at as u32)
        .ok_or_else(|| {
            let hint = suggest(id, ids).unwrap_or("`punchboard list` shows the ids".into());
            format!("{fault} `{id}`; {hint}")
        })
}
