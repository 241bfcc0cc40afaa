//! Shares cutouts out among sheets, largest first, so that straight cuts can always part them.

use std::cmp::Ordering;
use std::sync::Arc;

use punchboard_base::units::{Length, Point, Rect, Size};
use rustc_hash::FxHashMap;

use crate::cutout::Cutout;
use crate::lattice::{self, CellBlock, Tiling};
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
    /// The print area, grown by `overhang`.
    pub print_area: PrintArea,
    /// That of its first cutout.
    pub overhang: Length,
    /// Each block of cells, with the id of its cutout.
    pub blocks: Vec<(usize, CellBlock)>,
    /// What would be left of the print area if the first cutout filled it.
    pub slack_when_full: Size,
    /// The bottom right corner of the box round the cells of every sheet in its stack. The sheets
    /// of a stack are all moved alike, so that they can be cut at once.
    pub stack_end: Point,
}

impl PackedSheet {
    /// The bottom right corner of the box round its cells.
    pub fn end(&self) -> Point {
        let ends = self.blocks.iter().map(|(_, block)| block.end());
        ends.fold(Point::default(), further)
    }
}

fn further(a: Point, b: Point) -> Point {
    Point::new(a.x.max(b.x), a.y.max(b.y))
}

/// Whole pieces whose cells are alike lie on the same grid, and their sheets make one stack.
#[derive(PartialEq, Eq, Hash)]
struct StackKey {
    /// The cell's sides and its overhang.
    micrometres: [i64; 3],
    tiling: Tiling,
    folded: bool,
}

impl StackKey {
    /// The parts of large pieces belong to no stack.
    fn of(cutout: &Cutout) -> Option<Self> {
        if cutout.part.is_some() {
            return None;
        }
        let sides = [cutout.cell.w, cutout.cell.h, cutout.overhang];
        Some(Self {
            micrometres: sides.map(|side| (side.to_mm() * 1000.0).round() as i64),
            tiling: cutout.tiling,
            folded: cutout.folded,
        })
    }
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
    /// How many pieces each stack has.
    stack_sizes: FxHashMap<StackKey, usize>,
    /// Whether the cutout that is being added is turned in gaps that would also hold it upright.
    prefers_turned: bool,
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
    let mut stack_sizes = FxHashMap::default();
    for cutout in cutouts {
        if let Some(key) = StackKey::of(cutout) {
            *stack_sizes.entry(key).or_default() += cutout.copies;
        }
    }
    let mut packer = Packer {
        print_areas,
        sheets: vec![],
        open: vec![],
        narrowest: narrowest.unwrap_or_default(),
        stack_sizes,
        prefers_turned: false,
    };
    let mut by_size: Vec<_> = cutouts.iter().collect();
    by_size.sort_by(|a, b| by_area(&b.cell, &a.cell));
    by_size
        .into_iter()
        .for_each(|cutout| packer.add(cutout, sharing));
    packer.sheets.sort_by_key(|sheet| sheet.blocks[0].0);
    share_stack_ends(&mut packer.sheets, cutouts);
    packer.sheets
}

fn share_stack_ends(sheets: &mut [PackedSheet], cutouts: &[Arc<Cutout>]) {
    let key = |sheet: &PackedSheet| StackKey::of(&cutouts[sheet.blocks[0].0]);
    let mut ends = FxHashMap::default();
    for sheet in sheets.iter() {
        if let Some(key) = key(sheet) {
            let end = ends.entry(key).or_default();
            *end = further(*end, sheet.end());
        }
    }
    for sheet in sheets {
        sheet.stack_end = key(sheet).map_or_else(|| sheet.end(), |key| ends[&key]);
    }
}

fn by_area(a: &Rect, b: &Rect) -> Ordering {
    a.size().area().total_cmp(&b.size().area())
}

fn fill(cutout: &Cutout, room: Rect, wanted: usize, turned: bool) -> Vec<CellBlock> {
    lattice::fill(cutout.cell.size(), cutout.tiling, room, wanted, turned)
}

/// How many copies a room takes, up to `wanted`.
fn holds(cutout: &Cutout, room: Rect, wanted: usize) -> usize {
    let fits = |cell: Size| cell.w.fits(room.w) && cell.h.fits(room.h);
    let cell = cutout.cell.size();
    if fits(cell) || fits(cell.turned()) {
        lattice::count(&fill(cutout, room, wanted, false))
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
            .map(|print_area| PrintArea {
                bounds: print_area.bounds.grown(cutout.overhang),
                ..*print_area
            })
            .map(|print_area| (print_area, holds(cutout, print_area.bounds, usize::MAX)));
        let (print_area, capacity) = print_areas
            .rev()
            .max_by_key(|(_, capacity)| *capacity)
            .expect("a cutout has a print area");
        assert!(capacity > 0, "a cutout is made to fit a print area");

        let full = fill(cutout, print_area.bounds, usize::MAX, false);
        let fills_a_sheet =
            StackKey::of(cutout).is_some_and(|key| self.stack_sizes[&key] >= capacity);
        self.prefers_turned = fills_a_sheet && full[0].turned;

        let mut left = cutout.copies;
        if sharing == Sharing::Everywhere {
            left = self.fill_any_gaps(cutout, left);
        }
        while left >= capacity {
            self.start_sheet(cutout, print_area, &full, &full);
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
            // Pieces that fill other sheets keep the same grid. A few alone stay upright if they
            // can.
            let blocks = if fills_a_sheet {
                lattice::first_cells(full.clone(), left)
            } else {
                fill(cutout, print_area.bounds, left, false)
            };
            self.start_sheet(cutout, print_area, &full, &blocks);
        }
    }

    fn suits(&self, open: &OpenSheet, cutout: &Cutout) -> bool {
        let sheet = &self.sheets[open.sheet];
        sheet.print_area.fold.is_some() == cutout.folded && sheet.overhang.fits(cutout.overhang)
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
            let blocks = fill(cutout, gaps.remove(gap), count, self.prefers_turned);
            self.add_blocks(open, cutout, &blocks);
            left -= count;
        }
        left
    }

    /// Starts a sheet with `blocks`. `full` is how the cutout would fill it.
    fn start_sheet(
        &mut self,
        cutout: &Cutout,
        print_area: PrintArea,
        full: &[CellBlock],
        blocks: &[CellBlock],
    ) {
        let mut slack = print_area.bounds.size();
        for end in full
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
            overhang: cutout.overhang,
            blocks: Vec::with_capacity(1),
            slack_when_full: slack,
            stack_end: Point::default(),
        });
        self.add_blocks(self.open.len() - 1, cutout, blocks);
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
