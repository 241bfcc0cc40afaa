//! The text of a PDF, as a reader would copy it.

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, SoftMask, interpret_page,
};
use hayro::kurbo::{Affine, BezPath, Rect};

use super::Pdf;

impl Pdf {
    /// Every glyph of every page, in the order drawn. Nothing parts one line from the next.
    pub fn all_text(&self) -> String {
        let pdf = hayro::hayro_syntax::Pdf::new(self.bytes.clone()).unwrap();
        let (cache, mut words) = (InterpreterCache::new(), Words(String::new()));
        for page in pdf.pages().iter() {
            let (area, settings) = (
                Rect::new(0.0, 0.0, 1e5, 1e5),
                InterpreterSettings::default(),
            );
            interpret_page(
                page,
                &mut Context::new(Affine::IDENTITY, area, &cache, pdf.xref(), settings),
                &mut words,
            );
        }
        words.0
    }
}

struct Words(String);

impl Device<'_> for Words {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, _: DrawProps<'_>, _: &DrawMode) {
        for text in run.glyphs().iter().filter_map(|glyph| glyph.as_unicode()) {
            match text {
                BfString::Char(letter) => self.0.push(letter),
                BfString::String(letters) => self.0 += &letters,
            }
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}
    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}
