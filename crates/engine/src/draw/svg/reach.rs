//! Refuses a drawing whose numbers are too large for a file, and finds the one to blame.

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::limits;
use punchboard_scene::node::Node;
use punchboard_scene::reach;
use roxmltree::Document;

use super::Svg;
use crate::draw::Painter;

/// The attributes whose digits are no lengths or factors.
const NOT_MEASURES: [&str; 4] = ["id", "href", "class", "data-at"];

pub fn is_within_limit(nodes: &[Node]) -> bool {
    reach::of(nodes) <= limits::REACH.to_scene()
}

impl Painter {
    /// The nodes of an SVG, or an error and no nodes if they reach too far.
    pub(super) fn within_reach(
        &self,
        nodes: Vec<Node>,
        svg: &Svg,
        document: &Document,
        problems: &mut Diagnostics,
    ) -> Vec<Node> {
        if is_within_limit(&nodes) {
            return nodes;
        }
        let (path, kilometres) = (&svg.file.path, limits::REACH.to_mm() / 1e6);
        let fault = format!("part of {path} lies more than {kilometres} km from its corner");
        let (span, hint) = match largest_number(document) {
            Some(Number { text, name, at, .. }) => (
                self.origin(svg, document.text_pos_at(at).row),
                format!("correct the `{text}` in `{name}`, or whatever scales it"),
            ),
            None => (
                Span::line(path.clone(), 1),
                "look for a huge number in it".into(),
            ),
        };
        problems.push(Diagnostic::error(Code::Limit, &span, fault, hint));
        Vec::new()
    }
}

/// A number in an attribute.
struct Number<'d> {
    size: f64,
    text: &'d str,
    /// The attribute's name, and where it starts in the document.
    name: &'d str,
    at: usize,
}

fn largest_number<'d>(document: &'d Document) -> Option<Number<'d>> {
    let attributes = document.descendants().flat_map(|node| node.attributes());
    let measures = attributes.filter(|attribute| {
        attribute.namespace().is_none() && !NOT_MEASURES.contains(&attribute.name())
    });
    let numbers = measures.flat_map(|attribute| {
        numerals(attribute.value()).filter_map(move |text| {
            Some(Number {
                size: text.parse::<f64>().ok()?.abs(),
                text,
                name: attribute.name(),
                at: attribute.range().start,
            })
        })
    });
    numbers.max_by(|a, b| a.size.total_cmp(&b.size))
}

/// The stretches of a value that may be numbers, leaving out colours and references.
fn numerals(value: &str) -> impl Iterator<Item = &str> {
    let words = value.split([' ', ',', ';', ':', '(', ')', '\n']);
    let words = words.filter(|word| !word.starts_with('#'));
    words.flat_map(|word| word.split(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)))
}
