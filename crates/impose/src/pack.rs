//! Shares cutouts out among sheets, largest first, so that straight cuts can always part them.

use std::cmp::Ordering;
use std::sync::Arc;

use punchboard_base::units::{Length, Rect, Size};

use crate::bed::Bed;
use crate::lattice::Block;
use crate::{Cutout, lattice};

/// How many sheets, and how many gaps on each, are kept for later pieces. This keeps packing linear.
const REMEMBERED: usize = 48;

/// How freely pieces go into the gaps on other pieces' sheets.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// Those that do not fill a sheet, and only all on the same one.
    Together,
    /// Those that do not fill a sheet.
    Remainders,
    /// Any, before they get a sheet of their own.
    Everywhere,
}

/// A packed sheet, whose pieces still lie against the top left corner of its bed.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub bed: Bed,
    /// Each with the id of its cutout.
    pub blocks: Vec<(usize, Block)>,
    /// What would be left of the bed if the first cutout filled it.
    pub slack_when_full: Size,
}

/// A sheet that may take more.
struct Open {
    draft: usize,
    /// Smallest first.
    gaps: Vec<Rect>,
}

struct Packer<'a> {
    beds: &'a [Bed],
    drafts: Vec<Draft>,
    open: Vec<Open>,
    /// A gap narrower than this holds nothing.
    narrowest: Length,
}

/// The sheets, in the order of the first cutout on each.
pub fn pack(cutouts: &[Arc<Cutout>], beds: &[Bed], sharing: Sharing) -> Vec<Draft> {
    let narrowest = cutouts
        .iter()
        .map(|cutout| cutout.cell.w.min(cutout.cell.h))
        .reduce(Length::min);
    let mut packer = Packer {
        beds,
        drafts: vec![],
        open: vec![],
        narrowest: narrowest.unwrap_or_default(),
    };
    let mut by_size: Vec<_> = cutouts.iter().collect();
    by_size.sort_by(|a, b| by_area(&b.cell, &a.cell));
    by_size
        .into_iter()
        .for_each(|cutout| packer.add(cutout, sharing));
    packer.drafts.sort_by_key(|draft| draft.blocks[0].0);
    packer.drafts
}

fn by_area(a: &Rect, b: &Rect) -> Ordering {
    a.size().area().total_cmp(&b.size().area())
}

fn fill(cutout: &Cutout, room: Rect, wanted: usize) -> Vec<Block> {
    lattice::fill(cutout.cell.size(), cutout.weave, room, wanted)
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
        let beds = self
            .beds
            .iter()
            .filter(|bed| bed.fold.is_some() == cutout.folded);
        let beds = beds.map(|bed| (*bed, holds(cutout, bed.area, usize::MAX)));
        let (bed, capacity) = beds
            .rev()
            .max_by_key(|(_, capacity)| *capacity)
            .expect("a cutout has a bed");
        assert!(capacity > 0, "a cutout is made to fit a bed");

        let mut left = cutout.copies;
        if sharing == Sharing::Everywhere {
            left = self.scatter(cutout, left);
        }
        while left >= capacity {
            self.start_sheet(cutout, bed, capacity);
            left -= capacity;
        }
        if left == 0 {
            return;
        }
        let takes = |open: &Open| self.takes(open, cutout, left);
        if let Some(open) = self.open.iter().rposition(|open| takes(open) >= left) {
            self.top_up(open, cutout, left);
        } else if sharing == Sharing::Remainders
            && self.open.iter().map(takes).sum::<usize>() >= left
        {
            self.scatter(cutout, left);
        } else {
            self.start_sheet(cutout, bed, left);
        }
    }

    fn suits(&self, open: &Open, cutout: &Cutout) -> bool {
        self.drafts[open.draft].bed.fold.is_some() == cutout.folded
    }

    /// How many copies a sheet's gaps take, counting no further than needed for `wanted`.
    fn takes(&self, open: &Open, cutout: &Cutout, wanted: usize) -> usize {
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
    fn scatter(&mut self, cutout: &Cutout, count: usize) -> usize {
        (0..self.open.len())
            .rev()
            .fold(count, |left, open| self.top_up(open, cutout, left))
    }

    /// Fills gaps on one sheet, and says how many copies are left.
    fn top_up(&mut self, open: usize, cutout: &Cutout, mut left: usize) -> usize {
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
            self.lay(open, cutout, &blocks);
            left -= count;
        }
        left
    }

    fn start_sheet(&mut self, cutout: &Cutout, bed: Bed, count: usize) {
        let mut slack = bed.area.size();
        for end in fill(cutout, bed.area, usize::MAX)
            .iter()
            .filter(|block| block.count > 0)
            .map(Block::end)
        {
            slack = Size::new(
                slack.w.min(bed.area.right() - end.x),
                slack.h.min(bed.area.bottom() - end.y),
            );
        }
        self.open.retain(|open| !open.gaps.is_empty());
        if self.open.len() >= REMEMBERED {
            let largest_gap = |open: &usize| {
                self.open[*open]
                    .gaps
                    .last()
                    .map_or(0, |gap| gap.size().area() as u64)
            };
            self.open
                .remove((0..self.open.len()).min_by_key(largest_gap).unwrap_or(0));
        }
        self.open.push(Open {
            draft: self.drafts.len(),
            gaps: Vec::new(),
        });
        self.drafts.push(Draft {
            bed,
            blocks: Vec::with_capacity(1),
            slack_when_full: slack,
        });
        self.lay(self.open.len() - 1, cutout, &fill(cutout, bed.area, count));
    }

    fn lay(&mut self, open: usize, cutout: &Cutout, blocks: &[Block]) {
        let Open { draft, gaps } = &mut self.open[open];
        let used = blocks.iter().filter(|block| block.count > 0);
        self.drafts[*draft]
            .blocks
            .extend(used.map(|block| (cutout.id, *block)));
        gaps.extend(
            blocks
                .iter()
                .flat_map(Block::leftovers)
                .filter(|gap| self.narrowest.fits(gap.w.min(gap.h))),
        );
        gaps.sort_by(by_area);
        gaps.drain(..gaps.len().saturating_sub(REMEMBERED));
    }
}
