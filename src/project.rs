//! The way through the phases, from a game's files to a report.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::draw::Painter;
use crate::files::{Files, Source};
use crate::game::{Edition, Game, PieceId, Unread};
use crate::impose::Print;

/// A game, and the choices to build it with.
#[derive(Clone, Debug, Default)]
pub struct Project {
    pub(crate) game: PathBuf,
    /// Whether `game` is a built-in game's name, even where a folder has that name too.
    pub(crate) is_built_in: bool,
    pub(crate) root: Option<PathBuf>,
    pub(crate) edition: Edition,
    pub(crate) only: Vec<String>,
    pub(crate) print: Print,
    pub(crate) deny_warnings: bool,
    pub(crate) progress: Arc<Progress>,
}

impl Project {
    /// A folder that holds `game.toml`, a `.toml` file, or the name of a built-in game.
    pub fn new(game: impl Into<PathBuf>) -> Self {
        Self { game: game.into(), ..Self::default() }
    }

    /// Chooses one of the game's languages, as `--lang` does.
    #[must_use]
    pub fn language(mut self, code: &str) -> Self {
        self.edition.lang = Some(code.to_owned());
        self
    }

    /// Overrides a dotted key of the game file, as `--set` does.
    #[must_use]
    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.edition.set.push(format!("{key}={value}"));
        self
    }

    /// Chooses the paper, as `--paper` does: `a4`, `letter` or a size such as `330x483mm`.
    pub fn paper(mut self, paper: &str) -> Result<Self, UsageError> {
        self.print.paper = crate::impose::paper(paper).map_err(UsageError)?;
        Ok(self)
    }

    /// Runs every check that [`build`](Self::build) runs, and writes nothing.
    pub fn check(&self) -> Result<Report, UsageError> {
        self.run(crate::build::rehearse)
    }

    /// Runs every check, then writes the kit into `folder`. After an error it writes nothing.
    pub fn build(&self, folder: impl AsRef<Path>) -> Result<Report, UsageError> {
        self.run(|job, report| crate::build::write(job, folder.as_ref(), report))
    }

    /// Reads the game and checks its rules, then hands it to `work`, even if it has errors.
    pub(crate) fn run(
        &self,
        work: impl FnOnce(&Job, &mut Report) -> Result<(), Stop>,
    ) -> Result<Report, UsageError> {
        let mut report = Report { deny_warnings: self.deny_warnings, ..Report::default() };
        let outcome = self.load(&mut report).and_then(|game| {
            let painter = Painter::new(&game, &mut report.problems);
            crate::check::run(&painter, &mut report.problems);
            let pieces = match game.select(&self.only) {
                // What `--only` names may be the very component that could not be read.
                Err(_) if report.problems.has_errors() => return Err(Stop::Reported),
                selected => selected.map_err(Stop::Usage)?,
            };
            work(&Job { project: self, game: &game, painter: &painter, pieces: &pieces }, &mut report)
        });
        report.settle(outcome)?;
        Ok(report)
    }

    /// Opens the game's files.
    pub(crate) fn source(&self) -> Result<Source, Diagnostic> {
        let built_in = self.game.to_str().filter(|_| self.is_built_in).and_then(Source::built_in);
        built_in.map_or_else(|| Source::open(&self.game, self.root.as_deref()), Ok)
    }

    /// Reads the game, and no more.
    pub(crate) fn load(&self, report: &mut Report) -> Result<Game, Stop> {
        let source = self.source()?;
        report.sources = Some(source.files.clone());
        Game::load(&source, &self.edition, &mut report.problems).map_err(|unread| match unread {
            Unread::Usage(message) => Stop::Usage(message),
            Unread::Broken => Stop::Reported,
        })
    }
}

/// A game that is read and checked, and the pieces of it that were asked for.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub project: &'a Project,
    pub game: &'a Game,
    pub painter: &'a Painter<'a>,
    pub pieces: &'a [PieceId],
}

/// Why work ended early.
#[derive(Debug)]
pub(crate) enum Stop {
    Usage(String),
    Problem(Diagnostic),
    /// The report already says why.
    Reported,
}

impl From<Diagnostic> for Stop {
    fn from(problem: Diagnostic) -> Self {
        Self::Problem(problem)
    }
}

/// What a check or a build found, and what it wrote.
#[derive(Default)]
pub struct Report {
    pub(crate) problems: Diagnostics,
    pub(crate) deny_warnings: bool,
    /// The game's files, to quote from.
    pub(crate) sources: Option<Arc<dyn Files>>,
    pub(crate) written: Vec<PathBuf>,
    pub(crate) extent: Option<Extent>,
}

/// How large a kit is.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Extent {
    pub pieces: usize,
    pub sheets: usize,
    pub pages: usize,
}

impl Report {
    /// Whether the game is fit to print.
    pub fn is_ok(&self) -> bool {
        if self.deny_warnings { self.problems.list().is_empty() } else { !self.problems.has_errors() }
    }

    /// The errors and warnings, each fault once.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.problems.list()
    }

    /// The files that were written.
    pub fn files(&self) -> &[PathBuf] {
        &self.written
    }

    /// The value of work that ran to its end; none if the report now says why it stopped.
    pub(crate) fn settle<T>(&mut self, outcome: Result<T, Stop>) -> Result<Option<T>, UsageError> {
        match outcome {
            Ok(value) => return Ok(Some(value)),
            Err(Stop::Usage(message)) => return Err(UsageError(message)),
            Err(Stop::Problem(problem)) => self.problems.push(problem),
            Err(Stop::Reported) => {}
        }
        Ok(None)
    }

    /// Lets work go on only if the game is fit to print.
    pub(crate) fn require_ok(&self) -> Result<(), Stop> {
        if self.is_ok() { Ok(()) } else { Err(Stop::Reported) }
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Report")
            .field("diagnostics", &self.diagnostics())
            .field("files", &self.written)
            .finish()
    }
}

/// A request that cannot be met, such as for a language that the game lacks.
#[derive(Clone, Debug)]
pub struct UsageError(pub(crate) String);

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

/// Steps of long work, for another thread to show.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    /// Announces so many more steps.
    pub fn expect(&self, steps: usize) {
        self.total.fetch_add(steps, Ordering::Relaxed);
    }

    pub fn step(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }

    /// The steps done, and the steps announced.
    pub fn get(&self) -> (usize, usize) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }
}
