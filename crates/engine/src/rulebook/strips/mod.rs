//! Draws the elements of the rules as strips, and says where a page may end between them.

mod beside;
mod components;
mod contents;
mod figures;
mod headings;
mod lists;
mod piece_pictures;
mod tables;
mod text;
mod title;

use std::rc::Rc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::units::Length;
use punchboard_layout::columns::Column;
use punchboard_layout::page_breaks::Join;
use punchboard_scene::figure::Figure;
use rustc_hash::FxHashMap;

use super::design::PageDesign;
use super::parse::{Element, Kind, Run, plain_text};
use super::strip::Strip;
use crate::draw::Painter;

/// Makes the strips of one rulebook.
pub struct StripBuilder<'a> {
    pub design: &'a PageDesign,
    painter: &'a Painter,
    problems: &'a mut Diagnostics,
    /// Pictures drawn so far, by address.
    pictures: FxHashMap<String, Figure>,
}

/// Where elements are being set.
#[derive(Clone, Copy)]
struct Place {
    text: Column,
    /// The room for figures and tables.
    wide: Column,
    /// How many lists lie around it.
    lists: usize,
    boxed: bool,
}

impl Place {
    /// The place within a list item or a box, which nothing may reach out of.
    fn inset(self, left: Length, right: Length) -> Self {
        let text = self.text.inset(left, right);
        Self {
            text,
            wide: text,
            ..self
        }
    }
}

impl<'a> StripBuilder<'a> {
    pub fn new(
        painter: &'a Painter,
        design: &'a PageDesign,
        problems: &'a mut Diagnostics,
    ) -> Self {
        Self {
            design,
            painter,
            problems,
            pictures: FxHashMap::default(),
        }
    }

    /// The title block, and the rules.
    pub fn document(&mut self, elements: &[Element]) -> (Vec<Strip>, Vec<Strip>) {
        let (heading, rest) = match elements {
            [
                Element {
                    kind: Kind::Heading(1, runs),
                    span,
                },
                rest @ ..,
            ] => (Some((&runs[..], span)), rest),
            _ => (None, elements),
        };
        let title = self.title(heading);
        let place = Place {
            text: self.design.measure,
            wide: self.design.wide(),
            lists: 0,
            boxed: false,
        };
        let mut body = self.elements(rest, place);
        if let Some(first) = body.first_mut() {
            first.keep_after(self.design.em * 1.6, Join::Section);
        }
        (title, body)
    }

    pub fn overflow(&mut self, span: &Span, fault: impl Into<String>, hint: &str) {
        self.problems
            .push(Diagnostic::error(Code::Overflow, span, fault, hint));
    }

    fn elements(&mut self, elements: &[Element], place: Place) -> Vec<Strip> {
        let mut strips: Vec<Strip> = Vec::new();
        let mut before: Option<&Kind> = None;
        // This holds where each element's strips start, since the last figure that stands beside
        // some.
        let mut starts: Vec<usize> = Vec::new();
        for (i, element) in elements.iter().enumerate() {
            if let Kind::Figures(pictures) = &element.kind
                && let ([picture], 0, false) = (&pictures[..], place.lists, place.boxed)
                && let Some((count, mut pair)) =
                    self.beside(&elements[i - starts.len()..i], picture, place)
                && let Some(first) = strips.get(starts[starts.len() - count])
            {
                pair.keep_after(first.slot.gap, first.slot.join);
                strips.truncate(starts[starts.len() - count]);
                strips.push(pair);
                starts.clear();
                before = Some(&element.kind);
                continue;
            }
            starts.push(strips.len());
            let mut next = self.element(element, place);
            let is_lone = next.len() == 1 && matches!(element.kind, Kind::Paragraph(_));
            let ends_section = elements
                .get(i + 1)
                .is_none_or(|after| matches!(after.kind, Kind::Heading(..)));
            let Some(first) = next.first_mut() else {
                continue;
            };
            if let (Some(before), Some(last)) = (before, strips.last()) {
                let (gap, join) = spacing(before, &element.kind, place);
                first.slot.gap = self.design.em * gap + self.box_edges(last, first);
                first.slot.join = if is_lone && ends_section {
                    Join::Bound
                } else {
                    join
                };
            }
            before = Some(&element.kind);
            strips.append(&mut next);
        }
        strips
    }

    fn element(&mut self, Element { kind, span }: &Element, place: Place) -> Vec<Strip> {
        match kind {
            Kind::Heading(level, runs) => self.heading(*level, runs, place, span),
            Kind::Paragraph(runs) => {
                let format = self.design.text(if place.boxed { 0.95 } else { 1.0 });
                let hyphenation = self.design.hyphenation.filter(|_| is_prose(runs));
                self.paragraph(runs, &format.hyphenated(hyphenation), place.text, span)
            }
            Kind::Figures(pictures) => self.figures(pictures, place, span),
            Kind::List(first, items) => self.list(*first, items, place, span),
            Kind::Callout(elements) => self.callout(elements, place),
            Kind::Table(columns, rows) => self.table(columns, rows, place, span),
            Kind::Rule => vec![self.divider(place.text, span)],
            Kind::Components => self.components(place.wide, span),
        }
    }

    /// A box inside a box is only indented.
    fn callout(&mut self, elements: &[Element], place: Place) -> Vec<Strip> {
        let (em, padding) = (self.design.em, self.design.padding());
        let mut strips = self.elements(
            elements,
            Place {
                boxed: true,
                ..place.inset(em * 1.3, em)
            },
        );
        if !place.boxed {
            let callout = Rc::new(place.text);
            for strip in &mut strips {
                strip.callout = Some(callout.clone());
                strip.slot.head += padding;
                strip.slot.foot += padding;
            }
            strips
                .iter_mut()
                .skip(1)
                .for_each(|strip| strip.keep_after(Length::ZERO, Join::Tight));
        }
        strips
    }

    /// The room for the edge of a box that ends with `above`, and of one that starts with `below`.
    fn box_edges(&self, above: &Strip, below: &Strip) -> Length {
        [above, below]
            .iter()
            .filter(|strip| strip.callout.is_some())
            .map(|_| self.design.padding())
            .sum()
    }
}

/// Whether words may be hyphenated. In code and in web addresses, a hyphen would be read as a part
/// of them.
fn is_prose(runs: &[Run]) -> bool {
    let is_literal = |run: &Run| matches!(run, Run::Words(words, emphasis) if emphasis.code || words.contains("://") || words.contains("www."));
    !runs.iter().any(is_literal)
}

/// The space between two elements, in ems, and how they are joined.
fn spacing(above: &Kind, below: &Kind, place: Place) -> (f64, Join) {
    let is_text = |kind: &Kind| matches!(kind, Kind::Paragraph(_) | Kind::List(..));
    let introduces = matches!(above, Kind::Paragraph(runs) if plain_text(runs).ends_with(':'));
    let gap = match (above, below) {
        (Kind::Heading(..=2, _), _) => 0.85,
        (Kind::Heading(..), _) if is_text(below) => 0.25,
        (Kind::Heading(..), _) => 0.6,
        (_, Kind::Heading(..=2, _)) => 1.9,
        (_, Kind::Heading(..)) => 1.2,
        (Kind::Paragraph(_), Kind::List(..)) if introduces || place.lists > 0 => 0.3,
        _ if is_text(above) && is_text(below) => 0.55,
        _ => 1.0,
    };
    let join = match (above, below) {
        (Kind::Heading(..), _) | (_, Kind::Rule) => Join::Bound,
        (_, Kind::Heading(..=2, _)) => Join::Section,
        (_, Kind::Heading(..)) => Join::Free,
        _ if introduces => Join::Bound,
        (Kind::Figures(_), Kind::Figures(_)) => Join::Tight,
        (_, Kind::Figures(_) | Kind::Table(..) | Kind::Components) if is_text(above) => Join::Tight,
        _ => Join::Close,
    };
    (gap, join)
}
