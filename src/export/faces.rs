//! The faces that an export writes one file for, and what those files are called.

use crate::game::{PieceId, Side};
use crate::output::file_name;
use crate::project::Job;

/// One side of an item, or of one copy where the copies differ.
pub struct Face {
    pub piece: PieceId,
    pub side: Side,
    /// `COMPONENT/ITEM-SIDE`, and then `-COPY` for any copy but the first.
    pub stem: String,
}

pub fn distinct(job: &Job) -> Vec<Face> {
    let mut faces = Vec::new();
    for copies in job.pieces.chunk_by(|a, b| (a.component, a.item) == (b.component, b.item)) {
        let (component, item) = (job.game.component(copies[0]), job.game.item(copies[0]));
        for side in [Side::Front, Side::Back].into_iter().filter(|side| item.make.template(*side).is_some()) {
            let differ = copies.len() > 1 && job.painter.varies_by_copy(copies[0], side);
            let stem = format!("{}/{}-{}", file_name(&component.id), file_name(&item.id), side.name());
            faces.extend(copies[..if differ { copies.len() } else { 1 }].iter().map(|&piece| {
                let stem = if piece.copy > 1 { format!("{stem}-{}", piece.copy) } else { stem.clone() };
                Face { piece, side, stem }
            }));
        }
    }
    faces
}
