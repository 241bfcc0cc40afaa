//! The plain shapes that Punchboard's own pages are made of.

use kurbo::Shape as _;
use punchboard_base::units::{Length, Point, Rect, Size, mm};

use crate::geometry;
use crate::node::{Node, Path, Rgb, Stroke};

/// A point, in millimetres.
pub fn at(x: f64, y: f64) -> Point {
    Point::new(mm(x), mm(y))
}

/// Nodes moved right and down.
pub fn shifted(x: Length, y: Length, nodes: Vec<Node>) -> Node {
    Node::moved(geometry::shift(Point::new(x, y)), nodes)
}

/// The edge of a rectangle with round corners.
pub fn rounded(rect: Rect, radius: Length) -> Path {
    let [x0, y0, x1, y1] = [rect.x, rect.y, rect.right(), rect.bottom()].map(Length::to_mm);
    let curve = kurbo::RoundedRect::new(x0, y0, x1, y1, radius.to_mm()).to_path(0.005);
    geometry::path(&curve).unwrap_or_else(|| geometry::rect(rect))
}

/// The edge of a circle.
pub fn disc(centre: Point, radius: Length) -> Path {
    rounded(Size::default().around(centre).grown(radius), radius)
}

/// A filled polygon; none without corners.
pub fn polygon(corners: &[Point], colour: Rgb) -> Option<Node> {
    Some(Node::filled(geometry::lines([corners])?, colour))
}

/// A solid line along a path.
pub fn outlined(path: Path, colour: Rgb, width: Length) -> Node {
    Node::stroked(path, Stroke::solid(colour, width.to_scene()))
}

/// Solid straight lines, each through its points in turn; none if there are none.
pub fn lines<L: AsRef<[Point]>>(
    lines: impl IntoIterator<Item = L>,
    colour: Rgb,
    width: Length,
) -> Option<Node> {
    Some(outlined(geometry::lines(lines)?, colour, width))
}
