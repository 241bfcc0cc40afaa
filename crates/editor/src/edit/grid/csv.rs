//! A CSV or TSV file, in which the cells that are not edited stay as they were typed.

use punchboard_game::sheet::{self, Options, TypedCell, TypedSheet};

use super::rows::{Grid, Rows};
use crate::edit::text_file::TextFile;
use crate::refusal::Refusal;

pub struct CsvFile {
    sheet: TypedSheet,
    file: TextFile,
    /// How many columns the grid has.
    width: usize,
}

impl CsvFile {
    /// Gives none for any other kind of file.
    pub fn read(path: &str, bytes: &[u8], options: &Options) -> Result<Option<Self>, Refusal> {
        if !sheet::is_delimited(bytes, path) {
            return Ok(None);
        }
        let sheet = sheet::typed_cells(bytes, path, options)?;
        let lines = sheet.rows.iter().chain([&sheet.header]);
        let width = lines.map(Vec::len).max().unwrap_or(0);
        let file = TextFile::of(String::new(), bytes);
        Ok(Some(Self { sheet, file, width }))
    }

    /// The file, unless it would be read back as other cells.
    pub fn into_bytes(self, path: &str, options: &Options) -> Result<Vec<u8>, Refusal> {
        let delimiter = self.sheet.delimiter.to_string();
        let mut text = self.sheet.above.clone();
        for row in [&self.sheet.header].into_iter().chain(&self.sheet.rows) {
            let typed: Vec<&str> = row.iter().map(|cell| &*cell.typed).collect();
            text.extend([&typed.join(&delimiter), "\n"]);
        }
        let mut file = self.file.with_text(&text);
        if options.encoding.is_some() && !file.is_ascii() && !file.starts_with("\u{feff}".as_ref())
        {
            // The mark wins over the encoding that the game file states.
            file.splice(0..0, "\u{feff}".bytes());
        }
        let again = Self::read(path, &file, options)?.map(|again| again.grid());
        if again != Some(self.grid()) {
            return Err(Refusal::failed(format!(
                "after this change {path} would be read as other cells; give the game file its \
                 `delimiter` and `header_row`, and try again"
            )));
        }
        Ok(file)
    }

    fn line(&mut self, row: Option<usize>) -> &mut Vec<TypedCell> {
        let line = match row {
            Some(row) => &mut self.sheet.rows[row],
            None => &mut self.sheet.header,
        };
        line.resize(self.width, TypedCell::default());
        line
    }

    fn empty_row(&self) -> Vec<TypedCell> {
        match self.width {
            // A row of one empty cell would be a blank line.
            1 => vec![quoted("")],
            width => vec![TypedCell::default(); width],
        }
    }
}

impl Rows for CsvFile {
    fn grid(&self) -> Grid {
        let texts = |line: &Vec<TypedCell>| {
            let mut texts: Vec<_> = line.iter().map(|cell| cell.text.clone()).collect();
            texts.resize(self.width, String::new());
            texts
        };
        let rows = &self.sheet.rows;
        Grid {
            columns: texts(&self.sheet.header),
            rows: rows.iter().map(texts).collect(),
            lines: (self.sheet.header_row + 1..).take(rows.len()).collect(),
        }
    }

    fn set(&mut self, row: usize, column: usize, text: &str) -> Result<(), Refusal> {
        let new = match (self.width, text) {
            (1, "") => quoted(""),
            _ => cell(text, self.sheet.delimiter),
        };
        self.line(Some(row))[column] = new;
        Ok(())
    }

    fn arrange(&mut self, rows: &[Option<usize>]) {
        let row = |place: &Option<usize>| {
            let kept = place.map(|place| &self.sheet.rows[place]);
            let kept = kept.filter(|row| !row.is_empty()).cloned();
            kept.unwrap_or_else(|| self.empty_row())
        };
        self.sheet.rows = rows.iter().map(row).collect();
    }

    fn add_column(&mut self, name: &str) -> Result<(), Refusal> {
        self.width += 1;
        for row in 0..self.sheet.rows.len() {
            if !self.sheet.rows[row].is_empty() {
                self.line(Some(row));
            }
        }
        self.rename_column(self.width - 1, name)
    }

    fn rename_column(&mut self, column: usize, name: &str) -> Result<(), Refusal> {
        self.line(None)[column] = cell(name, self.sheet.delimiter);
        Ok(())
    }

    fn remove_column(&mut self, column: usize) {
        for line in self.sheet.rows.iter_mut().chain([&mut self.sheet.header]) {
            if column < line.len() {
                line.remove(column);
            }
            if matches!(&line[..], [only] if only.typed.is_empty()) {
                line[0] = quoted("");
            }
        }
        self.width -= 1;
    }
}

/// Rows as the text of a CSV file.
pub fn to_csv(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| {
        let typed: Vec<_> = row.iter().map(|text| cell(text, ',').typed).collect();
        typed.join(",") + "\n"
    };
    rows.iter().map(line).collect()
}

/// A cell that holds any usual delimiter is quoted, so that it cannot change the guess of which
/// one the file has.
fn cell(text: &str, delimiter: char) -> TypedCell {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(['\0', '\u{1a}', '\u{1f}', '\u{feff}'], "");
    let is_commas_only = delimiter == ';' && !text.contains(['"', '\n', ';', '\t', '|']);
    if text.contains(['"', '\n', ',', ';', '\t', '|', delimiter]) && !is_commas_only {
        return quoted(&text);
    }
    TypedCell {
        typed: text.clone(),
        text,
    }
}

fn quoted(text: &str) -> TypedCell {
    TypedCell {
        typed: format!("\"{}\"", text.replace('"', "\"\"")),
        text: text.into(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    fn edited(bytes: &[u8], row: usize, column: usize, text: &str) -> Vec<u8> {
        let options = Options::default();
        let mut file = CsvFile::read("a.csv", bytes, &options).unwrap().unwrap();
        file.set(row, column, text).unwrap();
        file.into_bytes("a.csv", &options).unwrap()
    }

    #[test]
    fn the_rest_of_a_file_stays_as_it_was_typed() {
        let file = "\u{feff}sep=;\r\nMy deck\r\n\r\nname;cost\r\n\"Imp\";1,5\r\n\r\nOx;2\r\n";
        let expected = file.replace("Ox;2", "Ox;\"a;b\"");
        assert_eq!(edited(file.as_bytes(), 2, 1, "a;b"), expected.as_bytes());
    }

    #[test]
    fn another_encoding_becomes_utf8_with_a_mark() {
        let file = edited(b"name,text\nCh\xe2teau,d\xe9j\xe0 vu\n", 0, 1, "✓");
        assert_eq!(file, "\u{feff}name,text\nChâteau,✓\n".as_bytes());
    }

    proptest! {
        #![proptest_config(punchboard_base::testing::seeded(1, 300))]

        #[test]
        fn any_text_is_read_back_from_its_cell(
            text in "[aé\",;|\t\n ]{0,6}",
            delimiter in select(&[",", ";", "\t"][..]),
            (row, column) in (0..2usize, 0..2usize),
        ) {
            let file = "name,text\nImp,Bites\nOx,Pulls\n".replace(',', delimiter);
            let file = edited(file.as_bytes(), row, column, &text);
            let again = CsvFile::read("a.csv", &file, &Options::default()).unwrap().unwrap();
            let mut expected = [["Imp", "Bites"], ["Ox", "Pulls"]];
            expected[row][column] = &text;
            prop_assert_eq!(again.grid().rows, expected);
        }
    }
}
