//! The command line: one file per command, and the only code that prints or picks an exit status.

mod args;
mod build;
mod calibrate;
mod check;
mod choice;
mod completions;
mod diff;
mod estimate;
mod export;
mod games;
mod list;
mod new;
mod playtest;
mod presets;
mod print;
mod progress;
mod report;
mod schema;
mod serve;
mod single_file;
mod stats;
mod table;
mod terminal;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use punchboard_base::limits;

use crate::report::UsageError;

/// Turns a tabletop game, described in TOML, into a checked print-and-play kit.
#[derive(Parser)]
#[command(
    name = "punchboard",
    version,
    after_help = "Start with `punchboard edit my-game`, or see `punchboard games`."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run every check, then write the kit
    Build(build::Args),
    /// Run every check, and write nothing
    Check(check::Args),
    /// Show the game in a browser, and follow every save
    Preview(serve::Args),
    /// Edit the game in a browser, or start one there
    Edit(serve::Args),
    /// List the components, with their sizes and the sheets that they take
    List(list::Args),
    /// Show how the pieces are spread over their fields, and the odds of drawing them
    Stats(stats::Args),
    /// Have bots play the game many times, by its script
    Playtest(playtest::Args),
    /// Say whether a PDF holds exactly the pieces that the game defines today
    Verify(verify::Args),
    /// Say what changed between two games or kits
    Diff(diff::Args),
    /// Write the same pieces for another destination
    Export(export::Args),
    /// Write a test sheet that measures a printer, and save its settings
    Calibrate(calibrate::Args),
    /// List the built-in games
    Games(games::Args),
    /// List the vendors' presets for export, or print one
    Presets(presets::Args),
    /// Start a game of your own
    New(new::Args),
    /// Print the game file's JSON Schema, for editors
    Schema,
    /// Print a shell's completion script
    Completions(completions::Args),
}

/// How a command ends: well, with errors in the game or the PDF, or because the call was wrong.
type Outcome = Result<Status, UsageError>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    Errors = 1,
}

/// The exit status of a wrong call.
const WRONG_CALL: u8 = 2;
/// The exit status that shells give a program which Ctrl-C has stopped.
const INTERRUPTED: u8 = 130;

/// Runs the `punchboard` program with the process's arguments.
pub fn run() -> ExitCode {
    // This fails only in a program that has set up the threads itself.
    let threads = rayon::ThreadPoolBuilder::new().stack_size(limits::STACK_BYTES);
    let _ = threads.build_global();
    let status = match Cli::try_parse() {
        Ok(cli) => run_command(cli.command).map_or_else(
            |wrong| {
                terminal::note(format_args!("error: {wrong}"));
                WRONG_CALL
            },
            |status| status as u8,
        ),
        Err(help_or_fault) => {
            let printed = help_or_fault.print();
            if help_or_fault.use_stderr() {
                return ExitCode::from(WRONG_CALL);
            }
            terminal::note_result(printed);
            Status::Done as u8
        }
    };
    if let Some(error) = terminal::output_failure() {
        let fault = "the command has run, but its answer cannot be written to standard output";
        terminal::note(format_args!("error: {fault}: {error}"));
        return ExitCode::from(status.max(Status::Errors as u8));
    }
    ExitCode::from(
        if status != Status::Done as u8 && progress::is_interrupted() {
            INTERRUPTED
        } else {
            status
        },
    )
}

fn run_command(command: Command) -> Outcome {
    match command {
        Command::Build(args) => build::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Preview(args) => serve::preview(&args),
        Command::Edit(args) => serve::edit(&args),
        Command::List(args) => list::run(&args),
        Command::Stats(args) => stats::run(&args),
        Command::Playtest(args) => playtest::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Games(args) => games::run(&args),
        Command::Presets(args) => presets::run(&args),
        Command::New(args) => new::run(&args),
        Command::Schema => schema::run(),
        Command::Completions(args) => completions::run(&args),
    }
}
