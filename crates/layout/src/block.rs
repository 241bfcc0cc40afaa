//! Drawings with a size, which stack in rows and columns.

use punchboard_base::units::{Length, Point, Rotation, Size};
use punchboard_scene::figure::Figure;
use punchboard_scene::node::{Drawing, Node, Path, Rgb, Transform};
use punchboard_scene::{geometry, shapes};

/// Something drawn, with the room that it takes from the origin.
#[derive(Clone, Default)]
pub struct Block {
    pub size: Size,
    pub nodes: Vec<Node>,
    /// How far its first baseline lies below its top, if it is a block of text.
    pub baseline: Length,
}

impl Block {
    pub fn new(size: Size, nodes: Vec<Node>) -> Self {
        Self {
            size,
            nodes,
            baseline: Length::ZERO,
        }
    }

    /// Blocks from left to right with their tops level, and a gap between each two.
    pub fn row(gap: Length, blocks: impl IntoIterator<Item = Self>) -> Self {
        blocks
            .into_iter()
            .fold(Self::default(), |row, block| row.beside(gap, block))
    }

    /// Blocks from top to bottom with their left edges in line, and a gap between each two.
    pub fn column(gap: Length, blocks: impl IntoIterator<Item = Self>) -> Self {
        blocks
            .into_iter()
            .fold(Self::default(), |column, block| column.above(gap, block))
    }

    /// A block of that size with a filled path on it, to put other blocks on.
    pub fn filled(size: Size, path: Path, colour: Rgb) -> Self {
        Self::new(size, vec![Node::filled(path, colour)])
    }

    /// Draws another block on its middle, without growing.
    pub fn behind(mut self, other: Self) -> Self {
        self.nodes
            .push(other.around(self.size.rect().centre(), Rotation::R0));
        self
    }

    /// Draws another block on it, without growing.
    pub fn put(&mut self, other: Self, corner: Point) {
        if !other.nodes.is_empty() {
            self.nodes
                .push(Node::moved(geometry::shift(corner), other.nodes));
        }
    }

    /// Adds a block at the bottom, after a gap. A block with no height adds nothing.
    pub fn above(mut self, gap: Length, other: Self) -> Self {
        if other.size.h <= Length::ZERO {
            return self;
        }
        let y = after_gap(self.size.h, gap);
        self.size = Size::new(self.size.w.max(other.size.w), y + other.size.h);
        self.put(other, Point::new(Length::ZERO, y));
        self
    }

    /// Adds a block at the right, after a gap, with their tops level.
    pub fn beside(mut self, gap: Length, other: Self) -> Self {
        let x = after_gap(self.size.w, gap);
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

    /// The block in the middle of one of another size.
    pub fn within(self, size: Size) -> Self {
        Self::new(size, vec![self.around(size.rect().centre(), Rotation::R0)])
    }

    /// The block in the middle of one of another width.
    pub fn centred(self, w: Length) -> Self {
        let size = Size { w, ..self.size };
        self.within(size)
    }

    /// The block at the right of one of another width.
    pub fn flush_right(self, w: Length) -> Self {
        let size = Size { w, ..self.size };
        let x = w - self.size.w;
        Self::new(size, vec![self.at(x, Length::ZERO)])
    }

    /// The same drawing, taking another width.
    pub fn with_width(mut self, w: Length) -> Self {
        self.size.w = w;
        self
    }

    pub fn scaled(self, factor: f64) -> Self {
        let scale = Transform::from_scale(factor as f32, factor as f32);
        Self {
            size: self.size * factor,
            nodes: vec![Node::moved(scale, self.nodes)],
            baseline: self.baseline * factor,
        }
    }

    /// The block, scaled down if it is wider than `width`.
    pub fn shrunk_to(self, width: Length) -> Self {
        if self.size.w.fits(width) {
            return self;
        }
        if width <= Length::ZERO {
            return Self::default();
        }
        let factor = width / self.size.w;
        self.scaled(factor)
    }

    /// The block with its corners rounded off.
    pub fn rounded(self, radius: Length) -> Self {
        let edge = shapes::rounded(self.size.rect(), radius);
        Self::new(self.size, vec![Node::clipped(edge, self.nodes)])
    }

    /// The block as a drawing that is written once, however often it is used.
    pub fn into_figure(self) -> Figure {
        Figure {
            size: self.size,
            drawing: Drawing::new(self.nodes),
        }
    }

    /// Places the block with its top left corner at a point.
    pub fn at(self, x: Length, y: Length) -> Node {
        shapes::shifted(x, y, self.nodes)
    }

    /// Places a block of text with its left edge at `x` and its first baseline at `y`.
    pub fn on_baseline(self, x: Length, y: Length) -> Node {
        let top = y - self.baseline;
        self.at(x, top)
    }

    /// Places the block turned, with its middle on a point.
    pub fn around(self, centre: Point, rotation: Rotation) -> Node {
        let corner = rotation.apply(self.size).around(centre).corner();
        Node::moved(
            geometry::turn_and_place(self.size.rect(), rotation, corner),
            self.nodes,
        )
    }
}

/// Where the next block starts. No gap comes before the first.
fn after_gap(filled: Length, gap: Length) -> Length {
    if filled > Length::ZERO {
        filled + gap
    } else {
        Length::ZERO
    }
}

impl From<&Figure> for Block {
    fn from(figure: &Figure) -> Self {
        Self::new(figure.size, vec![figure.node()])
    }
}
