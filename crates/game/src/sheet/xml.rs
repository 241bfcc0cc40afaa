//! Reads the XML of a workbook one node at a time, without building a tree.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::grid::Fault;

/// How many levels of elements a workbook's XML may have.
const MOST_LEVELS: usize = 100;

/// An element's opening tag. Names are compared without their prefixes.
pub struct Tag<'a>(BytesStart<'a>);

impl Tag<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    /// The values of the attributes that have this name, whatever their prefixes.
    pub fn all<'t>(&'t self, name: &str) -> impl Iterator<Item = Cow<'t, str>> {
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        attributes
            .map_while(Result::ok)
            .filter(move |attribute| attribute.key.local_name().into_inner() == name)
            .filter_map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0).ok())
    }

    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.all(name).next()
    }

    pub fn parsed<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    /// An attribute that is a truth value.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| matches!(&*value, "1" | "true"))
    }
}

pub enum Node<'a> {
    Element(Tag<'a>),
    Text(Cow<'a, str>),
}

pub struct Xml<'a> {
    reader: Reader<&'a [u8]>,
    /// How many elements are open.
    pub depth: usize,
    /// Whether the last element closed itself, as `<c/>` does.
    was_empty_element: bool,
}

impl<'a> Xml<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            reader: Reader::from_str(text),
            depth: 0,
            was_empty_element: false,
        }
    }

    /// The next node at any level inside the element that was opened at `depth`, or none at the
    /// end of that element.
    pub fn node(&mut self, depth: usize) -> Result<Option<Node<'a>>, Fault> {
        if std::mem::take(&mut self.was_empty_element) {
            self.depth -= 1;
        }
        while self.depth >= depth {
            let event = self.reader.read_event().map_err(Fault::damaged)?;
            self.was_empty_element = matches!(event, Event::Empty(_));
            let node = match event {
                Event::Start(_) if self.depth >= MOST_LEVELS => {
                    return Err(Fault::limit(1, MOST_LEVELS, "levels of XML"));
                }
                Event::Start(tag) | Event::Empty(tag) => {
                    self.depth += 1;
                    Node::Element(Tag(tag))
                }
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    continue;
                }
                Event::Text(text) => Node::Text(text.xml10_content()),
                Event::CData(text) => Node::Text(text.xml10_content()),
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", &*name);
                    let text = escape::unescape(&entity).map_err(Fault::damaged)?;
                    Node::Text(text.into_owned().into())
                }
                Event::Eof if self.depth == 0 => break,
                Event::Eof => return Err(Fault::damaged("it is cut short")),
                _ => continue,
            };
            return Ok(Some(node));
        }
        Ok(None)
    }

    /// Like [`Self::node`], but passes over text.
    pub fn element(&mut self, depth: usize) -> Result<Option<Tag<'a>>, Fault> {
        while let Some(node) = self.node(depth)? {
            if let Node::Element(tag) = node {
                return Ok(Some(tag));
            }
        }
        Ok(None)
    }

    /// The text of the element that was just opened, which is read to its end.
    pub fn text(&mut self) -> Result<Cow<'a, str>, Fault> {
        let (depth, mut all) = (self.depth, Cow::Borrowed(""));
        while let Some(node) = self.node(depth)? {
            if let Node::Text(text) = node {
                all += text;
            }
        }
        Ok(all)
    }
}
