//! Lists, with their bullets and numbers.

use punchboard_base::diagnostic::Span;
use punchboard_base::units::{Length, Rect};
use punchboard_layout::columns::Column;
use punchboard_layout::page_breaks::Join;
use punchboard_scene::node::Node;
use punchboard_scene::shapes;

use super::text::CAPITAL_MIDDLE;
use super::{Place, StripBuilder};
use crate::rulebook::ornaments;
use crate::rulebook::parse::Element;
use crate::rulebook::strip::Strip;

impl StripBuilder<'_> {
    pub(super) fn list(
        &mut self,
        first: Option<u64>,
        items: &[Vec<Element>],
        place: Place,
        span: &Span,
    ) -> Vec<Strip> {
        let em = self.design.em;
        let digits = first.map(|first| {
            (first + items.len() as u64)
                .saturating_sub(1)
                .to_string()
                .len()
        });
        let indent = em * digits.map_or(1.3, |digits| 1.85 + 0.5 * digits.saturating_sub(2) as f64);
        let inside = Place {
            lists: place.lists + 1,
            ..place.inset(indent, Length::ZERO)
        };
        let gutter = Column {
            x: place.text.x,
            w: indent,
        };

        let mut strips: Vec<Strip> = Vec::new();
        let mut lone_before = false;
        for (i, elements) in items.iter().enumerate() {
            let mut item = self.elements(elements, inside);
            // The marker needs a line to stand on.
            if item.first().is_none_or(|top| top.baseline.is_none()) {
                item.iter_mut()
                    .take(1)
                    .for_each(|top| top.keep_after(self.design.padding(), Join::Bound));
                item.insert(0, Strip::new(em * 1.35, Vec::new(), span));
            }
            let lone = item.len() == 1;
            let top = &mut item[0];
            let baseline = top.baseline.unwrap_or(em);
            top.nodes.insert(
                0,
                match first {
                    Some(first) => {
                        self.number(first + i as u64, place.lists, gutter, baseline, span)
                    }
                    None => self.bullet(place.lists, gutter, baseline),
                },
            );
            if let Some(last) = strips.last() {
                let would_stand_alone = (i == 1 && lone_before) || (i + 1 == items.len() && lone);
                let gap = em
                    * if first.is_some() && place.lists == 0 {
                        0.42
                    } else {
                        0.25
                    };
                top.keep_after(
                    gap + self.box_edges(last, top),
                    if would_stand_alone {
                        Join::Bound
                    } else {
                        Join::Close
                    },
                );
            }
            lone_before = lone;
            strips.append(&mut item);
        }
        strips
    }

    fn bullet(&self, depth: usize, gutter: Column, baseline: Length) -> Node {
        let (em, accent) = (self.design.em, self.design.accent);
        let (x, y) = (gutter.x + em * 0.45, baseline - em * 0.27);
        if depth.is_multiple_of(2) {
            ornaments::diamond(x, y, em * 0.24, accent)
        } else {
            ornaments::rule(
                Column {
                    x: x - em * 0.22,
                    w: em * 0.5,
                },
                y,
                em * 0.09,
                accent,
            )
        }
    }

    /// The steps of an outer list are numbered on discs.
    fn number(
        &mut self,
        number: u64,
        depth: usize,
        gutter: Column,
        baseline: Length,
        span: &Span,
    ) -> Node {
        let (design, em) = (self.design, self.design.em);
        if depth > 0 {
            let label = self.word(
                &format!("{number}."),
                &design.text(1.0).bold().coloured(design.accent),
                span,
            );
            let x = gutter.right() - em * 0.45 - label.size.w;
            return label.on_baseline(x, baseline);
        }
        let (background, colour) = design.badge();
        let format = design.digits(0.8).coloured(colour);
        let label = self.word(&number.to_string(), &format, span);
        let (middle, radius) = (baseline - em * 0.3, em * 0.62);
        let disc = Rect::new(
            gutter.x,
            middle - radius,
            gutter.w - em * 0.61,
            radius * 2.0,
        );
        let x = disc.centre().x - label.size.w / 2.0;
        let y = middle + format.style.size * CAPITAL_MIDDLE;
        let nodes = vec![
            Node::filled(shapes::rounded(disc, radius), background),
            label.on_baseline(x, y),
        ];
        shapes::shifted(Length::ZERO, Length::ZERO, nodes)
    }
}
