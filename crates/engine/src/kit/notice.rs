//! The first page of a kit of changes: what is new, and what to take out of the box.

use punchboard_base::units::{Length, Point, Size, mm};
use punchboard_layout::block::Block;
use punchboard_layout::rows::grid_by_columns;
use punchboard_layout::text::Align;
use punchboard_scene::node::Node;

use super::canvas::Canvas;
use super::{Kit, cover, guide};
use crate::typography::Typography;
use crate::words::{counted, fill};

const GAP: Length = mm(6.0);
/// The room for a list's heading, and for each of its lines.
const HEADING: Length = mm(8.5);
const LINE: Length = mm(4.6);
/// The pictures are left out if the lists would have less room than this.
const LEAST_ROOM: Length = mm(70.0);

/// Counts and names of pieces.
pub struct Notice {
    pub new: Vec<(usize, String)>,
    pub take_out: Vec<(usize, String)>,
}

pub fn draw(kit: &Kit, notice: &Notice, typography: &Typography) -> Vec<Node> {
    let (canvas, words) = (Canvas::new(&kit.print), &kit.words);
    let (width, height) = (canvas.size.w, canvas.size.h);
    let title = typography.name(&kit.game.about.title, &typography.display(10.0), width);
    let heading = typography.heading(&words.changes, 6.0, &[], width);
    let help = [(&*words.changes_help, &typography.plain(3.4))];
    let head = Block::column(
        mm(1.0),
        [
            title,
            heading,
            typography.paragraph(&help, width, Align::Start),
        ],
    );

    let tasks = guide::Tasks::of(kit);
    let [mut pictures, steps, foot] = if kit.components.is_empty() {
        Default::default()
    } else {
        [
            cover::contents(kit, typography, width, mm(22.0)),
            guide::steps(kit, &tasks, typography, width),
            guide::foot(kit, &tasks, typography, &canvas),
        ]
    };
    let mut room = height - head.size.h - steps.size.h - foot.size.h - GAP * 5.0 - HEADING * 2.0;
    if room - pictures.size.h < LEAST_ROOM {
        pictures = Block::default();
    }
    room -= pictures.size.h;

    // The new pieces can be seen on the sheets, so the other list gets most of the room.
    let rows = ((room / LINE) as usize).max(2);
    let for_new = notice.new.len().div_ceil(2).clamp(1, (rows / 4).max(1));
    let take_out = list(
        kit,
        typography,
        &words.take_out,
        &notice.take_out,
        width,
        rows - for_new,
    );
    let left = ((room + HEADING - take_out.size.h) / LINE) as usize;
    let new = list(
        kit,
        typography,
        &words.new_pieces,
        &notice.new,
        width,
        left.max(1),
    );
    let mut page = Block::column(GAP, [head, take_out, new, pictures, steps]);
    let corner = Point::new(Length::ZERO, height - foot.size.h);
    page.put(foot, corner);
    canvas.place(page)
}

/// A heading over as many entries as fit so many rows.
fn list(
    kit: &Kit,
    typography: &Typography,
    title: &str,
    entries: &[(usize, String)],
    width: Length,
    rows: usize,
) -> Block {
    let total = counted(
        &kit.words.pieces,
        entries.iter().map(|(count, _)| count).sum(),
    );
    let mut list = typography.heading(title, 4.6, &[&total], width);
    let columns = if entries.len() > rows * 2 { 3 } else { 2 };
    let shown = if entries.len() > rows * columns {
        rows * columns - 1
    } else {
        entries.len()
    };
    let pitch = width / columns as f64;
    let entry = |(count, name): &(usize, String)| {
        let count = typography.line(&format!("{count} ×"), &typography.bold(3.2), pitch);
        let name = typography.name(name, &typography.plain(3.2), pitch - count.size.w - mm(4.0));
        count.beside(mm(1.2), name)
    };
    let mut lines: Vec<_> = entries[..shown].iter().map(entry).collect();
    if entries.is_empty() {
        lines.push(typography.line(&kit.words.nothing, &typography.plain(3.2), pitch));
    } else if shown < entries.len() {
        let more = fill(&kit.words.more_in_file, &[("n", &(entries.len() - shown))]);
        lines.push(typography.line(&more, &typography.bold(3.2), pitch));
    }
    let entries = grid_by_columns(lines, columns, Size::new(pitch, LINE));
    list.size.h = HEADING + entries.size.h;
    list.put(entries, Point::new(Length::ZERO, HEADING));
    list
}
