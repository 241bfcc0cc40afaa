//! Builds a kit from Rust: `cargo run --example build_kit -- GAME FOLDER [KEY=VALUE]...`

use std::process::ExitCode;

use punchboard::{Project, UsageError};

fn main() -> Result<ExitCode, UsageError> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [game, folder, overrides @ ..] = &args[..] else {
        eprintln!("usage: build_kit GAME FOLDER [KEY=VALUE]...");
        return Ok(ExitCode::from(2));
    };
    let mut project = Project::new(game).paper("letter")?;
    for (key, value) in overrides.iter().filter_map(|pair| pair.split_once('=')) {
        project = project.set(key, value);
    }

    let report = project.build(folder)?;
    for problem in report.diagnostics() {
        eprintln!("{problem}\n  {}", problem.hint());
    }
    for file in report.files() {
        println!("{}", file.display());
    }
    Ok(if report.is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
