//! Lays pieces out on sheets. This is pure geometry: it never sees art.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

mod batch;
mod choices;
mod clearance;
mod contour;
mod cutout;
mod fixed_grid;
mod lattice;
mod marks;
mod obstacles;
mod outer_bleed;
mod pack;
mod plan;
mod print;
mod print_area;
mod remedies;
mod sheet_layout;
mod slot;
mod split;
#[cfg(test)]
mod tests;
mod ways;

pub use self::batch::{Batch, PieceGeometry};
pub use self::choices::PrintChoices;
pub use self::contour::{Cut, Toolpath};
pub use self::cutout::Cutout;
pub use self::marks::{LINE_WIDTH, Marks};
pub use self::plan::{Plan, Sheet};
pub use self::print::{PAPERS, Print, RegistrationMarks, offset, paper};
pub use self::print_area::Flip;
pub use self::sheet_layout::{LabelPlace, SheetLayout};
pub use self::slot::Slot;
pub use self::split::{Part, PartJoin};
pub use self::ways::{Bleed, Hexes, MarkStyle, Order, Sides};
