//! An outline of any shape, which may have holes, as rings of short straight lines.

use std::fmt;
use std::sync::{Arc, Mutex};

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use kurbo::{BezPath, PathEl};

use crate::digest::Digest;
use crate::parallel::lock;
use crate::units::{Length, Point, mm};

/// How far the lines stray from a curve, in millimetres.
const TOLERANCE: f64 = 0.01;
/// The angle that one line of a rounded corner turns by, in radians.
const ROUND_STEP: f64 = 0.2;
const OFFSETS_KEPT: usize = 16;

type Ring = Vec<[f64; 2]>;

/// The outer ring, clockwise, and then each hole, anticlockwise. Measures are millimetres.
pub struct Rings {
    rings: Vec<Ring>,
    digest: Digest,
    /// The offsets that were asked for, since every copy of a piece asks for the same few.
    offsets: Mutex<Vec<(Length, Arc<[Ring]>)>>,
}

impl Rings {
    /// Each separate area that some filled paths cover. `true` marks a path as even-odd.
    pub fn covered_by(paths: &[(BezPath, bool)]) -> Vec<Self> {
        let mut all: Vec<Ring> = Vec::new();
        for (path, is_even_odd) in paths {
            let mut rings: Vec<Ring> = Vec::new();
            kurbo::flatten(path, TOLERANCE, |element| {
                match (element, rings.last_mut()) {
                    (PathEl::MoveTo(at), _) => rings.push(vec![[at.x, at.y]]),
                    (PathEl::LineTo(at), Some(ring)) => ring.push([at.x, at.y]),
                    _ => {}
                }
            });
            let rule = if *is_even_odd {
                FillRule::EvenOdd
            } else {
                FillRule::NonZero
            };
            all.extend(rings.simplify_shape(rule).into_iter().flatten());
        }
        let areas = all.simplify_shape(FillRule::NonZero);
        areas.into_iter().map(Self::new).collect()
    }

    fn new(rings: Vec<Ring>) -> Self {
        let add = |digest: Digest, ring: &Ring| {
            let measures = ring.as_flattened().iter();
            let bytes = measures.flat_map(|at| ((at * 1000.0).round() as i64).to_le_bytes());
            digest.and(&bytes.collect::<Vec<_>>())
        };
        Self {
            digest: rings.iter().fold(Digest::default(), add),
            rings,
            offsets: Mutex::default(),
        }
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The same rings with each point moved. A motion that mirrors must say so.
    pub fn moved(&self, motion: impl Fn(Point) -> Point, mirrors: bool) -> Self {
        let moved = |ring: Vec<Point>| {
            let points = ring.into_iter().map(&motion);
            let mut ring: Ring = points.map(|at| [at.x.to_mm(), at.y.to_mm()]).collect();
            if mirrors {
                ring.reverse();
            }
            ring
        };
        Self::new(self.grown(Length::ZERO).into_iter().map(moved).collect())
    }

    /// The rings that lie `by` outside the cut. Holes may close, and an inset may fall apart.
    pub fn grown(&self, by: Length) -> Vec<Vec<Point>> {
        let points = |ring: &Ring| {
            ring.iter()
                .map(|&[x, y]| Point::new(mm(x), mm(y)))
                .collect()
        };
        if by == Length::ZERO {
            return self.rings.iter().map(points).collect();
        }
        let mut offsets = lock(&self.offsets);
        let known = offsets.iter().find(|(known, _)| *known == by);
        let rings = known.map(|(_, rings)| rings.clone()).unwrap_or_else(|| {
            let style = OutlineStyle::new(by.to_mm()).line_join(LineJoin::Round(ROUND_STEP));
            let rings: Arc<[Ring]> = self.rings.outline(&style).into_iter().flatten().collect();
            offsets.truncate(OFFSETS_KEPT);
            offsets.insert(0, (by, rings.clone()));
            rings
        });
        rings.iter().map(points).collect()
    }
}

impl PartialEq for Rings {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl fmt::Debug for Rings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Rings({})", self.digest)
    }
}
