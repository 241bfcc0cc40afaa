//! One page that tells a printer what to quote for.

use std::io::{self, Write};

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::limits;
use punchboard_base::outline::Shape;
use punchboard_base::piece::Side;
use punchboard_base::units::{Length, Size, mm};
use punchboard_game::Make;
use punchboard_layout::block::Block;
use punchboard_layout::text::{Align, Style};
use punchboard_render::pdf::press::{FormStore, PressPage};
use punchboard_scene::geometry;
use punchboard_scene::node::BLACK;

use super::{ComponentFile, Punchboards, ShopExporter};
use crate::job::Job;
use crate::typography::Typography;

/// A bundled font whose numbers cannot be misread.
const FIGURES: &str = "Source Sans 3";
const WIDTH: Length = mm(180.0);
const GAP: Length = mm(2.0);
/// Each column's heading, width in millimetres, and alignment.
const COLUMNS: [(&str, f64, Align); 7] = [
    ("Component", 36.0, Align::Start),
    ("File", 32.0, Align::Start),
    ("Size and shape", 46.0, Align::Start),
    ("Count", 13.0, Align::End),
    ("Sides", 12.0, Align::End),
    ("Bleed", 16.0, Align::End),
    ("Pages", 13.0, Align::End),
];
/// A component with more sizes than this has the others summed up in one row.
const LISTED_SIZES: usize = 8;

pub fn write(
    out: &mut dyn Write,
    exporter: &ShopExporter,
    job: &Job,
    files: &[ComponentFile],
    boards: Option<(&Punchboards, String)>,
) -> io::Result<()> {
    let (typography, paper) = (Typography::new(&job.painter), job.print.upright_paper());
    let sheet = {
        let mut sections: Vec<_> = files.iter().map(|file| rows(exporter, job, file)).collect();
        sections.extend(boards.map(|(boards, name)| board_rows(exporter, job, boards, name)));
        draw(&typography, exporter, job, sections)
    };
    let margin = paper.w / 14.0;
    let scale =
        ((paper.w - margin * 2.0) / WIDTH).min((limits::SIDE - margin * 2.0) / sheet.size.h);
    let sheet = sheet.scaled(scale);
    // It is one page however long the list is.
    let trim = Size::new(paper.w, paper.h.max(sheet.size.h + margin * 2.0));
    let nodes = [sheet.at(margin, margin)];
    let page = |_, forms: &FormStore, _: &mut Diagnostics| {
        Ok(PressPage {
            trim,
            bleed: Length::ZERO,
            art: forms.add(&nodes),
            die_lines: Vec::new(),
        })
    };
    let title = format!("{}: specification", job.game.about.title);
    exporter
        .press
        .write(out, &title, 1, page, &mut Diagnostics::default())
}

fn draw(
    typography: &Typography,
    exporter: &ShopExporter,
    job: &Job,
    sections: Vec<Vec<[String; 7]>>,
) -> Block {
    let [plain, bold] = [typography.plain(3.3), typography.bold(3.3)].map(|style| Style {
        family: FIGURES.into(),
        colour: BLACK,
        ..style
    });
    let rule = |thickness| {
        let size = Size::new(WIDTH, mm(thickness));
        Block::filled(size, geometry::rect(size.rect()), [150; 3])
    };
    let row = |cells: [String; 7], style: &Style| {
        let cell = |(text, (_, width, align)): (&String, _)| {
            typography.excerpt(&[(text, style)], mm(width), align, 4)
        };
        Block::row(GAP, cells.iter().zip(COLUMNS).map(cell))
    };
    let summary = format!(
        "Print specification for one copy of the game: {} pieces in all.",
        job.pieces.len()
    );
    let mut sheet = typography
        .name(&job.game.about.title, &typography.display(9.0), WIDTH)
        .above(GAP, typography.line(&summary, &plain, WIDTH))
        .above(
            GAP * 4.0,
            row(COLUMNS.map(|(heading, ..)| heading.to_owned()), &bold),
        )
        .above(GAP / 2.0, rule(0.5));
    for section in sections {
        for cells in section {
            sheet = sheet.above(GAP * 0.75, row(cells, &plain));
        }
        sheet = sheet.above(GAP * 0.75, rule(0.2));
    }
    sheet = sheet.above(
        GAP * 4.0,
        typography.line("The files", &typography.display(5.0), WIDTH),
    );
    for (topic, fact) in facts(exporter) {
        let topic = typography.paragraph(&[(topic, &bold)], mm(COLUMNS[0].1), Align::Start);
        let fact =
            typography.paragraph(&[(&fact, &plain)], WIDTH - topic.size.w - GAP, Align::Start);
        sheet = sheet.above(GAP * 0.75, topic.beside(GAP, fact));
    }
    sheet
}

/// One row for each way that the component's pieces are cut and printed.
fn rows(exporter: &ShopExporter, job: &Job, file: &ComponentFile) -> Vec<[String; 7]> {
    let mut kinds: Vec<((String, &str), usize)> = Vec::new();
    for piece in file.pieces {
        let make = &job.game.item(*piece).make;
        let mut kind = (cut(make), if make.back.is_some() { "2" } else { "1" });
        if kinds.len() >= LISTED_SIZES && !kinds.iter().any(|(known, _)| *known == kind) {
            kind.0 = "other sizes, as in the file".into();
        }
        match kinds.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, count)) => *count += 1,
            None => kinds.push((kind, 1)),
        }
    }
    let row = |((cut, sides), count): ((String, &str), usize)| {
        let (name, bleed) = (
            file.component.name.clone(),
            exporter.preset.bleed(file.component).to_string(),
        );
        [
            name,
            file.name.clone(),
            cut,
            count.to_string(),
            sides.into(),
            bleed,
            (count * file.sides.len()).to_string(),
        ]
    };
    kinds.into_iter().map(row).collect()
}

/// A row for the punchboards, and under it those of the pieces on them.
fn board_rows(
    exporter: &ShopExporter,
    job: &Job,
    boards: &Punchboards,
    file: String,
) -> Vec<[String; 7]> {
    let mut all = vec![[
        "Punchboards".into(),
        file,
        format!("{}, die-cut", boards.size()),
        boards.sheet_count().to_string(),
        boards.sides.len().to_string(),
        exporter.preset.usual_bleed().to_string(),
        boards.page_count().to_string(),
    ]];
    for pieces in boards.pieces.chunk_by(|a, b| a.component == b.component) {
        let (component, name) = (job.game.component(pieces[0]), "on the punchboards".into());
        let file = ComponentFile {
            component,
            pieces,
            sides: Vec::new(),
            name,
        };
        for mut row in rows(exporter, job, &file) {
            row[6].clear();
            all.push(row);
        }
    }
    all
}

fn cut(make: &Make) -> String {
    let size = make.outline.size;
    match (&make.outline.shape, &make.net) {
        (_, Some(net)) => format!("{size} flat, {} folds", net.folds.len()),
        (Shape::Rect { radius }, _) if *radius > Length::ZERO => format!("{size}, radius {radius}"),
        (Shape::Circle, _) if size.w == size.h => format!("circle, {} across", size.w),
        (Shape::Hex, _) => format!("hexagon, {} across flats", size.w),
        (Shape::Circle, _) => format!("{size}, oval"),
        (Shape::Drawn(_), _) => format!("{size}, shaped"),
        _ => size.to_string(),
    }
}

fn facts(ShopExporter { shop, press, .. }: &ShopExporter) -> Vec<(&'static str, String)> {
    let order = if shop.first == Side::Front {
        "front, then its back"
    } else {
        "back, then its front"
    };
    let blanks = if shop.blank_backs {
        "A piece with no back has a blank page."
    } else {
        "A file with no backs has fronts only."
    };
    let black = if shop.overprint_black {
        "overprinting"
    } else {
        "knocked out"
    };
    let spot =
        |name: &String| format!("The spot colour “{name}”, overprinting. It is not to be printed.");
    let facts = [
        (
            "Format",
            Some(format!("{}, with fonts embedded.", press.standard.name())),
        ),
        (
            "Pages",
            Some(format!("Every copy is present: its {order}. {blanks}")),
        ),
        (
            "Colour",
            Some(format!(
                "CMYK for {}, with at most {} % ink.",
                press.inks.profile.name, shop.ink_limit
            )),
        ),
        ("Black text", Some(format!("Black ink alone, {black}."))),
        ("Cuts", shop.die_line.as_ref().map(spot)),
        ("Folds", shop.fold_line.as_ref().map(spot)),
    ];
    facts
        .into_iter()
        .filter_map(|(topic, fact)| Some((topic, fact?)))
        .collect()
}
