//! The workbooks of Excel 97 to 2003.
//!
//! calamine gives the sheets, the values and the merged cells. It does not give number formats or
//! hidden rows for these files, so those are looked up in the file's records.

use std::io::{Cursor, Read};
use std::panic::catch_unwind;

use calamine::{Data, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions};
use punchboard_base::diagnostic::Code;
use punchboard_base::limits;
use rustc_hash::FxHashMap;

use super::grid::{Cell, Details, Fault, Grid, text_cell};
use super::number_format::CellFormats;
use super::numbers::truth_cell;
use super::tabs::Tab;

/// The kinds of record that are looked at.
const FORMULA: u16 = 0x0006;
const END_OF_SHEET: u16 = 0x000a;
const SHEET: u16 = 0x0085;
const SEVERAL_NUMBERS: u16 = 0x00bd;
const CELL_STYLE: u16 = 0x00e0;
const SHARED_TEXT: u16 = 0x00fd;
const NUMBER: u16 = 0x0203;
const TEXT: u16 = 0x0204;
const ROW: u16 = 0x0208;
const SHORT_NUMBER: u16 = 0x027e;
const FORMAT: u16 = 0x041e;
/// The bit of a row's flags that hides it.
const IS_HIDDEN: u16 = 0x20;

pub struct Workbook<'a> {
    pub tabs: Vec<Tab>,
    values: Xls<Cursor<&'a [u8]>>,
    /// The file's records.
    stream: Vec<u8>,
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        let unreadable = || {
            let fault = "this workbook has a password, or is older than Excel 97";
            Fault::new(Code::Syntax, 1, fault, "save it as XLSX with no password")
        };
        let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(Fault::damaged)?;
        let records = file.open_stream("Workbook").map_err(|_| unreadable())?;
        let mut stream = Vec::new();
        let read = records.take(limits::FILE_BYTES).read_to_end(&mut stream);
        read.map_err(Fault::damaged)?;

        let mut options = XlsOptions::default();
        options.max_cells = limits::SHEET_CELLS;
        // calamine panics on some damaged records.
        let opened = catch_unwind(|| Xls::new_with_options(Cursor::new(bytes), options));
        let values = match opened {
            Ok(Ok(values)) => values,
            Ok(Err(XlsError::Password)) => return Err(unreadable()),
            Ok(Err(XlsError::CellLimitExceeded { .. })) => return Err(Fault::too_many_cells(1)),
            Ok(Err(other)) => return Err(Fault::damaged(other)),
            Err(_) => return Err(Fault::damaged("a record is cut short")),
        };
        let as_tab = |sheet: &calamine::Sheet| Tab {
            name: sheet.name.clone(),
            is_hidden: sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet,
        };
        Ok(Self {
            tabs: values.sheets_metadata().iter().map(as_tab).collect(),
            values,
            stream,
        })
    }

    /// The cells of one tab, with numbers written with this decimal mark.
    pub fn grid(&mut self, tab: usize, decimal: char) -> Result<Grid, Fault> {
        let name = &self.tabs[tab].name;
        let range = self.values.worksheet_range(name).map_err(Fault::damaged)?;
        let formats = self.formats(decimal);
        let layout = SheetLayout::read(self.sheet_records(tab).unwrap_or_default());

        let mut grid = Grid::default();
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            let (row, column) = (top + row as u32, left as usize + column);
            let style = layout.styles.get(&(row, column)).copied().unwrap_or(0);
            grid.set(row + 1, column, cell(data, &formats, style.into()))?;
        }
        for row in layout.hidden_rows {
            grid.hide(row + 1);
        }
        for area in self
            .values
            .merge_cells_by_sheet_name(name)
            .map_err(Fault::damaged)?
        {
            grid.merge_down(area.start.0 + 1, area.end.0 + 1, area.start.1 as usize)?;
        }
        Ok(grid)
    }

    fn formats(&self, decimal: char) -> CellFormats {
        let mut formats = CellFormats::new(decimal, self.values.has_1904_epoch());
        for (kind, body) in records(&self.stream) {
            match kind {
                CELL_STYLE => formats.add_style(word(body, 2).into()),
                FORMAT => formats.define(word(body, 0).into(), &format_code(body)),
                _ => {}
            }
        }
        formats
    }

    /// The stream from the place at which a sheet starts.
    fn sheet_records(&self, tab: usize) -> Option<&[u8]> {
        let mut sheets = records(&self.stream).filter(|(kind, _)| *kind == SHEET);
        let (_, body) = sheets.nth(tab)?;
        self.stream
            .get(u32::from_le_bytes(*body.first_chunk()?) as usize..)
    }
}

fn cell(data: &Data, formats: &CellFormats, style: usize) -> Cell {
    match data {
        Data::Empty => Cell::default(),
        Data::Bool(truth) => truth_cell(*truth).into(),
        Data::Int(number) => formats.number(*number as f64, style).into(),
        Data::Float(number) if number.is_finite() => formats.number(*number, style).into(),
        Data::DateTime(date) if date.as_f64().is_finite() => {
            formats.number(date.as_f64(), style).into()
        }
        Data::Float(_) | Data::DateTime(_) => Cell::error("#NUM!"),
        Data::Error(error) => Cell::error(&error.to_string()),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            let details = Details {
                formatted: formats.text(text, style),
                ..Details::default()
            };
            Cell::with_details(text_cell(text), details)
        }
    }
}

/// The style of each cell of a sheet, and its hidden rows. Rows and columns count from 0.
#[derive(Default)]
struct SheetLayout {
    styles: FxHashMap<(u32, usize), u16>,
    hidden_rows: Vec<u32>,
}

impl SheetLayout {
    fn read(stream: &[u8]) -> Self {
        let mut layout = Self::default();
        for (kind, body) in records(stream) {
            let (row, column) = (u32::from(word(body, 0)), usize::from(word(body, 2)));
            match kind {
                ROW if word(body, 12) & IS_HIDDEN != 0 => layout.hidden_rows.push(row),
                FORMULA | NUMBER | SHORT_NUMBER | SHARED_TEXT | TEXT => {
                    layout.styles.insert((row, column), word(body, 4));
                }
                SEVERAL_NUMBERS => {
                    let numbers = body.get(4..).unwrap_or_default().chunks_exact(6);
                    for (number, column) in numbers.zip(column..) {
                        layout.styles.insert((row, column), word(number, 0));
                    }
                }
                _ => {}
            }
        }
        layout
    }
}

/// The kind and the body of each record, up to the end of the workbook's header or of a sheet.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let all = std::iter::from_fn(move || {
        let (head, rest) = stream.split_at_checked(4)?;
        let (body, rest) = rest.split_at_checked(word(head, 2).into())?;
        stream = rest;
        Some((word(head, 0), body))
    });
    all.take_while(|(kind, _)| *kind != END_OF_SHEET)
}

/// The 16-bit number at an offset, or 0 past the end.
fn word(bytes: &[u8], offset: usize) -> u16 {
    let pair = bytes.get(offset..).and_then(<[u8]>::first_chunk);
    pair.map_or(0, |pair| u16::from_le_bytes(*pair))
}

/// A format record holds an id, a length, a byte that says whether its text is UTF-16 or Latin-1,
/// and the text.
fn format_code(body: &[u8]) -> String {
    match body.get(4..).unwrap_or_default() {
        [] => String::new(),
        [flags, text @ ..] if flags & 1 == 0 => text.iter().copied().map(char::from).collect(),
        [_, text @ ..] => encoding_rs::UTF_16LE
            .decode_without_bom_handling(text)
            .0
            .into_owned(),
    }
}
