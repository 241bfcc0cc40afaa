//! The geometry of SVG's shape elements, and how it is stretched without distorting corners.

use kurbo::{Affine, BezPath, Ellipse, PathEl, Point, Rect, Shape as _, Vec2};
use roxmltree::Node;

use crate::draw::svg::{style, xml};

/// Coefficients of a transform that are smaller than this are rounding errors.
const NEGLIGIBLE: f64 = 1e-6;
/// How far a Bézier's handles reach, in radii, when it draws a quarter of a circle.
const QUARTER_HANDLE: f64 = 0.552_284_75;
/// A point within this share of a shape's size from its middle is in the middle.
const MIDDLE_TOLERANCE: f64 = 0.01;

/// The attributes that give a shape element its geometry.
pub const GEOMETRY: [&str; 15] = [
    "x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2", "points", "d",
];

/// Reads an element's lengths, whose percentages are of the viewport.
#[derive(Clone, Copy)]
pub struct Geometry<'a> {
    pub node: Node<'a, 'a>,
    pub viewport: [f32; 2],
}

impl Geometry<'_> {
    pub fn length(&self, name: &str, axis: usize) -> Option<f64> {
        let text = self.node.attribute(name)?;
        style::length(text, 12.0, self.viewport[axis]).map(f64::from)
    }

    pub fn point(&self, x: &str, y: &str) -> Point {
        Point::new(
            self.length(x, 0).unwrap_or(0.0),
            self.length(y, 1).unwrap_or(0.0),
        )
    }

    /// The rectangle of `x`, `y`, `width` and `height`, if both sides are given.
    pub fn rectangle(&self) -> Option<Rect> {
        let size = (
            self.length("width", 0)?.max(0.0),
            self.length("height", 1)?.max(0.0),
        );
        Some(Rect::from_origin_size(self.point("x", "y"), size))
    }

    /// `rx` and `ry`, each of which stands in for the other.
    fn radii(&self) -> Vec2 {
        let (rx, ry) = (self.length("rx", 0), self.length("ry", 1));
        Vec2::new(
            rx.or(ry).unwrap_or(0.0).max(0.0),
            ry.or(rx).unwrap_or(0.0).max(0.0),
        )
    }

    /// The outline of a shape element.
    pub fn outline(&self) -> Option<BezPath> {
        let ellipse = |radii: Vec2| {
            let ellipse = Ellipse::new(self.point("cx", "cy"), radii, 0.0);
            let bounds = Some(ellipse.bounding_box()).filter(Rect::is_finite)?;
            Some(rounded_rectangle(bounds, radii))
        };
        let points = || self.node.attribute("points");
        match xml::name(self.node) {
            "rect" => Some(rounded_rectangle(self.rectangle()?, self.radii())),
            "circle" => ellipse(Vec2::splat(self.length("r", 0)?.max(0.0))),
            "ellipse" => ellipse(self.radii()),
            "line" => {
                Some(kurbo::Line::new(self.point("x1", "y1"), self.point("x2", "y2")).to_path(1.0))
            }
            "polyline" => path(&format!("M{}", points()?)),
            "polygon" => path(&format!("M{}Z", points()?)),
            "path" => path(self.node.attribute("d")?),
            _ => None,
        }
    }

    /// The outline of a shape that fills `own`, made to fill `target`.
    pub fn resized_outline(&self, own: Rect, target: Rect) -> Option<BezPath> {
        match xml::name(self.node) {
            "rect" => Some(rounded_rectangle(target, self.radii())),
            "circle" | "ellipse" => Some(mapping(own, target) * self.outline()?),
            _ => Some(widened_in_the_middle(&self.outline()?, own, target)),
        }
    }
}

/// Path data as far as it is valid, which is what SVG draws of it.
fn path(data: &str) -> Option<BezPath> {
    use svgtypes::SimplePathSegment as Segment;
    let segments = svgtypes::SimplifyingPathParser::from(data).map_while(Result::ok);
    let elements = segments.map(|segment| match segment {
        Segment::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
        Segment::LineTo { x, y } => PathEl::LineTo((x, y).into()),
        Segment::Quadratic { x1, y1, x, y } => PathEl::QuadTo((x1, y1).into(), (x, y).into()),
        Segment::CurveTo {
            x1,
            y1,
            x2,
            y2,
            x,
            y,
        } => PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into()),
        Segment::ClosePath => PathEl::ClosePath,
    });
    let path: BezPath = elements.collect();
    (path.elements().len() > 1 && path.is_finite()).then_some(path)
}

fn rounded_rectangle(rect: Rect, radii: Vec2) -> BezPath {
    let (rx, ry) = (
        radii.x.min(rect.width() / 2.0),
        radii.y.min(rect.height() / 2.0),
    );
    if rx <= 0.0 || ry <= 0.0 {
        return rect.to_path(1.0);
    }
    let Rect { x0, y0, x1, y1 } = rect;
    let corners = [
        [(x1 - rx, y0), (x1, y0), (x1, y0 + ry)],
        [(x1, y1 - ry), (x1, y1), (x1 - rx, y1)],
        [(x0 + rx, y1), (x0, y1), (x0, y1 - ry)],
        [(x0, y0 + ry), (x0, y0), (x0 + rx, y0)],
    ];
    let mut path = BezPath::new();
    path.move_to((x0 + rx, y0));
    for [from, corner, to] in corners.map(|points| points.map(Point::from)) {
        path.line_to(from);
        path.curve_to(
            from.lerp(corner, QUARTER_HANDLE),
            to.lerp(corner, QUARTER_HANDLE),
            to,
        );
    }
    path.close_path();
    path
}

/// A path with its two halves moved apart or together on each axis, so that its ends keep their
/// shape. Where it has too little plain middle to take out, it is scaled.
fn widened_in_the_middle(path: &BezPath, own: Rect, target: Rect) -> BezPath {
    let mut points = Vec::new();
    let mut path = path.clone();
    for element in path.elements_mut() {
        match element {
            PathEl::MoveTo(a) | PathEl::LineTo(a) => points.push(a),
            PathEl::QuadTo(a, b) => points.extend([a, b]),
            PathEl::CurveTo(a, b, c) => points.extend([a, b, c]),
            PathEl::ClosePath => {}
        }
    }
    let across = points.iter_mut().map(|point| &mut point.x).collect();
    widen_axis(across, [own.x0, own.x1], [target.x0, target.x1]);
    let down = points.iter_mut().map(|point| &mut point.y).collect();
    widen_axis(down, [own.y0, own.y1], [target.y0, target.y1]);
    path
}

fn widen_axis(coordinates: Vec<&mut f64>, own: [f64; 2], target: [f64; 2]) {
    let (middle, length) = (own[0].midpoint(own[1]), own[1] - own[0]);
    let shifts = [target[0] - own[0], target[1] - own[1]];
    let is_in_middle = |at: f64| (at - middle).abs() <= length * MIDDLE_TOLERANCE;
    let outside = coordinates.iter().filter(|at| !is_in_middle(***at));
    let clearance = outside
        .map(|at| (**at - middle).abs())
        .fold(f64::INFINITY, f64::min);
    let is_scaled = (shifts[0] - shifts[1]) / 2.0 > clearance;
    for at in coordinates {
        if is_scaled {
            *at = target[0] + (*at - own[0]) * (target[1] - target[0]) / length;
        } else if is_in_middle(*at) {
            *at += shifts[0].midpoint(shifts[1]);
        } else {
            *at += shifts[usize::from(*at > middle)];
        }
    }
}

/// The transform that lays one rectangle on another. A side of no length is not scaled.
pub fn mapping(from: Rect, to: Rect) -> Affine {
    let ratio = |from: f64, to: f64| if from > 0.0 { to / from } else { 1.0 };
    let scale = Affine::scale_non_uniform(
        ratio(from.width(), to.width()),
        ratio(from.height(), to.height()),
    );
    Affine::translate(to.center().to_vec2()) * scale * Affine::translate(-from.center().to_vec2())
}

/// Whether a transform only moves and scales, without turning or mirroring.
pub fn is_upright(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs();
    a > NEGLIGIBLE && d > NEGLIGIBLE && b.abs() < NEGLIGIBLE && c.abs() < NEGLIGIBLE
}

/// Whether a transform keeps a rectangle's sides level and plumb.
pub fn keeps_axes(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs().map(|value| value.abs() < NEGLIGIBLE);
    (b && c && !a && !d) || (a && d && !b && !c)
}
