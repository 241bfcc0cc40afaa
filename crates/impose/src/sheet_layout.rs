//! The final places of one sheet's pieces, of their backs and of its label.

use std::sync::Arc;

use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};

use crate::clearance::LABEL_HEIGHT;
use crate::cutout::Cutout;
use crate::outer_bleed;
use crate::pack::PackedSheet;
use crate::print::Print;
use crate::print_area::{Flip, PrintArea, overlap};
use crate::slot::Slot;

/// A blank this wide holds a label and cut marks too.
const LABEL_WITH_MARKS: Length = mm(6.0);

/// The place of a line of text.
#[derive(Clone, Copy, Debug)]
pub struct LabelPlace {
    pub area: Rect,
    pub rotation: Rotation,
}

/// What lies where on a sheet.
#[derive(Debug)]
pub struct SheetLayout {
    /// The fronts, in reading order.
    pub slots: Vec<Slot>,
    /// How the sheet folds, if its backs lie on the same page.
    pub fold: Option<Flip>,
    pub label: Option<LabelPlace>,
}

impl SheetLayout {
    pub(super) fn new(sheet: &PackedSheet, cutouts: &[Arc<Cutout>], print: &Print) -> Self {
        let shift = shift(sheet, print);
        let label = packed_label(sheet, sheet.end(), shift, print);

        let mut slots = Vec::new();
        for (id, block) in &sheet.blocks {
            for cell in (0..block.count).map(|index| block.cell(index)) {
                let cell = Rect {
                    x: cell.x + shift.x,
                    y: cell.y + shift.y,
                    ..cell
                };
                slots.push(Slot::in_cell(&cutouts[*id], cell, block.turned));
            }
        }
        slots.sort_by_key(|slot| {
            [slot.area.y, slot.area.x].map(|at| (at.to_mm() * 100.0 + 0.123) as i64)
        });
        Self::of_slots(slots, sheet.print_area.fold, label)
    }

    pub(super) fn of_slots(
        mut slots: Vec<Slot>,
        fold: Option<Flip>,
        label: Option<LabelPlace>,
    ) -> Self {
        outer_bleed::set_limits(&mut slots);
        Self { slots, fold, label }
    }

    /// Where the back of a slot lies, if backs are printed: across the fold, or on the next page.
    pub fn back(&self, front: &Slot, print: &Print) -> Option<Slot> {
        let (flip, offset) = match self.fold {
            Some(fold) => (fold, Point::default()),
            None => (print.flip()?, print.back_offset),
        };
        let area = flip.behind(front.area, print.paper);
        Some(Slot {
            cutout: front.cutout.clone(),
            source: Flip::Sideways.behind(front.source, front.cutout.geometry.outline.size),
            area: Rect {
                x: area.x + offset.x,
                y: area.y + offset.y,
                ..area
            },
            rotation: flip.rotation(front.rotation),
            bleed_limit: front.bleed_limit.clone(),
        })
    }

    /// The ends of the line that the sheet folds along.
    pub fn fold_line(&self, print: &Print) -> Option<[Point; 2]> {
        let (area, middle) = (print.printable(), print.printable().centre());
        Some(match self.fold? {
            Flip::Sideways => [area.y, area.bottom()].map(|y| Point { y, ..middle }),
            Flip::Over => [area.x, area.right()].map(|x| Point { x, ..middle }),
        })
    }
}

/// How far a sheet's pieces move from the corner of its print area: to the middle if that leaves
/// room for a label, and otherwise to the top or the right.
fn shift(sheet: &PackedSheet, print: &Print) -> Point {
    let PrintArea {
        bounds,
        middle,
        fold,
    } = sheet.print_area;
    let end = sheet.stack_end;
    let slack = Size::new(bounds.right() - end.x, bounds.bottom() - end.y);
    // A half-filled sheet starts where a full one would.
    let centre = |slack: Length, when_full: Length, off_centre: Length| {
        (slack.min(when_full) / 2.0 + off_centre)
            .min(slack)
            .max(Length::ZERO)
    };
    let x = centre(
        slack.w,
        sheet.slack_when_full.w,
        middle.x - bounds.centre().x,
    );
    let y = centre(
        slack.h,
        sheet.slack_when_full.h,
        middle.y - bounds.centre().y,
    );
    // Pieces on a folded sheet lie against the fold.
    let choices = [(x, y), (x, Length::ZERO), (slack.w, y)].map(|(x, y)| match fold {
        None => Point::new(x, y),
        Some(Flip::Sideways) => Point::new(slack.w, y),
        Some(Flip::Over) => Point::new(x, slack.h),
    });
    let has_label = |shift: &Point| packed_label(sheet, end, *shift, print).is_some();
    choices.into_iter().find(has_label).unwrap_or(choices[0])
}

/// The label of a sheet whose cells reach to `end`, once they are moved by `shift`.
fn packed_label(
    sheet: &PackedSheet,
    end: Point,
    shift: Point,
    print: &Print,
) -> Option<LabelPlace> {
    let bounds = sheet.print_area.bounds;
    let used = Rect::new(
        bounds.x + shift.x,
        bounds.y + shift.y,
        end.x - bounds.x,
        end.y - bounds.y,
    );
    label(
        used.grown(-sheet.overhang),
        bounds.grown(-sheet.overhang),
        print,
    )
}

/// A strip along an edge of the print area's `bounds` that the pieces in `used` leave free.
pub(super) fn label(used: Rect, bounds: Rect, print: &Print) -> Option<LabelPlace> {
    let page = if print.registration {
        print.printable_on_both_sides()
    } else {
        bounds
    };
    let span = if print.registration {
        overlap(
            page,
            print
                .paper
                .rect()
                .grown(-print.registration_marks.clear_corner()),
        )
    } else {
        page
    };
    let level = |y| LabelPlace {
        area: Rect {
            y,
            h: LABEL_HEIGHT,
            ..span
        },
        rotation: Rotation::R0,
    };
    let upright = |x| LabelPlace {
        area: Rect {
            x,
            w: LABEL_HEIGHT,
            ..span
        },
        rotation: Rotation::R270,
    };
    let sides = [
        (
            page.bottom() - used.bottom(),
            level(page.bottom() - LABEL_HEIGHT),
        ),
        (used.y - page.y, level(page.y)),
        (used.x - page.x, upright(page.x)),
        (
            page.right() - used.right(),
            upright(page.right() - LABEL_HEIGHT),
        ),
    ];
    let first_with = |room: Length| sides.iter().find(|(blank, _)| room.fits(*blank));
    first_with(LABEL_WITH_MARKS)
        .or_else(|| first_with(LABEL_HEIGHT))
        .map(|(_, strip)| *strip)
}
