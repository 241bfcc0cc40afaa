//! No command deletes or overwrites someone's work, and one that fails leaves the old state.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::support::{WorkFolder, svg};

fn tokens() -> WorkFolder {
    let circle = "<circle cx='15' cy='15' r='{{ 5 + item.ring }}'/>";
    WorkFolder::game(
        "[components.tokens]\nsize = '30mm'\ntemplate = 'token.svg'\n\
         items = [{ id = 'a', ring = 0 }, { id = 'b', ring = 1 }]\n",
        &[("token.svg", &svg(30.0, 30.0, circle))],
    )
}

/// Every file and folder under a folder, hidden ones too.
fn contents(folder: &Path) -> BTreeMap<String, Option<Vec<u8>>> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        all.insert(path.display().to_string(), fs::read(&path).ok());
        if path.is_dir() {
            all.extend(contents(&path));
        }
    }
    all
}

const FACE_A: &str = "out/svg/tokens/a-front.svg";
const FACE_B: &str = "out/svg/tokens/b-front.svg";

fn remove_item_b(work: &WorkFolder) {
    work.edit("game.toml", ", { id = 'b', ring = 1 }", "");
}

#[test]
fn an_export_removes_its_outdated_files_and_no_copy_of_them() {
    let work = tokens();
    work.run("export --to svg --out out").ok();
    let copies = ["out/svg/ordered-v1/b-front.svg", "out/svg/tokens/mine.svg"];
    let face = work.read(FACE_B);
    for copy in copies {
        work.write(copy, &face);
    }
    remove_item_b(&work);
    work.run("export --to svg --out out").ok();
    assert!(!work.path(FACE_B).exists());
    for copy in copies {
        assert_eq!(work.read(copy), face);
    }
}

#[test]
fn an_outdated_file_that_was_edited_stays() {
    let work = tokens();
    work.run("export --to svg --out out").ok();
    work.edit(FACE_B, "</svg>", "<!-- mine --></svg>");
    remove_item_b(&work);
    let report = work.run("export --to svg --out out --json").ok().json();
    assert!(work.text(FACE_B).contains("mine"));
    assert!(report["notes"].to_string().contains("b-front.svg"));
}

#[test]
fn an_edited_output_is_set_aside_with_a_warning() {
    let work = tokens();
    work.run("export --to svg --out out").ok();
    let written = work.read(FACE_A);
    work.edit(FACE_A, "</svg>", "<!-- mine --></svg>");

    let before = contents(&work.path("out"));
    let refused = work.run("export --to svg --out out --deny-warnings --json");
    assert!(refused.complaints().contains("nothing was changed"));
    assert_eq!(contents(&work.path("out")), before);

    let run = work.run("export --to svg --out out --json").ok();
    assert_eq!(run.codes(), ["write"]);
    assert_eq!(work.read(FACE_A), written);
    let kept = work.text("out/kept/1/svg/tokens/a-front.svg");
    assert!(kept.contains("mine"));
}

#[test]
fn nothing_is_lost_from_a_folder_that_has_no_record() {
    let work = tokens();
    work.run("export --to svg --out out").ok();
    fs::remove_file(work.path("out/.punchboard.json")).unwrap();
    let (face_a, face_b) = (work.read(FACE_A), work.read(FACE_B));
    remove_item_b(&work);
    work.edit("token.svg", "5 +", "7 +");
    work.run("export --to svg --out out").ok();
    assert_eq!(work.read(FACE_B), face_b);
    assert_ne!(work.read(FACE_A), face_a);
    assert_eq!(work.read("out/kept/1/svg/tokens/a-front.svg"), face_a);
}

#[test]
fn no_command_writes_over_its_input() {
    let work = tokens();
    work.run("build --out v1").ok();
    work.run("export --to svg --out out").ok();
    work.edit("game.toml", "'token.svg'", &format!("'{FACE_A}'"));
    let before = contents(&work.path(""));
    for line in [
        "diff v1/kit.pdf . --html v1/kit.pdf",
        "diff v1/manifest.json . --html ./v1/../v1/manifest.json",
        "diff v1/kit.pdf . --html game.toml",
        "export --to svg --out out",
    ] {
        assert_ne!(work.run(line).status, 0, "{line}");
        assert_eq!(contents(&work.path("")), before, "{line}");
    }
}

#[test]
fn a_reprint_keeps_the_reprint_that_it_starts_from() {
    let work = tokens();
    work.run("build --out out").ok();
    work.edit("game.toml", "ring = 1", "ring = 2");
    work.run("build --out out --changed-since out/kit.pdf").ok();
    let first = work.read("out/changes.pdf");
    work.edit("game.toml", "ring = 2", "ring = 3");
    work.run("build --out out --changed-since out/changes.pdf")
        .ok();
    assert_ne!(work.read("out/changes.pdf"), first);
    assert_eq!(work.read("out/kept/1/changes.pdf"), first);
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_cannot_be_printed_is_a_failure() {
    let work = tokens();
    for line in [
        "list",
        "list --csv",
        "list --json",
        "check",
        "games",
        "schema",
        "presets",
        "completions bash",
        "diff . .",
        "--help",
    ] {
        let full = fs::File::create("/dev/full").unwrap();
        let mut command = work.command();
        let output = command.args(line.split(' ')).stdout(full).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}: {message}");
        assert!(message.contains("standard output"), "{line}: {message}");
    }
}

/// Runs the program with no room for a file of over about a kilobyte, and gives its messages.
#[cfg(unix)]
fn run_without_room(work: &WorkFolder, line: &str) -> String {
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {line}");
    let output = std::process::Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_punchboard")])
        .current_dir(work.path(""))
        .output()
        .unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_state() {
    let work = tokens();
    work.run("build --out out").ok();
    remove_item_b(&work);
    let before = contents(&work.path(""));
    for line in ["build --out out", "new copy --from tetrano"] {
        let messages = run_without_room(&work, line);
        assert!(messages.contains("nothing was changed"), "{messages}");
        assert_eq!(contents(&work.path("")), before, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_the_old_state() {
    use std::process::{Command, Stdio};

    let work = tokens();
    work.run("export --to png --out out").ok();
    let before = contents(&work.path("out"));
    let rows: String = (0..20_000).map(|at| format!("{}\n", at % 9)).collect();
    work.write("rows.csv", format!("ring\n{rows}"));
    work.edit("game.toml", "items = [", "data = 'rows.csv'\n# [");

    let mut command = work.command();
    command.args(["export", "--to", "png", "--out", "out"]);
    let mut export = command.stderr(Stdio::piped()).spawn().unwrap();
    let entries = || fs::read_dir(work.path("out")).unwrap().count();
    // The folder holds `png` and its record until the first file is staged.
    while entries() == 2 && export.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let kill = format!("kill -INT {}", export.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();

    let output = export.wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(130), "{message}");
    assert!(message.contains("nothing was changed"), "{message}");
    assert_eq!(contents(&work.path("out")), before);
}
