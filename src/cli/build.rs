//! `punchboard build`.

use std::path::{Path, PathBuf};

use punchboard_base::diagnostic::counted;
use punchboard_engine::compare::reprint::{Line, Lists, summed};
use punchboard_engine::job::Job;
use punchboard_engine::pipeline::{self, CHANGES, CHANGES_MANIFEST};
use punchboard_engine::report::Report;

use super::Outcome;
use super::args::{JsonArgs, OutArgs, ProjectArgs};
use super::progress::with_progress;
use super::report::{conclude, status, to_json};
use super::terminal::say;
use crate::disk::Opened;
use crate::disk::named::read_kit;
use crate::project::{Project, build_into};
use crate::staging::{Replacement, Staging};

/// Lines of a list of changes that are shown.
const LISTED: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    out: OutArgs,
    /// Write only what differs from that manifest or kit PDF, as changes.pdf and changes.json
    #[arg(long, value_name = "FILE")]
    changed_since: Option<PathBuf>,
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: &Args) -> Outcome {
    let project = args.project.project()?;
    if let Some(base) = &args.changed_since {
        return changes(args, &project, base);
    }
    let work = |job: &Job, opened: &Opened, report: &mut Report| {
        build_into(job, opened, &args.out.folder(&job.game), report)
    };
    let report = with_progress(|progress| project.run(progress, work))?;
    Ok(conclude(&report, args.form.json, || built(&report)))
}

fn changes(args: &Args, project: &Project, base: &Path) -> Outcome {
    let mut lists = Lists::default();
    let work = |job: &Job, opened: &Opened, report: &mut Report| {
        let folder = args.out.folder(&job.game);
        let staging = Staging::new(&folder);
        lists = pipeline::reprint(job, read_kit(base)?, &staging, report)?;
        // Where the PDF is the base, its manifest is no more out of date than it is.
        let is_base =
            |name: &&str| folder.join(name).canonicalize().ok() == base.canonicalize().ok();
        let one_sided = pipeline::one_sided_name(CHANGES);
        let outdated: Vec<_> = [CHANGES, CHANGES_MANIFEST, &one_sided]
            .into_iter()
            .take_while(|name| !is_base(name))
            .collect();
        let replacement = Replacement {
            outdated: &outdated,
            inputs: &opened.touched(),
            base: Some(base),
        };
        Ok(staging.replace(&replacement, report)?)
    };
    let report = with_progress(|progress| project.run(progress, work))?;
    if args.form.json && report.is_ok() {
        let mut document = to_json(&report);
        document["changes"] = serde_json::json!(lists);
        say(format_args!("{document:#}"));
        return Ok(status(&report));
    }
    Ok(conclude(&report, args.form.json, || {
        if lists.is_empty() {
            return format!(
                "No changes since {}: there is nothing to print.",
                base.display()
            );
        }
        let (print, take_out) = (
            list("Print", &lists.print),
            list("Take out of the box", &lists.take_out),
        );
        format!("{print}{take_out}{}", built(&report))
    }))
}

fn list(title: &str, lines: &[Line]) -> String {
    let entries = summed(lines);
    let mut text = format!(
        "{title}:{}\n",
        if entries.is_empty() { " nothing" } else { "" }
    );
    text.extend(
        entries
            .iter()
            .take(LISTED)
            .map(|(count, name)| format!("  {count} × {name}\n")),
    );
    if entries.len() > LISTED {
        text += &format!(
            "  and {} more, which changes.json lists\n",
            entries.len() - LISTED
        );
    }
    text
}

fn built(report: &Report) -> String {
    let files = report
        .written
        .iter()
        .map(|path| format!("\n  {}", path.display()));
    format!("Built {}:{}", extent(report), files.collect::<String>())
}

/// `138 pieces on 15 sheets (30 pages)`.
pub fn extent(report: &Report) -> String {
    report.extent.map_or_else(String::new, |extent| {
        let (pieces, sheets) = (
            counted(extent.pieces, "piece"),
            counted(extent.sheets, "sheet"),
        );
        format!("{pieces} on {sheets} ({})", counted(extent.pages, "page"))
    })
}
