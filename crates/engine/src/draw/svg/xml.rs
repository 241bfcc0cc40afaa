//! Parses an SVG's XML, within the limits.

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

/// How deep the tags nest, found without the recursion that a parser needs.
fn depth(text: &str) -> usize {
    let (mut depth, mut deepest, mut rest) = (0usize, 0, text.as_bytes());
    let after = |rest: &[u8], end: &[u8]| {
        memchr::memmem::find(rest, end).map_or(rest.len(), |at| at + end.len())
    };
    if memchr::memchr_iter(b'<', rest)
        .nth(limits::SVG_DEPTH)
        .is_none()
    {
        return 0;
    }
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

/// An upper bound on the text that a DOCTYPE's entities add.
fn expanded_bytes(text: &str) -> usize {
    let (mut sizes, mut total) = (FxHashMap::<&str, usize>::default(), 0);
    let cost = |text: &str, sizes: &FxHashMap<&str, usize>| {
        let names = text
            .split('&')
            .skip(1)
            .filter_map(|rest| rest.split_once(';'));
        names.fold(0usize, |sum, (name, _)| {
            sum.saturating_add(sizes.get(name).copied().unwrap_or(0))
        })
    };
    if memchr::memmem::find(text.as_bytes(), b"<!ENTITY").is_some() {
        // An entity may use later ones, and the parser follows ten levels of them.
        for _ in 0..10 {
            for declaration in text.split("<!ENTITY").skip(1) {
                let declaration = &declaration[..tag_length(declaration.as_bytes())];
                let name = declaration.split_whitespace().next().unwrap_or_default();
                sizes.insert(
                    name,
                    declaration.len().saturating_add(cost(declaration, &sizes)),
                );
            }
        }
        total = cost(text, &sizes);
    }
    total
}

/// Elements by their ids; the first of each id.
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
