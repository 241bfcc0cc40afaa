//! Where the marks for cutting and folding go. They lie on a cut or outside it, never across a
//! face.

use std::f64::consts::FRAC_PI_2;

use kurbo::{BezPath, Vec2};
use punchboard_base::outline::{Outline, Shape, sides};
use punchboard_base::units::{Length, Point, Rect, Size, mm};
use rustc_hash::FxHashSet;

use crate::clearance::CLEARANCE;
use crate::contour::{from_curve, to_curve};
use crate::obstacles::{Obstacles, grown};
use crate::print::Print;
use crate::sheet_layout::SheetLayout;
use crate::slot::Slot;
use crate::split::Part;
use crate::ways::MarkStyle;

/// About the width of a knife's cut, which therefore takes a mark away.
pub const LINE_WIDTH: Length = mm(0.2);
/// How far the middle of a line to follow lies outside the cut.
const GUIDE_OFFSET: Length = mm(0.12);
/// How far a tick, with the white round it, keeps from any face.
const TICK_CLEARANCE: Length = mm(0.3);
/// The gap between a corner and its tick, in millimetres.
const TICK_GAP: f64 = 0.4;
/// A tick that would be shorter than this, in millimetres, is left out.
const SHORTEST_TICK: f64 = 1.0;
/// How far inside a face a line may stray and still count as running along its cut.
const ALONG_A_CUT: Length = mm(0.01);
/// How far a corner's mark runs along the cut, in millimetres.
const ARM: f64 = 2.4;

/// The marks on the front of one sheet.
#[derive(Default)]
pub struct Marks {
    /// Short lines from a corner along a cut. They are still there once the first cuts have taken
    /// the ticks away.
    pub arms: Vec<[Point; 2]>,
    /// Lines that continue a cut outside the pieces, or run along all of it.
    pub ticks: Vec<[Point; 2]>,
    /// Lines to follow, just outside a cut, in millimetres.
    pub guides: BezPath,
    /// Lines just outside the guides that lie on bleed, which may be dark.
    pub halos: BezPath,
    pub folds: Vec<[Point; 2]>,
    pub slits: Vec<[Point; 2]>,
}

impl Marks {
    pub fn new(layout: &SheetLayout, print: &Print) -> Self {
        if print.marks == MarkStyle::None {
            return Self::default();
        }
        let (mut obstacles, mut faces) = (Obstacles::default(), Obstacles::default());
        for slot in &layout.slots {
            if print.marks == MarkStyle::Edges {
                faces.add(&slot.frame(), -ALONG_A_CUT);
            }
            obstacles.add(&slot.frame(), TICK_CLEARANCE);
            for band in slot
                .cutout
                .part
                .iter()
                .flat_map(Part::joins)
                .filter_map(|join| join.band)
            {
                // The band is shrunk, so that the part's own ticks can pass its ends.
                obstacles.add(&slot.rect(band).corners(), -TICK_CLEARANCE);
            }
            if let Some(back) = layout.fold.and_then(|_| layout.back(slot, print)) {
                obstacles.add(&back.area.corners(), TICK_CLEARANCE);
            }
        }
        let registration = print
            .paper
            .rect()
            .corners()
            .into_iter()
            .filter(|_| print.registration);
        let registration = registration.map(|at| {
            Size::default()
                .around(at)
                .grown(print.registration_marks.clear_corner())
        });
        for area in registration.chain(layout.label.map(|label| label.area)) {
            obstacles.add(&area.corners(), Length::ZERO);
        }
        let mut builder = MarkBuilder {
            marks: Self::default(),
            obstacles,
            faces,
            page: print.printable(),
            block: block(layout),
            style: print.marks,
            length: print.mark_length,
        };
        layout.slots.iter().for_each(|slot| builder.mark(slot));

        let mut seen = FxHashSet::default();
        let key = |end: Point| [end.x, end.y].map(|at| (at.to_mm() * 1000.0).round() as i64);
        builder.marks.arms.retain(|arm| seen.insert(arm.map(key)));
        if print.marks != MarkStyle::Corners {
            builder
                .marks
                .ticks
                .retain(|tick| seen.insert(tick.map(key)));
        }
        builder.marks
    }
}

/// The box round all the pieces of a sheet.
fn block(layout: &SheetLayout) -> Rect {
    let union = |a: Rect, b: Rect| {
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        Rect::new(
            x,
            y,
            a.right().max(b.right()) - x,
            a.bottom().max(b.bottom()) - y,
        )
    };
    layout
        .slots
        .iter()
        .map(|slot| slot.area)
        .reduce(union)
        .unwrap_or_default()
}

/// How far a line from a point inside an area runs before it leaves it, in millimetres.
fn length_within(area: Rect, from: kurbo::Point, way: Vec2) -> f64 {
    let to_edge = |at: f64, step: f64, low: Length, high: Length| {
        if step.abs() < 1e-9 {
            f64::INFINITY
        } else {
            (if step < 0.0 { low } else { high }.to_mm() - at) / step
        }
    };
    to_edge(from.x, way.x, area.x, area.right()).min(to_edge(from.y, way.y, area.y, area.bottom()))
}

impl Slot {
    /// The straight cuts that free the piece: its polygon, or the box round its curves.
    fn frame(&self) -> Vec<Point> {
        match (&self.cutout.geometry.outline.shape, &self.cutout.part) {
            (Shape::Rect { .. } | Shape::Circle, None) => self.area.corners().to_vec(),
            _ => self.polygon(),
        }
    }

    /// The line that lies `by` outside its cut.
    fn outside(&self, by: Length) -> BezPath {
        match (&self.cutout.geometry.outline.shape, &self.cutout.part) {
            (shape @ (Shape::Rect { .. } | Shape::Circle), None) => {
                let path = Outline {
                    shape: shape.clone(),
                    size: self.area.size(),
                }
                .path(by);
                kurbo::Affine::translate((self.area.x.to_mm(), self.area.y.to_mm())) * path
            }
            _ => {
                let rings = std::iter::once(self.polygon()).chain(self.holes());
                rings.flat_map(|ring| grown(&ring, by)).collect()
            }
        }
    }
}

struct MarkBuilder {
    marks: Marks,
    obstacles: Obstacles,
    /// The pieces alone, where marks go outside the block.
    faces: Obstacles,
    page: Rect,
    block: Rect,
    style: MarkStyle,
    length: Length,
}

impl MarkBuilder {
    fn mark(&mut self, slot: &Slot) {
        let (cutout, frame) = (&slot.cutout, slot.frame());
        if frame.is_empty() {
            return;
        }
        let (shape, whole) = (&cutout.geometry.outline.shape, cutout.part.is_none());
        let square = *shape == Shape::PLAIN && frame.len() == 4;
        let folded = !cutout.geometry.folds.is_empty();
        let apart = CLEARANCE.fits(cutout.blank());
        let is_plain_rect = whole && !folded && matches!(shape, Shape::Rect { .. });
        let is_left_clean = self.style == MarkStyle::Edges && is_plain_rect;
        let has_guide = (folded || !square)
            && !is_left_clean
            && (apart || !whole || matches!(shape, Shape::Polygon(_) | Shape::Drawn(_)));
        if has_guide {
            self.marks.guides.extend(slot.outside(GUIDE_OFFSET));
            if CLEARANCE.fits(cutout.bleed) {
                self.marks
                    .halos
                    .extend(slot.outside(GUIDE_OFFSET + LINE_WIDTH));
            }
        } else if let (Shape::Rect { radius }, false) = (shape, is_left_clean) {
            let radius = radius.min(slot.area.w.min(slot.area.h) / 2.0);
            self.round_corners(slot.area, Vec2::splat(radius.to_mm()));
        } else if *shape == Shape::Circle {
            self.round_corners(
                slot.area,
                Vec2::new(slot.area.w.to_mm(), slot.area.h.to_mm()) / 2.0,
            );
        }
        if square || (whole && matches!(shape, Shape::Rect { .. } | Shape::Hex)) {
            for side in sides(&frame) {
                let wanted = (cutout.bleed + self.length).to_mm();
                if self.style == MarkStyle::Lines {
                    self.line_across(side);
                    continue;
                }
                // A cut that cannot be marked outside the block keeps the marks at its corners.
                if self.style == MarkStyle::Edges
                    && let [Some(before), Some(after)] = self.edge_ticks(side, wanted)
                {
                    self.marks.ticks.extend([before, after]);
                    continue;
                }
                let ticks = self.ticks(side, wanted);
                self.marks.ticks.extend(ticks.into_iter().flatten());
                if !(has_guide || (*shape == Shape::Hex && self.follow(side))) {
                    self.arms(side, if apart { GUIDE_OFFSET } else { Length::ZERO });
                }
            }
        }
        for fold in slot.lines(&cutout.geometry.folds) {
            match self.ticks(fold, cutout.blank().to_mm() - TICK_GAP) {
                [Some(before), Some(after)] => self.marks.folds.extend([before, after]),
                _ => self.marks.folds.push(fold),
            }
        }
        self.marks.slits.extend(slot.lines(&cutout.geometry.slits));
    }

    /// The line's continuations at both ends, where there is room for them.
    fn ticks(&self, line: [Point; 2], wanted: f64) -> [Option<[Point; 2]>; 2] {
        let [a, b] = line.map(to_curve);
        [(a, b), (b, a)].map(|(end, other)| self.tick(end, (end - other).normalize(), wanted))
    }

    fn tick(&self, end: kurbo::Point, way: Vec2, wanted: f64) -> Option<[Point; 2]> {
        let start = end + way * TICK_GAP;
        let wanted = wanted.min(length_within(self.page, start, way)).max(0.0);
        let length = self.obstacles.free_length(start, way, wanted);
        (length >= SHORTEST_TICK).then(|| [start, start + way * length].map(from_curve))
    }

    /// The ticks at which a cut leaves the block, unless it would cross a piece on the way.
    fn edge_ticks(&self, side: [Point; 2], wanted: f64) -> [Option<[Point; 2]>; 2] {
        let [a, b] = side.map(to_curve);
        [(a, b), (b, a)].map(|(end, other)| {
            let way = (end - other).normalize();
            let to_edge = length_within(self.block, end, way).max(0.0);
            let is_clear = self.faces.free_length(end, way, to_edge) >= to_edge;
            self.tick(end + way * to_edge, way, wanted)
                .filter(|_| is_clear)
        })
    }

    /// A line along a cut, which runs on until it meets a piece or the margin.
    fn line_across(&mut self, side: [Point; 2]) {
        let [before, after] = self.ticks(side, f64::INFINITY);
        let end = |tick: Option<[Point; 2]>, corner| tick.map_or(corner, |[_, tip]| tip);
        self.marks
            .ticks
            .push([end(before, side[0]), end(after, side[1])]);
    }

    fn arms(&mut self, side: [Point; 2], beside: Length) {
        let [a, b] = side.map(to_curve);
        let way = (b - a).normalize();
        let (out, arm) = (
            Vec2::new(way.y, -way.x) * beside.to_mm(),
            way * ARM.min(a.distance(b) / 4.0),
        );
        self.marks
            .arms
            .extend([[a, a + arm], [b, b - arm]].map(|arm| arm.map(|end| from_curve(end + out))));
    }

    /// Draws a line just outside a side, unless a neighbour lies there, and says whether it did.
    fn follow(&mut self, side: [Point; 2]) -> bool {
        const SHORT_OF_CORNER: f64 = 0.7;
        let [a, b] = side.map(to_curve);
        let way = (b - a).normalize();
        let (out, length) = (
            Vec2::new(way.y, -way.x),
            a.distance(b) - 2.0 * SHORT_OF_CORNER,
        );
        let probe = a + way * SHORT_OF_CORNER + out * (TICK_CLEARANCE.to_mm() + 0.01);
        let free = length > 0.0 && self.obstacles.free_length(probe, way, length) >= length;
        if free {
            let (inset, out) = (way * LINE_WIDTH.to_mm(), out * GUIDE_OFFSET.to_mm());
            self.marks.guides.move_to(a + inset + out);
            self.marks.guides.line_to(b - inset + out);
        }
        free
    }

    /// Draws the arcs of round corners, stopping short of where a neighbour may touch them.
    fn round_corners(&mut self, area: Rect, radii: Vec2) {
        let beside = GUIDE_OFFSET.to_mm();
        let gap = beside + LINE_WIDTH.to_mm() / 2.0;
        let least = radii.x.min(radii.y);
        let short = (least / (least + gap)).acos();
        if short * 2.0 >= FRAC_PI_2 {
            return;
        }
        let inner = Rect {
            x: area.x + mm(radii.x),
            y: area.y + mm(radii.y),
            w: area.w - mm(radii.x * 2.0),
            h: area.h - mm(radii.y * 2.0),
        };
        for (centre, start) in inner.corners().into_iter().zip([2.0, 3.0, 0.0, 1.0]) {
            let (start, sweep) = (start * FRAC_PI_2 + short, FRAC_PI_2 - 2.0 * short);
            let arc = kurbo::Arc::new(
                to_curve(centre),
                radii + Vec2::splat(beside),
                start,
                sweep,
                0.0,
            );
            self.marks
                .guides
                .extend(kurbo::Shape::path_elements(&arc, 0.005));
        }
    }
}
