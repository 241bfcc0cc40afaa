//! Applies `--set` to the items that the game file does not write out.

use punchboard_base::diagnostic::{Diagnostic, suggest};

use super::{Row, Rows};
use crate::item_table::FieldNames;
use crate::load::Outcome;
use crate::load::pending_fields::Slot;
use crate::overrides::RowChange;
use crate::value::text;
use crate::{keys, sheet};

impl Rows<'_> {
    pub fn apply_changes(&mut self) -> Outcome<()> {
        let loader = self.loader;
        for change in &loader.row_changes {
            if *change.component == *self.component.key {
                let row = self.find_row(change)?;
                let column = self.find_column(change)?;
                *self.rows[row].slot(column) = self.slot(&change.value)?;
            }
        }
        Ok(())
    }

    fn find_row(&self, change: &RowChange) -> Result<usize, Diagnostic> {
        let (item, length) = (&change.item.name, self.rows.len());
        if change.item.is_index {
            let index = item.parse().ok().filter(|index| *index < length);
            let fault = format!("has no element {item}");
            return index
                .ok_or_else(|| change.error(&fault, format!("give an index below {length}")));
        }
        let ids: Vec<_> = self.rows.iter().zip(1..).map(id_of).collect();
        ids.iter().position(|id| id == item).ok_or_else(|| {
            let hint = suggest(item, ids.iter().map(String::as_str));
            let otherwise = || "give an id that `punchboard list` shows".into();
            change.error(
                &format!("has no item `{item}`"),
                hint.unwrap_or_else(otherwise),
            )
        })
    }

    /// A field that no item has is refused, since nothing could read it.
    fn find_column(&mut self, change: &RowChange) -> Result<usize, Diagnostic> {
        let field = &change.field;
        let known = self.columns.find(field);
        if let Some(column) = known.or_else(|| self.columns.find(&sheet::field_name(field))) {
            return Ok(column);
        }
        if keys::names(keys::ITEM).contains(&field.as_str()) {
            return Ok(self.columns.add(field));
        }
        let hint = suggest(field, self.columns.names());
        let otherwise = || "give a field that `punchboard list` shows".into();
        Err(change.error(
            &format!("has no field `{field}`"),
            hint.unwrap_or_else(otherwise),
        ))
    }
}

fn id_of((row, place): (&Row, usize)) -> String {
    match (&row.separate_id, row.slots.get(FieldNames::ID)) {
        (Some(id), _) | (None, Some(Slot::Ready(id))) => text(id),
        _ => place.to_string(),
    }
}
