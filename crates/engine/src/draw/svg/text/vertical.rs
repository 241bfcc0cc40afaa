//! Vertical text is set in horizontal lines, which are then turned onto the page.

use kurbo::Affine;
use punchboard_base::units::Size;
use punchboard_layout::text::lines::TextLine;
use punchboard_scene::figure::Figure;
use punchboard_scene::node::{Drawing, Node};
use tiny_skia::Transform;

use crate::draw::svg::style::WritingMode;

impl WritingMode {
    /// How far a point of the page lies along the lines, and how far across them.
    pub(super) fn along_and_across(self, x: f32, y: f32) -> (f32, f32) {
        match self {
            Self::Horizontal => (x, y),
            Self::VerticalRl | Self::SidewaysRl => (y, -x),
            Self::VerticalLr => (y, x),
            Self::SidewaysLr => (-y, x),
        }
    }

    /// The same as a matrix.
    pub(super) fn page_to_lines(self) -> Affine {
        let ((a, b), (c, d)) = (
            self.along_and_across(1.0, 0.0),
            self.along_and_across(0.0, 1.0),
        );
        Affine::new([a, b, c, d, 0.0, 0.0].map(f64::from))
    }

    /// What turns placed lines onto the page; none for horizontal text.
    pub(super) fn turn(self) -> Option<Transform> {
        match self {
            Self::Horizontal => None,
            Self::SidewaysLr => Some(Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, 0.0)),
            _ => Some(Transform::from_row(0.0, 1.0, -1.0, 0.0, 0.0, 0.0)),
        }
    }

    /// Whether a position names the middle of a line, and not its baseline.
    pub(super) fn is_centred(self) -> bool {
        matches!(self, Self::VerticalRl | Self::VerticalLr)
    }

    /// Whether each line lies on the side of the one before to which the letters' heads point.
    pub(super) fn stacks_upwards(self) -> bool {
        self == Self::VerticalLr
    }
}

/// Mirrors the places of lines that are `lower` down, but not the lines themselves.
pub fn stack_upwards(lines: &mut [TextLine], lower: f32) {
    for line in lines {
        line.baseline = line.above - (line.bottom() + lower);
    }
}

/// An icon on its left side, so that it is upright once its line is turned to run down.
pub fn turned_left(figure: &Figure) -> Figure {
    let turn = Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, figure.size.w.to_scene());
    Figure {
        size: Size::new(figure.size.h, figure.size.w),
        drawing: Drawing::new(vec![Node::moved(turn, vec![figure.node()])]),
    }
}
