//! The pictures of a saved object, each written once.

use std::sync::Arc;

use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::digest::Digest;
use punchboard_base::units::{Length, Rect};
use punchboard_game::Component;
use punchboard_render::raster;
use punchboard_render::raster::PixelGrid;
use tiny_skia::Pixmap;

use crate::export::art::Art;
use crate::export::once::Once;
use crate::output::Sink;

/// The most pixels on a side of a picture.
pub const LARGEST: u32 = 4096;
/// A small piece is drawn more finely, to have so many on its longer side.
const SMALLEST: f64 = 256.0;
/// The edge is carried this far past the cut, for a shape that the table cuts a little differently.
const SPARE: Length = punchboard_base::units::mm(5.0);

/// The address of a picture.
pub type Address = Result<Arc<str>, Diagnostic>;

pub struct ImageStore<'a> {
    sink: &'a dyn Sink,
    base: &'a str,
    dpi: f64,
    drawn: Once<Address>,
    written: Once<Address>,
}

impl<'a> ImageStore<'a> {
    pub fn new(sink: &'a dyn Sink, base: &'a str, dpi: f64) -> Self {
        Self {
            sink,
            base,
            dpi,
            drawn: Once::with_room(usize::MAX),
            written: Once::with_room(usize::MAX),
        }
    }

    /// Pixels for an area, with at most `most` on a side.
    pub fn grid(&self, area: Rect, most: u32) -> PixelGrid {
        let inches = area.w.max(area.h).to_inches();
        PixelGrid::nearest(
            area,
            self.dpi
                .max(SMALLEST / inches)
                .min(f64::from(most) / inches),
        )
    }

    pub fn pixels(art: &Art, grid: &PixelGrid) -> Result<Pixmap, Diagnostic> {
        Ok(art.pixels(grid, SPARE.min(art.bleed_area().reach()))?.0)
    }

    /// The picture of one face.
    pub fn face(&self, component: &Component, art: &Art, grid: &PixelGrid) -> Address {
        let key = art
            .digest()
            .and(format!("{} {:?}", component.id, (grid.width, grid.height)).as_bytes());
        self.drawn.get(key, || {
            self.add(component, Self::pixels(art, grid)?, grid.dpi)
        })
    }

    /// The picture of a face, which is clear outside its cut.
    pub fn cut_out(&self, component: &Component, art: &Art, grid: &PixelGrid) -> Address {
        let cut = punchboard_scene::geometry::outline(&art.outline, Length::ZERO);
        let pixels = raster::masked(Self::pixels(art, grid)?, &grid.mask(&cut, true));
        self.add_file(&component.id, "png", &raster::png(&pixels, grid.dpi))
    }

    pub fn add(&self, component: &Component, pixmap: Pixmap, dpi: f64) -> Address {
        self.add_file(
            &component.id,
            "png",
            &raster::png(&raster::opaque(pixmap), dpi),
        )
    }

    /// Its name comes from its content, since the table keeps what it once loaded from an address.
    pub fn add_file(&self, stem: &str, ending: &str, bytes: &[u8]) -> Address {
        let plain = stem
            .chars()
            .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
            .take(40);
        let name = format!(
            "{}-{:016x}.{ending}",
            plain.collect::<String>().to_lowercase(),
            Digest::of(bytes).0 as u64
        );
        self.written.get(Digest::of(name.as_bytes()), || {
            self.sink
                .write(&format!("tts/{name}"), |out| out.write_all(bytes))?;
            Ok(format!("{}{name}", self.base).into())
        })
    }
}
