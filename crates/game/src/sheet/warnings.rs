//! Reports what in a sheet may not print as its author meant.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use rustc_hash::FxHashSet;

use super::columns::{Columns, Field};
use super::count::{may_be_count_name, whole_number};
use super::grid::{Line, letters};

/// The errors of formulas as a CSV file holds them, in English, German, French and Spanish.
const FORMULA_ERRORS: &str = "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #SPILL! #CALC! \
    #ERROR! #BEZUG! #WERT! #ZAHL! #NV #NOM? #VALEUR! #NOMBRE! #¡DIV/0! #¡REF! #¡VALOR! #¿NOMBRE? \
    #N/D";

/// Where the problems of one file are collected.
pub struct Reporter<'a> {
    pub file: &'a Arc<str>,
    pub problems: &'a mut Diagnostics,
}

impl Reporter<'_> {
    pub fn span(&self, row: u32) -> Span {
        Span::line(Arc::clone(self.file), row)
    }

    pub fn warn(&mut self, row: u32, fault: impl Into<String>, hint: impl Into<String>) {
        let warning = Diagnostic::warning(Code::BadValue, &self.span(row), fault, hint);
        self.problems.push(warning);
    }

    pub fn check_hidden_rows(&mut self, lines: &[Line]) {
        let mut hidden = lines.iter().filter(|line| line.is_hidden);
        let Some(first) = hidden.next() else { return };
        let fault = match hidden.count() {
            0 => "this row is hidden or filtered out, but is read".to_owned(),
            more => format!("this row and {more} more are hidden or filtered out, but are read"),
        };
        let hint = r#"set hidden_rows = "skip" or hidden_rows = "keep" in the game file"#;
        self.warn(first.row, fault, hint);
    }

    /// Reports the first failed formula of each column.
    pub fn check_formulas(&mut self, lines: &[Line]) {
        let mut reported = FxHashSet::default();
        for line in lines {
            for (column, cell) in line.filled() {
                let failed = line.details_of(column).is_some_and(|cell| cell.is_error)
                    || cell.as_str().is_some_and(is_formula_error);
                if failed && reported.insert(column) {
                    let (letters, row) = (letters(column), line.row);
                    let fault = format!("the formula in {letters}{row} gives {cell}");
                    self.warn(row, fault, "mend the formula");
                }
            }
        }
    }

    /// Reports the first cell of each column that has no name.
    pub fn check_unnamed_columns(&mut self, header: &Line, lines: &[Line]) {
        let mut reported = FxHashSet::default();
        for line in lines {
            for (column, _) in line.filled() {
                if header.get(column).is_none() && reported.insert(column) {
                    self.report_unnamed_column(header, line.row, column);
                }
            }
        }
    }

    fn report_unnamed_column(&mut self, header: &Line, row: u32, column: usize) {
        let header_row = header.row;
        if header.written.is_some_and(|cells| column >= cells) {
            let fault = format!("this row has more cells than the header in row {header_row}");
            let hint = "put quotes round a cell that holds the delimiter, \
                        or set `delimiter` or `header_row`";
            let error = Diagnostic::error(Code::Syntax, &self.span(row), fault, hint);
            self.problems.push(error);
        } else {
            let column = letters(column);
            let fault = format!("column {column} has no name in row {header_row}, and is left out");
            let hint = "name the column; if that row is not the header, set `header_row`";
            self.warn(row, fault, hint);
        }
    }

    /// Reports a column such as `Anzahl` in a sheet that has no count column.
    pub fn check_overlooked_count(&mut self, header: &Line, columns: &Columns, lines: &[Line]) {
        let looks_like_count = |field: &&Field| {
            let counts = || {
                lines
                    .iter()
                    .filter_map(|line| field.value(line))
                    .map(whole_number)
            };
            may_be_count_name(&field.name)
                && counts().all(|count| count.is_some())
                && counts().any(|count| count != Some(1.0))
        };
        if let Some(Field { name, .. }) = columns.fields.iter().find(looks_like_count) {
            let fault = format!("`{name}` looks like a count, but is read as an ordinary field");
            let hint = format!("set count_column = \"{name}\", or count_column = false");
            self.warn(header.row, fault, hint);
        }
    }

    pub fn check_translations(&mut self, field: &Field, language: &str, lines: &[Line]) {
        if !field.needs_translation {
            return;
        }
        let mut untranslated = lines.iter().filter(|line| {
            let translation = field.translation.and_then(|column| line.get(column));
            translation.is_none() && field.value(line).is_some()
        });
        let Some(first) = untranslated.next() else {
            return;
        };
        let others = match untranslated.count() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let name = &field.name;
        self.problems.push(Diagnostic::warning(
            Code::MissingTranslation,
            &self.span(first.row),
            format!("`{name}` has no `{language}` text in this row{others}"),
            format!("fill in the column `{name}.{language}`"),
        ));
    }
}

fn is_formula_error(text: &str) -> bool {
    // LibreOffice numbers its errors, as in `Err:502`.
    if let Some(number) = text.strip_prefix("Err:") {
        return number
            .parse::<u16>()
            .is_ok_and(|number| (500..600).contains(&number));
    }
    // This spares a column of colours the search.
    let may_be_one = text
        .strip_prefix('#')
        .is_some_and(|rest| !rest.bytes().all(|byte| byte.is_ascii_hexdigit()));
    may_be_one && FORMULA_ERRORS.split(' ').any(|error| error == text)
}
