//! The first page of a kit of changes: what is new, and what to take out of the box.

use punchboard_base::units::{Length, Point, mm};
use punchboard_layout::block::Block;
use punchboard_layout::text::Align;
use punchboard_scene::node::Node;

use super::pen::{Canvas, Pen};
use super::{Kit, cover, guide};
use crate::words::{counted, fill};

const GAP: Length = mm(6.0);
/// The room for a list's heading, and for each of its lines.
const HEADING: Length = mm(8.5);
const LINE: Length = mm(4.6);
/// The pictures give way if the lists would have less room than this.
const LEAST_ROOM: Length = mm(70.0);

/// Counts and names of pieces.
pub struct Notice {
    pub new: Vec<(usize, String)>,
    pub take_out: Vec<(usize, String)>,
}

pub fn draw(kit: &Kit, notice: &Notice, pen: &Pen) -> Vec<Node> {
    let (canvas, words) = (Canvas::new(&kit.print), &kit.words);
    let (width, height) = (canvas.size.w, canvas.size.h);
    let title = pen.line(&kit.game.about.title, &pen.display(10.0), width);
    let head = title
        .above(mm(1.0), pen.heading(&words.changes, 6.0, "", width))
        .above(
            mm(1.0),
            pen.text(
                &[(&words.changes_help, &pen.plain(3.4))],
                width,
                Align::Start,
                3,
            ),
        );

    let work = guide::Work::of(kit);
    let [mut pictures, steps, foot] = if kit.lots.is_empty() {
        Default::default()
    } else {
        [
            cover::inside(kit, pen, width, mm(22.0)),
            guide::steps(kit, &work, pen, width),
            guide::foot(kit, &work, pen, &canvas),
        ]
    };
    let mut room = height - head.size.h - steps.size.h - foot.size.h - GAP * 5.0 - HEADING * 2.0;
    if room - pictures.size.h < LEAST_ROOM {
        pictures = Block::default();
    }
    room -= pictures.size.h;

    // What is new can be seen on the sheets, so the other list has first call on the room.
    let rows = ((room / LINE) as usize).max(2);
    let for_new = notice.new.len().div_ceil(2).clamp(1, (rows / 4).max(1));
    let take_out = list(
        kit,
        pen,
        &words.take_out,
        &notice.take_out,
        width,
        rows - for_new,
    );
    let left = ((room + HEADING - take_out.size.h) / LINE) as usize;
    let new = list(kit, pen, &words.new_pieces, &notice.new, width, left.max(1));
    let mut page = [take_out, new, pictures, steps]
        .into_iter()
        .fold(head, |page, part| page.above(GAP, part));
    let corner = Point::new(Length::ZERO, height - foot.size.h);
    page.put(foot, corner);
    canvas.lay(page)
}

/// A heading over as many entries as fit so many rows.
fn list(
    kit: &Kit,
    pen: &Pen,
    title: &str,
    entries: &[(usize, String)],
    width: Length,
    rows: usize,
) -> Block {
    let total = counted(
        &kit.words.pieces,
        entries.iter().map(|(count, _)| count).sum(),
    );
    let mut list = pen.heading(title, 4.6, &total, width);
    let columns = if entries.len() > rows * 2 { 3 } else { 2 };
    let shown = if entries.len() > rows * columns {
        rows * columns - 1
    } else {
        entries.len()
    };
    let pitch = width / columns as f64;
    let entry = |(count, name): &(usize, String)| {
        let count = pen.line(&format!("{count} ×"), &pen.bold(3.2), pitch);
        let name = pen.line(name, &pen.plain(3.2), pitch - count.size.w - mm(4.0));
        count.beside(mm(1.2), name)
    };
    let mut lines: Vec<_> = entries[..shown].iter().map(entry).collect();
    if entries.is_empty() {
        lines.push(pen.line(&kit.words.nothing, &pen.plain(3.2), pitch));
    } else if shown < entries.len() {
        let more = fill(&kit.words.more_in_file, &[("n", &(entries.len() - shown))]);
        lines.push(pen.line(&more, &pen.bold(3.2), pitch));
    }
    let rows = lines.len().div_ceil(columns);
    for (at, line) in lines.into_iter().enumerate() {
        list.put(
            line,
            Point::new(
                pitch * (at / rows) as f64,
                HEADING + LINE * (at % rows) as f64,
            ),
        );
    }
    list.size.h = HEADING + LINE * rows as f64;
    list
}
