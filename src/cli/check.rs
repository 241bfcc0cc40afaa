//! `punchboard check`.

use super::Outcome;
use super::args::{JsonArgs, ProjectArgs};
use super::report::{conclude, with_progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: &Args) -> Outcome {
    let project = args.project.project()?;
    let report = with_progress(&project.progress, || project.check())?;
    Ok(conclude(&report, args.form.json, || format!("Ready to print: {}.", super::build::extent(&report))))
}
