//! Finds an item that has `txt` where its fellows have `text`.

use punchboard_base::diagnostic::{Code, Diagnostic};
use punchboard_base::parallel::lock;

use super::loader::Loader;
use super::pending_fields::Slot;
use super::rows::Row;
use crate::item_table::FieldNames;
use crate::spelling::near_miss;

/// With more fields than this, their names are not compared with each other.
const MOST_FIELDS: usize = 300;

/// Notes a warning for each field that few items have, in place of one that is spelt almost alike.
/// It is dropped later if the game reads the field. `shared` are the fields that have a default.
pub fn note(loader: &Loader, names: &FieldNames, rows: &[Row], shared: &[usize]) {
    let width = names.names().len();
    if width > MOST_FIELDS {
        return;
    }
    let holders = |column: usize| rows.iter().filter(move |row| has(row, column));
    let counts: Vec<usize> = (0..width).map(|column| holders(column).count()).collect();
    for stray in (FieldNames::COUNT + 1..width).filter(|column| !shared.contains(column)) {
        let is_meant = |&usual: &usize| {
            let is_common = counts[usual] >= counts[stray] || shared.contains(&usual);
            usual != stray
                && is_common
                && near_miss(names.name(stray), names.name(usual)).is_some()
                && holders(stray).all(|row| !has(row, usual))
        };
        let meant = (FieldNames::COUNT + 1..width).find(is_meant);
        let (Some(meant), Some(first)) = (meant, holders(stray).next()) else {
            continue;
        };
        let (stray, meant) = (names.name(stray), names.name(meant));
        let written = first.table.iter().flat_map(|table| table.entries());
        let key = written.into_iter().find(|entry| *entry.key == *stray);
        let warning = Diagnostic::warning(
            Code::UnknownKey,
            key.map_or(&first.span, |entry| &entry.span),
            format!("this item has `{stray}` where others have `{meant}`"),
            format!("did you mean `{meant}`? Nothing uses `item.{stray}`"),
        );
        lock(&loader.misspelt_fields).push((stray.into(), warning));
    }
}

fn has(row: &Row, column: usize) -> bool {
    !matches!(row.slots.get(column), None | Some(Slot::Absent))
}
