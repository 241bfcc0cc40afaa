//! Changes to an SVG's text that leave every line at its number, so that diagnostics stay true.

use std::ops::Range;

use punchboard_base::xml::escape;
use roxmltree::{Attribute, Document, Node};

use super::xml;

#[derive(Clone)]
pub struct Edits<'a> {
    source: &'a str,
    /// The range of the root element. What lies before it comes from an entity, and is not edited.
    root: Range<usize>,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub fn of(document: &Document<'a>) -> Self {
        Self {
            source: document.input_text(),
            root: document.root_element().range(),
            changes: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn replace(&mut self, range: Range<usize>, with: impl Into<String>) {
        if range.start >= self.root.start {
            self.changes.push((range, with.into()));
        }
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Adds text after an element, ahead of anything that is inserted before the next one.
    pub fn append(&mut self, node: Node, text: impl Into<String>) {
        let end = node.range().end;
        self.replace(end - 1..end, format!(">{}", text.into()));
    }

    /// Gives an attribute a value, whether or not the element has that attribute.
    pub fn set_attribute(&mut self, node: Node, name: &str, value: &str) {
        let markup = format!("{name}=\"{}\"", escape(value));
        match plain_attribute(node, name) {
            Some(attribute) => self.replace(attribute.range(), markup),
            None => self.insert(xml::tag_name_range(node).end, format!(" {markup}")),
        }
    }

    pub fn remove_attribute(&mut self, node: Node, name: &str) {
        if let Some(attribute) = plain_attribute(node, name) {
            self.replace(attribute.range(), "");
        }
    }

    /// Changes an element's name, and keeps its prefix.
    pub fn rename(&mut self, node: Node, name: &str) {
        for range in xml::local_name_ranges(node) {
            self.replace(range, name);
        }
    }

    /// The text with the changes made. A change inside an earlier one is dropped.
    pub fn apply(mut self) -> String {
        let line_breaks = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.changes
            .sort_by_key(|(range, _)| (range.start, !range.is_empty()));
        let mut text = String::with_capacity(self.source.len());
        let mut copied = 0;
        for (range, with) in &self.changes {
            let Some(between) = self.source.get(copied..range.start) else {
                continue;
            };
            text.extend([between, with]);
            let lost = line_breaks(&self.source[range.clone()]).saturating_sub(line_breaks(with));
            text.extend(std::iter::repeat_n('\n', lost));
            copied = range.end;
        }
        text + &self.source[copied..]
    }
}

fn plain_attribute<'a, 'i>(node: Node<'a, 'i>, name: &str) -> Option<Attribute<'a, 'i>> {
    node.attributes()
        .find(|attribute| attribute.namespace().is_none() && attribute.name() == name)
}
