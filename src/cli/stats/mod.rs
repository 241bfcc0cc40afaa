//! `punchboard stats`.

mod page;

use std::path::PathBuf;
use std::sync::Arc;

use punchboard_base::diagnostic::counted;
use punchboard_engine::job::Job;
use punchboard_engine::progress::Unwatched;
use punchboard_engine::report::{Report, Stop};
use punchboard_game::stats::{self, ComponentStats, CrossTable, Distribution, Numbers, USUAL_DRAW};

use super::args::{EditionArgs, JsonArgs};
use super::report::{conclude, status, to_json};
use super::table::Align::{Left, Right};
use super::table::{bar, one_line, percent, table};
use super::terminal::say;
use super::{Outcome, single_file};
use crate::disk::Opened;

/// Stands for the value of pieces that have none.
const NO_VALUE: &str = "(none)";

#[derive(clap::Args)]
pub struct Args {
    /// A folder with a game.toml, a .toml file, or a built-in game's name
    #[arg(default_value = ".")]
    game: PathBuf,
    /// Cross these two fields, as in cost,faction [default: each number by each kind]
    #[arg(long, value_name = "ROWS,COLUMNS", value_parser = two_fields)]
    by: Option<[String; 2]>,
    /// The size of the hand that the odds are for
    #[arg(long, value_name = "N", default_value_t = USUAL_DRAW, value_parser = clap::value_parser!(u64).range(1..))]
    draw: u64,
    /// Just these pieces; repeatable
    #[arg(long, value_name = "COMPONENT[/ITEM]")]
    only: Vec<String>,
    /// Just the items for which this is true
    #[arg(long = "where", value_name = "EXPR")]
    condition: Option<String>,
    /// Also write a page of charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    edition: EditionArgs,
}

fn two_fields(text: &str) -> Result<[String; 2], String> {
    let (rows, columns) = text
        .split_once(',')
        .ok_or("name two fields, as in cost,faction")?;
    Ok([rows, columns].map(|field| field.trim().into()))
}

pub fn run(args: &Args) -> Outcome {
    let mut project = args.edition.project(&args.game);
    (project.options.only, project.options.condition) = (args.only.clone(), args.condition.clone());
    let (mut all, mut check_values) = Default::default();
    let work = |job: &Job, opened: &Opened, report: &mut Report| {
        report.require_ok()?;
        let by = args.by.as_ref().map(|[rows, columns]| [&**rows, columns]);
        let components = stats::of(&job.game, &job.pieces, args.draw, by).map_err(Stop::Usage)?;
        let values = punchboard_game::check::values(&job.game);
        if let Some(path) = &args.html {
            single_file::write(path, &opened.touched(), page::is_page, |out| {
                page::write(out, &job.game.about.title, &components)
            })?;
            report.written.push(path.clone());
        }
        (all, check_values) = (components, values);
        Ok(())
    };
    let report = project.run(Arc::new(Unwatched), work)?;
    if args.form.json && report.is_ok() {
        let mut document = to_json(&report);
        document["components"] = serde_json::json!(all);
        document["check_values"] = serde_json::json!(check_values);
        say(format_args!("{document:#}"));
        return Ok(status(&report));
    }
    Ok(conclude(&report, args.form.json, || {
        let mut parts: Vec<_> = all.iter().map(component).collect();
        let values: Vec<_> = check_values
            .iter()
            .map(|(term, value)| [format!("  {term}"), short(*value)])
            .collect();
        parts.extend(
            (!values.is_empty())
                .then(|| format!("Behind the checks\n{}", table(&values, [Left, Right]))),
        );
        parts.extend(
            report
                .written
                .iter()
                .map(|path| format!("Wrote {}.", path.display())),
        );
        parts.join("\n").trim_end().into()
    }))
}

fn component(stats: &ComponentStats) -> String {
    let mut text = format!("{}\n", one_line(&heading(stats)));
    text.extend(
        stats
            .fields
            .iter()
            .map(|field| distribution(field, stats.draw)),
    );
    text.extend(stats.cross_tables.iter().map(cross_table));
    text
}

fn heading(stats: &ComponentStats) -> String {
    format!(
        "{}: {} of {}",
        stats.name,
        counted(stats.pieces, "piece"),
        counted(stats.items, "design")
    )
}

fn distribution(field: &Distribution, draw: u64) -> String {
    let most = field
        .values
        .iter()
        .map(|value| value.share)
        .fold(0.0, f64::max);
    let mut rows = vec![[
        format!("  {}", field.field),
        "pieces".into(),
        "share".into(),
        format!("in a hand of {draw}"),
        String::new(),
    ]];
    rows.extend(field.values.iter().map(|value| {
        [
            format!("    {}", shown(&value.value)),
            value.pieces.to_string(),
            percent(value.share),
            percent(value.chance),
            bar(value.share / most),
        ]
    }));
    let head = if field.values.is_empty() {
        format!("  {}\n", one_line(&field.field))
    } else {
        table(&rows, [Left, Right, Right, Right, Left])
    };
    let numbers = field
        .numbers
        .as_ref()
        .map(|numbers| format!("    {}\n", figures(numbers)));
    format!("\n{head}{}", numbers.unwrap_or_default())
}

fn figures(numbers: &Numbers) -> String {
    let [min, max, median, mean, sum] = [
        numbers.min,
        numbers.max,
        numbers.median,
        numbers.mean,
        numbers.sum,
    ]
    .map(short);
    format!("from {min} to {max}, median {median}, mean {mean}, sum {sum}")
}

fn cross_table(crossed: &CrossTable) -> String {
    let head = [format!(
        "  {} by {}",
        crossed.row_field, crossed.column_field
    )];
    let mut rows = vec![Vec::from_iter(
        head.into_iter()
            .chain(crossed.columns.iter().map(|column| shown(column).into())),
    )];
    for (row, pieces) in crossed.rows.iter().zip(&crossed.pieces) {
        rows.push(
            [format!("    {}", shown(row))]
                .into_iter()
                .chain(pieces.iter().map(u64::to_string))
                .collect(),
        );
    }
    let mut aligns = vec![Right; rows[0].len()];
    aligns[0] = Left;
    format!("\n{}", table(&rows, aligns))
}

fn shown(value: &str) -> &str {
    if value.is_empty() { NO_VALUE } else { value }
}

fn short(number: f64) -> String {
    ((number * 1e3).round() / 1e3).to_string()
}
