//! A spreadsheet's cells as plain texts, for a grid that shows or edits them.

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};

use super::grid::Line;
use super::warnings::Reporter;
use super::{Options, delimited, open, rows};
use crate::value::text;

/// The table of any kind of file, as the game reads it.
pub struct ShownSheet {
    pub headings: Vec<String>,
    /// Each row's number, and a text for each heading.
    pub rows: Vec<(u32, Vec<String>)>,
}

/// A CSV or TSV file, with enough of its spelling to write it back.
pub struct TypedSheet {
    pub delimiter: char,
    /// The lines above the header.
    pub above: String,
    pub header: Vec<TypedCell>,
    /// The header's number among the rows, from 1.
    pub header_row: u32,
    /// Every row below the header. A blank line has no cells.
    pub rows: Vec<Vec<TypedCell>>,
}

#[derive(Clone, Default)]
pub struct TypedCell {
    pub text: String,
    /// As the file has it, with any quotes.
    pub typed: String,
}

pub fn shown_cells(bytes: &[u8], path: &str, options: &Options) -> Result<ShownSheet, Diagnostic> {
    // Reading the game reports the warnings.
    let (file, problems) = (&path.into(), &mut Diagnostics::default());
    let grid = open::grid(bytes, path, options, problems)?;
    let (header, _, lines) = rows::table(grid, options, &mut Reporter { file, problems })?;
    let all = || lines.iter().chain([&header]);
    let width = all().map(|line| line.cells.len()).max().unwrap_or(0);
    let texts = |line: &Line| {
        let cells = (0..width).map(|column| line.get(column));
        cells
            .map(|cell| cell.map(text).unwrap_or_default())
            .collect()
    };
    Ok(ShownSheet {
        headings: texts(&header),
        rows: lines.iter().map(|line| (line.row, texts(line))).collect(),
    })
}

pub fn typed_cells(bytes: &[u8], path: &str, options: &Options) -> Result<TypedSheet, Diagnostic> {
    let (text, stated) = (
        open::decode(bytes, path, options)?,
        options.stated_delimiter()?,
    );
    let grid = delimited::read(&text, stated).map_err(|fault| fault.in_file(path))?;
    let header = grid
        .lines
        .get(rows::header_index(&grid.lines, options, path)?);
    let header_row = header.map_or(1, |header| header.row);

    let mut all = vec![Vec::new(); header_row as usize];
    let split = delimited::split(&text, stated, |row, field| {
        all.resize(all.len().max(row as usize), Vec::new());
        all[row as usize - 1].push(TypedCell {
            text: field.text.into(),
            typed: field.typed.into(),
        });
        Ok(())
    });
    let delimiter = split.map_err(|fault| fault.in_file(path))?;
    let rows = all.split_off(header_row as usize);
    let header = all.pop().unwrap_or_default();

    let line = |cells: &Vec<TypedCell>| {
        let typed: Vec<_> = cells.iter().map(|cell| &*cell.typed).collect();
        typed.join(&delimiter.to_string()) + "\n"
    };
    let mut above: Vec<_> = all.iter().map(line).collect();
    if let Some(((_, below), first)) = delimited::sep_line(&text).zip(above.first_mut()) {
        *first = text[..text.len() - below.len()].into();
    }
    Ok(TypedSheet {
        delimiter,
        above: above.concat(),
        header,
        header_row,
        rows,
    })
}
