//! The steps that every command, the preview and the library run on a [`Job`](crate::job::Job).
//!
//! A step that writes first runs every check. If it ends with an error, what its sink holds is to
//! be dropped.

mod build;
mod check;
mod diff;
mod export;
mod reprint;
mod verify;

pub use self::build::{BOOKLET, RULES, build};
pub use self::check::check;
pub use self::diff::diff;
pub use self::export::export;
pub use self::reprint::{CHANGES_MANIFEST, reprint};
pub use self::verify::verify;
pub use crate::kit::{CHANGES, KIT, one_sided_name};
