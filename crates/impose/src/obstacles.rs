//! What a sheet's marks must keep off, indexed so that each mark meets only its neighbours.

use kurbo::{PathEl, Point, Rect, Vec2};
use punchboard_base::outline::{Outline, Shape, sides};
use punchboard_base::units;
use punchboard_base::units::{Length, Size};
use rustc_hash::FxHashMap;

/// The side of a square of the index, in millimetres.
const SQUARE: f64 = 12.0;

#[derive(Default)]
pub struct Obstacles {
    polygons: Vec<Vec<Point>>,
    squares: FxHashMap<(i32, i32), Vec<usize>>,
}

/// A clockwise polygon with every side moved out by `by`.
pub fn grown(corners: &[units::Point], by: Length) -> kurbo::BezPath {
    Outline {
        shape: Shape::Polygon(corners.into()),
        size: Size::default(),
    }
    .path(by)
}

fn squares(bounds: Rect) -> impl Iterator<Item = (i32, i32)> {
    let span = |from: f64, to: f64| (from / SQUARE).floor() as i32..=(to / SQUARE).floor() as i32;
    span(bounds.x0, bounds.x1).flat_map(move |x| span(bounds.y0, bounds.y1).map(move |y| (x, y)))
}

impl Obstacles {
    /// Adds a clockwise polygon, to be kept off by `distance`.
    pub fn add(&mut self, corners: &[units::Point], distance: Length) {
        if corners.is_empty() {
            return;
        }
        let polygon: Vec<_> = grown(corners, distance)
            .elements()
            .iter()
            .filter_map(PathEl::end_point)
            .collect();
        let bounds = polygon
            .iter()
            .fold(Rect::from_points(polygon[0], polygon[0]), |all, p| {
                all.union_pt(*p)
            });
        squares(bounds).for_each(|square| {
            self.squares
                .entry(square)
                .or_default()
                .push(self.polygons.len())
        });
        self.polygons.push(polygon);
    }

    /// How far a line may run from a point, in millimetres and at most `wanted`.
    pub fn free_length(&self, from: Point, way: Vec2, wanted: f64) -> f64 {
        let near = squares(Rect::from_points(from, from + way * wanted));
        let mut near: Vec<_> = near
            .filter_map(|square| self.squares.get(&square))
            .flatten()
            .collect();
        near.sort_unstable();
        near.dedup();
        let free_length = |polygon: &Vec<Point>| {
            let crossings = sides(polygon).filter_map(|[a, b]| {
                let (left, right) = (way.cross(a - from), way.cross(b - from));
                ((left > 0.0) != (right > 0.0))
                    .then(|| way.dot(a.lerp(b, left / (left - right)) - from))
            });
            let ahead = crossings.filter(|distance| *distance > 0.0);
            let (count, nearest) = ahead.fold((0, wanted), |(count, nearest), at| {
                (count + 1, at.min(nearest))
            });
            if count % 2 == 1 { 0.0 } else { nearest }
        };
        near.into_iter()
            .map(|polygon| free_length(&self.polygons[*polygon]))
            .fold(wanted, f64::min)
    }
}
