//! `punchboard presets`.

use super::report::say;
use super::{Outcome, Status};
use crate::export::preset::{self, Preset};
use crate::project::UsageError;

#[derive(clap::Args)]
pub struct Args {
    /// Print this preset's TOML, to copy and change
    name: Option<String>,
}

pub fn run(args: &Args) -> Outcome {
    if let Some(name) = &args.name {
        say(preset::built_in_text(name).map_err(UsageError)?.trim_end());
        return Ok(Status::Done);
    }
    for (name, _) in preset::built_in() {
        let preset = Preset::load(&name).map_err(UsageError)?;
        let files =
            preset.shop.map_or("--to png".into(), |shop| format!("--to shop, {}", shop.standard.name()));
        say(format_args!("{name:18}{files}"));
    }
    Ok(Status::Done)
}
