//! Lays pieces out on sheets. This is pure geometry: it never sees art.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

mod batch;
mod clearance;
mod contour;
mod cutout;
mod lattice;
mod marks;
mod obstacles;
mod pack;
mod plan;
mod print;
mod print_area;
mod remedies;
mod sheet_layout;
mod split;
#[cfg(test)]
mod tests;

pub use self::batch::{Batch, PieceGeometry};
pub use self::contour::{Cut, Toolpath};
pub use self::cutout::Cutout;
pub use self::marks::{LINE_WIDTH, Marks};
pub use self::plan::{Plan, Sheet};
pub use self::print::{Hexes, PAPERS, Print, Sides, offset, paper};
pub use self::print_area::{Flip, REGISTRATION_INSET};
pub use self::sheet_layout::{LabelPlace, SheetLayout, Slot};
pub use self::split::{Part, PartJoin};
