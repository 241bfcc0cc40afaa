//! The digests of how pieces' faces look, noted by whichever thread draws them.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::parallel;
use punchboard_base::piece::{PieceId, Side};
use punchboard_scene::node::Drawing;

use super::record::{SideDigests, SideKeys, node_key, short};
use crate::job::Job;

/// Faces that one thread draws in a row.
const FACES_PER_STEP: usize = 16;

pub struct FaceDigests<'j> {
    pub job: &'j Job,
    /// In the game's order.
    pub pieces: &'j [PieceId],
    /// Each piece's front and back; 0 until it is drawn.
    digests: Vec<[AtomicU64; 2]>,
    node_keys: Vec<[AtomicU32; 2]>,
}

impl<'j> FaceDigests<'j> {
    pub fn new(job: &'j Job, pieces: &'j [PieceId]) -> Self {
        Self {
            job,
            pieces,
            digests: pieces.iter().map(|_| Default::default()).collect(),
            node_keys: pieces.iter().map(|_| Default::default()).collect(),
        }
    }

    pub fn note(&self, piece: PieceId, side: Side, face: &Drawing) {
        if let Ok(at) = self.pieces.binary_search(&piece) {
            let digest = short(self.job.painter.appearance(face));
            self.digests[at][side as usize].store(digest, Ordering::Relaxed);
            let key = node_key(short(face.digest));
            self.node_keys[at][side as usize].store(key, Ordering::Relaxed);
        }
    }

    /// Draws the faces that are not noted yet, and says whether all could be drawn.
    pub fn complete(&self, problems: &mut Diagnostics) -> Result<bool, Diagnostic> {
        self.complete_observed(problems, |_, _, _| {})
    }

    /// The same, with an observer that sees each of those faces.
    pub fn complete_observed(
        &self,
        problems: &mut Diagnostics,
        observer: impl Fn(PieceId, Side, &Drawing) + Sync,
    ) -> Result<bool, Diagnostic> {
        let lacking: Vec<_> = self.lacking().collect();
        draw_each(self.job, &lacking, problems, |piece, side, face| {
            self.note(piece, side, face);
            observer(piece, side, face);
        })?;
        Ok(self.lacking().next().is_none())
    }

    fn lacking(&self) -> impl Iterator<Item = (PieceId, Side)> {
        self.pieces.iter().enumerate().flat_map(move |(at, piece)| {
            let make = &self.job.game.item(*piece).make;
            let is_lacking = move |side: &Side| {
                make.template(*side).is_some() && self.digests_of(at)[*side as usize] == 0
            };
            [Side::Front, Side::Back]
                .into_iter()
                .filter(is_lacking)
                .map(|side| (*piece, side))
        })
    }

    /// The digests of the piece at that place in the list.
    pub fn digests_of(&self, at: usize) -> SideDigests {
        self.digests[at]
            .each_ref()
            .map(|digest| digest.load(Ordering::Relaxed))
    }

    /// The node keys of the piece at that place in the list.
    pub fn node_keys_of(&self, at: usize) -> SideKeys {
        self.node_keys[at]
            .each_ref()
            .map(|key| key.load(Ordering::Relaxed))
    }
}

/// Draws faces on all cores, and shows each one that can be drawn to `observer`.
pub fn draw_each(
    job: &Job,
    faces: &[(PieceId, Side)],
    problems: &mut Diagnostics,
    observer: impl Fn(PieceId, Side, &Drawing) + Sync,
) -> Result<(), Diagnostic> {
    let steps: Vec<_> = faces.chunks(FACES_PER_STEP).collect();
    job.progress.expect(steps.len());
    let draw = |step: usize, problems: &mut Diagnostics| {
        job.progress.step()?;
        for &(piece, side) in steps[step] {
            if let Some(face) = job.painter.face(piece, side, problems) {
                observer(piece, side, &face);
            }
        }
        Ok(())
    };
    parallel::each(steps.len(), problems, draw, |drawn| drawn)
}
