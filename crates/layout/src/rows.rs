//! Shares blocks out among rows.

use punchboard_base::units::{Length, Point, Size};

use crate::block::Block;

/// How many of `count` things go in a row, so that the fewest rows of at most `most` are about
/// equally full.
pub fn even_row_length(count: usize, most: usize) -> usize {
    let rows = count.div_ceil(most.max(1)).max(1);
    count.div_ceil(rows).max(1)
}

/// Rows of the blocks in order. Each row takes as many as fit `width`, and at least one.
pub fn wrap(blocks: impl IntoIterator<Item = Block>, gap: Length, width: Length) -> Vec<Block> {
    let mut rows: Vec<Block> = Vec::new();
    for block in blocks {
        let open = rows.pop_if(|row| (row.size.w + gap + block.size.w).fits(width));
        rows.push(open.unwrap_or_default().beside(gap, block));
    }
    rows
}

/// The fewest rows of equally many blocks that each fit `width`, or else one block to a row.
pub fn wrap_evenly(blocks: &[Block], gap: Length, width: Length) -> Vec<Block> {
    let fits = |row: &[Block]| {
        let widths = row.iter().map(|block| block.size.w + gap);
        (widths.sum::<Length>() - gap).fits(width)
    };
    let row_length = (1..=blocks.len())
        .map(|rows| blocks.len().div_ceil(rows))
        .find(|length| blocks.chunks(*length).all(fits));
    blocks
        .chunks(row_length.unwrap_or(1))
        .map(|row| Block::row(gap, row.iter().cloned()))
        .collect()
}

/// Blocks in cells of one size, which fill each row from the left before they start the next.
pub fn grid(blocks: Vec<Block>, columns: usize, cell: Size) -> Block {
    in_cells(blocks, cell, |index| (index % columns, index / columns))
}

/// Blocks in cells of one size, which fill each column from the top before they start the next.
pub fn grid_by_columns(blocks: Vec<Block>, columns: usize, cell: Size) -> Block {
    let rows = blocks.len().div_ceil(columns);
    in_cells(blocks, cell, |index| (index / rows, index % rows))
}

/// `place` gives the column and the row of each block.
fn in_cells(blocks: Vec<Block>, cell: Size, place: impl Fn(usize) -> (usize, usize)) -> Block {
    let mut grid = Block::default();
    for (index, block) in blocks.into_iter().enumerate() {
        let (column, row) = place(index);
        let corner = Point::new(cell.w * column as f64, cell.h * row as f64);
        grid.size.w = grid.size.w.max(corner.x + cell.w);
        grid.size.h = grid.size.h.max(corner.y + cell.h);
        grid.put(block, corner);
    }
    grid
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use punchboard_base::units::mm;

    use super::*;

    proptest! {
        #![proptest_config(punchboard_base::testing::seeded(6, 128))]

        #[test]
        fn even_rows_are_no_more_than_full_ones(count in 1..200_usize, most in 1..20_usize) {
            let length = even_row_length(count, most);
            prop_assert!(length <= most);
            prop_assert_eq!(count.div_ceil(length), count.div_ceil(most));
        }

        #[test]
        fn wrapped_rows_fit_and_lose_no_block(widths in prop::collection::vec(1.0..50.0, 0..30)) {
            let (gap, width) = (mm(2.0), mm(50.0));
            let block = |w: &f64| Block::new(Size::new(mm(*w), mm(5.0)), Vec::new());
            let blocks: Vec<_> = widths.iter().map(block).collect();
            let total = |blocks: &[Block]| blocks.iter().map(|b| b.size.w + gap).sum::<Length>();
            for rows in [wrap(blocks.clone(), gap, width), wrap_evenly(&blocks, gap, width)] {
                prop_assert!(rows.iter().all(|row| row.size.w.fits(width)));
                prop_assert!((total(&rows) - total(&blocks)).abs() < mm(0.001));
            }
        }
    }
}
