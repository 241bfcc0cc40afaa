//! Problems as values: each phase collects them and carries on.

use std::collections::hash_map::Entry;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// How many pieces, and how many examples, a message names.
const NAMED: usize = 3;

/// Whether a problem stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// The kind of problem; docs/checks.md explains each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Syntax,
    UnknownKey,
    UnknownKeyword,
    BadValue,
    MissingFile,
    Template,
    Count,
    Replacement,
    Check,
    HiddenLeak,
    Overflow,
    MissingGlyph,
    SafeArea,
    LowResolution,
    SmallText,
    FontReplaced,
    Bleed,
    VendorSize,
    MissingTranslation,
    Limit,
    OutsideRoot,
    Script,
    Stuck,
    Stale,
    Write,
    Cancelled,
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::UnknownKey => "unknown-key",
            Self::UnknownKeyword => "unknown-keyword",
            Self::BadValue => "bad-value",
            Self::MissingFile => "missing-file",
            Self::Template => "template",
            Self::Count => "count",
            Self::Replacement => "replacement",
            Self::Check => "check",
            Self::HiddenLeak => "hidden-leak",
            Self::Overflow => "overflow",
            Self::MissingGlyph => "missing-glyph",
            Self::SafeArea => "safe-area",
            Self::LowResolution => "low-resolution",
            Self::SmallText => "small-text",
            Self::FontReplaced => "font-replaced",
            Self::Bleed => "bleed",
            Self::VendorSize => "vendor-size",
            Self::MissingTranslation => "missing-translation",
            Self::Limit => "limit",
            Self::OutsideRoot => "outside-root",
            Self::Script => "script",
            Self::Stuck => "stuck",
            Self::Stale => "stale",
            Self::Write => "write",
            Self::Cancelled => "cancelled",
        }
    }
}

/// A place in one of the game's files.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// The path relative to the game file.
    pub file: Arc<str>,
    /// The line of a file or the row of a spreadsheet, from 1.
    pub line: u32,
    /// The bytes of that line to underline; empty for the whole line.
    pub columns: Range<u32>,
}

impl Span {
    /// A whole line.
    pub fn line(file: impl Into<Arc<str>>, line: u32) -> Self {
        Self {
            file: file.into(),
            line,
            columns: 0..0,
        }
    }

    /// A file that is not one of the game's, as a whole.
    pub fn of_file(path: &Path) -> Self {
        Self::line(path.to_string_lossy(), 1)
    }
}

/// The line, from 1, that a file has reached after the text `before`.
pub fn line_after(before: &str) -> u32 {
    memchr::memchr_iter(b'\n', before.as_bytes()).count() as u32 + 1
}

/// One problem with a game: what it is, where it is and how to mend it.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(pub Box<Details>);

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub severity: Severity,
    pub code: Code,
    pub span: Span,
    /// The fault without the item's name, so that items which share it are reported once.
    pub fault: String,
    /// The values behind the fault, shown under the span.
    pub label: Option<String>,
    pub hint: String,
    /// What differs between the pieces that share the fault.
    pub examples: Vec<String>,
    /// The pieces at fault, each as `component/item`.
    pub pieces: Vec<String>,
    /// A fault of the whole game, such as a var's, which a piece that runs into it is not to blame
    /// for.
    pub is_general: bool,
}

impl Diagnostic {
    pub fn error(
        code: Code,
        span: &Span,
        fault: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            code,
            span: span.clone(),
            fault: fault.into(),
            label: None,
            hint: hint.into(),
            examples: Vec::new(),
            pieces: Vec::new(),
            is_general: false,
        }))
    }

    pub fn warning(
        code: Code,
        span: &Span,
        fault: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        let mut warning = Self::error(code, span, fault, hint);
        warning.0.severity = Severity::Warning;
        warning
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// Adds to the message something that need not be the same for every piece with this fault.
    pub fn example(mut self, example: impl Into<String>) -> Self {
        self.0.examples.push(example.into());
        self
    }

    /// Names a piece that has this fault.
    pub fn piece(mut self, component: &str, item: &str) -> Self {
        if !self.0.is_general {
            self.0.pieces.push(format!("{component}/{item}"));
        }
        self
    }

    /// Whether this stops a build; otherwise it is a warning.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// The kind of problem, such as `count` or `overflow`.
    pub fn code(&self) -> &'static str {
        self.0.code.name()
    }

    /// The file at fault, relative to the game file.
    pub fn file(&self) -> &str {
        &self.0.span.file
    }

    /// The line of that file or the row of that spreadsheet, from 1.
    pub fn line(&self) -> u32 {
        self.0.span.line
    }

    /// What is wrong, and with which pieces.
    pub fn message(&self) -> String {
        let Details {
            fault,
            examples,
            pieces,
            ..
        } = &*self.0;
        let fault = match examples.len() {
            0 => fault.clone(),
            1..=NAMED => format!("{fault}: {}", examples.join(", ")),
            _ => format!("{fault}: {} and more", examples[..NAMED].join(", ")),
        };
        match pieces.len() {
            0 => fault,
            1..=NAMED => format!("{}: {fault}", pieces.join(", ")),
            all => format!(
                "{} and {} more: {fault}",
                pieces[..NAMED].join(", "),
                all - NAMED
            ),
        }
    }

    /// How to mend it.
    pub fn hint(&self) -> &str {
        &self.0.hint
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let severity = if self.is_error() { "error" } else { "warning" };
        write!(
            f,
            "{}:{}: {severity}[{}]: {}",
            self.file(),
            self.line(),
            self.code(),
            self.message()
        )
    }
}

impl std::error::Error for Diagnostic {}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("severity", &self.0.severity)?;
        map.serialize_entry("code", self.code())?;
        map.serialize_entry("file", self.file())?;
        map.serialize_entry("line", &self.line())?;
        map.serialize_entry("message", &self.message())?;
        map.serialize_entry("detail", &self.0.label)?;
        map.serialize_entry("hint", self.hint())?;
        map.serialize_entry("pieces", &self.0.pieces)?;
        map.end()
    }
}

/// The problems of one run, in the order found, each fault once.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    index: FxHashMap<(Code, Span, String), usize>,
    named: rustc_hash::FxHashSet<(usize, String)>,
}

impl Diagnostics {
    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        let pieces = std::mem::take(&mut diagnostic.0.pieces);
        let examples = std::mem::take(&mut diagnostic.0.examples);
        let Details {
            code, span, fault, ..
        } = &*diagnostic.0;
        let at = match self.index.entry((*code, span.clone(), fault.clone())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.list.push(diagnostic);
                *new.insert(self.list.len() - 1)
            }
        };
        for example in examples {
            let known = &mut self.list[at].0.examples;
            if known.len() <= NAMED && !known.contains(&example) {
                known.push(example);
            }
        }
        let new = pieces
            .into_iter()
            .filter(|piece| self.named.insert((at, piece.clone())));
        self.list[at].0.pieces.extend(new);
    }

    /// The value of a step that worked; the problem of one that did not is kept.
    pub fn ok<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.list.iter().any(Diagnostic::is_error)
    }

    pub fn list(&self) -> &[Diagnostic] {
        &self.list
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics
            .into_iter()
            .for_each(|diagnostic| self.push(diagnostic));
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

/// The known name that `wrong` is most likely a misspelling of.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    let most = wrong.chars().count().div_ceil(3);
    let distance = |name: &'a str| {
        (
            strsim::damerau_levenshtein(&wrong, &name.to_lowercase()),
            name,
        )
    };
    known
        .into_iter()
        .map(distance)
        .filter(|(edits, _)| *edits <= most)
        .min()
        .map(|(_, name)| name)
}

/// A hint that names the likely right spelling, if there is one.
pub fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(wrong, known).map(|name| format!("did you mean `{name}`?"))
}

/// A hint that names the likely right spelling, or else a short list of all the known names.
pub fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const LISTED: usize = 12;
    let known: Vec<&str> = known.into_iter().collect();
    let listed = || {
        (1..=LISTED)
            .contains(&known.len())
            .then(|| format!("use one of: {}", known.join(", ")))
    };
    did_you_mean(wrong, known.iter().copied()).or_else(listed)
}

/// The value that has this name. The error suggests a name that there is.
pub fn choose<T: Copy>(name: &str, kind: &str, choices: &[(&str, T)]) -> Result<T, String> {
    if let Some((_, value)) = choices.iter().find(|(known, _)| *known == name) {
        return Ok(*value);
    }
    let hint = suggest(name, choices.iter().map(|(known, _)| *known)).unwrap_or_default();
    Err(format!("`{name}` is not {kind}; {hint}"))
}

/// `1 sheet`, `2 sheets`.
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
