//! What is cut from a sheet in one go: a whole piece, or a part of a large one.

use std::sync::Arc;

use punchboard_base::outline::Shape;
use punchboard_base::units::{Length, Rect, Size};

use crate::batch::{Batch, PieceGeometry};
use crate::clearance::{CLEARANCE, FOLD_CLEARANCE, LABEL_HEIGHT};
use crate::lattice::{self, Tiling};
use crate::print::Print;
use crate::print_area::PrintArea;
use crate::split::{self, Part, Splitting};
use crate::ways::{Bleed, Hexes, Sides};

/// A piece or a part, in the coordinates of the piece's front.
#[derive(Clone, Debug)]
pub struct Cutout {
    /// Its index among the plan's cutouts.
    pub id: usize,
    pub batch: usize,
    pub copies: usize,
    pub geometry: Arc<PieceGeometry>,
    /// The area of the piece that it shows.
    pub source: Rect,
    pub part: Option<Part>,
    /// The bleed that there is room to print.
    pub bleed: Length,
    /// The area that no other cutout may enter: the source with its bleed, flaps and marks, and
    /// half of the gap.
    pub cell: Rect,
    /// Whether its bleed lies outside its cell, and so stops at its neighbours.
    pub has_outer_bleed: bool,
    /// How far its cell may pass the edge of a print area. It is negative where an outer bleed
    /// needs room there.
    pub overhang: Length,
    pub tiling: Tiling,
    /// Whether it needs a sheet with a fold.
    pub folded: bool,
}

impl Cutout {
    /// The whole piece if it fits a sheet, or else its parts; none if it cannot be split to fit.
    pub fn of(
        batch: &Batch,
        print_areas: &[PrintArea],
        print: &Print,
        splitting: Splitting,
    ) -> Option<Vec<Self>> {
        let geometry = &match print.bleed {
            Bleed::None => Arc::new(PieceGeometry {
                bleed: Length::ZERO,
                ..(*batch.geometry).clone()
            }),
            Bleed::Each | Bleed::Outer => batch.geometry.clone(),
        };
        // A fixed grid adds its own gaps.
        let half_gap = if print.grid.is_some() {
            Length::ZERO
        } else {
            print.gap.w / 2.0
        };
        let folded = print.sides == Sides::Fold && geometry.two_sided;
        let print_areas = print_areas
            .iter()
            .filter(|print_area| print_area.fold.is_some() == folded);
        let rooms: Vec<_> = print_areas
            .flat_map(|print_area| [print_area.bounds.size(), print_area.bounds.size().turned()])
            .collect();
        let source = geometry.outline.size.rect();
        let tiling = match (&geometry.outline.shape, print.hexes) {
            (Shape::Hex, Hexes::Straight) => Tiling::Straight,
            (Shape::Hex, Hexes::Honeycomb) => Tiling::Honeycomb,
            _ => Tiling::Grid,
        };
        let (copies, geometry, bleed) = (batch.pieces.len(), geometry.clone(), geometry.bleed);
        let whole = Self {
            id: 0,
            batch: 0,
            copies,
            geometry,
            source,
            part: None,
            bleed,
            cell: source,
            has_outer_bleed: false,
            overhang: half_gap,
            tiling,
            folded,
        };

        let spare = |room: &Size| {
            ((room.w - source.w) / 2.0).min((room.h - source.h) / 2.0 / whole.vertical_growth())
        };
        let spare = rooms.iter().map(spare).reduce(Length::max)?;
        if Length::ZERO.fits(spare * 2.0 * whole.vertical_growth()) {
            return Some(vec![whole.with_room(
                spare.max(Length::ZERO),
                &rooms,
                print,
            )]);
        }
        // Parts leave room for the sheet's label, unless that makes more of them.
        let shorter = rooms.iter().map(|room| Size {
            h: room.h - LABEL_HEIGHT,
            ..*room
        });
        let narrower = rooms.iter().map(|room| Size {
            w: room.w - LABEL_HEIGHT,
            ..*room
        });
        let rooms: Vec<_> = shorter
            .chain(narrower)
            .chain(rooms.iter().copied())
            .collect();
        let parts = split::split(&whole.geometry, &rooms, print.flaps, splitting)?;
        let cutout = |part: Part| Self {
            source: part.source(),
            cell: part.cell().grown(half_gap),
            bleed: part.bleed(),
            tiling: Tiling::Grid,
            part: Some(part),
            ..whole.clone()
        };
        Some(parts.into_iter().map(cutout).collect())
    }

    /// Adds the blank that bleed and marks need, but no more than `spare`, so that a piece which
    /// fits the paper stays whole.
    fn with_room(self, spare: Length, rooms: &[Size], print: &Print) -> Self {
        let sheets = |blank| {
            let holds = rooms
                .iter()
                .map(|room| lattice::capacity(self.padded(blank).size(), self.tiling, *room));
            self.copies.div_ceil(holds.max().unwrap_or(0).max(1))
        };
        let (bleed, half_gap) = (self.bleed.min(spare), self.overhang);
        let is_plain = matches!(self.geometry.outline.shape, Shape::Rect { .. })
            && self.geometry.folds.is_empty();
        if print.bleed == Bleed::Outer && is_plain {
            return Self {
                bleed,
                cell: self.source.grown(half_gap),
                has_outer_bleed: bleed > Length::ZERO,
                overhang: half_gap - bleed,
                ..self
            };
        }
        let is_spacing_stated = print.grid.is_some() || half_gap > Length::ZERO;
        let wanted = match self.geometry.outline.shape {
            _ if !self.geometry.folds.is_empty() => FOLD_CLEARANCE,
            Shape::Polygon(_) | Shape::Drawn(_) => CLEARANCE,
            Shape::Circle
                if !is_spacing_stated && sheets(bleed.max(CLEARANCE)) == sheets(bleed) =>
            {
                CLEARANCE
            }
            _ => Length::ZERO,
        };
        let blank = bleed.max(wanted).min(spare);
        // The gap round a hexagon is not equally wide each way, so it stays inside the print area.
        let (blank, overhang) = match self.geometry.outline.shape {
            Shape::Hex => ((blank + half_gap).min(spare), Length::ZERO),
            _ => (blank + half_gap, half_gap),
        };
        Self {
            bleed,
            cell: self.padded(blank),
            overhang,
            ..self
        }
    }

    /// The bounding box of the outline once every side has moved out by `blank`.
    fn padded(&self, blank: Length) -> Rect {
        let (wide, tall) = (
            self.source.grown(blank),
            self.source.grown(blank * self.vertical_growth()),
        );
        Rect {
            y: tall.y,
            h: tall.h,
            ..wide
        }
    }

    /// How far the top of the outline moves when its sides move by 1.
    fn vertical_growth(&self) -> f64 {
        if self.geometry.outline.shape == Shape::Hex {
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
