//! Reads a spreadsheet's rows as items.

mod columns;
mod delimited;
mod formats;
mod grid;
mod header;
mod numbers;
mod ods;
mod open;
mod rows;
mod workbook;
mod xlsx;

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::files::Files;

pub use self::header::COUNT_NAMES;
pub use self::open::sheet_names;
pub use self::rows::is_empty_sheet;
use crate::FileRef;
pub use crate::value::cell;

/// The keys of a component that say how to read its `data`, each with the place where it stands.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub sheet: Option<(String, Span)>,
    pub count_column: Option<(String, Span)>,
    pub delimiter: Option<(String, Span)>,
    pub encoding: Option<(String, Span)>,
    pub decimal: Option<(String, Span)>,
    pub header_row: Option<(u32, Span)>,
    /// The chosen language.
    pub language: String,
    /// The game's languages; the first is the default.
    pub languages: Vec<String>,
}

impl Options {
    fn decimal_mark(&self) -> Result<Option<char>, Diagnostic> {
        let read = |mark: &str| mark.parse().ok().filter(|mark| ['.', ','].contains(mark));
        setting(&self.decimal, "a decimal mark", "\".\" or \",\"", read)
    }
}

/// What an option means, if it is given. `read` gets it in lower case.
fn setting<T>(
    option: &Option<(String, Span)>,
    kind: &str,
    examples: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Diagnostic> {
    let Some((text, span)) = option else {
        return Ok(None);
    };
    read(&text.to_lowercase()).map(Some).ok_or_else(|| {
        Diagnostic::error(
            Code::BadValue,
            span,
            format!("`{text}` is not {kind}"),
            format!("write {examples}"),
        )
    })
}

/// One row of a spreadsheet.
#[derive(Clone, Debug)]
pub struct Row {
    /// The `id` cell, or else the row's place.
    pub id: Arc<str>,
    /// Whether the id is only its place.
    pub is_placed: bool,
    /// None where the row gives no count.
    pub count: Option<u32>,
    /// A map of the other columns, in the chosen language. An empty cell is an empty text.
    ///
    /// `exits` and `replaces` are lists; `template` and `back` are texts.
    pub fields: Value,
    pub span: Span,
}

/// The rows of a spreadsheet; none if it cannot be read.
pub fn read(
    files: &dyn Files,
    data: &FileRef,
    options: &Options,
    problems: &mut Diagnostics,
) -> Option<Vec<Row>> {
    let mut attempt = || {
        let decimal = options.decimal_mark()?;
        let grid = open::grid(
            &files.read(&data.path, &data.span)?,
            &data.path,
            options,
            problems,
        )?;
        rows::Reader {
            file: &data.path,
            options,
            decimal,
            problems,
        }
        .rows(grid)
    };
    let rows = attempt();
    problems.ok(rows)
}
