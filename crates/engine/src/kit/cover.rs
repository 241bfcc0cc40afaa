//! The kit's first page: the game, what is inside, and how to make it.

use punchboard_base::colour::mix;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::units::{Length, Point, Rect, Size, mm};
use punchboard_layout::block::Block;
use punchboard_layout::text::{Align, Style};
use punchboard_scene::node::Node;
use punchboard_scene::shapes;
use punchboard_scene::shapes::at;

use super::inventory::Lot;
use super::pen::{Canvas, Pen};
use super::{Kit, guide, thumbnail, tick_list};
use crate::words::{counted, fill};

/// The most components that the cover pictures.
pub const MOST_PICTURED: usize = 20;
/// The picture's height as a share of its width.
const PICTURE: f64 = 100.0 / 180.0;
const GAP: Length = mm(4.0);

pub fn draw(kit: &Kit, pen: &Pen, problems: &mut Diagnostics) -> Vec<Node> {
    let canvas = Canvas::new(&kit.print);
    let Size {
        w: width,
        h: height,
    } = canvas.size;
    let work = guide::Work::of(kit);
    let (title, foot) = (
        title(kit, pen, width),
        guide::foot(kit, &work, pen, &canvas),
    );
    let room = height - title.size.h - foot.size.h - GAP * 4.0;

    // The sections start large. They shrink a little, then the picture does, and then they do again.
    let full = width * PICTURE;
    let sections = |scale: f64, pieces: f64| {
        [
            inside(kit, pen, width / scale, mm(pieces)),
            guide::steps(kit, &work, pen, width / scale),
        ]
        .map(|section| section.scaled(scale))
    };
    let tall = |sections: &[Block]| {
        sections
            .iter()
            .map(|section| section.size.h)
            .sum::<Length>()
    };
    // Each try is their scale, the height of their pieces, and the share of its height that the picture asks.
    let roomy = [
        (1.12, 30.0, 1.08),
        (1.06, 24.0, 1.06),
        (1.0, 20.0, 1.03),
        (1.0, 16.0, 1.0),
        (0.94, 15.0, 1.0),
    ];
    let tight = (0..16).map(|step| (0.9 * 0.93f64.powi(step), 15.0, 0.6));
    let fitting = roomy
        .into_iter()
        .chain(tight)
        .find_map(|(scale, pieces, picture)| {
            Some(sections(scale, pieces)).filter(|sections| tall(sections) + full * picture <= room)
        });
    let sections = fitting.unwrap_or_default();
    let picture = picture(
        kit,
        pen,
        Size::new(width, full.min(room - tall(&sections))),
        problems,
    );
    let air = ((room - tall(&sections) - picture.size.h) / 4.0).min(mm(9.0));
    let mut page = picture.above(GAP + air * 0.5, title);
    for section in sections {
        page = page.above(GAP + air, section);
    }
    let corner = Point::new(Length::ZERO, height - foot.size.h);
    page.put(foot, corner);
    canvas.lay(page)
}

/// The game's own picture, or else a spread of its pieces.
fn picture(kit: &Kit, pen: &Pen, size: Size, problems: &mut Diagnostics) -> Block {
    let own = kit
        .game
        .about
        .cover
        .as_ref()
        .and_then(|cover| pen.painter.figure(cover, &[], problems));
    let picture = match own {
        Some(own) => Block::from(&own).scaled(own.size.scale_to_fit(size)),
        None => {
            let mut ground = Block::new(
                size,
                vec![Node::filled(
                    shapes::rounded(size.rect(), Length::ZERO),
                    pen.theme.tint_colour,
                )],
            );
            let glow = mix(pen.theme.tint_colour, pen.theme.accent_colour, 0.1);
            let table = shapes::disc(
                Point::new(size.w / 2.0, size.h * 0.45 + size.w * 0.7),
                size.w * 0.7,
            );
            ground.nodes.push(Node::filled(table, glow));
            ground.put(thumbnail::spread(kit, pen, size), Point::default());
            ground
        }
    };
    let framed = Node::clipped(shapes::rounded(picture.size.rect(), mm(3.0)), picture.nodes);
    Block::new(picture.size, vec![framed]).centred(size.w)
}

fn title(kit: &Kit, pen: &Pen, width: Length) -> Block {
    let (about, words) = (&kit.game.about, &kit.words);
    let facts = facts(kit, pen);
    let room = width
        - facts.size.w
        - if facts.size.w > Length::ZERO {
            mm(6.0)
        } else {
            Length::ZERO
        };
    let sizes = [(13.0, 1), (11.5, 1), (10.0, 1), (8.5, 1), (7.0, 2)];
    // A picture of the game's own usually has the name in it, so the title need not shout.
    let mut sizes = sizes
        .into_iter()
        .skip(if about.cover.is_some() { 3 } else { 0 });
    let fitting =
        sizes.find(|(size, lines)| pen.fits(&about.title, &pen.display(*size), room, *lines));
    let (size, lines) = fitting.unwrap_or((5.5, 3));
    let name = pen.text(
        &[(&about.title, &pen.display(size))],
        room,
        Align::Start,
        lines,
    );

    let designers = words
        .listed(&about.designers)
        .map(|names| fill(&words.designed_by, &[("names", &names)]));
    let line = |text: &Option<String>, style| {
        pen.text(
            &[(text.as_deref().unwrap_or(""), &style)],
            width,
            Align::Start,
            2,
        )
    };
    name.level_with(mm(6.0), facts)
        .above(
            Length::ZERO,
            line(
                &about.tagline,
                Style {
                    italic: true,
                    ..pen.plain(4.2)
                },
            ),
        )
        .above(mm(0.8), line(&designers, pen.quiet(3.0)))
}

/// Players, age and duration, each under a small sign.
fn facts(kit: &Kit, pen: &Pen) -> Block {
    let (about, colour) = (&kit.game.about, pen.theme.accent_colour);
    let person = |x: f64, scale: f64| {
        let head = shapes::disc(at(x, 5.0 - 3.9 * scale), mm(1.05 * scale));
        let body = Rect::new(
            mm(x - 1.45 * scale),
            mm(5.0 - 2.55 * scale),
            mm(2.9 * scale),
            mm(2.55 * scale),
        );
        [head, shapes::rounded(body, mm(0.9 * scale))].map(|path| Node::filled(path, colour))
    };
    let candle = |x: f64| {
        Node::filled(
            shapes::rounded(Rect::new(mm(x - 0.3), mm(1.3), mm(0.6), mm(1.3)), mm(0.1)),
            colour,
        )
    };
    let flame = |x: f64| Node::filled(shapes::disc(at(x, 0.55), mm(0.45)), colour);
    let cake = Node::filled(
        shapes::rounded(Rect::new(mm(1.2), mm(2.5), mm(5.6), mm(2.5)), mm(0.6)),
        colour,
    );
    let dial = shapes::outlined(shapes::disc(at(4.0, 2.5), mm(2.3)), colour, mm(0.55));
    let hands = shapes::lines(
        [[at(4.0, 1.0), at(4.0, 2.6), at(5.2, 3.3)]],
        colour,
        mm(0.5),
    );
    let signs: [Vec<Node>; 3] = [
        [person(2.3, 1.0), person(5.7, 1.0)].concat(),
        [2.4, 4.0, 5.6]
            .into_iter()
            .flat_map(|x| [candle(x), flame(x)])
            .chain([cake])
            .collect(),
        hands.into_iter().chain([dial]).collect(),
    ];
    let known = [&about.players, &about.age, &about.duration]
        .into_iter()
        .zip(signs);
    let tiles = known.filter_map(|(text, sign)| {
        let text = pen.line(text.as_deref()?, &pen.bold(3.0), mm(24.0));
        let size = Size::new(text.size.w.max(mm(10.0)) + mm(4.0), mm(13.0));
        let fact = Block::new(Size::new(mm(8.0), mm(5.0)), sign)
            .centred(size.w)
            .above(mm(0.9), text.centred(size.w));
        Some(pen.panel(fact, size))
    });
    tiles.fold(Block::default(), |row, tile| row.beside(mm(1.5), tile))
}

/// Each component, pictured and counted.
pub fn inside(kit: &Kit, pen: &Pen, width: Length, tallest: Length) -> Block {
    let words = &kit.words;
    let pieces = counted(&words.pieces, kit.lots.iter().map(|lot| lot.total).sum());
    let sheets = counted(&words.sheets, kit.sheet_count());
    let extent = fill(
        &words.extent,
        &[
            ("pieces", &pieces),
            ("sheets", &sheets),
            ("paper", &kit.print.paper_name()),
        ],
    );
    let mut section = pen.heading(&words.inside, 4.6, &extent, width);

    let shown = &kit.lots[..kit.lots.len().min(MOST_PICTURED)];
    let columns = shown.len().div_ceil(shown.len().div_ceil(10).max(1)).max(1);
    let cell = width / columns as f64;
    for row in shown.chunks(columns) {
        let row = row.iter().fold(Block::default(), |row, lot| {
            row.beside(Length::ZERO, entry(kit, pen, lot, cell, tallest))
        });
        section = section.above(mm(2.0), row);
    }
    if kit.lots.len() > shown.len() {
        let more = fill(&words.and_more, &[("n", &(kit.lots.len() - shown.len()))]);
        section = section.above(
            mm(1.0),
            pen.text(&[(&more, &pen.quiet(2.8))], width, Align::End, 1),
        );
    }
    section
}

fn entry(kit: &Kit, pen: &Pen, lot: &Lot, width: Length, tallest: Length) -> Block {
    let room = Size::new(
        (width - mm(2.0)).min(tallest * 1.7),
        (width * 0.85).min(tallest),
    );
    let name = &kit.game.component(lot.first()).name;
    let caption = if kit.opening_pages == 1 {
        tick_list::captions(pen, &[(lot.total, name.clone())], width - mm(1.5)).remove(0)
    } else {
        let count = format!("{}\u{a0}× ", lot.total);
        pen.text(
            &[(&count, &pen.bold(2.9)), (name, &pen.plain(2.9))],
            width - mm(1.5),
            Align::Centre,
            2,
        )
    };
    thumbnail::lot(pen, lot, room)
        .centred(width)
        .above(mm(1.2), caption.centred(width))
}
