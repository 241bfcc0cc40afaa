//! Turns into pixels what a standard forbids, and what lies under it. The rest stays as it is.

mod own_inks;

use std::sync::Arc;

use punchboard_base::diagnostic::{Diagnostic, Span};
use punchboard_base::units::Rect;
use punchboard_render::pdf::press::{Inks, Standard};
use punchboard_render::raster;
use punchboard_render::raster::PixelGrid;
use punchboard_scene::node::{BlendMode, Brush, Group, Node, Paint, Text};
use punchboard_scene::picture::Picture;
use punchboard_scene::{colour_glyph, measure};
use rustc_hash::FxHashSet;
use tiny_skia::{FillRule, Mask, Pixmap, Transform};

use crate::export::once::Once;

/// Overlaps are found on a grid of so many cells a side.
const CELLS: usize = u128::BITS as usize;
/// Text whose pixels are within so many levels of its own colour has nothing visible over it.
const UNTINTED: u8 = 16;

pub struct Flattener {
    standard: Standard,
    pub dpi: f64,
    inks: Arc<Inks>,
    /// Whether each picture is translucent.
    translucent: Once<bool>,
}

impl Flattener {
    pub fn new(standard: Standard, dpi: f64, inks: Arc<Inks>) -> Self {
        Self {
            standard,
            dpi,
            inks,
            translucent: Once::with_room(usize::MAX),
        }
    }

    /// Nodes that look the same on `page`, and that the standard allows.
    pub fn flatten(
        &self,
        nodes: &[Node],
        page: Rect,
        span: &Span,
    ) -> Result<Vec<Node>, Diagnostic> {
        if !self.forbids_any(nodes) {
            return Ok(nodes.to_vec());
        }
        let grid = PixelGrid::covering(page, self.dpi);
        let divide = |clear: &FxHashSet<*const Text>| {
            let mut sorter = Sorter {
                flattener: self,
                grid: &grid,
                clear,
                taken: [0; CELLS],
                covered: Vec::new(),
            };
            let [flattened, kept] = sorter.divide(nodes, grid.transform());
            let mut pixmap = grid.render(&flattened, span)?;
            raster::put_on_white(&mut pixmap);
            Ok((pixmap, flattened, kept, sorter.covered))
        };
        let (mut pixmap, mut flattened, mut kept, covered) = divide(&FxHashSet::default())?;
        // Boxes overlap far more often than paint does, so text that nothing tints is taken back.
        let clear = covered
            .into_iter()
            .filter(|(text, place)| shows_clearly(text, *place, &pixmap) == Some(true));
        let clear: FxHashSet<_> = clear.map(|(text, _)| std::ptr::from_ref(text)).collect();
        if !clear.is_empty() {
            (pixmap, flattened, kept, _) = divide(&clear)?;
        }
        let picture = match own_inks::with_own_inks(&pixmap, &flattened, &grid, &self.inks, span)? {
            Some(inks) => grid.place_picture(inks, [0, 0]),
            None => grid.place(pixmap, [0, 0]),
        };
        kept.insert(0, picture);
        Ok(kept)
    }

    /// PDF/X-4 allows masks and blend modes, but in inks they change colours and pass the limit.
    fn forbids_group(&self, group: &Group) -> bool {
        match self.standard {
            Standard::X1a => group.is_layer(),
            Standard::X4 => group.mask.is_some() || group.blend != BlendMode::Normal,
        }
    }

    fn forbids_any(&self, nodes: &[Node]) -> bool {
        nodes.iter().any(|node| match node {
            Node::Group(group) => self.forbids_group(group) || self.forbids_any(&group.children),
            Node::Shape(shape) => shape.brushes().any(|brush| self.forbids_brush(brush)),
            Node::Text(text) if colour_glyph::shows_any(text) => {
                self.forbids_any(&colour_glyph::expanded(text))
            }
            Node::Text(text) => text.brushes().any(|brush| self.forbids_brush(brush)),
            Node::Image(image) => {
                self.standard == Standard::X1a && self.is_translucent(&image.picture)
            }
            Node::Shared(drawing) => self.forbids_any(&drawing.nodes),
        })
    }

    fn forbids_brush(&self, brush: &Brush) -> bool {
        let forbids = |opacity: f32| self.standard == Standard::X1a && opacity < 1.0;
        forbids(brush.opacity)
            || match &brush.paint {
                Paint::Solid(_) => false,
                Paint::Gradient(gradient) => {
                    gradient.stops.iter().any(|stop| forbids(stop.opacity))
                }
                Paint::Pattern(pattern) => self.forbids_any(&pattern.tile.nodes),
            }
    }

    fn is_translucent(&self, picture: &Picture) -> bool {
        self.translucent
            .get(picture.digest, || picture.is_translucent())
    }
}

/// Goes through a scene from the top down, and parts what must be flattened from what may stay.
struct Sorter<'a, 'n> {
    flattener: &'a Flattener,
    grid: &'a PixelGrid,
    /// Text that may stay, whatever seems to lie over it.
    clear: &'a FxHashSet<*const Text>,
    /// For each row of cells, those in which something is flattened.
    taken: [u128; CELLS],
    /// Text that is flattened only for what lies over it, and its transform to pixels.
    covered: Vec<(&'n Text, Transform)>,
}

impl<'n> Sorter<'_, 'n> {
    /// The nodes to flatten and those that stay, each in their order.
    fn divide(&mut self, nodes: &'n [Node], place: Transform) -> [Vec<Node>; 2] {
        let mut halves = [Vec::new(), Vec::new()];
        for node in nodes.iter().rev() {
            let (frame, children) = match node {
                Node::Group(group) if !group.is_layer() => {
                    let (transform, clip) = (group.transform, group.clip.clone());
                    (
                        Group {
                            transform,
                            clip,
                            ..Group::of(Vec::new())
                        },
                        &group.children,
                    )
                }
                Node::Shared(drawing) => (Group::of(Vec::new()), &drawing.nodes),
                _ => {
                    halves[usize::from(!self.must_flatten(node, place))].push(node.clone());
                    continue;
                }
            };
            let parts = self.divide(children, place.pre_concat(frame.transform));
            let is_whole = parts.iter().any(Vec::is_empty);
            for (half, children) in halves
                .iter_mut()
                .zip(parts)
                .filter(|(_, part)| !part.is_empty())
            {
                half.push(if is_whole {
                    node.clone()
                } else {
                    Group {
                        children,
                        ..frame.clone()
                    }
                    .into()
                });
            }
        }
        halves.iter_mut().for_each(|half| half.reverse());
        halves
    }

    fn must_flatten(&mut self, node: &'n Node, place: Transform) -> bool {
        let alone = std::slice::from_ref(node);
        let is_forbidden = self.flattener.forbids_any(alone);
        let Some(bounds) = measure::bounds(alone).and_then(|bounds| bounds.transform(place)) else {
            return is_forbidden;
        };
        let cell = |at: f32, all: u32| ((at / all as f32 * CELLS as f32) as usize).min(CELLS - 1);
        let [left, right] = [bounds.left(), bounds.right()].map(|x| cell(x, self.grid.width));
        let [top, bottom] = [bounds.top(), bounds.bottom()].map(|y| cell(y, self.grid.height));
        let (rows, columns) = (
            &mut self.taken[top..=bottom],
            (u128::MAX << left) & (u128::MAX >> (CELLS - 1 - right)),
        );
        if !is_forbidden {
            match node {
                _ if rows.iter().all(|row| row & columns == 0) => return false,
                Node::Text(text) if self.clear.contains(&std::ptr::from_ref(&**text)) => {
                    return false;
                }
                Node::Text(text) => self.covered.push((text, place)),
                _ => {}
            }
        }
        rows.iter_mut().for_each(|row| *row |= columns);
        true
    }
}

/// Whether plain text has its own colour wherever it covers a pixel.
fn shows_clearly(text: &Text, place: Transform, pixmap: &Pixmap) -> Option<bool> {
    let (Paint::Solid(colour), None) = (&text.fill.as_ref()?.paint, &text.stroke) else {
        return None;
    };
    let path = text.outline()?.transform(place)?;
    let whole = tiny_skia::IntRect::from_xywh(0, 0, pixmap.width(), pixmap.height())?;
    let area = path.bounds().round_out()?.intersect(&whole)?;
    let (seen, mut mask) = (
        pixmap.clone_rect(area)?,
        Mask::new(area.width(), area.height())?,
    );
    mask.fill_path(
        &path,
        FillRule::Winding,
        true,
        Transform::from_translate(-area.x() as f32, -area.y() as f32),
    );
    let covered = || memchr::memchr_iter(u8::MAX, mask.data());
    let is_tinted =
        |at: &usize| (0..3).any(|i| seen.data()[4 * at + i].abs_diff(colour[i]) > UNTINTED);
    // The two ways of drawing a glyph disagree on a few pixels.
    Some(covered().filter(is_tinted).count() * 10 < covered().count())
}
