//! The keys of a component or a table that say how to read its `data`.

use encoding_rs::Encoding;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};

/// How to read a spreadsheet. Each span is the place of the key in the game file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub purpose: Purpose,
    pub sheet: Option<(String, Span)>,
    pub id_column: ColumnChoice,
    pub count_column: ColumnChoice,
    pub delimiter: Option<(String, Span)>,
    pub encoding: Option<(String, Span)>,
    pub decimal: Option<(String, Span)>,
    pub header_row: Option<(u32, Span)>,
    pub hidden_rows: HiddenRows,
    pub rich_text: Option<(RichText, Span)>,
    /// The chosen language.
    pub language: String,
    /// The game's languages. The first is the default.
    pub languages: Vec<String>,
}

/// What the rows are read for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Purpose {
    /// Each row is an item, with an id and a count.
    #[default]
    Items,
    /// Each row is plain data, in which no column has a meaning of its own.
    Table,
}

/// Which column gives the ids or the counts.
#[derive(Clone, Debug, Default)]
pub enum ColumnChoice {
    /// The column with the usual name, if there is one.
    #[default]
    Usual,
    Named(String, Span),
    NoColumn,
}

/// What becomes of the rows that a workbook hides or filters out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum HiddenRows {
    #[default]
    KeepAndWarn,
    Keep,
    Skip,
}

/// The columns whose bold, italics and colours are kept as markup.
#[derive(Clone, Debug)]
pub enum RichText {
    /// Those in which the style changes inside some cell.
    StyledColumns,
    Columns(Vec<String>),
}

impl Options {
    pub(super) fn decimal_mark(&self) -> Result<Option<char>, Diagnostic> {
        let parse = |mark: &str| mark.parse().ok().filter(|mark| ['.', ','].contains(mark));
        parse_key(&self.decimal, "a decimal mark", r#""." or ",""#, parse)
    }

    pub(super) fn stated_encoding(&self) -> Result<Option<&'static Encoding>, Diagnostic> {
        let parse = |name: &str| {
            let label = name.replace("cp932", "sjis").replace("latin-", "latin");
            Encoding::for_label_no_replacement(label.as_bytes())
        };
        let examples = r#""windows-1252" or "shift-jis""#;
        parse_key(&self.encoding, "an encoding", examples, parse)
    }

    pub(super) fn stated_delimiter(&self) -> Result<Option<char>, Diagnostic> {
        let parse = |name: &str| match name {
            "tab" | "\\t" => Some('\t'),
            "comma" => Some(','),
            "semicolon" => Some(';'),
            "\"" | "\n" | "\r" => None,
            other => other.parse().ok(),
        };
        let examples = r#"",", ";" or "tab""#;
        parse_key(&self.delimiter, "a delimiter", examples, parse)
    }

    pub(super) fn is_language(&self, code: &str) -> bool {
        let mut languages = self.languages.iter();
        languages.any(|known| known.eq_ignore_ascii_case(code))
    }
}

/// What a key means, if it is given. `parse` gets its value in lower case.
fn parse_key<T>(
    key: &Option<(String, Span)>,
    kind: &str,
    examples: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Diagnostic> {
    let Some((text, span)) = key else {
        return Ok(None);
    };
    match parse(&text.to_lowercase()) {
        Some(value) => Ok(Some(value)),
        None => Err(Diagnostic::error(
            Code::BadValue,
            span,
            format!("`{text}` is not {kind}"),
            format!("write {examples}"),
        )),
    }
}
