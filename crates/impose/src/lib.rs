//! Lays pieces out on sheets. This is pure geometry: it never sees art.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

mod bed;
mod contour;
mod cutout;
mod lattice;
mod layout;
mod marks;
mod obstacles;
mod pack;
mod print;
mod split;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use punchboard_base::limits;
use punchboard_base::outline::Outline;
use punchboard_base::piece::{PieceId, Seams};
use punchboard_base::units::{Length, Point, mm};

pub use self::bed::{Flip, REGISTRATION_INSET};
pub use self::contour::{Cut, Toolpath};
pub use self::cutout::Cutout;
pub use self::layout::{Layout, Slot, Strip};
pub use self::marks::{LINE_WIDTH, Marks};
use self::pack::{Draft, Sharing};
pub use self::print::{Hexes, PAPERS, Print, Sides, offset, paper};
use self::split::Splitting;
pub use self::split::{Join, Part};

/// All that the sheets need to know about a piece.
#[derive(Clone, Debug)]
pub struct Form {
    pub outline: Outline,
    pub bleed: Length,
    pub seams: Seams,
    pub folds: Vec<[Point; 2]>,
    pub slits: Vec<[Point; 2]>,
    pub two_sided: bool,
}

/// Pieces of one form, in reading order.
#[derive(Clone, Debug)]
pub struct Batch {
    /// What an error calls them.
    pub name: String,
    pub form: Arc<Form>,
    pub pieces: Vec<PieceId>,
}

/// Where every piece lies. Sheets that are laid out alike share one layout.
pub struct Plan {
    pub layouts: Vec<Layout>,
    pub sheets: Vec<Sheet>,
    /// The piece in each slot of each sheet in turn.
    pieces: Vec<PieceId>,
}

/// One sheet of paper.
#[derive(Clone, Copy)]
pub struct Sheet {
    /// Its place among the plan's layouts.
    pub layout: usize,
    first_piece: usize,
}

impl Plan {
    /// The plan that takes the fewest sheets, unless a tidier one takes hardly more.
    ///
    /// The error says what would work.
    pub fn new(batches: &[Batch], print: &Print) -> Result<Self, String> {
        print.check()?;
        let beds = bed::beds(print)?;
        let mut choices = vec![cutouts(batches, &beds, print, Splitting::Even)?];
        if choices[0].iter().any(|cutout| cutout.part.is_some()) {
            choices.push(cutouts(batches, &beds, print, Splitting::Greedy)?);
        }
        // Strewing a component over other components' sheets must save more than one sheet in ten.
        let ways = [
            (Sharing::Together, 9),
            (Sharing::Remainders, 9),
            (Sharing::Everywhere, 10),
        ];
        let ways = ways
            .into_iter()
            .flat_map(|way| choices.iter().map(move |cutouts| (way, cutouts)));
        let packed = ways.map(|((sharing, weight), cutouts)| {
            (pack::pack(cutouts, &beds, sharing), weight, cutouts)
        });
        let best = packed.min_by_key(|(drafts, weight, _)| drafts.len() * weight);
        let (drafts, _, cutouts) = best.expect("there is a way to pack");
        Ok(Self::deal(batches, cutouts, &drafts, print))
    }

    /// Deals each batch's pieces into its slots, in reading order.
    fn deal(batches: &[Batch], cutouts: &[Arc<Cutout>], drafts: &[Draft], print: &Print) -> Self {
        let mut plan = Self {
            layouts: Vec::new(),
            sheets: Vec::new(),
            pieces: Vec::new(),
        };
        let mut dealt = vec![0; cutouts.len()];
        for (index, draft) in drafts.iter().enumerate() {
            if index == 0 || *draft != drafts[index - 1] {
                plan.layouts.push(Layout::new(draft, cutouts, print));
            }
            let layout = plan.layouts.len() - 1;
            plan.sheets.push(Sheet {
                layout,
                first_piece: plan.pieces.len(),
            });
            for Slot { cutout, .. } in &plan.layouts[layout].slots {
                plan.pieces
                    .push(batches[cutout.batch].pieces[dealt[cutout.id]]);
                dealt[cutout.id] += 1;
            }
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
    beds: &[bed::Bed],
    print: &Print,
    splitting: Splitting,
) -> Result<Vec<Arc<Cutout>>, String> {
    let (mut all, mut slots) = (Vec::new(), 0);
    for (index, batch) in batches
        .iter()
        .enumerate()
        .filter(|(_, batch)| !batch.pieces.is_empty())
    {
        let cutouts =
            Cutout::of(batch, beds, print, splitting).ok_or_else(|| unfit(batch, print))?;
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

/// Says why a batch cannot be laid out, with the remedies that do work when they are tried.
fn unfit(batch: &Batch, print: &Print) -> String {
    let works = |print: Print| {
        bed::beds(&print)
            .is_ok_and(|beds| Cutout::of(batch, &beds, &print, Splitting::Greedy).is_some())
    };
    let mut remedies = Vec::new();
    if let Some((name, _)) = PAPERS.iter().find(|(_, paper)| {
        works(Print {
            paper: *paper,
            ..*print
        })
    }) {
        remedies.push(format!("`--paper {}`", name.to_lowercase()));
    } else {
        let steps = (1..).map(|step| print.paper.rect().grown(mm(5.0) * f64::from(step)).size());
        let mut larger = steps.take_while(|paper| paper.h <= limits::SIDE);
        let paper = larger.find(|paper| {
            works(Print {
                paper: *paper,
                ..*print
            })
        });
        remedies.extend(paper.map(|size| {
            format!(
                "`--paper {}x{}mm`",
                size.w.rounded_mm(),
                size.h.rounded_mm()
            )
        }));
    }
    let mut narrower = (0..=(print.margin.to_mm() * 2.0) as u32)
        .rev()
        .map(|halves| f64::from(halves) / 2.0);
    let margin = narrower.find(|margin| {
        works(Print {
            margin: mm(*margin),
            ..*print
        })
    });
    remedies.extend(margin.map(|margin| format!("`--margin {margin}mm`")));
    let changes = [
        (
            "`--sides long`",
            Print {
                sides: Sides::Long,
                ..*print
            },
        ),
        (
            "no `--flaps`",
            Print {
                flaps: false,
                ..*print
            },
        ),
        (
            "no `--registration`",
            Print {
                registration: false,
                ..*print
            },
        ),
    ];
    remedies.extend(
        changes
            .into_iter()
            .filter(|(_, print)| works(print.clone()))
            .map(|(name, _)| name.into()),
    );
    if batch.form.seams != Seams::default() {
        remedies.push("`seams` that lie closer together".to_owned());
    }
    format!(
        "{} ({}) cannot be split to fit {} paper with a margin of {}; it would work with {}",
        batch.name,
        batch.form.outline.size,
        print.paper_name(),
        print.margin,
        remedies.join(", or ")
    )
}
