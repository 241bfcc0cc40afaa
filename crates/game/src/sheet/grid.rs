//! The cells of one sheet, as any file format gives them.

use std::fmt::Display;
use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;

use super::cell;

/// How many rows may stand above and below the items.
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

    pub fn limit(row: u32, most: impl Display, unit: &str) -> Self {
        let fault = format!("the spreadsheet is past the limit of {most} {unit}");
        let hint = "delete what the game does not need, or split the file";
        Self::new(Code::Limit, row, fault, hint)
    }

    pub fn too_many_cells(row: u32) -> Self {
        Self::limit(row, limits::SHEET_CELLS, "cells")
    }

    pub fn too_many_columns(row: u32) -> Self {
        Self::limit(row, limits::SHEET_COLUMNS, "columns")
    }

    pub fn too_much_text(row: u32) -> Self {
        Self::limit(row, limits::FILE_BYTES / 1_000_000, "MB of text")
    }

    pub fn damaged(why: impl Display) -> Self {
        let fault = format!("the workbook is damaged: {why}");
        let hint = "open it in a spreadsheet program, and save it again as XLSX, ODS or CSV";
        Self::new(Code::Syntax, 1, fault, hint)
    }

    pub fn formula_without_value(row: u32, column: usize) -> Self {
        let fault = format!("the formula in {}{row} has no saved value", letters(column));
        let hint = "open the workbook in a spreadsheet program, and save it again";
        Self::new(Code::BadValue, row, fault, hint)
    }

    pub fn in_file(self, path: &str) -> Diagnostic {
        let span = Span::line(path, self.row);
        Diagnostic::error(self.code, &span, self.fault, self.hint)
    }
}

/// A cell on its way into a grid. An empty cell's value is undefined.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub value: Value,
    pub details: Option<Arc<Details>>,
}

impl Cell {
    pub fn with_details(value: Value, details: Details) -> Self {
        let has_any = details.is_error || details.formatted.is_some() || details.markup.is_some();
        Self {
            value,
            details: has_any.then(|| Arc::new(details)),
        }
    }

    /// A cell whose formula failed with this error.
    pub fn error(text: &str) -> Self {
        let details = Details {
            is_error: true,
            ..Details::default()
        };
        Self::with_details(text_cell(text), details)
    }

    fn text_bytes(&self) -> usize {
        let length = |text: &Option<Arc<str>>| text.as_deref().map_or(0, str::len);
        let details = self.details.as_deref();
        cell::shown_text(&self.value).map_or(0, str::len)
            + details.map_or(0, |more| length(&more.formatted) + length(&more.markup))
    }
}

impl From<Value> for Cell {
    fn from(value: Value) -> Self {
        Self {
            value,
            details: None,
        }
    }
}

/// What a workbook says of a few cells beside their values. None of it applies to the header.
#[derive(Debug, Default)]
pub struct Details {
    /// Whether the value is the error of a formula.
    pub is_error: bool,
    /// A text as its number format shows it, if that changes it.
    pub formatted: Option<Arc<str>>,
    /// The text with its bold, italics and colours, if it has any and they are wanted.
    pub markup: Option<Arc<str>>,
    /// Whether the style changes inside the cell.
    pub has_mixed_styles: bool,
}

/// A row that holds something.
#[derive(Debug, Default)]
pub struct Line {
    /// The row's number, from 1.
    pub row: u32,
    /// The values up to the last filled cell. An empty cell is undefined.
    pub cells: Vec<Value>,
    /// The details of the cells that have any, by column.
    pub details: Vec<Option<Arc<Details>>>,
    /// How many cells a text file wrote, empty ones included.
    pub written: Option<usize>,
    pub is_hidden: bool,
}

impl Line {
    pub fn get(&self, column: usize) -> Option<&Value> {
        self.cells.get(column).filter(|cell| !cell.is_undefined())
    }

    pub fn details_of(&self, column: usize) -> Option<&Arc<Details>> {
        self.details.get(column)?.as_ref()
    }

    /// The cells that hold something, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &Value)> {
        let cells = self.cells.iter().enumerate();
        cells.filter(|(_, cell)| !cell.is_undefined())
    }
}

/// The rows that hold something, in order and within the limits.
#[derive(Debug, Default)]
pub struct Grid {
    pub lines: Vec<Line>,
    /// The column names, if the file's format states them. Then every line is a row of data.
    pub header: Option<Line>,
    /// The decimal mark that the kind of file suggests, if it does.
    pub decimal: Option<char>,
    /// The first formula's row, if the program that wrote the file worked out none of them.
    pub uncalculated_row: Option<u32>,
    cell_count: usize,
    text_bytes: u64,
}

impl Grid {
    /// Sets a cell. Rows must come in rising order.
    pub fn set(&mut self, row: u32, column: usize, cell: impl Into<Cell>) -> Result<(), Fault> {
        let cell = cell.into();
        if cell.value.is_undefined() {
            return Ok(());
        }
        if self.last_line(row).is_none() {
            self.start_line(row)?;
        }
        self.put(self.lines.len() - 1, column, cell)
    }

    /// Adds an empty line, which the next cells of this row go into.
    pub fn start_line(&mut self, row: u32) -> Result<(), Fault> {
        if self.lines.len() >= limits::PIECES as usize + SPARE_ROWS {
            return Err(Fault::limit(row, limits::PIECES, "rows"));
        }
        let mut likely_width = 0;
        if let Some(last) = self.lines.last_mut() {
            last.cells.shrink_to_fit();
            likely_width = last.cells.len();
        }
        self.lines.push(Line {
            row,
            cells: Vec::with_capacity(likely_width),
            ..Line::default()
        });
        Ok(())
    }

    /// The last line, if it is this row.
    pub fn last_line(&mut self, row: u32) -> Option<&mut Line> {
        self.lines.last_mut().filter(|line| line.row == row)
    }

    /// Marks a row as hidden, if it holds anything.
    pub fn hide(&mut self, row: u32) {
        if let Ok(index) = self.lines.binary_search_by_key(&row, |line| line.row) {
            self.lines[index].is_hidden = true;
        }
    }

    /// Gives each row of a merged cell the value that stands in its first row.
    pub fn merge_down(&mut self, first: u32, last: u32, column: usize) -> Result<(), Fault> {
        let Ok(top) = self.lines.binary_search_by_key(&first, |line| line.row) else {
            return Ok(());
        };
        let Some(value) = self.lines[top].get(column).cloned() else {
            return Ok(());
        };
        let details = self.lines[top].details_of(column).cloned();
        let cell = Cell { value, details };
        let end = self.lines.partition_point(|line| line.row <= last);
        (top + 1..end).try_for_each(|index| self.put(index, column, cell.clone()))
    }

    fn put(&mut self, index: usize, column: usize, cell: Cell) -> Result<(), Fault> {
        let line = &mut self.lines[index];
        if column >= limits::SHEET_COLUMNS {
            return Err(Fault::too_many_columns(line.row));
        }
        self.cell_count += column.saturating_sub(line.cells.len()) + 1;
        if self.cell_count > limits::SHEET_CELLS {
            return Err(Fault::too_many_cells(line.row));
        }
        self.text_bytes += cell.text_bytes() as u64;
        if self.text_bytes > limits::FILE_BYTES {
            return Err(Fault::too_much_text(line.row));
        }
        let width = line.cells.len().max(column + 1);
        line.cells.resize(width, Value::UNDEFINED);
        line.cells[column] = cell.value;
        if cell.details.is_some() || !line.details.is_empty() {
            line.details.resize(width, None);
            line.details[column] = cell.details;
        }
        Ok(())
    }
}

/// Whether a character is dropped from the ends of a cell.
pub fn is_padding(character: char) -> bool {
    character.is_ascii_whitespace() || matches!(character, '\u{a0}' | '\u{200b}' | '\u{feff}')
}

/// The value of a cell that holds this text, without the spaces around it.
pub fn text_cell(text: &str) -> Value {
    let text = text.trim_matches(is_padding);
    if text.chars().all(char::is_whitespace) {
        Value::UNDEFINED
    } else if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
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
