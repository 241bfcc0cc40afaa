//! Measures what a document asks for, before anything follows its references.

use punchboard_base::limits;
use roxmltree::{Document, Node, NodeId};
use rustc_hash::FxHashSet;
use simplecss::StyleSheet;

use super::xml::{Ids, SvgError};
use super::{style, xml};

/// A holder is an element that has art of its own, and that another names with `url(#…)`.
pub const HOLDERS: [&str; 4] = ["pattern", "mask", "clipPath", "marker"];

/// Checks how much text these elements hold.
pub fn check_text(elements: &[Node]) -> Result<(), SvgError> {
    let texts = elements
        .iter()
        .filter(|node| xml::name(**node) != "image")
        .flat_map(Node::descendants);
    let letters = texts
        .filter(Node::is_text)
        .filter_map(|node| node.text())
        .map(|text| text.trim().len());
    if letters.sum::<usize>() > limits::TEXT_BYTES {
        return Err(SvgError::Limit(format!(
            "it has more than {} kB of text",
            limits::TEXT_BYTES / 1000
        )));
    }
    Ok(())
}

/// Checks the limits with every `use` and `url(#…)` replaced by what it shows.
pub fn check<'a>(
    document: &'a Document<'a>,
    ids: &Ids<'a>,
    sheet: &StyleSheet<'a>,
) -> Result<(), SvgError> {
    let mut rules = sheet.clone();
    rules.rules.retain(|rule| {
        rule.declarations
            .iter()
            .any(|declaration| declaration.value.contains("url("))
    });
    let mut counter = Counter {
        ids,
        rules,
        elements: 0,
        bytes: 0,
        counted_once: FxHashSet::default(),
        in_progress: Vec::new(),
    };
    counter.visit(document.root_element(), 0, &[])
}

/// A property that names a holder.
#[derive(Clone, Copy)]
struct Reference<'a> {
    property: &'a str,
    holder: Node<'a, 'a>,
}

/// Counts the elements and the path data that a document expands to.
struct Counter<'a, 'i> {
    ids: &'i Ids<'a>,
    /// The style rules that name other elements.
    rules: StyleSheet<'a>,
    elements: usize,
    bytes: usize,
    /// The holders that are made once, however many shapes outside other holders name them.
    counted_once: FxHashSet<NodeId>,
    /// The holders that are being measured.
    in_progress: Vec<NodeId>,
}

impl<'a> Counter<'a, '_> {
    fn visit(
        &mut self,
        node: Node<'a, 'a>,
        depth: usize,
        inherited: &[Reference<'a>],
    ) -> Result<(), SvgError> {
        let points = node
            .attribute("d")
            .or_else(|| node.attribute("points"))
            .unwrap_or_default();
        self.count(points.len(), depth)?;
        let name = xml::name(node);
        let link = xml::href(node).filter(|_| name == "use" || name == "pattern");
        let shown = link.and_then(|link| {
            self.ids
                .get(link.value().trim().strip_prefix('#')?)
                .copied()
        });
        let is_drawn = |child: &Node| child.is_element() && !HOLDERS.contains(&xml::name(*child));
        let mut inner = node.children().filter(is_drawn).chain(shown).peekable();
        let (mut passed_on, is_leaf) = (Vec::new(), inner.peek().is_none());
        for reference in self.references(node, inherited) {
            if is_leaf || matches!(reference.property, "mask" | "clip-path") {
                self.follow(reference, points, depth)?;
            } else {
                passed_on.push(reference);
            }
        }
        inner.try_for_each(|child| self.visit(child, depth + 1, &passed_on))
    }

    fn count(&mut self, bytes: usize, depth: usize) -> Result<(), SvgError> {
        (self.elements, self.bytes) = (self.elements + 1, self.bytes + bytes);
        if self.bytes > limits::PATH_BYTES {
            return Err(SvgError::Limit(format!(
                "it draws more than {} MB of paths",
                limits::PATH_BYTES / 1_000_000
            )));
        }
        if depth > limits::SVG_DEPTH {
            return Err(xml::too_deep());
        }
        if self.elements > limits::SVG_ELEMENTS {
            Err(xml::too_many())
        } else {
            Ok(())
        }
    }

    fn references(&self, node: Node<'a, 'a>, inherited: &[Reference<'a>]) -> Vec<Reference<'a>> {
        let mut references = inherited.to_vec();
        for (property, value) in style::declared(node, &self.rules) {
            references.retain(|earlier| earlier.property != property || value == "inherit");
            let id = value
                .strip_prefix("url(")
                .and_then(|rest| rest.split(')').next());
            let holder = id.and_then(|id| {
                self.ids
                    .get(id.trim_matches([' ', '"', '\'']).strip_prefix('#')?)
            });
            let holder = holder.filter(|holder| HOLDERS.contains(&xml::name(**holder)));
            references.extend(holder.map(|&holder| Reference { property, holder }));
        }
        references
    }

    /// Measures a holder as often as a shape with these `points` draws it.
    fn follow(
        &mut self,
        reference: Reference<'a>,
        points: &str,
        depth: usize,
    ) -> Result<(), SvgError> {
        let Reference { property, holder } = reference;
        let is_made_once =
            self.in_progress.is_empty() && matches!(xml::name(holder), "pattern" | "clipPath");
        // A holder that names itself is drawn without that reference.
        if self.in_progress.contains(&holder.id())
            || is_made_once && !self.counted_once.insert(holder.id())
        {
            return Ok(());
        }
        let at_each_point = matches!(property, "marker" | "marker-mid");
        let times = if at_each_point {
            svgtypes::PathParser::from(points).count()
        } else {
            1
        };
        let times = if times == 0 {
            svgtypes::PointsParser::from(points).count()
        } else {
            times
        };
        self.in_progress.push(holder.id());
        (0..times).try_for_each(|_| self.visit(holder, depth + 1, &[]))?;
        self.in_progress.pop();
        Ok(())
    }
}
