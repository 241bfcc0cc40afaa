//! `punchboard playtest`.

mod words;

use std::path::PathBuf;
use std::sync::Arc;

use punchboard_base::{SIGNATURE, limits};
use punchboard_engine::job::Job;
use punchboard_engine::progress::{Progress, cancelled};
use punchboard_engine::report::{Report, Stop};
use punchboard_play::comparison::compare;
use punchboard_play::playtest::{Replay, Trial};
use punchboard_play::summary::Run;
use punchboard_play::{Bots, Cancellation, Script};
use serde_json::json;

use super::args::{EditionArgs, JsonArgs};
use super::progress::{is_interrupted, with_progress};
use super::report::{show_diagnostics, status, to_json};
use super::terminal::say;
use super::{Outcome, single_file};
use crate::disk::Opened;
use crate::project::Project;
use crate::report::UsageError;
use crate::script_threads;

/// The largest whole number that JavaScript holds exactly, so that the page can replay any game.
const LARGEST_SEED: u64 = (1 << 53) - 1;

#[derive(clap::Args)]
pub struct Args {
    /// A folder with a game.toml, a .toml file, or a built-in game's name
    #[arg(default_value = ".")]
    game: PathBuf,
    /// How many games are played for each number of seats
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The number of players; repeatable [default: each that the game lists]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..=limits::SEATS as i64))]
    seats: Vec<u32>,
    /// random, script, strong or search, or one for each seat, as in search,random [default: script
    /// if the script has a bot, or else random]
    #[arg(long, value_name = "KIND")]
    bots: Option<Bots>,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=LARGEST_SEED))]
    seed: u64,
    /// Play again with this override too, and show both side by side; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    compare: Vec<String>,
    /// Write the moves of the first stuck game, or else of the first game, for the page's Table
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    edition: EditionArgs,
}

pub fn run(args: &Args) -> Outcome {
    let project = args.edition.project(&args.game);
    let (mut report, runs) = play(args, &project, args.replay.as_ref())?;
    let mut others = Vec::new();
    if !args.compare.is_empty() && !runs.is_empty() {
        let mut changed = project.clone();
        changed.options.edition.set.extend(args.compare.clone());
        let found;
        (found, others) = play(args, &changed, None)?;
        let label = format!("with {}", args.compare.join(" and "));
        report.problems.extend(
            found
                .problems
                .into_iter()
                .map(|problem| problem.example(&label)),
        );
    }
    let pairs = runs
        .iter()
        .filter_map(|run| Some((run, others.iter().find(|other| other.seats == run.seats)?)));
    if args.form.json {
        let mut document = to_json(&report);
        document["runs"] = json!(runs);
        if !args.compare.is_empty() {
            let differences = pairs
                .map(|(run, other)| json!({ "seats": run.seats, "figures": compare(run, other) }));
            document["compared"] = json!({ "set": args.compare, "runs": others, "differences": Vec::from_iter(differences) });
        }
        say(format_args!("{document:#}"));
        return Ok(status(&report));
    }
    let mut parts: Vec<_> = match others.is_empty() {
        true => runs.iter().map(words::run).collect(),
        false => pairs
            .map(|(run, other)| words::comparison(run, &args.compare, &compare(run, other)))
            .collect(),
    };
    parts.extend(
        runs.first()
            .map(|run| format!("These games are simulated. {}", run.hidden_information)),
    );
    parts.extend(
        report
            .written
            .iter()
            .map(|path| format!("Wrote {}.", path.display())),
    );
    if !parts.is_empty() {
        say(parts.join("\n"));
    }
    show_diagnostics(&report);
    Ok(status(&report))
}

/// The runs that could be played.
fn play(
    args: &Args,
    project: &Project,
    replay_file: Option<&PathBuf>,
) -> Result<(Report, Vec<Run>), UsageError> {
    let mut runs = Vec::new();
    let work = |job: &Job, opened: &Opened, report: &mut Report| {
        punchboard_game::check::rules(&job.game, &mut report.problems);
        report.require_ok()?;
        let replay = script_threads::run(|| play_runs(args, job, &mut runs, report))?;
        if let Some(path) = replay_file {
            let mut document = json!({ "generator": SIGNATURE, "set": job.game.edition.set });
            document
                .as_object_mut()
                .into_iter()
                .zip(json!(replay).as_object())
                .for_each(|(all, own)| all.extend(own.clone()));
            let is_replay = |bytes: &[u8]| serde_json::from_slice::<Replay>(bytes).is_ok();
            single_file::write(path, &opened.touched(), is_replay, |out| {
                writeln!(out, "{document}")
            })?;
            report.written.push(path.clone());
        }
        Ok(())
    };
    let report = with_progress(|progress| project.run(progress, work))?;
    Ok((report, runs))
}

/// Plays each number of seats. It gives the replay of the first stuck game, or else of the first.
fn play_runs(
    args: &Args,
    job: &Job,
    runs: &mut Vec<Run>,
    report: &mut Report,
) -> Result<Option<Replay>, Stop> {
    let game = Arc::new(job.game.playable()?);
    let cancellation: Cancellation = Arc::new(|| is_interrupted().then(cancelled));
    let script = Script::new(game.clone(), cancellation.clone())?;
    let bots = args.bots.clone().unwrap_or_else(|| Bots::usual(&script));
    bots.check(&script).map_err(Stop::Usage)?;
    let mut seats: Vec<_> = args.seats.iter().map(|seats| *seats as usize).collect();
    if let Some(other) = seats.iter().find(|seats| !game.seats.contains(seats)) {
        return Err(Stop::Usage(format!(
            "--seats {other}: the game is for {:?}; add {other} to `seats` in [game.play] to try it",
            game.seats
        )));
    }
    if seats.is_empty() {
        seats.clone_from(&game.seats);
    }
    let (progress, games): (&dyn Progress, _) = (&*job.progress, args.games as usize);
    progress.expect(games * seats.len());
    let trials: Vec<_> = seats
        .into_iter()
        .map(|seats| Trial {
            seats,
            bots: bots.clone(),
            seed: args.seed,
        })
        .collect();
    for trial in &trials {
        let outcomes = trial.play(&game, 0..games, &cancellation, || drop(progress.step()))?;
        let run = Run::new(&script, trial, &outcomes)?;
        report.problems.extend(run.problems(&script));
        if run.finished > 0 {
            punchboard_game::check::playtest(&job.game, &json!(run), &mut report.problems);
        }
        runs.push(run);
    }
    Ok(match runs.iter().find_map(|run| run.stuck_games.first()) {
        _ if args.replay.is_none() => None,
        Some(stuck) => Some(stuck.replay.clone()),
        None => Some(trials[0].replay(&script, args.seed)?),
    })
}
