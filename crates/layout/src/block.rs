//! Drawings with a size, which stack in rows and columns.

use punchboard_base::units::{Length, Point, Rotation, Size};
use punchboard_scene::figure::Figure;
use punchboard_scene::geometry;
use punchboard_scene::node::{Node, Transform};

/// Something drawn, with the room that it takes from the origin.
#[derive(Clone, Default)]
pub struct Block {
    pub size: Size,
    pub nodes: Vec<Node>,
}

impl Block {
    pub fn new(size: Size, nodes: Vec<Node>) -> Self {
        Self { size, nodes }
    }

    /// Draws another block on it, without growing.
    pub fn put(&mut self, other: Self, corner: Point) {
        if !other.nodes.is_empty() {
            self.nodes
                .push(Node::moved(geometry::shift(corner), other.nodes));
        }
    }

    /// Adds a block at the bottom, after a gap; an empty one adds nothing.
    pub fn above(mut self, gap: Length, other: Self) -> Self {
        if other.size.h > Length::ZERO {
            let y = self.size.h
                + if self.size.h > Length::ZERO {
                    gap
                } else {
                    Length::ZERO
                };
            self.size = Size::new(self.size.w.max(other.size.w), y + other.size.h);
            self.put(other, Point::new(Length::ZERO, y));
        }
        self
    }

    /// Adds a block at the right, after a gap, with their tops level.
    pub fn beside(mut self, gap: Length, other: Self) -> Self {
        let x = self.size.w
            + if self.size.w > Length::ZERO {
                gap
            } else {
                Length::ZERO
            };
        self.size = Size::new(x + other.size.w, self.size.h.max(other.size.h));
        self.put(other, Point::new(x, Length::ZERO));
        self
    }

    /// Adds a block at the right, after a gap, with their middles level.
    pub fn level_with(self, gap: Length, other: Self) -> Self {
        let h = self.size.h.max(other.size.h);
        let [left, right] = [self, other].map(|block| {
            let size = Size { h, ..block.size };
            block.within(size)
        });
        left.beside(gap, right)
    }

    /// In the middle of a block of another size.
    pub fn within(self, size: Size) -> Self {
        Self::new(size, vec![self.around(size.rect().centre(), Rotation::R0)])
    }

    /// In the middle of a block of another width.
    pub fn centred(self, w: Length) -> Self {
        let size = Size { w, ..self.size };
        self.within(size)
    }

    pub fn scaled(self, factor: f64) -> Self {
        let node = Node::moved(
            Transform::from_scale(factor as f32, factor as f32),
            self.nodes,
        );
        Self::new(self.size * factor, vec![node])
    }

    /// Turned, with its middle on a point.
    pub fn around(self, centre: Point, rotation: Rotation) -> Node {
        let corner = rotation.apply(self.size).around(centre).corner();
        Node::moved(
            geometry::turn_and_place(self.size.rect(), rotation, corner),
            self.nodes,
        )
    }
}

impl From<&Figure> for Block {
    fn from(figure: &Figure) -> Self {
        Self::new(figure.size, vec![figure.node()])
    }
}
