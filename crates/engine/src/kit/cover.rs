//! The kit's first page: the game, what is inside, and how to make it.

use punchboard_base::colour::mix;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::units::{Length, Point, Size, mm};
use punchboard_layout::block::Block;
use punchboard_layout::icons::Icon;
use punchboard_layout::rows::even_row_length;
use punchboard_layout::text::{Align, Style};
use punchboard_scene::node::Node;
use punchboard_scene::{geometry, shapes};

use super::canvas::Canvas;
use super::inventory::PrintedComponent;
use super::{Kit, guide, thumbnail, tick_list};
use crate::typography::Typography;
use crate::words::{counted, fill};

/// The most components that the cover pictures.
pub const MOST_PICTURED: usize = 20;
/// The picture's height as a share of its width.
const PICTURE_ASPECT: f64 = 100.0 / 180.0;
const GAP: Length = mm(4.0);

/// One way to divide the cover's height between its picture and its sections.
struct Proportions {
    section_scale: f64,
    /// The height of the pictured pieces, in millimetres.
    piece_height: f64,
    /// The share of its full height that there must be room for the picture to have.
    picture_share: f64,
}

/// The proportions to try. The sections shrink a little, then the picture does, and then the
/// sections do again.
fn proportions() -> impl Iterator<Item = Proportions> {
    let roomy = [
        (1.12, 30.0, 1.08),
        (1.06, 24.0, 1.06),
        (1.0, 20.0, 1.03),
        (1.0, 16.0, 1.0),
        (0.94, 15.0, 1.0),
    ];
    let tight = (0..24).map(|step| (0.9 * 0.93f64.powi(step), 15.0, 0.6));
    roomy
        .into_iter()
        .chain(tight)
        .map(|(section_scale, piece_height, picture_share)| Proportions {
            section_scale,
            piece_height,
            picture_share,
        })
}

pub fn draw(kit: &Kit, typography: &Typography, problems: &mut Diagnostics) -> Vec<Node> {
    let canvas = Canvas::new(&kit.print);
    let (width, height) = (canvas.size.w, canvas.size.h);
    let tasks = guide::Tasks::of(kit);
    let title = title(kit, typography, width);
    let foot = guide::foot(kit, &tasks, typography, &canvas);
    let room = height - title.size.h - foot.size.h - GAP * 4.0;

    let full_picture = width * PICTURE_ASPECT;
    let (mut sections, mut left) = (Vec::new(), room);
    for tried in proportions() {
        let scale = tried.section_scale;
        sections = vec![
            contents(kit, typography, width / scale, mm(tried.piece_height)).scaled(scale),
            guide::steps(kit, &tasks, typography, width / scale).scaled(scale),
        ];
        left = room - sections.iter().map(|section| section.size.h).sum();
        if full_picture * tried.picture_share <= left {
            break;
        }
    }

    let picture_size = Size::new(width, full_picture.min(left));
    let picture = picture(kit, typography, picture_size, problems);
    let extra_gap = ((left - picture.size.h) / 4.0).min(mm(9.0));
    let mut page = picture
        .above(GAP + extra_gap * 0.5, title)
        .above(GAP + extra_gap, Block::column(GAP + extra_gap, sections));
    let corner = Point::new(Length::ZERO, height - foot.size.h);
    page.put(foot, corner);
    canvas.place(page)
}

/// The game's own picture, or else a spread of its pieces.
fn picture(kit: &Kit, typography: &Typography, size: Size, problems: &mut Diagnostics) -> Block {
    let (painter, theme) = (typography.painter, typography.theme);
    let cover = kit.game.about.cover.as_ref();
    let picture = match cover.and_then(|cover| painter.figure(cover, &[], problems)) {
        Some(own) => Block::from(&own.within(size)),
        None => {
            let mut picture = Block::filled(size, geometry::rect(size.rect()), theme.tint_colour);
            let radius = size.w * 0.7;
            let disc = shapes::disc(Point::new(size.w / 2.0, size.h * 0.45 + radius), radius);
            let colour = mix(theme.tint_colour, theme.accent_colour, 0.1);
            picture.nodes.push(Node::filled(disc, colour));
            picture.behind(thumbnail::spread(kit, painter, size))
        }
    };
    picture.rounded(mm(3.0)).centred(size.w)
}

fn title(kit: &Kit, typography: &Typography, width: Length) -> Block {
    /// The sizes to try for the game's name, each with the lines that it may take.
    const SIZES: [(f64, usize); 5] = [(13.0, 1), (11.5, 1), (10.0, 1), (8.5, 1), (7.0, 2)];
    let (about, words, gap) = (&kit.game.about, &kit.words, mm(6.0));
    let facts = facts(kit, typography);
    let room = if facts.size.w > Length::ZERO {
        width - facts.size.w - gap
    } else {
        width
    };
    // A game's own picture usually has the name in it, so the title under it is smaller.
    let sizes = if about.cover.is_some() {
        &SIZES[3..]
    } else {
        &SIZES
    };
    let &(size, lines) = sizes
        .iter()
        .find(|(size, lines)| {
            typography.fits(&about.title, &typography.display(*size), room, *lines)
        })
        .unwrap_or(&(5.5, 3));
    let name = typography.excerpt(
        &[(&about.title, &typography.display(size))],
        room,
        Align::Start,
        lines,
    );

    let two_lines = |text: Option<&str>, style: &Style| {
        typography.excerpt(&[(text.unwrap_or(""), style)], width, Align::Start, 2)
    };
    let italic = Style {
        italic: true,
        ..typography.plain(4.2)
    };
    let credit = words
        .listed(&about.designers)
        .map(|names| fill(&words.designed_by, &[("names", &names)]));
    name.level_with(gap, facts)
        .above(Length::ZERO, two_lines(about.tagline.as_deref(), &italic))
        .above(
            mm(0.8),
            two_lines(credit.as_deref(), &typography.muted(3.0)),
        )
}

/// Players, age and duration, each under its icon.
fn facts(kit: &Kit, typography: &Typography) -> Block {
    let about = &kit.game.about;
    let facts = [
        (Icon::People, &about.players),
        (Icon::WideCake, &about.age),
        (Icon::Clock, &about.duration),
    ];
    let panels = facts.into_iter().filter_map(|(icon, text)| {
        let text = typography.name(text.as_deref()?, &typography.bold(3.0), mm(24.0));
        let size = Size::new(text.size.w.max(mm(10.0)) + mm(4.0), mm(13.0));
        let icon = icon.block(mm(5.0), typography.theme.accent_colour);
        let fact = icon.centred(size.w).above(mm(0.9), text.centred(size.w));
        Some(typography.panel(fact, size))
    });
    Block::row(mm(1.5), panels)
}

/// Each component, pictured and counted.
pub fn contents(kit: &Kit, typography: &Typography, width: Length, tallest: Length) -> Block {
    let words = &kit.words;
    let pieces = counted(
        &words.pieces,
        kit.components.iter().map(|printed| printed.total).sum(),
    );
    let sheets = counted(&words.sheets, kit.sheet_count());
    let extent = fill(
        &words.extent,
        &[
            ("pieces", &pieces),
            ("sheets", &sheets),
            ("paper", &kit.print.paper_name()),
        ],
    );
    let mut section = typography.heading(&words.inside, 4.6, &[&extent], width);

    let shown = &kit.components[..kit.components.len().min(MOST_PICTURED)];
    let columns = even_row_length(shown.len(), 10);
    let cell = width / columns as f64;
    for row in shown.chunks(columns) {
        let entries = row
            .iter()
            .map(|printed| entry(kit, typography, printed, cell, tallest));
        section = section.above(mm(2.0), Block::row(Length::ZERO, entries));
    }
    if kit.components.len() > shown.len() {
        let more = fill(
            &words.and_more,
            &[("n", &(kit.components.len() - shown.len()))],
        );
        section = section.above(
            mm(1.0),
            typography
                .line(&more, &typography.muted(2.8), width)
                .flush_right(width),
        );
    }
    section
}

fn entry(
    kit: &Kit,
    typography: &Typography,
    printed: &PrintedComponent,
    width: Length,
    tallest: Length,
) -> Block {
    let room = Size::new(
        (width - mm(2.0)).min(tallest * 1.7),
        (width * 0.85).min(tallest),
    );
    let name = &kit.game.component(printed.first()).name;
    let caption = if !kit.has_tick_list {
        tick_list::captions(
            typography,
            &[(printed.total, name.clone())],
            width - mm(1.5),
        )
        .remove(0)
    } else {
        let count = format!("{}\u{a0}× ", printed.total);
        typography.excerpt(
            &[
                (&count, &typography.bold(2.9)),
                (name, &typography.plain(2.9)),
            ],
            width - mm(1.5),
            Align::Centre,
            2,
        )
    };
    thumbnail::fan(typography.painter, printed, room)
        .centred(width)
        .above(mm(1.2), caption.centred(width))
}
