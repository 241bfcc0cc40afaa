//! Turns into pixels what a standard cannot hold, and what lies under it. The rest stays lines and text.

use punchboard_base::diagnostic::{Diagnostic, Span};
use punchboard_base::units::Rect;
use punchboard_render::pdf::press::Standard;
use punchboard_render::raster;
use punchboard_render::raster::PixelGrid;
use punchboard_scene::measure;
use punchboard_scene::node::{BlendMode, Brush, Group, Node, Paint, Stroke, Text};
use punchboard_scene::picture::{Format, Picture};
use rustc_hash::FxHashSet;
use tiny_skia::{FillRule, Mask, Pixmap, Transform};

use crate::export::once::Once;

/// Overlaps are found on a grid of so many cells a side.
const CELLS: usize = u128::BITS as usize;
/// Text whose pixels are this near to its own colour has nothing over it that matters.
const UNVEILED: u8 = 16;

pub struct Flattener {
    standard: Standard,
    pub dpi: f64,
    see_through: Once<bool>,
}

impl Flattener {
    pub fn new(standard: Standard, dpi: f64) -> Self {
        Self {
            standard,
            dpi,
            see_through: Once::with_room(usize::MAX),
        }
    }

    /// Nodes that look the same on `page`, and that the standard allows.
    pub fn flatten(
        &self,
        nodes: &[Node],
        page: Rect,
        span: &Span,
    ) -> Result<Vec<Node>, Diagnostic> {
        if !self.bars_any(nodes) {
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
            let [sunk, kept] = sorter.divide(nodes, grid.transform());
            let mut pixmap = grid.render(&sunk, span)?;
            raster::put_on_white(&mut pixmap);
            Ok((pixmap, kept, sorter.covered))
        };
        let (mut pixmap, mut kept, covered) = divide(&FxHashSet::default())?;
        // Boxes overlap far more often than paint does, and text is worth a second try.
        let clear = covered
            .into_iter()
            .filter(|(text, place)| shows_clearly(text, *place, &pixmap) == Some(true));
        let clear: FxHashSet<_> = clear.map(|(text, _)| std::ptr::from_ref(text)).collect();
        if !clear.is_empty() {
            (pixmap, kept, _) = divide(&clear)?;
        }
        kept.insert(0, grid.place(pixmap, [0, 0]));
        Ok(kept)
    }

    /// PDF/X-4 allows masks and blend modes, but in inks they change the colours and can pass the limit.
    fn bars_group(&self, group: &Group) -> bool {
        match self.standard {
            Standard::X1a => group.is_layer(),
            Standard::X4 => group.mask.is_some() || group.blend != BlendMode::Normal,
        }
    }

    fn bars_any(&self, nodes: &[Node]) -> bool {
        let bars_paint = |fill: &Option<Brush>, stroke: &Option<Stroke>| {
            fill.iter()
                .chain(stroke.iter().map(|stroke| &stroke.brush))
                .any(|brush| self.bars_brush(brush))
        };
        nodes.iter().any(|node| match node {
            Node::Group(group) => self.bars_group(group) || self.bars_any(&group.children),
            Node::Shape(shape) => bars_paint(&shape.fill, &shape.stroke),
            Node::Text(text) => bars_paint(&text.fill, &text.stroke),
            Node::Image(image) => {
                self.standard == Standard::X1a && self.is_see_through(&image.picture)
            }
            Node::Shared(drawing) => self.bars_any(&drawing.nodes),
        })
    }

    fn bars_brush(&self, brush: &Brush) -> bool {
        let bars = |opacity: f32| self.standard == Standard::X1a && opacity < 1.0;
        bars(brush.opacity)
            || match &brush.paint {
                Paint::Solid(_) => false,
                Paint::Gradient(gradient) => gradient.stops.iter().any(|stop| bars(stop.opacity)),
                Paint::Pattern(pattern) => self.bars_any(&pattern.tile.nodes),
            }
    }

    fn is_see_through(&self, picture: &Picture) -> bool {
        picture.format == Format::Png
            && self.see_through.get(picture.digest, || {
                let pixels = picture.decode().filter(|pixels| pixels.has_alpha());
                pixels.is_some_and(|pixels| {
                    pixels.into_rgba8().pixels().any(|pixel| pixel[3] < u8::MAX)
                })
            })
    }
}

/// Goes through a scene from the top down, and sorts what must sink into the picture from what may stay.
struct Sorter<'a, 'n> {
    flattener: &'a Flattener,
    grid: &'a PixelGrid,
    /// Text that may stay, whatever seems to lie over it.
    clear: &'a FxHashSet<*const Text>,
    /// For each row of cells, those in which something has sunk.
    taken: [u128; CELLS],
    /// Text that sank only for what lies over it, and how it is laid on the pixels.
    covered: Vec<(&'n Text, Transform)>,
}

impl<'n> Sorter<'_, 'n> {
    /// The nodes that sink and those that stay, each in their order.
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
                    halves[usize::from(!self.sinks(node, place))].push(node.clone());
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

    fn sinks(&mut self, node: &'n Node, place: Transform) -> bool {
        let alone = std::slice::from_ref(node);
        let is_barred = self.flattener.bars_any(alone);
        let Some(bounds) = measure::bounds(alone).and_then(|bounds| bounds.transform(place)) else {
            return is_barred;
        };
        let cell = |at: f32, all: u32| ((at / all as f32 * CELLS as f32) as usize).min(CELLS - 1);
        let [left, right] = [bounds.left(), bounds.right()].map(|x| cell(x, self.grid.width));
        let [top, bottom] = [bounds.top(), bounds.bottom()].map(|y| cell(y, self.grid.height));
        let (rows, columns) = (
            &mut self.taken[top..=bottom],
            (u128::MAX << left) & (u128::MAX >> (CELLS - 1 - right)),
        );
        if !is_barred {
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
    let inked = || memchr::memchr_iter(u8::MAX, mask.data());
    let is_veiled =
        |at: &usize| (0..3).any(|i| seen.data()[4 * at + i].abs_diff(colour[i]) > UNVEILED);
    // The two ways of drawing a glyph disagree on a few pixels.
    Some(inked().filter(is_veiled).count() * 10 < inked().count())
}
