//! The faces that an export writes one file for, and what those files are called.

use punchboard_base::piece::{PieceId, Side};

use super::names::FileNames;
use crate::job::Job;

const SIDES: [Side; 2] = [Side::Front, Side::Back];

/// One side of an item, or of one copy where the copies differ.
pub struct Face {
    pub piece: PieceId,
    pub side: Side,
    /// `COMPONENT/ITEM-SIDE`, and then `-COPY` for any copy but the first.
    pub stem: String,
}

/// Pieces that look the same on both sides: an item, or one copy where the copies differ.
#[derive(Clone, Copy)]
pub struct AlikeCopies {
    pub piece: PieceId,
    pub count: usize,
    /// Whether the item's fronts differ, and whether its backs do.
    varies: [bool; 2],
}

impl AlikeCopies {
    /// The name of the face that it has on that side, if it has one.
    pub fn stem(&self, job: &Job, names: &FileNames, side: Side) -> Option<String> {
        job.game.item(self.piece).make.template(side)?;
        let stem = names.face(self.piece, side);
        let copy = self.piece.copy;
        Some(if self.varies[side as usize] && copy > 1 {
            format!("{stem}-{copy}")
        } else {
            stem
        })
    }
}

pub fn designs(job: &Job, pieces: &[PieceId]) -> Vec<AlikeCopies> {
    let mut designs = Vec::new();
    for copies in pieces.chunk_by(|a, b| (a.component, a.item) == (b.component, b.item)) {
        let varies =
            SIDES.map(|side| copies.len() > 1 && job.painter.varies_by_copy(copies[0], side));
        let alike = copies.chunks(if varies.contains(&true) {
            1
        } else {
            copies.len()
        });
        designs.extend(alike.map(|alike| AlikeCopies {
            piece: alike[0],
            count: alike.len(),
            varies,
        }));
    }
    designs
}

pub fn distinct(job: &Job) -> Vec<Face> {
    let (names, mut faces) = (FileNames::new(&job.game), Vec::new());
    for design in designs(job, &job.pieces) {
        let (piece, varies) = (design.piece, design.varies);
        let is_new =
            |side: &Side| varies[*side as usize] || !varies.contains(&true) || piece.copy == 1;
        let face = |side| {
            Some(Face {
                piece,
                side,
                stem: design.stem(job, &names, side)?,
            })
        };
        faces.extend(SIDES.into_iter().filter(is_new).filter_map(face));
    }
    faces
}
