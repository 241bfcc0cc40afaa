//! What is cut from a sheet in one go: a whole piece, or a part of a large one.

use std::sync::Arc;

use punchboard_base::outline::Shape;
use punchboard_base::units::{Length, Rect, Size, mm};

use crate::bed::Bed;
use crate::lattice::Weave;
use crate::layout::LABEL;
use crate::split::{Part, Splitting};
use crate::{Batch, Form, Hexes, Print, Sides, lattice, split};

/// The blank that a line needs to run right round an outline.
pub const CLEARANCE: Length = mm(0.5);
/// The blank that the marks at the ends of a fold need.
const FOLD_CLEARANCE: Length = mm(3.0);

/// A piece or a part, in the coordinates of the piece's front.
#[derive(Clone, Debug)]
pub struct Cutout {
    /// Its place among the plan's cutouts.
    pub id: usize,
    pub batch: usize,
    pub copies: usize,
    pub form: Arc<Form>,
    /// The area of the piece that it shows.
    pub source: Rect,
    pub part: Option<Part>,
    /// The bleed that there is room to print.
    pub bleed: Length,
    /// The area that it keeps to itself: the source with its bleed, flaps and marks.
    pub cell: Rect,
    pub weave: Weave,
    /// Whether it needs a sheet with a fold.
    pub folded: bool,
}

impl Cutout {
    /// The whole piece if it fits a sheet, or else its parts; none if it cannot be split to fit.
    pub fn of(
        batch: &Batch,
        beds: &[Bed],
        print: &Print,
        splitting: Splitting,
    ) -> Option<Vec<Self>> {
        let form = &batch.form;
        let folded = print.sides == Sides::Fold && form.two_sided;
        let beds = beds.iter().filter(|bed| bed.fold.is_some() == folded);
        let rooms: Vec<_> = beds
            .flat_map(|bed| [bed.area.size(), bed.area.size().turned()])
            .collect();
        let source = form.outline.size.rect();
        let weave = match (&form.outline.shape, print.hexes) {
            (Shape::Hex, Hexes::Straight) => Weave::Straight,
            (Shape::Hex, Hexes::Honeycomb) => Weave::Honeycomb,
            _ => Weave::Grid,
        };
        let (copies, form, bleed) = (batch.pieces.len(), form.clone(), form.bleed);
        let whole = Self {
            id: 0,
            batch: 0,
            copies,
            form,
            source,
            part: None,
            bleed,
            cell: source,
            weave,
            folded,
        };

        let spare = |room: &Size| {
            ((room.w - source.w) / 2.0).min((room.h - source.h) / 2.0 / whole.reach())
        };
        let spare = rooms.iter().map(spare).reduce(Length::max)?;
        if Length::ZERO.fits(spare * 2.0 * whole.reach()) {
            return Some(vec![whole.with_room(spare.max(Length::ZERO), &rooms)]);
        }
        // Parts leave room for the sheet's label, unless that makes more of them.
        let shorter = rooms.iter().map(|room| Size {
            h: room.h - LABEL,
            ..*room
        });
        let narrower = rooms.iter().map(|room| Size {
            w: room.w - LABEL,
            ..*room
        });
        let rooms: Vec<_> = shorter
            .chain(narrower)
            .chain(rooms.iter().copied())
            .collect();
        let parts = split::split(&whole.form, &rooms, print.flaps, splitting)?;
        let cutout = |part: Part| Self {
            source: part.source(),
            cell: part.cell(),
            bleed: part.bleed(),
            weave: Weave::Grid,
            part: Some(part),
            ..whole.clone()
        };
        Some(parts.into_iter().map(cutout).collect())
    }

    /// Takes the blank that bleed and marks want, but no more than `spare`: a piece that fits stays whole.
    fn with_room(self, spare: Length, rooms: &[Size]) -> Self {
        let sheets = |blank| {
            let holds = rooms
                .iter()
                .map(|room| lattice::capacity(self.padded(blank).size(), self.weave, *room));
            self.copies.div_ceil(holds.max().unwrap_or(0).max(1))
        };
        let bleed = self.bleed.min(spare);
        let wanted = match self.form.outline.shape {
            _ if !self.form.folds.is_empty() => FOLD_CLEARANCE,
            Shape::Polygon(_) => CLEARANCE,
            Shape::Circle if sheets(bleed.max(CLEARANCE)) == sheets(bleed) => CLEARANCE,
            _ => Length::ZERO,
        };
        Self {
            bleed,
            cell: self.padded(bleed.max(wanted).min(spare)),
            ..self
        }
    }

    /// The bounding box of the outline once every side has moved out by `blank`.
    fn padded(&self, blank: Length) -> Rect {
        let (wide, tall) = (
            self.source.grown(blank),
            self.source.grown(blank * self.reach()),
        );
        Rect {
            y: tall.y,
            h: tall.h,
            ..wide
        }
    }

    /// How far the top of the outline moves when its sides move by 1.
    fn reach(&self) -> f64 {
        if self.form.outline.shape == Shape::Hex {
            2.0 / 3f64.sqrt()
        } else {
            1.0
        }
    }

    /// The narrowest blank between it and a neighbour's cell.
    pub fn blank(&self) -> Length {
        let (source, cell) = (self.source, self.cell);
        let across = (source.x - cell.x).min(cell.right() - source.right());
        across
            .min(source.y - cell.y)
            .min(cell.bottom() - source.bottom())
    }
}
