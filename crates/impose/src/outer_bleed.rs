//! Stops each outer bleed at the cells of its neighbours.

use punchboard_base::units::{Length, Point, Rect};

use crate::print_area::overlap;
use crate::slot::Slot;

pub fn set_limits(slots: &mut [Slot]) {
    if !slots.iter().any(|slot| slot.cutout.has_outer_bleed) {
        return;
    }
    let cells: Vec<_> = slots
        .iter()
        .map(|slot| slot.rect(slot.cutout.cell))
        .collect();
    for (slot, own) in slots.iter_mut().zip(&cells) {
        if slot.cutout.has_outer_bleed {
            let wanted = slot.area.grown(slot.cutout.bleed);
            let near = cells
                .iter()
                .filter(|cell| *cell != own && overlaps(**cell, wanted));
            let limit = limit(wanted, *own, &near.copied().collect::<Vec<_>>());
            slot.bleed_limit = Some(limit.into_iter().map(|at| slot.face_point(at)).collect());
        }
    }
}

fn overlaps(a: Rect, b: Rect) -> bool {
    let shared = overlap(a, b);
    shared.w.min(shared.h) > Length::TOLERANCE
}

/// What is left of `wanted`, clockwise. A neighbour beside the `own` cell moves a whole side in, and
/// one that lies only diagonally from it takes a corner out.
fn limit(wanted: Rect, own: Rect, neighbours: &[Rect]) -> Vec<Point> {
    let (mut left, mut top, mut right, mut bottom) =
        (wanted.x, wanted.y, wanted.right(), wanted.bottom());
    for other in neighbours {
        let shared = overlap(own, *other);
        match (shared.w > Length::TOLERANCE, shared.h > Length::TOLERANCE) {
            (false, true) if other.x < own.x => left = left.max(other.right()),
            (false, true) => right = right.min(other.x),
            (true, false) if other.y < own.y => top = top.max(other.bottom()),
            (true, false) => bottom = bottom.min(other.y),
            _ => {}
        }
    }
    let (kept, middle) = (
        Rect::new(left, top, right - left, bottom - top),
        own.centre(),
    );
    let mut polygon = Vec::new();
    for corner in kept.corners() {
        let (is_left, is_top) = (corner.x < middle.x, corner.y < middle.y);
        let mut inner = corner;
        for other in neighbours.iter().filter(|other| overlaps(**other, kept)) {
            if (other.x < own.x, other.y < own.y) == (is_left, is_top) {
                inner.x = if is_left {
                    inner.x.max(other.right())
                } else {
                    inner.x.min(other.x)
                };
                inner.y = if is_top {
                    inner.y.max(other.bottom())
                } else {
                    inner.y.min(other.y)
                };
            }
        }
        let (on_side, on_end) = (Point::new(corner.x, inner.y), Point::new(inner.x, corner.y));
        match (inner == corner, is_left == is_top) {
            (true, _) => polygon.push(corner),
            (false, true) => polygon.extend([on_side, inner, on_end]),
            (false, false) => polygon.extend([on_end, inner, on_side]),
        }
    }
    polygon
}
