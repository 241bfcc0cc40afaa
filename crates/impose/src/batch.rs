//! The pieces that are to be laid out.

use std::sync::Arc;

use punchboard_base::outline::Outline;
use punchboard_base::piece::{PieceId, Seams};
use punchboard_base::units::{Length, Point};

/// All that the sheets need to know about a piece.
#[derive(Clone, Debug)]
pub struct PieceGeometry {
    pub outline: Outline,
    pub bleed: Length,
    pub seams: Seams,
    pub folds: Vec<[Point; 2]>,
    pub slits: Vec<[Point; 2]>,
    pub two_sided: bool,
}

/// Pieces of one geometry, in reading order.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The name that an error gives them.
    pub name: String,
    pub geometry: Arc<PieceGeometry>,
    pub pieces: Vec<PieceId>,
}
