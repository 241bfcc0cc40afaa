//! The text of a template that is a plain drawing.

use std::ops::Range;

use punchboard_engine::draw::svg::xml;
use roxmltree::{Document, Node};

use crate::refusal::Refusal;

pub struct Template {
    /// Exactly the file's characters, with its line ends and any byte order mark.
    pub text: String,
}

/// A range of the text, and what takes its place.
pub type Splice = (Range<usize>, String);

impl Template {
    /// Gives none for a template that is a program, or that is not well-formed UTF-8 XML.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(bytes).ok()?.to_owned();
        let document = xml::parse(&text).ok()?;
        // An element that comes from an entity is written before the root.
        let start = document.root_element().range().start;
        let is_in_place = elements(&document).all(|node| node.range().start >= start);
        (is_in_place && !text.contains("{%")).then_some(Self { text })
    }

    pub fn parse(&self) -> Result<Document<'_>, Refusal> {
        let broken = |_| Refusal::failed("that change would break the template's XML");
        xml::parse(&self.text).map_err(broken)
    }

    /// Makes changes that do not overlap. Those at one offset are made in the order given.
    pub fn splice(&mut self, mut splices: Vec<Splice>) {
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        for (range, text) in splices.into_iter().rev() {
            self.text.replace_range(range, &text);
        }
    }

    /// The first part that starts at this offset or after it.
    pub fn part_from(&self, offset: usize) -> Result<usize, Refusal> {
        let place = elements(&self.parse()?).position(|node| node.range().start >= offset);
        place.ok_or_else(Refusal::missing)
    }
}

pub fn elements<'a>(document: &'a Document<'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(Node::is_element)
}

pub fn element<'a>(document: &'a Document<'a>, part: usize) -> Result<Node<'a, 'a>, Refusal> {
    let missing = || Refusal::wrong("the template has no such part");
    elements(document).nth(part).ok_or_else(missing)
}

pub fn part_of(node: Node) -> usize {
    let all = node.document().descendants().filter(Node::is_element);
    all.take_while(|other| *other != node).count()
}

pub fn by_id<'a>(document: &'a Document<'a>, id: &str) -> Option<Node<'a, 'a>> {
    elements(document).find(|node| node.attribute("id") == Some(id))
}

/// `stem`, or else the first of `stem-2` and so on that is no element's id and is not `taken`.
pub fn unused_id(document: &Document, stem: &str, taken: &[String]) -> String {
    let is_used = |id: &String| {
        let mut all = document.descendants();
        taken.contains(id) || all.any(|node| node.attribute("id") == Some(id))
    };
    let (mut id, mut number) = (stem.to_owned(), 1);
    while is_used(&id) {
        number += 1;
        id = format!("{stem}-{number}");
    }
    id
}

/// The line break and the indent before an offset, or all the white space if it has no break.
pub fn space_before(text: &str, offset: usize) -> &str {
    let space = &text[text[..offset].trim_end().len()..offset];
    let start = space.rfind("\r\n").or(space.rfind('\n'));
    &space[start.unwrap_or(0)..]
}

/// A number as a template writes it.
pub fn number(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}
