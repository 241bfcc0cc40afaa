//! Imitates the bold and the italics that a family lacks.

use punchboard_scene::font::{Font, FontVariant};
use punchboard_scene::node::{Brush, Node, Paint, Stroke, Text};
use tiny_skia::Transform;

/// The bold or italics that must be synthesised, because the font has none.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Synthesis {
    bold: bool,
    italic: bool,
}

impl Synthesis {
    pub fn of(wanted: FontVariant, font: &Font) -> Self {
        Self {
            bold: wanted.weight >= 600 && font.variant.weight < 550,
            italic: wanted.italic && !font.variant.italic,
        }
    }

    pub fn without_slant(self) -> Self {
        Self {
            italic: false,
            ..self
        }
    }

    /// The run with its paint, thickened and slanted as needed.
    pub fn paint(self, mut text: Box<Text>, fill: Option<Brush>, stroke: Option<Stroke>) -> Node {
        let thicker = match &fill {
            Some(Brush {
                paint: Paint::Solid(colour),
                opacity: 1.0,
            }) if self.bold => Some(Stroke {
                join: tiny_skia::LineJoin::Round,
                ..Stroke::solid(*colour, text.size * 0.035)
            }),
            _ => None,
        };
        (text.fill, text.stroke) = (fill, stroke.or(thicker));
        let baseline = text.y;
        self.slant(Node::Text(text), baseline)
    }

    /// The node, slanted about its baseline if the italics are synthesised.
    pub fn slant(self, node: Node, baseline: f32) -> Node {
        const SLANT: f32 = 0.2;
        let slant = Transform::from_row(1.0, 0.0, -SLANT, 1.0, SLANT * baseline, 0.0);
        if self.italic {
            Node::moved(slant, vec![node])
        } else {
            node
        }
    }
}
