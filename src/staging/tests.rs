use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use punchboard_base::SIGNATURE;
use punchboard_engine::output::Sink;
use punchboard_engine::report::Report;

use super::stage::Stage;
use super::swap::Swap;
use super::{Replacement, Staging};

fn staged(folder: &Path, names: &[&str], version: usize) -> Staging {
    let staging = Staging::new(folder);
    for name in names {
        staging
            .add(name, &mut |out| write!(out, "{SIGNATURE} {version}"))
            .unwrap();
    }
    staging
}

/// The text of every file under a folder, by its path; a folder has none.
fn contents(folder: &Path) -> BTreeMap<String, Option<String>> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        all.insert(
            entry.path().display().to_string(),
            fs::read_to_string(entry.path()).ok(),
        );
        if entry.path().is_dir() {
            all.extend(contents(&entry.path()));
        }
    }
    all
}

#[test]
fn files_that_are_never_put_in_place_leave_not_even_their_folder() {
    let home = tempfile::tempdir().unwrap();
    drop(staged(&home.path().join("a/b"), &["kit.pdf"], 1));
    assert_eq!(contents(home.path()), BTreeMap::new());
}

#[test]
fn a_swap_that_fails_at_any_step_leaves_the_old_files() {
    let home = tempfile::tempdir().unwrap();
    let at = |name: &str| home.path().join(name);
    for name in ["replaced", "removed", "edited"] {
        fs::write(at(name), name).unwrap();
    }
    let before = contents(home.path());
    for steps in 0..=4 {
        let stage = Stage::new(home.path()).unwrap();
        let new = || {
            stage
                .write("new", &mut |out| write!(out, "new"))
                .unwrap()
                .path
        };
        let failed = Swap::new(&stage).run(|swap| {
            for step in 0..steps {
                match step {
                    0 => swap.set_aside(&at("edited"), &at("kept/1/edited"))?,
                    1 => swap.put(&new(), &at("replaced"))?,
                    2 => swap.put(&new(), &at("deep/er/added"))?,
                    _ => swap.remove(&at("removed"))?,
                }
            }
            // This fails as a file does that a viewer holds open on Windows.
            swap.remove(&at("absent"))
        });
        assert!(
            failed
                .unwrap_err()
                .message()
                .ends_with("nothing was changed")
        );
        drop(stage);
        assert_eq!(contents(home.path()), before, "after {steps} steps");
    }
}

#[test]
fn runs_into_one_folder_never_leave_a_mixture() {
    let names: Vec<String> = (0..40).map(|number| format!("{number}.svg")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let home = tempfile::tempdir().unwrap();
    let start = std::sync::Barrier::new(4);
    std::thread::scope(|scope| {
        for version in 0..4 {
            let (staging, start) = (staged(home.path(), &names, version), &start);
            scope.spawn(move || {
                let mut report = Report::default();
                start.wait();
                staging
                    .replace(&Replacement::default(), &mut report)
                    .unwrap();
                assert_eq!(
                    (report.diagnostics(), &report.notes[..]),
                    (&[][..], &[][..])
                );
            });
        }
    });
    let texts: Vec<_> = names
        .iter()
        .map(|name| fs::read_to_string(home.path().join(name)).unwrap())
        .collect();
    assert!(texts.iter().all(|text| *text == texts[0]), "{texts:?}");
}

#[test]
fn the_stage_of_a_killed_run_goes_and_that_of_a_running_one_stays() {
    let home = tempfile::tempdir().unwrap();
    let killed = home.path().join(".punchboard-killed");
    fs::create_dir(&killed).unwrap();
    fs::write(killed.join("in-use"), "").unwrap();
    let running = staged(home.path(), &["late.pdf"], 1);

    staged(home.path(), &["kit.pdf"], 1)
        .replace(&Replacement::default(), &mut Report::default())
        .unwrap();
    assert!(!killed.exists());
    running
        .replace(&Replacement::default(), &mut Report::default())
        .unwrap();
    assert!(home.path().join("late.pdf").exists());
}

#[test]
fn a_record_cannot_name_a_file_outside_its_folder() {
    let home = tempfile::tempdir().unwrap();
    let out = home.path().join("out");
    staged(&out, &["svg/a.svg"], 1)
        .replace(&Replacement::default(), &mut Report::default())
        .unwrap();
    fs::copy(out.join("svg/a.svg"), home.path().join("a.svg")).unwrap();
    let record = fs::read_to_string(out.join(".punchboard.json")).unwrap();
    fs::write(
        out.join(".punchboard.json"),
        record.replace("svg/a.svg", "svg/../../a.svg"),
    )
    .unwrap();

    let replacement = Replacement {
        outdated: &["svg"],
        ..Replacement::default()
    };
    staged(&out, &["svg/b.svg"], 1)
        .replace(&replacement, &mut Report::default())
        .unwrap();
    assert!(home.path().join("a.svg").exists());
}
