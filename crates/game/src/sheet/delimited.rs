//! CSV and TSV.
//!
//! This calls the csv crate's parser, csv-core, one field at a time. The parser accepts any input,
//! so the text that it took for a field is what shows a quote that is never closed.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use punchboard_base::diagnostic::Code;

use super::grid::{Fault, Grid, text_cell};
use super::header::is_usual_name;

/// How much of a file decides its delimiter.
const SAMPLE_ROWS: usize = 50;
const SAMPLE_CELLS: usize = 20_000;
/// The parser's delimiter is one byte, so this control character stands in for a longer one.
const UNIT_SEPARATOR: char = '\u{1f}';

/// Splits text whose lines end in LF. Without a `delimiter`, a `sep=` line or the text decides.
pub fn read(text: &str, delimiter: Option<char>) -> Result<Grid, Fault> {
    let (mut grid, mut column) = (Grid::default(), 0);
    let delimiter = split(text, delimiter, |row, field| {
        grid.set(row, column, text_cell(&field.text))?;
        column += 1;
        if field.ends_row {
            if let Some(line) = grid.last_line(row) {
                line.written = Some(column);
            }
            column = 0;
        }
        Ok(())
    })?;
    grid.decimal = (delimiter == ',').then_some('.');
    Ok(grid)
}

/// Hands over each field with the number of its row, and gives the delimiter.
pub fn split(
    text: &str,
    delimiter: Option<char>,
    mut take: impl FnMut(u32, Field) -> Result<(), Fault>,
) -> Result<char, Fault> {
    let text = without_fence(text.trim_start_matches('\u{feff}'));
    let (stated, text, mut row) = match sep_line(text) {
        Some((stated, rest)) => (Some(stated), rest, 2),
        None => (None, text, 1),
    };
    let delimiter = delimiter
        .or(stated)
        .unwrap_or_else(|| guess_delimiter(text));
    let (text, separator) = if delimiter.is_ascii() {
        (Cow::Borrowed(text), delimiter)
    } else {
        let replaced = text.replace(delimiter, &UNIT_SEPARATOR.to_string());
        (Cow::Owned(replaced), UNIT_SEPARATOR)
    };

    for mut field in Fields::new(&text, separator) {
        row += field.blank_lines_before;
        if field.quotes == Quotes::Unclosed {
            let fault = "a cell opens a quote and does not close it at its end";
            let hint = "close the quote; inside quotes, write a quote as two";
            return Err(Fault::new(Code::Syntax, row, fault, hint));
        }
        if separator != delimiter {
            for text in [&mut field.text, &mut field.typed] {
                *text = text.replace(separator, &delimiter.to_string()).into();
            }
        }
        let rows_ended = u32::from(field.ends_row);
        take(row, field)?;
        row += rows_ended;
    }
    Ok(delimiter)
}

/// A table without the Markdown fence that it was pasted with. Its rows keep their numbers.
fn without_fence(text: &str) -> &str {
    let after_opening = text.strip_prefix("```");
    match after_opening.and_then(|rest| rest.trim_end().strip_suffix("```")) {
        Some(inside) => inside.trim_start_matches(char::is_alphabetic),
        None => text,
    }
}

/// The delimiter that a first line such as `sep=;` names, and the text below that line.
pub fn sep_line(text: &str) -> Option<(char, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let (key, value) = first.trim_start_matches('"').split_once('=')?;
    if !key.eq_ignore_ascii_case("sep") {
        return None;
    }
    Some((value.chars().next()?, rest))
}

/// The delimiter that makes the most regular table. A tie goes to the one that is rarer in prose.
fn guess_delimiter(text: &str) -> char {
    let candidates = ['|', ',', ';', '\t'].into_iter();
    candidates
        .filter_map(|delimiter| Some((regularity(text, delimiter)?, delimiter)))
        .max_by_key(|&(regularity, _)| regularity)
        .map_or(',', |(_, delimiter)| delimiter)
}

/// How much some rows look like a table. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Regularity {
    has_usual_heading: bool,
    has_regular_quotes: bool,
    percent_of_rows_split: usize,
    percent_of_rows_alike: usize,
}

/// How regular the first rows are with this delimiter, or none if they are a single column.
fn regularity(text: &str, delimiter: char) -> Option<Regularity> {
    let mut widths = Vec::new();
    let (mut width, mut is_filled) = (0, false);
    let (mut has_usual_heading, mut has_regular_quotes) = (false, true);
    for field in Fields::new(text, delimiter).take(SAMPLE_CELLS) {
        width += 1;
        is_filled |= !field.text.trim().is_empty();
        has_regular_quotes &= field.quotes == Quotes::Regular;
        let is_split = width > 1 || !field.ends_row;
        has_usual_heading |= widths.len() < 5 && is_split && is_usual_name(&field.text);
        if field.ends_row {
            if is_filled {
                widths.push(width);
            }
            (width, is_filled) = (0, false);
        }
        if widths.len() == SAMPLE_ROWS {
            break;
        }
    }
    if is_filled {
        widths.push(width);
    }

    let split_rows = || widths.iter().filter(|&&width| width > 1);
    let rows_like = |width: &usize| split_rows().filter(|other| *other == width).count();
    let most_alike = split_rows().map(rows_like).max()?;
    let percent_of_rows_split = split_rows().count() * 100 / widths.len();
    if !has_usual_heading && widths[0] == 1 && percent_of_rows_split <= 50 {
        return None;
    }
    Some(Regularity {
        has_usual_heading,
        has_regular_quotes,
        percent_of_rows_split,
        percent_of_rows_alike: most_alike * 100 / widths.len(),
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Quotes {
    /// The field does not start with a quote, or is quoted as a whole.
    Regular,
    /// The field is like `"Run!" she said`, and is kept as typed.
    Partial,
    Unclosed,
}

impl Quotes {
    fn of(typed: &str, delimiter: char) -> Self {
        let Some(inside) = typed.trim_end_matches(' ').strip_prefix('"') else {
            return Self::Regular;
        };
        // Inside quotes, two quotes stand for one.
        let undoubled = inside.replace("\"\"", "");
        match undoubled.find('"') {
            Some(closing) if closing + 1 == undoubled.len() && inside.ends_with('"') => {
                Self::Regular
            }
            Some(_) if !inside.contains([delimiter, '\n']) => Self::Partial,
            _ => Self::Unclosed,
        }
    }
}

pub struct Field<'a> {
    pub text: Cow<'a, str>,
    /// As the file has it, with any quotes.
    pub typed: Cow<'a, str>,
    quotes: Quotes,
    blank_lines_before: u32,
    ends_row: bool,
}

struct Fields<'a> {
    parser: Reader,
    delimiter: char,
    rest: &'a str,
    is_at_row_start: bool,
    output: Vec<u8>,
}

impl<'a> Fields<'a> {
    /// The delimiter must be ASCII.
    fn new(text: &'a str, delimiter: char) -> Self {
        Self {
            parser: ReaderBuilder::new().delimiter(delimiter as u8).build(),
            delimiter,
            rest: text,
            is_at_row_start: true,
            output: vec![0; 1024],
        }
    }

    /// Parses one field into `output`. Returns the field as typed, its length in `output` and
    /// whether it ends its row.
    fn parse_field(&mut self) -> Option<(&'a str, usize, bool)> {
        let (mut read, mut written) = (0, 0);
        loop {
            let input = &self.rest.as_bytes()[read..];
            let (result, taken, given) = self.parser.read_field(input, &mut self.output[written..]);
            read += taken;
            written += given;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.output.resize(self.output.len() * 2, 0),
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    let terminator = usize::from(!input.is_empty());
                    let typed = &self.rest[..read - terminator];
                    self.rest = &self.rest[read..];
                    return Some((typed, written, record_end));
                }
            }
        }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        let mut blank_lines_before = 0;
        if self.is_at_row_start {
            let below = self.rest.trim_start_matches('\n');
            blank_lines_before = (self.rest.len() - below.len()) as u32;
            self.rest = below;
        }
        // People type a space after a comma, and the parser would not see a quote that follows it.
        let after_spaces = self
            .rest
            .trim_start_matches(|c| c == ' ' && c != self.delimiter);
        if after_spaces.starts_with('"') {
            self.rest = after_spaces;
        }

        let (typed, length, ends_row) = self.parse_field()?;
        self.is_at_row_start = ends_row;
        let quotes = Quotes::of(typed, self.delimiter);
        let text = if quotes == Quotes::Regular && typed.starts_with('"') {
            Cow::Owned(String::from_utf8_lossy(&self.output[..length]).into_owned())
        } else {
            Cow::Borrowed(typed)
        };
        Some(Field {
            text,
            typed: typed.into(),
            quotes,
            blank_lines_before,
            ends_row,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    proptest! {
        #![proptest_config(punchboard_base::testing::seeded(1, 500))]

        #[test]
        fn what_a_csv_writer_saves_is_read_back_at_its_row(
            rows in prop::collection::vec(prop::array::uniform3("[aé\",;\t\n ]{0,5}"), 1..6),
            delimiter in select(&b",;\t"[..]),
        ) {
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let grid = read(&text, Some(delimiter.into())).unwrap();
            for (row, number) in rows.iter().zip(1..) {
                let line = grid.lines.iter().find(|line| line.row == number);
                for (column, typed) in row.iter().enumerate() {
                    let found = line.and_then(|line| line.get(column)).map(ToString::to_string);
                    prop_assert_eq!(found.unwrap_or_default(), typed.trim());
                }
            }
        }
    }
}
