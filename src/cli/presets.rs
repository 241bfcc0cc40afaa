//! `punchboard presets`.

use punchboard_engine::export::preset;
use punchboard_engine::export::preset::Preset;

use super::terminal::say;
use super::{Outcome, Status};
use crate::built_in;
use crate::report::UsageError;

#[derive(clap::Args)]
pub struct Args {
    /// Print this preset's TOML, to copy and change
    name: Option<String>,
}

pub fn run(args: &Args) -> Outcome {
    let bundle = built_in::bundle();
    if let Some(name) = &args.name {
        say(
            String::from_utf8_lossy(&preset::built_in(&bundle, name).map_err(UsageError)?)
                .trim_end(),
        );
        return Ok(Status::Done);
    }
    for name in preset::built_in_names(&bundle) {
        let preset = preset::built_in(&bundle, &name).and_then(|bytes| Preset::read(&name, &bytes));
        let preset = preset.map_err(UsageError)?;
        let files = preset.shop.map_or("--to png".into(), |shop| {
            format!("--to shop, {}", shop.standard.name())
        });
        say(format_args!("{name:18}{files}"));
    }
    Ok(Status::Done)
}
