//! Draws a template's output without parsing it, where it differs from an earlier one only in
//! words and in the attributes of shapes.
//!
//! The result is the very scene that parsing gives. Whatever might need a diagnostic is left to the
//! parser.

mod attributes;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use punchboard_base::digest::Digest;
use punchboard_base::limits;
use punchboard_scene::node::Node;

use self::attributes::ChangeableAttribute;
use super::skeleton::{Insert, Skeleton};
use super::text::RefillableText;
use super::viewport::{Target, Viewport};
use super::{Svg, xml};
use crate::draw::Painter;

/// How many outputs of one template are kept, for those whose elements differ from card to card.
const MOST_KEPT: usize = 16;
/// A longer document might hold more text than is allowed.
const LONGEST: usize = limits::TEXT_BYTES;

/// The first outputs of one template that differ in their markup.
#[derive(Default)]
pub struct KnownOutputs([OnceLock<Box<KnownMarkup>>; MOST_KEPT]);

/// A document that was drawn without a problem, and the places where another may differ from it.
pub(super) struct KnownMarkup {
    pub source: String,
    /// In the order of the source.
    pub blanks: Vec<Blank>,
    pub skeleton: Skeleton,
    pub inserts: Vec<Insert>,
    pub viewport: Viewport,
    pub lightens: bool,
}

/// A stretch of a document that another may fill in otherwise.
pub enum Blank {
    Words(Box<RefillableText>),
    Attribute(ChangeableAttribute),
}

impl Blank {
    pub fn range(&self) -> &Range<usize> {
        match self {
            Self::Words(text) => &text.range,
            Self::Attribute(attribute) => &attribute.range,
        }
    }
}

impl Painter {
    /// What is known of the template that gave this text. There is none at the template's first use.
    pub(super) fn known_outputs(&self, svg: &Svg) -> Option<Arc<KnownOutputs>> {
        let Target::Piece { trim, bleed } = svg.target else {
            return None;
        };
        if !svg.is_template || svg.shows_pieces || svg.text.len() > LONGEST {
            return None;
        }
        let lengths = [trim.w, trim.h, bleed].map(|length| length.to_mm().to_le_bytes());
        let key = Digest::of(svg.file.path.as_bytes()).and(lengths.as_flattened());
        self.known_outputs.get(key).or_else(|| {
            let outputs = self
                .known_outputs
                .recurs(key)
                .then(Arc::<KnownOutputs>::default)?;
            let cost = MOST_KEPT * 4 * svg.text.len();
            self.known_outputs.put(key, outputs.clone(), cost);
            Some(outputs)
        })
    }
}

impl KnownOutputs {
    /// The first that the text matches, and what the text has in each blank where they differ.
    pub(super) fn find<'t>(&self, text: &'t str) -> Option<Match<'_, 't>> {
        let mut kept = self.0.iter().map_while(OnceLock::get);
        kept.find_map(|known| {
            Some(Match {
                known,
                changes: known.changes(text)?,
            })
        })
    }

    pub(super) fn has_room(&self) -> bool {
        self.0[MOST_KEPT - 1].get().is_none()
    }

    pub(super) fn keep(&self, known: KnownMarkup) {
        let mut known = Box::new(known);
        for place in &self.0 {
            match place.set(known) {
                Ok(()) => return,
                Err(refused) => known = refused,
            }
        }
    }
}

impl KnownMarkup {
    fn changes<'t>(&self, text: &'t str) -> Option<Vec<(&Blank, &'t str)>> {
        let (own, other) = (self.source.as_bytes(), text.as_bytes());
        let (mut own_at, mut other_at, mut blanks) = (0, 0, self.blanks.iter());
        let mut changes = Vec::with_capacity(8);
        loop {
            let same = shared_start(&own[own_at..], &other[other_at..]);
            if (own_at + same, other_at + same) == (own.len(), other.len()) {
                return Some(changes);
            }
            let differs_at = own_at + same;
            let blank = blanks.find(|blank| blank.range().end >= differs_at)?;
            let range = blank.range();
            if range.start > differs_at {
                return None;
            }
            // What ends a blank is a quote or the `<` of an end tag, and cannot be in it.
            let start = other_at + (range.start - own_at);
            let end = start + memchr::memchr(own[range.end], &other[start..])?;
            let value = &text[start..end];
            // A text without words has no placeholder, so its skeleton is another.
            if matches!(blank, Blank::Words(_)) && value.trim_ascii_start().is_empty() {
                return None;
            }
            changes.push((blank, value));
            (own_at, other_at) = (range.end, end);
        }
    }
}

/// A document that differs from a known one only in its blanks.
pub(super) struct Match<'k, 't> {
    pub known: &'k KnownMarkup,
    changes: Vec<(&'k Blank, &'t str)>,
}

impl Match<'_, '_> {
    /// Its nodes, in the units of its viewBox. There are none if it has to be parsed after all.
    pub fn nodes(&self, painter: &Painter) -> Option<Vec<Node>> {
        let KnownMarkup {
            skeleton,
            inserts,
            viewport,
            ..
        } = self.known;
        let mut refilled = Vec::with_capacity(self.changes.len());
        let (mut text, mut copied) = (String::with_capacity(skeleton.text.len() + 64), 0);
        for &(blank, value) in &self.changes {
            match blank {
                Blank::Words(element) => {
                    let runs = element.set(&xml::plain_characters(value)?, &painter.typesetter)?;
                    refilled.push((element.insert, runs));
                }
                Blank::Attribute(attribute) if attribute.accepts(value) => {
                    text.extend([&skeleton.text[copied..attribute.in_skeleton], value]);
                    copied = attribute.in_skeleton + attribute.range.len();
                }
                Blank::Attribute(_) => return None,
            }
        }
        text += &skeleton.text[copied..];
        let parts = skeleton
            .parts_of(&text, painter, viewport.transform, inserts)
            .ok()?;
        Some(parts.filled(
            |index| match refilled.iter().position(|(insert, _)| *insert == index) {
                Some(at) => Some(Insert::Runs(refilled.swap_remove(at).1)),
                None => inserts.get(index).cloned(),
            },
        ))
    }
}

/// How many bytes at their starts are the same.
fn shared_start(one: &[u8], other: &[u8]) -> usize {
    const STEP: usize = 16;
    let steps = one
        .as_chunks::<STEP>()
        .0
        .iter()
        .zip(other.as_chunks::<STEP>().0);
    let whole = STEP * steps.take_while(|(a, b)| a == b).count();
    let rest = one[whole..].iter().zip(&other[whole..]);
    whole + rest.take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests;
