//! Fills a rectangle with equal cells, so that straight cuts can still part it from its neighbours.

use punchboard_base::units::{Length, Point, Rect, Size};

/// How equal cells lie next to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tiling {
    Grid,
    /// Hexagons that touch at their corners, so that every side lies on a line that crosses no
    /// hexagon.
    Straight,
    /// Hexagons that share their sides.
    Honeycomb,
}

/// Equal cells in lines, from the top left corner of a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellBlock {
    pub room: Rect,
    pub turned: bool,
    pub count: usize,
    /// The size of a cell as it lies on the page.
    cell: Size,
    tiling: Tiling,
}

/// How many `step`s fit a length.
fn steps(length: Length, step: Length) -> usize {
    ((length + Length::TOLERANCE) / step) as usize
}

impl CellBlock {
    /// A block of as many cells as fit.
    fn full(cell: Size, tiling: Tiling, turned: bool, room: Rect) -> Self {
        let block = Self {
            room,
            turned,
            count: 0,
            cell: if turned { cell.turned() } else { cell },
            tiling,
        };
        let (room, cell) = (block.along(room.size()), block.along(block.cell));
        let lines = if cell.h.fits(room.h) {
            steps(room.h - cell.h, block.pitch()) + 1
        } else {
            0
        };
        let (even, odd) = block.per_line();
        Self {
            count: lines.div_ceil(2) * even + lines / 2 * odd,
            ..block
        }
    }

    /// Converts between the page's axes and those in which the lines are horizontal.
    fn along(&self, size: Size) -> Size {
        let upright = match self.tiling {
            Tiling::Grid => false,
            Tiling::Straight => !self.turned,
            Tiling::Honeycomb => self.turned,
        };
        if upright { size.turned() } else { size }
    }

    /// The distance between lines.
    fn pitch(&self) -> Length {
        self.along(self.cell).h
            * if self.tiling == Tiling::Honeycomb {
                0.75
            } else {
                1.0
            }
    }

    /// How far every second line is moved along.
    fn stagger(&self) -> Length {
        if self.tiling == Tiling::Grid {
            Length::ZERO
        } else {
            self.along(self.cell).w / 2.0
        }
    }

    /// How many cells the first line holds, and how many the second.
    fn per_line(&self) -> (usize, usize) {
        let (room, cell) = (self.along(self.room.size()).w, self.along(self.cell).w);
        (steps(room, cell), steps(room - self.stagger(), cell))
    }

    /// Where a cell lies.
    pub fn cell(&self, index: usize) -> Rect {
        let (even, odd) = self.per_line();
        let (pair, place) = (index / (even + odd), index % (even + odd));
        let (line, place, start) = if place < even {
            (pair * 2, place, Length::ZERO)
        } else {
            (pair * 2 + 1, place - even, self.stagger())
        };
        let at = self.along(Size::new(
            start + self.along(self.cell).w * place as f64,
            self.pitch() * line as f64,
        ));
        Rect::new(
            self.room.x + at.w,
            self.room.y + at.h,
            self.cell.w,
            self.cell.h,
        )
    }

    /// The bottom right corner of the box round its cells, of which it must have one.
    pub fn end(&self) -> Point {
        let (even, odd) = self.per_line();
        let outermost =
            [even, even + odd, self.count].map(|count| self.cell(count.min(self.count) - 1));
        let furthest = |side: fn(Rect) -> Length| {
            outermost
                .into_iter()
                .map(side)
                .fold(Length::ZERO, Length::max)
        };
        Point::new(furthest(Rect::right), furthest(Rect::bottom))
    }

    /// What is left of its room, in rectangles that straight cuts set free.
    pub fn leftovers(&self) -> Vec<Rect> {
        if self.count == 0 {
            return vec![self.room];
        }
        let (room, end, last) = (self.room, self.end(), self.cell(self.count - 1));
        let right = Rect {
            x: end.x,
            w: room.right() - end.x,
            ..room
        };
        let below = Rect {
            y: end.y,
            h: room.bottom() - end.y,
            ..room
        };
        let mut left = if right.size().area() > below.size().area() {
            vec![
                right,
                Rect {
                    w: end.x - room.x,
                    ..below
                },
            ]
        } else {
            vec![
                Rect {
                    h: end.y - room.y,
                    ..right
                },
                below,
            ]
        };
        if self.tiling == Tiling::Grid {
            left.push(Rect {
                x: last.right(),
                w: end.x - last.right(),
                ..last
            });
        }
        left
    }
}

/// The most cells that a room holds.
pub fn capacity(cell: Size, tiling: Tiling, room: Size) -> usize {
    count(&fill(cell, tiling, room.rect(), usize::MAX, false))
}

pub fn count(blocks: &[CellBlock]) -> usize {
    blocks.iter().map(|block| block.count).sum()
}

/// Lays up to `wanted` cells in blocks that share out the room. Cells lie as `turned` says, unless
/// more of those wanted fit another way.
pub fn fill(cell: Size, tiling: Tiling, room: Rect, wanted: usize, turned: bool) -> Vec<CellBlock> {
    let block = |turned, room| CellBlock::full(cell, tiling, turned, room);
    let mut best = vec![block(turned, room)];
    let mut consider = |blocks: &[CellBlock]| {
        if count(&best) < wanted.min(count(blocks)) {
            best = blocks.to_vec();
        }
        count(&best) >= wanted
    };
    if !consider(&[block(!turned, room)]) && tiling == Tiling::Grid {
        for x in (1..=steps(room.w, cell.w))
            .rev()
            .map(|columns| cell.w * columns as f64)
        {
            consider(&[
                block(false, Rect { w: x, ..room }),
                block(
                    true,
                    Rect {
                        x: room.x + x,
                        w: room.w - x,
                        ..room
                    },
                ),
            ]);
        }
        for y in (1..=steps(room.h, cell.h))
            .rev()
            .map(|rows| cell.h * rows as f64)
        {
            consider(&[
                block(false, Rect { h: y, ..room }),
                block(
                    true,
                    Rect {
                        y: room.y + y,
                        h: room.h - y,
                        ..room
                    },
                ),
            ]);
        }
    }
    first_cells(best, wanted)
}

/// The same blocks, holding no more than the first `wanted` of their cells.
pub fn first_cells(mut blocks: Vec<CellBlock>, wanted: usize) -> Vec<CellBlock> {
    let mut left = wanted;
    for block in &mut blocks {
        block.count = block.count.min(left);
        left -= block.count;
    }
    blocks
}
