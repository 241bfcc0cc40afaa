//! Splits a skeleton into small documents that draw the same when laid over each other.
//!
//! Cards that differ in one colour then share every layer but one, which is parsed and embedded
//! once.

use punchboard_base::xml::SVG_NAMESPACE;
use roxmltree::{Document, Node};
use rustc_hash::FxHashSet;

use super::xml::Ids;
use super::{style, xml};

/// A skeleton of less weight is parsed faster than it is split.
const WORTH_SPLITTING: usize = 3000;
/// An element of more weight is a layer of its own, or is split in turn.
const LARGE: usize = 1000;
/// The weight of an element without path data.
const ELEMENT: usize = 25;
/// Small elements in one layer. Counting them, not their bytes, keeps the layers alike from card to
/// card.
const RUN: usize = 16;
/// How many times its own weight the layers may take, with the definitions that each one repeats.
const MOST_GROWTH: usize = 4;

/// The elements that draw where they stand.
const DRAWN: [&str; 14] = [
    "g", "a", "svg", "switch", "use", "path", "rect", "circle", "ellipse", "line", "polygon",
    "polyline", "image", "text",
];

/// The layers from the bottom up; none if the skeleton is best left whole.
pub fn split(skeleton: &str) -> Option<Vec<String>> {
    let tags = memchr::memchr_iter(b'<', skeleton.as_bytes()).count();
    if skeleton.len() + ELEMENT * tags < WORTH_SPLITTING && !skeleton.contains("filter") {
        return None;
    }
    let document = xml::parse(skeleton).ok()?;
    let (root, weights) = (document.root_element(), weights(&document));
    let whole = weights[root.id().get_usize()];
    if whole < WORTH_SPLITTING {
        return None;
    }
    let mut splitter = Splitter {
        ids: xml::ids(&document),
        sheet: simplecss::StyleSheet::new(),
        styles: String::new(),
        runs: Vec::new(),
        weights,
    };
    for node in document.descendants().filter(Node::is_element) {
        if !can_be_copied(node, root, &splitter.ids) {
            return None;
        }
        if xml::name(node) == "style" {
            for css in node.children().filter_map(|text| text.text()) {
                if selects_by_position(css) {
                    return None;
                }
                splitter.sheet.parse_more(css);
            }
            splitter.styles += source(node);
        }
    }
    if !splitter.passes_through(root) {
        return None;
    }
    splitter.divide(root);
    if splitter.runs.len() < 2 {
        return None;
    }
    let mut weight_left = MOST_GROWTH * whole;
    let mut layers = Vec::new();
    for run in &splitter.runs {
        let (layer, weight) = splitter.layer(root, run);
        weight_left = weight_left.checked_sub(weight)?;
        layers.push(layer);
    }
    Some(layers)
}

/// Whether an element means the same when its text is copied into a layer.
fn can_be_copied(node: Node, root: Node, ids: &Ids) -> bool {
    // Elements that come from an entity have no text of their own to copy.
    if !root.range().contains(&node.range().start) {
        return false;
    }
    // Which of two different elements with one id is meant depends on their order.
    let first_with_id = node.attribute("id").and_then(|id| ids.get(id));
    first_with_id.is_none_or(|first| *first == node || source(*first) == source(node))
}

/// Whether a style sheet may select by siblings or parents, which differ in a layer.
fn selects_by_position(css: &str) -> bool {
    css.contains(['+', '>']) || css.contains("first-child")
}

/// How much work each node is with all that it holds, by its place in the document: about its
/// attributes' bytes.
///
/// Kits of format 1 know a face by its layers, so comments, spacing and names must not count.
fn weights(document: &Document) -> Vec<usize> {
    let mut weights = vec![0; document.descendants().count()];
    for node in document
        .descendants()
        .rev()
        .filter(|node| !xml::name(*node).is_empty())
    {
        let own = node.attributes().map(|attribute| match attribute.name() {
            "filter" => WORTH_SPLITTING,
            "style" if attribute.value().contains("filter:url") => WORTH_SPLITTING,
            "d" | "points" | "style" => attribute.value().len(),
            _ => 0,
        });
        let at = node.id().get_usize();
        weights[at] += own.sum::<usize>() + ELEMENT;
        let weight = weights[at];
        if let Some(parent) = node.parent() {
            weights[parent.id().get_usize()] += weight;
        }
    }
    weights
}

struct Splitter<'a> {
    weights: Vec<usize>,
    ids: Ids<'a>,
    sheet: simplecss::StyleSheet<'a>,
    styles: String,
    /// The siblings that make each layer.
    runs: Vec<Vec<Node<'a, 'a>>>,
}

impl<'a> Splitter<'a> {
    fn divide(&mut self, parent: Node<'a, 'a>) {
        let mut run = Vec::new();
        for child in parent
            .children()
            .filter(|child| DRAWN.contains(&xml::name(*child)))
        {
            let is_costly = self.weights[child.id().get_usize()] > LARGE;
            if is_costly || run.len() == RUN {
                self.add_run(std::mem::take(&mut run));
            }
            if !is_costly {
                run.push(child);
            } else if xml::name(child) == "g" && self.passes_through(child) {
                self.divide(child);
            } else {
                self.runs.push(vec![child]);
            }
        }
        self.add_run(run);
    }

    fn add_run(&mut self, run: Vec<Node<'a, 'a>>) {
        if !run.is_empty() {
            self.runs.push(run);
        }
    }

    /// Whether a container does the same to its children one by one as to all together.
    fn passes_through(&self, node: Node<'a, 'a>) -> bool {
        style::declared(node, &self.sheet)
            .iter()
            .all(|(name, value)| match *name {
                "opacity" => *value == "1",
                "clip-path" | "mask" | "filter" => *value == "none",
                "mix-blend-mode" => *value == "normal",
                "isolation" | "transform-box" | "background-color" => false,
                _ => true,
            })
    }

    /// A document of these siblings, inside their ancestors and after all that they name; and its
    /// weight.
    fn layer(&self, root: Node<'a, 'a>, run: &[Node<'a, 'a>]) -> (String, usize) {
        let mut body = String::new();
        in_context(&mut body, run);
        let mut layer = root.document().input_text()[..root.range().start].to_owned();
        layer.extend([start_tag(root), &self.styles]);
        let (mut seen, mut named) = (FxHashSet::default(), Vec::new());
        let mut unread = vec![layer.as_str(), &body];
        while let Some(text) = unread.pop() {
            for node in names(text)
                .filter_map(|id| self.ids.get(id))
                .filter(|node| seen.insert(node.id()))
            {
                named.push(*node);
                unread.extend(
                    node.ancestors()
                        .skip(1)
                        .filter(Node::is_element)
                        .map(start_tag)
                        .chain([source(*node)]),
                );
            }
        }
        let is_held = |node: &Node| {
            node.ancestors()
                .skip(1)
                .any(|outer| seen.contains(&outer.id()))
        };
        named.retain(|node| *node != root && !is_held(node));
        named.sort_by_key(|node| node.range().start);
        layer += &format!("<defs xmlns=\"{}\">", SVG_NAMESPACE);
        named
            .iter()
            .for_each(|node| in_context(&mut layer, &[*node]));
        layer.extend(["</defs>", &body, end_tag(root)]);
        (
            layer,
            run.iter()
                .chain(&named)
                .map(|node| self.weights[node.id().get_usize()])
                .sum(),
        )
    }
}

/// Writes siblings inside their ancestors below the root, from which they inherit.
fn in_context(out: &mut String, siblings: &[Node]) {
    let ancestors: Vec<_> = siblings[0]
        .ancestors()
        .skip(1)
        .filter(|node| node.parent_element().is_some())
        .collect();
    for ancestor in ancestors.iter().rev() {
        // An ancestor stands here only in part, so a `use` must find the whole one, which comes
        // first.
        out.push_str(start_tag(*ancestor));
    }
    out.extend(siblings.iter().map(|node| source(*node)));
    out.extend(ancestors.iter().map(|ancestor| end_tag(*ancestor)));
}

/// Whatever follows a `#`, among which are all the ids that the text names.
fn names(text: &str) -> impl Iterator<Item = &str> {
    memchr::memchr_iter(b'#', text.as_bytes())
        .map(|at| {
            let rest = &text[at + 1..];
            &rest[..rest
                .find([')', '"', '\'', '&', ';', '<'])
                .unwrap_or(rest.len())]
        })
        .map(str::trim_end)
}

fn source<'a>(node: Node<'_, 'a>) -> &'a str {
    &node.document().input_text()[node.range()]
}

fn start_tag<'a>(node: Node<'_, 'a>) -> &'a str {
    &source(node)[..xml::tag_length(source(node).as_bytes())]
}

fn end_tag<'a>(node: Node<'_, 'a>) -> &'a str {
    &source(node)[source(node).rfind('<').unwrap_or(0)..]
}
