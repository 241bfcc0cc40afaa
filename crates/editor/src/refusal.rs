//! Why a request is not met.

use punchboard_base::diagnostic::Diagnostic;

/// A request that changed nothing, and a sentence for the user.
#[derive(Debug)]
pub struct Refusal {
    pub reason: Reason,
    pub message: String,
}

/// Each reason has the number of its HTTP status.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// The page should not have asked for this.
    Wrong = 400,
    ReadOnly = 403,
    Missing = 404,
    /// A file is no longer as the page saw it.
    Conflict = 409,
    /// The game or the user's input is at fault.
    Failed = 422,
    Unwritable = 507,
}

impl Refusal {
    pub fn new(reason: Reason, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { reason, message }
    }

    pub fn wrong(message: impl Into<String>) -> Self {
        Self::new(Reason::Wrong, message)
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(Reason::Failed, message)
    }

    pub fn missing() -> Self {
        Self::new(Reason::Missing, "There is no such thing here.")
    }

    pub fn conflict(path: &str) -> Self {
        let message = format!("{path} was changed elsewhere, so nothing was written over it");
        Self::new(Reason::Conflict, message)
    }
}

impl From<Diagnostic> for Refusal {
    fn from(problem: Diagnostic) -> Self {
        Self::failed(format!("{problem}; {}", problem.hint()))
    }
}
