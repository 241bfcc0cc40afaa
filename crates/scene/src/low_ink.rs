//! The low-ink version of any art: pale fills, thin outlines in the old colours, and dark text.

use punchboard_base::colour::{luminance, mix};
use punchboard_base::units::Size;

use crate::node::{
    BLACK, Brush, Drawing, Group, Image, Node, Paint, Rgb, Shape, Stroke, Text, WHITE,
};
use crate::recolour::{RepaintRule, Repainter};

/// The share of its ink that a background, any other shape and a picture keep.
const BACKGROUND_SHARE: f32 = 0.06;
const SHAPE_SHARE: f32 = 0.2;
const PICTURE_SHARE: f32 = 0.3;
/// A shape up to this size, in millimetres, keeps all of its ink.
const LARGEST_DETAIL: f32 = 3.0;
/// A line up to this width, in millimetres, keeps all of its ink.
const WIDEST_FINE_LINE: f32 = 0.6;
/// The width in millimetres of the line that is drawn round a lightened shape.
const OUTLINE_WIDTH: f32 = 0.18;
/// A picture up to this size, in millimetres, stays as it is.
const LARGEST_ICON: f32 = 8.0;

pub fn lightened(nodes: &[Node], size: Size) -> Vec<Node> {
    Repainter::new(&LowInk {
        area: size.w.to_scene() * size.h.to_scene(),
    })
    .nodes(nodes, 1.0)
}

struct LowInk {
    /// Of the whole piece, in square millimetres.
    area: f32,
}

impl RepaintRule for LowInk {
    fn shape(&self, shape: &Shape, scale: f32, repainter: &mut Repainter<Self>) -> Node {
        let (width, height) = (
            shape.path.bounds().width() * scale,
            shape.path.bounds().height() * scale,
        );
        let share = match width * height / self.area {
            _ if width.max(height) <= LARGEST_DETAIL => 1.0,
            0.5.. => BACKGROUND_SHARE,
            _ => SHAPE_SHARE,
        };
        let fill = shape.fill.as_ref().map(|fill| {
            repainter.brush(fill, scale, |colour| mix(WHITE, colour, f64::from(share)))
        });
        let stroke = match (&shape.stroke, &shape.fill) {
            (Some(stroke), _) if stroke.width * scale <= WIDEST_FINE_LINE => Some(Stroke {
                brush: repainter.brush(&stroke.brush, scale, darkened),
                ..stroke.clone()
            }),
            (Some(stroke), _) => {
                let share = (WIDEST_FINE_LINE / (stroke.width * scale)).max(SHAPE_SHARE);
                let brush = repainter.brush(&stroke.brush, scale, |colour| {
                    mix(WHITE, darkened(colour), f64::from(share))
                });
                Some(Stroke {
                    brush,
                    ..stroke.clone()
                })
            }
            (None, Some(fill)) if width * height < self.area * 0.98 => {
                let needs_outline = |colour: &Rgb| share < 1.0 || luminance(*colour) > 0.8;
                let outline = |colour| Stroke::solid(darkened(colour), OUTLINE_WIDTH / scale);
                main_colour(fill).filter(needs_outline).map(outline)
            }
            (None, _) => None,
        };
        Node::Shape(
            Shape {
                path: shape.path.clone(),
                rule: shape.rule,
                fill,
                stroke,
            }
            .into(),
        )
    }

    fn text(&self, text: &Text, repainter: &mut Repainter<Self>) -> Node {
        let dark = |colour| {
            if luminance(colour) > 0.5 {
                mix(BLACK, colour, 0.25)
            } else {
                colour
            }
        };
        let mut text = text.clone();
        text.fill
            .iter_mut()
            .for_each(|brush| *brush = repainter.brush(brush, 1.0, dark));
        text.stroke
            .iter_mut()
            .for_each(|stroke| stroke.brush = repainter.brush(&stroke.brush, 1.0, dark));
        Node::Text(text.into())
    }

    fn image(&self, image: &Image, scale: f32) -> Node {
        let image = Node::Image(image.clone());
        if scale <= LARGEST_ICON {
            image
        } else {
            Group {
                opacity: PICTURE_SHARE,
                ..Group::of(vec![image])
            }
            .into()
        }
    }

    fn keeps(&self, drawing: &Drawing) -> bool {
        drawing.is_piece
    }
}

/// The colour that stands for an opaque brush; shadows and glows have none.
fn main_colour(brush: &Brush) -> Option<Rgb> {
    match &brush.paint {
        _ if brush.opacity < 0.7 => None,
        Paint::Solid(colour) => Some(*colour),
        Paint::Gradient(gradient) if gradient.stops.iter().all(|stop| stop.opacity >= 0.7) => {
            gradient
                .stops
                .get(gradient.stops.len() / 2)
                .map(|stop| stop.colour)
        }
        _ => None,
    }
}

/// The colour, darkened enough to show as a line on white.
fn darkened(colour: Rgb) -> Rgb {
    mix(
        BLACK,
        colour,
        (0.55 / luminance(colour).max(0.01)).min(1.0).into(),
    )
}
