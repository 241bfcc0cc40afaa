//! The place of one cutout on a page.

use std::sync::Arc;

use punchboard_base::units::{Point, Rect, Rotation};

use crate::cutout::Cutout;

/// A cutout on a page.
#[derive(Clone, Debug)]
pub struct Slot {
    pub cutout: Arc<Cutout>,
    /// The area of the face that it shows.
    pub source: Rect,
    /// Where that lies on the page.
    pub area: Rect,
    pub rotation: Rotation,
    /// The polygon that an outer bleed stops at, on the front of the piece.
    pub bleed_limit: Option<Arc<[Point]>>,
}

impl Slot {
    /// A cutout whose cell lies at `cell` on the page.
    pub(crate) fn in_cell(cutout: &Arc<Cutout>, cell: Rect, is_turned: bool) -> Self {
        let cell = Self {
            cutout: cutout.clone(),
            source: cutout.cell,
            area: cell,
            rotation: if is_turned {
                Rotation::R90
            } else {
                Rotation::R0
            },
            bleed_limit: None,
        };
        Self {
            source: cutout.source,
            area: cell.rect(cutout.source),
            ..cell
        }
    }

    /// The point of the face that lies at a point of the page.
    pub(crate) fn face_point(&self, point: Point) -> Point {
        let reverse = Self {
            source: self.area,
            area: self.source,
            rotation: -self.rotation,
            ..self.clone()
        };
        reverse.point(point)
    }

    /// Where a point of the face lies on the page.
    pub fn point(&self, point: Point) -> Point {
        let (x, y) = (point.x - self.source.x, point.y - self.source.y);
        let (x, y) = match self.rotation {
            Rotation::R0 => (x, y),
            Rotation::R90 => (self.source.h - y, x),
            Rotation::R180 => (self.source.w - x, self.source.h - y),
            Rotation::R270 => (y, self.source.w - x),
        };
        Point::new(self.area.x + x, self.area.y + y)
    }

    /// Where an area of the face lies on the page.
    pub fn rect(&self, rect: Rect) -> Rect {
        self.rotation
            .apply(rect.size())
            .around(self.point(rect.centre()))
    }
}
