//! One side of a comparison: a game, or a kit that was built earlier.

use std::path::Path;

use super::Faces;
use super::record::Record;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::draw::Painter;
use crate::files::extension;
use crate::game::Game;
use crate::project::{Project, Report, Stop};

pub struct Version {
    pub record: Record,
    /// None for a kit.
    pub game: Option<Game>,
}

/// Whether a path is meant as a kit's PDF or manifest, and not as a game.
pub fn is_kit(path: &Path) -> bool {
    let ending = extension(&path.to_string_lossy());
    !path.is_dir() && ending != "toml" && (path.exists() || ending == "pdf" || ending == "json")
}

impl Version {
    /// Reads and draws a game. It need not pass its checks: a count may be ahead of its total.
    pub fn of_game(project: &Project, report: &mut Report) -> Result<Self, Stop> {
        let game = project.load(report)?;
        if report.problems.has_errors() {
            return Err(Stop::Reported);
        }
        let pieces: Vec<_> = game.pieces().collect();
        let (faces, mut problems) = (Faces::new(&pieces), Diagnostics::default());
        if !faces.complete(&Painter::new(&game, &mut problems), &mut problems) {
            report.problems.extend(problems.into_iter().filter(Diagnostic::is_error));
            return Err(Stop::Reported);
        }
        Ok(Self { record: Record::new(project, &game, &faces), game: Some(game) })
    }
}
