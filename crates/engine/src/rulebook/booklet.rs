//! Lays a rulebook's pages out two to a side, so that the stack of sheets folds into a booklet.

use punchboard_base::units::{Rect, Size};
use punchboard_scene::figure::Figure;
use punchboard_scene::node::Drawing;
use punchboard_scene::page::{Duplex, Info, Page};

use super::Rulebook;

impl Rulebook {
    /// The sides of landscape sheets, outermost first. Blank pages at the end fill the last sheet.
    pub fn as_booklet(&self, sheet: Size) -> Self {
        let leaves = self.pages.len().next_multiple_of(4);
        let placed = |(number, x): (usize, _)| {
            let page = self.pages.get(number)?;
            let figure = Figure {
                size: page.size,
                drawing: Drawing::new(page.nodes.clone()),
            };
            Some(figure.fitted(Rect {
                x,
                w: sheet.w / 2.0,
                ..sheet.rect()
            }))
        };
        let side = |early: usize| {
            let late = leaves - 1 - early;
            let pair = if early.is_multiple_of(2) {
                [late, early]
            } else {
                [early, late]
            };
            let places = pair.into_iter().zip([sheet.rect().x, sheet.w / 2.0]);
            Page {
                size: sheet,
                nodes: places.filter_map(placed).collect(),
            }
        };
        Self {
            pages: (0..leaves / 2).map(side).collect(),
            info: Info {
                title: self.info.title.clone(),
                authors: self.info.authors.clone(),
                language: self.info.language.clone(),
                duplex: Duplex::ShortEdge,
                bookmarks: Vec::new(),
            },
        }
    }
}
