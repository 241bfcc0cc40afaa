//! Extends the edge of art that is already pixels.

use kurbo::Point;
use punchboard_base::units::{Length, mm};
use punchboard_render::raster::PixelGrid;
use punchboard_scene::geometry;
use tiny_skia::{Mask, Pixmap};

use super::area::BleedArea;
use super::inner_edge::InnerEdge;

/// How many pixels inside the cut a pixel is sure to lie wholly on the piece.
const INSET: f64 = 1.5;
/// Bare paper of less than this square is a gap between shapes, and not missing bleed.
const NOTICEABLE: Length = mm(0.7);

type Pixel = [u8; 4];

/// Paints each pixel that the art leaves bare, up to `reach` from the cut, in the last colour that
/// the art has on the way there.
///
/// It tells whether the art fell noticeably short.
pub fn extend(pixmap: &mut Pixmap, grid: &PixelGrid, area: &BleedArea, reach: Length) -> bool {
    let outline = area.outline;
    let inset = grid.pixel() * INSET;
    let (inner_edge, reach) = (
        InnerEdge::new(outline, inset, grid),
        reach / grid.pixel() + INSET,
    );
    let pixels = pixmap.data().as_chunks::<4>().0;
    let beyond = grid.mask(&geometry::outline(outline, inset), false);
    let printed = area.follows_outline.then(|| {
        grid.mask(
            &geometry::outline(outline, area.bleed - grid.pixel()),
            false,
        )
    });
    let art = RenderedArt {
        pixels,
        grid,
        is_on_white: is_on_white(pixels, &beyond),
    };
    let (mut patches, mut bare) = (Vec::new(), 0.0);
    for index in outside(&grid.mask(&geometry::outline(outline, -inset), false)) {
        let own = pixels[index];
        if own[3] == u8::MAX && !art.is_on_white {
            continue;
        }
        let width = grid.width as usize;
        let here = Point::new((index % width) as f64 + 0.5, (index / width) as f64 + 0.5);
        let edge = inner_edge.nearest(here);
        if edge.distance(here) > reach {
            continue;
        }
        let Some(last) = art.last(edge, here) else {
            continue;
        };
        if on_paper(last) != on_paper(own) {
            patches.push((index, on_paper(last)));
            let is_printed = printed.as_ref().is_none_or(|mask| mask.data()[index] > 0);
            let is_bare = art.is_on_white || own[3] < last[3] / 2;
            bare += f64::from(is_printed && is_bare && beyond.data()[index] == 0);
        }
    }
    let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
    patches
        .into_iter()
        .for_each(|(index, colour)| pixels[index] = colour);
    bare > (NOTICEABLE / grid.pixel()).powi(2)
}

/// The places of the pixels that a mask leaves out.
pub fn outside(mask: &Mask) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(0, mask.data())
}

/// Whether all that lies past the cut is a white backdrop, which is no more a bleed than bare paper
/// is.
fn is_on_white(pixels: &[Pixel], piece: &Mask) -> bool {
    outside(piece).all(|index| on_paper(pixels[index]) == [u8::MAX; 4])
        && outside(piece).any(|index| pixels[index][3] > 0)
}

fn on_paper([red, green, blue, alpha]: Pixel) -> Pixel {
    let paper = u8::MAX - alpha;
    [
        red.saturating_add(paper),
        green.saturating_add(paper),
        blue.saturating_add(paper),
        u8::MAX,
    ]
}

struct RenderedArt<'a> {
    pixels: &'a [Pixel],
    grid: &'a PixelGrid,
    is_on_white: bool,
}

impl RenderedArt<'_> {
    fn at(&self, point: Point) -> Pixel {
        let (x, y) = (
            (point.x as u32).min(self.grid.width - 1),
            (point.y as u32).min(self.grid.height - 1),
        );
        self.pixels[y as usize * self.grid.width as usize + x as usize]
    }

    /// The last colour of the art on the way from `edge` to `end`; none if it gets there.
    fn last(&self, edge: Point, end: Point) -> Option<Pixel> {
        let first = self.at(edge);
        if self.is_on_white {
            return Some(first);
        }
        let least = if first[3] == u8::MAX {
            u8::MAX
        } else {
            first[3] / 2
        };
        if self.at(end)[3] >= least {
            return None;
        }
        let length = edge.distance(end).max(1e-9);
        let along = |distance: f64| self.at(edge.lerp(end, distance / length));
        let (mut painted, mut bare) = (2.0 * INSET, length);
        if bare <= painted || along(painted)[3] < least {
            return Some(first);
        }
        while bare - painted > 0.5 {
            let middle = (painted + bare) / 2.0;
            if along(middle)[3] >= least {
                painted = middle;
            } else {
                bare = middle;
            }
        }
        // The art's very last pixel is blended with what is not there.
        let last = along(painted - INSET);
        Some(if last[3] >= least { last } else { first })
    }
}
