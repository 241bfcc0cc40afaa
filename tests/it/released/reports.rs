//! The released JSON reports, manifests and CSV list keep their fields.

use std::fs;

use serde_json::Value;

use super::fields::assert_fields_kept;
use super::{folder_with_kits, stored, stored_json, stored_names};

/// The fields of one report whose values may change, besides those that always may.
fn free_fields(report: &str) -> &'static [&'static str] {
    match report {
        // These files are named by page number or by content, or belong to the starter.
        "export-cut.json" | "export-svg.json" | "export-tts.json" | "new.json" => &["files"],
        // Here a name is a label in Punchboard's own words.
        "build-changed-since.json" => &["name"],
        // The built-in games go on being edited.
        "games.json" => &["games"],
        _ => &[],
    }
}

#[test]
fn each_report_keeps_its_exit_status_and_its_fields() {
    for name in stored_names("reports") {
        let released = stored_json(&format!("reports/{name}"));
        let work = folder_with_kits();
        let run = work.run(released["command"].as_str().unwrap());
        assert_eq!(released["status"], run.status, "{name}: {run:?}");
        let answer = run.json();
        assert_fields_kept(&name, &released["answer"], &answer, free_fields(&name));
        for file in answer["files"].as_array().into_iter().flatten() {
            assert!(
                work.path(file.as_str().unwrap()).is_file(),
                "{name}: {file} was not written"
            );
        }
    }
}

/// Which faces a manifest places, whatever their places.
fn placed_faces(manifest: &Value) -> Vec<String> {
    let face = |at: &Value| {
        format!(
            "{} {} {} {}",
            at["component"], at["item"], at["copy"], at["side"]
        )
    };
    let mut faces: Vec<_> = manifest["placements"]
        .as_array()
        .unwrap()
        .iter()
        .map(face)
        .collect();
    faces.sort();
    faces.dedup();
    faces
}

#[test]
fn manifests_keep_their_fields() {
    let work = folder_with_kits();
    work.run("build game --out new").ok();
    super::kits::edit_the_telegram(&work);
    work.run("build game --out new --changed-since new/kit.pdf")
        .ok();
    for (old, new) in [
        ("kit/manifest.json", "new/manifest.json"),
        ("reprint/changes.json", "new/changes.json"),
    ] {
        let (released, today) = (work.json(old), work.json(new));
        assert_fields_kept(
            old,
            &released,
            &today,
            &["format", "record", "placements", "name"],
        );
        assert_eq!(placed_faces(&today), placed_faces(&released), "{old}");
    }
}

#[test]
fn the_csv_list_keeps_its_columns_in_their_order() {
    let released = fs::read_to_string(stored("list.csv")).unwrap();
    let today = folder_with_kits().run("list game --csv").ok().stdout;
    assert_eq!(today.lines().count(), released.lines().count());
    assert!(
        today.starts_with(released.lines().next().unwrap()),
        "{today}"
    );
    for (old, new) in released.lines().zip(today.lines()) {
        // The last released column counts sheets, which better packing may change.
        let kept = &old[..=old.rfind(',').unwrap()];
        assert!(new.starts_with(kept), "`{old}` is now `{new}`");
    }
}
