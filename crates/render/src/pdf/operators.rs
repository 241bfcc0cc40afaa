//! Writes the operators of a content stream, and leaves out those that would change nothing.

use std::ops::Range;

use punchboard_base::number;
use punchboard_scene::node::{FillRule, Rgb, Stroke};
use tiny_skia::{LineCap, LineJoin, Path, PathSegment, Point, Transform};

use super::resource::Key;

/// The part of the graphics state that is worth tracking. What is `None` is unknown.
#[derive(Clone, PartialEq)]
pub struct State {
    /// From the current units to those of the stream.
    pub transform: Transform,
    /// Of fills and of strokes. Every stream starts opaque.
    pub opacity: [f32; 2],
    pub colours: [Option<Rgb>; 2],
    pub font: Option<(Key, f32)>,
    pub text_mode: u8,
    width: Option<f32>,
    corners: Option<(LineCap, LineJoin, f32)>,
    is_solid: bool,
}

/// Whether paint goes inside a shape or along it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Fill,
    Stroke,
}

pub struct Operators {
    pub bytes: Vec<u8>,
    pub state: State,
    saved: Vec<State>,
    /// The first small paths, and where they stand in `bytes`.
    first_paths: Vec<(Path, Range<usize>)>,
}

impl Operators {
    pub fn new() -> Self {
        let state = State {
            transform: Transform::identity(),
            opacity: [1.0; 2],
            colours: [None; 2],
            font: None,
            text_mode: 0,
            width: None,
            corners: None,
            is_solid: false,
        };
        Self {
            bytes: Vec::with_capacity(16_384),
            state,
            saved: Vec::new(),
            first_paths: Vec::new(),
        }
    }

    pub fn numbers(&mut self, numbers: &[f32], decimals: u32) {
        for number in numbers {
            number::push(&mut self.bytes, *number, decimals);
            self.bytes.push(b' ');
        }
    }

    pub fn op(&mut self, operator: &str) {
        self.bytes.extend_from_slice(operator.as_bytes());
        self.bytes.push(b'\n');
    }

    pub fn name(&mut self, key: Key) {
        self.bytes.push(b'/');
        self.bytes.extend(key.name());
        self.bytes.push(b' ');
    }

    pub fn save(&mut self) {
        self.saved.push(self.state.clone());
        self.op("q");
    }

    pub fn restore(&mut self) {
        self.state = self.saved.pop().expect("every restore has its save");
        self.op("Q");
    }

    pub fn transform(&mut self, t: Transform) {
        if !t.is_identity() {
            let scale = t.sx.hypot(t.ky).min(t.kx.hypot(t.sy));
            self.numbers(
                &[t.sx, t.ky, t.kx, t.sy],
                (number::decimals(scale) + 2).min(9),
            );
            self.numbers(&[t.tx, t.ty], number::decimals(scale).max(4) - 1);
            self.op("cm");
            self.state.transform = self.state.transform.pre_concat(t);
        }
    }

    /// Writes a path, as a copy of its bytes if it was one of the first. A sheet's faces share many.
    pub fn path(&mut self, path: &Path) {
        const REMEMBERED: usize = 12;
        const MOST_POINTS: usize = 64;
        if let Some((_, written)) = self
            .first_paths
            .iter()
            .find(|(known, _)| known.bounds() == path.bounds() && known == path)
        {
            return self.bytes.extend_from_within(written.clone());
        }
        let start = self.bytes.len();
        self.new_path(path);
        if self.first_paths.len() < REMEMBERED && path.points().len() <= MOST_POINTS {
            self.first_paths
                .push((path.clone(), start..self.bytes.len()));
        }
    }

    fn new_path(&mut self, path: &Path) {
        let decimals = number::decimals_for(path.bounds());
        if let &[a, b, c, d] = path.points()
            && path.segments().last() == Some(PathSegment::Close)
            && path.len() == 5
            && (a.y, b.x, c.y, d.x) == (b.y, c.x, d.y, a.x)
        {
            self.numbers(&[a.x, a.y, c.x - a.x, c.y - a.y], decimals);
            return self.op("re");
        }
        let mut last = Point::zero();
        let mut start = last;
        for segment in path.segments() {
            let mut draw = |points: &[Point], operator| {
                points
                    .iter()
                    .for_each(|point| self.numbers(&[point.x, point.y], decimals));
                self.op(operator);
                points.last().copied()
            };
            let third = |from: Point, to: Point| {
                Point::from_xy((from.x + 2.0 * to.x) / 3.0, (from.y + 2.0 * to.y) / 3.0)
            };
            let end = match segment {
                PathSegment::MoveTo(to) => {
                    start = to;
                    draw(&[to], "m")
                }
                PathSegment::LineTo(to) => draw(&[to], "l"),
                PathSegment::QuadTo(bend, to) => {
                    draw(&[third(last, bend), third(to, bend), to], "c")
                }
                PathSegment::CubicTo(first, second, to) => draw(&[first, second, to], "c"),
                PathSegment::Close => draw(&[], "h"),
            };
            last = end.unwrap_or(start);
        }
    }

    pub fn clip(&mut self, path: &Path, rule: FillRule) {
        self.path(path);
        self.op(if rule == FillRule::EvenOdd {
            "W* n"
        } else {
            "W n"
        });
    }

    pub fn colour(&mut self, colour: Rgb, role: Role) {
        if self.state.colours[role as usize].replace(colour) != Some(colour) {
            self.numbers(&colour.map(|channel| f32::from(channel) / 255.0), 3);
            self.op(if role == Role::Fill { "rg" } else { "RG" });
        }
    }

    /// Sets all of a stroke but its paint.
    pub fn line_style(&mut self, stroke: &Stroke) {
        if self.state.width.replace(stroke.width) != Some(stroke.width) {
            self.numbers(&[stroke.width], number::decimals(stroke.width));
            self.op("w");
        }
        let corners = (stroke.cap, stroke.join, stroke.miter_limit);
        if self.state.corners.replace(corners) != Some(corners) {
            self.op(match stroke.cap {
                LineCap::Butt => "0 J",
                LineCap::Round => "1 J",
                LineCap::Square => "2 J",
            });
            self.op(match stroke.join {
                LineJoin::Miter | LineJoin::MiterClip => "0 j",
                LineJoin::Round => "1 j",
                LineJoin::Bevel => "2 j",
            });
            self.numbers(&[stroke.miter_limit.max(1.0)], 2);
            self.op("M");
        }
        self.dashes(stroke);
    }

    fn dashes(&mut self, stroke: &Stroke) {
        let period: f32 = stroke.dashes.iter().sum();
        let decimals = number::decimals(period);
        // PDF forbids dashes whose lengths are all written as 0.
        let is_zero = |dash: &f32| number::rounded(*dash, decimals) == 0.0;
        let is_solid = stroke.dashes.iter().all(is_zero);
        let was_solid = std::mem::replace(&mut self.state.is_solid, is_solid);
        if !is_solid {
            self.bytes.push(b'[');
            self.numbers(&stroke.dashes, decimals);
            self.bytes.push(b']');
            self.numbers(&[stroke.dash_offset.rem_euclid(period)], decimals);
            self.op("d");
        } else if !was_solid {
            self.op("[]0 d");
        }
    }
}

/// The nearest number that every reader accepts in a dictionary.
pub fn real(number: f32) -> f32 {
    const LARGEST: f32 = 1e9;
    if number.is_nan() {
        0.0
    } else {
        number.clamp(-LARGEST, LARGEST)
    }
}
