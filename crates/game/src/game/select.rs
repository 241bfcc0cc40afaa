//! `--only`: the pieces that a call asks for.

use punchboard_base::diagnostic::suggest;
use punchboard_base::piece::PieceId;
use rustc_hash::FxHashSet;

use super::Game;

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
