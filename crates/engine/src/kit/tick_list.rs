//! A page for counting the cut pieces. It is never more than one page: long lists are summed up.

use punchboard_base::units::{Length, Point, Size, mm};
use punchboard_layout::block::Block;
use punchboard_layout::text::Align;
use punchboard_scene::node::Node;
use punchboard_scene::shapes;

use super::inventory::{Design, Lot};
use super::pen::{Canvas, Pen};
use super::{Kit, cover, thumbnail};
use crate::words::{counted, fill, ranges};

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
    let detailed = |lot: &Lot| {
        (2..=MOST_DESIGNS).contains(&lot.designs.len()) || lot.designs[0].part.is_some()
    };
    lots.len() > cover::MOST_PICTURED || lots.iter().any(detailed)
}

/// A component's entries.
struct Group<'k> {
    lot: &'k Lot,
    summed: bool,
    /// The height of its pictures as a share of their width.
    aspect: f64,
}

impl<'k> Group<'k> {
    fn new(kit: &Kit, lot: &'k Lot) -> Self {
        let sizes = lot
            .sample(MOST_DESIGNS)
            .map(|piece| kit.game.item(piece).make.outline.size);
        let aspect = sizes
            .map(|size| size.h / size.w)
            .fold(0.5, f64::max)
            .min(1.25);
        Self {
            lot,
            summed: lot.designs.len() > MOST_DESIGNS,
            aspect,
        }
    }

    fn entries(&self) -> usize {
        if self.summed {
            1
        } else {
            self.lot.designs.len()
        }
    }
}

/// Equal columns, in which short groups share a row.
struct Grid {
    columns: usize,
    pitch: Length,
}

/// Groups that stand side by side.
#[derive(Default)]
struct Shelf {
    columns: usize,
    height: Length,
}

impl Grid {
    fn new(columns: usize, width: Length) -> Self {
        Self {
            columns,
            pitch: (width + GUTTER) / columns as f64,
        }
    }

    /// How many columns a group takes; its name needs two where they are narrow.
    fn span(&self, group: &Group) -> usize {
        group
            .entries()
            .clamp(if self.columns > 4 { 2 } else { 1 }, self.columns)
    }

    fn picture(&self, group: &Group) -> Size {
        let width = self.pitch
            * if group.entries() == 1 {
                self.span(group) as f64
            } else {
                1.0
            }
            - GUTTER;
        Size::new(width, (self.pitch - GUTTER) * group.aspect)
    }

    fn row(&self, group: &Group) -> Length {
        self.picture(group).h + CAPTION
    }

    /// The top left corner of each group that fits a height. Each goes on the first shelf with room.
    fn flow(&self, groups: &[Group], height: Length) -> Vec<Point> {
        let (mut shelves, mut places) = (Vec::<Shelf>::new(), Vec::new());
        for group in groups {
            let index = shelves
                .iter()
                .position(|shelf| shelf.columns + self.span(group) <= self.columns);
            let index = index.unwrap_or(shelves.len());
            let shelf = shelves.get(index).unwrap_or(&Shelf {
                columns: 0,
                height: Length::ZERO,
            });
            let tall = shelf
                .height
                .max(HEADING + self.row(group) * group.entries().div_ceil(self.columns) as f64);
            if !(shelves.iter().map(|shelf| shelf.height).sum::<Length>() - shelf.height + tall)
                .fits(height)
            {
                break;
            }
            places.push((index, shelf.columns));
            let filled = Shelf {
                columns: shelf.columns + self.span(group),
                height: tall,
            };
            shelves.resize_with(shelves.len().max(index + 1), Shelf::default);
            shelves[index] = filled;
        }
        let top = |index: usize| {
            shelves[..index]
                .iter()
                .map(|shelf| shelf.height)
                .sum::<Length>()
        };
        let air = ((height - top(shelves.len())) / shelves.len().max(1) as f64).min(mm(5.0));
        let corner = |(index, column)| {
            Point::new(self.pitch * column as f64, top(index) + air * index as f64)
        };
        places.into_iter().map(corner).collect()
    }
}

pub fn draw(kit: &Kit, pen: &Pen) -> Vec<Node> {
    let (canvas, words) = (Canvas::new(&kit.print), &kit.words);
    let width = canvas.size.w;
    let total = counted(&words.pieces, kit.lots.iter().map(|lot| lot.total).sum());
    let head = pen.heading(
        &words.tick_list,
        8.0,
        &format!("{total} · {}", kit.game.about.title),
        width,
    );
    let mut page = head.above(
        Length::ZERO,
        pen.line(&words.tick_help, &pen.plain(3.2), width),
    );
    let top = page.size.h + mm(4.0);
    let room = Size::new(width, canvas.size.h - top - mm(3.0));

    let (grid, groups) = arrange(kit, room);
    let corners = grid.flow(&groups, room.h);
    for (group, corner) in groups.iter().zip(&corners) {
        page.put(
            draw_group(kit, pen, group, &grid),
            Point {
                y: top + corner.y,
                ..*corner
            },
        );
    }
    if corners.len() < kit.lots.len() {
        let more = fill(&words.and_more, &[("n", &(kit.lots.len() - corners.len()))]);
        page.put(
            pen.line(&more, &pen.bold(2.8), width),
            Point::new(Length::ZERO, top + room.h - mm(0.5)),
        );
    }
    canvas.lay(page)
}

/// The largest cells that fit, with the longest components summed up until some do.
fn arrange<'k>(kit: &'k Kit, room: Size) -> (Grid, Vec<Group<'k>>) {
    let lots = kit.lots.iter().take(MOST_COLUMNS * MOST_COLUMNS);
    let mut groups: Vec<_> = lots.map(|lot| Group::new(kit, lot)).collect();
    loop {
        let mut grids = (4..=MOST_COLUMNS).map(|columns| Grid::new(columns, room.w));
        if let Some(grid) = grids.find(|grid| grid.flow(&groups, room.h).len() == groups.len()) {
            return (grid, groups);
        }
        match groups
            .iter_mut()
            .filter(|group| group.entries() > 2)
            .max_by_key(|group| group.entries())
        {
            Some(longest) => longest.summed = true,
            None => return (Grid::new(MOST_COLUMNS, room.w), groups),
        }
    }
}

fn draw_group(kit: &Kit, pen: &Pen, group: &Group, grid: &Grid) -> Block {
    let (lot, component) = (group.lot, kit.game.component(group.lot.first()));
    let width = grid.pitch * grid.span(group) as f64 - GUTTER;
    let heading = pen.heading(&component.name, 3.8, "", width);
    let mut block = heading.above(
        Length::ZERO,
        pen.line(&details(kit, lot), &pen.quiet(2.7), width),
    );

    let room = grid.picture(group);
    let (pictures, names): (Vec<_>, Vec<_>) = if group.summed {
        let name = fill(&kit.words.designs, &[("n", &lot.designs.len())]);
        (
            vec![thumbnail::lot(pen, lot, room)],
            vec![(lot.total, name)],
        )
    } else {
        let entry = |design: &Design| {
            let item = kit.game.item(design.piece);
            let name = if item.label() == component.id {
                component.name.clone()
            } else {
                item.label()
            };
            (
                thumbnail::design(pen, lot, design, room),
                (design.count as usize, name),
            )
        };
        lot.designs.iter().map(entry).unzip()
    };
    for (index, (picture, caption)) in pictures
        .into_iter()
        .zip(captions(pen, &names, room.w + mm(1.0)))
        .enumerate()
    {
        let (column, row) = ((index % grid.columns) as f64, (index / grid.columns) as f64);
        let entry = picture.above(mm(1.2), caption.centred(room.w));
        block.put(
            entry,
            Point::new(grid.pitch * column, HEADING + grid.row(group) * row),
        );
    }
    block
}

/// How many pieces there are, on which sheets, and in how many parts each.
fn details(kit: &Kit, lot: &Lot) -> String {
    let words = &kit.words;
    let runs = ranges(&lot.sheets, |sheet| kit.sheet_number(sheet));
    let sheets = runs.take(20).collect::<Vec<_>>().join(", ");
    let sheets = fill(
        &words.on_sheets[usize::from(lot.sheets.len() > 1)],
        &[("n", &sheets)],
    );
    let mut details = format!("{} · {sheets}", counted(&words.pieces, lot.total));
    if let Some(part) = &lot.designs[0].part {
        details = format!(
            "{details} · {}",
            fill(&words.in_parts, &[("n", &part.number()[1])])
        );
    }
    details
}

/// A box to tick, a count and a name for each entry: on one line if all fit, or else with the names below.
pub fn captions(pen: &Pen, entries: &[(usize, String)], width: Length) -> Vec<Block> {
    let (square, plain, gap) = (Size::new(mm(2.8), mm(2.8)), pen.plain(2.7), mm(1.0));
    let edge = shapes::outlined(
        shapes::rounded(square.rect(), mm(0.5)),
        pen.theme.accent_colour,
        mm(0.25),
    );
    let tick = |count| {
        Block::new(square, vec![edge.clone()])
            .level_with(gap, pen.line(&format!("{count} ×"), &pen.bold(2.8), width))
    };
    let entries: Vec<_> = entries
        .iter()
        .map(|(count, name)| (tick(count), name))
        .collect();
    let short = entries
        .iter()
        .all(|(tick, name)| pen.fits(name, &plain, width - tick.size.w - gap, 1));
    let caption = |(tick, name): (Block, &String)| {
        if short {
            tick.level_with(gap, pen.line(name, &plain, width))
        } else {
            tick.centred(width).above(
                Length::ZERO,
                pen.text(&[(name, &plain)], width, Align::Centre, 2),
            )
        }
    };
    entries.into_iter().map(caption).collect()
}
