//! Turns a sheet's cells into rows of named fields.

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics};
use punchboard_base::limits;

use super::columns::{Columns, Field, FieldNames, RowFields};
use super::grid::{Fault, Grid, Line};
use super::warnings::Reporter;
use super::{ColumnChoice, HiddenRows, Options, Purpose, Row};
use super::{cell, count, header, numbers, rich_text, totals};

/// A sheet with a bad count in every row reports only so many of them.
const MOST_BAD_COUNTS: usize = 100;
const NO_ITEMS: &str = "the sheet has no items";

/// Whether this says that a sheet holds no table.
pub fn is_empty_sheet(problem: &Diagnostic) -> bool {
    problem.0.fault == NO_ITEMS
}

pub fn from_grid(
    grid: Grid,
    file: &Arc<str>,
    options: &Options,
    problems: &mut Diagnostics,
) -> Result<Vec<Row>, Diagnostic> {
    let mut reporter = Reporter { file, problems };
    let (_, columns, lines) = table(grid, options, &mut reporter)?;
    Ok(make_rows(lines, &columns, &mut reporter))
}

/// The header, what its columns mean, and the lines below it with their cells as they are shown.
pub fn table(
    mut grid: Grid,
    options: &Options,
    reporter: &mut Reporter,
) -> Result<(Line, Columns, Vec<Line>), Diagnostic> {
    let is_items = options.purpose == Purpose::Items;
    let may_have_totals = is_items && grid.header.is_none();
    let header = take_header(&mut grid, options, reporter)?;
    let columns = Columns::read(&header, &reporter.span(header.row), options)?;
    if grid.lines.len() * columns.fields.len() > limits::SHEET_CELLS {
        return Err(Fault::too_many_cells(header.row).in_file(reporter.file));
    }

    if let Some(unclear) = numbers::recognise(&mut grid, options.decimal_mark()?) {
        let (text, taken) = (unclear.text, unclear.taken);
        let fault =
            format!("`{text}` is a number with either decimal mark, and is taken as {taken}");
        let hint = r#"set decimal = "." or decimal = "," in the game file"#;
        reporter.warn(unclear.row, fault, hint);
    }
    if let Some(row) = grid.uncalculated_row {
        let fault = "every formula gives 0: the program that wrote the file did not work them out";
        let hint = "open the workbook in a spreadsheet program, recalculate it, and save it again";
        reporter.warn(row, fault, hint);
    }
    let mut lines = grid.lines;
    if may_have_totals
        && totals::ends_with_totals(&lines)
        && let Some(last) = lines.pop()
    {
        let fault = "this row holds totals, and is left out";
        reporter.warn(last.row, fault, "move the totals to another sheet");
    }
    match options.hidden_rows {
        HiddenRows::KeepAndWarn => reporter.check_hidden_rows(&lines),
        HiddenRows::Keep => {}
        HiddenRows::Skip => lines.retain(|line| !line.is_hidden),
    }

    reporter.check_unnamed_columns(&header, &lines);
    reporter.check_formulas(&lines);
    if is_items && columns.count.is_none() && matches!(options.count_column, ColumnChoice::Usual) {
        reporter.check_overlooked_count(&header, &columns, &lines);
    }
    for field in &columns.fields {
        reporter.check_translations(field, &options.language, &lines);
    }

    let rich_columns = rich_text::chosen_columns(options, &columns, &lines)?;
    for line in &mut lines {
        apply_text_formats(line);
        rich_text::apply(line, &rich_columns);
    }
    numbers::make_columns_alike(&mut lines);
    Ok((header, columns, lines))
}

/// Removes the header and all that stands above it.
fn take_header(
    grid: &mut Grid,
    options: &Options,
    reporter: &Reporter,
) -> Result<Line, Diagnostic> {
    let mut header = grid.header.take();
    if header.is_none() {
        let index = header_index(&grid.lines, options, reporter.file)?;
        header = grid
            .lines
            .drain(..grid.lines.len().min(index + 1))
            .next_back();
    }
    match header {
        Some(header) if !grid.lines.is_empty() => Ok(header),
        _ => {
            let span = reporter.span(header.map_or(1, |header| header.row));
            let hint = "write a row of column names, and below it a row for each item";
            Err(Diagnostic::error(Code::BadValue, &span, NO_ITEMS, hint))
        }
    }
}

pub fn header_index(lines: &[Line], options: &Options, file: &str) -> Result<usize, Diagnostic> {
    let Some((row, span)) = &options.header_row else {
        return Ok(header::find(lines));
    };
    lines
        .iter()
        .position(|line| line.row == *row)
        .ok_or_else(|| {
            let fault = format!("row {row} of {file} is empty");
            let hint = "give the row of the column names, from 1";
            Diagnostic::error(Code::BadValue, span, fault, hint)
        })
}

/// Shows each text through its number format, such as `@" VP"`.
fn apply_text_formats(line: &mut Line) {
    for (value, details) in line.cells.iter_mut().zip(&line.details) {
        if let Some(text) = details.as_ref().and_then(|cell| cell.formatted.as_ref()) {
            *value = numbers::with_text(value, text);
        }
    }
}

fn make_rows(lines: Vec<Line>, columns: &Columns, reporter: &mut Reporter) -> Vec<Row> {
    let fields = &columns.fields;
    let names = FieldNames::of(fields);
    let empty_values: Vec<_> = fields
        .iter()
        .map(|field| empty_value(field, &lines))
        .collect();
    let mut bad_counts = Vec::new();
    let mut rows = Vec::with_capacity(lines.len());
    for line in lines {
        let span = reporter.span(line.row);
        let count_cell = columns.count.and_then(|column| line.get(column));
        let count = match count_cell.map(|cell| count::parse(cell, &span)) {
            Some(Ok(count)) => Some(count),
            Some(Err(error)) if bad_counts.len() < MOST_BAD_COUNTS => {
                bad_counts.push(error);
                None
            }
            _ => None,
        };
        let value_of = |(field, empty): (&Field, &Value)| match field.value(&line) {
            Some(cell) if field.is_list => split_list(field, cell),
            Some(cell) => cell.clone(),
            None => empty.clone(),
        };
        let fields = Value::from_object(RowFields {
            names: Arc::clone(&names),
            cells: fields.iter().zip(&empty_values).map(value_of).collect(),
        });
        let id_cell = columns.id.and_then(|column| line.get(column));
        let id = id_cell.map_or_else(|| (rows.len() + 1).to_string(), Value::to_string);
        rows.push(Row {
            id: id.into(),
            is_placed: id_cell.is_none(),
            count,
            fields,
            span,
        });
    }
    reporter.problems.extend(bad_counts);
    rows
}

/// What an empty cell of this field gives.
fn empty_value(field: &Field, lines: &[Line]) -> Value {
    let mut cells = lines.iter().filter_map(|line| field.value(line)).peekable();
    if field.is_list {
        Vec::<Value>::new().into()
    } else if cells.peek().is_none() || cells.any(|cell| cell::float(cell).is_some()) {
        cell::blank()
    } else {
        "".into()
    }
}

/// Spaces separate exits too, but not the ids in `replaces`, since an id may hold a space.
fn split_list(field: &Field, cell: &Value) -> Value {
    if cell.kind() == minijinja::value::ValueKind::Seq {
        return cell.clone();
    }
    let mut text = cell.to_string();
    if field.name == "exits" {
        text = text.to_lowercase().replace(' ', ",");
    }
    text.splitn(limits::SHEET_COLUMNS, [',', ';', '|', '\n'])
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .map(Value::from)
        .collect()
}
