//! How far a scene reaches from its origin, so that numbers too large to write can be refused.

use tiny_skia::{Path, Transform};

use crate::node::{Brush, Node, Paint, Stroke, Text};

/// The largest coordinate or factor that PDF and SVG files are written with.
const LARGEST_NUMBER: f32 = 1e9;

/// A distance from the origin that nothing in the nodes lies beyond, whether it shows or not.
///
/// It is infinite if they hold a coordinate that cannot be written.
pub fn of(nodes: &[Node]) -> f32 {
    nodes.iter().map(of_node).fold(0.0, f32::max)
}

fn of_node(node: &Node) -> f32 {
    match node {
        Node::Group(group) => {
            let clip = group.clip.as_ref().map_or(0.0, |clip| of_path(&clip.path));
            let mask = group.mask.as_ref().map_or(0.0, |mask| of(&mask.nodes));
            moved(of(&group.children).max(clip).max(mask), group.transform)
        }
        Node::Shape(shape) => painted(of_path(&shape.path), &shape.fill, &shape.stroke),
        Node::Text(text) => painted(of_glyphs(text), &text.fill, &text.stroke),
        Node::Image(_) => std::f32::consts::SQRT_2,
        Node::Shared(drawing) => drawing.reach,
    }
}

fn of_path(path: &Path) -> f32 {
    let bounds = path.bounds();
    let across = bounds.left().abs().max(bounds.right().abs());
    writable(across + bounds.top().abs().max(bounds.bottom().abs()))
}

fn of_glyphs(text: &Text) -> f32 {
    let offsets = text
        .glyphs
        .iter()
        .map(|glyph| glyph.x.abs() + glyph.y.abs());
    let ems = offsets.map(writable).fold(0.0, f32::max) + 1.0;
    writable(text.x.abs() + text.y.abs() + ems * text.size.abs())
}

fn painted(outline: f32, fill: &Option<Brush>, stroke: &Option<Stroke>) -> f32 {
    let stroked = stroke.as_ref().map_or(0.0, |stroke| {
        writable(outline + stroke.width).max(of_brush(&stroke.brush))
    });
    outline
        .max(stroked)
        .max(fill.as_ref().map_or(0.0, of_brush))
}

fn of_brush(brush: &Brush) -> f32 {
    let Paint::Pattern(pattern) = &brush.paint else {
        return 0.0;
    };
    let tile = writable(pattern.width + pattern.height).max(pattern.tile.reach);
    moved(tile, pattern.transform)
}

/// The most that a distance from the origin becomes under a transform.
fn moved(distance: f32, t: Transform) -> f32 {
    let length = |x: f32, y: f32| (x * x + y * y).sqrt();
    // This is the matrix's larger singular value, so a turn stretches nothing.
    let stretch = (length(t.sx + t.sy, t.ky - t.kx) + length(t.sx - t.sy, t.ky + t.kx)) / 2.0;
    writable(distance * writable(stretch) + t.tx.abs() + t.ty.abs())
}

/// The number, or infinity if it is too large or is no number.
fn writable(number: f32) -> f32 {
    if number <= LARGEST_NUMBER {
        number
    } else {
        f32::INFINITY
    }
}
