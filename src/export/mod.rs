//! Writes drawings for each destination.

pub mod pdf;
pub mod faces;
mod number;
pub mod svg;
