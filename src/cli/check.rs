//! `punchboard check`.

use punchboard_engine::pipeline;

use super::Outcome;
use super::args::{JsonArgs, ProjectArgs};
use super::progress::with_progress;
use super::report::conclude;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: &Args) -> Outcome {
    let project = args.project.project()?;
    let report = with_progress(|progress| {
        project.run(progress, |job, _, report| pipeline::check(job, report))
    })?;
    Ok(conclude(&report, args.form.json, || {
        format!("Ready to print: {}.", super::build::extent(&report))
    }))
}
