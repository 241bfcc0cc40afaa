//! Faces side by side in one picture, for virtual tables.

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::parallel;
use punchboard_render::raster::PixelGrid;
use tiny_skia::Pixmap;

/// Pictures of one size in rows and columns, on white.
pub struct Mosaic {
    pub pixmap: Pixmap,
    columns: usize,
}

impl Mosaic {
    pub fn new(cell: &PixelGrid, columns: usize, rows: usize) -> Self {
        let mut pixmap = Pixmap::new(cell.width * columns as u32, cell.height * rows as u32)
            .expect("it has cells");
        pixmap.data_mut().fill(u8::MAX);
        Self { pixmap, columns }
    }

    /// Draws its first `count` cells on all cores.
    pub fn fill(
        &mut self,
        count: usize,
        problems: &mut Diagnostics,
        draw: impl Fn(usize, &mut Diagnostics) -> Result<Pixmap, Diagnostic> + Sync,
    ) -> Result<(), Diagnostic> {
        let draw = |cell, problems: &mut Diagnostics| Ok((cell, draw(cell, problems)?));
        parallel::each(count, problems, draw, |drawn| {
            drawn.map(|(cell, pixels)| self.put(cell, &pixels))
        })
    }

    /// Cells count from 0, along the rows.
    pub fn put(&mut self, cell: usize, picture: &Pixmap) {
        let width = 4 * picture.width() as usize;
        let (left, top) = (
            cell % self.columns * width,
            cell / self.columns * picture.height() as usize,
        );
        let rows = self
            .pixmap
            .data_mut()
            .chunks_mut(width * self.columns)
            .skip(top);
        rows.zip(picture.data().chunks(width))
            .for_each(|(row, part)| row[left..left + width].copy_from_slice(part));
    }
}
