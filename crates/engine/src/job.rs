//! A game that is read, with the pieces that were asked for and the means to draw them.

use std::sync::{Arc, OnceLock};

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::files::Source;
use punchboard_base::piece::PieceId;
use punchboard_game::{Edition, Game, Unread};
use punchboard_impose::Print;
use punchboard_layout::text::measure::FontMeasure;

use crate::draw::{DrawCache, Painter};
use crate::kit::Kit;
use crate::progress::Progress;
use crate::report::{Report, Stop};
use crate::rulebook::Rulebook;

/// Every choice that a game is built with.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub edition: Edition,
    /// Each `COMPONENT` or `COMPONENT/ITEM`; none for the whole game.
    pub only: Vec<String>,
    pub print: Print,
    pub deny_warnings: bool,
}

/// What every step of the pipeline works on. Nothing is laid out or drawn until a step asks for it.
pub struct Job {
    pub options: Options,
    pub game: Arc<Game>,
    pub painter: Painter,
    /// Every copy that is to be printed, in the game's order.
    pub pieces: Vec<PieceId>,
    pub progress: Arc<dyn Progress>,
    kit: OnceLock<Result<Kit, String>>,
    rulebook: OnceLock<(Option<Rulebook>, Diagnostics)>,
}

/// Reads a game, and no more. It may have errors, which the report then holds.
pub fn load(source: &Source, edition: &Edition, report: &mut Report) -> Result<Game, Stop> {
    report.sources = Some(source.files.clone());
    let source = Source {
        text_measure: Some(Arc::new(FontMeasure::new(source))),
        ..source.clone()
    };
    Game::load(&source, edition, &mut report.problems).map_err(|unread| match unread {
        Unread::Usage(message) => Stop::Usage(message),
        Unread::Broken => Stop::Reported,
    })
}

impl Job {
    /// Reads a game, for one run.
    pub fn open(
        source: &Source,
        options: &Options,
        progress: Arc<dyn Progress>,
        report: &mut Report,
    ) -> Result<Self, Stop> {
        report.deny_warnings = options.deny_warnings;
        let game = load(source, &options.edition, report)?;
        let cache = DrawCache::new(&game, 1);
        Self::new(game, options, &cache, progress, report)
    }

    /// The job for a game that is already read, with a cache that may outlast it.
    pub fn new(
        game: Game,
        options: &Options,
        cache: &DrawCache,
        progress: Arc<dyn Progress>,
        report: &mut Report,
    ) -> Result<Self, Stop> {
        let pieces = match game.select(&options.only) {
            // What `--only` names may be the very component that could not be read.
            Err(_) if report.problems.has_errors() => return Err(Stop::Reported),
            selected => selected.map_err(Stop::Usage)?,
        };
        let game = Arc::new(game);
        Ok(Self {
            options: options.clone(),
            painter: cache.painter(game.clone(), &mut report.problems),
            game,
            pieces,
            progress,
            kit: OnceLock::new(),
            rulebook: OnceLock::new(),
        })
    }

    /// The pieces, laid out on sheets. The error says what margin or paper would work.
    pub fn kit(&self) -> Result<&Kit, String> {
        let plan = || Kit::plan(self.game.clone(), &self.pieces, &self.options.print);
        self.kit.get_or_init(plan).as_ref().map_err(String::clone)
    }

    /// The rulebook, if the game has one that can be read.
    pub fn rulebook(&self, problems: &mut Diagnostics) -> Option<&Rulebook> {
        let (rulebook, found) = self.rulebook.get_or_init(|| {
            let mut found = Diagnostics::default();
            (
                Rulebook::set(&self.painter, self.options.print.paper, &mut found),
                found,
            )
        });
        problems.extend(found.clone());
        rulebook.as_ref()
    }
}
