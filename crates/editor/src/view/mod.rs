//! What the page is shown of a game: its pieces, its pictures, its settings and its problems.

pub mod catalogue;
pub mod choices;
pub mod drawings;
pub mod figures;
pub mod pictures;
pub mod printed_words;
pub mod shelf;
pub mod snapshot;
pub mod status;
mod var_controls;
