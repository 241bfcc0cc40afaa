//! The slices of the rules that are never cut, and that pages are stacked from.

use std::rc::Rc;

use punchboard_base::diagnostic::Span;
use punchboard_base::units::{Length, Rect, Size};
use punchboard_layout::columns::Column;
use punchboard_layout::page_breaks::{Join, Slot};
use punchboard_scene::figure::Figure;
use punchboard_scene::node::Node;
use punchboard_scene::shapes;

/// A line, a table row or a row of figures. Its nodes lie at their place across the page, from `y`
/// = 0 down.
#[derive(Clone)]
pub struct Strip {
    pub slot: Slot,
    /// Pictures that stand on one line above the nodes, each with the `x` of its middle. They alone
    /// shrink.
    pub pictures: Vec<(Figure, Length)>,
    pub nodes: Vec<Node>,
    /// The first baseline, if it starts with words.
    pub baseline: Option<Length>,
    /// The table's header, to repeat above this row at the top of a page.
    pub header: Option<Rc<Strip>>,
    /// The box that it lies in.
    pub callout: Option<Rc<Column>>,
    /// The level and title of its bookmark.
    pub bookmark: Option<(u8, String)>,
    pub span: Span,
}

impl Strip {
    pub fn new(height: Length, nodes: Vec<Node>, span: &Span) -> Self {
        Self {
            slot: Slot {
                height,
                ..Slot::default()
            },
            pictures: Vec::new(),
            nodes,
            baseline: None,
            header: None,
            callout: None,
            bookmark: None,
            span: span.clone(),
        }
    }

    /// Asks for at least this much space above the strip, and at least this strong a join to the
    /// one before.
    pub fn keep_after(&mut self, gap: Length, join: Join) {
        self.slot.gap = self.slot.gap.max(gap);
        self.slot.join = self.slot.join.max(join);
    }

    /// The strip with its top at `y`, and its height, once it has given up that share of its
    /// `shrinkable` height.
    pub fn draw(&self, y: Length, squeeze: f64) -> (Node, Length) {
        let given = self.slot.shrinkable * squeeze;
        let tallest = self
            .pictures
            .iter()
            .map(|(figure, _)| figure.size.h)
            .fold(Length::ZERO, Length::max);
        let floor = y + tallest - given;
        let scale = if given > Length::ZERO {
            1.0 - given / tallest
        } else {
            1.0
        };
        let stand = |(figure, middle): &(Figure, Length)| {
            let Size { w, h } = figure.size * scale;
            figure.fitted(Rect::new(*middle - w / 2.0, floor - h, w, h))
        };
        let mut nodes: Vec<_> = self.pictures.iter().map(stand).collect();
        nodes.push(shapes::shifted(Length::ZERO, floor, self.nodes.clone()));
        (
            shapes::shifted(Length::ZERO, Length::ZERO, nodes),
            self.slot.height - given,
        )
    }
}

/// Joins a series of strips with `join`, and keeps its first and last members from standing alone
/// on a page.
pub fn hold_together(strips: &mut [Strip], join: Join) {
    let count = strips.len();
    for (i, strip) in strips.iter_mut().enumerate().skip(1) {
        strip.keep_after(
            Length::ZERO,
            if i == 1 || i + 1 == count {
                Join::Bound
            } else {
                join
            },
        );
    }
}
