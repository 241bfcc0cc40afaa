//! Small games held in memory, and what reading them gives.

mod bindings;
mod boards;
mod cells;
mod expressions;
mod file;
mod keywords;
mod limits;
mod nets;
mod operators;
mod selections;
mod templates;

use punchboard_base::diagnostic::{Diagnostic, Diagnostics, Span};
use punchboard_base::piece::{PieceId, Side};

use crate::{Edition, FileRef, Game, Scope};

/// One line, so that a test's own tables start on line 2.
const HEADER: &str = "game = { id = 'test', languages = ['en', 'fr'] }\n";
/// Lines 2 to 4 of a test that starts with it.
pub const CARD: &str = "[components.card]\nsize = 'poker'\ntemplate = 'blank.svg'\n";

pub struct Read {
    pub game: Option<Game>,
    pub problems: Vec<Diagnostic>,
}

/// Reads these tables, and runs the checks that need nothing drawn.
pub fn read(tables: &str) -> Read {
    read_with(tables, &[], &Edition::default())
}

pub fn read_with(tables: &str, files: &[(&str, &str)], edition: &Edition) -> Read {
    let text = format!("{HEADER}{tables}");
    let own = [("game.toml", text.as_str()), ("blank.svg", "<svg/>")];
    let own = own
        .iter()
        .filter(|(name, _)| files.iter().all(|(other, _)| other != name));
    let files: Vec<_> = own
        .chain(files)
        .map(|(name, text)| (*name, text.as_bytes()))
        .collect();
    let mut problems = Diagnostics::default();
    let game = Game::load(
        &punchboard_base::testing::source(&files),
        edition,
        &mut problems,
    )
    .ok();
    game.iter()
        .for_each(|game| crate::check::rules(game, &mut problems));
    Read {
        game,
        problems: problems.into_iter().collect(),
    }
}

impl Read {
    #[track_caller]
    pub fn ok(self) -> Game {
        assert_eq!(self.problems, []);
        self.game.unwrap()
    }

    pub fn places(&self) -> Vec<(&str, u32)> {
        self.problems
            .iter()
            .map(|problem| (problem.code(), problem.line()))
            .collect()
    }

    /// Makes sure of the one problem, and that its message, label or hint has these words.
    #[track_caller]
    pub fn expect(&self, code: &str, line: u32, words: &str) {
        assert_eq!(self.places(), [(code, line)], "{:#?}", self.problems);
        assert!(
            told(&self.problems[0]).contains(words),
            "{}",
            told(&self.problems[0])
        );
    }
}

pub fn told(problem: &Diagnostic) -> String {
    format!(
        "{} | {} | {}",
        problem.message(),
        problem.0.label.as_deref().unwrap_or_default(),
        problem.hint()
    )
}

/// Renders a file for the front of an item of the first component.
fn render(game: &Game, path: &str, item: u32) -> Result<String, Diagnostic> {
    let face = Some((
        PieceId {
            component: 0,
            item,
            copy: 1,
        },
        Side::Front,
    ));
    let template = FileRef {
        path: path.into(),
        span: Span::line("game.toml", 4),
    };
    game.render(&template, &Scope { face, extra: &[] })
        .map(|rendered| rendered.text)
}
