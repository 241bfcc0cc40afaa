//! The band round a piece that its art should fill.

use punchboard_base::limits;
use punchboard_base::outline::{Outline, Shape};
use punchboard_base::units::{Length, Rect, mm};

pub struct BleedArea<'o> {
    pub outline: &'o Outline,
    pub bleed: Length,
    /// Whether the bleed is printed only along the outline, and not into the corners of the page.
    pub follows_outline: bool,
}

impl BleedArea<'_> {
    /// The trim box and the bleed.
    pub fn page(&self) -> Rect {
        self.outline.size.rect().grown(self.bleed)
    }

    /// How far from the cut the edge is carried. A net leaves most of its page empty.
    pub fn reach(&self) -> Length {
        match self.outline.shape {
            Shape::Polygon(_) | Shape::Drawn(_) => self.bleed * 1.5 + mm(0.5),
            _ => limits::SIDE,
        }
    }
}
