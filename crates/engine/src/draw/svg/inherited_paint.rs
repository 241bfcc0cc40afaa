//! The paint that a linked SVG inherits from the text or the `use` element that shows it.

use std::borrow::Cow;

use roxmltree::Node;
use simplecss::StyleSheet;

use super::edits::Edits;
use super::{css, xml};

/// Properties and their values. What the linked file says for itself wins over them.
#[derive(Debug, Default)]
pub struct InheritedPaint(Vec<(&'static str, String)>);

impl InheritedPaint {
    /// For an icon, `currentColor` is the colour that its text is filled with.
    pub fn of_text<'a>(node: Node<'a, 'a>, sheet: &StyleSheet<'a>) -> Self {
        let is_colour = |value: &&str| value.parse::<svgtypes::Color>().is_ok();
        let colour = ["fill", "color"]
            .into_iter()
            .find_map(|name| css::inherited(node, sheet, name).filter(is_colour));
        Self(Vec::from_iter(colour.map(|value| ("color", value.into()))))
    }

    /// A `use` hands down its paint, except for gradients and patterns, which are in its own file.
    pub fn of_use<'a>(node: Node<'a, 'a>, sheet: &StyleSheet<'a>) -> Self {
        let property = |name| {
            let value =
                css::inherited(node, sheet, name).filter(|value| !value.contains("url("))?;
            Some((name, value.to_owned()))
        };
        let names = ["color", "fill", "stroke", "stroke-width"];
        Self(names.into_iter().filter_map(property).collect())
    }

    /// Text that is equal only for equal paint.
    pub fn key(&self) -> String {
        let parts = self
            .0
            .iter()
            .flat_map(|(name, value)| [name, ":", value, ";"]);
        parts.collect()
    }

    /// An SVG with this paint on its root.
    pub fn applied_to<'t>(&self, svg: &'t str) -> Cow<'t, str> {
        if self.0.is_empty() {
            return svg.into();
        }
        let markup = svg.trim_start();
        let Ok(document) = xml::parse(markup) else {
            return svg.into();
        };
        let (mut edits, root) = (Edits::of(&document), document.root_element());
        for (name, value) in self.0.iter().filter(|(name, _)| !root.has_attribute(*name)) {
            edits.set_attribute(root, name, value);
        }
        format!("{}{}", &svg[..svg.len() - markup.len()], edits.apply()).into()
    }
}
