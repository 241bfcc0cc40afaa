//! The values of expressions: how they print, and how a spreadsheet's cell is both text and number.

pub mod cell;
mod errors;
mod print;

pub use self::errors::{carry, check_valid, fault, limit, nowhere, past_limit};
pub use self::print::{empty, number, text, tidy, try_text};
