//! Reads the rows of a spreadsheet or a JSON file. [`read`] is the one entry.
//!
//! Each file format has a module that gives a `Grid` of cells. `rows` then finds the header and
//! makes a [`Row`] of each line below it, in the same way for every format.

mod archive;
mod columns;
mod count;
mod delimited;
mod for_editing;
mod grid;
mod header;
mod json;
mod number_format;
mod numbers;
mod ods;
mod open;
mod options;
mod rich_text;
mod rows;
mod tabs;
mod totals;
mod warnings;
mod xls;
mod xlsx;
mod xml;

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Diagnostics, Span};
use punchboard_base::files::Files;

pub use self::count::{COUNT_NAMES, is_count_name, may_be_count_name};
pub use self::for_editing::{ShownSheet, TypedCell, TypedSheet, shown_cells, typed_cells};
pub use self::header::field_name;
pub use self::open::{is_delimited, sheet_names};
pub use self::options::{ColumnChoice, HiddenRows, Options, Purpose, RichText};
pub use self::rows::is_empty_sheet;
use crate::model::FileRef;
pub use crate::value::cell;

/// One row of a spreadsheet.
#[derive(Clone, Debug)]
pub struct Row {
    /// The cell in the id column, or else the row's place among the rows, from 1.
    pub id: Arc<str>,
    /// Whether the id is only the row's place.
    pub is_placed: bool,
    /// The cell in the count column, if it is filled.
    pub count: Option<u32>,
    /// A map of the columns, in order and in the chosen language. An empty cell is an empty text.
    ///
    /// For items, `exits` and `replaces` are lists, and the columns `id` and `count` are left out
    /// where they give the id and the count.
    pub fields: Value,
    pub span: Span,
}

/// A spreadsheet that a game names, and how it is read.
#[derive(Clone, Debug)]
pub struct SheetUse {
    /// `components` or `tables`.
    pub section: &'static str,
    pub id: Arc<str>,
    pub data: FileRef,
    pub options: Options,
}

/// The rows of a spreadsheet, or none if it cannot be read.
pub fn read(
    files: &dyn Files,
    data: &FileRef,
    options: &Options,
    problems: &mut Diagnostics,
) -> Option<Vec<Row>> {
    let rows = files
        .read(&data.path, &data.span)
        .and_then(|bytes| open::grid(&bytes, &data.path, options, problems))
        .and_then(|grid| rows::from_grid(grid, &data.path, options, problems));
    problems.ok(rows)
}
