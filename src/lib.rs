//! Punchboard turns a tabletop game, described in TOML, into a print-and-play kit.

mod build;
mod check;
mod cli;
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
mod output;
mod parallel;
mod project;
mod rulebook;
mod starter;
mod units;

pub use cli::run as run_command_line;
pub use diagnostic::Diagnostic;
pub use project::{Project, Report, UsageError};
