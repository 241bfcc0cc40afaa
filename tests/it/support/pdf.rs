//! A written PDF, as other people's readers see it.

use hayro::hayro_interpret::InterpreterSettings;
use hayro::vello_cpu::color::palette::css::WHITE;

use super::Picture;

pub struct Pdf {
    pub bytes: Vec<u8>,
    pub document: lopdf::Document,
}

impl Pdf {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { document: lopdf::Document::load_mem(&bytes).unwrap(), bytes }
    }

    pub fn page_count(&self) -> usize {
        self.document.get_pages().len()
    }

    /// A page, counted from 1, at so many pixels to the millimetre.
    pub fn render(&self, page: usize, per_mm: f64) -> Picture {
        let pdf = hayro::hayro_syntax::Pdf::new(self.bytes.clone()).unwrap();
        let scale = (per_mm * 25.4 / 72.0) as f32;
        let size = hayro::PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let cache = hayro::RenderCache::new();
        let pixmap = hayro::render(
            &pdf.pages()[page - 1],
            &cache,
            &InterpreterSettings::default(),
            &hayro::RenderSettings::default(),
            &size,
        );
        let (width, height) = (pixmap.width().into(), pixmap.height().into());
        Picture::from_rgba(width, height, pixmap.data_as_u8_slice(), per_mm)
    }
}
