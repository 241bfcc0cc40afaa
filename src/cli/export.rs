//! `punchboard export`.

use super::Outcome;
use super::args::{JsonArgs, OutArgs, ProjectArgs};
use super::report::{conclude, counted, with_progress};
use crate::export;
use crate::output::Staging;

#[derive(clap::Args)]
pub struct Args {
    /// The destination, which is also the folder that is written under --out
    #[arg(long)]
    to: Destination,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Destination {
    /// Each face and each sheet, with text as outlines
    Svg,
    /// Each sheet's cuts and folds, as SVG and DXF for a cutting machine
    Cut,
}

impl Destination {
    fn folder(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Cut => "cut",
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    let project = args.project.project()?;
    let mut folder = std::path::PathBuf::new();
    let report = with_progress(&project.progress, || {
        project.run(|job, report| {
            crate::build::rehearse(job, report)?;
            report.require_ok()?;
            folder = args.out.folder(job.game);
            let staging = Staging::new(&folder)?;
            let kit = crate::build::plan(job, report)?;
            match args.to {
                Destination::Svg => export::svg::export(job, &kit, &staging, &mut report.problems)?,
                Destination::Cut => export::cut::export(&kit, project.print.paper, &staging)?,
            }
            report.require_ok()?;
            // A partial export leaves the other pieces' files alone; cutting files belong to one set of pages.
            let whole = project.only.is_empty() || matches!(args.to, Destination::Cut);
            let outdated = if whole { &[args.to.folder()][..] } else { &[] };
            report.written = staging.commit(outdated)?;
            Ok(())
        })
    })?;
    Ok(conclude(&report, args.form.json, || {
        let files = counted(report.files().len(), "file");
        format!("Wrote {files} to {}", folder.join(args.to.folder()).display())
    }))
}
