//! Spreads blocks along an arc, like a hand of cards.

use punchboard_base::units::{Length, Point, Rotation};
use punchboard_scene::geometry;
use punchboard_scene::node::Node;

use crate::block::Block;

/// An arc, on which a position counts steps to the right of the middle.
#[derive(Clone, Copy)]
pub struct Fan {
    /// Where the middle of a block at position 0 lies.
    pub centre: Point,
    /// How far a block at position 1 lies to the right of the centre.
    pub step: Length,
    /// How far it lies below the centre. This grows with the square of the position.
    pub drop: Length,
    /// How far it is turned clockwise.
    pub degrees: f64,
}

impl Fan {
    pub fn place(&self, block: Block, position: f64) -> Node {
        let middle = Point::new(
            self.centre.x + self.step * position,
            self.centre.y + self.drop * (position * position),
        );
        let transform = geometry::shift(middle).pre_rotate((self.degrees * position) as f32);
        Node::moved(
            transform,
            vec![block.around(Point::default(), Rotation::R0)],
        )
    }

    /// The blocks from left to right, one step apart, each on top of the one before.
    pub fn spread(&self, blocks: Vec<Block>) -> Vec<Node> {
        let middle = (blocks.len() as f64 - 1.0) / 2.0;
        let place = |(index, block)| self.place(block, index as f64 - middle);
        blocks.into_iter().enumerate().map(place).collect()
    }
}
