//! Punchboard turns a tabletop game, described in TOML, into a print-and-play kit.
//!
//! A [`Project`] names a game and the choices to build it with. Checking or building it gives a [`Report`],
//! whose [`Diagnostic`]s say what is wrong and where.
//!
//! ```no_run
//! let report = punchboard::Project::new("my-game").language("en").set("vars.hand", "4").build("kit")?;
//! for problem in report.diagnostics() {
//!     eprintln!("{problem}");
//! }
//! println!("wrote {:?}", report.files());
//! # Ok::<(), punchboard::UsageError>(())
//! ```

mod build;
mod check;
mod cli;
mod colour;
mod compare;
mod diagnostic;
mod digest;
mod draw;
mod export;
mod files;
mod game;
mod impose;
mod kit;
mod limits;
mod number;
mod outline;
mod output;
mod parallel;
mod preview;
mod project;
mod rulebook;
mod starter;
#[cfg(test)]
mod testing;
mod units;
mod words;

pub use cli::run as run_command_line;
pub use diagnostic::Diagnostic;
pub use project::{Project, Report, UsageError};
