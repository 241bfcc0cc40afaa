//! The digests of pieces' faces, noted by whichever thread draws them.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::record::{Look, short};
use crate::diagnostic::Diagnostics;
use crate::digest::Digest;
use crate::draw::Painter;
use crate::game::{PieceId, Side};

/// Pieces that one thread draws in a row.
const RUN: usize = 16;

pub struct Faces<'p> {
    /// In the game's order.
    pub pieces: &'p [PieceId],
    /// Each piece's front and back; 0 until it is drawn.
    digests: Vec<[AtomicU64; 2]>,
}

impl<'p> Faces<'p> {
    pub fn new(pieces: &'p [PieceId]) -> Self {
        Self { pieces, digests: pieces.iter().map(|_| Default::default()).collect() }
    }

    pub fn note(&self, piece: PieceId, side: Side, digest: Digest) {
        if let Ok(at) = self.pieces.binary_search(&piece) {
            self.digests[at][side as usize].store(short(digest), Relaxed);
        }
    }

    /// Draws the faces that no page has shown, and says whether all could be drawn.
    pub fn complete(&self, painter: &Painter, problems: &mut Diagnostics) -> bool {
        let sides = (0..self.pieces.len()).flat_map(|at| [(at, Side::Front), (at, Side::Back)]);
        let is_lacking = |&(at, side): &(usize, Side)| {
            self.look(at)[side as usize] == 0
                && painter.game.item(self.pieces[at]).make.template(side).is_some()
        };
        let lacking: Vec<_> = sides.filter(is_lacking).collect();
        let runs: Vec<_> = lacking.chunks(RUN).collect();
        let draw = |run: usize, problems: &mut Diagnostics| {
            for &(at, side) in runs[run] {
                if let Some(face) = painter.face(self.pieces[at], side, problems) {
                    self.note(self.pieces[at], side, face.digest);
                }
            }
        };
        let Ok(()) = crate::parallel::each(runs.len(), problems, draw, Ok::<(), Infallible>);
        !lacking.iter().any(is_lacking)
    }

    /// How the piece at that place in the list looks.
    pub fn look(&self, at: usize) -> Look {
        self.digests[at].each_ref().map(|digest| digest.load(Relaxed))
    }
}
