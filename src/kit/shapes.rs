//! The few plain shapes that the kit's own pages are made of.

use kurbo::Shape as _;

use crate::draw::geometry;
use crate::draw::scene::{Node, Path, Rgb, Stroke};
use crate::units::{Length, Point, Rect, mm};

/// A point, in millimetres.
pub fn at(x: f64, y: f64) -> Point {
    Point::new(mm(x), mm(y))
}

pub fn rounded(rect: Rect, radius: Length) -> Path {
    let [x0, y0, x1, y1] = [rect.x, rect.y, rect.right(), rect.bottom()].map(Length::to_mm);
    let curve = kurbo::RoundedRect::new(x0, y0, x1, y1, radius.to_mm()).to_path(0.005);
    geometry::path(&curve).unwrap_or_else(|| geometry::rect(rect))
}

pub fn disc(centre: Point, radius: Length) -> Path {
    rounded(Rect { x: centre.x, y: centre.y, ..Rect::default() }.grown(radius), radius)
}

pub fn polygon(corners: &[Point], colour: Rgb) -> Option<Node> {
    Some(Node::filled(geometry::lines([corners])?, colour))
}

pub fn outlined(path: Path, colour: Rgb, width: Length) -> Node {
    Node::stroked(path, Stroke::solid(colour, width.to_scene()))
}

pub fn lines<L: AsRef<[Point]>>(
    lines: impl IntoIterator<Item = L>,
    colour: Rgb,
    width: Length,
) -> Option<Node> {
    Some(outlined(geometry::lines(lines)?, colour, width))
}

/// The colour that lies `share` of the way from one to another.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}
