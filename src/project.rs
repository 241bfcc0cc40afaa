//! A game and the choices to build it with, for the library and the commands alike.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::files::{GAME_FILE, Memory, Source};
use punchboard_engine::compare::stored::StoredKit;
use punchboard_engine::job::{Job, Options};
use punchboard_engine::output::{MemorySink, Sink};
use punchboard_engine::pipeline;
use punchboard_engine::progress::{Progress, Unwatched};
use punchboard_engine::report::{self as engine, Stop};

use crate::disk::Opened;
use crate::export::Export;
use crate::game::{Game, unless_errors};
use crate::report::{Error, Report, UsageError};
use crate::staging::{Replacement, Staging};
use crate::{built_in, printers};

/// A game, and the choices to build it with. Each choice is written as its flag's value is.
#[derive(Clone, Debug, Default)]
pub struct Project {
    pub(crate) path: PathBuf,
    /// The game's files, where they are not looked for at `path`.
    pub(crate) in_memory: Option<Arc<Memory>>,
    pub(crate) root: Option<PathBuf>,
    pub(crate) options: Options,
}

impl Project {
    /// A folder that holds `game.toml`, a `.toml` file, or the name of a built-in game.
    pub fn new(game: impl Into<PathBuf>) -> Self {
        Self {
            path: game.into(),
            ..Self::default()
        }
    }

    /// A game that is held in memory: `game.toml` and the files that it names, each with its path.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Vec<u8>>)>,
    ) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path, bytes.into()));
        Self {
            in_memory: Some(Arc::new(files.collect())),
            ..Self::default()
        }
    }

    /// Names the folder that a game on disk may read files from, as `--root` does.
    #[must_use]
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Self {
        self.root = Some(folder.into());
        self
    }

    /// Chooses one of the game's languages, as `--lang` does.
    #[must_use]
    pub fn language(mut self, code: &str) -> Self {
        self.options.edition.lang = Some(code.to_owned());
        self
    }

    /// Overrides a dotted key of the game file, as `--set` does.
    #[must_use]
    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.options.edition.set.push(format!("{key}={value}"));
        self
    }

    /// Chooses how much ink the pieces take, as `--ink` does: `full` or `low`.
    pub fn ink(mut self, ink: &str) -> Result<Self, UsageError> {
        self.options.edition.ink = ink.parse().map_err(UsageError)?;
        Ok(self)
    }

    /// Adds a `COMPONENT` or a `COMPONENT/ITEM` to the only ones that are printed, as `--only`
    /// does.
    #[must_use]
    pub fn only(mut self, name: &str) -> Self {
        self.options.only.push(name.to_owned());
        self
    }

    /// Treats warnings as errors, as `--deny-warnings` does.
    #[must_use]
    pub fn deny_warnings(mut self, deny: bool) -> Self {
        self.options.deny_warnings = deny;
        self
    }

    /// Keeps only the items for which an expression is true, as `--where` does.
    #[must_use]
    pub fn only_where(mut self, condition: &str) -> Self {
        self.options.condition = Some(condition.to_owned());
        self
    }

    /// Takes the settings of a saved printer, as `--printer` does.
    pub fn printer(mut self, name: &str) -> Result<Self, UsageError> {
        self.options
            .print
            .extend(&printers::load(name).map_err(UsageError)?);
        Ok(self)
    }

    /// Chooses any print setting by its key in `[game.print]`, as in `print("marks", "lines")`,
    /// `print("copies", "3")` or `print("cover", "false")`.
    pub fn print(mut self, key: &str, value: &str) -> Result<Self, UsageError> {
        self.options.print.set(key, value).map_err(UsageError)?;
        Ok(self)
    }

    /// Chooses the paper, as `--paper` does: `a4`, `letter` or a size such as `330x483mm`.
    pub fn paper(self, paper: &str) -> Result<Self, UsageError> {
        self.print("paper", paper)
    }

    /// Chooses the rulebook's own page size, as `--rules-paper` does.
    pub fn rules_paper(mut self, paper: &str) -> Result<Self, UsageError> {
        self.options.rules_paper = Some(punchboard_impose::paper(paper).map_err(UsageError)?);
        Ok(self)
    }

    /// Also writes the rulebook as a booklet, as `--booklet` does.
    #[must_use]
    pub fn booklet(mut self, is_wanted: bool) -> Self {
        self.options.booklet = is_wanted;
        self
    }

    /// Sets the edge that the printer cannot reach, as `--margin` does: a length such as `5mm`.
    pub fn margin(self, length: &str) -> Result<Self, UsageError> {
        self.print("margin", length)
    }

    /// Chooses how backs get behind their fronts, as `--sides` does: `long`, `short`, `fold` or
    /// `fronts`.
    pub fn sides(self, sides: &str) -> Result<Self, UsageError> {
        self.print("sides", sides)
    }

    /// Moves every back page, as `--back-offset` does: two lengths such as `-1mm,0.5mm`.
    pub fn back_offset(self, offset: &str) -> Result<Self, UsageError> {
        self.print("back_offset", offset)
    }

    /// Chooses how hexagons lie on a sheet, as `--hexes` does: `straight` or `honeycomb`.
    pub fn hexes(self, layout: &str) -> Result<Self, UsageError> {
        self.print("hexes", layout)
    }

    /// Adds a cutting machine's marks, as `--registration` does.
    #[must_use]
    pub fn registration(self, wanted: bool) -> Self {
        self.switch("registration", wanted)
    }

    /// Adds glue flaps to the parts of large pieces, as `--flaps` does.
    #[must_use]
    pub fn flaps(self, wanted: bool) -> Self {
        self.switch("flaps", wanted)
    }

    fn switch(self, key: &str, is_on: bool) -> Self {
        self.print(key, &is_on.to_string())
            .expect("the setting takes true or false")
    }

    /// Reads the game, to list its components or to draw single faces. It runs no check of the
    /// rules.
    pub fn load(&self) -> Result<Game, Error> {
        unless_errors(|report| {
            Ok(Game::new(self.job(
                &self.open()?,
                Arc::new(Unwatched),
                report,
            )?))
        })
    }

    /// Runs every check that [`build`](Self::build) runs, and writes nothing.
    pub fn check(&self) -> Result<Report, UsageError> {
        self.run(Arc::new(Unwatched), |job, _, report| {
            pipeline::check(job, report)
        })
        .map(Report::new)
    }

    /// Runs every check, then writes the kit into `folder`. After an error it writes nothing.
    pub fn build(&self, folder: impl AsRef<Path>) -> Result<Report, UsageError> {
        let work = |job: &Job, opened: &Opened, report: &mut _| {
            build_into(job, opened, folder.as_ref(), report)
        };
        self.run(Arc::new(Unwatched), work).map(Report::new)
    }

    /// Runs every check, then makes `kit.pdf`, `manifest.json` and, if the game has rules,
    /// `rules.pdf`.
    ///
    /// [`Report::bytes`] gives each of them.
    pub fn build_in_memory(&self) -> Result<Report, UsageError> {
        self.run_in_memory(pipeline::build)
    }

    /// Makes `changes.pdf` and `changes.json` in memory, as `--changed-since` does, or nothing if
    /// nothing changed.
    ///
    /// `earlier` is a kit's PDF or its manifest.
    pub fn changes_since(&self, earlier: &[u8]) -> Result<Report, UsageError> {
        self.run_in_memory(|job, sink, report| {
            let base = StoredKit::read(earlier, Path::new("the earlier kit"))?;
            pipeline::reprint(job, base, sink, report).map(drop)
        })
    }

    /// Runs every check, then makes an export's files in memory.
    pub fn export(&self, export: &Export) -> Result<Report, UsageError> {
        let exporter = export
            .0
            .exporter(&built_in::bundle(), &self.options.print)
            .map_err(UsageError)?;
        self.run_in_memory(|job, sink, report| pipeline::export(job, &exporter, sink, report))
    }

    fn run_in_memory(
        &self,
        step: impl FnOnce(&Job, &dyn Sink, &mut engine::Report) -> Result<(), Stop>,
    ) -> Result<Report, UsageError> {
        let sink = MemorySink::default();
        let report = self.run(Arc::new(Unwatched), |job, _, report| {
            step(job, &sink, report)
        })?;
        Ok(Report::new(report).with_contents(sink.into_files()))
    }

    /// Reads the game and hands it to `work`, even if it has errors.
    pub(crate) fn run(
        &self,
        progress: Arc<dyn Progress>,
        work: impl FnOnce(&Job, &Opened, &mut engine::Report) -> Result<(), Stop>,
    ) -> Result<engine::Report, UsageError> {
        let mut report = engine::Report::default();
        let outcome = self.open().map_err(Stop::from).and_then(|opened| {
            let job = self.job(&opened, progress, &mut report)?;
            work(&job, &opened, &mut report)
        });
        report.note_outcome(outcome).map_err(UsageError)?;
        Ok(report)
    }

    /// Opens the game's files.
    pub(crate) fn open(&self) -> Result<Opened, Diagnostic> {
        let Some(files) = &self.in_memory else {
            return Opened::game(&self.path, self.root.as_deref());
        };
        Ok(Opened {
            source: Source::new(files.clone(), GAME_FILE, built_in::bundle()),
            folder: None,
        })
    }

    pub(crate) fn job(
        &self,
        opened: &Opened,
        progress: Arc<dyn Progress>,
        report: &mut engine::Report,
    ) -> Result<Job, Stop> {
        Job::open(&opened.source, &self.options, progress, report)
    }
}

/// Builds a job's kit, and puts it in place of the one that `folder` holds.
pub(crate) fn build_into(
    job: &Job,
    opened: &Opened,
    folder: &Path,
    report: &mut engine::Report,
) -> Result<(), Stop> {
    let staging = Staging::new(folder);
    pipeline::build(job, &staging, report)?;
    let replacement = Replacement {
        outdated: &[
            pipeline::RULES,
            pipeline::BOOKLET,
            &pipeline::one_sided_name(pipeline::KIT),
        ],
        inputs: &opened.touched(),
        base: None,
    };
    Ok(staging.replace(&replacement, report)?)
}
