//! What one face does to a flow's child after the skeleton is parsed.

use std::sync::Arc;

use kurbo::{Affine, BezPath};
use punchboard_scene::geometry;
use punchboard_scene::node::{Drawing, Node, Paint, Path, Transform};

/// The start of the id of a group that a [`Placement`] acts on. The index of its insert follows.
pub const PLACEMENT: &str = "punchboard-placement-";

pub fn placement_index(id: &str) -> Option<usize> {
    id.strip_prefix(PLACEMENT)?.parse().ok()
}

#[derive(Clone)]
pub struct Placement {
    pub transform: Transform,
    /// For a shape that is resized, its new outline and the transform that its gradients follow.
    resized: Option<(Path, Transform)>,
}

impl Placement {
    pub(super) fn moved(transform: Affine) -> Self {
        Self {
            transform: to_scene(transform),
            resized: None,
        }
    }

    pub(super) fn with_outline(self, outline: &BezPath, mapping: Affine) -> Self {
        let resized = geometry::path(outline).map(|outline| (outline, to_scene(mapping)));
        Self { resized, ..self }
    }

    /// The nodes of the child, in their place.
    pub fn apply(&self, mut nodes: Vec<Node>) -> Node {
        if let Some((outline, mapping)) = &self.resized {
            resize(&mut nodes, outline, *mapping);
        }
        Node::moved(self.transform, nodes)
    }
}

/// Gives a new outline to the nodes that were made from one shape element.
fn resize(nodes: &mut [Node], outline: &Path, mapping: Transform) {
    for node in nodes {
        match node {
            Node::Group(group) => resize(&mut group.children, outline, mapping),
            Node::Shared(drawing) => {
                let mut inner = drawing.nodes.clone();
                resize(&mut inner, outline, mapping);
                *drawing = Drawing::new(inner);
            }
            Node::Shape(shape) => {
                let shape = Arc::make_mut(shape);
                shape.path = outline.clone();
                for brush in shape.brushes_mut() {
                    if let Paint::Gradient(gradient) = &mut brush.paint {
                        let gradient = Arc::make_mut(gradient);
                        gradient.transform = mapping.pre_concat(gradient.transform);
                    }
                }
            }
            Node::Text(_) | Node::Image(_) => {}
        }
    }
}

fn to_scene(transform: Affine) -> Transform {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|value| value as f32);
    Transform::from_row(a, b, c, d, e, f)
}
