//! Parses an SVG's XML, within the limits.

use std::borrow::Cow;
use std::ops::Range;

use punchboard_base::limits;
use punchboard_base::xml::SVG_NAMESPACE;
use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::FxHashMap;

const XLINK_NAMESPACE: &str = "http://www.w3.org/1999/xlink";

/// Why text is no usable SVG.
pub enum SvgError {
    /// What is wrong, and the line of the text.
    Syntax(String, u32),
    Limit(String),
}

pub fn parse(text: &str) -> Result<Document<'_>, SvgError> {
    if depth(text) > limits::SVG_DEPTH {
        return Err(too_deep());
    }
    if expanded_bytes(text) > limits::FILE_BYTES as usize {
        return Err(SvgError::Limit(format!(
            "its entities may expand to over {} MB",
            limits::FILE_BYTES / 1_000_000
        )));
    }
    // Text and comments are nodes too.
    let nodes_limit = 3 * limits::SVG_ELEMENTS as u32;
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => too_many(),
        roxmltree::Error::EntityReferenceLoop(_) => {
            SvgError::Limit("its entities nest too deeply".into())
        }
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            SvgError::Syntax(error.to_string(), text.trim_end().lines().count() as u32)
        }
        _ => SvgError::Syntax(
            error
                .to_string()
                .replace(&format!(" at {}", error.pos()), ""),
            error.pos().row,
        ),
    })?;
    match document.root_element().tag_name().name() {
        "svg" => Ok(document),
        other => Err(SvgError::Syntax(
            format!("it starts with <{other}>, not <svg>"),
            1,
        )),
    }
}

/// How to mend a [`SvgError::Syntax`].
pub fn remedy(why: &str) -> &'static str {
    let remedies = [
        ("prefix 'xlink'", "write `href` for `xlink:href`"),
        (
            "namespace prefix",
            "declare the prefix on the `svg` element, with xmlns:PREFIX=\"…\"",
        ),
        (
            "unknown entity",
            "type the character itself, or its number, as in `&#160;` for `&nbsp;`",
        ),
        (
            "root node",
            "a template is one <svg> element with a viewBox",
        ),
        (
            "not <svg>",
            "a template is one <svg> element with a viewBox",
        ),
        ("neither a viewBox", "give the `svg` element a viewBox"),
    ];
    let known = remedies.into_iter().find(|(words, _)| why.contains(words));
    known.map_or(
        "close every tag and quote, and write `&amp;` and `&lt;` for `&` and `<`",
        |(_, remedy)| remedy,
    )
}

pub fn too_deep() -> SvgError {
    SvgError::Limit(format!(
        "its elements nest more than {} deep",
        limits::SVG_DEPTH
    ))
}

pub fn too_many() -> SvgError {
    SvgError::Limit(format!(
        "it draws more than {} elements",
        limits::SVG_ELEMENTS
    ))
}

/// How deep the tags nest, or 0 if they are too few to pass the limit. The parser recurses, so this
/// is measured before it runs.
fn depth(text: &str) -> usize {
    let mut rest = text.as_bytes();
    let has_few_tags = memchr::memchr_iter(b'<', rest)
        .nth(limits::SVG_DEPTH)
        .is_none();
    if has_few_tags {
        return 0;
    }
    let after = |rest: &[u8], end: &[u8]| {
        memchr::memmem::find(rest, end).map_or(rest.len(), |at| at + end.len())
    };
    let (mut depth, mut deepest) = (0usize, 0);
    while let Some(at) = memchr::memchr(b'<', rest) {
        rest = &rest[at + 1..];
        match rest {
            [b'/', ..] => depth = depth.saturating_sub(1),
            [b'!', b'-', b'-', ..] => rest = &rest[after(rest, b"-->")..],
            [b'!', b'[', ..] => rest = &rest[after(rest, b"]]>")..],
            [b'!' | b'?', ..] => {}
            _ => depth += usize::from(!rest[..tag_length(rest)].ends_with(b"/>")),
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// The length of the tag at the start of the text, through its `>`.
pub fn tag_length(text: &[u8]) -> usize {
    let mut at = 0;
    while let Some(next) = memchr::memchr3(b'>', b'"', b'\'', &text[at..]) {
        let sign = text[at + next];
        at += next + 1;
        match memchr::memchr(sign, &text[at..]) {
            _ if sign == b'>' => return at,
            Some(closing) => at += closing + 1,
            None => break,
        }
    }
    text.len()
}

/// The characters that stand between two tags, unless it takes a parser to tell.
pub fn plain_characters(written: &str) -> Option<Cow<'_, str>> {
    const ESCAPES: [(&str, &str); 5] = [
        ("amp;", "&"),
        ("lt;", "<"),
        ("gt;", ">"),
        ("quot;", "\""),
        ("#39;", "'"),
    ];
    // This does not stop at the first find, so that it can look at many bytes at once.
    let has_other = written.bytes().fold(false, |found, byte| {
        found | ((byte < b' ') & (byte != b'\n') & (byte != b'\t')) | (byte == b'>')
    });
    if has_other || (!written.is_ascii() && written.contains(['\u{FFFE}', '\u{FFFF}'])) {
        return None;
    }
    let mut parts = written.split('&');
    let mut characters = Cow::from(parts.next()?);
    for part in parts {
        let unescaped = |(name, sign)| Some([sign, part.strip_prefix(name)?]);
        characters
            .to_mut()
            .extend(ESCAPES.into_iter().find_map(unescaped)?);
    }
    Some(characters)
}

/// An upper bound on the text that a DOCTYPE's entities add.
fn expanded_bytes(text: &str) -> usize {
    if memchr::memmem::find(text.as_bytes(), b"<!ENTITY").is_none() {
        return 0;
    }
    let added_to = |text: &str, sizes: &FxHashMap<&str, usize>| {
        let references = text
            .split('&')
            .skip(1)
            .filter_map(|rest| rest.split_once(';'));
        references
            .filter_map(|(name, _)| sizes.get(name).copied())
            .fold(0usize, usize::saturating_add)
    };
    let mut sizes = FxHashMap::default();
    // An entity may use later ones, and the parser follows ten levels of them.
    for _ in 0..10 {
        for declaration in text.split("<!ENTITY").skip(1) {
            let declaration = &declaration[..tag_length(declaration.as_bytes())];
            let name = declaration.split_whitespace().next().unwrap_or_default();
            let size = declaration
                .len()
                .saturating_add(added_to(declaration, &sizes));
            sizes.insert(name, size);
        }
    }
    added_to(text, &sizes)
}

/// Elements by their ids. Of several with one id, the first counts.
pub type Ids<'a> = FxHashMap<&'a str, Node<'a, 'a>>;

pub fn ids<'a>(document: &'a Document<'a>) -> Ids<'a> {
    let named = document
        .descendants()
        .rev()
        .filter_map(|node| Some((node.attribute("id")?, node)));
    named.collect()
}

/// The attribute that holds an element's link.
pub fn href<'a>(node: Node<'a, 'a>) -> Option<roxmltree::Attribute<'a, 'a>> {
    let find = |space| {
        node.attributes()
            .find(|a| a.name() == "href" && a.namespace() == space)
    };
    find(None).or_else(|| find(Some(XLINK_NAMESPACE)))
}

/// The name of an SVG element; empty for any other node.
pub fn name<'a>(node: Node<'a, 'a>) -> &'a str {
    let tag = node.tag_name();
    if tag.namespace().is_none_or(|space| space == SVG_NAMESPACE) {
        tag.name()
    } else {
        ""
    }
}

/// Where an element's name, with its prefix, stands in its start tag.
pub fn tag_name_range(node: Node) -> Range<usize> {
    let start = node.range().start + 1;
    let tag = &node.document().input_text()[start..];
    let length = tag.find(|c: char| c.is_whitespace() || c == '>' || c == '/');
    start..start + length.unwrap_or(0)
}

/// Where an element's name, without its prefix, stands in its start tag and in any end tag.
pub fn local_name_ranges(node: Node) -> impl Iterator<Item = Range<usize>> {
    let (whole, content) = (tag_name_range(node), content_range(node));
    let has_end_tag = content.end < node.range().end;
    let in_end_tag = has_end_tag.then(|| content.end + "</".len() + whole.len());
    let length = node.tag_name().name().len();
    let ends = [whole.end].into_iter().chain(in_end_tag);
    ends.map(move |end| end - length..end)
}

/// What lies between an element's tags.
pub fn content_range(node: Node) -> Range<usize> {
    let Range { start, end } = node.range();
    let markup = &node.document().input_text()[start..end];
    let start_tag = tag_length(markup.as_bytes());
    let end_tag = markup.rfind("</").filter(|at| *at >= start_tag);
    start + start_tag..end_tag.map_or(end, |at| start + at)
}
