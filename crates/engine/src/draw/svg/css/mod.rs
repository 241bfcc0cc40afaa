//! Reads the CSS that drawing programs write, which is more than usvg reads.

mod rewrite;
pub mod syntax;
mod values;
mod variables;

use std::borrow::Cow;

use roxmltree::Node;
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, Selector, StyleSheet};

pub use self::rewrite::{is_plain_attribute, plain_text};
pub use self::values::is_misread_colour;
pub use self::variables::uses_variable;
use super::style;

/// usvg lacks `:root`, so the root gets an attribute, whose selector is just as specific.
const ROOT_ATTRIBUTE: &str = "data-css-root";
const ROOT_SELECTOR: &str = "[data-css-root]";

/// The CSS of a `style` element, without its comments.
pub fn sheet_text<'a>(node: Node<'a, '_>) -> Cow<'a, str> {
    let mut texts = node.children().filter(Node::is_text).flat_map(|n| n.text());
    let first = texts.next().unwrap_or_default();
    let rest: String = texts.collect();
    if rest.is_empty() {
        return syntax::without_comments(first);
    }
    let whole = format!("{first}{rest}");
    syntax::without_comments(&whole).into_owned().into()
}

/// Whether usvg's tokeniser gets this declaration whole.
pub fn is_readable(name: &str, value: &str) -> bool {
    let css = format!("{name}:{value}");
    let first = DeclarationTokenizer::from(&*css).next();
    first.is_some_and(|read| read.name == name && read.value == value)
}

/// One selector, if it is of a kind that is matched.
pub fn selector(text: &str) -> Option<Selector<'_>> {
    match text {
        ":root" | "svg:root" => Selector::parse(ROOT_SELECTOR),
        _ => Selector::parse(text),
    }
}

pub fn matches(selector: &Selector, node: Node) -> bool {
    selector.matches(&Element(node))
}

/// The value that an element has for an inherited property, from itself or from an ancestor.
pub fn inherited<'a>(node: Node<'a, 'a>, sheet: &StyleSheet<'a>, name: &str) -> Option<&'a str> {
    node.ancestors().filter(Node::is_element).find_map(|node| {
        let value = style::value(&style::declared(node, sheet), name)?;
        (!matches!(value, "" | "inherit")).then_some(value)
    })
}

/// An element as selectors see it before the root has been given its attribute.
struct Element<'a, 'i>(Node<'a, 'i>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        if name == ROOT_ATTRIBUTE {
            return self.0.parent_element().is_none();
        }
        let value = self.0.attribute(name);
        value.is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
