//! Finds the attributes whose values matter to nothing but usvg and the linter.

use std::ops::Range;

use roxmltree::{Attribute, Node};

use crate::draw::svg::prepare::Preparer;
use crate::draw::svg::{css, lint, support, xml};

/// The elements that pass no style on to text, if they have no children.
const SHAPES: [&str; 8] = [
    "rect", "circle", "ellipse", "line", "polygon", "polyline", "path", "stop",
];
const MEASURES: [&str; 15] = [
    "x",
    "y",
    "width",
    "height",
    "cx",
    "cy",
    "r",
    "rx",
    "ry",
    "x1",
    "y1",
    "x2",
    "y2",
    "offset",
    "transform",
];
/// These count towards the limit on paths, once for each time that they are drawn.
const OUTLINES: [&str; 2] = ["d", "points"];
/// These can hide a fault or show it.
const PAINT: [&str; 9] = [
    "style",
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-opacity",
    "stroke-width",
    "stroke-dasharray",
    "stop-color",
    "opacity",
];

/// An attribute that can be given another value in the skeleton alone.
pub struct ChangeableAttribute {
    /// Where its value stands in the document.
    pub range: Range<usize>,
    /// Where its value starts in the skeleton.
    pub in_skeleton: usize,
    element: &'static str,
    name: &'static str,
}

impl ChangeableAttribute {
    /// Whether a value, as it is written, names no element and needs no warning and no rewriting.
    pub fn accepts(&self, value: &str) -> bool {
        let is_plain = |byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'&' | b'<');
        let is_sound = || match self.name {
            "style" => lint::is_sound_style(value) && !value.contains("filter"),
            name => matches!(
                support::check_attribute(self.element, name, value),
                Ok(None)
            ),
        };
        value.bytes().all(is_plain)
            && !value
                .as_bytes()
                .windows(3)
                .any(|word| word.eq_ignore_ascii_case(b"url"))
            && is_sound()
            && css::is_plain_attribute(self.name, value)
    }
}

impl<'a> Preparer<'a, '_> {
    /// The changeable attributes, once all edits are made. `has_hidden_faults` says that the linter
    /// found some that cannot change the print.
    pub(in crate::draw::svg) fn changeable_attributes(
        &self,
        has_hidden_faults: bool,
    ) -> Vec<ChangeableAttribute> {
        let mut names = MEASURES.to_vec();
        if !self.has.uses && !self.has.holders {
            names.extend(OUTLINES);
        }
        if !has_hidden_faults {
            names.extend(PAINT);
        }
        let mut found = Vec::new();
        for node in self.document.descendants().filter(Node::is_element) {
            let (element, names) = match SHAPES.into_iter().find(|name| *name == xml::name(node)) {
                _ if self.frames.contains(&node.id()) => continue,
                Some(shape) if node.first_element_child().is_none() => (shape, &names[..]),
                None if xml::name(node) == "g" => ("g", &["transform"][..]),
                _ => continue,
            };
            let attributes = node.attributes();
            found.extend(
                attributes.filter_map(|attribute| self.changeable(attribute, element, names)),
            );
        }
        found
    }

    fn changeable(
        &self,
        attribute: Attribute,
        element: &'static str,
        names: &[&'static str],
    ) -> Option<ChangeableAttribute> {
        let name = names
            .iter()
            .find(|name| **name == attribute.name() && attribute.namespace().is_none())?;
        let range = attribute.range_value();
        let is_as_written = range.start > self.document.root_element().range().start
            && self.source.get(range.clone()) == Some(attribute.value());
        let changeable = ChangeableAttribute {
            in_skeleton: self.edits.offset_after(&range)?,
            range,
            element,
            name,
        };
        (is_as_written && changeable.accepts(attribute.value())).then_some(changeable)
    }
}
