//! A game that is read, with the pieces that were asked for and the means to draw them.

use std::sync::{Arc, OnceLock};

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics};
use punchboard_base::files::Source;
use punchboard_base::piece::PieceId;
use punchboard_base::units::Size;
use punchboard_game::{Edition, Game, Unread};
use punchboard_impose::{Print, PrintChoices};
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
    /// An expression that is true of the items to print.
    pub condition: Option<String>,
    /// The print settings that take the place of the game's own.
    pub print: PrintChoices,
    pub deny_warnings: bool,
    /// The rulebook's own page size, in place of the game's.
    pub rules_paper: Option<Size>,
    /// Whether the rulebook is also wanted as a booklet.
    pub booklet: bool,
}

impl Options {
    /// Whether no piece is left out.
    pub fn is_whole_game(&self) -> bool {
        self.only.is_empty() && self.condition.is_none()
    }

    fn select(&self, game: &Game) -> Result<Vec<PieceId>, String> {
        let named = game.select(&self.only)?;
        let Some(condition) = &self.condition else {
            return Ok(named);
        };
        let met = game.meeting(&named, condition)?;
        if met.is_empty() {
            return Err(format!(
                "--where leaves nothing to print: `{condition}` is true of no item"
            ));
        }
        Ok(met)
    }

    /// The game's own print settings, with the chosen ones in their place.
    pub fn print_of(&self, game: &Game, problems: &mut Diagnostics) -> Print {
        let mut choices = PrintChoices::default();
        for (key, value, span) in &game.about.print {
            if let Err(why) = choices.set(key, value) {
                let (fault, hint) = why.split_once("; ").unwrap_or((&why, "write one of those"));
                problems.push(Diagnostic::error(
                    Code::BadValue,
                    span,
                    format!("`{key}`: {fault}"),
                    hint,
                ));
            }
        }
        choices.extend(&self.print);
        choices.print()
    }
}

/// What every step of the pipeline works on. Nothing is laid out or drawn until a step asks for it.
pub struct Job {
    pub options: Options,
    pub print: Print,
    pub game: Arc<Game>,
    pub painter: Painter,
    /// Every copy in one set, in the game's order.
    pub pieces: Vec<PieceId>,
    pub progress: Arc<dyn Progress>,
    kit: OnceLock<Result<Kit, String>>,
    rulebook: OnceLock<(Option<Rulebook>, Diagnostics)>,
}

/// Reads a game, and no more. It may have errors, which the report then holds.
pub fn load(source: &Source, edition: &Edition, report: &mut Report) -> Result<Game, Stop> {
    let source = &punchboard_game::with_base_files(source);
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
        let pieces = match options.select(&game) {
            // What `--only` names may be the very component that could not be read.
            Err(_) if report.problems.has_errors() => return Err(Stop::Reported),
            selected => selected.map_err(Stop::Usage)?,
        };
        let game = Arc::new(game);
        Ok(Self {
            options: options.clone(),
            print: options.print_of(&game, &mut report.problems),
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
        let plan = || Kit::plan(self.game.clone(), &self.pieces, &self.print);
        self.kit.get_or_init(plan).as_ref().map_err(String::clone)
    }

    fn rules_paper(&self) -> Option<Size> {
        self.options.rules_paper.or(self.game.about.rulebook.paper)
    }

    /// The rulebook as sheets to fold, if that is asked for. Without a paper of its own, it is set
    /// for half a sheet.
    pub fn booklet(&self, problems: &mut Diagnostics) -> Option<Rulebook> {
        if !self.options.booklet && !self.game.about.rulebook.is_booklet {
            return None;
        }
        let sheet = self.print.upright_paper().turned();
        let half = Size {
            w: sheet.w / 2.0,
            ..sheet
        };
        Some(match self.rules_paper() {
            Some(_) => self.rulebook(problems)?.as_booklet(sheet),
            None => Rulebook::set(&self.painter, half, problems)?.as_booklet(sheet),
        })
    }

    /// The rulebook, if the game has one that can be read.
    pub fn rulebook(&self, problems: &mut Diagnostics) -> Option<&Rulebook> {
        let (rulebook, found) = self.rulebook.get_or_init(|| {
            let mut found = Diagnostics::default();
            let paper = self.rules_paper().unwrap_or(self.print.upright_paper());
            (Rulebook::set(&self.painter, paper, &mut found), found)
        });
        problems.extend(found.clone());
        rulebook.as_ref()
    }
}
