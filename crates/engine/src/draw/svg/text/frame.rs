//! The shape that text wraps inside, and the shapes that it flows round.

use std::ops::Range;

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _};
use punchboard_layout::text::lines::Area;
use roxmltree::Node;

use crate::draw::svg::style::length;
use crate::draw::svg::xml;

/// A curve is followed to within this share of its size.
const TOLERANCE: f64 = 500.0;

/// A shape as straight sides.
pub struct Polygon {
    bounds: Rect,
    /// Empty for an upright rectangle.
    sides: Vec<[Point; 2]>,
}

impl Polygon {
    /// The shape of an element, after its own transform and then `turn`, which is by right angles.
    ///
    /// Percentages are of the `viewport`. There is none for an element that is no shape.
    pub fn of(node: Node, viewport: [f32; 2], turn: Affine) -> Option<Self> {
        let get = |name, axis: usize| {
            let text = node.attribute(name)?;
            length(text, 12.0, viewport[axis]).map(f64::from)
        };
        let point = |x, y| Point::new(get(x, 0).unwrap_or(0.0), get(y, 1).unwrap_or(0.0));
        let ellipse = |rx: f64, ry: f64| {
            let size = rx.abs().max(ry.abs());
            kurbo::Ellipse::new(point("cx", "cy"), (rx, ry), 0.0).to_path(size / TOLERANCE)
        };
        let own = node.attribute("transform").unwrap_or_default();
        let svgtypes::Transform { a, b, c, d, e, f } = own.parse().unwrap_or_default();
        let transform = turn * Affine::new([a, b, c, d, e, f]);
        let path = match xml::name(node) {
            "rect" | "image" => {
                let size = (get("width", 0)?, get("height", 1)?);
                let rect = Rect::from_origin_size(point("x", "y"), size);
                if b == 0.0 && c == 0.0 {
                    return Some(Self {
                        bounds: transform.transform_rect_bbox(rect),
                        sides: Vec::new(),
                    });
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
        Self::flattened(transform * path)
    }

    fn flattened(path: BezPath) -> Option<Self> {
        let bounds = path.bounding_box();
        if !(bounds.is_finite() && bounds.area() > 0.0) {
            return None;
        }
        let (mut sides, mut start, mut last) = (Vec::new(), Point::ZERO, Point::ZERO);
        let add = |element| match element {
            PathEl::MoveTo(to) => {
                sides.push([last, start]);
                (start, last) = (to, to);
            }
            PathEl::LineTo(to) => {
                sides.push([last, to]);
                last = to;
            }
            _ => {}
        };
        kurbo::flatten(path, bounds.size().max_side() / TOLERANCE, add);
        sides.push([last, start]);
        sides.retain(|[from, to]| from != to);
        Some(Self { bounds, sides })
    }

    /// The stretches of a level line that lie inside it, from left to right.
    fn chords(&self, y: f64) -> Vec<Range<f32>> {
        let crosses = |[a, b]: &&[Point; 2]| (a.y <= y) != (b.y <= y);
        let crossings = self.sides.iter().filter(crosses);
        let mut crossings: Vec<_> = crossings.map(|side| x_at(side, y) as f32).collect();
        crossings.sort_by(f32::total_cmp);
        let pairs = crossings.chunks_exact(2);
        pairs.map(|pair| pair[0]..pair[1]).collect()
    }

    /// Stretches that together hold all of it between two heights. They may overlap.
    fn extents(&self, top: f64, bottom: f64) -> Vec<Range<f32>> {
        if self.bounds.y1 <= top || bottom <= self.bounds.y0 {
            return Vec::new();
        }
        let between = |a: f64, b: f64| a.min(b) as f32..a.max(b) as f32;
        if self.sides.is_empty() {
            return vec![between(self.bounds.x0, self.bounds.x1)];
        }
        let mut extents = self.chords((top + bottom) / 2.0);
        for side @ [a, b] in &self.sides {
            let (upper, lower) = (a.y.min(b.y), a.y.max(b.y));
            if lower <= top || bottom <= upper {
                continue;
            }
            extents.push(match a.y == b.y {
                true => between(a.x, b.x),
                false => between(x_at(side, upper.max(top)), x_at(side, lower.min(bottom))),
            });
        }
        extents
    }
}

/// Where a side that is not level reaches a height.
fn x_at([a, b]: &[Point; 2], y: f64) -> f64 {
    a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)
}

/// A shape that text keeps out of, and how far it stays away.
pub struct Obstacle {
    pub shape: Polygon,
    pub margin: f32,
}

/// The inside of a shape, less its padding and its obstacles.
pub struct Frame {
    pub top: f32,
    pub bottom: f32,
    pub across: Range<f32>,
    shape: Polygon,
    padding: f32,
    pub obstacles: Vec<Obstacle>,
}

impl Frame {
    /// There is none if the padding leaves no width.
    pub fn new(shape: Polygon, padding: f32) -> Option<Self> {
        let Rect { x0, y0, x1, y1 } = shape.bounds;
        let across = x0 as f32 + padding..x1 as f32 - padding;
        if across.is_empty() {
            return None;
        }
        Some(Self {
            top: y0 as f32 + padding,
            bottom: y1 as f32 - padding,
            across,
            shape,
            padding,
            obstacles: Vec::new(),
        })
    }

    /// Whether a line has the same room at every height.
    pub fn is_uniform(&self) -> bool {
        self.shape.sides.is_empty() && self.obstacles.is_empty()
    }

    fn widest_chord(&self, y: f32) -> Range<f32> {
        let middle = (self.across.start + self.across.end) / 2.0;
        let chords = self.shape.chords(y.into()).into_iter();
        chords
            .max_by(|a, b| (a.end - a.start).total_cmp(&(b.end - b.start)))
            .unwrap_or(middle..middle)
    }
}

impl Area for Frame {
    fn room(&self, top: f32, bottom: f32) -> Range<f32> {
        if self.shape.sides.is_empty() {
            return self.across.clone();
        }
        let [a, b, c] = [top, (top + bottom) / 2.0, bottom].map(|y| self.widest_chord(y));
        let left = a.start.max(b.start).max(c.start) + self.padding;
        let right = a.end.min(b.end).min(c.end) - self.padding;
        left..right.max(left)
    }

    fn obstacles(&self, top: f32, bottom: f32) -> Vec<Range<f32>> {
        let mut all = Vec::new();
        for Obstacle { shape, margin } in &self.obstacles {
            let extents = shape.extents((top - margin).into(), (bottom + margin).into());
            let widened = |extent: Range<f32>| extent.start - margin..extent.end + margin;
            all.extend(extents.into_iter().map(widened));
        }
        all
    }
}
