//! `punchboard new`.

use std::path::{Path, PathBuf};

use punchboard_base::diagnostic::{Diagnostic, counted};
use punchboard_base::files::is_litter;
use punchboard_engine::output::Sink;
use punchboard_engine::report::Report;
use punchboard_engine::starter::{Draft, first_deck};

use super::Outcome;
use super::args::JsonArgs;
use super::progress::catch_interrupts;
use super::report::conclude;
use crate::built_in;
use crate::disk::Opened;
use crate::report::UsageError;
use crate::staging::Staging;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A built-in game to copy, or a spreadsheet to make a deck of
    #[arg(long, value_name = "NAME|FILE")]
    from: Option<PathBuf>,
    /// Which sheet of that workbook [default: the first table]
    #[arg(long, value_name = "NAME", requires = "from")]
    sheet: Option<String>,
    #[command(flatten)]
    form: JsonArgs,
}

pub fn run(args: &Args) -> Outcome {
    let Args {
        folder,
        from,
        sheet,
        form,
    } = args;
    let shown = folder.display();
    if !is_free(folder)
        && !from
            .as_ref()
            .is_some_and(|file| file.is_file() && is_beside(folder, file))
    {
        return Err(UsageError(format!(
            "`{shown}` already exists and is not empty; name a new folder"
        )));
    }
    let mut report = Report::default();
    let title = folder_name(folder);
    let draft =
        match from {
            None => Some(Draft::starter(&title, &built_in::bundle())),
            Some(file) if file.is_file() => report
                .problems
                .ok(Opened::beside(file, None))
                .and_then(|opened| {
                    let in_place = is_beside(folder, file);
                    first_deck(
                        &title,
                        &opened.source,
                        sheet.as_deref(),
                        in_place,
                        &mut report.problems,
                    )
                }),
            Some(name) => Some(copy(&name.to_string_lossy(), sheet.is_some())?),
        };
    if let Some(draft) = draft {
        report.written = write(&draft, folder).map_err(|problem| UsageError(problem.message()))?;
    }
    let word = if shown.to_string().contains(' ') {
        format!("\"{shown}\"")
    } else {
        shown.to_string()
    };
    Ok(conclude(&report, form.json, || {
        format!(
            "Made {shown}, with {}. Next:\n  punchboard preview {word}   watch the pieces as you edit\n  \
             punchboard build {word}     write the kit",
            counted(report.written.len(), "file")
        )
    }))
}

/// Writes every file or none, and never over another.
fn write(draft: &Draft, folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    catch_interrupts();
    let staging = Staging::new(folder);
    for (path, bytes) in draft.files() {
        (&staging as &dyn Sink).write(path, |out| out.write_all(bytes))?;
    }
    staging.add_to_folder(|_| false)
}

fn folder_name(folder: &Path) -> String {
    let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
    real.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Whether a file lies directly in a folder.
fn is_beside(folder: &Path, file: &Path) -> bool {
    let parent = std::path::absolute(file)
        .ok()
        .and_then(|file| file.parent()?.canonicalize().ok());
    parent.is_some() && parent == folder.canonicalize().ok()
}

/// Whether a folder is missing, or holds only litter and hidden files such as `.git`.
fn is_free(folder: &Path) -> bool {
    let is_ignored = |name: &str| name.starts_with('.') || is_litter(name);
    match folder.read_dir() {
        Ok(entries) => entries
            .flatten()
            .all(|entry| is_ignored(&entry.file_name().to_string_lossy())),
        Err(_) => !folder.exists(),
    }
}

fn copy(name: &str, has_sheet: bool) -> Result<Draft, UsageError> {
    let draft = built_in::game(name)
        .as_ref()
        .map(Draft::of)
        .ok_or_else(|| {
            let games = built_in::names().join(", ");
            UsageError(format!(
                "`{name}` is neither a spreadsheet file nor a built-in game; the games are {games}"
            ))
        })?;
    if has_sheet {
        Err(UsageError(
            "--sheet goes with a workbook, not a built-in game".into(),
        ))
    } else {
        Ok(draft)
    }
}
