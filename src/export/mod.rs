//! Writes drawings for each destination.

pub mod pdf;
