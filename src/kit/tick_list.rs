//! A page for counting the cut pieces. It is never more than one page: long lists are summed up.

use super::inventory::Lot;
use super::pen::{Block, Canvas, Pen};
use super::words::{counted, fill};
use super::{Kit, cover, shapes, thumbnail};
use crate::draw::scene::Node;
use crate::draw::text::Align;
use crate::units::{Length, Point, Size, mm};

/// A component with more designs than this gets one entry for them all.
const MOST_DESIGNS: usize = 72;
/// The most entries that stand side by side.
const MOST_COLUMNS: usize = 10;
/// The room for a component's name and for the line under it.
const HEADING: Length = mm(9.5);
/// The room under a picture.
const CAPTION: Length = mm(12.5);
const GUTTER: Length = mm(3.0);

/// Whether the list would say more than the cover does, and so deserves paper of its own.
pub fn adds_to_cover(lots: &[Lot]) -> bool {
    let detailed =
        |lot: &Lot| (2..=MOST_DESIGNS).contains(&lot.designs.len()) || lot.designs[0].part.is_some();
    lots.len() > cover::MOST_PICTURED || lots.iter().any(detailed)
}

/// A component's entries.
struct Group<'k> {
    lot: &'k Lot,
    summed: bool,
}

impl Group<'_> {
    fn entries(&self) -> usize {
        if self.summed { 1 } else { self.lot.designs.len() }
    }
}

/// Equal cells, in which short groups share a row.
struct Grid {
    columns: usize,
    cell: Size,
}

impl Grid {
    fn new(columns: usize, width: Length) -> Self {
        let w = (width + GUTTER) / columns as f64;
        Self { columns, cell: Size::new(w, w - GUTTER + CAPTION) }
    }

    /// How many columns a group takes; its name needs two where they are narrow.
    fn span(&self, group: &Group) -> usize {
        group.entries().clamp(if self.columns > 6 { 2 } else { 1 }, self.columns)
    }

    /// The top left corner of each group that fits a height.
    fn flow(&self, groups: &[Group], height: Length) -> Vec<Point> {
        let (mut column, mut top, mut bottom) = (0, Length::ZERO, Length::ZERO);
        let place = |group: &Group| {
            if column + self.span(group) > self.columns {
                (column, top) = (0, bottom + mm(1.0));
            }
            let corner = Point::new(self.cell.w * column as f64, top);
            column += self.span(group);
            bottom = bottom.max(top + HEADING + self.cell.h * group.entries().div_ceil(self.columns) as f64);
            bottom.fits(height).then_some(corner)
        };
        groups.iter().map_while(place).collect()
    }
}

pub fn draw(kit: &Kit, pen: &Pen) -> Vec<Node> {
    let (canvas, words) = (Canvas::new(&kit.print), &kit.words);
    let width = canvas.size.w;
    let total = counted(&words.pieces, kit.lots.iter().map(|lot| lot.total).sum());
    let head = pen.heading(&words.tick_list, 8.0, &format!("{total} · {}", kit.game.about.title), width);
    let mut page = head.above(Length::ZERO, pen.line(&words.tick_help, &pen.plain(3.2), width));
    let top = page.size.h + mm(4.0);
    let room = Size::new(width, canvas.size.h - top - mm(3.0));

    let (grid, groups) = arrange(&kit.lots, room);
    let corners = grid.flow(&groups, room.h);
    for (group, corner) in groups.iter().zip(&corners) {
        page.put(draw_group(kit, pen, group, &grid), Point { y: top + corner.y, ..*corner });
    }
    if corners.len() < kit.lots.len() {
        let more = fill(&words.and_more, &[("n", &(kit.lots.len() - corners.len()))]);
        page.put(pen.line(&more, &pen.bold(2.8), width), Point::new(Length::ZERO, top + room.h - mm(0.5)));
    }
    canvas.lay(page)
}

/// The largest cells that fit, with the longest components summed up until some do.
fn arrange(lots: &[Lot], room: Size) -> (Grid, Vec<Group<'_>>) {
    let group = |lot| Group { lot, summed: lot.designs.len() > MOST_DESIGNS };
    let mut groups: Vec<_> = lots.iter().take(MOST_COLUMNS * MOST_COLUMNS).map(group).collect();
    loop {
        let mut grids = (4..=MOST_COLUMNS).map(|columns| Grid::new(columns, room.w));
        if let Some(grid) = grids.find(|grid| grid.flow(&groups, room.h).len() == groups.len()) {
            return (grid, groups);
        }
        match groups.iter_mut().filter(|group| group.entries() > 2).max_by_key(|group| group.entries()) {
            Some(longest) => longest.summed = true,
            None => return (Grid::new(MOST_COLUMNS, room.w), groups),
        }
    }
}

fn draw_group(kit: &Kit, pen: &Pen, group: &Group, grid: &Grid) -> Block {
    let (lot, words, component) = (group.lot, &kit.words, kit.game.component(group.lot.first()));
    let width = grid.cell.w * grid.span(group) as f64 - GUTTER;
    let heading = pen.heading(&component.name, 3.8, "", width);
    let mut block = heading.above(Length::ZERO, pen.line(&details(kit, lot), &pen.quiet(2.7), width));

    let side = grid.cell.w - GUTTER;
    let room = Size::new(side, side);
    let entries: Vec<_> = if group.summed {
        vec![(thumbnail::lot(pen, lot, room), lot.total, fill(&words.designs, &[("n", &lot.designs.len())]))]
    } else {
        let entry = |design: &super::inventory::Design| {
            let item = kit.game.item(design.piece);
            let name = if *item.id == component.id { component.name.clone() } else { item.label() };
            (thumbnail::design(pen, design, room), design.count as usize, name)
        };
        lot.designs.iter().map(entry).collect()
    };
    for (index, (picture, count, name)) in entries.into_iter().enumerate() {
        let (column, row) = ((index % grid.columns) as f64, (index / grid.columns) as f64);
        let entry = picture.above(mm(1.2), caption(pen, count, &name, side + mm(2.0), true).centred(side));
        block.put(entry, Point::new(grid.cell.w * column, HEADING + grid.cell.h * row));
    }
    block
}

/// How many pieces there are, on which sheets, and in how many parts or of what size.
fn details(kit: &Kit, lot: &Lot) -> String {
    let words = &kit.words;
    let runs = lot.sheets.chunk_by(|a, b| a + 1 == *b).map(|run| match *run {
        [first, .., last] => format!("{}–{}", kit.sheet_number(first), kit.sheet_number(last)),
        _ => kit.sheet_number(run[0]).to_string(),
    });
    let sheets = runs.take(20).collect::<Vec<_>>().join(", ");
    let sheets = fill(&words.on_sheets[usize::from(lot.sheets.len() > 1)], &[("n", &sheets)]);
    let mut details = format!("{} · {sheets}", counted(&words.pieces, lot.total));
    if let Some(part) = &lot.designs[0].part {
        details = format!("{details} · {}", fill(&words.in_parts, &[("n", &part.number()[1])]));
    }
    details
}

/// A count and a name in at most two lines, after a box to tick if one is wanted.
pub fn caption(pen: &Pen, count: usize, name: &str, width: Length, tick: bool) -> Block {
    let count = format!("{count}\u{a0}× ");
    let (bold, plain) = (pen.bold(2.8), pen.plain(2.8));
    if !tick {
        return pen.text(&[(&count, &bold), (name, &plain)], width, Align::Centre, 2);
    }
    let square = Size::new(mm(2.8), mm(2.8));
    let edge = shapes::outlined(shapes::rounded(square.rect(), mm(0.5)), pen.theme.accent_colour, mm(0.25));
    let counted =
        Block::new(square, vec![edge]).level_with(mm(1.2), pen.line(count.trim_end(), &bold, width));
    let room = width - counted.size.w - mm(0.8);
    if pen.fits(name, &plain, room, 1) {
        return counted.level_with(mm(0.8), pen.line(name, &plain, room));
    }
    let small = pen.plain(2.65);
    counted.centred(width).above(Length::ZERO, pen.text(&[(name, &small)], width, Align::Centre, 2))
}
