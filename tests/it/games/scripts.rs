//! The built-in games' scripts, against their rulebooks.

use serde_json::Value;

use crate::support::WorkFolder;

const EXPECT: &str =
    "fn expect(found, wanted) { if found != wanted { throw `${found} is not ${wanted}`; } }";

/// Adds `rules` to a game's script, and calls each of its functions whose name starts with `rule_`.
fn check_rules(game: &str, rules: &str, flags: &str) {
    let work = WorkFolder::empty();
    work.run(&format!("new game --from {game}")).ok();
    let names = rules
        .lines()
        .filter_map(|line| line.strip_prefix("fn rule_")?.split('(').next());
    let calls: Vec<_> = names
        .map(|name| format!("try {{ rule_{name}(); }} catch (why) {{ throw `{name}: ${{why}}`; }}"))
        .collect();
    assert!(calls.len() > 3);
    let own = work
        .text("game/play.rhai")
        .replace("fn setup(", "fn fresh(");
    let setup = format!("fn setup(seats) {{ {} fresh(seats) }}", calls.join("\n"));
    work.write("game/play.rhai", [&own, rules, EXPECT, &setup].join("\n"));
    work.run(&format!(
        "playtest game --lang en --games 1 --seats 2 {flags}"
    ))
    .ok();
}

#[test]
fn tetrano_keeps_its_rules() {
    check_rules("tetrano", include_str!("rules/tetrano.rhai"), "");
}

#[test]
fn pingouins_keeps_its_rules() {
    check_rules("pingouins", include_str!("rules/pingouins.rhai"), "");
}

#[test]
fn coupe_de_bois_keeps_its_rules() {
    check_rules(
        "coupe-de-bois",
        include_str!("rules/coupe-de-bois.rhai"),
        "",
    );
}

#[test]
fn hiperlaberinto_keeps_its_rules() {
    check_rules(
        "hiperlaberinto",
        include_str!("rules/hiperlaberinto.rhai"),
        "",
    );
}

/// The first run of a playtest, in which no game gets stuck.
fn simulated(line: &str) -> Value {
    WorkFolder::empty()
        .run(&format!("playtest {line} --json"))
        .ok()
        .json()["runs"][0]
        .take()
}

fn share(figure: &Value) -> f64 {
    figure["share"].as_f64().unwrap()
}

#[test]
fn tetranos_stronger_level_beats_the_simple_one_from_either_seat() {
    for (bots, seat) in [("strong,script", 0), ("script,strong", 1)] {
        let run = simulated(&format!("tetrano --games 100 --bots {bots}"));
        assert!(share(&run["win_shares"][seat]) >= 0.8, "{run}");
    }
}

#[test]
fn no_species_of_tree_is_far_the_best() {
    let run = simulated("coupe-de-bois --games 400 --seats 4");
    let species = run["measures"]["species"]["values"].as_object().unwrap();
    assert_eq!(species.len(), 4);
    assert!(
        species
            .values()
            .all(|wins| (0.22..0.38).contains(&share(wins))),
        "{run}"
    );
}

#[test]
fn every_game_of_hiperlaberinto_ends_and_no_tile_is_lost() {
    let run = simulated("hiperlaberinto --games 24 --seats 4");
    assert!(
        (18..=28).contains(&run["measures"]["rounds"]["median"].as_u64().unwrap()),
        "{run}"
    );
    assert_eq!(run["in_use"]["path"]["games_short"], 0);
}

/// Each line is built, read and played.
fn check_settings(game: &str, lines: &[(&str, &str)]) {
    for (settings, words) in lines {
        let flags: String = settings
            .split(' ')
            .map(|setting| format!(" --set vars.{setting}"))
            .collect();
        let work = WorkFolder::empty();
        work.run(&format!(
            "build {game} --lang en --out out --deny-warnings{flags}"
        ))
        .ok();
        let rules = work.pdf("out/rules.pdf");
        let runs = (1..=rules.page_count()).flat_map(|page| rules.runs(page));
        let text: String = runs.collect::<String>().split_whitespace().collect();
        assert!(text.contains(&words.replace(' ', "")), "{settings}: {text}");
        assert!(!text.contains("vars."), "{text}");
        assert_eq!(
            simulated(&format!("{game} --games 2 --seats 2{flags}"))["finished"],
            2
        );
    }
}

#[test]
fn tetrano_follows_its_settings() {
    check_settings(
        "tetrano",
        &[
            (
                "grid=3 sizes=3 names.sun=Dawn names.ordered=Steps",
                "and Dawn wins with the other",
            ),
            ("grid=8 sizes=8", "discs of 8 sizes on a board of 8"),
        ],
    );
}

#[test]
fn pingouins_follows_its_settings() {
    check_settings(
        "pingouins",
        &[
            (
                "rows=[18] scores=secret variants=[] played=['sliding']",
                "a single row",
            ),
            (
                "rows=[9,9,9,9] fish=random played=['pushing','sliding']",
                "4 rows of 9",
            ),
        ],
    );
}

#[test]
fn coupe_de_bois_follows_its_settings_with_a_fresh_example() {
    check_settings(
        "coupe-de-bois",
        &[
            (
                "zones=3 cuts=6 strength=40",
                "Margot aims at zone 2, spends 5 on the felling and shares the other 35",
            ),
            (
                "zones=10 cuts=12 strength=200",
                "Margot aims at zone 6, spends 5 on the felling and shares the other 195",
            ),
        ],
    );
}

#[test]
fn hiperlaberinto_follows_its_settings() {
    check_settings(
        "hiperlaberinto",
        &[
            (
                "hand=1 region=5 whole_board=true",
                "Discard your whole hand and draw 1 tile.",
            ),
            (
                "hand=5 lay=5 steps=4 ghost_steps=3 cell=50 colours=['blue','red','yellow','green'] colour.blue.name=teal",
                "Yellow carries the teal crown",
            ),
        ],
    );
}

#[test]
fn hiperlaberinto_refuses_what_it_cannot_follow() {
    for (setting, words) in [
        ("vars.region=3", "5 to 12 cells"),
        ("components.destiny.items.0.kind=luck", "help, harm or all"),
        ("vars.colour.red.emblem=sun", "an emblem of its own"),
        ("components.path.size=40mm", "fit a cell"),
        ("game.players=2–6", "is for 2 to 4"),
    ] {
        let said = super::errors("hiperlaberinto", setting);
        assert!(said.contains(words), "{setting}: {said}");
    }
}
