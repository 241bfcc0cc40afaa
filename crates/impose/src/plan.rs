//! Chooses the packing that takes the least paper, and gives each piece its slot.

use std::sync::Arc;

use punchboard_base::limits;
use punchboard_base::piece::PieceId;

use crate::batch::Batch;
use crate::cutout::Cutout;
use crate::fixed_grid;
use crate::pack::{self, Sharing};
use crate::print::Print;
use crate::print_area::{PrintArea, print_areas};
use crate::remedies::explain_no_fit;
use crate::sheet_layout::SheetLayout;
use crate::slot::Slot;
use crate::split::Splitting;

/// Where every piece lies. Sheets that are laid out alike share one layout.
pub struct Plan {
    pub layouts: Vec<SheetLayout>,
    pub sheets: Vec<Sheet>,
    /// The piece in each slot of each sheet in turn.
    pub(crate) pieces: Vec<PieceId>,
}

/// One sheet of paper.
#[derive(Clone, Copy)]
pub struct Sheet {
    /// The index of its layout in the plan.
    pub layout: usize,
    first_piece: usize,
}

impl Plan {
    /// The plan that takes the fewest sheets, unless a tidier one takes hardly more.
    ///
    /// The error says what would work.
    pub fn new(batches: &[Batch], print: &Print) -> Result<Self, String> {
        print.check()?;
        // Without back pages, their offset and skew take no room.
        let mut print = print.clone();
        if !batches.iter().any(|batch| batch.geometry.two_sided) {
            (print.back_offset, print.back_skew) = Default::default();
        }
        let print = &print;
        let print_areas = print_areas(print)?;
        let mut choices = vec![cutouts(batches, &print_areas, print, Splitting::Even)?];
        if let Some(lines) = print.grid {
            let layouts = fixed_grid::layouts(batches, &choices[0], &print_areas, lines, print)?;
            return Ok(Self::assign_pieces(batches, choices[0].len(), layouts));
        }
        if choices[0].iter().any(|cutout| cutout.part.is_some()) {
            choices.push(cutouts(batches, &print_areas, print, Splitting::Greedy)?);
        }
        // Spreading a component over other components' sheets must save more than one sheet in ten.
        let ways = [
            (Sharing::Together, 9),
            (Sharing::Remainders, 9),
            (Sharing::Everywhere, 10),
        ];
        let ways = ways
            .into_iter()
            .flat_map(|way| choices.iter().map(move |cutouts| (way, cutouts)));
        let packed = ways.map(|((sharing, weight), cutouts)| {
            (pack::pack(cutouts, &print_areas, sharing), weight, cutouts)
        });
        let best = packed.min_by_key(|(sheets, weight, _)| sheets.len() * weight);
        let (sheets, _, cutouts) = best.expect("there is a way to pack");
        let runs = sheets.chunk_by(|a, b| a == b);
        let layouts = runs.map(|run| (SheetLayout::new(&run[0], cutouts, print), run.len()));
        Ok(Self::assign_pieces(batches, cutouts.len(), layouts))
    }

    /// Puts each batch's pieces into its slots, in reading order. Each layout comes with its number
    /// of sheets.
    fn assign_pieces(
        batches: &[Batch],
        cutout_count: usize,
        layouts: impl IntoIterator<Item = (SheetLayout, usize)>,
    ) -> Self {
        let mut plan = Self {
            layouts: Vec::new(),
            sheets: Vec::new(),
            pieces: Vec::new(),
        };
        let mut assigned = vec![0; cutout_count];
        for (layout, sheets) in layouts {
            for _ in 0..sheets {
                plan.sheets.push(Sheet {
                    layout: plan.layouts.len(),
                    first_piece: plan.pieces.len(),
                });
                for Slot { cutout, .. } in &layout.slots {
                    plan.pieces
                        .push(batches[cutout.batch].pieces[assigned[cutout.id]]);
                    assigned[cutout.id] += 1;
                }
            }
            plan.layouts.push(layout);
        }
        plan
    }

    /// What lies on the front of a sheet.
    pub fn contents(&self, sheet: Sheet) -> impl Iterator<Item = (PieceId, &Slot)> + Clone {
        self.pieces[sheet.first_piece..]
            .iter()
            .copied()
            .zip(&self.layouts[sheet.layout].slots)
    }
}

/// Every whole piece or part that is to be cut, batch by batch.
fn cutouts(
    batches: &[Batch],
    print_areas: &[PrintArea],
    print: &Print,
    splitting: Splitting,
) -> Result<Vec<Arc<Cutout>>, String> {
    let (mut all, mut slots) = (Vec::new(), 0);
    for (index, batch) in batches
        .iter()
        .enumerate()
        .filter(|(_, batch)| !batch.pieces.is_empty())
    {
        let cutouts = Cutout::of(batch, print_areas, print, splitting)
            .ok_or_else(|| explain_no_fit(batch, print))?;
        slots += cutouts.len() * batch.pieces.len();
        if slots > limits::PARTS {
            return Err(format!(
                "with {}, the kit has more than {} parts on {} paper; use larger paper, \
                 or print fewer pieces with --only",
                batch.name,
                limits::PARTS,
                print.paper_name()
            ));
        }
        for cutout in cutouts {
            all.push(Arc::new(Cutout {
                id: all.len(),
                batch: index,
                ..cutout
            }));
        }
    }
    Ok(all)
}
