//! Reads a spreadsheet's rows as items.

pub mod cell;

use std::sync::Arc;

use minijinja::Value;

use super::FileRef;
use crate::diagnostic::{Diagnostics, Span};
use crate::files::Files;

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

/// One row of a spreadsheet.
#[derive(Clone, Debug)]
pub struct Row {
    /// The `id` cell, or else the row's place.
    pub id: Arc<str>,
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
    _files: &dyn Files,
    _data: &FileRef,
    _options: &Options,
    _problems: &mut Diagnostics,
) -> Option<Vec<Row>> {
    todo!()
}
