//! Lays pieces in the same columns and rows on every sheet, for paper that is pre-cut or part-used.

use std::sync::Arc;

use punchboard_base::units::{Length, Point, Rect, Size};

use crate::batch::Batch;
use crate::cutout::Cutout;
use crate::print::Print;
use crate::print_area::{Flip, PrintArea};
use crate::sheet_layout::{SheetLayout, label};
use crate::slot::Slot;

/// Where the grid lies for pieces of one size.
#[derive(Clone, Copy, PartialEq)]
struct PlacedGrid {
    print_area: PrintArea,
    /// The box round its cells, with the gaps between them.
    block: Rect,
    /// The size of a cell on the page, without any gap.
    cell: Size,
    is_turned: bool,
    /// The room that an outer bleed takes round the block.
    rim: Length,
}

/// Each layout, with how many sheets in a row have it. Pieces of another size start a new sheet.
pub fn layouts(
    batches: &[Batch],
    cutouts: &[Arc<Cutout>],
    print_areas: &[PrintArea],
    lines: [u32; 2],
    print: &Print,
) -> Result<Vec<(SheetLayout, usize)>, String> {
    let mut groups: Vec<(PlacedGrid, Vec<Arc<Cutout>>)> = Vec::new();
    for cutout in cutouts {
        let grid = place(cutout, print_areas, lines, print)
            .ok_or_else(|| no_fit(&batches[cutout.batch], cutout, print_areas, lines, print))?;
        let spaced = Arc::new(with_gap(cutout, &grid, print));
        match groups.iter_mut().find(|(known, _)| *known == grid) {
            Some((_, alike)) => alike.push(spaced),
            None => groups.push((grid, vec![spaced])),
        }
    }
    let mut layouts: Vec<(SheetLayout, usize)> = Vec::new();
    for (grid, alike) in &groups {
        let copies = alike
            .iter()
            .flat_map(|cutout| std::iter::repeat_n(cutout, cutout.copies));
        let (mut copies, mut last) = (copies.peekable(), Vec::new());
        while copies.peek().is_some() {
            let skipped = if layouts.is_empty() {
                &print.skip[..]
            } else {
                &[]
            };
            let free =
                (0..lines[0] * lines[1]).filter(|slot| skipped.binary_search(&(slot + 1)).is_err());
            let filled: Vec<_> = free.zip(&mut copies).collect();
            let ids: Vec<_> = filled
                .iter()
                .map(|(slot, cutout)| (*slot, cutout.id))
                .collect();
            match layouts.last_mut() {
                Some((_, sheets)) if ids == last => *sheets += 1,
                _ => layouts.push((layout(grid, lines[0], &filled, print), 1)),
            }
            last = ids;
        }
    }
    Ok(layouts)
}

fn layout(
    grid: &PlacedGrid,
    columns: u32,
    filled: &[(u32, &Arc<Cutout>)],
    print: &Print,
) -> SheetLayout {
    let pitch = Size::new(grid.cell.w + print.gap.w, grid.cell.h + print.gap.h);
    let slot = |(slot, cutout): &(u32, &Arc<Cutout>)| {
        let x = grid.block.x + pitch.w * (slot % columns).into() - print.gap.w / 2.0;
        let y = grid.block.y + pitch.h * (slot / columns).into() - print.gap.h / 2.0;
        Slot::in_cell(cutout, Rect::new(x, y, pitch.w, pitch.h), grid.is_turned)
    };
    let label = label(grid.block.grown(grid.rim), grid.print_area.bounds, print);
    SheetLayout::of_slots(
        filled.iter().map(slot).collect(),
        grid.print_area.fold,
        label,
    )
}

/// The cutout with half of each gap in its cell.
fn with_gap(cutout: &Cutout, grid: &PlacedGrid, print: &Print) -> Cutout {
    let (cell, gap) = (
        cutout.cell,
        if grid.is_turned {
            print.gap.turned()
        } else {
            print.gap
        },
    );
    Cutout {
        cell: Size::new(cell.w + gap.w, cell.h + gap.h).around(cell.centre()),
        ..cutout.clone()
    }
}

/// The grid with upright pieces if that fits, and else with turned ones.
fn place(
    cutout: &Cutout,
    print_areas: &[PrintArea],
    [columns, rows]: [u32; 2],
    print: &Print,
) -> Option<PlacedGrid> {
    let placed = |(is_turned, print_area): (bool, &PrintArea)| {
        let turn = |size: Size| if is_turned { size.turned() } else { size };
        let (cell, cut, rim) = (
            turn(cutout.cell.size()),
            turn(cutout.source.size()),
            -cutout.overhang,
        );
        let side = |cell: Length, gap: Length, count: u32| (cell + gap) * count.into() - gap;
        let size = Size::new(
            side(cell.w, print.gap.w, columns),
            side(cell.h, print.gap.h, rows),
        );
        let (room, centred) = (
            print_area.bounds.grown(-rim),
            size.around(print_area.middle),
        );
        let Point { x, y } = match (print.origin, print_area.fold) {
            (Some(Point { x, y }), _) => {
                Point::new(x - (cell.w - cut.w) / 2.0, y - (cell.h - cut.h) / 2.0)
            }
            (None, None) => centred.corner(),
            (None, Some(Flip::Sideways)) => Point::new(room.right() - size.w, centred.y),
            (None, Some(Flip::Over)) => Point::new(centred.x, room.bottom() - size.h),
        };
        let block = Rect::new(x, y, size.w, size.h);
        let fits = room.x.fits(x)
            && room.y.fits(y)
            && block.right().fits(room.right())
            && block.bottom().fits(room.bottom());
        fits.then_some(PlacedGrid {
            print_area: *print_area,
            block,
            cell,
            is_turned,
            rim,
        })
    };
    let suitable = || {
        print_areas
            .iter()
            .filter(|area| area.fold.is_some() == cutout.folded && cutout.part.is_none())
    };
    let ways = [false, true]
        .into_iter()
        .flat_map(|is_turned| suitable().map(move |area| (is_turned, area)));
    ways.filter_map(placed).next()
}

/// Says which grid comes nearest to the one that does not fit.
fn no_fit(
    batch: &Batch,
    cutout: &Cutout,
    print_areas: &[PrintArea],
    [columns, rows]: [u32; 2],
    print: &Print,
) -> String {
    let smaller = (1..=columns).flat_map(|columns| (1..=rows).map(move |rows| [columns, rows]));
    let fitting = smaller.filter(|lines| place(cutout, print_areas, *lines, print).is_some());
    let other = fitting.max_by_key(|[columns, rows]| columns * rows);
    format!(
        "{columns} x {rows} pieces of {} ({}) do not fit {} paper with a margin of {}; {}leave them out with --only",
        batch.name,
        batch.geometry.outline.size,
        print.paper_name(),
        print.margin,
        other.map_or_else(String::new, |[x, y]| format!(
            "use `--grid {x}x{y}`, less margin, gap or bleed, or "
        )),
    )
}
