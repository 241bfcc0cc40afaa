//! Finds the table in a spreadsheet, and the keys that a game needs to read it.

use punchboard_base::diagnostic::{Diagnostics, Span};
use punchboard_base::files::Files;
use punchboard_game::FileRef;
use punchboard_game::sheet::{self, ColumnChoice, Options, Purpose, Row, cell};
use rustc_hash::FxHashSet;

use super::roles::headings;

/// How many sheets are tried after the first.
const MOST_OTHER_SHEETS: usize = 10;

/// One attempt at reading the spreadsheet.
pub struct Reading {
    pub options: Options,
    pub rows: Option<Vec<Row>>,
    pub problems: Diagnostics,
}

impl Reading {
    /// The items of the first of these sheets that is a table, or else of the first of them.
    pub fn of_items(files: &dyn Files, data: &FileRef, sheets: &[String]) -> Self {
        let table = Self::first_table(files, data, sheets);
        let Some(rows) = &table.rows else {
            return table;
        };
        let options = Options {
            purpose: Purpose::Items,
            count_column: count_column(rows, &data.span),
            ..table.options
        };
        let items = Self::new(files, data, options);
        if items.rows.as_deref().is_none_or(has_usable_ids) {
            return items;
        }
        let options = Options {
            id_column: ColumnChoice::NoColumn,
            ..items.options
        };
        Self::new(files, data, options)
    }

    fn new(files: &dyn Files, data: &FileRef, options: Options) -> Self {
        let mut problems = Diagnostics::default();
        Self {
            rows: sheet::read(files, data, &options, &mut problems),
            options,
            problems,
        }
    }

    fn first_table(files: &dyn Files, data: &FileRef, sheets: &[String]) -> Self {
        let read = |sheet: Option<&String>| {
            let options = Options {
                purpose: Purpose::Table,
                sheet: sheet.map(|name| (name.clone(), data.span.clone())),
                ..Options::default()
            };
            Self::new(files, data, options)
        };
        let first = read(sheets.first());
        let is_empty = first.problems.list().iter().any(sheet::is_empty_sheet);
        if first.is_table() || (first.rows.is_none() && !is_empty) {
            return first;
        }
        let others = sheets.iter().skip(1).take(MOST_OTHER_SHEETS);
        others
            .map(Some)
            .map(read)
            .find(Self::is_table)
            .unwrap_or(first)
    }

    fn is_table(&self) -> bool {
        self.rows
            .as_ref()
            .is_some_and(|rows| headings(rows).len() > 1)
    }

    /// The field that gives the counts, if one does.
    pub fn count_field(&self, rows: &[Row]) -> Option<String> {
        match &self.options.count_column {
            ColumnChoice::Named(name, _) => Some(name.clone()),
            _ => headings(rows)
                .into_iter()
                .find(|name| sheet::is_count_name(name)),
        }
    }

    /// The keys of the component that say how to read its `data`.
    pub fn keys(&self) -> Vec<(&'static str, toml::Value)> {
        let mut keys = Vec::new();
        if let Some((name, _)) = &self.options.sheet {
            keys.push(("sheet", name.as_str().into()));
        }
        if let ColumnChoice::Named(name, _) = &self.options.count_column {
            keys.push(("count_column", name.as_str().into()));
        }
        if let ColumnChoice::NoColumn = self.options.id_column {
            keys.push(("id_column", false.into()));
        }
        keys
    }
}

/// The count column is named where a game would not find it alone: where several columns could
/// be the count, and where its name is an unusual one.
fn count_column(rows: &[Row], span: &Span) -> ColumnChoice {
    let headings = headings(rows);
    let usual: Vec<_> = headings
        .iter()
        .filter(|name| sheet::is_count_name(name))
        .collect();
    let is_count = |cell: minijinja::Value| {
        let is_whole = |number: f64| number >= 0.0 && number.fract() == 0.0;
        cell.as_str() == Some("") || cell::float(&cell).is_some_and(is_whole)
    };
    let holds_counts = |name: &str| {
        rows.iter()
            .all(|row| row.fields.get_attr(name).is_ok_and(is_count))
    };
    let chosen = match usual[..] {
        [] => headings
            .iter()
            .find(|name| sheet::may_be_count_name(name) && holds_counts(name)),
        [_] => None,
        _ => usual.into_iter().min_by_key(|name| {
            let rank = sheet::COUNT_NAMES.iter().position(|known| known == name);
            rank.unwrap_or(usize::MAX)
        }),
    };
    chosen.map_or(ColumnChoice::Usual, |name| {
        ColumnChoice::Named(name.clone(), span.clone())
    })
}

fn has_usable_ids(rows: &[Row]) -> bool {
    let mut seen = FxHashSet::default();
    rows.iter()
        .all(|row| !row.id.contains(char::is_control) && seen.insert(&row.id))
}
