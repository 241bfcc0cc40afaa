//! The cells of one sheet, as any file format gives them.

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;

use super::cell;

/// Rows that may stand above and below the items.
const SPARE_ROWS: usize = 100;

/// Why a spreadsheet cannot be read.
#[derive(Debug)]
pub struct Fault {
    pub code: Code,
    pub row: u32,
    pub fault: String,
    pub hint: String,
}

impl Fault {
    pub fn new(code: Code, row: u32, fault: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            code,
            row,
            fault: fault.into(),
            hint: hint.into(),
        }
    }

    pub fn limit(row: u32, most: impl std::fmt::Display, of: &str) -> Self {
        let fault = format!("the spreadsheet is past the limit of {most} {of}");
        Self::new(
            Code::Limit,
            row,
            fault,
            "delete what the game does not need, or split the file",
        )
    }

    pub fn in_file(self, path: &str) -> Diagnostic {
        Diagnostic::error(
            self.code,
            &Span::line(path, self.row),
            self.fault,
            self.hint,
        )
    }
}

/// A row that holds something.
#[derive(Debug)]
pub struct Line {
    /// From 1.
    pub row: u32,
    /// Up to the last that is filled. An empty cell is undefined.
    pub cells: Vec<Value>,
    /// In a text file, how many cells were written, empty ones included.
    pub written: Option<usize>,
}

impl Line {
    pub fn get(&self, column: usize) -> Option<&Value> {
        self.cells.get(column).filter(|cell| !cell.is_undefined())
    }

    /// The cells that hold something, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &Value)> {
        self.cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.is_undefined())
    }
}

/// The rows that hold something, in order and within the limits.
#[derive(Debug, Default)]
pub struct Grid {
    pub lines: Vec<Line>,
    /// The decimal mark that the kind of file suggests, if it does.
    pub decimal: Option<char>,
    cells: usize,
    bytes: u64,
}

impl Grid {
    /// Sets a cell. Rows come in rising order.
    pub fn set(&mut self, row: u32, column: usize, value: Value) -> Result<(), Fault> {
        if value.is_undefined() {
            return Ok(());
        }
        if self.lines.last().is_none_or(|last| last.row != row) {
            if self.lines.len() >= limits::PIECES as usize + SPARE_ROWS {
                return Err(Fault::limit(row, limits::PIECES, "rows"));
            }
            let width = self.lines.last_mut().map_or(0, |last| {
                last.cells.shrink_to_fit();
                last.cells.len()
            });
            self.lines.push(Line {
                row,
                cells: Vec::with_capacity(width),
                written: None,
            });
        }
        self.put(self.lines.len() - 1, column, value)
    }

    /// Gives each row of a merged cell the value that stands in its first.
    pub fn merge_down(&mut self, first: u32, last: u32, column: usize) -> Result<(), Fault> {
        let Ok(top) = self.lines.binary_search_by_key(&first, |line| line.row) else {
            return Ok(());
        };
        let Some(value) = self.lines[top].get(column).cloned() else {
            return Ok(());
        };
        let end = self.lines.partition_point(|line| line.row <= last);
        (top + 1..end).try_for_each(|line| self.put(line, column, value.clone()))
    }

    fn put(&mut self, line: usize, column: usize, value: Value) -> Result<(), Fault> {
        let Line { row, cells, .. } = &mut self.lines[line];
        if column >= limits::SHEET_COLUMNS {
            return Err(Fault::limit(*row, limits::SHEET_COLUMNS, "columns"));
        }
        self.cells += column.saturating_sub(cells.len()) + 1;
        self.bytes += cell::shown_text(&value).map_or(0, str::len) as u64;
        if self.cells > limits::SHEET_CELLS {
            return Err(Fault::limit(*row, limits::SHEET_CELLS, "cells"));
        }
        if self.bytes > limits::FILE_BYTES {
            return Err(Fault::limit(
                *row,
                limits::FILE_BYTES / 1_000_000,
                "MB of text",
            ));
        }
        cells.resize(cells.len().max(column + 1), Value::UNDEFINED);
        cells[column] = value;
        Ok(())
    }
}

/// A cell that holds this text, without the spaces around it.
pub fn text_cell(text: &str) -> Value {
    let text = text
        .trim_matches(|c: char| c.is_ascii_whitespace() || "\u{a0}\u{200b}\u{feff}".contains(c));
    match text {
        _ if text.chars().all(char::is_whitespace) => Value::UNDEFINED,
        _ if text.contains('\r') => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        _ => text.into(),
    }
}

/// A column's letters, as a spreadsheet shows them.
pub fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 {
        last.into()
    } else {
        format!("{}{last}", letters(column / 26 - 1))
    }
}
