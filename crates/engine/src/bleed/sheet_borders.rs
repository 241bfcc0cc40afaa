//! The borders of the faces on a kit's sheets.
//!
//! Drawing a border takes pixels, which is slow. The cards of a deck mostly differ away from their
//! edges, so a border is drawn from the nodes near the cut alone, and kept for the next face that
//! has the same ones.

use punchboard_base::cache::Cache;
use punchboard_base::diagnostic::{Diagnostic, Span};
use punchboard_base::outline::{Outline, Shape};
use punchboard_base::units::{Length, Rect, mm};
use punchboard_scene::node::{Brush, Drawing, Group, Node, Paint};
use punchboard_scene::{geometry, measure};
use tiny_skia::Transform;

use super::area::BleedArea;
use super::backdrop::{contains, has_backdrop, is_colour};
use super::border::Border;

/// Bleed is cut off, so it needs less detail than a face does.
const DPI: f64 = 150.0;
/// The border of a large piece is drawn more coarsely, to stay within so many pixels.
const MOST_PIXELS: f64 = 4e6;
/// The bytes that the kept borders may take.
const BUDGET: usize = 4 << 20;

pub struct SheetBorders(Cache<Result<Option<Border>, Diagnostic>>);

impl Default for SheetBorders {
    fn default() -> Self {
        Self(Cache::new(BUDGET))
    }
}

impl SheetBorders {
    /// The border of a face. There is none if its art fills the bleed, or has only paper at its
    /// edge.
    pub fn of(
        &self,
        face: &Drawing,
        area: &BleedArea,
        span: &Span,
    ) -> Result<Option<Border>, Diagnostic> {
        let page = area.page();
        if area.bleed == Length::ZERO || has_backdrop(&face.nodes, page, is_drawn_bleed) {
            return Ok(None);
        }
        let dpi = DPI.min((MOST_PIXELS / page.w.to_inches() / page.h.to_inches()).sqrt());
        let near_cut = match interior(area.outline, mm(0.5) + Length::inches(3.0 / dpi)) {
            Some(interior) => not_within(&face.nodes, Transform::identity(), interior),
            None => face.nodes.clone(),
        };
        if near_cut.is_empty() {
            return Ok(None);
        }
        let setting = format!("{:?}", (area.outline, area.bleed, span));
        let key = measure::digest(&near_cut).and(setting.as_bytes());
        if let Some(known) = self.0.get(key) {
            return known;
        }
        let border = Border::of(&near_cut, area, dpi, span);
        let memory = border.iter().flatten().map(|border| border.memory);
        self.0.put(key, border.clone(), 256 + memory.sum::<usize>());
        border
    }
}

/// Whether a node that covers the whole page is taken to be the face's bleed. Pictures and
/// gradients are, so that a deck which has its bleed is never turned into pixels.
fn is_drawn_bleed(node: &Node) -> bool {
    match node {
        Node::Image(_) => true,
        Node::Shape(shape) => {
            is_colour(node)
                || matches!(
                    shape.fill,
                    Some(Brush {
                        paint: Paint::Gradient(_),
                        ..
                    })
                )
        }
        _ => false,
    }
}

/// A rectangle that lies at least `depth` inside the cut, if the outline has an obvious one.
fn interior(outline: &Outline, depth: Length) -> Option<tiny_skia::Rect> {
    let whole = outline.size.rect();
    // An arc comes this share of its radius inside the corner of the box round it.
    let corner = 1.0 - std::f64::consts::FRAC_1_SQRT_2;
    let within = match outline.shape {
        Shape::Rect { radius } => whole.grown(-radius * corner),
        Shape::Circle => (outline.size * (1.0 - corner)).around(whole.centre()),
        Shape::Hex => Rect {
            y: whole.h / 4.0,
            h: whole.h / 2.0,
            ..whole
        },
        Shape::Polygon(_) | Shape::Drawn(_) => return None,
    };
    if within.w.min(within.h) <= depth * 2.0 {
        return None;
    }
    Some(geometry::rect(within.grown(-depth)).bounds())
}

/// The nodes, without those that lie wholly within `interior`.
fn not_within(nodes: &[Node], transform: Transform, interior: tiny_skia::Rect) -> Vec<Node> {
    let keep = |node: &Node| {
        if let Node::Group(group) = node {
            let children = not_within(
                &group.children,
                transform.pre_concat(group.transform),
                interior,
            );
            if children.is_empty() {
                return None;
            }
            return Some(Node::from(Group {
                children,
                clip: group.clip.clone(),
                mask: group.mask.clone(),
                ..**group
            }));
        }
        let bounds = measure::bounds(std::slice::from_ref(node))?.transform(transform)?;
        (!contains(interior, bounds)).then(|| node.clone())
    };
    nodes.iter().filter_map(keep).collect()
}
