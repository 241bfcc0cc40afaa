//! Measures and places text and drawings: paragraphs, rows, columns and page breaks.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

pub mod block;
pub mod columns;
pub mod fan;
pub mod flex;
pub mod icons;
pub mod page_breaks;
pub mod paragraph;
pub mod rows;
pub mod shadow;
pub mod text;
