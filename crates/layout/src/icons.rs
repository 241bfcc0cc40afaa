//! Small signs for the facts about a game: its players, their age, and how long it takes.

use punchboard_base::units::{Length, Rect, Size, mm};
use punchboard_scene::node::{Node, Rgb};
use punchboard_scene::shapes::at;
use punchboard_scene::{geometry, shapes};

use crate::block::Block;

/// Outlines in a square of 10 by 10.
const PAWN: &str = "\
    M5 .3C6.3.3 6.9 1.4 6.8 2.8C8.3 3.3 9.8 3.9 9.8 4.8C9.8 5.6 8.5 5.7 7.4 5.6C7.8 7 9.2 8.3 \
    9.2 9.7H6.3L5 7.6L3.7 9.7H.8C.8 8.3 2.2 7 2.6 5.6C1.5 5.7.2 5.6.2 4.8C.2 3.9 1.7 3.3 3.2 \
    2.8C3.1 1.4 3.7.3 5 .3Z";
const SMALL_CAKE: &str = "\
    M5 0Q6.6 2.2 5 2.4Q3.4 2.2 5 0ZM4.5 2.8H5.5V4.6H8Q9 4.6 9 5.6V6.2Q7.7 7.4 6.3 6.2Q5 7.4 \
    3.7 6.2Q2.3 7.4 1 6.2V5.6Q1 4.6 2 4.6H4.5ZM1 7.1Q2.3 8 3.7 7.1Q5 8 6.3 7.1Q7.7 8 9 \
    7.1V9.7H1Z";
const HOURGLASS: &str = "\
    M1.6.3H8.4V1.3H1.6ZM1.6 8.7H8.4V9.7H1.6ZM2.3 1.7H7.7Q7.7 3.9 5.5 5Q7.7 6.1 7.7 8.3H2.3Q2.3 \
    6.1 4.5 5Q2.3 3.9 2.3 1.7Z";

#[derive(Clone, Copy)]
pub enum Icon {
    /// These three are square, to stand beside a word.
    Pawn,
    SmallCake,
    Hourglass,
    /// These three are wide, to stand above one.
    People,
    WideCake,
    Clock,
}

impl Icon {
    pub fn block(self, height: Length, colour: Rgb) -> Block {
        let block = match self {
            Self::Pawn => square(PAWN, colour),
            Self::SmallCake => square(SMALL_CAKE, colour),
            Self::Hourglass => square(HOURGLASS, colour),
            Self::People => wide([person(2.3, colour), person(5.7, colour)].concat()),
            Self::WideCake => wide(cake(colour)),
            Self::Clock => wide(clock(colour)),
        };
        let factor = height / block.size.h;
        block.scaled(factor)
    }
}

fn square(outline: &str, colour: Rgb) -> Block {
    let curve = kurbo::BezPath::from_svg(outline).expect("the icons are valid paths");
    let path = geometry::path(&curve).expect("no icon is empty");
    Block::filled(Size::new(mm(10.0), mm(10.0)), path, colour)
}

fn wide(nodes: Vec<Node>) -> Block {
    Block::new(Size::new(mm(8.0), mm(5.0)), nodes)
}

fn rounded_box([x, y, w, h]: [f64; 4], radius: f64, colour: Rgb) -> Node {
    let area = Rect::new(mm(x), mm(y), mm(w), mm(h));
    Node::filled(shapes::rounded(area, mm(radius)), colour)
}

fn person(x: f64, colour: Rgb) -> [Node; 2] {
    let head = Node::filled(shapes::disc(at(x, 1.1), mm(1.05)), colour);
    [head, rounded_box([x - 1.45, 2.45, 2.9, 2.55], 0.9, colour)]
}

fn cake(colour: Rgb) -> Vec<Node> {
    let mut nodes = Vec::new();
    for x in [2.4, 4.0, 5.6] {
        let candle = rounded_box([x - 0.3, 1.3, 0.6, 1.3], 0.1, colour);
        let flame = Node::filled(shapes::disc(at(x, 0.55), mm(0.45)), colour);
        nodes.extend([candle, flame]);
    }
    nodes.push(rounded_box([1.2, 2.5, 5.6, 2.5], 0.6, colour));
    nodes
}

fn clock(colour: Rgb) -> Vec<Node> {
    let hands = [at(4.0, 1.0), at(4.0, 2.6), at(5.2, 3.3)];
    let mut nodes = Vec::from_iter(shapes::lines([hands], colour, mm(0.5)));
    let dial = shapes::disc(at(4.0, 2.5), mm(2.3));
    nodes.push(shapes::outlined(dial, colour, mm(0.55)));
    nodes
}
