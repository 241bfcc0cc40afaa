//! Tells what kind of spreadsheet a file is, and picks its sheet.

use encoding_rs::Encoding;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::files::{extension, text};

use super::grid::{Fault, Grid};
use super::workbook::{Archive, Tab, damaged};
use super::{Options, delimited, ods, xlsx};

/// The cells of the sheet that the options ask for.
pub fn grid(
    bytes: &[u8],
    path: &str,
    options: &Options,
    problems: &mut Diagnostics,
) -> Result<Grid, Diagnostic> {
    let Some(mut book) = Book::open(bytes, path).map_err(|fault| fault.in_file(path))? else {
        return text_grid(bytes, path, options, problems);
    };
    let tabs = book.tabs().map_err(|fault| fault.in_file(path))?;
    let tab = choose(&tabs, path, options)?;
    let decimal = options.decimal_mark()?.unwrap_or('.');
    let grid = book
        .grid(tab, decimal)
        .map_err(|fault| fault.in_file(path))?;
    if options.sheet.is_none()
        && tabs.len() > 1
        && grid.lines.iter().all(|line| line.filled().count() < 2)
    {
        let fault = format!(
            "the first sheet, `{}`, does not look like a table",
            tabs[tab].name
        );
        problems.push(Diagnostic::warning(
            Code::BadValue,
            &Span::line(path, 1),
            fault,
            choices(&tabs),
        ));
    }
    Ok(grid)
}

/// The names of a workbook's visible sheets; none for any other file.
pub fn sheet_names(bytes: &[u8], path: &str) -> Vec<String> {
    let tabs = Book::open(bytes, path)
        .ok()
        .flatten()
        .and_then(|book| book.tabs().ok());
    tabs.into_iter()
        .flatten()
        .filter(|tab| !tab.hidden)
        .map(|tab| tab.name)
        .collect()
}

enum Book<'a> {
    Xlsx(xlsx::Workbook<'a>),
    Ods(String),
}

impl<'a> Book<'a> {
    /// None for a text file. The content decides, because files get renamed.
    fn open(bytes: &'a [u8], path: &str) -> Result<Option<Self>, Fault> {
        let refuse = |fault| {
            Err(Fault::new(
                Code::Syntax,
                1,
                fault,
                "save it as XLSX, ODS or CSV",
            ))
        };
        if bytes.starts_with(b"PK\x03\x04") {
            let mut archive = Archive::open(bytes)?;
            return Ok(Some(if archive.has(ods::CONTENT) {
                Self::Ods(archive.part(ods::CONTENT)?)
            } else {
                Self::Xlsx(xlsx::Workbook::open(archive)?)
            }));
        }
        match extension(path).as_str() {
            _ if bytes.starts_with(b"\xd0\xcf\x11\xe0") => {
                refuse("this is an old .xls workbook, or one with a password")
            }
            "csv" | "tsv" | "tab" | "txt" => Ok(None),
            "xlsx" | "xlsm" | "ods" => Err(damaged("it is not a zip file")),
            _ => refuse("this is not a .csv, .tsv, .xlsx or .ods file"),
        }
    }

    fn tabs(&self) -> Result<Vec<Tab>, Fault> {
        match self {
            Self::Xlsx(book) => Ok(book.tabs.clone()),
            Self::Ods(content) => ods::tabs(content),
        }
    }

    fn grid(&mut self, tab: usize, decimal: char) -> Result<Grid, Fault> {
        match self {
            Self::Xlsx(book) => book.grid(tab, decimal),
            Self::Ods(content) => ods::grid(content, tab),
        }
    }
}

fn choose(tabs: &[Tab], path: &str, options: &Options) -> Result<usize, Diagnostic> {
    let Some((wanted, span)) = &options.sheet else {
        let first = tabs.iter().position(|tab| !tab.hidden);
        return first.ok_or_else(|| damaged("it has no visible sheet").in_file(path));
    };
    let loosely = |name: &str| name.trim().to_lowercase();
    tabs.iter()
        .position(|tab| loosely(&tab.name) == loosely(wanted))
        .ok_or_else(|| {
            Diagnostic::error(
                Code::BadValue,
                span,
                format!("{path} has no sheet `{wanted}`"),
                choices(tabs),
            )
        })
}

fn choices(tabs: &[Tab]) -> String {
    let names: Vec<_> = tabs
        .iter()
        .take(20)
        .map(|tab| format!("`{}`", tab.name))
        .collect();
    format!("set `sheet` to one of {}", names.join(", "))
}

fn text_grid(
    bytes: &[u8],
    path: &str,
    options: &Options,
    problems: &mut Diagnostics,
) -> Result<Grid, Diagnostic> {
    const HINT: &str =
        "save it as CSV UTF-8, or name its `encoding` in the game file, as in \"windows-1250\"";
    let stated = super::setting(
        &options.encoding,
        "an encoding",
        "\"windows-1252\" or \"shift-jis\"",
        |name| {
            Encoding::for_label_no_replacement(
                name.replace("cp932", "sjis")
                    .replace("latin-", "latin")
                    .as_bytes(),
            )
        },
    )?;
    let delimiter = super::setting(
        &options.delimiter,
        "a delimiter",
        "\",\", \";\" or \"tab\"",
        |name| {
            let name = match name {
                "tab" | "\\t" => "\t",
                "comma" => ",",
                "semicolon" => ";",
                other => other,
            };
            name.parse()
                .ok()
                .filter(|mark| !['"', '\n', '\r'].contains(mark))
        },
    )?;
    let decoded = text::decode(bytes, stated).map_err(|flaw| flaw.explain(path, HINT))?;
    if let Some(doubt) = decoded.doubt {
        problems.push(Diagnostic::warning(
            Code::Syntax,
            &Span::line(path, doubt.line),
            doubt.fault,
            HINT,
        ));
    }
    delimited::read(&decoded.text, delimiter).map_err(|fault| fault.in_file(path))
}
