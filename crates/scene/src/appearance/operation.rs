//! One paint operation as bytes, with its geometry in the face's own millimetres and rounded.

use kurbo::{Affine, Point, Vec2};
use tiny_skia::{LineCap, LineJoin, PathSegment};
use xxhash_rust::xxh3::xxh3_64;

use crate::node::{
    BlendMode, FillRule, Gradient, GradientGeometry, Path, SpreadMethod, Stroke, Transform,
};

const STEPS_PER_MM: f64 = 200.0;
/// Not quite a half, so that no short decimal number lies on the border between two steps.
const ROUNDING: f64 = 0.4871;

pub struct Operation(Vec<u8>);

/// A scene's transform, at the precision that a chain of them is multiplied in.
pub fn affine(t: Transform) -> Affine {
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from))
}

/// A length in whole steps.
#[inline]
pub fn steps(mm: f64) -> i64 {
    // This is `floor`, which would be a call into the C library for every glyph.
    let exact = mm * STEPS_PER_MM + ROUNDING;
    let whole = exact as i64;
    whole.saturating_sub(i64::from(exact < whole as f64))
}

/// An opacity as one of 256 levels. It leans upwards, since 0.7 lies on a border and is stored a
/// little low.
pub fn level(opacity: f32) -> u8 {
    (f64::from(opacity) * 255.0 + 0.001).round() as u8
}

impl Operation {
    pub fn new(name: &str) -> Self {
        let mut operation = Self(Vec::with_capacity(256));
        operation.word(name);
        operation
    }

    pub fn finish(&self) -> u64 {
        xxh3_64(&self.0)
    }

    pub fn word(&mut self, word: &str) {
        self.bytes(word.as_bytes());
        self.0.push(0);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub fn hash(&mut self, hash: u64) {
        self.bytes(&hash.to_le_bytes());
    }

    fn length(&mut self, mm: f64) {
        self.bytes(&steps(mm).to_le_bytes());
    }

    fn point(&mut self, point: Point) {
        self.length(point.x);
        self.length(point.y);
    }

    /// Where a transform takes the unit square.
    pub fn square(&mut self, place: Affine) {
        place.as_coeffs().into_iter().for_each(|mm| self.length(mm));
    }

    /// The ellipse that a transform makes of a circle, however it turns the circle about its
    /// centre.
    fn ellipse(&mut self, radius: f64, place: Affine) {
        let [a, b, c, d, ..] = place.as_coeffs();
        // The symmetric square root of the matrix times its transpose.
        let (xx, xy, yy) = (a * a + c * c, a * b + c * d, b * b + d * d);
        let area = place.determinant().abs();
        let scale = radius / (xx + yy + 2.0 * area).sqrt();
        for entry in [xx + area, xy, yy + area] {
            self.length(entry * scale);
        }
    }

    /// The area inside a path. Filling closes every contour, so it does not matter whether the path
    /// does.
    pub fn area(&mut self, path: &Path, rule: FillRule, place: Affine) {
        self.word(match rule {
            FillRule::Winding => "nonzero",
            FillRule::EvenOdd => "evenodd",
        });
        self.contours(path, place, true);
    }

    pub fn line(&mut self, path: &Path, place: Affine) {
        self.contours(path, place, false);
    }

    /// Quadratic curves are written as cubic ones, and a line that only closes its contour is left
    /// out.
    fn contours(&mut self, path: &Path, place: Affine, is_filled: bool) {
        let placed = |p: tiny_skia::Point| place * Point::new(p.x.into(), p.y.into());
        let coincide = |a: Point, b: Point| steps(a.x) == steps(b.x) && steps(a.y) == steps(b.y);
        let (mut start, mut last) = (Point::ZERO, Point::ZERO);
        let mut segments = path.segments().peekable();
        while let Some(segment) = segments.next() {
            match segment {
                PathSegment::MoveTo(to) => {
                    start = placed(to);
                    last = self.segment(b'M', &[start]);
                }
                PathSegment::LineTo(to) => {
                    let closes = match segments.peek() {
                        Some(PathSegment::Close) => true,
                        None | Some(PathSegment::MoveTo(_)) => is_filled,
                        Some(_) => false,
                    };
                    if !(closes && coincide(placed(to), start)) {
                        last = self.segment(b'L', &[placed(to)]);
                    }
                }
                PathSegment::QuadTo(control, to) => {
                    let (control, to) = (placed(control), placed(to));
                    let [first, second] = [last, to].map(|end| end.lerp(control, 2.0 / 3.0));
                    last = self.segment(b'C', &[first, second, to]);
                }
                PathSegment::CubicTo(first, second, to) => {
                    last = self.segment(b'C', &[first, second, to].map(placed));
                }
                PathSegment::Close if is_filled => {}
                PathSegment::Close => self.0.push(b'Z'),
            }
        }
        self.0.push(0);
    }

    /// Writes a segment, and gives the point that it ends at.
    fn segment(&mut self, verb: u8, points: &[Point]) -> Point {
        self.0.push(verb);
        points.iter().for_each(|point| self.point(*point));
        points[points.len() - 1]
    }

    /// All of a stroke but its brush.
    pub fn pen(&mut self, stroke: &Stroke, place: Affine) {
        self.ellipse(stroke.width.into(), place);
        self.word(match stroke.cap {
            LineCap::Butt => "butt",
            LineCap::Round => "round",
            LineCap::Square => "square",
        });
        match stroke.join {
            LineJoin::Round => self.word("round"),
            LineJoin::Bevel => self.word("bevel"),
            LineJoin::Miter | LineJoin::MiterClip => {
                self.word("miter");
                self.length(stroke.miter_limit.into());
            }
        }
        self.hash(stroke.dashes.len() as u64);
        if !stroke.dashes.is_empty() {
            let scale = place.determinant().abs().sqrt();
            for length in stroke.dashes.iter().chain([&stroke.dash_offset]) {
                self.length(f64::from(*length) * scale);
            }
        }
    }

    pub fn gradient(&mut self, gradient: &Gradient, place: Affine) {
        let place = place * affine(gradient.transform);
        match gradient.geometry {
            GradientGeometry::Linear(ends) => {
                let [x1, y1, x2, y2] = ends.map(f64::from);
                let start = place * Point::new(x1, y1);
                // A skew tilts the lines of equal colour, so the direction is taken square to them.
                let along = place * Point::new(x2, y2) - start;
                let level = place * Point::new(x1 - (y2 - y1), y1 + (x2 - x1)) - start;
                let direction: Vec2 = along - level * (along.dot(level) / level.hypot2());
                self.word("linear");
                self.point(start);
                self.point(start + direction);
            }
            GradientGeometry::Radial(circles) => {
                self.word("radial");
                for [x, y, radius] in circles.map(f64::from).as_chunks().0 {
                    self.point(place * Point::new(*x, *y));
                    self.ellipse(*radius, place);
                }
            }
        }
        self.word(match gradient.spread {
            SpreadMethod::Pad => "pad",
            SpreadMethod::Reflect => "reflect",
            SpreadMethod::Repeat => "repeat",
        });
        self.hash(gradient.stops.len() as u64);
        for stop in &gradient.stops {
            // As a length along a gradient of 100 mm.
            self.length(f64::from(stop.offset) * 100.0);
            self.bytes(&stop.colour);
            self.0.push(level(stop.opacity));
        }
    }

    pub fn blend(&mut self, mode: BlendMode) {
        self.word(match mode {
            BlendMode::Normal => "normal",
            BlendMode::Multiply => "multiply",
            BlendMode::Screen => "screen",
            BlendMode::Overlay => "overlay",
            BlendMode::Darken => "darken",
            BlendMode::Lighten => "lighten",
            BlendMode::ColorDodge => "color-dodge",
            BlendMode::ColorBurn => "color-burn",
            BlendMode::HardLight => "hard-light",
            BlendMode::SoftLight => "soft-light",
            BlendMode::Difference => "difference",
            BlendMode::Exclusion => "exclusion",
            BlendMode::Hue => "hue",
            BlendMode::Saturation => "saturation",
            BlendMode::Color => "color",
            BlendMode::Luminosity => "luminosity",
            BlendMode::PlusLighter => "plus-lighter",
        });
    }
}
