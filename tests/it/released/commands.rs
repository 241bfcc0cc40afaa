//! Every released command, flag and flag value is still accepted.

use std::fs;

use super::{folder_with_kits, stored};
use crate::support::{GAMES, WorkFolder};

/// `--help` stops the program once it has read the arguments before it, so nothing is built.
#[test]
fn every_command_and_flag_is_accepted() {
    let work = WorkFolder::empty();
    let status = |line: &str| work.run(&format!("{line} --help")).status;
    let lines = fs::read_to_string(stored("commands.txt")).unwrap();
    let refused: Vec<_> = lines.lines().filter(|line| status(line) != 0).collect();
    assert_eq!(refused, [""; 0]);
    for wrong in [
        "no-such-command",
        "build game --no-such-flag",
        "build game --sides no-such-value",
    ] {
        assert_eq!(
            status(wrong),
            2,
            "`--help` hides the mistake in `{wrong}`, so this test proves nothing"
        );
    }
}

#[test]
fn the_commands_without_a_report_still_answer() {
    let work = WorkFolder::empty();
    for line in ["--version", "-V", "-h", "help build", "completions bash"] {
        assert!(work.run(line).ok().stdout.contains("punchboard"), "{line}");
    }
    let schema = work.run("schema").ok().json();
    for key in ["format", "game", "vars", "components", "checks"] {
        assert!(schema["properties"][key].is_object(), "{key}");
    }
    let presets = work.run("presets").ok().stdout;
    for name in [
        "drivethrucards",
        "factory",
        "gamecrafter",
        "makeplayingcards",
    ] {
        assert!(presets.contains(name), "{presets}");
        assert!(
            work.run(&format!("presets {name}"))
                .ok()
                .stdout
                .contains("bleed = "),
            "{name}"
        );
    }
    for name in GAMES {
        work.run(&format!("new {name} --from {name}")).ok();
        assert!(work.path(name).join("game.toml").is_file(), "{name}");
    }
}

#[test]
fn the_default_game_and_output_folder_and_the_exit_statuses_are_the_same() {
    let work = folder_with_kits();
    let mut build = work.command();
    build
        .current_dir(work.path("game"))
        .args(["build", "--only", "boat"]);
    assert!(build.output().unwrap().status.success());
    assert!(work.path("game/output/island-post/kit.pdf").is_file());
    assert_eq!(
        work.run("check game --only boat --set vars.hand=3").status,
        1
    );
    assert_eq!(work.run("check game --lang de").status, 2);
}
