//! Picks one drawing out of a sheet of them, for a link such as `art.svg#wood`.

use punchboard_base::diagnostic::suggest;
use roxmltree::{Document, Node, NodeId};
use rustc_hash::FxHashSet;
use simplecss::StyleSheet;
use tiny_skia::NonZeroRect;

use super::css::{self, syntax};
use super::edits::Edits;
use super::viewport::{StatedSide, Target, Viewport, view_box};
use super::xml;
use crate::draw::bitmap::PIXEL;

const SHAPES: [&str; 7] = [
    "path", "rect", "circle", "ellipse", "line", "polygon", "polyline",
];
const OTHER_DRAWINGS: [&str; 10] = [
    "g", "a", "switch", "svg", "symbol", "view", "use", "image", "text", "flowRoot",
];
/// Where Inkscape, Illustrator and Affinity keep the name that an object has in their panels.
const LABELS: [(&str, &str); 3] = [
    ("http://www.inkscape.org/namespaces/inkscape", "label"),
    ("", "data-name"),
    ("http://www.serif.com/", "id"),
];

/// A sheet that draws only one of its drawings. Its lines keep their numbers.
pub struct Picked {
    pub text: String,
    /// For a drawing that has no viewBox of its own, a sheet whose paint shows what to crop it to.
    /// Shapes with neither fill nor stroke are painted there, since designers use them as frames.
    pub text_to_measure: Option<String>,
    /// How many of the sheet's user units make a millimetre.
    pub units_per_mm: f32,
    /// The `preserveAspectRatio` of a drawing that has a viewBox of its own.
    pub aspect_ratio: Option<String>,
}

/// The drawing of this name. The error is a hint.
pub fn pick<'a>(document: &'a Document<'a>, name: &str) -> Result<Picked, String> {
    let drawing = find(document, name)?;
    let own_view = view_box(drawing).filter(|_| matches!(xml::name(drawing), "symbol" | "svg"));
    let sheet = Viewport::of(document.root_element(), Target::Own { unit: PIXEL });
    let pixels_per_mm = (1.0 / PIXEL.to_mm()) as f32;
    let whole = |edits: Edits| Picked {
        text: edits.apply(),
        text_to_measure: None,
        units_per_mm: pixels_per_mm,
        aspect_ratio: drawing.attribute("preserveAspectRatio").map(Into::into),
    };
    if drawing.parent_element().is_none() {
        return Ok(whole(Edits::of(document)));
    }
    if let Some(view) = view_box(drawing).filter(|_| xml::name(drawing) == "view") {
        let mut edits = Edits::of(document);
        set_view(&mut edits, document.root_element(), view);
        return Ok(whole(edits));
    }
    let mut edits = isolate(drawing, own_view);
    if own_view.is_some() {
        return Ok(whole(edits));
    }
    let text = edits.clone().apply();
    paint_frames(&mut edits, drawing);
    Ok(Picked {
        text,
        text_to_measure: Some(edits.apply()),
        units_per_mm: sheet.map_or(pixels_per_mm, |sheet| 1.0 / sheet.transform.sx),
        aspect_ratio: None,
    })
}

fn is_drawing(node: &Node) -> bool {
    let name = xml::name(*node);
    SHAPES.contains(&name) || OTHER_DRAWINGS.contains(&name)
}

fn labels<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = &'a str> {
    let is_label = |attribute: &roxmltree::Attribute| {
        LABELS.contains(&(attribute.namespace().unwrap_or_default(), attribute.name()))
    };
    node.attributes()
        .filter(is_label)
        .map(|label| label.value())
}

fn id<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    let mut plain = node.attributes().filter(|a| a.namespace().is_none());
    plain.find(|a| a.name() == "id").map(|id| id.value())
}

/// The drawing with this id, or else with this label.
fn find<'a>(document: &'a Document<'a>, name: &str) -> Result<Node<'a, 'a>, String> {
    let drawings = || document.descendants().filter(is_drawing);
    let found = drawings()
        .find(|node| id(*node) == Some(name))
        .or_else(|| drawings().find(|node| labels(*node).any(|label| label == name)));
    found.ok_or_else(|| {
        let names = drawings().flat_map(|node| id(node).into_iter().chain(labels(node)));
        suggest(name, names).unwrap_or("give that id to a group, a symbol or a shape".into())
    })
}

/// The edits that leave only this drawing showing, inside the layers that it inherits from.
fn isolate<'a>(drawing: Node<'a, 'a>, own_view: Option<NonZeroRect>) -> Edits<'a> {
    let (document, kind) = (drawing.document(), xml::name(drawing));
    let (mut edits, root) = (Edits::of(document), document.root_element());
    let needed = needed_by(drawing);
    let is_cloned = kind == "symbol" || own_view.is_some();
    for node in drawing.ancestors().filter(Node::is_element) {
        // Sheets for the web hide all of their drawings, and designers hide layers.
        let is_unclipped = node == drawing && kind == "symbol" && own_view.is_none();
        let overflow = if is_unclipped {
            "overflow:visible;"
        } else {
            ""
        };
        let style = node.attribute("style").unwrap_or_default();
        let shown = format!("{style};{overflow}display:inline!important");
        edits.set_attribute(node, "style", shown.trim_start_matches(';'));
        if node == drawing {
            continue;
        }
        for sibling in node.children().filter(Node::is_element) {
            if !drawing.ancestors().any(|outer| outer == sibling) {
                set_aside(&mut edits, sibling, &needed);
            }
        }
        if node != root && (is_cloned || !matches!(xml::name(node), "g" | "svg")) {
            edits.rename(node, "g");
        }
        if own_view.is_some() {
            for name in ["transform", "clip-path", "mask"] {
                edits.remove_attribute(node, name);
            }
        }
    }
    if is_cloned {
        show_by_use(&mut edits, drawing, own_view);
    }
    let has_size =
        StatedSide::of(root, "width").is_some() && StatedSide::of(root, "height").is_some();
    let any_view = NonZeroRect::from_xywh(0.0, 0.0, 100.0, 100.0);
    let view = match own_view {
        Some(view) => NonZeroRect::from_xywh(0.0, 0.0, view.width(), view.height()),
        None => any_view.filter(|_| view_box(root).is_none() && !has_size),
    };
    if let Some(view) = view {
        set_view(&mut edits, root, view);
    }
    edits
}

/// A symbol is drawn only through a `use`, which also gives a viewBox its size.
fn show_by_use(edits: &mut Edits, drawing: Node, own_view: Option<NonZeroRect>) {
    const ID: &str = "punchboard-picked";
    let size = own_view.map_or(String::new(), |view| {
        format!(r#" width="{}" height="{}""#, view.width(), view.height())
    });
    let (defs, clone) = (tag_like(drawing, "defs"), tag_like(drawing, "use"));
    let id = punchboard_base::xml::escape(drawing.attribute("id").unwrap_or(ID));
    edits.insert(drawing.range().start, format!("<{defs}>"));
    if !drawing.has_attribute("id") {
        edits.set_attribute(drawing, "id", ID);
    }
    edits.remove_attribute(drawing, "x");
    edits.remove_attribute(drawing, "y");
    edits.append(
        drawing,
        format!(r##"</{defs}><{clone} href="#{id}"{size}/>"##),
    );
}

/// An element's name with the prefix that `node` has.
fn tag_like(node: Node, name: &str) -> String {
    let tag = &node.document().input_text()[xml::tag_name_range(node)];
    format!("{}{name}", &tag[..tag.len() - node.tag_name().name().len()])
}

fn set_view(edits: &mut Edits, root: Node, view: NonZeroRect) {
    let (x, y, width, height) = (view.x(), view.y(), view.width(), view.height());
    edits.set_attribute(root, "viewBox", &format!("{x} {y} {width} {height}"));
    edits.remove_attribute(root, "width");
    edits.remove_attribute(root, "height");
}

/// The style sheets, and all that a drawing and its layers name, directly or not.
fn needed_by<'a>(drawing: Node<'a, 'a>) -> FxHashSet<NodeId> {
    let document = drawing.document();
    let ids = xml::ids(document);
    let sheets = document.descendants().filter(|n| xml::name(*n) == "style");
    let mut unread: Vec<_> = sheets.chain([drawing]).collect();
    let mut needed: FxHashSet<_> = unread.iter().map(Node::id).collect();
    while let Some(next) = unread.pop() {
        for node in next.descendants().chain(next.ancestors()) {
            let values = node.attributes().map(|attribute| attribute.value());
            let text = node.text().filter(|_| node.is_text());
            let link = xml::href(node).and_then(|link| link.value().trim().strip_prefix('#'));
            let names = values
                .chain(text)
                .flat_map(syntax::referenced_ids)
                .chain(link);
            let named = names.filter_map(|id| ids.get(id));
            unread.extend(named.filter(|named| needed.insert(named.id())));
        }
    }
    needed
}

/// Removes an element, but keeps the needed parts of it as definitions.
fn set_aside(edits: &mut Edits, node: Node, needed: &FxHashSet<NodeId>) {
    if !node.descendants().any(|inner| needed.contains(&inner.id())) {
        return edits.replace(node.range(), "");
    }
    let defs = tag_like(node, "defs");
    edits.insert(node.range().start, format!("<{defs}>"));
    if !needed.contains(&node.id()) {
        for child in node.children().filter(Node::is_element) {
            set_aside(edits, child, needed);
        }
    }
    edits.append(node, format!("</{defs}>"));
}

/// Gives a fill to the drawing's shapes that paint nothing.
fn paint_frames<'a>(edits: &mut Edits, drawing: Node<'a, 'a>) {
    let mut sheet = StyleSheet::new();
    let nodes = drawing.document().descendants();
    for style in nodes.filter(|node| xml::name(*node) == "style") {
        sheet.parse_more(style.text().unwrap_or_default());
    }
    let shapes = drawing.descendants().skip(1);
    for shape in shapes.filter(|node| SHAPES.contains(&xml::name(*node))) {
        let paint = |name| css::inherited(shape, &sheet, name);
        if paint("fill") == Some("none") && paint("stroke").is_none_or(|paint| paint == "none") {
            let style = shape.attribute("style").unwrap_or_default();
            let filled = format!("{style};fill:#000!important");
            edits.set_attribute(shape, "style", filled.trim_start_matches(';'));
        }
    }
}
