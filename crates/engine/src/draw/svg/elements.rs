//! Cuts a light skeleton into its top elements, if none of them depends on another.
//!
//! Cards that differ in one shape then send only that shape through usvg. The cut is made on the
//! text, since parsing it would cost much of what is saved.

use memchr::{memchr, memmem};

use super::memo::PassedTexts;
use super::skeleton::PLACEHOLDER;
use super::xml::tag_length;

/// The bytes of the longest skeleton that is cut.
const LONGEST: usize = 6000;

static PLAIN_ROOTS: PassedTexts = PassedTexts::new();

pub struct Elements<'a> {
    /// The document through the root's start tag.
    pub start: &'a str,
    pub children: Vec<&'a str>,
    /// The document from the root's end tag on.
    end: &'a str,
}

impl<'a> Elements<'a> {
    /// The skeleton must be well-formed.
    pub fn of(skeleton: &'a str) -> Option<Self> {
        if skeleton.len() > LONGEST || may_name_an_element(skeleton) {
            return None;
        }
        let (mut start, mut children) = ("", Vec::with_capacity(16));
        let (mut at, mut child_start, mut depth) = (0, 0, 0);
        loop {
            at += memchr(b'<', &skeleton.as_bytes()[at..])?;
            let rest = &skeleton[at..];
            if rest.starts_with("<!--") {
                at += rest.find("-->")?;
                continue;
            }
            let tag = &rest[..tag_length(rest.as_bytes())];
            let name = tag.split([' ', '\t', '\r', '\n', '>']).next()?;
            let end = at + tag.len();
            match (depth, tag.as_bytes().get(1)?) {
                _ if name.ends_with("style") => return None,
                (0, b'?') => {}
                (_, b'!' | b'?') => return None,
                (0, _) => (start, depth) = (&skeleton[..end], 1),
                (1, b'/') => {
                    let elements = Self {
                        start,
                        children,
                        end: rest,
                    };
                    return elements.has_plain_root().then_some(elements);
                }
                (_, sign) => {
                    if depth == 1 {
                        child_start = at;
                    }
                    match sign {
                        b'/' => depth -= 1,
                        _ => depth += usize::from(!tag.ends_with("/>")),
                    }
                    if depth == 1 {
                        children.push(&skeleton[child_start..end]);
                    }
                }
            }
            at = end;
        }
    }

    /// A document with the same root, and this content.
    pub fn document(&self, content: &str) -> String {
        [self.start, content, self.end].concat()
    }

    /// Whether usvg leaves the root's children as they are, with no group or background.
    fn has_plain_root(&self) -> bool {
        PLAIN_ROOTS.passes(self.start, || {
            let tree = punchboard_render::svg::tree(&self.document(r#"<path d="M0 0h1v1z"/>"#));
            tree.is_some_and(|tree| matches!(tree.root().children(), [usvg::Node::Path(_)]))
        })
    }
}

/// Whether it has a reference other than to a picture, or an entity that could spell one.
fn may_name_an_element(skeleton: &str) -> bool {
    let is_picture = |at: usize| {
        let address = skeleton[at..].strip_prefix("href=\"");
        address.is_some_and(|address| address.starts_with(PLACEHOLDER))
    };
    skeleton.contains('&')
        || skeleton.contains("url")
        || !memmem::find_iter(skeleton.as_bytes(), "href").all(is_picture)
}
