//! Pingouins: its pieces, its settings and its checks.

use super::{component, listed, run};
use crate::support::WorkFolder;

const GAME: &str = "pingouins";

/// How many tiles have one, two and three fish.
fn shares(settings: &str) -> [u64; 3] {
    let list = listed(GAME, settings);
    let ice = component(&list, "ice");
    [1, 2, 3].map(|fish| {
        let tiles = ice["items"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|item| item["fields"]["fish"] == fish);
        tiles.map(|item| item["count"].as_u64().unwrap()).sum()
    })
}

#[test]
fn the_box_holds_sixty_tiles_and_sixteen_penguins() {
    assert_eq!(shares(""), [30, 20, 10]);
    let list = listed(GAME, "");
    let penguins = component(&list, "penguin");
    let counts: Vec<_> = penguins["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["count"].clone())
        .collect();
    assert_eq!(counts, [4, 4, 4, 4]);
}

#[test]
fn tiles_follow_the_rows() {
    assert_eq!(shares("vars.rows=[6,6,6]"), [9, 6, 3]);
    assert_eq!(shares("vars.rows=[7,9,7]"), [12, 8, 3]);
}

#[test]
fn random_fish_follow_the_seed_and_leave_room_to_start() {
    assert_eq!(shares("vars.fish=random vars.seed=1"), [22, 17, 21]);
    assert_eq!(shares("vars.fish=random vars.seed=2"), [19, 20, 21]);
    for seed in 1..=5 {
        let tiles = shares(&format!(
            "vars.fish=random vars.rows=[4,4,4] vars.seed={seed}"
        ));
        assert!(
            tiles[0] >= 9 && tiles.iter().sum::<u64>() == 12,
            "seed {seed}: {tiles:?}"
        );
    }
}

#[test]
fn variants_choose_the_reference_cards() {
    for (variants, cards) in [("['pushing','sliding']", 7), ("['sliding']", 6), ("[]", 5)] {
        let list = listed(GAME, &format!("vars.variants={variants}"));
        assert_eq!(component(&list, "reference")["total"], cards);
    }
}

#[test]
fn unplayable_settings_are_explained() {
    for (setting, complaint) in [
        ("vars.rows=[5,6,5]", "there are only 8"),
        ("vars.rows=[3,3,3]", "no room to move"),
        ("vars.rows=[7,0,7]", "each a whole number from 1 to 30"),
        ("vars.shares=[30,20,9]", "60 places, but there are 59 tiles"),
        ("components.penguin.count=3", "red has only 3"),
        (
            "vars.line_ups=[{players=5,penguins=2}]",
            "a colour of penguins for every player",
        ),
        ("vars.fish=plenty", "`vars.fish` must be one of"),
        ("vars.ice_look=lava", "`vars.ice_look` must be"),
        ("vars.penguin_look=puffin", "`vars.penguin_look` must be"),
        ("vars.variants=['diving']", "`vars.variants` must be a list"),
        ("vars.scores=hidden", "`vars.scores` must be"),
    ] {
        let check = run("check", GAME, setting);
        assert!(
            check.status == 1 && check.stdout.contains(complaint),
            "{setting}: {check:?}"
        );
    }
}

#[test]
fn a_malformed_list_is_one_error() {
    for (setting, complaint) in [
        ("vars.variants=3", "`vars.variants` must be a list"),
        ("vars.line_ups=[]", "line_ups must give"),
        ("vars.line_ups=2", "line_ups must give"),
        ("vars.line_ups=[{players=2}]", "line_ups must give"),
        (
            "vars.line_ups=[{players=1,penguins=4}]",
            "line_ups must give",
        ),
    ] {
        let check = run("check", GAME, setting);
        assert!(
            check.diagnostics().len() == 1 && check.stdout.contains(complaint),
            "{setting}: {check:?}"
        );
    }
}

#[test]
fn a_tile_with_four_fish_is_refused() {
    let work = WorkFolder::empty();
    work.run("new copy --from pingouins").ok();
    work.edit("copy/game.toml", "fish = 3", "fish = 4");
    let check = work.run("check copy --lang en --json");
    assert_eq!(check.codes(), ["check"]);
    assert!(check.stdout.contains("has 4 fish"), "{check:?}");
}
