//! The rulebook's rules, ornaments and icons.

use punchboard_base::units::{Length, Point, Rect};
use punchboard_scene::geometry;
use punchboard_scene::node::{Node, Rgb, Transform};

use super::design::Column;

/// A level line whose middle is at `y`.
pub fn rule(across: Column, y: Length, weight: Length, colour: Rgb) -> Node {
    Node::filled(
        geometry::rect(across.rect(y - weight / 2.0, weight)),
        colour,
    )
}

pub fn polygon(corners: &[(Length, Length)], colour: Rgb) -> Node {
    let corners: Vec<_> = corners.iter().map(|&(x, y)| Point::new(x, y)).collect();
    let path = geometry::lines([corners]).unwrap_or_else(|| geometry::rect(Rect::default()));
    Node::filled(path, colour)
}

pub fn diamond(x: Length, y: Length, radius: Length, colour: Rgb) -> Node {
    polygon(
        &[
            (x - radius, y),
            (x, y - radius),
            (x + radius, y),
            (x, y + radius),
        ],
        colour,
    )
}

/// A small sign for a fact about the game.
#[derive(Clone, Copy)]
pub enum Icon {
    Pawn,
    Cake,
    Hourglass,
}

impl Icon {
    /// The icon in a square whose corner is the origin.
    pub fn draw(self, side: Length, colour: Rgb) -> Node {
        let outline = match self {
            Self::Pawn => {
                "M5 .3C6.3.3 6.9 1.4 6.8 2.8C8.3 3.3 9.8 3.9 9.8 4.8C9.8 5.6 8.5 5.7 7.4 5.6C7.8 7 9.2 8.3 9.2 9.7\
                 H6.3L5 7.6L3.7 9.7H.8C.8 8.3 2.2 7 2.6 5.6C1.5 5.7.2 5.6.2 4.8C.2 3.9 1.7 3.3 3.2 2.8C3.1 1.4 3.7.3 5 .3Z"
            }
            Self::Cake => {
                "M5 0Q6.6 2.2 5 2.4Q3.4 2.2 5 0ZM4.5 2.8H5.5V4.6H8Q9 4.6 9 5.6V6.2Q7.7 7.4 6.3 6.2Q5 7.4 3.7 6.2\
                 Q2.3 7.4 1 6.2V5.6Q1 4.6 2 4.6H4.5ZM1 7.1Q2.3 8 3.7 7.1Q5 8 6.3 7.1Q7.7 8 9 7.1V9.7H1Z"
            }
            Self::Hourglass => {
                "M1.6.3H8.4V1.3H1.6ZM1.6 8.7H8.4V9.7H1.6ZM2.3 1.7H7.7Q7.7 3.9 5.5 5Q7.7 6.1 7.7 8.3H2.3\
                 Q2.3 6.1 4.5 5Q2.3 3.9 2.3 1.7Z"
            }
        };
        let path = kurbo::BezPath::from_svg(outline)
            .ok()
            .and_then(|curve| geometry::path(&curve));
        let scale = side.to_scene() / 10.0;
        Node::moved(
            Transform::from_scale(scale, scale),
            vec![Node::filled(path.expect("icons are valid"), colour)],
        )
    }
}
