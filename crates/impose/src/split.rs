//! Splits a piece that is larger than the paper into a grid of parts.

use std::sync::Arc;

use punchboard_base::outline::Shape;
use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};

use crate::batch::PieceGeometry;
use crate::clearance::CLEARANCE;

/// The strip beside a seam that holds the part's label and its join mark.
const BAND: Length = mm(3.0);
const FLAP: Length = mm(10.0);
/// The most that art runs on past a seam.
const SEAM_BLEED: Length = mm(1.0);
/// A part narrower than this is hard to handle.
const NARROWEST_PART: Length = mm(20.0);

/// Where seams go, among the choices that give the fewest parts.
#[derive(Clone, Copy, PartialEq)]
pub enum Splitting {
    /// The parts are as alike as can be.
    Even,
    /// The parts are as large as can be, so that the small last ones may share a sheet.
    Greedy,
}

/// The blank that a part needs beyond each kind of edge.
#[derive(Clone, Copy, Debug)]
struct Allowance {
    bleed: Length,
    /// The blank beyond the piece's own outline.
    outer: Length,
    /// The blank for a label, which is zero where there is no room for one.
    band: Length,
    /// The width of the flaps on seams to the right and below, which is zero without flaps.
    flap: Length,
}

impl Allowance {
    fn seam_bleed(self) -> Length {
        self.bleed.min(SEAM_BLEED)
    }

    fn before(self, first: bool) -> Length {
        if first {
            self.outer
        } else {
            self.seam_bleed() + self.band
        }
    }

    fn after(self, last: bool) -> Length {
        if last || self.flap == Length::ZERO {
            self.before(last)
        } else {
            self.flap + CLEARANCE
        }
    }
}

/// The lines that bound the parts each way, with the piece's own edges first and last.
#[derive(Debug)]
struct SeamGrid {
    xs: Vec<Length>,
    ys: Vec<Length>,
    allowance: Allowance,
}

/// One part of a large piece.
#[derive(Clone, Debug)]
pub struct Part {
    grid: Arc<SeamGrid>,
    column: usize,
    row: usize,
}

/// A seam, seen from the part on one side of it.
pub struct PartJoin {
    /// The number of the part on the other side.
    pub neighbour: usize,
    /// The middle of the seam.
    pub middle: Point,
    /// The turn that takes "down" to the way across the seam.
    pub facing: Rotation,
    /// Where a label may go, if anywhere.
    pub band: Option<Rect>,
    /// Whether this side has the flap.
    pub flap: bool,
}

impl Part {
    /// Its number in reading order, from 1, and how many parts there are.
    pub fn number(&self) -> [usize; 2] {
        let columns = self.grid.xs.len() - 1;
        [
            self.row * columns + self.column + 1,
            columns * (self.grid.ys.len() - 1),
        ]
    }

    /// The area of the piece that it shows.
    pub fn source(&self) -> Rect {
        let (xs, ys) = (&self.grid.xs[self.column..], &self.grid.ys[self.row..]);
        Rect::new(xs[0], ys[0], xs[1] - xs[0], ys[1] - ys[0])
    }

    /// The areas of all the piece's parts, in the order of their numbers.
    pub fn map(&self) -> impl Iterator<Item = Rect> {
        parts(&self.grid).map(|part| part.source())
    }

    pub fn bleed(&self) -> Length {
        self.grid.allowance.bleed
    }

    /// How wide flaps are; zero without them.
    pub fn flap(&self) -> Length {
        self.grid.allowance.flap
    }

    /// The area that no other cutout may enter.
    pub fn cell(&self) -> Rect {
        let allowance = self.grid.allowance;
        self.grown(
            |first| allowance.before(first),
            |last| allowance.after(last),
        )
    }

    /// The area in which art is printed. A flap's back shows on the joined piece, so `back` art
    /// covers it.
    pub fn printed(&self, back: bool) -> Rect {
        let allowance = self.grid.allowance;
        let bleed = |outer| {
            if outer {
                allowance.bleed
            } else {
                allowance.seam_bleed()
            }
        };
        self.grown(bleed, |last| {
            if back && !last {
                bleed(last).max(allowance.flap)
            } else {
                bleed(last)
            }
        })
    }

    /// The source, grown on each side by an amount that depends on whether that side is the piece's
    /// own.
    fn grown(&self, before: impl Fn(bool) -> Length, after: impl Fn(bool) -> Length) -> Rect {
        let source = self.source();
        let (left, top) = (before(self.column == 0), before(self.row == 0));
        let (right, bottom) = (
            after(self.column + 2 == self.grid.xs.len()),
            after(self.row + 2 == self.grid.ys.len()),
        );
        Rect::new(
            source.x - left,
            source.y - top,
            source.w + left + right,
            source.h + top + bottom,
        )
    }

    /// The seams at which it meets its neighbours.
    pub fn joins(&self) -> Vec<PartJoin> {
        let Self { grid, column, row } = self;
        let (source, [number, _], columns) = (self.source(), self.number(), grid.xs.len() - 1);
        let (centre, band, gap) = (
            source.centre(),
            grid.allowance.band,
            grid.allowance.seam_bleed(),
        );
        let level = |y| Rect {
            y,
            h: band,
            ..source
        };
        let upright = |x| Rect {
            x,
            w: band,
            ..source
        };
        let join = |neighbour, (x, y), facing, area| PartJoin {
            neighbour,
            middle: Point::new(x, y),
            facing,
            band: (band > Length::ZERO).then_some(area),
            flap: neighbour > number && self.flap() > Length::ZERO,
        };
        let (left, top, right, bottom) = (source.x, source.y, source.right(), source.bottom());
        let joins = [
            (*row > 0).then(|| {
                join(
                    number - columns,
                    (centre.x, top),
                    Rotation::R180,
                    level(top - gap - band),
                )
            }),
            (*column > 0).then(|| {
                join(
                    number - 1,
                    (left, centre.y),
                    Rotation::R90,
                    upright(left - gap - band),
                )
            }),
            (column + 1 < columns).then(|| {
                join(
                    number + 1,
                    (right, centre.y),
                    Rotation::R270,
                    upright(right + gap),
                )
            }),
            (row + 2 < grid.ys.len()).then(|| {
                join(
                    number + columns,
                    (centre.x, bottom),
                    Rotation::R0,
                    level(bottom + gap),
                )
            }),
        ];
        joins.into_iter().flatten().collect()
    }
}

fn parts(grid: &Arc<SeamGrid>) -> impl Iterator<Item = Part> {
    let columns = grid.xs.len() - 1;
    (0..columns * (grid.ys.len() - 1)).map(move |i| Part {
        grid: grid.clone(),
        column: i % columns,
        row: i / columns,
    })
}

/// The fewest parts that each fit one of the `rooms`. Bleed and labels are left out if the seams
/// leave no room for them.
pub fn split(
    geometry: &PieceGeometry,
    rooms: &[Size],
    flaps: bool,
    splitting: Splitting,
) -> Option<Vec<Part>> {
    let flap = if flaps { FLAP } else { Length::ZERO };
    let plain = geometry.outline.shape == Shape::PLAIN && !flaps;
    let line = if plain { Length::ZERO } else { CLEARANCE };
    let allowances = [
        Allowance {
            bleed: geometry.bleed,
            outer: geometry.bleed.max(line),
            band: BAND,
            flap,
        },
        Allowance {
            bleed: Length::ZERO,
            outer: line,
            band: BAND,
            flap,
        },
        Allowance {
            bleed: Length::ZERO,
            outer: Length::ZERO,
            band: Length::ZERO,
            flap,
        },
    ];
    let grid = allowances.into_iter().find_map(|allowance| {
        let axis = |length, seams| Axis {
            length,
            seams,
            allowance,
        };
        let across = axis(geometry.outline.size.w, geometry.seams.x.as_deref());
        let down = axis(geometry.outline.size.h, geometry.seams.y.as_deref());
        let grids = rooms.iter().filter_map(|room| {
            Some(SeamGrid {
                xs: across.lines(room.w, splitting)?,
                ys: down.lines(room.h, splitting)?,
                allowance,
            })
        });
        grids.min_by_key(|grid| (grid.xs.len() - 1) * (grid.ys.len() - 1))
    })?;
    Some(parts(&Arc::new(grid)).collect())
}

/// One direction of a piece.
struct Axis<'a> {
    length: Length,
    seams: Option<&'a [Length]>,
    allowance: Allowance,
}

impl Axis<'_> {
    /// The ends of the fewest stretches that each fit `room`.
    fn lines(&self, room: Length, splitting: Splitting) -> Option<Vec<Length>> {
        let greedy = self.greedy(room)?;
        let stretches = greedy.len() - 1;
        let others = match (splitting, self.seams) {
            (Splitting::Even, None) => {
                let equal = (0..=stretches)
                    .map(|i| self.length * (i as f64 / stretches as f64))
                    .collect();
                vec![equal, self.tightest(room, stretches)]
            }
            (Splitting::Even, Some(_)) => vec![self.tightest(room, stretches)],
            (Splitting::Greedy, None) if stretches > 1 => {
                let mut lines = greedy.clone();
                lines[stretches - 1] = lines[stretches - 1].min(self.length - NARROWEST_PART);
                vec![lines]
            }
            (Splitting::Greedy, _) => {
                let leaves_less =
                    |lines: &Vec<Length>| lines[1] < self.length - greedy[stretches - 1];
                self.greedy_from_the_end(room)
                    .into_iter()
                    .filter(leaves_less)
                    .collect()
            }
        };
        let works = |lines: &Vec<Length>| {
            lines.len() == greedy.len()
                && lines
                    .windows(2)
                    .all(|ends| self.holds(ends[0], ends[1], room))
        };
        Some(others.into_iter().find(works).unwrap_or(greedy))
    }

    fn holds(&self, from: Length, to: Length, room: Length) -> bool {
        let blank = self.allowance.before(from == Length::ZERO)
            + self.allowance.after(self.length.fits(to));
        from < to && (to - from + blank).fits(room)
    }

    /// Makes each stretch as long as it can be.
    fn greedy(&self, room: Length) -> Option<Vec<Length>> {
        let (mut lines, mut from) = (vec![Length::ZERO], Length::ZERO);
        while !self.holds(from, self.length, room) {
            let reach = from + room
                - self.allowance.before(from == Length::ZERO)
                - self.allowance.after(false);
            let reach = reach.min(self.length - mm(0.1));
            let to = match self.seams {
                Some(seams) => *seams[..seams.partition_point(|seam| seam.fits(reach))].last()?,
                None => mm((reach.to_mm() * 10.0 + 1e-6).floor() / 10.0),
            };
            if to <= from + mm(1.0) {
                return None;
            }
            from = to;
            lines.push(from);
        }
        lines.push(self.length);
        Some(lines)
    }

    fn greedy_from_the_end(&self, room: Length) -> Option<Vec<Length>> {
        let mirror = |lines: &[Length]| {
            lines
                .iter()
                .rev()
                .map(|at| self.length - *at)
                .collect::<Vec<_>>()
        };
        let seams = mirror(self.seams?);
        Some(mirror(
            &Axis {
                seams: Some(&seams),
                ..*self
            }
            .greedy(room)?,
        ))
    }

    /// The greedy lines for the least room that needs no more stretches.
    fn tightest(&self, room: Length, stretches: usize) -> Vec<Length> {
        let (mut low, mut high) = (Length::ZERO, room);
        while high - low > mm(0.01) {
            let middle = (low + high) / 2.0;
            let enough = self
                .greedy(middle)
                .is_some_and(|lines| lines.len() <= stretches + 1);
            if enough { high = middle } else { low = middle }
        }
        self.greedy(high).unwrap_or_default()
    }
}
