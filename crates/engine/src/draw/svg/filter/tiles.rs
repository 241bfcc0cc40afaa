//! Applies filters to a scene one tile at a time, so that a large area takes little memory.

use filtra::cpu::{BufferPool, PixmapMut};
use filtra::types::Filter;
use punchboard_base::units::{Size, mm};
use punchboard_render::{raster, svg};
use punchboard_scene::node::{Image, Node};
use punchboard_scene::picture::Picture;
use tiny_skia::{IntRect, NonZeroRect, Pixmap, Transform};

use super::graph;

/// The side of a tile, in pixels.
const TILE: u32 = 1500;
/// How many pixels the opaque parts of a tile run on under the next, so that no seam shows.
const OVERLAP: u32 = 4;

/// Pixels laid over a filter's region, in the units of the filtered group.
#[derive(Clone, Copy)]
pub struct FilterGrid {
    pub region: NonZeroRect,
    /// The pixels in one unit.
    pub scale: f32,
}

impl FilterGrid {
    fn size(self) -> [u32; 2] {
        [self.region.width(), self.region.height()].map(|side| (side * self.scale).ceil() as u32)
    }

    pub fn pixel_count(self) -> u64 {
        self.size().map(u64::from).iter().product()
    }

    /// The pixels round a tile that the filters draw on.
    fn margin(self, filters: &[Filter<usvg::Tree>]) -> u32 {
        let reaches = filters.iter().map(|f| graph::reach(f, self.scale));
        reaches.sum::<f32>().ceil() as u32
    }

    /// The side of a tile. Filters that reach far are applied to the whole region at once.
    fn tile_side(self, margin: u32) -> u32 {
        let [width, height] = self.size();
        if margin > TILE / 2 {
            width.max(height)
        } else {
            TILE
        }
    }

    /// The most pixels that applying these filters works on at one time.
    pub fn pixels_at_once(self, filters: &[Filter<usvg::Tree>]) -> u64 {
        let margin = self.margin(filters);
        let side = u64::from(self.tile_side(margin)) + 2 * u64::from(margin);
        let sides = self.size().map(|whole| side.min(whole.into()));
        sides.iter().product()
    }

    /// The nodes as a tree that resvg can draw at this scale; none if it cannot.
    pub fn tree(self, nodes: &[Node]) -> Option<usvg::Tree> {
        // resvg does not clip to the view, and this one leaves the units as they are.
        let tree = svg::tree_of(nodes, Size::new(mm(1.0), mm(1.0)).rect(), "")?;
        let to_pixels = Transform::from_scale(self.scale, self.scale);
        raster::has_drawable_tiles(tree.root(), to_pixels).then_some(tree)
    }

    /// The source through each filter in turn, as pictures. Blank tiles are left out.
    pub fn apply(self, source: &usvg::Tree, filters: &[Filter<usvg::Tree>]) -> Vec<Node> {
        let ([width, height], margin) = (self.size(), self.margin(filters));
        let side = self.tile_side(margin).max(1);
        let mut nodes = Vec::new();
        for top in (0..height).step_by(side as usize) {
            for left in (0..width).step_by(side as usize) {
                let pixels = self.tile(source, filters, [left, top], side, margin);
                let pixels = pixels.filter(|pixels| pixels.data().iter().any(|byte| *byte != 0));
                nodes.extend(pixels.map(|pixels| self.placed(pixels, [left, top])));
            }
        }
        nodes
    }

    /// The pixels of the tile whose top left pixel is at that column and row.
    fn tile(
        self,
        source: &usvg::Tree,
        filters: &[Filter<usvg::Tree>],
        [left, top]: [u32; 2],
        side: u32,
        margin: u32,
    ) -> Option<Pixmap> {
        let [width, height] = self.size();
        let grown = |margin: u32| {
            let end = |start: u32| (start + side + OVERLAP).saturating_add(margin);
            IntRect::from_ltrb(
                left.saturating_sub(margin) as i32,
                top.saturating_sub(margin) as i32,
                end(left).min(width) as i32,
                end(top).min(height) as i32,
            )
        };
        let (kept, worked) = (grown(0)?, grown(margin)?);
        let to_pixels = Transform::from_translate(-self.region.x(), -self.region.y())
            .post_scale(self.scale, self.scale)
            .post_translate(-worked.x() as f32, -worked.y() as f32);
        let mut pixmap = Pixmap::new(worked.width(), worked.height())?;
        resvg::render(source, to_pixels, &mut pixmap.as_mut());
        for filter in filters {
            apply_filter(filter, to_pixels, &mut pixmap);
        }
        let mut pixels = pixmap.clone_rect(kept.translate(-worked.x(), -worked.y())?)?;
        clear_translucent_overlap(&mut pixels, side as usize);
        Some(pixels)
    }

    fn placed(self, pixels: Pixmap, [left, top]: [u32; 2]) -> Node {
        let [x, y, width, height] =
            [left, top, pixels.width(), pixels.height()].map(|count| count as f32 / self.scale);
        let (x, y) = (self.region.x() + x, self.region.y() + y);
        let image = Image::smooth(Picture::of_pixmap(pixels));
        let place = Transform::from_row(width, 0.0, 0.0, height, x, y);
        Node::moved(place, vec![image.into()])
    }
}

/// `to_pixels` only scales and moves.
fn apply_filter(filter: &Filter<usvg::Tree>, to_pixels: Transform, pixmap: &mut Pixmap) {
    let (width, height) = (pixmap.width(), pixmap.height());
    let target = PixmapMut::from_data(pixmap.data_mut(), width, height);
    let Transform { sx, sy, tx, ty, .. } = to_pixels;
    let draw_image = |image: &usvg::Tree,
                      subregion: filtra::types::Rect,
                      area: filtra::IntRect,
                      data: &mut [u8]| {
        let place = to_pixels
            .pre_translate(subregion.x, subregion.y)
            .post_translate(-area.x0 as f32, -area.y0 as f32);
        if let Some(mut target) =
            tiny_skia::PixmapMut::from_bytes(data, area.width(), area.height())
        {
            resvg::render(image, place, &mut target);
        }
    };
    let transform = filtra::Transform::new(sx, sy, tx, ty);
    filtra::apply(
        filter,
        target,
        &mut BufferPool::new(0),
        transform,
        draw_image,
    );
}

/// Clears the translucent pixels past `side`, which would darken the next tile from beneath.
fn clear_translucent_overlap(pixels: &mut Pixmap, side: usize) {
    let width = pixels.width() as usize;
    for (y, row) in pixels.pixels_mut().chunks_mut(width).enumerate() {
        let start = if y < side { side.min(width) } else { 0 };
        for pixel in row[start..].iter_mut().filter(|pixel| !pixel.is_opaque()) {
            *pixel = tiny_skia::PremultipliedColorU8::TRANSPARENT;
        }
    }
}
