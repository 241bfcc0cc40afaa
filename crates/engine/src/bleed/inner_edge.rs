//! The line just inside a cut, whose colours are carried outwards.

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point, Rect};
use punchboard_base::outline::{Outline, Shape, sides};
use punchboard_base::units::{Length, mm};
use punchboard_render::raster::PixelGrid;

/// The line, measured in pixels.
pub enum InnerEdge {
    /// All that is within `radius` of a box.
    Rounded {
        core: Rect,
        radius: f64,
    },
    Sides(Vec<Line>),
}

impl InnerEdge {
    pub fn new(outline: &Outline, inset: Length, grid: &PixelGrid) -> Self {
        let (size, pixel) = (outline.size, grid.pixel());
        let place =
            |x: Length, y: Length| Point::new((x - grid.area.x) / pixel, (y - grid.area.y) / pixel);
        let half = size.w.min(size.h) / 2.0;
        let radius = match outline.shape {
            Shape::Rect { radius } => radius,
            Shape::Circle if size.w == size.h => half,
            _ => {
                let rings = outline.flattened(-inset, pixel / 8.0);
                let side = |ends: [Point; 2]| ends.map(|end| place(mm(end.x), mm(end.y)));
                return Self::Sides(
                    rings
                        .iter()
                        .flat_map(|ring| sides(ring))
                        .map(side)
                        .map(|[from, to]| Line::new(from, to))
                        .collect(),
                );
            }
        };
        let depth = radius.max(inset).min(half);
        let core = Rect::from_points(place(depth, depth), place(size.w - depth, size.h - depth));
        Self::Rounded {
            core,
            radius: ((depth - inset) / pixel).max(0.0),
        }
    }

    /// Its nearest point to one outside it.
    pub fn nearest(&self, to: Point) -> Point {
        match self {
            Self::Rounded { core, radius } => {
                let centre = Point::new(to.x.clamp(core.x0, core.x1), to.y.clamp(core.y0, core.y1));
                centre.lerp(to, (radius / centre.distance(to).max(1e-9)).min(1.0))
            }
            Self::Sides(lines) => {
                let (mut best, mut least) = (to, f64::INFINITY);
                for side in lines {
                    let found = side.nearest(to, 0.0);
                    if found.distance_sq < least {
                        (best, least) = (side.eval(found.t), found.distance_sq);
                    }
                }
                best
            }
        }
    }
}
