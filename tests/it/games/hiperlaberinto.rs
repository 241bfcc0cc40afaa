//! Hiperlaberinto, against its rules.

use serde_json::{Value, json};

use super::component;
use crate::support::{WorkFolder, page};

/// A folder with an editable copy of the game in `game/`.
fn copy() -> WorkFolder {
    let work = WorkFolder::empty();
    work.run("new game --from hiperlaberinto").ok();
    work
}

/// The messages of the `[[checks]]` that fail, which must stop the run.
fn broken_rules(work: &WorkFolder, args: &str) -> String {
    let run = work.run(&format!("check --json --lang en {args}"));
    assert_eq!(run.status, 1, "{run:?}");
    let broken = run
        .diagnostics()
        .into_iter()
        .filter(|problem| problem["code"] == "check");
    broken
        .map(|problem| problem["message"].to_string())
        .collect()
}

#[test]
fn has_the_designers_pieces() {
    let list = WorkFolder::empty()
        .run("list hiperlaberinto --json")
        .ok()
        .json();
    let pieces = [
        ("board", 4, [275.0, 275.0]),
        ("explorer", 4, [30.0, 30.0]),
        ("ghost", 4, [30.0, 30.0]),
        // Three panels of 40 mm, and room for the folds.
        ("treasure", 4, [40.0, 120.9]),
        ("path", 96, [45.0, 45.0]),
        ("destiny", 25, [50.0, 70.0]),
    ];
    for (id, total, size) in pieces {
        let found = component(&list, id);
        assert_eq!(found["total"], total, "{id}");
        assert_eq!(
            [0, 1].map(|side| found["size_mm"][side].as_f64().unwrap()),
            size,
            "{id}"
        );
    }
    assert_eq!(component(&list, "die")["total"], 1);
    let tiles = component(&list, "path")["items"].as_array().unwrap();
    let counts: Value = tiles
        .iter()
        .map(|tile| json!([tile["id"], tile["count"]]))
        .collect();
    assert_eq!(
        counts,
        json!([["corner", 33], ["straight", 33], ["tee", 20], ["cross", 10]])
    );
    assert_eq!(list["vars"]["tiles_needed"], 88);
}

#[test]
fn settings_that_break_the_game_fail_its_checks() {
    let faults = [
        ("vars.hand=6", "take 100"),
        ("vars.cell=44", "fit a cell"),
        ("components.ghost.size=46mm", "A ghost must fit a tile"),
        ("components.treasure.net.height=46mm", "fit a chamber"),
        (
            "vars.die=['red','red','green','blue','white','black']",
            "one face per colour",
        ),
    ];
    let settings = faults
        .map(|(setting, _)| format!("--set {setting}"))
        .join(" ");
    let broken = broken_rules(&WorkFolder::empty(), &format!("hiperlaberinto {settings}"));
    for (setting, message) in faults {
        assert!(broken.contains(message), "{setting}: {broken}");
    }
}

#[test]
fn a_missing_colour_or_named_card_fails_its_checks() {
    let work = copy();
    work.edit(
        "game/game.toml",
        "id = \"ghostly-body\"",
        "id = \"another\"",
    );
    work.edit(
        "game/game.toml",
        "explorer.svg\"\ntotal = 4\nitems = [{ id = \"red\"",
        "explorer.svg\"\ntotal = 4\nitems = [{ id = \"red\", count = 0",
    );
    let broken = broken_rules(&work, "game");
    assert!(
        broken.contains("Ghostly Body") && broken.contains("one explorer per colour"),
        "{broken}"
    );
}

#[test]
fn sand_reaches_a_tiles_edge_only_at_its_exits() {
    let work = copy();
    work.edit(
        "game/game.toml",
        "exits = [\"n\", \"e\"]",
        "exits = [\"n\", \"w\"]",
    );
    let (kit, placements) = work.build("game --only path/corner --only path/tee --sides fronts");
    for (id, exits) in [
        ("corner", [true, false, false, true]),
        ("tee", [true, true, false, true]),
    ] {
        let placement = placements
            .iter()
            .find(|placement| placement["item"] == id)
            .unwrap();
        let tile = kit.render(page(placement), 2.0).cut(placement);
        let edges = [(22.5, 1.0), (44.0, 22.5), (22.5, 44.0), (1.0, 22.5)];
        assert_eq!(edges.map(|(x, y)| tile.at(x, y)[0] > 170), exits, "{id}");
    }
}

#[test]
fn low_ink_takes_at_most_35_per_cent() {
    let [full, low] = ["full", "low"].map(|ink| {
        let (kit, _) = WorkFolder::empty().build(&format!("hiperlaberinto --ink {ink}"));
        let pages = (1..=kit.page_count()).map(|page| kit.render(page, 3.0).pixels.into_raw());
        pages
            .flatten()
            .map(|channel| u64::from(255 - channel))
            .sum::<u64>()
    });
    assert!(low * 100 <= full * 35, "{low} of {full}");
}

#[test]
fn it_takes_at_most_18_sheets_of_a4_and_3_mb() {
    let (kit, _) = WorkFolder::empty().build("hiperlaberinto");
    assert!(kit.page_count() <= 2 * 18 && kit.bytes.len() < 3_000_000);
}
