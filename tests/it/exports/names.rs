//! The names of exported files, which must work on Windows and macOS too.

use std::collections::BTreeSet;

use crate::support::{WorkFolder, svg};

fn game(components: &[&str], items: &[&str]) -> WorkFolder {
    let items: Vec<_> = items
        .iter()
        .map(|id| format!("{{ id = '{id}' }}"))
        .collect();
    let component = |id: &&str| {
        let keys = "size = '10mm'\ntemplate = 'face.svg'";
        format!(
            "[components.{id}]\n{keys}\nitems = [{}]\n",
            items.join(", ")
        )
    };
    let tables: String = components.iter().map(component).collect();
    WorkFolder::game(&tables, &[("face.svg", &svg(10.0, 10.0, ""))])
}

fn files(work: &WorkFolder, args: &str) -> Vec<String> {
    let report = work
        .run(&format!("export --out out --json --to {args}"))
        .ok()
        .json();
    let name = |file: &serde_json::Value| file.as_str().unwrap().replace('\\', "/");
    report["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(name)
        .collect()
}

#[test]
fn no_two_names_differ_only_in_case_and_none_is_a_device() {
    let work = game(
        &["cards", "Cards", "con", "LPT1"],
        &["M", "m", "Élan", "ÉLAN", "σ", "ς", "nul.2", "aux"],
    );
    work.edit("game.toml", "id = \"test\"", "id = \"prn\"");
    for (to, least) in [("png --dpi 10", 33), ("svg", 33), ("shop", 5), ("tts", 2)] {
        let files = files(&work, to);
        let distinct: BTreeSet<_> = files.iter().map(|file| file.to_uppercase()).collect();
        assert!(
            files.len() >= least && distinct.len() == files.len(),
            "{files:?}"
        );
        for part in distinct.iter().flat_map(|file| file.split('/')) {
            let stem = part.split('.').next().unwrap();
            assert!(
                !["CON", "PRN", "AUX", "NUL", "LPT1"].contains(&stem),
                "{part}"
            );
        }
    }
    let quantities = work.text("out/png/quantities.csv");
    for row in quantities.lines().skip(1) {
        let front = row.split(',').nth(3).unwrap();
        assert!(work.path("out/png").join(front).is_file(), "{front}");
    }
}

#[test]
fn a_name_changes_only_for_a_twin_and_not_with_order_or_selection() {
    let names = |items: &[&str], only: &str| {
        let files = files(&game(&["cards"], items), &format!("png --dpi 10 {only}"));
        BTreeSet::from_iter(files)
    };
    let all = names(&["M", "m", "Ace"], "");
    assert!(all.contains("out/png/cards/m-front.png"), "{all:?}");
    assert!(all.contains("out/png/cards/Ace-front.png"), "{all:?}");
    assert_eq!(all, names(&["Ace", "m", "M"], ""));
    assert!(names(&["M", "m", "Ace"], "--only cards/M").is_subset(&all));
}
