//! A lone, narrow figure stands beside the words that lead up to it.

use punchboard_base::units::Length;

use super::{Place, StripBuilder};
use crate::rulebook::parse::{Element, Kind, Picture};
use crate::rulebook::strip::Strip;

/// The share of the measure that the figure may take.
const WIDEST: f64 = 0.54;
/// The narrowest that the words may become, in ems.
const NARROWEST: f64 = 15.0;
/// How tall the words may be, in heights of the figure.
const TALLEST: f64 = 1.35;
/// How many elements may stand beside one figure.
const MOST_ELEMENTS: usize = 4;

impl StripBuilder<'_> {
    /// The figure beside the last elements of `before`, and how many those are. There is none if
    /// the figure is too large or the words too long.
    pub(super) fn beside(
        &mut self,
        before: &[Element],
        picture: &Picture,
        place: Place,
    ) -> Option<(usize, Strip)> {
        let em = self.design.em;
        let width = self.picture(picture)?.size.w.max(em * 10.0);
        let words = place.inset(Length::ZERO, width + em * 1.6);
        if width > place.text.w * WIDEST || words.text.w < em * NARROWEST {
            return None;
        }
        let side = place.inset(place.text.w - width, Length::ZERO);
        let figure = self
            .figures(std::slice::from_ref(picture), side, &picture.span)
            .pop()?;
        let room = (figure.slot.height * TALLEST).min(self.design.frame.h / 2.0);
        if figure.slot.height > room {
            return None;
        }

        let run = before
            .iter()
            .rev()
            .take(MOST_ELEMENTS)
            .take_while(|element| is_words(element))
            .count();
        let mut attempts = (1..=run)
            .rev()
            .map(|count| (count, self.elements(&before[before.len() - count..], words)));
        let (count, lines) = attempts.find(|(_, lines)| height(lines).fits(room))?;
        let (mut nodes, mut y) = (Vec::new(), Length::ZERO);
        for line in &lines {
            nodes.push(line.draw(y + line.slot.gap, 0.0).0);
            y += line.slot.gap + line.slot.height;
        }
        let (node, figure_height) = figure.draw(em * 0.3, 0.0);
        nodes.push(node);
        Some((
            count,
            Strip::new(y.max(figure_height + em * 0.3), nodes, &picture.span),
        ))
    }
}

/// Whether it holds nothing but paragraphs and lists.
fn is_words(element: &Element) -> bool {
    match &element.kind {
        Kind::Paragraph(_) => true,
        Kind::List(_, items) => items.iter().flatten().all(is_words),
        _ => false,
    }
}

fn height(strips: &[Strip]) -> Length {
    strips
        .iter()
        .map(|strip| strip.slot.gap + strip.slot.height)
        .sum()
}
