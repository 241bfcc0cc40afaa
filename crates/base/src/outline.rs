//! The shape of a cut piece.

use std::sync::Arc;

use kurbo::{BezPath, PathEl, Shape as _};

use crate::rings::Rings;
use crate::units::{Length, Point, Rotation, Size};

/// How closely curves follow a true arc, in millimetres.
const ARC_TOLERANCE: f64 = 0.002;

/// The kind of line that a piece is cut along.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Rect {
        radius: Length,
    },
    Circle,
    /// A regular hexagon with a point up.
    Hex,
    /// The corners of a net, clockwise as seen from the front.
    Polygon(Arc<[Point]>),
    /// The outline of a drawing.
    Drawn(Arc<Rings>),
}

impl Shape {
    /// A rectangle with square corners.
    pub const PLAIN: Self = Self::Rect {
        radius: Length::ZERO,
    };

    /// What templates and reports call it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Rect { .. } => "rect",
            Self::Circle => "circle",
            Self::Hex => "hex",
            Self::Polygon(_) => "net",
            Self::Drawn(_) => "outline",
        }
    }
}

/// A shape and its bounding box, whose top left corner is the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub shape: Shape,
    pub size: Size,
}

impl Outline {
    /// A rectangle with square corners.
    pub fn rect(size: Size) -> Self {
        Self {
            shape: Shape::PLAIN,
            size,
        }
    }

    /// A hexagon that measures `across` between its flats.
    pub fn hex(across: Length) -> Self {
        Self {
            shape: Shape::Hex,
            size: Size::new(across, across * (2.0 / 3f64.sqrt())),
        }
    }

    /// The outline as seen from behind, once the piece is turned about its vertical axis.
    pub fn mirrored(&self) -> Self {
        self.moved(|at| Point::new(self.size.w - at.x, at.y), true, self.size)
    }

    /// The outline once it is turned. A hexagon on its side is no longer a [`Shape::Hex`].
    pub fn turned(&self, rotation: Rotation) -> Self {
        let Size { w, h } = self.size;
        let turn = |Point { x, y }: Point| match rotation {
            Rotation::R0 => Point::new(x, y),
            Rotation::R90 => Point::new(h - y, x),
            Rotation::R180 => Point::new(w - x, h - y),
            Rotation::R270 => Point::new(y, w - x),
        };
        let size = rotation.apply(self.size);
        match self.shape {
            _ if rotation == Rotation::R0 => self.clone(),
            Shape::Hex if rotation != Rotation::R180 => Self {
                shape: Shape::Polygon(self.corners().into_iter().map(turn).collect()),
                size,
            },
            _ => self.moved(turn, false, size),
        }
    }

    /// Only the shapes that are made of points need to follow such a motion.
    fn moved(&self, motion: impl Fn(Point) -> Point, mirrors: bool, size: Size) -> Self {
        let shape = match &self.shape {
            Shape::Polygon(points) if mirrors => {
                Shape::Polygon(points.iter().rev().copied().map(motion).collect())
            }
            Shape::Polygon(points) => Shape::Polygon(points.iter().copied().map(motion).collect()),
            Shape::Drawn(rings) => Shape::Drawn(rings.moved(motion, mirrors).into()),
            same => same.clone(),
        };
        Self { shape, size }
    }

    /// The corners, clockwise; for a circle or a rounded rectangle, those of its bounding box.
    pub fn corners(&self) -> Vec<Point> {
        let shares: &[(f64, f64)] = match &self.shape {
            Shape::Polygon(points) => return points.to_vec(),
            Shape::Drawn(rings) => return rings.grown(Length::ZERO).swap_remove(0),
            Shape::Hex => &[
                (0.5, 0.0),
                (1.0, 0.25),
                (1.0, 0.75),
                (0.5, 1.0),
                (0.0, 0.75),
                (0.0, 0.25),
            ],
            Shape::Rect { .. } | Shape::Circle => &[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)],
        };
        shares
            .iter()
            .map(|&(x, y)| Point::new(self.size.w * x, self.size.h * y))
            .collect()
    }

    /// The closed path, in millimetres, that lies `bleed` outside the cut.
    pub fn path(&self, bleed: Length) -> BezPath {
        if let Shape::Drawn(rings) = &self.shape {
            let rings = rings.grown(bleed);
            return rings
                .iter()
                .flat_map(|ring| offset_polygon(ring, 0.0))
                .collect();
        }
        let bleed = bleed.to_mm();
        let bounds = kurbo::Rect::new(0.0, 0.0, self.size.w.to_mm(), self.size.h.to_mm())
            .inflate(bleed, bleed);
        match self.shape {
            Shape::Circle => {
                let mut path = kurbo::Ellipse::from_rect(bounds).to_path(ARC_TOLERANCE);
                path.close_path();
                path
            }
            Shape::Rect { radius } if radius > Length::ZERO => bounds
                .to_rounded_rect((radius.to_mm() + bleed).max(0.0))
                .to_path(ARC_TOLERANCE),
            _ => offset_polygon(&self.corners(), bleed),
        }
    }

    /// The corners of each ring of [`path`](Self::path), with curves as short lines that stray by
    /// at most `tolerance`. At the cut, the first is the outer one and the others are holes.
    pub fn flattened(&self, bleed: Length, tolerance: Length) -> Vec<Vec<kurbo::Point>> {
        let mut rings: Vec<Vec<_>> = Vec::new();
        kurbo::flatten(self.path(bleed), tolerance.to_mm(), |element| {
            match (element, rings.last_mut()) {
                (PathEl::MoveTo(corner), _) => rings.push(vec![corner]),
                (PathEl::LineTo(corner), Some(ring)) => ring.push(corner),
                _ => {}
            }
        });
        rings
    }
}

/// Each side of a polygon.
pub fn sides<P: Copy>(corners: &[P]) -> impl Iterator<Item = [P; 2]> {
    corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .map(|(from, to)| [*from, *to])
}

/// Moves each side of a clockwise polygon outwards, with mitred corners.
fn offset_polygon(corners: &[Point], by: f64) -> BezPath {
    let at = |i: usize| {
        let corner = corners[i % corners.len()];
        kurbo::Point::new(corner.x.to_mm(), corner.y.to_mm())
    };
    let outward = |side: kurbo::Vec2| kurbo::Vec2::new(side.y, -side.x) / side.length().max(1e-9);
    let mut path = BezPath::new();
    for i in 0..corners.len() {
        let (before, after) = (
            outward(at(i) - at(i + corners.len() - 1)),
            outward(at(i + 1) - at(i)),
        );
        let corner = at(i) + (before + after) * (by / (1.0 + before.dot(after)).max(0.25));
        if i == 0 {
            path.move_to(corner)
        } else {
            path.line_to(corner)
        }
    }
    path.close_path();
    path
}
