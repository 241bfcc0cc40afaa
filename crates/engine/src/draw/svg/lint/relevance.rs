//! Decides whether a finding can change the print.

use roxmltree::Node;

use super::Linter;
use crate::draw::svg::support::{Finding, Scope};
use crate::draw::svg::{css, style, xml};

/// Elements that are drawn only where something names them.
const DEFINITIONS: [&str; 8] = [
    "symbol",
    "clipPath",
    "mask",
    "pattern",
    "marker",
    "filter",
    "linearGradient",
    "radialGradient",
];

impl<'a> Linter<'_, 'a, '_> {
    /// Whether a finding about this element can change the print.
    pub(super) fn matters(&self, finding: &Finding, node: Node<'a, 'a>) -> bool {
        let inherited = |node, name| css::inherited(node, &self.svg.sheet, name);
        let is_set = |node, name| inherited(node, name).is_some_and(|value| value != "none");
        let is_text = |node: &Node| {
            let is_in_text = |outer| matches!(xml::name(outer), "text" | "flowRoot");
            node.is_element() && node.ancestors().any(is_in_text)
        };
        let mut texts = node.descendants().filter(is_text);
        let is_in_scope = match finding.scope {
            Scope::Everything => true,
            Scope::Nothing => false,
            Scope::Root => node.parent_element().is_none(),
            Scope::BelowRoot => node.parent_element().is_some(),
            Scope::Clones => xml::name(node) == "use",
            Scope::Stroke => node.descendants().any(|inner| is_set(inner, "stroke")),
            Scope::Text => texts.next().is_some(),
            Scope::Decoration => texts.any(|text| {
                let is_decorated =
                    is_set(text, "text-decoration") || is_set(text, "text-decoration-line");
                is_decorated && inherited(text, "fill") != finding.value.as_deref()
            }),
            Scope::VariedFont => texts.any(|text| {
                let axes = finding.value.as_deref().unwrap_or_default();
                !only_repeats_weight(axes, inherited(text, "font-weight"))
            }),
        };
        is_in_scope && self.is_shown(node)
    }

    /// Whether an element is drawn where it stands, or lies in something that is named elsewhere.
    fn is_shown(&self, node: Node<'a, 'a>) -> bool {
        for outer in node.ancestors().filter(Node::is_element) {
            let declared = style::declared(outer, &self.svg.sheet);
            let name = xml::name(outer);
            let is_definition = DEFINITIONS.contains(&name);
            if style::value(&declared, "display") == Some("none") && !is_definition {
                return false;
            }
            if outer.attribute("id").is_some_and(|id| self.is_named(id)) {
                return true;
            }
            if is_definition || name == "defs" {
                return false;
            }
        }
        true
    }

    fn is_named(&self, id: &str) -> bool {
        let names = self.named_ids.get_or_init(|| {
            let after_signs = self.svg.source.split('#').skip(1);
            let names = after_signs.filter_map(|rest| rest.split([')', '"', '\'', '&']).next());
            names.collect()
        });
        names.contains(id)
    }
}

/// Whether a font's axes, such as `'wght' 700`, say only what `font-weight` says.
fn only_repeats_weight(axes: &str, weight: Option<&str>) -> bool {
    let weight = match weight {
        None | Some("normal") => "400",
        Some("bold") => "700",
        Some(number) => number,
    };
    axes.replace(['"', '\'', ' '], "") == format!("wght{weight}")
}
