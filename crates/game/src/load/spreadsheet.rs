//! The keys of a component or a table that name a spreadsheet and say how to read it.

use minijinja::value::ValueKind;
use punchboard_base::diagnostic::{Diagnostics, Span};

use super::Outcome;
use super::loader::Loader;
use super::setting::Setting;
use crate::document::Node;
use crate::sheet::{self, ColumnChoice, HiddenRows, Options, Purpose, RichText, SheetUse};

/// The keys beside `data` that change what is read.
pub const KEYS: [&str; 9] = [
    "sheet",
    "id_column",
    "count_column",
    "delimiter",
    "encoding",
    "decimal",
    "header_row",
    "hidden_rows",
    "rich_text",
];

impl Loader {
    /// The rows of the spreadsheet that `table` names with `data`. Its problems are reported.
    pub fn sheet_rows(&self, table: &Node, purpose: Purpose) -> Outcome<Vec<sheet::Row>> {
        let Some(data) = self.option(table, "data", |data| data.path())? else {
            return Ok(Vec::new());
        };
        let options = self.sheet_options(table, purpose)?;
        let mut problems = Diagnostics::default();
        let rows = sheet::read(&*self.engine.sources.files, &data, &options, &mut problems);
        let mut first_error = None;
        for problem in problems {
            let problem = self.report(problem);
            if problem.is_error() {
                first_error.get_or_insert(problem);
            }
        }
        first_error.map_or(Ok(rows.unwrap_or_default()), Err)
    }

    /// The spreadsheets of the components and the tables.
    pub fn sheet_uses(&self) -> Vec<SheetUse> {
        let mut uses = Vec::new();
        for (section, purpose) in [("components", Purpose::Items), ("tables", Purpose::Table)] {
            let entries = self.root.get(section).map_or(&[][..], |all| all.entries());
            uses.extend(entries.iter().filter_map(|entry| {
                let data = self.option(&entry.node, "data", |data| data.path());
                Some(SheetUse {
                    section,
                    id: entry.key.clone(),
                    data: data.ok()??,
                    options: self.sheet_options(&entry.node, purpose).ok()?,
                })
            }));
        }
        uses
    }

    pub fn sheet_options(&self, table: &Node, purpose: Purpose) -> Outcome<Options> {
        let text = |key| self.option(table, key, |key| Ok((key.text()?, key.span.clone())));
        let column = |key| self.option(table, key, column_choice);
        Ok(Options {
            purpose,
            sheet: text("sheet")?,
            id_column: column("id_column")?.unwrap_or_default(),
            count_column: column("count_column")?.unwrap_or_default(),
            delimiter: text("delimiter")?,
            encoding: text("encoding")?,
            decimal: text("decimal")?,
            header_row: self.option(table, "header_row", header_row)?,
            hidden_rows: self
                .option(table, "hidden_rows", hidden_rows)?
                .unwrap_or_default(),
            rich_text: self.option(table, "rich_text", rich_text)?.flatten(),
            language: self.languages.chosen.clone(),
            languages: self.languages.all.clone(),
        })
    }
}

fn column_choice(setting: &Setting) -> Outcome<ColumnChoice> {
    if setting.value.kind() != ValueKind::Bool {
        return Ok(ColumnChoice::Named(setting.text()?, setting.span.clone()));
    }
    if setting.value.is_true() {
        return Err(setting.is_not("a column's name or false", "write the name in quotes"));
    }
    Ok(ColumnChoice::NoColumn)
}

fn header_row(setting: &Setting) -> Outcome<(u32, Span)> {
    let row = u32::try_from(setting.whole()?).unwrap_or(u32::MAX);
    Ok((row, setting.span.clone()))
}

fn hidden_rows(setting: &Setting) -> Outcome<HiddenRows> {
    match setting.value.as_str() {
        Some("keep") => Ok(HiddenRows::Keep),
        Some("skip") => Ok(HiddenRows::Skip),
        _ => Err(setting.is_not(r#""keep" or "skip""#, "write one of the two, in quotes")),
    }
}

fn rich_text(setting: &Setting) -> Outcome<Option<(RichText, Span)>> {
    let columns = match setting.value.kind() {
        ValueKind::Bool if setting.value.is_true() => RichText::StyledColumns,
        ValueKind::Bool => return Ok(None),
        _ => RichText::Columns(setting.texts()?),
    };
    Ok(Some((columns, setting.span.clone())))
}
