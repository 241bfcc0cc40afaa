//! Answers the page: it shows a game, edits its files and makes its downloads.
//!
//! The program's server and the static site's worker each give a [`Session`] a [`Home`], and hand
//! the page's requests to [`answer`]. Nothing here touches a disk, a clock or the network.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

mod archive;
mod check;
mod design;
mod download;
mod edit;
mod history;
mod home;
mod marks;
mod refusal;
mod routes;
mod session;
mod uploads;
mod view;

pub use self::archive::unzip;
pub use self::check::Checker;
pub use self::edit::concerns;
pub use self::home::{EditableFolder, FileChange, Home};
pub use self::refusal::{Reason, Refusal};
pub use self::routes::{Reply, answer, is_for_editing};
pub use self::session::{CheckOrder, Findings, Session};
