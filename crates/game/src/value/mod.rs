//! The values of expressions: how they print, and how a spreadsheet's cell is both text and number.

pub mod cell;
mod deferred;
mod errors;
mod list;
mod print;

pub use self::deferred::Deferred;
pub use self::errors::{carry, check_valid, fault, limit, nested_too_deep, nowhere, past_limit};
pub use self::list::{Extent, List};
pub use self::print::{empty, number, text, tidy, try_text};
