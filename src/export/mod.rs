//! Writes drawings for each destination.

pub mod cut;
pub mod faces;
mod number;
pub mod pdf;
pub mod svg;
