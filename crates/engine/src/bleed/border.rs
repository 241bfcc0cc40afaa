//! Gives a face its bleed, and leaves all that is inside the cut as it was drawn.

use punchboard_base::diagnostic::{Diagnostic, Span};
use punchboard_base::outline::Shape;
use punchboard_base::units::{Length, mm};
use punchboard_render::raster;
use punchboard_render::raster::PixelGrid;
use punchboard_scene::geometry;
use punchboard_scene::node::{Clip, Drawing, Group, Node};
use tiny_skia::{FillRule, IntRect, PathBuilder, Pixmap};

use super::area::BleedArea;
use super::pixels::{extend, outside};

/// The bleed of a very large piece is drawn more coarsely, to stay within so many pixels.
const MOST_PIXELS: f64 = 60e6;
/// How far the bleed runs on under opaque art, so that no viewer shows a hairline between them.
const UNDERLAP: Length = mm(0.5);

/// The most that the bleed is drawn over the face, to cover the smoothed edge of its art.
const OVERLAP: Length = mm(0.1);

/// The bleed that a face lacks, in two layers.
#[derive(Clone)]
pub struct Border {
    under: Option<Node>,
    over: Node,
    /// About how many bytes it keeps in memory.
    pub memory: usize,
}

impl Border {
    /// The border of a face's nodes, drawn at `dpi`. There is none if they fill their bleed.
    pub fn of(
        nodes: &[Node],
        area: &BleedArea,
        dpi: f64,
        span: &Span,
    ) -> Result<Option<Self>, Diagnostic> {
        if area.bleed == Length::ZERO {
            return Ok(None);
        }
        let page = area.page();
        let grid = PixelGrid::covering(
            page,
            dpi.min((MOST_PIXELS / page.w.to_inches() / page.h.to_inches()).sqrt()),
        );
        let mut pixmap = grid.render(nodes, span)?;
        let [piece, core] = [grid.pixel(), UNDERLAP]
            .map(|inset| grid.mask(&geometry::outline(area.outline, -inset), false));
        let is_opaque =
            outside(&core).all(|at| piece.data()[at] == 0 || pixmap.data()[4 * at + 3] > 160);
        if !extend(&mut pixmap, &grid, area, area.reach()) {
            return Ok(None);
        }
        raster::put_on_white(&mut pixmap);
        let first = pixmap.pixels()[0];
        let band = if outside(&piece).all(|at| pixmap.pixels()[at] == first) {
            vec![Node::filled(
                geometry::rect(page),
                [first.red(), first.green(), first.blue()],
            )]
        } else {
            strips(area, &grid, pixmap)
        };
        let band = Drawing::new(band);
        let layer = |inset| outside_the_cut(area, inset, vec![Node::Shared(band.clone())]);
        Ok(Some(Self {
            under: is_opaque.then(|| layer(UNDERLAP)),
            over: layer(grid.pixel().min(OVERLAP)),
            memory: band.memory,
        }))
    }

    /// A face's nodes with the border round them.
    pub fn around(self, face: Vec<Node>) -> Vec<Node> {
        self.under
            .into_iter()
            .chain(face)
            .chain([self.over])
            .collect()
    }
}

/// Pictures of all that lies near the cut or beyond it.
fn strips(area: &BleedArea, grid: &PixelGrid, mut pixmap: Pixmap) -> Vec<Node> {
    let PixelGrid { width, height, .. } = *grid;
    let needed = UNDERLAP + grid.pixel() * 2.0;
    if let Shape::Rect { radius } = area.outline.shape {
        let depth = ((area.bleed + needed + radius * 0.3) / grid.pixel()).ceil() as u32;
        if 2 * depth < width.min(height) {
            let (right, bottom) = (width - depth, height - depth);
            let sides = [
                [0, 0, width, depth],
                [0, bottom, width, depth],
                [0, 0, depth, height],
                [right, 0, depth, height],
            ];
            let strip = |[x, y, w, h]: [u32; 4]| {
                Some(grid.place(
                    pixmap.clone_rect(IntRect::from_xywh(x as i32, y as i32, w, h)?)?,
                    [x, y],
                ))
            };
            return sides.into_iter().filter_map(strip).collect();
        }
    }
    // What is never seen takes few bytes once it is blank.
    let mut blank = tiny_skia::Paint::default();
    blank.set_color(tiny_skia::Color::WHITE);
    pixmap.fill_path(
        &geometry::outline(area.outline, -needed),
        &blank,
        FillRule::Winding,
        grid.transform(),
        None,
    );
    vec![grid.place(pixmap, [0, 0])]
}

/// The nodes, where they lie on the page but no further than `inset` inside the cut.
fn outside_the_cut(area: &BleedArea, inset: Length, nodes: Vec<Node>) -> Node {
    let mut ring = PathBuilder::new();
    ring.push_path(&geometry::rect(area.page().grown(mm(1.0))));
    ring.push_path(&geometry::outline(area.outline, -inset));
    let clip = ring.finish().map(|path| {
        Clip {
            path,
            rule: FillRule::EvenOdd,
        }
        .into()
    });
    Group {
        clip,
        ..Group::of(nodes)
    }
    .into()
}
