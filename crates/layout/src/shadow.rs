//! Pictures a piece with a thin edge and a shadow, so that a white one shows on white paper.

use punchboard_base::outline::Outline;
use punchboard_base::units::{Length, Point};
use punchboard_scene::node::{Brush, FillRule, Node, Rgb, Shape};
use punchboard_scene::{geometry, shapes};

use crate::block::Block;

/// Its lengths are those on the page, whatever the scale of the piece.
pub struct Shadow {
    pub brush: Brush,
    /// How far it lies below the piece. It lies a little less far to the right.
    pub drop: Length,
    pub edge_colour: Rgb,
    pub edge_width: Length,
}

impl Shadow {
    /// A face that is cut to `outline`, at `scale` times its size, over this shadow.
    pub fn under(self, face: Option<Node>, outline: &Outline, scale: f64) -> Block {
        let edge = geometry::outline(outline, Length::ZERO);
        let shadow = Shape {
            path: edge.clone(),
            rule: FillRule::Winding,
            fill: Some(self.brush),
            stroke: None,
        };
        let offset = Point::new(self.drop * 0.7 / scale, self.drop / scale);
        let mut nodes = vec![Node::moved(
            geometry::shift(offset),
            vec![Node::Shape(shadow.into())],
        )];
        nodes.extend(face);
        nodes.push(shapes::outlined(
            edge,
            self.edge_colour,
            self.edge_width / scale,
        ));
        Block::new(outline.size, nodes).scaled(scale)
    }
}
