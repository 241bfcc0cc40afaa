//! Fonts.
pub struct Font;
pub struct Fonts;
