//! How expressions, which know no fonts, ask for the width of a text.

/// The font that a text is measured in.
pub struct MeasuredFont<'a> {
    /// A CSS `font-family` list; empty for the default font.
    pub family: &'a str,
    pub weight: u16,
    pub italic: bool,
    /// In ems.
    pub letter_spacing: f32,
}

/// The game has none of the families that were asked for.
pub struct MissingFont {
    /// What to do about it.
    pub hint: String,
}

/// Measures text in a game's fonts. The engine supplies it.
pub trait TextMeasure: Send + Sync {
    /// The width in ems of the longest line, with its spaces treated as a template treats them.
    fn width(&self, text: &str, font: &MeasuredFont) -> Result<f32, MissingFont>;
}
