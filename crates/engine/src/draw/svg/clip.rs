//! Turns a `clipPath` into one path where that is exact, and into a mask where it is not.

use punchboard_scene::node::{Brush, Clip, FillRule, Group, Mask, Node, Shape, WHITE};
use tiny_skia::{PathBuilder, Transform};

/// Beyond this many shapes, a mask is cheaper than finding out whether they overlap.
const MOST_JOINED: usize = 200;

pub enum ClipRegion {
    /// Nothing shows through.
    Nothing,
    Clip(Clip),
    Mask(Mask),
}

pub fn rule(fill: Option<&usvg::Fill>) -> FillRule {
    match fill.map(usvg::Fill::rule) {
        Some(usvg::FillRule::EvenOdd) => FillRule::EvenOdd,
        _ => FillRule::Winding,
    }
}

/// What a clip path lets through, leaving aside any clip path of its own.
pub fn clip_region(clip: &usvg::ClipPath) -> ClipRegion {
    let mut nodes = Vec::new();
    collect_shapes(clip.root(), clip.transform(), &mut nodes);
    if nodes.is_empty() {
        return ClipRegion::Nothing;
    }
    as_one_path(&nodes).map_or(
        ClipRegion::Mask(Mask {
            luminance: true,
            nodes,
        }),
        ClipRegion::Clip,
    )
}

/// Adds a clip path's shapes in white, in the units of what is clipped.
fn collect_shapes(group: &usvg::Group, transform: Transform, nodes: &mut Vec<Node>) {
    for child in group.children() {
        match child {
            usvg::Node::Path(path) if path.is_visible() => {
                let (rule, fill) = (rule(path.fill()), Some(Brush::solid(WHITE)));
                let moved = path.data().clone().transform(transform);
                nodes.extend(moved.map(|path| {
                    Node::Shape(
                        Shape {
                            path,
                            rule,
                            fill,
                            stroke: None,
                        }
                        .into(),
                    )
                }));
            }
            usvg::Node::Text(text) => collect_shapes(text.flattened(), transform, nodes),
            usvg::Node::Group(inner) => {
                let transform = transform.pre_concat(inner.transform());
                let Some(clip) = inner.clip_path() else {
                    collect_shapes(inner, transform, nodes);
                    continue;
                };
                let mut clipped = Group {
                    transform,
                    ..Group::of(Vec::new())
                };
                collect_shapes(inner, Transform::identity(), &mut clipped.children);
                match clip_region(clip) {
                    ClipRegion::Nothing => continue,
                    ClipRegion::Clip(clip) => clipped.clip = Some(clip.into()),
                    ClipRegion::Mask(mask) => clipped.mask = Some(mask.into()),
                }
                nodes.push(clipped.into());
            }
            _ => {}
        }
    }
}

/// One path for shapes that share a fill rule and do not overlap.
fn as_one_path(nodes: &[Node]) -> Option<Clip> {
    let mut shapes: Vec<&Shape> = Vec::new();
    for node in nodes {
        let Node::Shape(shape) = node else {
            return None;
        };
        let is_apart = |other: &&Shape| {
            let common = other.path.bounds().intersect(&shape.path.bounds());
            other.rule == shape.rule
                && common.is_none_or(|common| common.width() * common.height() == 0.0)
        };
        if nodes.len() > MOST_JOINED || !shapes.iter().all(is_apart) {
            return None;
        }
        shapes.push(shape);
    }
    let mut path = PathBuilder::new();
    shapes.iter().for_each(|shape| path.push_path(&shape.path));
    Some(Clip {
        path: path.finish()?,
        rule: shapes[0].rule,
    })
}
