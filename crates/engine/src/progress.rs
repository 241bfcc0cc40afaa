//! How long work tells of its steps, and how it is cancelled.

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::files::GAME_FILE;

/// Hears of the steps of some work, from any thread.
pub trait Progress: Send + Sync {
    /// Announces so many more steps.
    fn expect(&self, steps: usize);

    /// Notes that a step begins. An error, which [`cancelled`] makes, ends the work.
    fn step(&self) -> Result<(), Diagnostic>;
}

/// The progress of work that nobody follows.
pub struct Unwatched;

impl Progress for Unwatched {
    fn expect(&self, _: usize) {}

    fn step(&self) -> Result<(), Diagnostic> {
        Ok(())
    }
}

/// The error that ends work which is no longer wanted.
pub fn cancelled() -> Diagnostic {
    let fault = "the work was cancelled, and nothing was changed";
    Diagnostic::error(
        Code::Cancelled,
        &Span::line(GAME_FILE, 1),
        fault,
        "run it again",
    )
}
