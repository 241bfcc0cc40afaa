//! `punchboard new`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clap::builder::{PossibleValue, PossibleValuesParser};
use punchboard_base::diagnostic::{Diagnostic, Diagnostics, Span, counted};
use punchboard_base::files::{Bytes, extension, is_litter, is_picture};
use punchboard_base::units::{Length, Size};
use punchboard_engine::output::Sink;
use punchboard_engine::report::{Report, Stop};
use punchboard_engine::starter::{Draft, Look, SheetChoice, SheetGrid};

use super::Outcome;
use super::args::JsonArgs;
use super::progress::catch_interrupts;
use super::report::conclude;
use crate::built_in;
use crate::disk::{self, Opened};
use crate::report::UsageError;
use crate::staging::Staging;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A built-in game to copy, or a spreadsheet, a PDF or a folder of pictures to make a deck of
    #[arg(long, value_name = "NAME|FILE|FOLDER")]
    from: Option<PathBuf>,
    /// Which sheet of that workbook [default: the first table]
    #[arg(long, value_name = "NAME", requires = "from")]
    sheet: Option<String>,
    /// How the pieces look [default: storybook, or trading for a spreadsheet]
    #[arg(long, value_name = "NAME", value_parser = looks(), ignore_case = true)]
    look: Option<String>,
    /// Cut each page of that PDF into so many columns and rows, as in 3x3
    #[arg(long, value_name = "CxR", requires = "from")]
    grid: Option<SheetGrid>,
    /// The size of a card in that grid, such as poker or 63x88mm [default: the grid fills the page]
    #[arg(long, requires = "grid", value_parser = punchboard_impose::paper)]
    size: Option<Size>,
    /// The room between the cards of that grid [default: 0mm]
    #[arg(long, value_name = "LENGTH", requires = "grid")]
    gap: Option<Length>,
    #[command(flatten)]
    form: JsonArgs,
}

/// The looks, for the help and for completions.
fn looks() -> PossibleValuesParser {
    static LOOKS: LazyLock<Vec<Look>> = LazyLock::new(|| Look::all(&built_in::bundle()));
    let value = |look: &'static Look| PossibleValue::new(look.name()).help(look.description("en"));
    PossibleValuesParser::new(LOOKS.iter().map(value))
}

pub fn run(args: &Args) -> Outcome {
    let Args {
        folder, from, form, ..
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
    let outcome = draft(args, &mut report.problems);
    if let Some(draft) = report.note_outcome(outcome).map_err(UsageError)? {
        report.notes = draft.notes().to_vec();
        report.written = write(&draft, folder).map_err(|problem| UsageError(problem.message()))?;
    }
    let word = if shown.to_string().contains(' ') {
        format!("\"{shown}\"")
    } else {
        shown.to_string()
    };
    Ok(conclude(&report, form.json, || {
        format!(
            "Made {shown}, with {}. Next:\n  \
             punchboard edit {word}    change it in a browser\n  \
             punchboard build {word}   write the kit",
            counted(report.written.len(), "file")
        )
    }))
}

fn draft(args: &Args, problems: &mut Diagnostics) -> Result<Draft, Stop> {
    let (name, bundle) = (folder_name(&args.folder), built_in::bundle());
    let look = |default| {
        Look::named(args.look.as_deref().unwrap_or(default), &bundle).map_err(Stop::Usage)
    };
    let is_pdf = |file: &PathBuf| file.is_file() && extension(&file.to_string_lossy()) == "pdf";
    if args.grid.is_some() && !args.from.as_ref().is_some_and(is_pdf) {
        return Err(Stop::Usage("--grid goes with a PDF".into()));
    }
    // A folder may have the name of a built-in game, as the one that a build writes does.
    let is_folder =
        |path: &PathBuf| path.is_dir() && path.to_str().and_then(built_in::game).is_none();
    match &args.from {
        Some(from) if is_pdf(from) || is_folder(from) => {
            finished(&name, from, args).map_err(Stop::Usage)
        }
        None => Ok(Draft::from_look(&name, &look(Look::DEFAULT)?, &bundle)),
        Some(file) if file.is_file() => {
            let look = look(Look::DEFAULT_FOR_SHEET)?;
            let choice = SheetChoice {
                sheet: args.sheet.as_deref(),
                in_place: is_beside(&args.folder, file),
            };
            let opened = Opened::beside(file, None)?;
            Draft::from_sheet(&name, &look, &opened.source, choice, problems)
        }
        Some(game) => copy(&game.to_string_lossy(), args).map_err(Stop::Usage),
    }
}

/// A deck of the faces in a PDF, or in a folder of pictures.
fn finished(name: &str, from: &Path, args: &Args) -> Result<Draft, String> {
    if args.look.is_some() || args.sheet.is_some() {
        return Err("finished cards take neither --look nor --sheet".into());
    }
    let read = |path: &Path| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let bytes = disk::contents(path)
            .map_err(|why| why.explain(&name, &Span::line(&*name, 1)).message())?;
        Ok::<_, String>((name, Bytes::from(bytes)))
    };
    if from.is_file() {
        let grid = args.grid.map(|grid| SheetGrid {
            size: args.size,
            gap: args.gap.unwrap_or_default(),
            ..grid
        });
        let (file, bytes) = read(from)?;
        return Draft::from_pdf(name, &file, &bytes, grid, &built_in::bundle());
    }
    let entries = from
        .read_dir()
        .map_err(|why| format!("{} cannot be read: {why}", from.display()))?;
    let is_wanted = |name: &str| is_picture(name) && !is_litter(name);
    let pictures = entries
        .flatten()
        .filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
    let pictures = pictures
        .map(|entry| read(&entry.path()))
        .collect::<Result<_, _>>()?;
    Draft::from_pictures(name, pictures, &built_in::bundle())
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

fn copy(name: &str, args: &Args) -> Result<Draft, String> {
    let Some(files) = built_in::game(name) else {
        let games = built_in::names().join(", ");
        return Err(format!(
            "`{name}` is no file, folder or built-in game; the games are {games}"
        ));
    };
    if args.sheet.is_some() {
        return Err("--sheet goes with a workbook, not a built-in game".into());
    }
    if args.look.is_some() {
        return Err(format!(
            "--look does not go with `{name}`, because a built-in game has its own art; \
             leave out --look or --from"
        ));
    }
    Ok(Draft::of(&files))
}
