//! Punchboard turns a tabletop game, described in TOML, into a print-and-play kit.
//!
//! A [`Project`] names a game and the choices to build it with. Checking, building or exporting it
//! gives a [`Report`], whose [`Diagnostic`]s say what is wrong and where.
//!
//! ```
//! let project = punchboard::Project::new("tetrano").language("en").paper("letter")?;
//! let report = project.build_in_memory()?;
//! for problem in report.diagnostics() {
//!     eprintln!("{problem}");
//! }
//! assert!(report.bytes("kit.pdf").is_some_and(|pdf| pdf.starts_with(b"%PDF")));
//! # Ok::<(), punchboard::UsageError>(())
//! ```
//!
//! [`Project::from_files`] takes a game that is held in memory, and [`Project::load`] gives a
//! [`Game`], which lists its components and draws single faces.
//!
//! The default feature `cli` adds the program. Without it there is no terminal code and no server.
#![warn(missing_docs)]

mod built_in;
#[cfg(feature = "cli")]
mod cli;
mod disk;
mod export;
mod game;
mod printers;
mod project;
mod report;
#[cfg(feature = "cli")]
mod script_threads;
#[cfg(feature = "cli")]
mod server;
mod staging;

#[cfg(feature = "cli")]
pub use cli::run as run_command_line;
pub use export::Export;
pub use game::{Component, Face, Game, Item};
pub use project::Project;
pub use report::{Diagnostic, Error, Report, UsageError};
