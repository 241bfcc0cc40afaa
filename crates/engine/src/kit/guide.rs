//! The cover's instructions, which mention only what this kit has.

use punchboard_base::outline::Shape;
use punchboard_base::units::{Length, Rotation, Size, mm};
use punchboard_impose::{Cutout, LINE_WIDTH, MarkStyle, Order, Sides};
use punchboard_layout::block::Block;
use punchboard_layout::rows::wrap_evenly;
use punchboard_layout::text::Align;
use punchboard_scene::node::{BLACK, Node};
use punchboard_scene::shapes;
use punchboard_scene::shapes::{at, lines};

use super::canvas::Canvas;
use super::{KIT, Kit, marks, ruler};
use crate::typography::Typography;
use crate::words::{counted, fill, ranges};

/// The height of the letters, in millimetres.
const BODY: f64 = 3.0;
const MOST_NOTES: usize = 16;

/// What there is to cut, fold and join.
pub struct Tasks {
    backs: bool,
    folded_sheets: bool,
    folds: bool,
    outlines: bool,
    parts: bool,
    flaps: bool,
    /// Whether a folded piece has flaps of its own.
    glue: bool,
}

impl Tasks {
    pub fn of(kit: &Kit) -> Self {
        let any = |has: fn(&Cutout) -> bool| {
            kit.plan
                .layouts
                .iter()
                .flat_map(|l| &l.slots)
                .any(|slot| has(&slot.cutout))
        };
        let parts = any(|cutout| cutout.part.is_some());
        let items = kit.components.iter().flat_map(|printed| &printed.items);
        let mut nets = items.filter_map(|item| kit.game.item(item.piece).make.net.as_ref());
        Self {
            backs: any(|cutout| cutout.geometry.two_sided),
            folded_sheets: any(|cutout| cutout.folded),
            folds: any(|cutout| !cutout.geometry.folds.is_empty()),
            outlines: any(|cutout| cutout.geometry.outline.shape != Shape::PLAIN),
            parts,
            glue: nets.any(|net| !net.glue.is_empty()),
            flaps: parts && kit.print.flaps,
        }
    }
}

/// The steps to print, cut and assemble the kit in three columns, above the components' own notes.
pub fn steps(kit: &Kit, tasks: &Tasks, typography: &Typography, width: Length) -> Block {
    let words = &kit.words;
    let (run, settings) = (&words.run, &kit.print);
    let no_backs = tasks.backs && settings.sides == Sides::Fronts;
    let name = if kit.notice.is_some() {
        super::CHANGES
    } else {
        KIT
    };
    let second_file = kit
        .files()
        .get(1)
        .map(|file| fill(&run.one_sided_file, &[("file", &file.name(name))]));
    let print = [
        (true, &words.actual_size),
        (settings.is_landscape(), &run.landscape),
        (true, &sides(kit)),
        (no_backs, &words.no_backs),
        (
            second_file.is_some(),
            &second_file.clone().unwrap_or_default(),
        ),
        (!settings.skip.is_empty(), &skipped_slots(kit)),
        (settings.scale != [1.0; 2], &run.scaled),
    ];
    let is_marked = settings.marks != MarkStyle::None;
    let cut = [
        (tasks.folded_sheets, &words.fold_sheets),
        (tasks.folds && is_marked, &words.score),
        (
            true,
            match settings.marks {
                MarkStyle::Corners => &words.cut_straight,
                MarkStyle::Lines => &run.cut_lines,
                MarkStyle::Edges => &run.cut_edges,
                MarkStyle::None => &run.no_marks,
            },
        ),
        (
            is_marked && settings.back_marks && tasks.backs && !no_backs,
            &run.back_marks,
        ),
        (is_marked && settings.gap != Size::default(), &run.gap),
        (tasks.outlines && is_marked, &words.cut_round),
    ];
    let join = if tasks.flaps {
        &words.join_flaps
    } else {
        &words.join
    };
    let count = if kit.has_tick_list {
        &words.count
    } else {
        &words.count_here
    };
    let assemble = [
        (tasks.parts, join),
        (tasks.folds, &words.fold_pieces),
        (tasks.glue, &words.glue_pieces),
        (true, count),
        (
            settings.copies > 1,
            &fill(&run.sets, &[("n", &settings.copies)]),
        ),
        (
            kit.game.about.rules.is_some() && kit.notice.is_none(),
            &words.rules,
        ),
    ];

    let gap = mm(6.0);
    let column = (width - gap * 2.0) / 3.0;
    let steps = [
        (&words.print, &print[..]),
        (&words.cut, &cut),
        (&words.assemble, &assemble),
    ];
    let columns = steps
        .into_iter()
        .zip(1..)
        .map(|((title, sentences), number)| {
            let sentences: Vec<_> = sentences
                .iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, text)| text.as_str())
                .collect();
            let head = typography.badge(number, mm(2.5)).level_with(
                mm(1.8),
                typography.heading(title, 4.6, &[], column - mm(6.8)),
            );
            let body = [(&*sentences.join(" "), &typography.plain(BODY))];
            head.above(mm(1.2), typography.paragraph(&body, column, Align::Start))
        });
    Block::row(gap, columns).above(mm(3.0), notes(kit, typography, width))
}

/// How the pages get onto the two sides of the paper.
fn sides(kit: &Kit) -> String {
    let (words, is_long) = (&kit.words, kit.print.sides == Sides::Long);
    let (run, pages) = (&words.run, kit.files()[0].pages.len());
    let phrase = match kit.print.order {
        _ if kit.flip.is_none() => &words.one_sided,
        Order::Sheets if is_long => &words.long,
        Order::Sheets => &words.short,
        Order::FrontsFirst => &run.fronts_first,
        Order::BacksReversed => &run.backs_reversed,
        Order::Fronts | Order::Backs => &run.fronts_alone,
    };
    let edge = if is_long {
        &words.calibration.long
    } else {
        &words.calibration.short
    };
    fill(
        phrase,
        &[("pages", &counted(&run.pages, pages / 2)), ("edge", edge)],
    )
}

/// Which sheet goes on part-used paper.
fn skipped_slots(kit: &Kit) -> String {
    let slots: Vec<_> = kit.print.skip.iter().map(|slot| *slot as usize).collect();
    let slots: Vec<_> = ranges(&slots, |slot| slot).collect();
    let sheet = kit.plan.sheets.iter().position(|sheet| sheet.layout == 0);
    let number = kit.sheet_number(sheet.unwrap_or_default());
    fill(
        &kit.words.run.skipped,
        &[("n", &number), ("slots", &slots.join(", "))],
    )
}

fn notes(kit: &Kit, typography: &Typography, width: Length) -> Block {
    let pad = mm(2.5);
    let components = kit
        .components
        .iter()
        .map(|printed| kit.game.component(printed.first()));
    let noted: Vec<_> = components
        .filter_map(|component| Some((&component.name, component.note.as_ref()?)))
        .collect();
    if noted.is_empty() {
        return Block::default();
    }
    let (bold, plain) = (typography.bold(BODY), typography.plain(BODY));
    let mut text = Block::default();
    for (name, note) in noted.iter().take(MOST_NOTES) {
        let note = typography.excerpt(
            &[(name, &bold), (" · ", &plain), (note, &plain)],
            width - pad * 2.0,
            Align::Start,
            4,
        );
        text = text.above(mm(0.5), note);
    }
    if noted.len() > MOST_NOTES {
        let more = fill(&kit.words.and_more, &[("n", &(noted.len() - MOST_NOTES))]);
        text = text.above(mm(0.5), typography.line(&more, &plain, width));
    }
    let size = Size::new(width, text.size.h + mm(3.6));
    typography.panel(text, size)
}

/// The ruler, which is true however the canvas is scaled, and the legend of marks.
pub fn foot(kit: &Kit, tasks: &Tasks, typography: &Typography, canvas: &Canvas) -> Block {
    let width = canvas.size.w;
    let centimetres = ((width * canvas.scale * 0.56 / mm(10.0)) as usize).clamp(1, 10);
    let ruler = ruler::large(centimetres, typography).scaled(1.0 / canvas.scale);
    let check = fill(
        &kit.words.ruler,
        &[("length", &format!("{centimetres} cm"))],
    );
    let left = ruler.above(
        mm(0.6),
        typography.line(&check, &typography.muted(2.7), width * 0.6),
    );

    let room = width - left.size.w - mm(6.0);
    let rows = wrap_evenly(&legend(kit, tasks, typography), mm(4.0), room);
    let right = Block::column(mm(0.8), rows.into_iter().map(|row| row.flush_right(room)));
    let credit = typography
        .line(&kit.words.made_with, &typography.muted(2.7), room)
        .flush_right(room);
    let gap = (left.size.h - right.size.h - credit.size.h).max(mm(0.8));
    left.beside(mm(6.0), right.above(gap, credit))
}

fn legend(kit: &Kit, tasks: &Tasks, typography: &Typography) -> Vec<Block> {
    let words = &kit.words;
    let is_marked = kit.print.marks != MarkStyle::None;
    let cross = [[at(0.0, 2.0), at(6.0, 2.0)], [at(3.0, 0.0), at(3.0, 4.0)]];
    let ring = shapes::outlined(shapes::disc(at(4.0, 2.0), mm(1.8)), BLACK, LINE_WIDTH);
    let join = [Rotation::R90, Rotation::R270].map(|facing| marks::join(at(3.0, 2.0), facing));
    let flap = marks::flap(&[at(0.0, 3.5), at(1.5, 0.5), at(4.5, 0.5), at(6.0, 3.5)]);
    let entries: [(bool, &String, Vec<Node>); 5] = [
        (
            is_marked,
            &words.legend_cut,
            lines(cross, BLACK, LINE_WIDTH).into_iter().collect(),
        ),
        (
            is_marked && (tasks.outlines || tasks.folds || tasks.flaps),
            &words.legend_outline,
            vec![ring],
        ),
        (
            (is_marked && tasks.folds) || tasks.folded_sheets,
            &words.legend_fold,
            marks::folds(&cross[..1]),
        ),
        (
            tasks.parts,
            &words.legend_join,
            join.into_iter().flatten().collect(),
        ),
        (
            tasks.flaps || tasks.glue,
            &words.legend_glue,
            flap.into_iter().collect(),
        ),
    ];
    let entry = |(_, name, sign): (bool, &String, Vec<Node>)| {
        Block::new(Size::new(mm(6.0), mm(4.0)), sign).level_with(
            mm(1.2),
            typography.line(name, &typography.plain(2.7), mm(40.0)),
        )
    };
    entries
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .map(entry)
        .collect()
}
