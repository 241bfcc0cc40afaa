//! Puts faces on the planned sheets, behind a cover and a tick list.

use std::io::{self, Write};

use serde::Serialize;

use crate::diagnostic::Diagnostics;
use crate::draw::Painter;
use crate::export::pdf;
use crate::game::{Game, PieceId, Side};
use crate::impose::Print;

/// The pages of a kit, planned but not yet drawn.
pub struct Kit<'g> {
    game: &'g Game,
}

/// One row of the manifest.
#[derive(Serialize)]
pub struct Placement {
    #[serde(skip)]
    pub piece: PieceId,
    pub page: usize,
    pub side: Side,
}

impl<'g> Kit<'g> {
    /// Lays the pieces out. The error says what margin or paper would work.
    pub fn plan(_game: &'g Game, _pieces: &[PieceId], _print: &Print) -> Result<Self, String> {
        todo!()
    }

    pub fn page_count(&self) -> usize {
        todo!()
    }

    /// How many sheets of paper it takes, the cover included.
    pub fn sheet_count(&self) -> usize {
        todo!()
    }

    /// Draws a page, counted from 0.
    pub fn page(&self, _index: usize, _painter: &Painter, _problems: &mut Diagnostics) -> pdf::Page {
        todo!()
    }

    pub fn info(&self, _game: &Game) -> pdf::Info {
        todo!()
    }

    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        std::iter::empty()
    }

    pub fn write_manifest(&self, _out: &mut dyn Write) -> io::Result<()> {
        todo!()
    }
}
