//! `punchboard list`.

use std::sync::Arc;

use punchboard_base::diagnostic::counted;
use punchboard_base::outline::Shape;
use punchboard_base::units::Size;
use punchboard_engine::job::Job;
use punchboard_engine::kit::Estimate;
use punchboard_engine::output::defused;
use punchboard_engine::progress::Unwatched;
use punchboard_engine::report::{Report, Stop};
use punchboard_game::{Component, Game, Item, reported};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Outcome;
use super::args::{JsonArgs, ProjectArgs};
use super::estimate::{self, EstimateArgs};
use super::report::{conclude, show_diagnostics, status};
use super::table::Align::{Left, Right};
use super::table::{one_line, table};
use super::terminal::say;
use crate::report::UsageError;

/// A component with more items than this is one line of the table.
const ITEM_LINES: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    form: JsonArgs,
    /// Answer with one CSV row per item
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Add a column for each of the items' fields
    #[arg(long, requires = "csv")]
    fields: bool,
    #[command(flatten)]
    estimate: EstimateArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

/// The pieces that were asked for, and the paper that they take.
struct Listing<'g> {
    game: &'g Game,
    lines: Vec<Line<'g>>,
    paper: Size,
    /// All of the kit's, its cover included.
    sheets: usize,
    copies: u32,
    has_cover: bool,
    estimate: Option<Estimate>,
}

struct Line<'g> {
    component: &'g Component,
    items: Vec<&'g Item>,
    /// The sheets that hold any of its pieces.
    sheets: usize,
}

#[derive(Serialize)]
struct ListingJson<'g> {
    #[serde(flatten)]
    head: Value,
    components: Vec<ComponentJson<'g>>,
}

#[derive(Serialize)]
struct ComponentJson<'g> {
    #[serde(flatten)]
    head: Value,
    items: Vec<ItemJson<'g>>,
}

/// Made as it is written, so that a large deck is never held as one tree.
struct ItemJson<'g>(&'g Item);

impl Serialize for ItemJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let item = self.0;
        let (size, fields) = (millimetres(item.make.outline.size), item.fields());
        json!({ "id": item.id, "count": item.count, "size_mm": size, "sides": sides(item), "fields": fields })
            .serialize(serializer)
    }
}

pub fn run(args: &Args) -> Outcome {
    let project = args.project.project()?;
    let mut report = Report::default();
    let opened = project.open().map_err(Stop::from);
    let job = opened.and_then(|opened| project.job(&opened, Arc::new(Unwatched), &mut report));
    let job = report.note_outcome(job).map_err(UsageError)?;
    let is_whole = !report.problems.has_errors();
    if let Some(job) = &job {
        punchboard_game::check::rules(&job.game, &mut report.problems);
    }
    // A wrong total still gets its list, which shows where the pieces went.
    let Some(job) = job.filter(|_| is_whole) else {
        return Ok(conclude(&report, args.form.json, String::new));
    };
    let mut listing = Listing::new(&job).map_err(UsageError)?;
    listing.estimate = args.estimate.work_out(&job, &mut report);
    if args.form.json {
        say(listing.json(&report));
    } else {
        say(if args.csv {
            listing.csv(args.fields)
        } else {
            listing.table()
        });
        show_diagnostics(&report);
    }
    Ok(status(&report))
}

impl<'g> Listing<'g> {
    fn new(job: &'g Job) -> Result<Self, String> {
        let (game, pieces, kit) = (&*job.game, &job.pieces, job.kit()?);
        let line = |(index, component): (u32, &'g Component)| {
            let items: Vec<&Item> = if job.options.is_whole_game() {
                component.items.iter().collect()
            } else {
                let firsts = pieces
                    .iter()
                    .filter(|piece| piece.component == index && piece.copy == 1);
                firsts.map(|piece| game.item(*piece)).collect()
            };
            (job.options.is_whole_game() || !items.is_empty()).then(|| Line {
                component,
                items,
                sheets: kit.sheets_of(index),
            })
        };
        let lines = (0..).zip(&game.components).filter_map(line).collect();
        Ok(Self {
            game,
            lines,
            paper: job.print.paper,
            sheets: kit.sheet_count(),
            copies: job.print.copies,
            has_cover: job.print.cover,
            estimate: None,
        })
    }

    fn pieces(&self) -> usize {
        self.lines.iter().map(Line::pieces).sum()
    }

    fn json(&self, report: &Report) -> String {
        let component = |line: &Line<'g>| {
            let (Component { id, name, .. }, first) = (line.component, line.items.first());
            let head = json!({
                "id": id, "name": name, "total": line.pieces(), "sides": line.sides(), "sheets": line.sheets,
                "size_mm": first.map(|item| millimetres(item.make.outline.size)),
                "shape": first.map(|item| shape(item)),
            });
            ComponentJson {
                head,
                items: line.items.iter().copied().map(ItemJson).collect(),
            }
        };
        let about = &self.game.about;
        let mut head = json!({
            "ok": report.is_ok(), "diagnostics": report.diagnostics(),
            "game": about.id, "title": about.title, "language": about.language, "vars": reported(&self.game.vars),
            "paper_mm": millimetres(self.paper), "pieces": self.pieces(), "sheets": self.sheets,
            "copies": self.copies,
        });
        if let Some(estimate) = &self.estimate {
            head["estimate"] = json!(estimate);
        }
        let document = ListingJson {
            head,
            components: self.lines.iter().map(component).collect(),
        };
        serde_json::to_string_pretty(&document).expect("every key is a text")
    }

    /// The names of all the items' fields, in the order in which they first occur.
    fn field_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for (name, _) in self
            .lines
            .iter()
            .flat_map(|line| &line.items)
            .flat_map(|item| item.pairs())
        {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    fn csv(&self, has_fields: bool) -> String {
        let fields = if has_fields {
            self.field_names()
        } else {
            Vec::new()
        };
        let mut csv = csv::Writer::from_writer(Vec::new());
        let header = [
            "component",
            "item",
            "name",
            "count",
            "width_mm",
            "height_mm",
            "shape",
            "sides",
            "component_sheets",
        ];
        let rows = self
            .lines
            .iter()
            .flat_map(|line| line.items.iter().map(move |item| (line, item)))
            .map(|(line, item)| {
                let Size { w, h } = item.make.outline.size;
                let [component, id, name] =
                    [&line.component.id, &*item.id, &item.label()].map(defused);
                let [width, height] = [w, h].map(|length| length.rounded_mm().to_string());
                let (count, sides, sheets) = (
                    item.count.to_string(),
                    sides(item).to_string(),
                    line.sheets.to_string(),
                );
                let own = [
                    component,
                    id,
                    name,
                    count,
                    width,
                    height,
                    shape(item).into(),
                    sides,
                    sheets,
                ];
                // A negative number is no formula.
                let cell = |text: String| {
                    if text.parse::<f64>().is_ok_and(f64::is_finite) {
                        text
                    } else {
                        defused(&text)
                    }
                };
                Vec::from_iter(
                    own.into_iter()
                        .chain(fields.iter().map(|name| cell(item.field_text(name)))),
                )
            });
        let title = |name: &&str| {
            if header.contains(name) {
                format!("field_{name}")
            } else {
                defused(name)
            }
        };
        let header = header
            .into_iter()
            .map(String::from)
            .chain(fields.iter().map(title));
        for row in std::iter::once(header.collect()).chain(rows) {
            csv.write_record(row)
                .expect("rows of one length can be written to memory");
        }
        String::from_utf8_lossy(&csv.into_inner().unwrap_or_default())
            .trim_end()
            .into()
    }

    fn table(&self) -> String {
        let mut rows =
            vec![["Component", "Pieces", "Size", "Sides", "Sheets", "Name"].map(String::from)];
        for line in &self.lines {
            let Component { id, name, .. } = line.component;
            let mut sizes = line.items.iter().map(|item| size(item));
            let common = sizes
                .next()
                .filter(|first| sizes.all(|other| other == *first));
            let (pieces, sides, sheets) = (
                line.pieces().to_string(),
                line.sides().to_string(),
                line.sheets.to_string(),
            );
            let name = if name == id {
                String::new()
            } else {
                name.clone()
            };
            rows.push([
                id.clone(),
                pieces,
                common.clone().unwrap_or("various".into()),
                sides,
                sheets,
                name,
            ]);
            let indented =
                |first: String| [&format!("  {first}"), "", "", "", "", ""].map(String::from);
            if line.items.len() > ITEM_LINES {
                rows.push(indented(format!("({} items)", line.items.len())));
            } else if line.component.items.len() > 1 {
                rows.extend(line.items.iter().map(|item| {
                    let mut row = indented(item.id.to_string());
                    row[1] = item.count.to_string();
                    row[2] = if common.is_some() {
                        String::new()
                    } else {
                        size(item)
                    };
                    row[5] = Some(item.label())
                        .filter(|label| **label != *item.id)
                        .unwrap_or_default();
                    row
                }));
            }
        }
        let (pieces, sheets) = (
            counted(self.pieces(), "piece"),
            counted(self.sheets, "sheet"),
        );
        let title = one_line(&self.game.about.title);
        let rows = table(&rows, [Left, Right, Left, Right, Right, Left]);
        let sets = if self.copies > 1 {
            format!("{} sets of ", self.copies)
        } else {
            String::new()
        };
        let cover = if self.has_cover {
            ", the cover included"
        } else {
            ""
        };
        let estimate = self
            .estimate
            .as_ref()
            .map(estimate::describe)
            .unwrap_or_default();
        format!(
            "{rows}\n{title}: {sets}{pieces} on {sheets} of {}{cover}.{estimate}",
            self.paper
        )
    }
}

impl Line<'_> {
    fn pieces(&self) -> usize {
        self.items.iter().map(|item| item.count as usize).sum()
    }

    fn sides(&self) -> usize {
        self.items.iter().map(|item| sides(item)).max().unwrap_or(1)
    }
}

fn sides(item: &Item) -> usize {
    1 + usize::from(item.make.back.is_some())
}

fn shape(item: &Item) -> &'static str {
    item.make.outline.shape.name()
}

fn size(item: &Item) -> String {
    let outline = &item.make.outline;
    match outline.shape {
        Shape::Rect { .. } => outline.size.to_string(),
        Shape::Circle | Shape::Hex => format!("{} {}", outline.size.w, shape(item)),
        Shape::Polygon(_) | Shape::Drawn(_) => format!("{} {}", outline.size, shape(item)),
    }
}

fn millimetres(size: Size) -> Value {
    let tidy = |mm: f64| {
        if mm.fract() == 0.0 {
            json!(mm as i64)
        } else {
            json!(mm)
        }
    };
    json!([tidy(size.w.rounded_mm()), tidy(size.h.rounded_mm())])
}
