//! How the crates refer to a piece, its sides and its seams.

use serde::{Deserialize, Serialize};

use crate::units::Length;

/// One printed copy of an item, by its places in the game's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PieceId {
    pub component: u32,
    pub item: u32,
    /// From 1.
    pub copy: u32,
}

/// One side of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Front,
    Back,
}

impl Side {
    pub fn name(self) -> &'static str {
        match self {
            Self::Front => "front",
            Self::Back => "back",
        }
    }
}

/// Where a large piece may be split, in rising order; `None` is anywhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seams {
    pub x: Option<Vec<Length>>,
    pub y: Option<Vec<Length>>,
}
