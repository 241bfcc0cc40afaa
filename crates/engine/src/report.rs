//! What a run found, and why it may end early.

use std::path::PathBuf;
use std::sync::Arc;

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::files::Files;

/// What a run found, and what it wrote.
#[derive(Default)]
pub struct Report {
    pub problems: Diagnostics,
    pub deny_warnings: bool,
    /// The game's files, to quote from.
    pub sources: Option<Arc<dyn Files>>,
    pub written: Vec<PathBuf>,
    /// What else became of the files in the output folder, each as a sentence.
    pub notes: Vec<String>,
    pub extent: Option<Extent>,
}

/// How large a kit is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub pieces: usize,
    pub sheets: usize,
    pub pages: usize,
}

/// Why work ended early.
#[derive(Debug)]
pub enum Stop {
    /// The request cannot be met.
    Usage(String),
    Problem(Diagnostic),
    /// The report already says why.
    Reported,
}

impl From<Diagnostic> for Stop {
    fn from(problem: Diagnostic) -> Self {
        Self::Problem(problem)
    }
}

impl Report {
    /// Whether the game is fit to print.
    pub fn is_ok(&self) -> bool {
        if self.deny_warnings {
            self.problems.list().is_empty()
        } else {
            !self.problems.has_errors()
        }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.problems.list()
    }

    /// The value of work that ran to its end, or none once the report says why it stopped.
    ///
    /// The error is the message of a request that cannot be met.
    pub fn note_outcome<T>(&mut self, outcome: Result<T, Stop>) -> Result<Option<T>, String> {
        match outcome {
            Ok(value) => return Ok(Some(value)),
            Err(Stop::Usage(message)) => return Err(message),
            Err(Stop::Problem(problem)) => self.problems.push(problem),
            Err(Stop::Reported) => {}
        }
        Ok(None)
    }

    /// Lets work go on only if the game is fit to print.
    pub fn require_ok(&self) -> Result<(), Stop> {
        if self.is_ok() {
            Ok(())
        } else {
            Err(Stop::Reported)
        }
    }
}
