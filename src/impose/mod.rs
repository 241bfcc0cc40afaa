//! Lays pieces out on sheets. This is pure geometry: it never sees art.

mod print;

pub use self::print::{Hexes, Print, Sides, paper};
