//! The areas of a page that pieces may lie in, and how backs get behind them.

use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};

use crate::print::{LEAST_ROOM, Print};
use crate::ways::Sides;

/// The blank on each side of a sheet's fold.
const GUTTER: Length = mm(3.0);

/// The way a sheet is turned over or folded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    /// About the upright middle line, as an upright page is on its long edge.
    Sideways,
    /// About the level middle line, as an upright page is on its short edge.
    Over,
}

impl Flip {
    /// The area that meets `front` once the paper is turned or folded.
    pub fn behind(self, front: Rect, paper: Size) -> Rect {
        match self {
            Self::Sideways => Rect {
                x: paper.w - front.right(),
                ..front
            },
            Self::Over => Rect {
                y: paper.h - front.bottom(),
                ..front
            },
        }
    }

    /// The turn that makes a back upright on the cut piece.
    pub fn rotation(self, front: Rotation) -> Rotation {
        match self {
            Self::Sideways => -front,
            Self::Over => -front + Rotation::R180,
        }
    }
}

impl Print {
    /// How a sheet is turned between its two pages, if it has two.
    pub fn flip(&self) -> Option<Flip> {
        match (self.sides, self.is_landscape()) {
            (Sides::Long, false) | (Sides::Short, true) => Some(Flip::Sideways),
            (Sides::Short, false) | (Sides::Long, true) => Some(Flip::Over),
            (Sides::Fold | Sides::Fronts, _) => None,
        }
    }

    /// The furthest that the skew of a back page moves any of it, across and down.
    pub fn skew_reach(&self) -> Size {
        self.paper.turned() * (self.back_skew.to_radians().sin().abs() / 2.0)
    }

    /// The part of a front page that the printer reaches, and behind which it still reaches once
    /// the back page is moved by the back offset and turned by the skew.
    pub fn printable_on_both_sides(&self) -> Rect {
        let front = self.printable();
        let is_moved = self.back_offset != Point::default() || self.back_skew != 0.0;
        let Some(flip) = self.flip().filter(|_| is_moved) else {
            return front;
        };
        let reach = self.skew_reach();
        let back = Rect::new(
            front.x + reach.w - self.back_offset.x,
            front.y + reach.h - self.back_offset.y,
            front.w - reach.w * 2.0,
            front.h - reach.h * 2.0,
        );
        overlap(front, flip.behind(back, self.paper))
    }
}

/// The area that two rectangles share.
pub fn overlap(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    Rect::new(
        x,
        y,
        a.right().min(b.right()) - x,
        a.bottom().min(b.bottom()) - y,
    )
}

/// One way to use a sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PrintArea {
    /// Where fronts may lie.
    pub bounds: Rect,
    /// The point that pieces are centred on. A back offset moves the bounds, but not this.
    pub middle: Point,
    pub fold: Option<Flip>,
}

/// Every way to use a sheet, the most usual first.
pub fn print_areas(print: &Print) -> Result<Vec<PrintArea>, String> {
    let both_sides = print.printable_on_both_sides();
    if !LEAST_ROOM.fits(both_sides.w.min(both_sides.h)) {
        return Err(format!(
            "the margin and the back offset leave only {} of {} paper for pieces; \
             use larger paper, a smaller margin or `--sides fold`",
            both_sides.size(),
            print.paper_name()
        ));
    }
    let flat = |area: Rect| PrintArea {
        bounds: overlap(area, both_sides),
        middle: area.centre(),
        fold: None,
    };
    if print.registration {
        return Ok(between_registration_marks(print)?.map(flat).into());
    }
    let area = print.printable();
    let mut print_areas = vec![flat(area)];
    if print.sides == Sides::Fold {
        let left = Rect {
            w: area.w / 2.0 - GUTTER,
            ..area
        };
        let top = Rect {
            h: area.h / 2.0 - GUTTER,
            ..area
        };
        for (bounds, fold) in [(left, Flip::Sideways), (top, Flip::Over)] {
            print_areas.push(PrintArea {
                bounds,
                middle: bounds.centre(),
                fold: Some(fold),
            });
        }
    }
    Ok(print_areas)
}

fn between_registration_marks(print: &Print) -> Result<[Rect; 2], String> {
    let (paper, marks) = (print.paper, print.registration_marks);
    let (inset, corner) = (marks.inset, marks.clear_corner());
    if print.sides == Sides::Fold {
        return Err(
            "a fold would hide the registration marks; use `--sides long`, `short` or `fronts`"
                .into(),
        );
    }
    if !print.printable().x.max(print.printable().y).fits(inset) {
        return Err(format!(
            "registration marks lie {inset} from the edge; use a margin of at most {inset}, \
             or a larger --registration-inset"
        ));
    }
    let least = corner * 2.0 + LEAST_ROOM;
    if !least.fits(paper.w.min(paper.h)) {
        return Err(format!(
            "registration marks leave no room on this paper; use paper at least {least} wide"
        ));
    }
    let area = |x, y| Rect::new(x, y, paper.w - x * 2.0, paper.h - y * 2.0);
    Ok([area(inset, corner), area(corner, inset)])
}
