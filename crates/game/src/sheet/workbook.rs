//! What XLSX and ODS share: a zip of XML files that holds named sheets.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{Cursor, Read};

use punchboard_base::diagnostic::Code;
use punchboard_base::files::text::decode;
use punchboard_base::limits;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use zip::ZipArchive;

use super::grid::Fault;

/// Levels of elements in a workbook's XML.
const DEPTH: usize = 100;

pub fn damaged(why: impl Display) -> Fault {
    let hint = "open it in a spreadsheet program, and save it again as XLSX, ODS or CSV";
    Fault::new(
        Code::Syntax,
        1,
        format!("the workbook is damaged: {why}"),
        hint,
    )
}

/// One sheet of a workbook.
#[derive(Clone, Debug)]
pub struct Tab {
    pub name: String,
    pub hidden: bool,
}

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        ZipArchive::new(Cursor::new(bytes))
            .map(Self)
            .map_err(damaged)
    }

    fn find(&self, path: &str) -> Option<usize> {
        let same = |name: Cow<str>| name.replace('\\', "/").eq_ignore_ascii_case(path);
        self.0.file_names().position(|name| name.is_ok_and(same))
    }

    pub fn has(&self, path: &str) -> bool {
        self.find(path).is_some()
    }

    /// One file of the zip, as text.
    pub fn part(&mut self, path: &str) -> Result<String, Fault> {
        let index = self
            .find(path)
            .ok_or_else(|| damaged(format!("it has no {path}")))?;
        let file = self.0.by_index(index).map_err(damaged)?;
        let size = file.size();
        if size > limits::UNZIPPED_BYTES {
            return Err(Fault::limit(
                1,
                limits::UNZIPPED_BYTES / 1_000_000,
                "MB when unzipped",
            ));
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(damaged)?;
        if bytes.len() as u64 != size {
            return Err(damaged(format!("{path} is not of its stated size")));
        }
        String::from_utf8(bytes).or_else(|other| {
            decode(other.as_bytes(), None)
                .map(|decoded| decoded.text)
                .map_err(|flaw| damaged(flaw.fault))
        })
    }
}

/// An element's opening tag. Names are compared without their prefixes.
pub struct Tag<'a>(BytesStart<'a>);

impl Tag<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        let mut attributes = self.0.attributes();
        let mut readable = attributes.with_checks(false).map_while(Result::ok);
        let found = readable.find(|attribute| attribute.key.local_name().into_inner() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn parsed<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }
}

pub enum Node<'a> {
    Element(Tag<'a>),
    Text(Cow<'a, str>),
}

/// A walk through XML that builds no tree.
pub struct Xml<'a> {
    reader: Reader<&'a [u8]>,
    /// How many elements are open.
    pub depth: usize,
    closes_itself: bool,
}

impl<'a> Xml<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            reader: Reader::from_str(text),
            depth: 0,
            closes_itself: false,
        }
    }

    /// The next node at any level inside the element that was opened at `depth`; none at its end.
    pub fn node(&mut self, depth: usize) -> Result<Option<Node<'a>>, Fault> {
        self.depth -= usize::from(std::mem::take(&mut self.closes_itself));
        while self.depth >= depth {
            let event = self.reader.read_event().map_err(damaged)?;
            self.closes_itself = matches!(event, Event::Empty(_));
            return Ok(Some(match event {
                Event::Start(_) if self.depth >= DEPTH => {
                    return Err(Fault::limit(1, DEPTH, "levels of XML"));
                }
                Event::Start(tag) | Event::Empty(tag) => {
                    self.depth += 1;
                    Node::Element(Tag(tag))
                }
                Event::Text(text) => Node::Text(text.xml10_content()),
                Event::CData(text) => Node::Text(text.xml10_content()),
                Event::GeneralRef(name) => Node::Text(
                    escape::unescape(&format!("&{};", &*name))
                        .map_err(damaged)?
                        .into_owned()
                        .into(),
                ),
                Event::Eof if self.depth == 0 => break,
                Event::Eof => return Err(damaged("it is cut short")),
                other => {
                    self.depth = self
                        .depth
                        .saturating_sub(usize::from(matches!(other, Event::End(_))));
                    continue;
                }
            }));
        }
        Ok(None)
    }

    /// The same, for elements alone.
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
