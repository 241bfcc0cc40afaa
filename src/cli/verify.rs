//! `punchboard verify`.

use std::path::PathBuf;

use punchboard_engine::pipeline;
use punchboard_engine::report::Report;

use super::Outcome;
use super::args::{EditionArgs, JsonArgs};
use super::progress::with_progress;
use super::report::conclude;
use crate::disk::named::read_kit;
use crate::report::UsageError;

#[derive(clap::Args)]
pub struct Args {
    /// A folder with a game.toml, a .toml file, or a built-in game's name
    game: PathBuf,
    /// A kit that `build` wrote; it knows its own language and settings
    pdf: PathBuf,
    #[command(flatten)]
    form: JsonArgs,
    /// Treat warnings as errors, such as that the PDF is only part of a kit
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten, next_help_heading = "Instead of the kit's own edition")]
    edition: EditionArgs,
}

pub fn run(args: &Args) -> Outcome {
    let mut report = Report::default();
    let Some(mut kit) = report.problems.ok(read_kit(&args.pdf)) else {
        return Ok(conclude(&report, args.form.json, String::new));
    };
    let settings = kit.record.settings.clone();
    let mut project = args.edition.project_like(&args.game, &settings.edition);
    project.options.deny_warnings = args.deny_warnings;
    let is_own_edition = project.options.edition == settings.edition;
    let outcome = with_progress(|progress| {
        let open = |report: &mut Report| project.job(&project.open()?, progress, report);
        pipeline::verify(open, is_own_edition, &mut kit, &mut report)
    });
    report.note_outcome(outcome).map_err(UsageError)?;
    Ok(conclude(&report, args.form.json, || {
        let mut built = vec![settings.print.paper_name()];
        built.extend(settings.edition.flags());
        built.extend(settings.print.flags());
        let extent = super::build::extent(&report);
        format!(
            "{} matches the game: {extent}; {}.",
            args.pdf.display(),
            built.join(", ")
        )
    }))
}
