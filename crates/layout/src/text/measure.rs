//! Measures plain text for the `text_width` function.

use std::sync::{Arc, OnceLock};

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::files::{Bundle, Files, Source};
use punchboard_base::text_measure::{MeasuredFont, MissingFont, TextMeasure};
use punchboard_scene::font::FontVariant;
use punchboard_scene::fonts::Fonts;
use punchboard_scene::shaping::Typesetter;

use super::format::{NO_LIGATURES, StyledText, TextFormat};
use super::missing_font_hint;
use super::shaped::ShapedText;

/// Measures text in the fonts of one reading of a game, which it loads when it is first asked.
pub struct FontMeasure {
    files: Arc<dyn Files>,
    bundle: Arc<Bundle>,
    typesetter: OnceLock<Typesetter>,
}

impl FontMeasure {
    pub fn new(source: &Source) -> Self {
        Self {
            files: source.files.clone(),
            bundle: source.bundle.clone(),
            typesetter: OnceLock::new(),
        }
    }

    fn typesetter(&self) -> &Typesetter {
        self.typesetter.get_or_init(|| {
            // A damaged font is reported when the fonts are loaded for drawing.
            let ignored = &mut Diagnostics::default();
            Typesetter::new(Fonts::load(&*self.files, &self.bundle.fonts, ignored))
        })
    }
}

impl TextMeasure for FontMeasure {
    fn width(&self, text: &str, font: &MeasuredFont) -> Result<f32, MissingFont> {
        let typesetter = self.typesetter();
        let variant = FontVariant {
            weight: font.weight,
            italic: font.italic,
            ..FontVariant::REGULAR
        };
        let chain = typesetter.chain(font.family, variant);
        if let Some(name) = &chain.replaced
            && !typesetter.fonts.has_any(font.family)
        {
            let hint = missing_font_hint(typesetter, name);
            return Err(MissingFont { hint });
        }
        let is_spaced = font.letter_spacing != 0.0;
        let formats = [TextFormat {
            letter_spacing: font.letter_spacing,
            features: if is_spaced { NO_LIGATURES } else { "" }.into(),
            ..TextFormat::plain(chain, 1.0, 1.0)
        }];
        let mut styled = StyledText::default();
        for line in text.lines() {
            let words: Vec<_> = line.split_ascii_whitespace().collect();
            styled.push(&(words.join(" ") + "\n"), 0, 0.0);
        }
        let shaped = ShapedText::new(&styled, &formats, false, &mut typesetter.shaper());
        let lines = shaped.lines(1.0, 0.0, &(0.0..f32::INFINITY));
        Ok(lines.iter().map(|line| line.width).fold(0.0, f32::max))
    }
}
