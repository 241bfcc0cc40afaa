//! Finds the elements of a template's source, which an XML parser cannot read while Jinja is in it.

use std::ops::Range;

use punchboard_base::diagnostic::{Span, line_after};

use crate::jinja::prepare::{copy_tag, is_statement};

/// An element, with its places as byte offsets in the source.
pub struct Element<'s> {
    /// The name as written, with any prefix.
    pub name: &'s str,
    pub attributes: Vec<Attribute<'s>>,
    pub start_tag: Range<usize>,
    /// The end tag, which is empty for `<a/>`. It is `None` if the element is never closed.
    pub end_tag: Option<Range<usize>>,
    /// The index of the element that holds this one.
    pub parent: Option<usize>,
}

/// An attribute. Anything else in a start tag, such as a Jinja statement, is one without a name.
pub struct Attribute<'s> {
    pub name: &'s str,
    /// The text between the quotes, still escaped.
    pub value: &'s str,
    pub range: Range<usize>,
}

impl<'s> Element<'s> {
    /// The name without its prefix.
    pub fn kind(&self) -> &'s str {
        self.name.rsplit(':').next().unwrap_or(self.name)
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute<'s>> {
        self.attributes.iter().find(|known| known.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    /// The offset just after the element, or after its start tag if it is never closed.
    pub fn end(&self) -> usize {
        self.end_tag.as_ref().unwrap_or(&self.start_tag).end
    }
}

impl Attribute<'_> {
    pub fn name_range(&self) -> Range<usize> {
        self.range.start..self.range.start + self.name.len()
    }

    pub fn value_range(&self) -> Range<usize> {
        let closing_quote = self.range.end - 1;
        closing_quote - self.value.len()..closing_quote
    }
}

/// The elements that hold the one at `index`, from its parent outwards.
pub fn ancestors<'e, 's>(
    elements: &'e [Element<'s>],
    index: usize,
) -> impl Iterator<Item = &'e Element<'s>> {
    std::iter::successors(elements[index].parent, |at| elements[*at].parent).map(|at| &elements[at])
}

/// The indices of all the elements inside the one at `index`.
pub fn descendants(elements: &[Element], index: usize) -> Range<usize> {
    let end = elements[index].end();
    index + 1..elements.partition_point(|element| element.start_tag.start < end)
}

/// The span of a range of the source, as far as it lies on its first line.
pub fn span(path: &str, source: &str, range: Range<usize>) -> Span {
    let before = &source[..range.start];
    let column = range.start - before.rfind('\n').map_or(0, |at| at + 1);
    let length = source[range].lines().next().map_or(0, str::len);
    Span {
        columns: column as u32..(column + length) as u32,
        ..Span::line(path, line_after(before))
    }
}

pub fn has_jinja(text: &str) -> bool {
    ["{{", "{%", "{#"]
        .iter()
        .any(|opener| text.contains(opener))
}

/// All the elements, in the order in which they start.
pub fn elements(source: &str) -> Vec<Element<'_>> {
    let mut elements: Vec<Element> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut at = 0;
    while let Some(skipped) = source[at..].find(['<', '{']) {
        at += skipped;
        let rest = &source[at..];
        if let Some(length) = jinja_length(rest).or_else(|| unparsed_length(rest)) {
            at += length;
        } else if let Some(after) = rest.strip_prefix("</") {
            let (name, end) = (leading_name(after), at + length_through(rest, ">"));
            let mut nearby = open.iter().rev().take(punchboard_base::limits::SVG_DEPTH);
            // The branches of a Jinja `if` may open an element twice, and close it once.
            if let Some(unclosed) = nearby.position(|index| elements[*index].name == name) {
                let depth = open.len() - 1 - unclosed;
                elements[open[depth]].end_tag = Some(at..end);
                open.truncate(depth);
            }
            at = end;
        } else if rest.starts_with('<') && !leading_name(&rest[1..]).is_empty() {
            let Some(element) = start_tag(source, at, open.last().copied()) else {
                break;
            };
            at = element.start_tag.end;
            if element.end_tag.is_none() {
                open.push(elements.len());
            }
            elements.push(element);
        } else {
            at += 1;
        }
    }
    elements
}

/// Reads the start tag at an offset. It is `None` if the source ends inside the tag.
fn start_tag(source: &str, start: usize, parent: Option<usize>) -> Option<Element<'_>> {
    let name = leading_name(&source[start + 1..]);
    let mut attributes = Vec::new();
    let mut at = start + 1 + name.len();
    loop {
        let rest = source[at..].trim_start();
        at = source.len() - rest.len();
        if let Some(closer) = ["/>", ">"].iter().find(|closer| rest.starts_with(**closer)) {
            let end = at + closer.len();
            return Some(Element {
                name,
                attributes,
                start_tag: start..end,
                end_tag: (*closer == "/>").then_some(end..end),
                parent,
            });
        }
        let attribute = attribute(source, at)?;
        at = attribute.range.end;
        attributes.push(attribute);
    }
}

fn attribute(source: &str, start: usize) -> Option<Attribute<'_>> {
    let rest = &source[start..];
    let name = leading_name(rest);
    let quoted = rest[name.len()..]
        .trim_start()
        .strip_prefix('=')
        .map(str::trim_start)
        .filter(|quoted| quoted.starts_with(['"', '\'']));
    let Some(quoted) = quoted else {
        let other = name.len().max(rest.chars().next()?.len_utf8());
        return Some(Attribute {
            name: "",
            value: "",
            range: start..start + jinja_length(rest).unwrap_or(other),
        });
    };
    let (quote, inside) = (char::from(quoted.as_bytes()[0]), &quoted[1..]);
    let mut length = 0;
    loop {
        length += inside[length..].find([quote, '{'])?;
        if inside[length..].starts_with(quote) {
            break;
        }
        length += jinja_length(&inside[length..]).unwrap_or(1);
    }
    Some(Attribute {
        name,
        value: &inside[..length],
        range: start..source.len() - inside.len() + length + 1,
    })
}

fn leading_name(text: &str) -> &str {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, ':' | '-' | '_' | '.');
    &text[..text.find(|c| !is_in_name(c)).unwrap_or(text.len())]
}

/// The length of the Jinja tag, comment or raw block at the start of a text.
fn jinja_length(text: &str) -> Option<usize> {
    match text.get(..2)? {
        "{%" if is_statement(text, "raw") => Some(length_through(text, "endraw")),
        "{{" | "{%" => Some(text.len() - copy_tag(text, &mut String::new()).len()),
        "{#" => text.find("#}").map(|at| at + 2),
        _ => None,
    }
}

/// The length of the XML comment or CDATA section at the start of a text.
fn unparsed_length(text: &str) -> Option<usize> {
    let (_, closer) = [("<!--", "-->"), ("<![CDATA[", "]]>")]
        .into_iter()
        .find(|(opener, _)| text.starts_with(opener))?;
    Some(length_through(text, closer))
}

fn length_through(text: &str, closer: &str) -> usize {
    text.find(closer).map_or(text.len(), |at| at + closer.len())
}
