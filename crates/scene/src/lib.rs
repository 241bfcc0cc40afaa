//! What a face or a page is once it is drawn: nodes, fonts, shaped words and pictures.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

pub mod appearance;
pub mod colour_glyph;
pub mod crop;
pub mod figure;
pub mod font;
pub mod fonts;
pub mod geometry;
mod glyph_picture;
pub mod low_ink;
pub mod measure;
pub mod node;
pub mod page;
pub mod picture;
pub mod reach;
pub mod recolour;
pub mod resolution;
pub mod shapes;
pub mod shaping;
