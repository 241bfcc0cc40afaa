//! A TOML file as a plain tree in which every key and value knows its place.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// How many syntax errors are reported. Later ones mostly follow from the first.
const SYNTAX_ERRORS: usize = 5;
const PATH_KEYS: [&str; 6] = ["template", "back", "data", "rules", "cover", "use"];
const PATH_ENDINGS: [&str; 14] = [
    "svg", "png", "jpg", "jpeg", "gif", "webp", "csv", "tsv", "xlsx", "xls", "ods", "json", "md",
    "toml",
];

/// A value as written.
#[derive(Clone, Debug)]
pub struct Node {
    pub content: Content,
    /// Where it starts.
    pub span: Span,
    pub last_line: u32,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// A number, a truth value or a text.
    Plain(Value),
    List(Vec<Arc<Node>>),
    Table(Vec<Entry>),
}

/// A key of a table, and its value.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Arc<str>,
    pub span: Span,
    pub node: Arc<Node>,
}

impl Node {
    pub fn new(content: Content, span: &Span) -> Self {
        Self {
            content,
            span: span.clone(),
            last_line: span.line,
        }
    }

    /// A table's entries; none for any other value.
    pub fn entries(&self) -> &[Entry] {
        match &self.content {
            Content::Table(entries) => entries,
            _ => &[],
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.content, Content::Table(_))
    }

    pub fn get(&self, key: &str) -> Option<&Arc<Node>> {
        self.entries()
            .iter()
            .find(|entry| &*entry.key == key)
            .map(|entry| &entry.node)
    }

    pub fn plain(&self) -> Option<&Value> {
        match &self.content {
            Content::Plain(value) => Some(value),
            _ => None,
        }
    }

    /// The text, if it holds Jinja.
    pub fn expression(&self) -> Option<&str> {
        self.plain()?
            .as_str()
            .filter(|text| text.contains("{{") || text.contains("{%"))
    }

    /// Whether some expression in it may read `item`.
    pub fn reads_item(&self) -> bool {
        match &self.content {
            Content::Plain(_) => self.expression().is_some_and(|text| {
                text.split(|c: char| !c.is_alphanumeric() && c != '_')
                    .any(|word| matches!(word, "item" | "import" | "include"))
            }),
            Content::List(nodes) => nodes.iter().any(|node| node.reads_item()),
            Content::Table(entries) => entries.iter().any(|entry| entry.node.reads_item()),
        }
    }

    /// The place of a list's element, or else of the whole value.
    pub fn element_span(&self, index: usize) -> &Span {
        match &self.content {
            Content::List(nodes) => nodes.get(index).map_or(&self.span, |node| &node.span),
            _ => &self.span,
        }
    }
}

/// Reads a whole file.
pub fn parse(path: &str, text: &str) -> Result<Node, Vec<Diagnostic>> {
    let text = with_forward_slashes(text.strip_prefix('\u{feff}').unwrap_or(text));
    let mut reader = Reader::new(path, &text);
    let (table, errors) = DeTable::parse_recoverable(&text);
    for error in errors {
        let span = reader.span(error.span().unwrap_or(0..0));
        reader.errors.push(syntax_error(&span, error.message()));
    }
    let root = Node::new(reader.table(table.into_inner()), &Span::line(path, 1));
    let mut errors = reader.errors;
    errors.sort_by_key(Diagnostic::line);
    errors.dedup_by_key(|error| error.line());
    errors.truncate(SYNTAX_ERRORS);
    if errors.is_empty() {
        Ok(root)
    } else {
        Err(errors)
    }
}

/// Reads one TOML value, or else takes it as plain text. All of it is said to stand at `span`.
pub fn parse_value(text: &str, span: &Span) -> Node {
    let mut reader = Reader {
        fixed: Some(span),
        ..Reader::new("", text)
    };
    let node = DeValue::parse(text.trim())
        .ok()
        .map(|value| reader.node(value));
    node.filter(|_| reader.errors.is_empty())
        .unwrap_or_else(|| Node::new(Content::Plain(text.into()), span))
}

fn syntax_error(span: &Span, message: &str) -> Diagnostic {
    if message.contains("recursion") {
        return Diagnostic::error(
            Code::Limit,
            span,
            "lists or tables are nested too deep",
            "flatten them",
        );
    }
    let hint = if message.contains("duplicate") {
        "each key and each [table] may stand only once; a list of tables takes [[double brackets]]"
    } else if message.contains("escape") {
        "write `/` in paths, and `\\\\` for a backslash"
    } else if message.contains("quoted") || message.contains("number") {
        "texts and lengths need quotes, as in size = \"45mm\""
    } else {
        "look for a missing quote, comma, `=` or bracket here or just above"
    };
    Diagnostic::error(
        Code::Syntax,
        span,
        format!("this is not valid TOML: {message}"),
        hint,
    )
}

/// Turns `"art\title.svg"` into `"art/title.svg"`. TOML would refuse it, or read a tab in it.
fn with_forward_slashes(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut parts: Vec<Cow<str>> = text.split('"').map(Cow::from).collect();
    for i in 1..parts.len() {
        let Some(before) = parts[i - 1].trim_end().strip_suffix('=') else {
            continue;
        };
        let part = &parts[i];
        let ending = part.rsplit_once('.').map_or("", |(_, ending)| ending);
        let is_escape = |rest: &str| {
            let digits = rest.strip_prefix(['u', 'U']).and_then(|rest| rest.get(..4));
            rest.is_empty()
                || digits.is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))
        };
        let is_path = PATH_ENDINGS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(ending))
            && (!part.contains(' ')
                || PATH_KEYS.iter().any(|key| before.trim_end().ends_with(key)));
        if is_path && !part.contains('\n') && !part.split('\\').skip(1).any(is_escape) {
            parts[i] = part.replace('\\', "/").into();
        }
    }
    parts.join("\"").into()
}

struct Reader<'a> {
    file: Arc<str>,
    text: &'a str,
    line_starts: Vec<usize>,
    /// The span that every value gets, if the text is not part of a file.
    fixed: Option<&'a Span>,
    errors: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn new(path: &str, text: &'a str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self {
            file: path.into(),
            text,
            line_starts,
            fixed: None,
            errors: Vec::new(),
        }
    }

    fn line(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len().saturating_sub(1));
        self.line_starts.partition_point(|&start| start <= offset)
    }

    fn span(&self, bytes: Range<usize>) -> Span {
        if let Some(span) = self.fixed {
            return span.clone();
        }
        let line = self.line(bytes.start);
        let start = self.line_starts[line - 1];
        let end = self
            .line_starts
            .get(line)
            .map_or(self.text.len(), |next| next - 1);
        let column = |offset: usize| (offset.clamp(start, end) - start) as u32;
        Span {
            file: self.file.clone(),
            line: line as u32,
            columns: column(bytes.start)..column(bytes.end),
        }
    }

    fn table(&mut self, table: DeTable) -> Content {
        let entries = table.into_iter().map(|(key, value)| Entry {
            span: self.span(key.span()),
            key: key.get_ref().as_ref().into(),
            node: Arc::new(self.node(value)),
        });
        Content::Table(entries.collect())
    }

    fn node(&mut self, value: Spanned<DeValue>) -> Node {
        let span = self.span(value.span());
        let last_line = match self.fixed {
            Some(span) => span.line,
            None => self.line(value.span().end.saturating_sub(1)) as u32,
        };
        let content = match value.into_inner() {
            DeValue::String(text) => Content::Plain(text.as_ref().into()),
            DeValue::Boolean(truth) => Content::Plain(truth.into()),
            DeValue::Datetime(date) => Content::Plain(date.to_string().into()),
            DeValue::Integer(digits) => self.number(
                i64::from_str_radix(digits.as_str(), digits.radix())
                    .ok()
                    .map(Value::from),
                &span,
            ),
            DeValue::Float(digits) => {
                let number = digits
                    .as_str()
                    .parse()
                    .ok()
                    .filter(|number: &f64| number.is_finite());
                self.number(number.map(crate::value::number), &span)
            }
            DeValue::Array(values) => Content::List(
                values
                    .into_iter()
                    .map(|value| Arc::new(self.node(value)))
                    .collect(),
            ),
            DeValue::Table(table) => self.table(table),
        };
        Node {
            content,
            span,
            last_line,
        }
    }

    fn number(&mut self, number: Option<Value>, span: &Span) -> Content {
        if number.is_none() {
            let hint = "write an ordinary number, or put it in quotes to make it a text";
            self.errors.push(Diagnostic::error(
                Code::BadValue,
                span,
                "this number is out of range",
                hint,
            ));
        }
        Content::Plain(number.unwrap_or_default())
    }
}
