//! Sets a game's Markdown rules as pages.

use crate::diagnostic::Diagnostics;
use crate::draw::Painter;
use crate::export::pdf::{Info, Page};
use crate::units::Size;

/// The rules, ready to write as a PDF.
pub struct Rulebook {
    pub pages: Vec<Page>,
    pub info: Info,
}

impl Rulebook {
    /// Sets the rules on `paper`. There is none if the game has no rules, or if they cannot be read.
    pub fn set(painter: &Painter, _paper: Size, _problems: &mut Diagnostics) -> Option<Self> {
        painter.game.about.rules.as_ref()?;
        todo!()
    }
}
