//! `punchboard games`.

use punchboard_engine::job;
use punchboard_engine::report::Report;
use punchboard_game::{Component, Edition, Game};
use serde_json::json;

use super::args::JsonArgs;
use super::report::conclude;
use super::table::{Align, table};
use super::terminal::say;
use super::{Outcome, Status};
use crate::built_in;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    form: JsonArgs,
}

pub fn run(args: &Args) -> Outcome {
    let mut report = Report::default();
    let load = |name| job::load(&built_in::source(name)?, &Edition::default(), &mut report).ok();
    let games: Vec<_> = built_in::names().into_iter().filter_map(load).collect();
    if !report.is_ok() {
        return Ok(conclude(&report, args.form.json, String::new));
    }
    if args.form.json {
        say(format_args!(
            "{:#}",
            json!({ "games": games.iter().map(entry).collect::<Vec<_>>() })
        ));
    } else {
        show_table(&games);
    }
    Ok(Status::Done)
}

fn pieces(game: &Game) -> u64 {
    game.components.iter().map(Component::count).sum()
}

fn entry(game: &Game) -> serde_json::Value {
    let about = &game.about;
    json!({
        "id": about.id, "title": about.title, "tagline": about.tagline, "designers": about.designers,
        "players": about.players, "age": about.age, "duration": about.duration,
        "languages": about.languages, "pieces": pieces(game),
    })
}

fn show_table(games: &[Game]) {
    let row = |game: &Game| {
        let about = game.about.clone();
        [
            about.id,
            about.title,
            about.players.unwrap_or_default(),
            pieces(game).to_string(),
            about.languages.join(" "),
        ]
    };
    let heading = ["name", "title", "players", "pieces", "languages"].map(String::from);
    let rows: Vec<_> = [heading].into_iter().chain(games.iter().map(row)).collect();
    say(table(&rows, [Align::Left; 5]));
    say(
        "Print one with `punchboard build NAME`, or copy it with `punchboard new DIR --from NAME`.",
    );
}
