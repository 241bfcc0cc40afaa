//! Shares cutouts out among sheets, largest first, so that straight cuts can always part them.

use std::cmp::Ordering;
use std::sync::Arc;

use punchboard_base::units::{Length, Rect, Size};

use crate::cutout::Cutout;
use crate::lattice::{self, CellBlock};
use crate::print_area::PrintArea;

/// How many sheets, and how many gaps on each, are kept for later pieces. This keeps packing
/// linear.
const MOST_OPEN: usize = 48;

/// How freely pieces go into the gaps on other pieces' sheets.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// Copies that are left over from full sheets go into gaps, if one sheet takes them all.
    Together,
    /// Copies that are left over from full sheets go into gaps on any sheets.
    Remainders,
    /// All copies go into gaps before they get a sheet of their own.
    Everywhere,
}

/// A packed sheet, whose pieces still lie against the top left corner of its print area.
#[derive(Clone, Debug, PartialEq)]
pub struct PackedSheet {
    pub print_area: PrintArea,
    /// Each block of cells, with the id of its cutout.
    pub blocks: Vec<(usize, CellBlock)>,
    /// What would be left of the print area if the first cutout filled it.
    pub slack_when_full: Size,
}

/// A sheet that may take more pieces.
struct OpenSheet {
    sheet: usize,
    /// The empty areas, smallest first.
    gaps: Vec<Rect>,
}

struct Packer<'a> {
    print_areas: &'a [PrintArea],
    sheets: Vec<PackedSheet>,
    open: Vec<OpenSheet>,
    /// A gap narrower than this holds nothing.
    narrowest: Length,
}

/// The sheets, in the order of the first cutout on each.
pub fn pack(
    cutouts: &[Arc<Cutout>],
    print_areas: &[PrintArea],
    sharing: Sharing,
) -> Vec<PackedSheet> {
    let narrowest = cutouts
        .iter()
        .map(|cutout| cutout.cell.w.min(cutout.cell.h))
        .reduce(Length::min);
    let mut packer = Packer {
        print_areas,
        sheets: vec![],
        open: vec![],
        narrowest: narrowest.unwrap_or_default(),
    };
    let mut by_size: Vec<_> = cutouts.iter().collect();
    by_size.sort_by(|a, b| by_area(&b.cell, &a.cell));
    by_size
        .into_iter()
        .for_each(|cutout| packer.add(cutout, sharing));
    packer.sheets.sort_by_key(|sheet| sheet.blocks[0].0);
    packer.sheets
}

fn by_area(a: &Rect, b: &Rect) -> Ordering {
    a.size().area().total_cmp(&b.size().area())
}

fn fill(cutout: &Cutout, room: Rect, wanted: usize) -> Vec<CellBlock> {
    lattice::fill(cutout.cell.size(), cutout.tiling, room, wanted)
}

/// How many copies a room takes, up to `wanted`.
fn holds(cutout: &Cutout, room: Rect, wanted: usize) -> usize {
    let fits = |cell: Size| cell.w.fits(room.w) && cell.h.fits(room.h);
    let cell = cutout.cell.size();
    if fits(cell) || fits(cell.turned()) {
        lattice::count(&fill(cutout, room, wanted))
    } else {
        0
    }
}

impl Packer<'_> {
    fn add(&mut self, cutout: &Cutout, sharing: Sharing) {
        let print_areas = self
            .print_areas
            .iter()
            .filter(|print_area| print_area.fold.is_some() == cutout.folded);
        let print_areas = print_areas
            .map(|print_area| (*print_area, holds(cutout, print_area.bounds, usize::MAX)));
        let (print_area, capacity) = print_areas
            .rev()
            .max_by_key(|(_, capacity)| *capacity)
            .expect("a cutout has a print area");
        assert!(capacity > 0, "a cutout is made to fit a print area");

        let mut left = cutout.copies;
        if sharing == Sharing::Everywhere {
            left = self.fill_any_gaps(cutout, left);
        }
        while left >= capacity {
            self.start_sheet(cutout, print_area, capacity);
            left -= capacity;
        }
        if left == 0 {
            return;
        }
        let takes = |open: &OpenSheet| self.takes(open, cutout, left);
        if let Some(open) = self.open.iter().rposition(|open| takes(open) >= left) {
            self.fill_gaps(open, cutout, left);
        } else if sharing == Sharing::Remainders
            && self.open.iter().map(takes).sum::<usize>() >= left
        {
            self.fill_any_gaps(cutout, left);
        } else {
            self.start_sheet(cutout, print_area, left);
        }
    }

    fn suits(&self, open: &OpenSheet, cutout: &Cutout) -> bool {
        self.sheets[open.sheet].print_area.fold.is_some() == cutout.folded
    }

    /// How many copies a sheet's gaps take, counting no further than needed for `wanted`.
    fn takes(&self, open: &OpenSheet, cutout: &Cutout, wanted: usize) -> usize {
        if self.suits(open, cutout) {
            open.gaps
                .iter()
                .map(|gap| holds(cutout, *gap, wanted))
                .sum()
        } else {
            0
        }
    }

    /// Fills gaps on any sheet, and says how many copies are left.
    fn fill_any_gaps(&mut self, cutout: &Cutout, count: usize) -> usize {
        (0..self.open.len())
            .rev()
            .fold(count, |left, open| self.fill_gaps(open, cutout, left))
    }

    /// Fills gaps on one sheet, and says how many copies are left.
    fn fill_gaps(&mut self, open: usize, cutout: &Cutout, mut left: usize) -> usize {
        while left > 0 && self.suits(&self.open[open], cutout) {
            let gaps = &mut self.open[open].gaps;
            let fullest = gaps
                .iter()
                .map(|gap| holds(cutout, *gap, left))
                .enumerate()
                .rev();
            let Some((gap, count @ 1..)) = fullest.max_by_key(|(_, count)| *count) else {
                break;
            };
            let blocks = fill(cutout, gaps.remove(gap), count);
            self.add_blocks(open, cutout, &blocks);
            left -= count;
        }
        left
    }

    fn start_sheet(&mut self, cutout: &Cutout, print_area: PrintArea, count: usize) {
        let mut slack = print_area.bounds.size();
        for end in fill(cutout, print_area.bounds, usize::MAX)
            .iter()
            .filter(|block| block.count > 0)
            .map(CellBlock::end)
        {
            slack = Size::new(
                slack.w.min(print_area.bounds.right() - end.x),
                slack.h.min(print_area.bounds.bottom() - end.y),
            );
        }
        self.open.retain(|open| !open.gaps.is_empty());
        if self.open.len() >= MOST_OPEN {
            let largest_gap = |open: &usize| {
                self.open[*open]
                    .gaps
                    .last()
                    .map_or(0, |gap| gap.size().area() as u64)
            };
            self.open
                .remove((0..self.open.len()).min_by_key(largest_gap).unwrap_or(0));
        }
        self.open.push(OpenSheet {
            sheet: self.sheets.len(),
            gaps: Vec::new(),
        });
        self.sheets.push(PackedSheet {
            print_area,
            blocks: Vec::with_capacity(1),
            slack_when_full: slack,
        });
        self.add_blocks(
            self.open.len() - 1,
            cutout,
            &fill(cutout, print_area.bounds, count),
        );
    }

    fn add_blocks(&mut self, open: usize, cutout: &Cutout, blocks: &[CellBlock]) {
        let OpenSheet { sheet, gaps } = &mut self.open[open];
        let used = blocks.iter().filter(|block| block.count > 0);
        self.sheets[*sheet]
            .blocks
            .extend(used.map(|block| (cutout.id, *block)));
        gaps.extend(
            blocks
                .iter()
                .flat_map(CellBlock::leftovers)
                .filter(|gap| self.narrowest.fits(gap.w.min(gap.h))),
        );
        gaps.sort_by(by_area);
        gaps.drain(..gaps.len().saturating_sub(MOST_OPEN));
    }
}
