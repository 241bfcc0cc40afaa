//! Gives a face its bleed, and leaves all that is inside the cut as it was drawn.

use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::outline::Shape;
use punchboard_base::units::{Length, mm};
use punchboard_render::raster;
use punchboard_render::raster::PixelGrid;
use punchboard_scene::geometry;
use punchboard_scene::node::{Clip, Group, Node};
use tiny_skia::{FillRule, IntRect, PathBuilder, Pixmap};

use crate::bleed;
use crate::bleed::outside;
use crate::export::art::Art;

/// The bleed of a very large piece is drawn more coarsely, to stay within so many pixels.
const MOST_PIXELS: f64 = 60e6;
/// How far the bleed runs on under opaque art, so that no viewer shows a hairline between them.
const UNDERLAP: Length = mm(0.5);

/// The face with its edge extended; none if it needs no such help.
pub fn extended(art: &Art, dpi: f64) -> Result<Option<Vec<Node>>, Diagnostic> {
    if art.bleed == Length::ZERO || art.fills_page() {
        return Ok(None);
    }
    let page = art.page();
    let grid = PixelGrid::covering(
        page,
        dpi.min((MOST_PIXELS / page.w.to_inches() / page.h.to_inches()).sqrt()),
    );
    let mut pixmap = grid.render(&art.drawing.nodes, &art.span)?;
    let [piece, core] = [grid.pixel(), UNDERLAP]
        .map(|inset| grid.mask(&geometry::outline(&art.outline, -inset), false));
    let is_opaque =
        outside(&core).all(|at| piece.data()[at] == 0 || pixmap.data()[4 * at + 3] > 160);
    if !bleed::extend(&mut pixmap, &grid, &art.outline, art.reach()) {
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
        strips(art, &grid, pixmap)
    };
    let under = is_opaque.then(|| around(art, UNDERLAP, band.clone()));
    let over = around(art, grid.pixel(), band);
    Ok(Some(
        under
            .into_iter()
            .chain(art.drawing.nodes.iter().cloned())
            .chain([over])
            .collect(),
    ))
}

/// Pictures of all that lies near the cut or beyond it.
fn strips(art: &Art, grid: &PixelGrid, mut pixmap: Pixmap) -> Vec<Node> {
    let PixelGrid { width, height, .. } = *grid;
    let needed = UNDERLAP + grid.pixel() * 2.0;
    if let Shape::Rect { radius } = art.outline.shape {
        let depth = ((art.bleed + needed + radius * 0.3) / grid.pixel()).ceil() as u32;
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
        &geometry::outline(&art.outline, -needed),
        &blank,
        FillRule::Winding,
        grid.transform(),
        None,
    );
    vec![grid.place(pixmap, [0, 0])]
}

/// The nodes, where they lie on the page but no further than `inset` inside the cut.
fn around(art: &Art, inset: Length, nodes: Vec<Node>) -> Node {
    let mut ring = PathBuilder::new();
    ring.push_path(&geometry::rect(art.page().grown(mm(1.0))));
    ring.push_path(&geometry::outline(&art.outline, -inset));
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
