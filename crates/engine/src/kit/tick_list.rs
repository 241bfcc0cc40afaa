//! A page for counting the cut pieces. It is never more than one page: long lists are summed up.

use punchboard_base::units::{Length, Point, Size, mm};
use punchboard_layout::block::Block;
use punchboard_layout::rows;
use punchboard_layout::text::Align;
use punchboard_scene::node::Node;
use punchboard_scene::shapes;

use super::canvas::Canvas;
use super::inventory::{PrintedComponent, PrintedItem};
use super::{Kit, cover, thumbnail};
use crate::typography::Typography;
use crate::words::{counted, fill, ranges};

/// A component with more items than this gets one entry for them all.
const MOST_ITEMS: usize = 72;
/// The most entries that stand side by side.
const MOST_COLUMNS: usize = 10;
/// The room for a component's name and for the line under it.
const HEADING: Length = mm(9.5);
/// The room under a picture.
const CAPTION: Length = mm(12.5);
const GUTTER: Length = mm(3.0);

/// Whether the list would say more than the cover does, and so needs a page of its own.
pub fn adds_to_cover(components: &[PrintedComponent]) -> bool {
    let detailed = |printed: &PrintedComponent| {
        (2..=MOST_ITEMS).contains(&printed.items.len()) || printed.items[0].part.is_some()
    };
    components.len() > cover::MOST_PICTURED || components.iter().any(detailed)
}

/// A component's entries.
struct Section<'k> {
    printed: &'k PrintedComponent,
    summed: bool,
    /// The height of its pictures as a share of their width.
    aspect: f64,
}

impl<'k> Section<'k> {
    fn new(kit: &Kit, printed: &'k PrintedComponent) -> Self {
        let sizes = printed
            .sample(MOST_ITEMS)
            .map(|piece| kit.game.item(piece).make.outline.size);
        let aspect = sizes
            .map(|size| size.h / size.w)
            .fold(0.5, f64::max)
            .min(1.25);
        Self {
            printed,
            summed: printed.items.len() > MOST_ITEMS,
            aspect,
        }
    }

    fn entries(&self) -> usize {
        if self.summed {
            1
        } else {
            self.printed.items.len()
        }
    }
}

/// Equal columns, in which short sections stand side by side.
struct Columns {
    count: usize,
    pitch: Length,
}

/// Sections that stand side by side.
#[derive(Clone, Copy, Default)]
struct Band {
    used_columns: usize,
    height: Length,
}

impl Columns {
    fn new(count: usize, width: Length) -> Self {
        Self {
            count,
            pitch: (width + GUTTER) / count as f64,
        }
    }

    /// How many columns a section takes. Its name needs two where they are narrow.
    fn span(&self, section: &Section) -> usize {
        let fewest = if self.count > 4 { 2 } else { 1 };
        section.entries().clamp(fewest, self.count)
    }

    fn picture_size(&self, section: &Section) -> Size {
        let span = if section.entries() == 1 {
            self.span(section)
        } else {
            1
        };
        Size::new(
            self.pitch * span as f64 - GUTTER,
            (self.pitch - GUTTER) * section.aspect,
        )
    }

    fn row_height(&self, section: &Section) -> Length {
        self.picture_size(section).h + CAPTION
    }

    /// The top left corner of each section that fits a height. Each goes in the first band that has
    /// room for it.
    fn corners(&self, sections: &[Section], height: Length) -> Vec<Point> {
        let total = |bands: &[Band]| bands.iter().map(|band| band.height).sum::<Length>();
        let (mut bands, mut places) = (Vec::<Band>::new(), Vec::new());
        for section in sections {
            let span = self.span(section);
            let has_room = |band: &Band| band.used_columns + span <= self.count;
            let index = bands.iter().position(has_room).unwrap_or(bands.len());
            let before = bands.get(index).copied().unwrap_or_default();
            let rows = section.entries().div_ceil(self.count);
            let after = Band {
                used_columns: before.used_columns + span,
                height: before
                    .height
                    .max(HEADING + self.row_height(section) * rows as f64),
            };
            if !(total(&bands) - before.height + after.height).fits(height) {
                break;
            }
            places.push((index, before.used_columns));
            bands.resize(bands.len().max(index + 1), Band::default());
            bands[index] = after;
        }
        let gap = ((height - total(&bands)) / bands.len().max(1) as f64).min(mm(5.0));
        let corner = |(index, column)| {
            let y = total(&bands[..index]) + gap * index as f64;
            Point::new(self.pitch * column as f64, y)
        };
        places.into_iter().map(corner).collect()
    }
}

pub fn draw(kit: &Kit, typography: &Typography, canvas: &Canvas) -> Vec<Node> {
    let words = &kit.words;
    let width = canvas.size.w;
    let total = counted(
        &words.pieces,
        kit.components.iter().map(|printed| printed.total).sum(),
    );
    let with_title = format!("{total} · {}", kit.game.about.title);
    let head = typography.heading(&words.tick_list, 8.0, &[&with_title, &total], width);
    let mut page = head.above(
        Length::ZERO,
        typography.line(&words.tick_help, &typography.plain(3.2), width),
    );
    let top = page.size.h + mm(4.0);
    let room = Size::new(width, canvas.size.h - top - mm(3.0));

    let (columns, sections) = arrange(kit, room);
    let corners = columns.corners(&sections, room.h);
    for (section, corner) in sections.iter().zip(&corners) {
        page.put(
            draw_section(kit, typography, section, &columns),
            Point {
                y: top + corner.y,
                ..*corner
            },
        );
    }
    if corners.len() < kit.components.len() {
        let more = fill(
            &words.and_more,
            &[("n", &(kit.components.len() - corners.len()))],
        );
        page.put(
            typography.line(&more, &typography.bold(2.8), width),
            Point::new(Length::ZERO, top + room.h - mm(0.5)),
        );
    }
    canvas.place(page)
}

/// The largest cells that fit, with the longest components summed up until some do.
fn arrange<'k>(kit: &'k Kit, room: Size) -> (Columns, Vec<Section<'k>>) {
    let components = kit.components.iter().take(MOST_COLUMNS * MOST_COLUMNS);
    let mut sections: Vec<_> = components
        .map(|printed| Section::new(kit, printed))
        .collect();
    loop {
        let mut choices = (4..=MOST_COLUMNS).map(|columns| Columns::new(columns, room.w));
        if let Some(columns) =
            choices.find(|columns| columns.corners(&sections, room.h).len() == sections.len())
        {
            return (columns, sections);
        }
        match sections
            .iter_mut()
            .filter(|section| section.entries() > 2)
            .max_by_key(|section| section.entries())
        {
            Some(longest) => longest.summed = true,
            None => return (Columns::new(MOST_COLUMNS, room.w), sections),
        }
    }
}

fn draw_section(kit: &Kit, typography: &Typography, section: &Section, columns: &Columns) -> Block {
    let (printed, component) = (section.printed, kit.game.component(section.printed.first()));
    let width = columns.pitch * columns.span(section) as f64 - GUTTER;
    let name = typography.name(&component.name, &typography.display(3.8), width);
    let details = typography.line_of(&details(kit, printed), &typography.muted(2.7), width);
    let mut block = typography
        .ruled(name, Block::default(), width)
        .above(Length::ZERO, details);

    let room = columns.picture_size(section);
    let (pictures, names): (Vec<_>, Vec<_>) = if section.summed {
        let name = fill(&kit.words.designs, &[("n", &printed.items.len())]);
        (
            vec![thumbnail::fan(typography.painter, printed, room)],
            vec![(printed.total, name)],
        )
    } else {
        let entry = |item: &PrintedItem| {
            let label = kit.game.item(item.piece).label();
            let name = if label == component.id {
                component.name.clone()
            } else {
                label
            };
            (
                thumbnail::item(typography, printed, item, room),
                (item.count as usize, name),
            )
        };
        printed.items.iter().map(entry).unzip()
    };
    let entries = pictures
        .into_iter()
        .zip(captions(typography, &names, room.w + mm(1.0)))
        .map(|(picture, caption)| picture.above(mm(1.2), caption.centred(room.w)));
    let cell = Size::new(columns.pitch, columns.row_height(section));
    block.put(
        rows::grid(entries.collect(), columns.count, cell),
        Point::new(Length::ZERO, HEADING),
    );
    block
}

/// Wordings, longest first, of how many pieces there are, on which sheets, and in how many parts
/// each.
fn details(kit: &Kit, printed: &PrintedComponent) -> [String; 3] {
    let words = &kit.words;
    let numbers: Vec<_> = ranges(&printed.sheets, |sheet| kit.sheet_number(sheet)).collect();
    let phrase = &words.on_sheets[usize::from(printed.sheets.len() > 1)];
    let sheets = fill(phrase, &[("n", &numbers.join(", "))]);
    let pieces = counted(&words.pieces, printed.total);
    let parts = match &printed.items[0].part {
        Some(part) => format!(" · {}", fill(&words.in_parts, &[("n", &part.number()[1])])),
        None => String::new(),
    };
    [
        format!("{pieces} · {sheets}{parts}"),
        format!("{pieces}{parts}"),
        pieces,
    ]
}

/// A box to tick, a count and a name for each entry: on one line if all fit, or else with the names
/// below.
pub fn captions(typography: &Typography, entries: &[(usize, String)], width: Length) -> Vec<Block> {
    let (square, plain, gap) = (Size::new(mm(2.8), mm(2.8)), typography.plain(2.7), mm(1.0));
    let edge = shapes::outlined(
        shapes::rounded(square.rect(), mm(0.5)),
        typography.theme.accent_colour,
        mm(0.25),
    );
    let tick = |count| {
        Block::new(square, vec![edge.clone()]).level_with(
            gap,
            typography.line(&format!("{count} ×"), &typography.bold(2.8), width),
        )
    };
    let entries: Vec<_> = entries
        .iter()
        .map(|(count, name)| (tick(count), name))
        .collect();
    let short = entries
        .iter()
        .all(|(tick, name)| typography.fits(name, &plain, width - tick.size.w - gap, 1));
    let caption = |(tick, name): (Block, &String)| {
        if short {
            tick.level_with(gap, typography.line(name, &plain, width))
        } else {
            tick.centred(width).above(
                Length::ZERO,
                typography.excerpt(&[(name, &plain)], width, Align::Centre, 2),
            )
        }
    };
    entries.into_iter().map(caption).collect()
}
