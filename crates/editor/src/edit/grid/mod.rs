//! The rows of a component or a table as a grid of texts.
//!
//! A CSV file and the items that the game file lists can be edited. A workbook is only shown.

mod csv;
mod listed_items;
mod rows;

use punchboard_game::{SheetUse, sheet};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use self::csv::CsvFile;
pub use self::csv::to_csv;
use self::listed_items::ListedItems;
pub use self::rows::Change;
use self::rows::{Grid, Rows};
use super::game_file::{self, GameFile};
use super::pending::{Pending, version};
use crate::refusal::Refusal;
use crate::session::Session;
use crate::view::catalogue;

/// The keys that say how to read a file which a new CSV file takes the place of.
const KEYS_OF_OLD_DATA: [&str; 6] = [
    "sheet",
    "rich_text",
    "hidden_rows",
    "header_row",
    "delimiter",
    "encoding",
];

/// A component or a table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// `components` or `tables`.
    section: String,
    id: String,
}

impl Source {
    fn sheet(&self, session: &Session) -> Option<SheetUse> {
        let is_own = |used: &SheetUse| used.section == self.section && *used.id == self.id;
        session.sheets().into_iter().find(is_own)
    }
}

pub fn describe(session: &Session, files: &Pending, source: &Source) -> Result<Value, Refusal> {
    let (kind, path, version, grid) = match source.sheet(session) {
        Some(used) => {
            let (path, bytes) = files.existing(&used.data.path)?;
            let (kind, grid) = match CsvFile::read(&path, &bytes, &used.options)? {
                Some(file) => ("csv", file.grid()),
                None => ("workbook", shown_cells(&path, &bytes, &used)?),
            };
            (kind, path, version(&bytes), grid)
        }
        None => {
            let mut file = GameFile::read(files)?;
            let items = ListedItems::of(&mut file.document, &source.id);
            let listed = items.map(|items| ("listed", items.grid()));
            let (kind, grid) = listed.unwrap_or(("computed", Grid::default()));
            (kind, file.path, file.version, grid)
        }
    };
    let items = match kind {
        "listed" => listed_names(session, source, &path),
        _ => names_by_line(session, source, &path, &grid),
    };
    Ok(json!({
        "kind": kind, "path": path, "version": version,
        "columns": grid.columns, "rows": grid.rows, "lines": grid.lines, "items": items,
    }))
}

/// The name of each item that is written in this file, with its line, in the game's order.
fn items_in(session: &Session, source: &Source, path: &str) -> Vec<(u32, String)> {
    let Some(shown) = session.shown().filter(|_| source.section == "components") else {
        return Vec::new();
    };
    let game = &shown.job.game;
    let component = game.components.iter().find(|known| known.id == source.id);
    let items = component.iter().flat_map(|component| &component.items);
    let named = items.filter_map(|item| {
        let span = item
            .span()
            .filter(|span| super::concerns(&span.file, &[path]))?;
        Some((span.line, catalogue::join_name(&source.id, &item.id)))
    });
    named.collect()
}

fn listed_names(session: &Session, source: &Source, path: &str) -> Vec<Option<String>> {
    let items = items_in(session, source, path).into_iter();
    items.map(|(_, name)| Some(name)).collect()
}

fn names_by_line(
    session: &Session,
    source: &Source,
    path: &str,
    grid: &Grid,
) -> Vec<Option<String>> {
    let mut names: FxHashMap<_, _> = items_in(session, source, path).into_iter().collect();
    grid.lines.iter().map(|line| names.remove(line)).collect()
}

fn shown_cells(path: &str, bytes: &[u8], used: &SheetUse) -> Result<Grid, Refusal> {
    let shown = sheet::shown_cells(bytes, path, &used.options)?;
    let (lines, rows) = shown.rows.into_iter().unzip();
    Ok(Grid {
        columns: shown.headings,
        rows,
        lines,
    })
}

pub fn change(
    session: &Session,
    files: &mut Pending,
    source: &Source,
    change: &Change,
) -> Result<(), Refusal> {
    let Some(used) = source.sheet(session) else {
        let mut file = GameFile::read(files)?;
        let items = ListedItems::of(&mut file.document, &source.id);
        let mut items = items.ok_or(Refusal::wrong("these items are worked out, not listed"))?;
        change.apply(&mut items)?;
        items.finish();
        return file.write(files);
    };
    let (path, bytes) = files.existing(&used.data.path)?;
    let mut file = CsvFile::read(&path, &bytes, &used.options)?.ok_or_else(|| {
        Refusal::failed(format!("{path} is never rewritten; carry on in a CSV file"))
    })?;
    change.apply(&mut file)?;
    files.write(&path, Some(file.into_bytes(&path, &used.options)?))
}

/// Copies a workbook's sheet to a new CSV file, and has the game read that. The workbook stays.
pub fn carry_on_in_csv(
    session: &Session,
    files: &mut Pending,
    source: &Source,
) -> Result<(), Refusal> {
    let used = source.sheet(session).ok_or_else(Refusal::missing)?;
    let (path, bytes) = files.existing(&used.data.path)?;
    let mut grid = shown_cells(&path, &bytes, &used)?;
    grid.rows.insert(0, grid.columns);
    // The mark makes Excel open the file as UTF-8.
    use_new_csv(files, source, format!("\u{feff}{}", to_csv(&grid.rows)))
}

/// Makes this CSV text the data, in place of the present file's if that is CSV too.
pub fn replace(
    session: &Session,
    files: &mut Pending,
    source: &Source,
    text: &str,
) -> Result<(), Refusal> {
    let text = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
    let options = sheet::Options {
        purpose: sheet::Purpose::Table,
        ..sheet::Options::default()
    };
    sheet::shown_cells(text.as_bytes(), "the linked sheet.csv", &options)?;
    if let Some(used) = source.sheet(session)
        && let (path, Some(bytes)) = files.find(&used.data.path)?
        && used.options.delimiter.is_none()
        && sheet::is_delimited(&bytes, &path)
    {
        return files.write(&path, Some(text));
    }
    use_new_csv(files, source, text)
}

fn use_new_csv(files: &mut Pending, source: &Source, text: String) -> Result<(), Refusal> {
    let stem = punchboard_engine::output::file_name(&source.id);
    let path = files.unused_path(&stem, "csv")?;
    files.write(&path, Some(text))?;
    let set = |key, value| game_file::Change::of_key(&[&source.section, &source.id, key], value);
    let mut changes = Vec::from(KEYS_OF_OLD_DATA.map(|key| set(key, Value::Null)));
    changes.push(set("data", path.into()));
    game_file::change(files, &changes)
}
