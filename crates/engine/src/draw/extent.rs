//! Finds exactly where a scene paints, where a drawing's own `bounds` leave room to spare.

use std::ops::ControlFlow;

use punchboard_scene::node::{Node, Shape};
use tiny_skia::{Rect, Transform};

/// The smallest box that holds all that the nodes paint.
pub fn painted_box(nodes: &[Node]) -> Option<Rect> {
    let mut whole: Option<Rect> = None;
    let _ = each_box(nodes, Transform::identity(), None, &mut |part| {
        whole = whole.map_or(Some(part), |whole| whole.join(&part));
        ControlFlow::Continue(())
    });
    whole
}

/// Whether anything is painted inside an area. It stops at the first thing that is.
pub fn paints_in(nodes: &[Node], area: Rect) -> bool {
    let mut stop = |_| ControlFlow::Break(());
    each_box(nodes, Transform::identity(), Some(area), &mut stop).is_break()
}

/// Visits the box of each shape, text and picture, as far as it lies within `clip`.
fn each_box(
    nodes: &[Node],
    transform: Transform,
    clip: Option<Rect>,
    visit: &mut impl FnMut(Rect) -> ControlFlow<()>,
) -> ControlFlow<()> {
    for node in nodes {
        let painted = match node {
            Node::Group(group) => {
                let transform = transform.pre_concat(group.transform);
                let clip_box = group.clip.as_ref().map(|clip| clip.path.bounds());
                let mask_box = group
                    .mask
                    .as_ref()
                    .and_then(|mask| painted_box(&mask.nodes));
                let mut limits = clip_box.into_iter().chain(mask_box);
                let narrow = |outer, own: Rect| within(own.transform(transform)?, outer).map(Some);
                if let Some(clip) = limits.try_fold(clip, narrow) {
                    each_box(&group.children, transform, clip, visit)?;
                }
                continue;
            }
            Node::Shared(drawing) => {
                each_box(&drawing.nodes, transform, clip, visit)?;
                continue;
            }
            Node::Shape(shape) => shape_box(shape, transform),
            Node::Text(text) => text.bounds().and_then(|own| own.transform(transform)),
            Node::Image(_) => {
                Rect::from_xywh(0.0, 0.0, 1.0, 1.0).and_then(|r| r.transform(transform))
            }
        };
        if let Some(painted) = painted.and_then(|painted| within(painted, clip)) {
            visit(painted)?;
        }
    }
    ControlFlow::Continue(())
}

/// The part of a box that is inside a clip, if that has any area.
fn within(area: Rect, clip: Option<Rect>) -> Option<Rect> {
    let inside = clip.map_or(Some(area), |clip| area.intersect(&clip))?;
    (inside.width() > 0.0 && inside.height() > 0.0).then_some(inside)
}

fn shape_box(shape: &Shape, transform: Transform) -> Option<Rect> {
    let outline = shape.stroke.as_ref().and_then(|stroke| {
        let undashed = tiny_skia::Stroke {
            width: stroke.width,
            miter_limit: stroke.miter_limit,
            line_cap: stroke.cap,
            line_join: stroke.join,
            dash: None,
        };
        shape.path.stroke(&undashed, 1.0)
    });
    let outline = outline.unwrap_or_else(|| shape.path.clone());
    outline.transform(transform)?.compute_tight_bounds()
}
