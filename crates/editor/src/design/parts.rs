//! What the page is told of a template's parts.

use punchboard_engine::draw::svg::xml;
use roxmltree::{Document, Node};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::template::elements;
use super::{geometry, properties};

/// The elements that hold parts.
const HOLDERS: [&str; 3] = ["svg", "g", "a"];
const LEAVES: [&str; 13] = [
    "text", "flowRoot", "image", "use", "rect", "circle", "ellipse", "line", "polyline", "polygon",
    "path", "switch", "svg",
];
/// The properties that the page shows, each with whether a part inherits it.
const PROPERTIES: [(&str, bool); 15] = [
    ("fill", true),
    ("stroke", true),
    ("stroke-width", true),
    ("font-family", true),
    ("font-size", true),
    ("font-weight", true),
    ("font-style", true),
    ("text-anchor", true),
    ("text-align", true),
    ("hyphens", true),
    ("opacity", false),
    ("display", false),
    ("inline-size", false),
    ("shape-inside", false),
    ("rx", false),
];
/// An attribute that is longer, such as an embedded picture, is left out.
const LONGEST_VALUE: usize = 2000;
const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

pub fn is_holder(node: Node) -> bool {
    let is_root = node.parent_element().is_none();
    HOLDERS.contains(&xml::name(node)) && (is_root || xml::name(node) != "svg")
}

/// Whether an element is drawn where it stands, and not from `defs` or as a piece of a text.
pub fn is_part(node: Node) -> bool {
    let mut outer = node.ancestors().skip(1).filter(Node::is_element);
    (is_holder(node) || LEAVES.contains(&xml::name(node))) && outer.all(is_holder)
}

/// The parts from the bottom up, with the root first.
pub fn describe(document: &Document) -> Value {
    let mut numbers = FxHashMap::default();
    let mut parts = Vec::new();
    for (part, node) in elements(document).enumerate() {
        if !is_part(node) {
            continue;
        }
        numbers.insert(node.id(), part);
        let is_text = matches!(xml::name(node), "text" | "flowRoot");
        parts.push(json!({
            "part": part,
            "parent": node.parent().and_then(|parent| numbers.get(&parent.id())),
            "tag": xml::name(node),
            "label": node.attribute((INKSCAPE, "label")),
            "isLayer": node.attribute((INKSCAPE, "groupmode")) == Some("layer"),
            "attributes": attributes(node),
            "style": style(node),
            "words": is_text.then(|| words(node)),
            "frame": geometry::frame_area(node),
            "span": geometry::wrapping_span(node),
        }));
    }
    parts.into()
}

fn attributes(node: Node) -> Map<String, Value> {
    let is_wanted = |name: &str| {
        name.starts_with("data-") || ["id", "href", "preserveAspectRatio"].contains(&name)
    };
    let wanted = node.attributes().filter(|attribute| {
        is_wanted(attribute.name()) && attribute.value().len() <= LONGEST_VALUE
    });
    let pair = wanted.map(|attribute| (attribute.name().into(), attribute.value().into()));
    pair.collect()
}

fn style(node: Node) -> Map<String, Value> {
    let pair = |(name, is_inherited): (&str, bool)| {
        let value = match is_inherited {
            true => properties::inherited(node, name),
            false => properties::own(node, name),
        };
        Some((name.into(), value?.into()))
    };
    PROPERTIES.into_iter().filter_map(pair).collect()
}

fn words(node: Node) -> String {
    let texts = node.descendants().filter(Node::is_text);
    let all: String = texts.filter_map(|text| text.text()).collect();
    all.split_whitespace().collect::<Vec<_>>().join(" ")
}
