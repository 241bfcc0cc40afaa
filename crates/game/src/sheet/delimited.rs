//! CSV and TSV. The `csv` crate lets a quote that is never closed swallow the rows below, so this splits them.

use std::borrow::Cow;

use punchboard_base::diagnostic::Code;

use super::grid::{Fault, Grid, text_cell};
use super::header::is_usual_name;

/// How much of a file decides its delimiter.
const SAMPLE_ROWS: usize = 50;
const SAMPLE_CELLS: usize = 20_000;

/// Splits text whose lines end in LF. Without a `delimiter`, a `sep=` line or the text itself decides.
pub fn read(text: &str, delimiter: Option<char>) -> Result<Grid, Fault> {
    let text = unfenced(text);
    let (stated, text) = sep_line(text).map_or((None, text), |(stated, rest)| (Some(stated), rest));
    let delimiter = delimiter.or(stated).unwrap_or_else(|| sniff(text));
    let mut grid = Grid::default();
    grid.decimal = (delimiter == ',').then_some('.');
    let (mut row, mut column) = (1 + u32::from(stated.is_some()), 0);
    for field in (Fields {
        rest: Some(text),
        delimiter,
    }) {
        if field.quotes == Quotes::Unclosed {
            let hint = "close the quote; inside quotes, write a quote as two";
            return Err(Fault::new(
                Code::Syntax,
                row,
                "a cell opens a quote and does not close it",
                hint,
            ));
        }
        if !field.text.is_empty() {
            grid.set(row, column, text_cell(&field.text))?;
        }
        column += 1;
        if field.ends_row {
            if let Some(line) = grid.lines.last_mut().filter(|line| line.row == row) {
                line.written = Some(column);
            }
            (row, column) = (row + 1, 0);
        }
    }
    Ok(grid)
}

/// A table without the Markdown fence that it was pasted with. Its rows keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text
        .strip_prefix("```")
        .and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.map_or(text, |inside| {
        inside.trim_start_matches(char::is_alphabetic)
    })
}

/// The delimiter that a first line such as `sep=;` names, and the text below it.
fn sep_line(text: &str) -> Option<(char, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let (key, value) = first.trim_start_matches('"').split_once('=')?;
    Some((
        value
            .chars()
            .next()
            .filter(|_| key.eq_ignore_ascii_case("sep"))?,
        rest,
    ))
}

/// The delimiter that makes the most regular table. In a tie the later one wins: prose has fewer of them.
fn sniff(text: &str) -> char {
    let scores = ['|', ',', ';', '\t']
        .into_iter()
        .filter_map(|mark| Some((regularity(text, mark)?, mark)));
    scores
        .max_by_key(|&(score, _)| score)
        .map_or(',', |(_, mark)| mark)
}

/// How much the first rows look like a table; none if they are a single column.
fn regularity(text: &str, delimiter: char) -> Option<(bool, bool, usize, usize)> {
    let (mut widths, mut width, mut filled) = (Vec::new(), 0, false);
    let (mut named, mut tidy) = (false, true);
    for field in (Fields {
        rest: Some(text),
        delimiter,
    })
    .take(SAMPLE_CELLS)
    {
        width += 1;
        filled |= !field.text.trim().is_empty();
        tidy &= field.quotes == Quotes::Tidy;
        named |= widths.len() < 5 && (width > 1 || !field.ends_row) && is_usual_name(&field.text);
        if field.ends_row {
            widths.extend(filled.then_some(width));
            (width, filled) = (0, false);
        }
        if widths.len() == SAMPLE_ROWS {
            break;
        }
    }
    widths.extend(filled.then_some(width));
    let share = |rows: usize| rows * 100 / widths.len().max(1);
    let split = || widths.iter().filter(|&&width| width > 1);
    let alike = split()
        .map(|width| split().filter(|other| *other == width).count())
        .max()?;
    let split = share(split().count());
    (named || widths[0] > 1 || split > 50).then_some((named, tidy, split, share(alike)))
}

#[derive(PartialEq)]
enum Quotes {
    Tidy,
    /// A cell such as `"Run!" she said`, which is kept as typed.
    Stray,
    Unclosed,
}

struct Field<'a> {
    text: Cow<'a, str>,
    quotes: Quotes,
    ends_row: bool,
}

struct Fields<'a> {
    rest: Option<&'a str>,
    delimiter: char,
}

impl<'a> Fields<'a> {
    /// A quoted cell's text and what follows it, from just after its opening quote.
    fn quoted(&self, inside: &'a str) -> Result<(Cow<'a, str>, &'a str), Quotes> {
        let mut end = inside.find('"').ok_or(Quotes::Unclosed)?;
        while inside[end..].starts_with("\"\"") {
            end += 2 + inside[end + 2..].find('"').ok_or(Quotes::Unclosed)?;
        }
        let (text, after) = (&inside[..end], self.skip_spaces(&inside[end + 1..]));
        if !after.is_empty() && !after.starts_with([self.delimiter, '\n']) {
            return Err(if text.contains('\n') {
                Quotes::Unclosed
            } else {
                Quotes::Stray
            });
        }
        Ok((
            if text.contains('"') {
                text.replace("\"\"", "\"").into()
            } else {
                text.into()
            },
            after,
        ))
    }

    fn skip_spaces(&self, text: &'a str) -> &'a str {
        text.trim_start_matches(|c| c == ' ' && c != self.delimiter)
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        let rest = self.rest?;
        let bare = |quotes| {
            let (text, after) =
                rest.split_at(rest.find([self.delimiter, '\n']).unwrap_or(rest.len()));
            (text.into(), after, quotes)
        };
        let (text, after, quotes) = match self
            .skip_spaces(rest)
            .strip_prefix('"')
            .map(|s| self.quoted(s))
        {
            Some(Ok((text, after))) => (text, after, Quotes::Tidy),
            Some(Err(quotes)) => bare(quotes),
            None => bare(Quotes::Tidy),
        };
        let mut after = after.chars();
        let end = after.next();
        self.rest = end
            .filter(|_| quotes != Quotes::Unclosed)
            .map(|_| after.as_str());
        Some(Field {
            text,
            quotes,
            ends_row: end != Some(self.delimiter),
        })
    }
}
