//! Takes the place and the size out of a `rect`, so that bars of any length share one conversion.

use punchboard_scene::node::{Node, Shape};
use tiny_skia::{PathBuilder, Rect};

use super::skeleton::Part;

const MEASURES: [&str; 4] = ["x", "y", "width", "height"];
/// The measures of the rectangle that stands for all with the same other attributes.
const SAMPLE: [f32; 4] = [11.5, 12.5, 13.5, 14.5];
const SAMPLE_START: &str = r#"<rect x="11.5" y="12.5" width="13.5" height="14.5""#;
/// Larger numbers are left to usvg, which drops what it cannot measure.
const LARGEST: f32 = 1e6;

/// A `rect` without children, whose measures are plain numbers.
pub struct PlainRect {
    area: Rect,
    /// The same element, with the sample's measures.
    pub sample: String,
}

impl PlainRect {
    /// The element must be well-formed.
    pub fn of(element: &str) -> Option<Self> {
        let mut rest = element
            .strip_prefix("<rect")
            .filter(|rest| rest.starts_with(char::is_whitespace))?;
        let mut sample = String::with_capacity(SAMPLE_START.len() + rest.len()) + SAMPLE_START;
        let mut measures = [0.0; 4];
        while rest.trim_ascii_start() != "/>" {
            let mut quotes = rest.bytes().enumerate().filter(|(_, byte)| *byte == b'"');
            let (open, close) = (quotes.next()?.0, quotes.next()?.0);
            let name = rest[..open].trim_ascii_start().strip_suffix('=')?;
            let is_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b':');
            // Dashes are scaled by `pathLength` over the true length.
            if !name.bytes().all(is_name) || name == "pathLength" {
                return None;
            }
            match MEASURES.iter().position(|measure| *measure == name) {
                Some(at) => measures[at] = plain_number(&rest[open + 1..close])?,
                None => sample += &rest[..=close],
            }
            rest = &rest[close + 1..];
        }
        let [x, y, width, height] = measures;
        let area = Rect::from_xywh(x, y, width, height)?;
        (area.width() > 0.0 && area.height() > 0.0).then(|| Self {
            area,
            sample: sample + "/>",
        })
    }

    /// What usvg makes of it, given what usvg made of the sample. There is none if the corners are
    /// round, or if more than the outline might depend on the measures.
    pub fn part(&self, of_sample: &[Part]) -> Option<Part> {
        let [Part::Fixed(Node::Shape(shape))] = of_sample else {
            return None;
        };
        let [x, y, width, height] = SAMPLE;
        let (left, top, right, bottom) = (x, y, x + width, y + height);
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        let points = shape.path.points().iter().map(|point| (point.x, point.y));
        if !points.eq(corners) || !shape.has_plain_colours() {
            return None;
        }
        let resized = Shape {
            path: PathBuilder::from_rect(self.area),
            rule: shape.rule,
            fill: shape.fill.clone(),
            stroke: shape.stroke.clone(),
        };
        Some(Part::Fixed(Node::Shape(resized.into())))
    }
}

fn plain_number(text: &str) -> Option<f32> {
    let is_plain = text
        .bytes()
        .all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
    let number = text.parse::<f64>().ok().filter(|_| is_plain)? as f32;
    (number.abs() < LARGEST).then_some(number)
}
