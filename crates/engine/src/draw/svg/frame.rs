//! The shape that text wraps inside.

use std::ops::Range;

use kurbo::{Affine, BezPath, PathEl, Point, Shape as _};
use roxmltree::Node;

use super::style::length;
use super::xml;

pub struct Frame {
    pub top: f32,
    pub bottom: f32,
    across: Range<f32>,
    /// The straight sides that follow its outline; none for an upright rectangle.
    sides: Vec<[Point; 2]>,
    padding: f32,
}

impl Frame {
    /// The inside of a shape element, less `padding`. Percentages are of the `viewport`.
    pub fn of(node: Node, padding: f32, viewport: [f32; 2]) -> Option<Self> {
        let get = |name, axis: usize| {
            node.attribute(name)
                .and_then(|text| length(text, 12.0, viewport[axis]))
        };
        let or_zero = |name, axis| f64::from(get(name, axis).unwrap_or(0.0));
        let t: svgtypes::Transform = node
            .attribute("transform")
            .unwrap_or_default()
            .parse()
            .unwrap_or_default();
        let transform = Affine::new([t.a, t.b, t.c, t.d, t.e, t.f]);
        let ellipse = |rx: f32, ry: f32| {
            let size = f64::from(rx.abs().max(ry.abs()));
            kurbo::Ellipse::new(
                (or_zero("cx", 0), or_zero("cy", 1)),
                (rx.into(), ry.into()),
                0.0,
            )
            .to_path(size / 500.0)
        };
        let mut path = match xml::name(node) {
            "rect" => {
                let size = (f64::from(get("width", 0)?), f64::from(get("height", 1)?));
                let rect = kurbo::Rect::from_origin_size((or_zero("x", 0), or_zero("y", 1)), size);
                if t.b == 0.0 && t.c == 0.0 {
                    return Self::within(transform.transform_rect_bbox(rect), Vec::new(), padding);
                }
                rect.to_path(1.0)
            }
            "circle" => ellipse(get("r", 0)?, get("r", 0)?),
            "ellipse" => ellipse(get("rx", 0)?, get("ry", 1)?),
            "polygon" | "polyline" => {
                BezPath::from_svg(&format!("M{}Z", node.attribute("points")?)).ok()?
            }
            "path" => BezPath::from_svg(node.attribute("d")?).ok()?,
            _ => return None,
        };
        path.apply_affine(transform);
        let bounds =
            Some(path.bounding_box()).filter(|bounds| bounds.is_finite() && bounds.area() > 0.0)?;
        let (mut sides, mut start, mut last) = (Vec::new(), Point::ZERO, Point::ZERO);
        kurbo::flatten(
            path,
            bounds.size().max_side() / 500.0,
            |element| match element {
                PathEl::MoveTo(to) => {
                    sides.push([last, start]);
                    (start, last) = (to, to);
                }
                PathEl::LineTo(to) => sides.push([std::mem::replace(&mut last, to), to]),
                _ => {}
            },
        );
        sides.push([last, start]);
        Self::within(bounds, sides, padding)
    }

    fn within(bounds: kurbo::Rect, sides: Vec<[Point; 2]>, padding: f32) -> Option<Self> {
        let [left, top, right, bottom] =
            [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|edge| edge as f32);
        let across = left + padding..right - padding;
        if across.is_empty() {
            return None;
        }
        Some(Self {
            top: top + padding,
            bottom: bottom - padding,
            across,
            sides,
            padding,
        })
    }

    pub fn is_rectangle(&self) -> bool {
        self.sides.is_empty()
    }

    /// The left and right of the room for a line between two heights.
    pub fn room(&self, top: f32, bottom: f32) -> Range<f32> {
        if self.is_rectangle() {
            return self.across.clone();
        }
        let chords = [top, (top + bottom) / 2.0, bottom].map(|y| self.widest_chord(f64::from(y)));
        let left = chords
            .iter()
            .map(|chord| chord.start)
            .fold(f32::MIN, f32::max)
            + self.padding;
        let right = chords
            .iter()
            .map(|chord| chord.end)
            .fold(f32::MAX, f32::min)
            - self.padding;
        left..right.max(left)
    }

    fn widest_chord(&self, y: f64) -> Range<f32> {
        let crossing = |&[a, b]: &[Point; 2]| {
            ((a.y <= y) != (b.y <= y)).then(|| (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)) as f32)
        };
        let mut crossings: Vec<_> = self.sides.iter().filter_map(crossing).collect();
        crossings.sort_by(f32::total_cmp);
        let middle = (self.across.start + self.across.end) / 2.0;
        let widest = crossings
            .chunks_exact(2)
            .max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
        widest.map_or(middle..middle, |chord| chord[0]..chord[1])
    }
}
