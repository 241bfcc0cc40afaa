//! Draws blocks as strips, and says how they hold together.

mod beside;
mod components;
mod figures;
mod headings;
mod likeness;
mod lists;
mod tables;
mod text;
mod title;

use std::rc::Rc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::units::Length;
use punchboard_layout::page_breaks::Join;
use punchboard_scene::figure::Figure;
use rustc_hash::FxHashMap;

use super::design::{Column, Design};
use super::parse::{Block, Kind, plain_text};
use super::strip::Strip;
use crate::draw::Painter;

/// Sets one rulebook.
pub struct Setter<'a> {
    pub design: &'a Design,
    painter: &'a Painter,
    problems: &'a mut Diagnostics,
    /// Pictures drawn so far, by address.
    pictures: FxHashMap<String, Figure>,
}

/// Where blocks are being set.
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

impl<'a> Setter<'a> {
    pub fn new(painter: &'a Painter, design: &'a Design, problems: &'a mut Diagnostics) -> Self {
        Self {
            design,
            painter,
            problems,
            pictures: FxHashMap::default(),
        }
    }

    /// The title block, and then the rules.
    pub fn document(&mut self, blocks: &[Block]) -> Vec<Strip> {
        let (heading, rest) = match blocks {
            [
                Block {
                    kind: Kind::Heading(1, runs),
                    span,
                },
                rest @ ..,
            ] => (Some((&runs[..], span)), rest),
            _ => (None, blocks),
        };
        let mut strips = self.title(heading);
        let place = Place {
            text: self.design.measure,
            wide: self.design.wide(),
            lists: 0,
            boxed: false,
        };
        let mut body = self.blocks(rest, place);
        if let Some(first) = body.first_mut() {
            first.follow(self.design.em * 1.6, Join::Section);
        }
        strips.append(&mut body);
        strips
    }

    pub fn overflow(&mut self, span: &Span, fault: impl Into<String>, hint: &str) {
        self.problems
            .push(Diagnostic::error(Code::Overflow, span, fault, hint));
    }

    fn blocks(&mut self, blocks: &[Block], place: Place) -> Vec<Strip> {
        let mut strips: Vec<Strip> = Vec::new();
        let mut before: Option<&Kind> = None;
        // Where each block's strips start, since the last figure that took some beside it.
        let mut starts: Vec<usize> = Vec::new();
        for (i, block) in blocks.iter().enumerate() {
            if let Kind::Figures(pictures) = &block.kind
                && let ([picture], 0, false) = (&pictures[..], place.lists, place.boxed)
                && let Some((count, mut pair)) =
                    self.beside(&blocks[i - starts.len()..i], picture, place)
                && let Some(first) = strips.get(starts[starts.len() - count])
            {
                pair.follow(first.slot.gap, first.slot.join);
                strips.truncate(starts[starts.len() - count]);
                strips.push(pair);
                starts.clear();
                before = Some(&block.kind);
                continue;
            }
            starts.push(strips.len());
            let mut next = self.block(block, place);
            let is_lone = next.len() == 1 && matches!(block.kind, Kind::Paragraph(_));
            let ends_section = blocks
                .get(i + 1)
                .is_none_or(|after| matches!(after.kind, Kind::Heading(..)));
            let Some(first) = next.first_mut() else {
                continue;
            };
            if let (Some(before), Some(last)) = (before, strips.last()) {
                let (gap, join) = spacing(before, &block.kind, place);
                first.slot.gap = self.design.em * gap + self.box_edges(last, first);
                first.slot.join = if is_lone && ends_section {
                    Join::Bound
                } else {
                    join
                };
            }
            before = Some(&block.kind);
            strips.append(&mut next);
        }
        strips
    }

    fn block(&mut self, Block { kind, span }: &Block, place: Place) -> Vec<Strip> {
        match kind {
            Kind::Heading(level, runs) => self.heading(*level, runs, place, span),
            Kind::Paragraph(runs) => {
                let look = self.design.text(if place.boxed { 0.95 } else { 1.0 });
                self.paragraph(runs, &look, place.text, span)
            }
            Kind::Figures(pictures) => self.figures(pictures, place, span),
            Kind::List(first, items) => self.list(*first, items, place, span),
            Kind::Callout(blocks) => self.callout(blocks, place),
            Kind::Table(columns, rows) => self.table(columns, rows, place, span),
            Kind::Rule => vec![self.divider(place.text, span)],
            Kind::Components => self.components(place.wide, span),
        }
    }

    /// A box inside a box is only indented.
    fn callout(&mut self, blocks: &[Block], place: Place) -> Vec<Strip> {
        let (em, padding) = (self.design.em, self.design.padding());
        let mut strips = self.blocks(
            blocks,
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
                .for_each(|strip| strip.follow(Length::ZERO, Join::Tight));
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

/// The space between two blocks, in ems, and how they hold together.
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
