//! Extends the edge of art that stops short of its bleed, for sheets, print shops and pictures.

mod area;
mod backdrop;
mod border;
mod inner_edge;
mod pixels;
mod sheet_borders;

pub use self::area::BleedArea;
pub use self::backdrop::{has_backdrop, is_colour};
pub use self::border::Border;
pub use self::pixels::extend;
pub use self::sheet_borders::SheetBorders;
