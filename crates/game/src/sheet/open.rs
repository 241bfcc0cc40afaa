//! Tells what kind of file holds the data, and reads the sheet that is wanted.

use encoding_rs::Encoding;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span, line_after};
use punchboard_base::files::{extension, text};

use super::archive::Archive;
use super::grid::{Fault, Grid};
use super::tabs::{self, Tab};
use super::{Options, delimited, json, ods, xls, xlsx};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const ENCODING_HINT: &str =
    r#"save it as UTF-8, or name its `encoding` in the game file, as in "windows-1250""#;

/// The cells of the sheet that the options ask for.
pub fn grid(
    bytes: &[u8],
    path: &str,
    options: &Options,
    problems: &mut Diagnostics,
) -> Result<Grid, Diagnostic> {
    let workbook = Workbook::open(bytes, path).map_err(|fault| fault.in_file(path))?;
    if let Some((_, span)) = &options.rich_text
        && !matches!(workbook, Some(Workbook::Xlsx(_) | Workbook::Ods(_)))
    {
        let fault = format!("`rich_text` reads styles from XLSX and ODS, and {path} is neither");
        let hint =
            "save the sheet as XLSX or ODS, or remove the key and type Markdown in the cells";
        return Err(Diagnostic::error(Code::BadValue, span, fault, hint));
    }
    match workbook {
        Some(workbook) => workbook_grid(workbook, path, options, problems),
        None => text_grid(bytes, path, options, problems),
    }
}

/// The names of a workbook's visible sheets, in order, except that a first one which only
/// describes the others comes last. Any other file has none.
pub fn sheet_names(bytes: &[u8], path: &str) -> Vec<String> {
    let Ok(Some(mut workbook)) = Workbook::open(bytes, path) else {
        return Vec::new();
    };
    let tabs = workbook.tabs().to_vec();
    let mut visible = visible_indices(&tabs);
    if let [first, _, ..] = visible[..]
        && let Ok(grid) = workbook.grid(first, '.', false)
        && (tabs::is_export_summary(&grid) || tabs::is_note(&tabs[first], &grid))
    {
        visible.rotate_left(1);
    }
    visible
        .into_iter()
        .map(|index| tabs[index].name.clone())
        .collect()
}

/// Whether a file is CSV or TSV, and no workbook or JSON.
pub fn is_delimited(bytes: &[u8], path: &str) -> bool {
    matches!(Workbook::open(bytes, path), Ok(None)) && extension(path) != "json"
}

/// The text of a file that is no workbook.
pub fn decode(bytes: &[u8], path: &str, options: &Options) -> Result<String, Diagnostic> {
    let text = text::decode(bytes, options.stated_encoding()?);
    text.map_err(|error| error.explain(path, ENCODING_HINT))
}

fn visible_indices(tabs: &[Tab]) -> Vec<usize> {
    (0..tabs.len())
        .filter(|&index| !tabs[index].is_hidden)
        .collect()
}

enum Workbook<'a> {
    Xlsx(xlsx::Workbook<'a>),
    Ods(ods::Workbook<'a>),
    Xls(Box<xls::Workbook<'a>>),
}

impl<'a> Workbook<'a> {
    /// Gives none for a text file. The content decides, because files get renamed.
    fn open(bytes: &'a [u8], path: &str) -> Result<Option<Self>, Fault> {
        if bytes.starts_with(XLS_SIGNATURE) {
            return Ok(Some(Self::Xls(Box::new(xls::Workbook::open(bytes)?))));
        }
        if bytes.starts_with(ZIP_SIGNATURE) {
            let archive = Archive::open(bytes)?;
            if archive.has(ods::CONTENT) {
                return Ok(Some(Self::Ods(ods::Workbook::open(archive)?)));
            }
            if archive.has("Index/Document.iwa") || archive.has("Index.zip") {
                let fault = "this is a document of Apple's Numbers, which cannot be read";
                let hint = "in Numbers, export it to Excel or CSV";
                return Err(Fault::new(Code::Syntax, 1, fault, hint));
            }
            return Ok(Some(Self::Xlsx(xlsx::Workbook::open(archive)?)));
        }
        match extension(path).as_str() {
            "csv" | "tsv" | "tab" | "txt" | "json" => Ok(None),
            "xlsx" | "xlsm" | "ods" => Err(Fault::damaged("it is not a zip file")),
            "xls" => Err(Fault::damaged("it is not in Excel's format")),
            _ => {
                let fault = "this is not a .csv, .tsv, .xlsx, .xls, .ods or .json file";
                Err(Fault::new(
                    Code::Syntax,
                    1,
                    fault,
                    "save it as XLSX, ODS or CSV",
                ))
            }
        }
    }

    fn tabs(&self) -> &[Tab] {
        match self {
            Self::Xlsx(workbook) => &workbook.tabs,
            Self::Ods(workbook) => &workbook.tabs,
            Self::Xls(workbook) => &workbook.tabs,
        }
    }

    fn grid(&mut self, tab: usize, decimal: char, keeps_styles: bool) -> Result<Grid, Fault> {
        match self {
            Self::Xlsx(workbook) => workbook.grid(tab, decimal, keeps_styles),
            Self::Ods(workbook) => workbook.grid(tab, keeps_styles),
            Self::Xls(workbook) => workbook.grid(tab, decimal),
        }
    }
}

fn workbook_grid(
    mut workbook: Workbook,
    path: &str,
    options: &Options,
    problems: &mut Diagnostics,
) -> Result<Grid, Diagnostic> {
    let tabs = workbook.tabs().to_vec();
    let decimal = options.decimal_mark()?.unwrap_or('.');
    let mut read = |tab: usize| {
        let grid = workbook.grid(tab, decimal, options.rich_text.is_some());
        grid.map_err(|fault| fault.in_file(path))
    };
    if let Some((wanted, span)) = &options.sheet {
        return read(tabs::find(&tabs, wanted, span, path)?);
    }

    let mut visible = visible_indices(&tabs).into_iter();
    let Some(mut tab) = visible.next() else {
        return Err(Fault::damaged("it has no visible sheet").in_file(path));
    };
    let mut grid = read(tab)?;
    if tabs::is_export_summary(&grid)
        && let Some(next) = visible.next()
    {
        (tab, grid) = (next, read(next)?);
    }
    if tabs.len() > 1 && tabs::is_note(&tabs[tab], &grid) {
        let name = &tabs[tab].name;
        problems.push(Diagnostic::warning(
            Code::BadValue,
            &Span::line(path, 1),
            format!("the first sheet, `{name}`, does not look like a table of items"),
            tabs::how_to_choose(&tabs),
        ));
    }
    Ok(grid)
}

fn text_grid(
    bytes: &[u8],
    path: &str,
    options: &Options,
    problems: &mut Diagnostics,
) -> Result<Grid, Diagnostic> {
    let (encoding, delimiter) = (options.stated_encoding()?, options.stated_delimiter()?);
    let text = decode(bytes, path, options)?;
    if encoding.is_none()
        && let Some((guessed, rival)) = text::rival_encodings(bytes)
    {
        let (guessed, rival) = (guessed.name(), rival.name());
        let fault = format!("the encoding is unclear: it is read as {guessed}, but may be {rival}");
        let ascii_start = &text[..Encoding::ascii_valid_up_to(text.as_bytes())];
        let span = Span::line(path, line_after(ascii_start));
        problems.push(Diagnostic::warning(
            Code::Syntax,
            &span,
            fault,
            ENCODING_HINT,
        ));
    }
    if extension(path) == "json" {
        return json::read(&text, path, options);
    }
    delimited::read(&text, delimiter).map_err(|fault| fault.in_file(path))
}
