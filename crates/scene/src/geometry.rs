//! Lengths and outlines as a scene's paths and transforms.

use kurbo::{BezPath, PathEl};
use punchboard_base::outline::Outline;
use punchboard_base::units::{Length, Point, Rect, Rotation};
use tiny_skia::{Path, PathBuilder, Transform};

/// The same path for a scene; none if it is empty.
pub fn path(curve: &BezPath) -> Option<Path> {
    let mut path = PathBuilder::new();
    for element in curve.elements() {
        match *element {
            PathEl::MoveTo(p) => path.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => path.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => path.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => {
                path.cubic_to(
                    a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32,
                );
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}

/// The edge of a rectangle.
pub fn rect(rect: Rect) -> Path {
    let [left, top, right, bottom] =
        [rect.x, rect.y, rect.right(), rect.bottom()].map(Length::to_scene);
    let point = tiny_skia::Rect::from_xywh(0.0, 0.0, 0.0, 0.0).expect("zero is finite");
    PathBuilder::from_rect(tiny_skia::Rect::from_ltrb(left, top, right, bottom).unwrap_or(point))
}

/// The line that lies `bleed` outside a piece's cut.
pub fn outline(outline: &Outline, bleed: Length) -> Path {
    path(&outline.path(bleed)).unwrap_or_else(|| rect(outline.size.rect()))
}

/// Straight lines, each through its points in turn; none if there are none.
pub fn lines<L: AsRef<[Point]>>(lines: impl IntoIterator<Item = L>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for line in lines {
        for (i, point) in line.as_ref().iter().enumerate() {
            let (x, y) = (point.x.to_scene(), point.y.to_scene());
            if i == 0 {
                path.move_to(x, y)
            } else {
                path.line_to(x, y)
            }
        }
    }
    path.finish()
}

/// The move to a point.
pub fn shift(to: Point) -> Transform {
    Transform::from_translate(to.x.to_scene(), to.y.to_scene())
}

/// Turns the area `source`, and puts the top left corner of its new bounding box at `corner`.
pub fn turn_and_place(source: Rect, rotation: Rotation, corner: Point) -> Transform {
    let (cos, sin, x, y) = match rotation {
        Rotation::R0 => (1.0, 0.0, -source.x, -source.y),
        Rotation::R90 => (0.0, 1.0, source.bottom(), -source.x),
        Rotation::R180 => (-1.0, 0.0, source.right(), source.bottom()),
        Rotation::R270 => (0.0, -1.0, -source.y, source.right()),
    };
    Transform::from_row(
        cos,
        sin,
        -sin,
        cos,
        (corner.x + x).to_scene(),
        (corner.y + y).to_scene(),
    )
}
