//! Writes a scene as PDF, as SVG or as pixels.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

pub mod pdf;
pub mod raster;
pub mod svg;
