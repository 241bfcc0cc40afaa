//! `playtest` and `stats`, on the game of docs/playtesting.md.

use serde_json::{Value, json};

use crate::support::{Server, WorkFolder, svg};

const MANUAL: &str = include_str!("../../docs/playtesting.md");
const CARDS: &str = r#"
[vars]
goal = 12
[components.card]
size = "30mm"
template = "card.svg"
items = [
  { id = "imp", cost = 1, faction = "ember", count = 6 },
  { id = "ogre", cost = 3, faction = "ember", count = 2 },
  { id = "elk", cost = 1, faction = "<grove>", count = 4 },
]
[[checks]]
assert = "chance('card', 3, all_of=[dict(faction='ember', at_least=2), dict(where='item.id == \"elk\"')]) > 0.2"
"#;

/// The manual's first block in that language.
fn example(language: &str) -> &'static str {
    let (_, rest) = MANUAL.split_once(&format!("```{language}\n")).unwrap();
    rest.split("```").next().unwrap()
}

fn game() -> WorkFolder {
    let card = svg(30.0, 30.0, "<text y='9' font-size='5'>{{ item.id }}</text>");
    let files = [("card.svg", &*card), ("play.rhai", example("rust"))];
    WorkFolder::game(&format!("{CARDS}{}", example("toml")), &files)
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let work = game();
    let on = |threads: &str, seed: &str| {
        let mut command = work.command();
        command
            .env("RAYON_NUM_THREADS", threads)
            .args(["playtest", "--json", "--games", "99", "--seed", seed]);
        serde_json::from_slice::<Value>(&command.output().unwrap().stdout).unwrap()["runs"].take()
    };
    let runs = on("1", "7");
    assert_eq!([&runs[0]["finished"], &runs[1]["seats"]], [99, 3]);
    assert_eq!(runs, on("5", "7"));
    assert_ne!(runs, on("1", "8"));
}

#[test]
fn a_setting_changes_the_play_and_the_change_is_told_from_noise() {
    let compared = |setting: &str| {
        let said = game()
            .run(&format!(
                "playtest --seats 2 --games 200 --json --compare {setting}"
            ))
            .json();
        let figures = said["compared"]["differences"][0]["figures"]
            .as_array()
            .unwrap();
        figures
            .iter()
            .find(|figure| figure["figure"] == "moves")
            .unwrap()["is_real"]
            .clone()
    };
    assert_eq!(
        [compared("vars.goal=6"), compared("game.title=Other")],
        [true, false]
    );
}

#[test]
fn a_stuck_game_is_an_error_with_a_replay_that_the_page_can_step_through() {
    let work = game();
    work.edit("play.rhai", "[\"draw\", \"bank\"]", "[\"draw\"]");
    let said = work.run("playtest --seats 2 --games 5 --bots random --json --replay stuck.json --set game.play.most_moves=40");
    assert_eq!((said.status, said.codes()), (1, vec!["stuck".into()]));
    let replay = work.json("stuck.json");
    assert_eq!(
        replay["seed"],
        said.json()["runs"][0]["stuck_games"][0]["seed"]
    );
    let sight = Server::start(&work)
        .post("play", json!({ "ask": "sight", "record": replay }))
        .json();
    assert_eq!(sight["answer"]["played"], 40);
}

#[test]
fn a_check_on_the_figures_runs_only_in_a_playtest() {
    let work = game();
    work.edit(
        "game.toml",
        "run.moves.median < 100",
        "run.moves.median < 2",
    );
    work.run("check").ok();
    assert!(
        work.run("playtest --games 20 --json")
            .codes()
            .iter()
            .all(|code| code == "check")
    );
    assert_eq!(work.run("playtest --games 20").status, 1);
}

#[test]
fn a_mistake_in_a_script_has_its_file_and_line() {
    let work = game();
    work.edit("play.rhai", "{ this.seat }", "{ this.saet }");
    let line = work
        .text("play.rhai")
        .lines()
        .position(|line| line.contains("saet"))
        .unwrap()
        + 1;
    let problem = &work.run("playtest --json").diagnostics()[0];
    assert_eq!(
        json!([problem["code"], problem["file"], problem["line"]]),
        json!(["script", "play.rhai", line])
    );
}

#[test]
fn stats_count_copies_and_give_exact_odds() {
    let work = game();
    let said = work
        .run("stats --json --draw 2 --html page.html")
        .ok()
        .json();
    let cards = &said["components"][0];
    assert_eq!(cards["cross_tables"][0]["pieces"], json!([[4, 6], [0, 2]]));
    let dear = &cards["fields"][0]["values"][1];
    assert!(
        (dear["chance"].as_f64().unwrap() - 21.0 / 66.0).abs() < 1e-9,
        "{dear}"
    );
    // Two of the eight embers and one of the four elks, in three of twelve cards.
    let joint = said["check_values"]
        .as_object()
        .unwrap()
        .values()
        .next()
        .unwrap();
    assert!(
        (joint.as_f64().unwrap() - 28.0 * 4.0 / 220.0).abs() < 1e-9,
        "{joint}"
    );
    let page = work.text("page.html");
    assert!(page.contains("&lt;grove") && !page.contains("<grove"));
    let csv = work.run("list --csv --fields").ok().stdout;
    assert!(
        csv.lines().next().unwrap().ends_with("cost,faction") && csv.contains(",3,ember"),
        "{csv}"
    );
}

#[test]
fn diff_says_how_a_checks_value_moved() {
    let work = game();
    work.run("build --out old").ok();
    work.edit("game.toml", "count = 4", "count = 2");
    let moved = &work.run("diff old/kit.pdf . --json").json()["check_values"][0];
    let [old, new] = ["old", "new"].map(|side| moved[side].as_f64().unwrap());
    assert!(
        (old - 112.0 / 220.0).abs() + (new - 56.0 / 120.0).abs() < 1e-6,
        "{moved}"
    );
}
