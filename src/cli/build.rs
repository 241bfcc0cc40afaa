//! `punchboard build`.

use std::path::{Path, PathBuf};

use super::Outcome;
use super::args::{JsonArgs, OutArgs, ProjectArgs};
use super::report::{conclude, say, status, to_json, with_progress};
use crate::compare::reprint::{Line, Lists, summed};
use crate::diagnostic::counted;
use crate::project::{Project, Report};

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
    let report = with_progress(&project.progress, || {
        project.run(|job, report| crate::build::write(job, &args.out.folder(job.game), report))
    })?;
    Ok(conclude(&report, args.form.json, || built(&report)))
}

fn changes(args: &Args, project: &Project, base: &Path) -> Outcome {
    let mut lists = Lists::default();
    let report = with_progress(&project.progress, || {
        project.run(|job, report| {
            lists = crate::build::write_changes(job, base, &args.out.folder(job.game), report)?;
            Ok(())
        })
    })?;
    if args.form.json && report.is_ok() {
        let mut document = to_json(&report);
        document["changes"] = serde_json::json!(lists);
        say(format_args!("{document:#}"));
        return Ok(status(&report));
    }
    Ok(conclude(&report, args.form.json, || {
        if lists.is_empty() {
            return format!("No changes since {}: there is nothing to print.", base.display());
        }
        let (print, take_out) = (list("Print", &lists.print), list("Take out of the box", &lists.take_out));
        format!("{print}{take_out}{}", built(&report))
    }))
}

fn list(title: &str, lines: &[Line]) -> String {
    let entries = summed(lines);
    let mut text = format!("{title}:{}\n", if entries.is_empty() { " nothing" } else { "" });
    text.extend(entries.iter().take(LISTED).map(|(count, name)| format!("  {count} × {name}\n")));
    if entries.len() > LISTED {
        text += &format!("  and {} more, which changes.json lists\n", entries.len() - LISTED);
    }
    text
}

fn built(report: &Report) -> String {
    let files = report.files().iter().map(|path| format!("\n  {}", path.display()));
    format!("Built {}:{}", extent(report), files.collect::<String>())
}

/// `138 pieces on 15 sheets (30 pages)`.
pub fn extent(report: &Report) -> String {
    report.extent.map_or_else(String::new, |extent| {
        let (pieces, sheets) = (counted(extent.pieces, "piece"), counted(extent.sheets, "sheet"));
        format!("{pieces} on {sheets} ({})", counted(extent.pages, "page"))
    })
}
