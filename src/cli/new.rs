//! `punchboard new`.

use std::path::{Path, PathBuf};

use super::Outcome;
use super::args::JsonArgs;
use super::report::conclude;
use crate::diagnostic::counted;
use crate::files::builtin;
use crate::project::{Report, UsageError};
use crate::starter::{Draft, first_deck, is_beside};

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
    let Args { folder, from, sheet, form } = args;
    let shown = folder.display();
    if !is_free(folder) && !from.as_ref().is_some_and(|file| file.is_file() && is_beside(folder, file)) {
        return Err(UsageError(format!("`{shown}` already exists and is not empty; name a new folder")));
    }
    let mut report = Report::default();
    let draft = match from {
        None => Some(Draft::starter(folder)),
        Some(file) if file.is_file() => first_deck(folder, file, sheet.as_deref(), &mut report.problems),
        Some(name) => Some(copy(&name.to_string_lossy(), sheet.is_some())?),
    };
    if let Some(draft) = draft {
        report.written = draft.write(folder).map_err(|why| UsageError(why.to_string()))?;
    }
    let word = if shown.to_string().contains(' ') { format!("\"{shown}\"") } else { shown.to_string() };
    Ok(conclude(&report, form.json, || {
        format!(
            "Made {shown}, with {}. Next:\n  punchboard preview {word}   watch the pieces as you edit\n  \
             punchboard build {word}     write the kit",
            counted(report.files().len(), "file")
        )
    }))
}

/// Whether a folder is missing, or holds only hidden files such as `.git`.
fn is_free(folder: &Path) -> bool {
    match folder.read_dir() {
        Ok(entries) => entries.flatten().all(|entry| entry.file_name().to_string_lossy().starts_with('.')),
        Err(_) => !folder.exists(),
    }
}

fn copy(name: &str, has_sheet: bool) -> Result<Draft, UsageError> {
    let draft = Draft::built_in(name).ok_or_else(|| {
        let games = builtin::names().join(", ");
        UsageError(format!(
            "`{name}` is neither a spreadsheet file nor a built-in game; the games are {games}"
        ))
    })?;
    if has_sheet {
        Err(UsageError("--sheet goes with a workbook, not a built-in game".into()))
    } else {
        Ok(draft)
    }
}
