//! `punchboard verify`.

use std::path::PathBuf;

use super::Outcome;
use super::args::{EditionArgs, JsonArgs};
use super::report::conclude;
use crate::compare::stored::Stored;
use crate::compare::verify;
use crate::project::{Project, Report};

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
    let Some(kit) = report.problems.ok(Stored::open(&args.pdf)) else {
        return Ok(conclude(&report, args.form.json, String::new));
    };
    let settings = &kit.record.settings;
    let project = args.edition.project_like(&args.game, &settings.edition);
    let report = verify::run(&Project { deny_warnings: args.deny_warnings, ..project }, &kit, &args.pdf)?;
    Ok(conclude(&report, args.form.json, || {
        let mut built = vec![settings.print.paper_name()];
        built.extend(settings.edition.flags());
        let extent = super::build::extent(&report);
        format!("{} matches the game: {extent}; {}.", args.pdf.display(), built.join(", "))
    }))
}
