//! The rulebook's rules and ornaments.

use punchboard_base::units::{Length, Point, Rect};
use punchboard_layout::columns::Column;
use punchboard_scene::geometry;
use punchboard_scene::node::{Node, Rgb};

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
