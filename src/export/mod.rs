//! Writes drawings for each destination.

mod art;
mod bleed;
pub mod cut;
pub mod faces;
mod once;
pub mod pdf;
pub mod png;
pub mod preset;
mod raster;
pub mod shop;
pub mod svg;
pub mod tts;
