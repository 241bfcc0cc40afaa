//! Turns a sheet's cells into items.

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::limits;
use rustc_hash::FxHashSet;

use super::columns::{Columns, Field, Names, Record};
use super::grid::{Fault, Grid, Line, letters};
use super::{Options, Row, cell, header, numbers};

/// A sheet with a fault in every row reports only so many of them.
const MOST_FAULTS: usize = 100;
const FORMULA_ERRORS: [&str; 7] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
];
const NO_ITEMS: &str = "the sheet has no items";

/// Whether this says that a sheet holds no table.
pub fn is_empty_sheet(problem: &Diagnostic) -> bool {
    problem.0.fault == NO_ITEMS
}

pub struct Reader<'a> {
    pub file: &'a Arc<str>,
    pub options: &'a Options,
    pub decimal: Option<char>,
    pub problems: &'a mut Diagnostics,
}

impl Reader<'_> {
    pub fn rows(mut self, mut grid: Grid) -> Result<Vec<Row>, Diagnostic> {
        let header = self.take_header(&mut grid)?;
        let columns = Columns::read(&header, &self.span(header.row), self.options)?;
        if grid.lines.len() * columns.fields.len() > limits::SHEET_CELLS {
            return Err(Fault::limit(header.row, limits::SHEET_CELLS, "cells").in_file(self.file));
        }
        if let Some(cell) = numbers::recognise(&mut grid, self.decimal) {
            let fault = format!(
                "`{}` is a number with either decimal mark, and is taken as {}",
                cell.text, cell.taken
            );
            self.warn(
                cell.row,
                fault,
                "set decimal = \".\" or decimal = \",\" in the game file",
            );
        }
        self.drop_totals(&mut grid.lines);
        self.check_cells(&header, &grid.lines);
        columns
            .fields
            .iter()
            .for_each(|field| self.check_translations(field, &grid.lines));
        Ok(self.items(grid.lines, &columns))
    }

    fn span(&self, row: u32) -> Span {
        Span::line(Arc::clone(self.file), row)
    }

    fn warn(&mut self, row: u32, fault: impl Into<String>, hint: &str) {
        self.problems.push(Diagnostic::warning(
            Code::BadValue,
            &self.span(row),
            fault,
            hint,
        ));
    }

    /// Removes the header and all above it.
    fn take_header(&mut self, grid: &mut Grid) -> Result<Line, Diagnostic> {
        let at = match &self.options.header_row {
            Some((row, span)) => grid
                .lines
                .iter()
                .position(|line| line.row == *row)
                .ok_or_else(|| {
                    let fault = format!("row {row} of {} is empty", self.file);
                    Diagnostic::error(
                        Code::BadValue,
                        span,
                        fault,
                        "give the row of the column names, from 1",
                    )
                })?,
            None => header::find(&grid.lines),
        };
        let hint = "write a row of column names, and below it a row for each item";
        let header = grid.lines.drain(..grid.lines.len().min(at + 1)).next_back();
        let row = header.as_ref().map_or(1, |header| header.row);
        let no_items = || Diagnostic::error(Code::BadValue, &self.span(row), NO_ITEMS, hint);
        header
            .filter(|_| !grid.lines.is_empty())
            .ok_or_else(no_items)
    }

    /// Leaves out a last row that only adds up the others.
    fn drop_totals(&mut self, lines: &mut Vec<Line>) {
        let Some((last, above)) = lines.split_last().filter(|(_, above)| above.len() > 1) else {
            return;
        };
        let is_label = |text: &str| {
            let word = text.trim_end_matches([':', ' ']).to_lowercase();
            [
                "total", "totals", "sum", "summe", "gesamt", "totale", "合計",
            ]
            .contains(&&*word)
        };
        let adds_up = |column: usize, total: f64| {
            let sum: f64 = above
                .iter()
                .filter_map(|line| cell::float(line.get(column)?))
                .sum();
            (sum - total).abs() < 1e-6
        };
        let labelled = last
            .filled()
            .any(|(_, cell)| cell.as_str().is_some_and(is_label));
        let sum =
            |(at, cell): (usize, &Value)| cell::float(cell).is_some_and(|total| adds_up(at, total));
        let texts = last
            .filled()
            .filter(|(_, cell)| cell.as_str().is_some())
            .count();
        let has_text = |line: &Line| line.filled().any(|(_, cell)| cell.as_str().is_some());
        let is_bare_sum = texts == 0 && above.iter().all(has_text) && last.filled().all(sum);
        if is_bare_sum || (labelled && texts == 1 && last.filled().any(sum)) {
            self.warn(
                last.row,
                "this row holds totals, and is left out",
                "move the totals to another sheet",
            );
            lines.pop();
        }
    }

    /// Reports cells that have no column name, and formulas that failed.
    fn check_cells(&mut self, header: &Line, lines: &[Line]) {
        let mut reported = FxHashSet::default();
        for (row, (at, cell)) in lines
            .iter()
            .flat_map(|line| line.filled().map(|cell| (line.row, cell)))
        {
            let failed = cell
                .as_str()
                .is_some_and(|text| FORMULA_ERRORS.contains(&text));
            if header.get(at).is_some() && !failed || !reported.insert(at) {
                continue;
            }
            let column = letters(at);
            if header.written.is_some_and(|cells| at >= cells) {
                let fault = format!(
                    "this row has more cells than the header in row {}",
                    header.row
                );
                let hint = "put quotes round a cell that holds the delimiter, or set `delimiter` or `header_row`";
                self.problems.push(Diagnostic::error(
                    Code::Syntax,
                    &self.span(row),
                    fault,
                    hint,
                ));
            } else if failed {
                self.warn(
                    row,
                    format!("the formula in {column}{row} gives {cell}"),
                    "mend the formula",
                );
            } else {
                let fault = format!(
                    "column {column} has no name in row {}, and is left out",
                    header.row
                );
                self.warn(
                    row,
                    fault,
                    "name the column; if that row is not the header, set `header_row`",
                );
            }
        }
    }

    fn check_translations(&mut self, field: &Field, lines: &[Line]) {
        let lacks = |line: &&Line| field.translation.and_then(|at| line.get(at)).is_none();
        let mut untranslated = lines
            .iter()
            .filter(lacks)
            .filter(|line| value(field, line).is_some());
        if let Some(first) = untranslated.next().filter(|_| field.needs_translation) {
            let (name, language) = (&field.name, &self.options.language);
            let others = match untranslated.count() {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            let fault = format!("`{name}` has no `{language}` text in this row{others}");
            let hint = format!("fill in the column `{name}.{language}`");
            self.problems.push(Diagnostic::warning(
                Code::MissingTranslation,
                &self.span(first.row),
                fault,
                hint,
            ));
        }
    }

    fn items(&mut self, lines: Vec<Line>, columns: &Columns) -> Vec<Row> {
        let names = Names::of(&columns.fields);
        let empties: Vec<_> = columns
            .fields
            .iter()
            .map(|field| empty(field, &lines))
            .collect();
        let mut faults = 0;
        let row = |(line, place): (Line, u32)| {
            let span = self.span(line.row);
            let count = columns.count.and_then(|at| line.get(at)).map(|cell| {
                count(cell, &span).unwrap_or_else(|fault| {
                    faults += 1;
                    self.problems
                        .extend((faults <= MOST_FAULTS).then_some(fault));
                    1
                })
            });
            let cells = columns.fields.iter().zip(&empties).map(|(field, empty)| {
                match value(field, &line) {
                    Some(cell) if is_list(field) => list(field, &cell.to_string()),
                    cell => cell.unwrap_or(empty).clone(),
                }
            });
            let fields = Value::from_object(Record {
                names: Arc::clone(&names),
                cells: cells.collect(),
            });
            let own = columns.id.and_then(|at| line.get(at));
            let id = own.map_or_else(|| place.to_string(), Value::to_string);
            Row {
                id: id.into(),
                is_placed: own.is_none(),
                count,
                fields,
                span,
            }
        };
        lines.into_iter().zip(1..).map(row).collect()
    }
}

fn value<'a>(field: &Field, line: &'a Line) -> Option<&'a Value> {
    field.columns.iter().find_map(|&at| line.get(at))
}

/// What an empty cell of this field gives.
fn empty(field: &Field, lines: &[Line]) -> Value {
    let mut cells = lines
        .iter()
        .filter_map(|line| value(field, line))
        .peekable();
    if is_list(field) {
        Vec::<Value>::new().into()
    } else if cells.peek().is_none() || cells.any(|cell| cell::float(cell).is_some()) {
        cell::blank()
    } else {
        "".into()
    }
}

fn is_list(field: &Field) -> bool {
    field.name == "exits" || field.name == "replaces"
}

/// Exits are parted by spaces too, which an id may hold.
fn list(field: &Field, text: &str) -> Value {
    let text = if field.name == "exits" {
        text.to_lowercase().replace(' ', ",")
    } else {
        text.into()
    };
    let parts = text.splitn(limits::SHEET_COLUMNS, [',', ';', '|', '\n']);
    parts
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .map(Value::from)
        .collect()
}

fn count(cell: &Value, span: &Span) -> Result<u32, Diagnostic> {
    let text = cell::shown_text(cell).unwrap_or_default();
    let too_long = || {
        text.bytes()
            .all(|byte| byte.is_ascii_digit())
            .then_some(f64::MAX)
    };
    match cell::float(cell)
        .or_else(too_long)
        .filter(|count| *count >= 0.0 && count.fract() == 0.0)
    {
        Some(count) if count <= limits::PIECES as f64 => Ok(count as u32),
        Some(_) => {
            let fault = format!(
                "the count {cell} is past the limit of {} pieces",
                limits::PIECES
            );
            Err(Diagnostic::error(
                Code::Limit,
                span,
                fault,
                "lower the count",
            ))
        }
        None => {
            let hint = "write digits, as in 2; an empty cell means 1, and 0 prints none";
            Err(Diagnostic::error(
                Code::BadValue,
                span,
                format!("the count `{cell}` is not a whole number"),
                hint,
            ))
        }
    }
}
