//! `punchboard build`.

use super::Outcome;
use super::args::{JsonArgs, OutArgs, ProjectArgs};
use super::report::{conclude, counted, with_progress};
use crate::project::Report;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: &Args) -> Outcome {
    let project = args.project.project()?;
    let report = with_progress(&project.progress, || {
        project.run(|job, report| crate::build::write(job, &args.out.folder(job.game), report))
    })?;
    Ok(conclude(&report, args.form.json, || {
        let files = report.files().iter().map(|path| format!("\n  {}", path.display()));
        format!("Built {}:{}", extent(&report), files.collect::<String>())
    }))
}

/// `138 pieces on 15 sheets (30 pages)`.
pub fn extent(report: &Report) -> String {
    report.extent.map_or_else(String::new, |extent| {
        let (pieces, sheets) = (counted(extent.pieces, "piece"), counted(extent.sheets, "sheet"));
        format!("{pieces} on {sheets} ({})", counted(extent.pages, "page"))
    })
}
