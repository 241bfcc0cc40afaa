//! Reads and sets a part's attributes, its style properties and its words.

use punchboard_base::xml::escape;
use punchboard_engine::draw::svg::xml;
use roxmltree::{Attribute, Node};

use super::template::{Splice, Template, element, space_before};
use crate::refusal::Refusal;

/// The properties that drawing programs read only from `style`.
const STYLE_ONLY: [&str; 4] = ["inline-size", "shape-inside", "text-align", "line-height"];
/// The properties that a style sheet may set, and then wins over an attribute.
const STYLED: [&str; 10] = [
    "fill",
    "stroke",
    "stroke-width",
    "opacity",
    "display",
    "font-family",
    "font-size",
    "font-weight",
    "font-style",
    "text-anchor",
];

/// The value that an element gives a property in its `style` or as an attribute.
pub fn own<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    declared(node, name).or_else(|| node.attribute(name))
}

pub fn inherited<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.ancestors().find_map(|outer| own(outer, name))
}

fn declared<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let declarations = node.attribute("style")?.split(';');
    let mut values = declarations.filter_map(|declaration| value_of(declaration, name));
    values.next_back()
}

fn value_of<'d>(declaration: &'d str, name: &str) -> Option<&'d str> {
    let (property, value) = declaration.split_once(':')?;
    (property.trim() == name).then(|| value.trim())
}

/// Sets an attribute or a property wherever the part has it now, or removes it.
pub fn set(
    template: &mut Template,
    part: usize,
    name: &str,
    value: Option<&str>,
) -> Result<(), Refusal> {
    let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if !is_name || name.starts_with("on") || name.starts_with("xmlns") {
        return Err(Refusal::wrong(format!(
            "`{name}` is not a property that can be set"
        )));
    }
    let document = template.parse()?;
    let node = element(&document, part)?;
    let has_sheet = document
        .descendants()
        .any(|node| xml::name(node) == "style");
    let goes_in_style = declared(node, name).is_some()
        || STYLE_ONLY.contains(&name)
        || (has_sheet && STYLED.contains(&name));
    let mut splices = Vec::new();
    if goes_in_style {
        splices.extend(set_declaration(node, name, value));
    }
    if !goes_in_style || value.is_none() {
        splices.extend(set_attribute(node, name, value));
    }
    if xml::name(node) == "text" && STYLED.contains(&name) {
        splices.extend(repeats(node, name));
    }
    template.splice(splices);
    Ok(())
}

/// Drops a property from the spans that only repeat their text's, as Inkscape writes them.
fn repeats<'a>(text: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Splice> {
    let spans = text.descendants().skip(1);
    let repeating = spans.filter(move |span| {
        declared(*span, name).is_some() && declared(*span, name) == own(text, name)
    });
    repeating.filter_map(move |span| set_declaration(span, name, None))
}

fn set_declaration(node: Node, name: &str, value: Option<&str>) -> Option<Splice> {
    let style = node.attribute("style").unwrap_or_default();
    let mut new = value.map(|value| format!("{name}:{}", value.replace([';', '{', '}'], " ")));
    let mut declarations = Vec::new();
    for declaration in style
        .split(';')
        .filter(|written| !written.trim().is_empty())
    {
        match value_of(declaration, name) {
            Some(_) => declarations.extend(new.take()),
            None => declarations.push(declaration.to_owned()),
        }
    }
    declarations.extend(new);
    let style = (!declarations.is_empty()).then(|| declarations.join(";"));
    set_attribute(node, "style", style.as_deref())
}

pub fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<Attribute<'a, 'a>> {
    match name {
        "href" => xml::href(node),
        _ => node
            .attributes()
            .find(|known| known.name() == name && known.namespace().is_none()),
    }
}

fn set_attribute(node: Node, name: &str, value: Option<&str>) -> Option<Splice> {
    let text = node.document().input_text();
    let known = attribute(node, name);
    match (known, value) {
        (Some(known), Some(value)) if known.value() == value => None,
        (Some(known), Some(value)) => {
            let range = known.range();
            let quote = &text[range.end - 1..range.end];
            let start = range.start + text[range.clone()].find(quote)? + 1;
            let value = match quote {
                "'" => plain_text(value).replace('\'', "&apos;"),
                _ => plain_text(value),
            };
            Some((start..range.end - 1, value))
        }
        (Some(known), None) => {
            let range = known.range();
            Some((
                text[..range.start].trim_end().len()..range.end,
                String::new(),
            ))
        }
        (None, Some(value)) => {
            let last = node
                .attributes()
                .map(|known| known.range())
                .max_by_key(|range| range.end);
            let space = last
                .as_ref()
                .map_or(" ", |last| space_before(text, last.start));
            let at = last.map_or(xml::tag_name_range(node).end, |last| last.end);
            Some((at..at, format!(r#"{space}{name}="{}""#, plain_text(value))))
        }
        (None, None) => None,
    }
}

pub fn set_words(template: &mut Template, part: usize, words: &str) -> Result<(), Refusal> {
    let document = template.parse()?;
    let node = element(&document, part)?;
    if xml::name(node) != "text" {
        return Err(Refusal::failed(
            "only a text has words; edit this part in the code",
        ));
    }
    let lines: Vec<_> = words.lines().map(plain_text).collect();
    let splice = fill(only_span(node).unwrap_or(node), lines.join("&#10;"));
    template.splice(vec![splice]);
    Ok(())
}

/// The span that holds all of a text's words, with their place and style.
fn only_span<'a>(text: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
    let has_words =
        |node: &Node| node.is_text() && node.text().is_some_and(|t| !t.trim().is_empty());
    let mut runs = text.descendants().filter(has_words);
    let first = runs.next()?;
    runs.next().is_none().then(|| first.parent())?
}

/// Gives an element this content, even if it is written as one tag.
pub fn fill(node: Node, content: String) -> Splice {
    let (inside, whole) = (xml::content_range(node), node.range());
    if inside.end < whole.end {
        return (inside, content);
    }
    let name = &node.document().input_text()[xml::tag_name_range(node)];
    (
        whole.end - "/>".len()..whole.end,
        format!(">{content}</{name}>"),
    )
}

/// A user's text, which neither XML nor Jinja takes for markup.
pub fn plain_text(text: &str) -> String {
    let escaped = escape(text).replace("{{", "&#123;&#123;");
    escaped.replace("{%", "&#123;%").replace("{#", "&#123;#")
}
