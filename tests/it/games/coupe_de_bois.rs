//! Coupe de bois: the seeded forest, and the example that follows the tables.

use serde_json::{Value, json};

use super::{component, errors, listed, run};

const GAME: &str = "coupe-de-bois";

/// Each tree's species, zone and resistances.
fn forest(settings: &str) -> Vec<(String, u64, Vec<u64>)> {
    let tree = |item: &Value| {
        let fields = &item["fields"];
        serde_json::from_value(json!([
            fields["species"],
            fields["zone"],
            fields["resistances"]
        ]))
        .unwrap()
    };
    component(&listed(GAME, settings), "tree")["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(tree)
        .collect()
}

#[test]
fn any_seed_grows_a_valid_forest_of_its_own() {
    let forests: Vec<_> = (0..12)
        .map(|seed| forest(&format!("vars.seed={seed}")))
        .collect();
    assert!(
        forests
            .windows(2)
            .all(|pair| pair[0] != pair[1] && pair[0].len() == 16)
    );
    for (species, zone, resistances) in forests.iter().flatten() {
        assert!((1..=6).contains(zone));
        assert_eq!(
            (resistances.len(), resistances.iter().sum::<u64>()),
            (10, 100)
        );
        assert!(!resistances.contains(&0));
        let knots: Vec<_> = resistances
            .iter()
            .filter(|resistance| **resistance >= 16)
            .collect();
        match species.as_str() {
            "oak" => assert!(
                knots.len() == 2 && knots.iter().all(|knot| **knot > 21),
                "{knots:?}"
            ),
            "fir" | "spruce" => {
                assert!(
                    knots.len() > 2 && knots.iter().all(|knot| **knot <= 21),
                    "{knots:?}"
                )
            }
            _ => assert_eq!(knots.len(), 3),
        }
    }
}

#[test]
fn the_printed_forest_never_changes() {
    assert_eq!(
        forest("")[0],
        ("oak".to_owned(), 3, vec![5, 28, 4, 1, 9, 8, 14, 2, 27, 2])
    );
}

#[test]
fn a_species_can_share_its_secrets() {
    let mut trees = forest("vars.shared=true");
    trees.dedup();
    assert_eq!(trees.len(), 4);
}

#[test]
fn the_example_comes_to_eight_delay() {
    let result = &listed(GAME, "")["vars"]["result"];
    let delays: Vec<_> = result["cuts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cut| cut["delay"].clone())
        .collect();
    assert_eq!(delays, [0, 2, 0, 0, 2, 2, 0, 1, 0, 0]);
    assert_eq!(
        json!([
            result["landed"],
            result["limbing"]["penalty"],
            result["delay"]
        ]),
        json!([6, 1, 8])
    );
}

#[test]
fn the_example_follows_the_tables() {
    for (setting, delay) in [
        ("vars.cutting.3.delay=5", 17),
        ("vars.limbing.1.delay=4", 11),
        ("vars.turn_cost=3", 7),
    ] {
        assert_eq!(
            listed(GAME, setting)["vars"]["result"]["delay"],
            delay,
            "{setting}"
        );
    }
}

#[test]
fn a_setting_of_the_wrong_kind_is_one_error() {
    for (setting, reason) in [
        ("vars.shared=no", "one of true, false"),
        ("vars.trees_per_species=0", "a whole number of at least 1"),
        ("vars.recovery=-1", "of at least 0"),
        ("vars.cutting=[]", "one or more rows"),
    ] {
        let check = run("check", GAME, setting);
        assert!(
            check.diagnostics().len() == 1 && check.stdout.contains(reason),
            "{setting}: {check:?}"
        );
    }
}

/// Breaks the game in several ways at once, since each check draws the whole forest.
fn assert_refused(faults: &[(&str, &str)]) {
    let settings: Vec<_> = faults.iter().map(|(setting, _)| *setting).collect();
    let errors = errors(GAME, &settings.join(" "));
    for (setting, reason) in faults {
        assert!(errors.contains(reason), "{setting}: {errors}");
    }
}

#[test]
fn broken_trees_and_gaps_in_the_tables_say_why() {
    assert_refused(&[
        (
            "components.tree.fields.resistances=[10,8,12,15,5,19,1,10,5,16]",
            "add up to 100, not 10 8",
        ),
        ("components.tree.fields.zone=7", "has zone 7"),
        (
            "vars.species.oak.softest=20",
            "fewer knots than fir and spruce, but harder",
        ),
        ("vars.trees_per_species=1", "at least 12 trees"),
        ("vars.cutting.1.to=3", "short by 4:"),
        ("vars.limbing.3.distance=2", "one row for each distance"),
    ]);
}

#[test]
fn broken_plans_and_overlaps_in_the_tables_say_why() {
    assert_refused(&[
        (
            "components.tree.fields.resistances=[10,8,12,15,5,20,0,10,5,15]",
            "add up to 100, not 10 8",
        ),
        ("vars.knot=30", "lacks the knots"),
        ("vars.example.felling=11", "spends 111 strength"),
        ("vars.example.aim=0", "zones from 1 to 6"),
        ("vars.cutting.1.to=6", "short by 5, 6:"),
    ]);
}
