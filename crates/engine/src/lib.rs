//! Turns a game's files into its faces, its kit, its rulebook and its exports: files in, bytes out.
//!
//! Start at [`pipeline`]. Nothing here touches a disk, a clock or the network.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

mod bleed;
pub mod compare;
pub mod draw;
pub mod export;
mod hidden;
pub mod job;
mod json_lines;
pub mod kit;
pub mod output;
pub mod pipeline;
pub mod progress;
pub mod report;
pub mod rulebook;
pub mod starter;
mod typography;
mod words;
