//! What the library tells its caller.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

/// What a check, a build or an export found, and what it made.
#[derive(Default)]
pub struct Report {
    has_failed: bool,
    diagnostics: Vec<Diagnostic>,
    files: Vec<PathBuf>,
    contents: BTreeMap<PathBuf, Vec<u8>>,
    notes: Vec<String>,
}

impl Report {
    pub(crate) fn new(report: punchboard_engine::report::Report) -> Self {
        Self {
            has_failed: !report.is_ok(),
            diagnostics: report.problems.into_iter().map(Diagnostic).collect(),
            files: report.written,
            contents: BTreeMap::new(),
            notes: report.notes,
        }
    }

    /// Adds the files that were made in memory, unless the run has failed.
    pub(crate) fn with_contents(mut self, files: BTreeMap<String, Vec<u8>>) -> Self {
        if self.is_ok() {
            self.contents = files
                .into_iter()
                .map(|(name, bytes)| (name.into(), bytes))
                .collect();
            self.files = self.contents.keys().cloned().collect();
        }
        self
    }

    /// Whether the game is fit to print.
    pub fn is_ok(&self) -> bool {
        !self.has_failed
    }

    /// The errors and warnings, each fault once.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The paths of the files that were written, or the names of those that were made in memory.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// A file that was made in memory, such as `kit.pdf` or `png/card/imp-front.png`.
    pub fn bytes(&self, name: impl AsRef<Path>) -> Option<&[u8]> {
        self.contents.get(name.as_ref()).map(Vec::as_slice)
    }

    /// What became of earlier files in the output folder, where that is worth telling.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Report")
            .field("diagnostics", &self.diagnostics)
            .field("files", &self.files)
            .finish()
    }
}

/// One problem with a game: what it is, where it is and how to mend it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Diagnostic(pub(crate) punchboard_base::diagnostic::Diagnostic);

impl Diagnostic {
    /// Whether this stops a build; otherwise it is a warning.
    pub fn is_error(&self) -> bool {
        self.0.is_error()
    }

    /// The kind of problem, such as `count` or `overflow`.
    pub fn code(&self) -> &'static str {
        self.0.code()
    }

    /// The file at fault, relative to the game file.
    pub fn file(&self) -> &str {
        self.0.file()
    }

    /// The line of that file or the row of that spreadsheet, from 1.
    pub fn line(&self) -> u32 {
        self.0.line()
    }

    /// What is wrong, and with which pieces.
    pub fn message(&self) -> String {
        self.0.message()
    }

    /// How to mend it.
    pub fn hint(&self) -> &str {
        self.0.hint()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Diagnostic {}

/// A request that cannot be met, such as for a language that the game lacks.
#[derive(Clone, Debug)]
pub struct UsageError(pub(crate) String);

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

/// Why a game could not be read, or a face could not be drawn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// The request cannot be met.
    Usage(UsageError),
    /// The game is at fault.
    Game(Vec<Diagnostic>),
}

impl From<UsageError> for Error {
    fn from(wrong: UsageError) -> Self {
        Self::Usage(wrong)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Usage(wrong) => wrong.fmt(f),
            Self::Game(problems) => {
                let lines: Vec<_> = problems.iter().map(Diagnostic::to_string).collect();
                f.write_str(&lines.join("\n"))
            }
        }
    }
}

impl std::error::Error for Error {}
