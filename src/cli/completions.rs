//! `punchboard completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::terminal::say;
use super::{Cli, Outcome, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: &Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "punchboard", &mut script);
    say(String::from_utf8_lossy(&script).trim_end());
    Ok(Status::Done)
}
