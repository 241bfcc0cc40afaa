//! Code written against the released Rust API still compiles and does the same.
//!
//! The types are written out, so that a changed signature fails to compile.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use punchboard::{Diagnostic, Project, Report, UsageError};

use super::fields::assert_fields_kept;
use super::{folder_with_kits, stored, stored_json};

// The traits of each type, and the one free function. The compiler checks these.
const _: () = {
    const fn crosses_threads<T: Debug + Send + Sync + Unpin + 'static>() {}
    const fn is_an_error<T: Error + Display + Clone>() {}
    crosses_threads::<Project>();
    crosses_threads::<Report>();
    crosses_threads::<Diagnostic>();
    crosses_threads::<UsageError>();
    is_an_error::<Diagnostic>();
    is_an_error::<UsageError>();
    let _: fn() -> ExitCode = punchboard::run_command_line;
};

#[test]
fn a_project_builds_with_its_choices() -> Result<(), UsageError> {
    let work = folder_with_kits();
    let project: Project = Project::new(work.path("game"))
        .language("fr")
        .set("vars.seed", "12")
        .paper("letter")?;
    let report: Report = project.build(work.path("library"))?;
    assert!(
        report.is_ok() && report.diagnostics().is_empty(),
        "{report:?}"
    );
    let files: &[PathBuf] = report.files();
    assert_eq!(
        files,
        ["kit.pdf", "manifest.json", "rules.pdf"].map(|name| work.path("library").join(name))
    );

    work.run("build game --lang fr --set vars.seed=12 --paper letter --out program")
        .ok();
    assert!(work.read("library/kit.pdf") == work.read("program/kit.pdf"));
    Ok(())
}

#[test]
fn a_failing_check_gives_diagnostics_and_no_files() -> Result<(), UsageError> {
    let project = Project::new(stored("game"))
        .set("vars.hand", "3")
        .set("components.letters.total", "8");
    let report: Report = project.check()?;
    assert!(!report.is_ok() && report.files().is_empty());

    let problems: &[Diagnostic] = report.diagnostics();
    let problem = &problems[0];
    let (code, file, line): (&'static str, &str, u32) =
        (problem.code(), problem.file(), problem.line());
    assert_eq!(
        (problem.is_error(), code, file, line),
        (true, "count", "game.toml", 34)
    );
    let (message, hint): (String, &str) = (problem.message(), problem.hint());
    assert!(message.contains("letters") && !hint.is_empty());
    assert_eq!(
        problem.to_string(),
        format!("game.toml:34: error[count]: {message}")
    );
    assert!(problem.clone() == *problem && problems[1] != *problem);

    let released = &stored_json("reports/check-failing.json")["answer"]["diagnostics"];
    assert_fields_kept(
        "diagnostics",
        released,
        &serde_json::to_value(problems).unwrap(),
        &[],
    );

    let work = folder_with_kits();
    assert!(!project.build(work.path("out"))?.is_ok());
    assert!(!work.path("out/kit.pdf").exists());
    Ok(())
}

#[test]
fn a_request_that_cannot_be_met_is_a_usage_error() {
    let project = Project::new(stored("game"));
    let paper: UsageError = project.clone().paper("napkin").unwrap_err();
    assert!(paper.to_string().contains("napkin"), "{paper}");
    let language: UsageError = project.language("tlh").check().unwrap_err();
    assert!(language.to_string().contains("tlh"), "{language}");
}

#[test]
fn a_game_is_named_by_a_path_or_a_built_in_name() -> Result<(), UsageError> {
    assert!(Project::new("tetrano").check()?.is_ok());
    assert!(
        Project::new(stored("game/game.toml").as_path())
            .check()?
            .is_ok()
    );
    let missing = Project::new(String::from("no-such-game")).build(Path::new("never-written"))?;
    assert_eq!(missing.diagnostics()[0].code(), "missing-file");
    Ok(())
}

#[test]
fn the_defaults_are_empty() {
    let report = Report::default();
    assert!(report.is_ok() && report.diagnostics().is_empty() && report.files().is_empty());
    assert_eq!(
        format!("{:?}", Project::default()),
        format!("{:?}", Project::new(""))
    );
}
