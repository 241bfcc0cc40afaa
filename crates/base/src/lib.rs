//! What every part of Punchboard shares: units, colours, diagnostics, limits and access to files.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

pub mod cache;
pub mod colour;
pub mod diagnostic;
pub mod digest;
pub mod files;
pub mod hyphenator;
pub mod limits;
mod natural_order;
pub mod number;
pub mod outline;
pub mod parallel;
pub mod pdf_pages;
pub mod piece;
pub mod playable;
pub mod rings;
pub mod sizes;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod text_measure;
pub mod units;
pub mod xml;

pub use self::natural_order::natural_order;

/// Every file that Punchboard writes says this near its start.
pub const SIGNATURE: &str = "Made with Punchboard";
