//! Released kits and manifests still verify, compare, and serve as the base of a reprint.

use serde_json::Value;

use super::folder_with_kits;
use crate::support::WorkFolder;

/// The flags that made the pieces of the kit in `low-ink`.
const LOW_INK: &str = "--lang fr --ink low --set vars.seed=12";

/// The released whole kits and their manifests, each with the flags that made its pieces.
const WHOLE_KITS: [(&str, &str); 4] = [
    ("kit/kit.pdf", ""),
    ("kit/manifest.json", ""),
    ("low-ink/kit.pdf", LOW_INK),
    ("low-ink/manifest.json", LOW_INK),
];

const NOTHING: [&str; 0] = [];
const THE_TELEGRAM: [&str; 2] = ["letters/5 #1 back", "letters/5 #1 front"];

/// The edit that the released reprint was made after, and the same edit in French.
pub fn edit_the_telegram(work: &WorkFolder) {
    work.edit(
        "game/letters.csv",
        "Sail ***twice***",
        "Sail ***three times***",
    );
    work.edit("game/letters.csv", "***deux fois***", "***trois fois***");
}

fn item_name(entry: &Value) -> String {
    format!(
        "{}/{}",
        entry["component"].as_str().unwrap(),
        entry["item"].as_str().unwrap()
    )
}

/// The items that `diff` names.
#[track_caller]
fn changed_items(work: &WorkFolder, old: &str, new: &str) -> Vec<String> {
    let report = work.run(&format!("diff {old} {new} --json")).ok().json();
    let items: Vec<_> = report["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(item_name)
        .collect();
    assert_eq!(report["same"], items.is_empty());
    items
}

/// Reprints into the folder `out`, and gives the faces that were printed.
#[track_caller]
fn reprinted_faces(work: &WorkFolder, base: &str, flags: &str, out: &str) -> Vec<String> {
    work.run(&format!(
        "build game --changed-since {base} --out {out} --deny-warnings {flags}"
    ))
    .ok();
    if !work.path(out).join("changes.pdf").exists() {
        return Vec::new();
    }
    let manifest = work.json(&format!("{out}/changes.json"));
    let face = |at: &Value| {
        format!(
            "{} #{} {}",
            item_name(at),
            at["copy"],
            at["side"].as_str().unwrap()
        )
    };
    let mut faces: Vec<_> = manifest["placements"]
        .as_array()
        .unwrap()
        .iter()
        .map(face)
        .collect();
    assert!(
        !faces.is_empty(),
        "a reprint from {base} only takes pieces out: {}",
        manifest["changes"]
    );
    faces.sort();
    faces
}

#[test]
fn kits_verify() {
    let work = folder_with_kits();
    work.run("verify game kit/kit.pdf --deny-warnings").ok();
    work.run("verify game low-ink/kit.pdf --deny-warnings").ok();
    work.run("verify game part/kit.pdf").ok();
    assert_eq!(work.run("verify game reprint/changes.pdf").status, 1);
    edit_the_telegram(&work);
    work.run("verify game reprint/changes.pdf").ok();
    assert_eq!(work.run("verify game kit/kit.pdf").status, 1);
}

#[test]
fn the_unchanged_game_shows_no_change() {
    let work = folder_with_kits();
    for (old, _) in WHOLE_KITS {
        assert_eq!(changed_items(&work, old, "game"), NOTHING, "{old}");
    }
    assert_eq!(changed_items(&work, "game", "kit/kit.pdf"), NOTHING);
    assert_eq!(
        changed_items(&work, "kit/kit.pdf", "kit/manifest.json"),
        NOTHING
    );
}

#[test]
fn a_newly_built_kit_shows_no_change() {
    let work = folder_with_kits();
    let part = "--only islands --only stamps/red --sides fronts";
    for (folder, flags) in [("kit", ""), ("low-ink", LOW_INK), ("part", part)] {
        work.run(&format!("build game --out new --deny-warnings {flags}"))
            .ok();
        for file in ["kit.pdf", "manifest.json"] {
            let (old, new) = (format!("{folder}/{file}"), format!("new/{file}"));
            assert_eq!(changed_items(&work, &old, &new), NOTHING, "{old}");
            assert_eq!(changed_items(&work, &new, &old), NOTHING, "{old}");
        }
    }
}

#[test]
fn a_newly_built_kit_shows_just_the_art_that_was_edited() {
    let work = folder_with_kits();
    // No field changes, so only the record of the art can tell.
    work.edit("game/art/gull.svg", "#6fb1d0", "#d0b16f");
    work.run("build game --out new").ok();
    for file in ["kit.pdf", "manifest.json"] {
        let changed = changed_items(&work, &format!("kit/{file}"), &format!("new/{file}"));
        assert_eq!(changed, ["letters/3", "letters/5"], "{file}");
    }
}

#[test]
fn an_edit_to_any_kind_of_art_is_found() {
    let letters = [
        "letters/1",
        "letters/2",
        "letters/3",
        "letters/4",
        "letters/5",
    ];
    let edits: [(&str, &str, &str, &[&str]); 6] = [
        ("letter.svg", "multiply", "screen", &letters),
        (
            "icons/stamp.svg",
            "#b5382e",
            "#2e38b5",
            &["letters/1", "letters/4"],
        ),
        (
            "island.svg",
            "2 1",
            "3 1",
            &["islands/cove", "islands/port", "chart/chart"],
        ),
        (
            "island-back.svg",
            "34",
            "30",
            &["islands/cove", "islands/port"],
        ),
        (
            "stamp.svg",
            "stdDeviation=\"0.5\"",
            "stdDeviation=\"0.9\"",
            &["stamps/red", "stamps/green"],
        ),
        ("boat.svg", "M4 23", "M3 23", &["boat/boat"]),
    ];
    for (file, from, to, expected) in edits {
        let work = folder_with_kits();
        work.edit(&format!("game/{file}"), from, to);
        assert_eq!(
            changed_items(&work, "kit/kit.pdf", "game"),
            expected,
            "{file}"
        );
    }
}

#[test]
fn a_reprint_has_nothing_for_the_unchanged_game() {
    let work = folder_with_kits();
    for (base, flags) in WHOLE_KITS {
        assert_eq!(
            reprinted_faces(&work, base, flags, "out"),
            NOTHING,
            "{base}"
        );
    }
    edit_the_telegram(&work);
    for base in ["reprint/changes.pdf", "reprint/changes.json"] {
        assert_eq!(reprinted_faces(&work, base, "", "out"), NOTHING, "{base}");
    }
}

#[test]
fn a_reprint_has_exactly_the_edited_card() {
    let work = folder_with_kits();
    edit_the_telegram(&work);
    for (base, flags) in WHOLE_KITS {
        assert_eq!(
            reprinted_faces(&work, base, flags, "out"),
            THE_TELEGRAM,
            "{base}"
        );
        let take_out = work.json("out/changes.json")["changes"]["take_out"].clone();
        assert_eq!(
            take_out
                .as_array()
                .unwrap()
                .iter()
                .map(item_name)
                .collect::<Vec<_>>(),
            ["letters/5"]
        );
    }
    work.edit("game/letters.csv", "three times", "four times");
    for base in ["reprint/changes.pdf", "reprint/changes.json"] {
        assert_eq!(
            reprinted_faces(&work, base, "", "out"),
            THE_TELEGRAM,
            "{base}"
        );
    }
}

#[test]
fn a_reprint_from_a_released_kit_is_the_base_of_the_next() {
    let work = folder_with_kits();
    edit_the_telegram(&work);
    assert_eq!(
        reprinted_faces(&work, "kit/kit.pdf", "", "first"),
        THE_TELEGRAM
    );
    work.run("verify game first/changes.pdf").ok();
    assert_eq!(
        reprinted_faces(&work, "first/changes.pdf", "", "second"),
        NOTHING
    );
    work.edit("game/game.toml", "count = 3", "count = 4");
    for base in ["first/changes.pdf", "first/changes.json"] {
        assert_eq!(
            reprinted_faces(&work, base, "", "second"),
            ["stamps/red #4 front"],
            "{base}"
        );
    }
}

/// The first reprint has to record the telegram that is still in the box, which only the released
/// kit describes.
#[test]
fn a_change_that_a_reprint_leaves_out_is_in_the_next() {
    let work = folder_with_kits();
    edit_the_telegram(&work);
    work.edit("game/game.toml", "count = 3", "count = 4");
    assert_eq!(
        reprinted_faces(&work, "kit/kit.pdf", "--only stamps", "first"),
        ["stamps/red #4 front"]
    );
    assert_eq!(
        reprinted_faces(&work, "first/changes.pdf", "", "second"),
        THE_TELEGRAM
    );
}

#[test]
fn the_owner_of_a_released_part_gets_the_rest() {
    let work = folder_with_kits();
    let faces = reprinted_faces(
        &work,
        "part/kit.pdf",
        "--only islands --only stamps --sides fronts",
        "out",
    );
    assert_eq!(faces, ["stamps/green #1 front", "stamps/green #2 front"]);
}

#[test]
fn what_new_wrote_gets_no_warning_and_looks_the_same() {
    let work = WorkFolder::empty();
    super::copy_stored(&work, "new", ".");
    for game in ["starter", "from-sheet"] {
        work.run(&format!("build {game} --deny-warnings")).ok();
        let manifest = format!("{game}.json");
        assert_eq!(changed_items(&work, &manifest, game), NOTHING, "{game}");
    }
}
