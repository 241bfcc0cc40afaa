//! Recognises art that fills its bleed, without drawing it.

use punchboard_base::units::{Length, Rect};
use punchboard_scene::geometry;
use punchboard_scene::node::{Brush, Node, Paint, Path, WHITE};
use tiny_skia::Transform;

/// Whether one rectangle or picture that passes `counts` lies under all of `page`.
pub fn has_backdrop(nodes: &[Node], page: Rect, counts: fn(&Node) -> bool) -> bool {
    let page = geometry::rect(page.grown(-Length::TOLERANCE)).bounds();
    Search { page, counts }.finds(nodes, Transform::identity())
}

/// Whether a node is a shape with an opaque, plain fill that is not white.
pub fn is_colour(node: &Node) -> bool {
    let Node::Shape(shape) = node else {
        return false;
    };
    matches!(shape.fill, Some(Brush { paint: Paint::Solid(colour), opacity: 1.0 }) if colour != WHITE)
}

struct Search {
    page: tiny_skia::Rect,
    counts: fn(&Node) -> bool,
}

impl Search {
    fn finds(&self, nodes: &[Node], transform: Transform) -> bool {
        nodes.iter().any(|node| match node {
            Node::Group(group) if !group.is_layer() => {
                let transform = transform.pre_concat(group.transform);
                let clip = group.clip.as_ref();
                clip.is_none_or(|clip| self.path_covers(&clip.path, transform))
                    && self.finds(&group.children, transform)
            }
            Node::Shared(drawing) => {
                self.covers(drawing.bounds, transform) && self.finds(&drawing.nodes, transform)
            }
            Node::Shape(shape) => (self.counts)(node) && self.path_covers(&shape.path, transform),
            Node::Image(_) => {
                let square = tiny_skia::Rect::from_xywh(0.0, 0.0, 1.0, 1.0);
                (self.counts)(node) && !transform.has_skew() && self.covers(square, transform)
            }
            _ => false,
        })
    }

    fn path_covers(&self, path: &Path, transform: Transform) -> bool {
        is_rect(path) && !transform.has_skew() && self.covers(Some(path.bounds()), transform)
    }

    fn covers(&self, bounds: Option<tiny_skia::Rect>, transform: Transform) -> bool {
        let bounds = bounds.and_then(|bounds| bounds.transform(transform));
        bounds.is_some_and(|bounds| contains(bounds, self.page))
    }
}

pub(super) fn contains(outer: tiny_skia::Rect, inner: tiny_skia::Rect) -> bool {
    outer.left() <= inner.left()
        && outer.top() <= inner.top()
        && outer.right() >= inner.right()
        && outer.bottom() >= inner.bottom()
}

fn is_rect(path: &Path) -> bool {
    let &[a, b, c, d] = path.points() else {
        return false;
    };
    let is_straight = path.verbs().len() >= 4;
    is_straight
        && ((a.y, b.x, c.y, d.x) == (b.y, c.x, d.y, a.x)
            || (a.x, b.y, c.x, d.y) == (b.x, c.y, d.x, a.y))
}
