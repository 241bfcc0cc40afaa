//! The lines that pieces are cut and folded along, as they lie on the page.

use kurbo::{Line, Vec2};
use punchboard_base::outline::{Shape, sides};
use punchboard_base::units::{Length, Point, Rect, mm};

use crate::cutout::Cutout;
use crate::print::Print;
use crate::sheet_layout::SheetLayout;
use crate::slot::Slot;

/// Lines that lie closer than this, in millimetres, are the same line.
const SAME: f64 = 0.005;

pub(super) fn to_curve(point: Point) -> kurbo::Point {
    kurbo::Point::new(point.x.to_mm(), point.y.to_mm())
}

pub(super) fn from_curve(point: kurbo::Point) -> Point {
    Point::new(mm(point.x), mm(point.y))
}

/// One stroke of a blade.
#[derive(Clone, Debug, PartialEq)]
pub enum Cut {
    Line([Point; 2]),
    Polygon(Vec<Point>),
    Circle {
        centre: Point,
        radius: Length,
    },
    /// A quarter of a circle that runs clockwise. `start` counts right angles clockwise from its
    /// rightmost point.
    Corner {
        centre: Point,
        radius: Length,
        start: u8,
    },
}

/// What a cutting machine does to one sheet.
#[derive(Debug, Default)]
pub struct Toolpath {
    /// The lines to cut. An edge that two pieces share is listed once.
    pub cuts: Vec<Cut>,
    pub folds: Vec<Cut>,
}

impl Toolpath {
    pub fn new(layout: &SheetLayout, print: &Print) -> Self {
        let (mut path, mut straight) = (Self::default(), Vec::new());
        for slot in &layout.slots {
            let (area, geometry) = (slot.area, &slot.cutout.geometry);
            path.cuts.extend(slot.lines(&geometry.slits).map(Cut::Line));
            path.folds
                .extend(slot.lines(&geometry.folds).map(Cut::Line));
            // Holes are cut while the sheet still holds the piece.
            path.cuts.extend(slot.holes().map(Cut::Polygon));
            match (&geometry.outline.shape, &slot.cutout.part) {
                (Shape::Circle, None) if area.w == area.h => {
                    path.cuts.push(Cut::Circle {
                        centre: area.centre(),
                        radius: area.w / 2.0,
                    });
                }
                (Shape::Rect { radius }, None) if *radius > Length::ZERO => {
                    let radius = radius.min(area.w.min(area.h) / 2.0);
                    let centres = area.grown(-radius).corners();
                    let starts = centres.into_iter().zip([2, 3, 0, 1]);
                    path.cuts.extend(starts.map(|(centre, start)| Cut::Corner {
                        centre,
                        radius,
                        start,
                    }));
                    let outward = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
                    straight.extend(sides(&centres).zip(outward).map(|(side, (x, y))| {
                        side.map(|end| Point::new(end.x + radius * x, end.y + radius * y))
                    }));
                }
                (Shape::Rect { .. }, _) | (Shape::Hex, None) => {
                    straight.extend(sides(&slot.polygon()))
                }
                _ => path.cuts.extend(
                    Some(slot.polygon())
                        .filter(|p| !p.is_empty())
                        .map(Cut::Polygon),
                ),
            }
        }
        path.cuts
            .extend(merged(&straight).into_iter().map(Cut::Line));
        path.folds.extend(layout.fold_line(print).map(Cut::Line));
        path
    }
}

/// Joins lines that continue or overlap each other.
fn merged(lines: &[[Point; 2]]) -> Vec<[Point; 2]> {
    struct Segment {
        angle: f64,
        offset: f64,
        reach: [f64; 2],
        ends: [Point; 2],
    }
    let segment = |&[a, b]: &[Point; 2]| {
        // Opposite lines get the same direction by comparison with a slant that no side has.
        let ends = if (to_curve(b) - to_curve(a)).dot(Vec2::new(1.0, 0.001)) < 0.0 {
            [b, a]
        } else {
            [a, b]
        };
        let [from, to] = ends.map(|end| to_curve(end).to_vec2());
        let way = (to - from).normalize();
        let segment = Segment {
            angle: way.angle(),
            offset: way.cross(from),
            reach: [way.dot(from), way.dot(to)],
            ends,
        };
        ((to - from).length() > SAME).then_some(segment)
    };
    let mut segments: Vec<_> = lines.iter().filter_map(segment).collect();
    let mut merged: Vec<[Point; 2]> = Vec::new();
    segments.sort_by(|a, b| a.angle.total_cmp(&b.angle));
    for parallel in segments.chunk_by_mut(|a, b| b.angle - a.angle < 1e-7) {
        parallel.sort_by(|a, b| a.offset.total_cmp(&b.offset));
        for in_line in parallel.chunk_by_mut(|a, b| b.offset - a.offset < SAME) {
            in_line.sort_by(|a, b| a.reach[0].total_cmp(&b.reach[0]));
            let mut reached = f64::NEG_INFINITY;
            for segment in in_line {
                match merged.last_mut() {
                    _ if segment.reach[1] <= reached => continue,
                    Some(last) if segment.reach[0] <= reached + SAME => last[1] = segment.ends[1],
                    _ => merged.push(segment.ends),
                }
                reached = segment.reach[1];
            }
        }
    }
    merged
}

impl Slot {
    /// The corners of the cut, clockwise, with curves as short lines; none for a part that holds
    /// nothing.
    pub fn polygon(&self) -> Vec<Point> {
        let mut polygon = Vec::new();
        for side in sides(&self.cutout.polygon()) {
            polygon.push(side[0]);
            polygon.extend(self.cutout.flap(side).into_iter().flatten());
        }
        polygon
            .into_iter()
            .map(|corner| self.point(corner))
            .collect()
    }

    /// The corners of each hole, anticlockwise.
    pub fn holes(&self) -> impl Iterator<Item = Vec<Point>> {
        let has_holes = matches!(self.cutout.geometry.outline.shape, Shape::Drawn(_));
        let rings = has_holes.then(|| self.cutout.rings().skip(1));
        let holes = rings.into_iter().flatten().filter(|hole| !hole.is_empty());
        holes.map(|hole| hole.into_iter().map(|at| self.point(at)).collect())
    }

    /// The corners of each glue flap.
    pub fn flaps(&self) -> Vec<[Point; 4]> {
        if self.cutout.part.is_none() {
            return Vec::new();
        }
        let flap = |side: [Point; 2]| {
            self.cutout
                .flap(side)
                .map(|[a, b]| [side[0], a, b, side[1]])
        };
        sides(&self.cutout.polygon())
            .filter_map(flap)
            .map(|flap| flap.map(|p| self.point(p)))
            .collect()
    }

    /// As much of the face's `lines` as lies in this slot.
    pub fn lines(&self, lines: &[[Point; 2]]) -> impl Iterator<Item = [Point; 2]> {
        lines.iter().filter_map(|line| {
            let inside = half_planes(self.source).into_iter().try_fold(
                line.map(to_curve),
                |[a, b], half| match (half.depth(a) >= -SAME, half.depth(b) >= -SAME) {
                    (true, true) => Some([a, b]),
                    (true, false) => Some([a, half.crossing(a, b)]),
                    (false, true) => Some([half.crossing(a, b), b]),
                    (false, false) => None,
                },
            )?;
            (inside[0].distance(inside[1]) > SAME)
                .then(|| inside.map(|end| self.point(from_curve(end))))
        })
    }
}

impl Cutout {
    /// The piece's outline within the source.
    fn polygon(&self) -> Vec<Point> {
        self.rings().next().unwrap_or_default()
    }

    /// That outline, and then each hole.
    fn rings(&self) -> impl Iterator<Item = Vec<Point>> {
        let rings = self.geometry.outline.flattened(Length::ZERO, mm(0.01));
        rings.into_iter().map(|ring| self.within_source(ring))
    }

    fn within_source(&self, mut polygon: Vec<kurbo::Point>) -> Vec<Point> {
        for half in half_planes(self.source)
            .into_iter()
            .filter(|_| self.part.is_some())
        {
            let kept = sides(&polygon).flat_map(|[a, b]| {
                let crosses = (half.depth(a) >= 0.0) != (half.depth(b) >= 0.0);
                [
                    (half.depth(a) >= 0.0).then_some(a),
                    crosses.then(|| half.crossing(a, b)),
                ]
            });
            polygon = kept.flatten().collect();
        }
        sides(&polygon)
            .filter(|[a, b]| a.distance(*b) > SAME)
            .map(|[a, _]| from_curve(a))
            .collect()
    }

    /// The two outer corners of the flap on a side of the polygon, if it has one.
    fn flap(&self, side: [Point; 2]) -> Option<[Point; 2]> {
        let width = self.part.as_ref()?.flap().to_mm();
        let (source, size) = (self.source, self.geometry.outline.size);
        let on_seam = |at: [Length; 2], seam: Length, edge: Length| {
            !edge.fits(seam) && at.iter().all(|at| (*at - seam).abs() < mm(SAME))
        };
        let [a, b] = side.map(to_curve);
        let flapped = (b.y > a.y && on_seam(side.map(|end| end.x), source.right(), size.w))
            || (b.x < a.x && on_seam(side.map(|end| end.y), source.bottom(), size.h));
        let way = (b - a).normalize();
        let (out, taper) = (
            Vec2::new(way.y, -way.x) * width,
            way * width.min(a.distance(b) / 3.0),
        );
        (flapped && width > 0.0).then(|| [a + out + taper, b + out - taper].map(from_curve))
    }
}

/// All that lies on the inner side of one edge of a rectangle.
#[derive(Clone, Copy)]
struct HalfPlane(Line);

impl HalfPlane {
    fn depth(self, point: kurbo::Point) -> f64 {
        (self.0.p1 - self.0.p0).normalize().cross(point - self.0.p0)
    }

    fn crossing(self, a: kurbo::Point, b: kurbo::Point) -> kurbo::Point {
        a.lerp(b, self.depth(a) / (self.depth(a) - self.depth(b)))
    }
}

fn half_planes(rect: Rect) -> Vec<HalfPlane> {
    sides(&rect.corners().map(to_curve))
        .map(|[a, b]| HalfPlane(Line::new(a, b)))
        .collect()
}
