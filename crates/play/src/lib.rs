//! Plays a game by its script: many times for its figures, or move by move for the page's table.
//!
//! It takes a game as plain data, so a browser can fetch it apart from the engine.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

mod bots;
mod chance;
pub mod comparison;
mod helpers;
pub mod playtest;
mod requests;
mod script;
mod search;
pub mod statistics;
pub mod summary;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub use self::bots::{Bot, Bots};
pub use self::requests::answer;
pub use self::script::{Cancellation, Script};
