//! Punchboard turns a tabletop game, described in TOML, into a print-and-play kit.

mod build;
mod cli;
mod output;
mod parallel;
mod project;
mod diagnostic;
mod digest;
mod draw;
mod export;
mod files;
mod game;
mod impose;
mod kit;
mod limits;
mod outline;
mod rulebook;
mod starter;
mod units;

pub use diagnostic::Diagnostic;
pub use cli::run as run_command_line;
pub use project::{Project, Report, UsageError};
