//! Writes the elements that stand for a text in the skeleton.

use std::fmt::Write;

use punchboard_base::diagnostic::Span;
use punchboard_base::xml::{SVG_NAMESPACE, escape};
use punchboard_layout::text::placed::Placed;
use punchboard_render::svg::path_data;
use punchboard_scene::node;
use roxmltree::Node;

use super::TextElement;
use super::runs::{GlyphRun, outline};
use crate::draw::svg::prepare::Preparer;
use crate::draw::svg::skeleton::{Insert, PLACEHOLDER};
use crate::draw::svg::style::Declared;

/// The properties that colour glyphs, which usvg resolves.
pub const PAINT: [&str; 14] = [
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-miterlimit",
    "stroke-dasharray",
    "stroke-dashoffset",
    "paint-order",
    "color",
    "visibility",
    "opacity",
];
/// The properties that act on a text as a whole.
const EFFECTS: [&str; 6] = [
    "clip-path",
    "mask",
    "filter",
    "mix-blend-mode",
    "transform",
    "transform-origin",
];
/// Undoes what a style sheet says about the kinds of element that stand in for text.
const STYLE_RESET: &str = "fill:inherit;fill-opacity:inherit;stroke:inherit;stroke-width:inherit;\
    stroke-opacity:inherit;stroke-dasharray:inherit;opacity:1;filter:none;marker:none;";

/// Those of an element's properties that are among `names`, as CSS.
pub fn css(declared: &Declared, names: &[&str]) -> String {
    let mut css = String::new();
    for (name, value) in declared {
        if names.contains(name) && !value.is_empty() {
            css.extend([name, ":", &escape(value), ";"]);
        }
    }
    css
}

impl<'a> Preparer<'a, '_> {
    /// Keeps the element, with an id by which its origin is found again.
    pub(super) fn leave_to_usvg(&mut self, node: Node<'a, 'a>, origin: Option<Span>) {
        let id = match node.attribute("id") {
            Some(id) => id.to_owned(),
            None => {
                let id = format!("{PLACEHOLDER}text-{}", self.origins.len());
                if let Some(first) = node.attributes().next() {
                    let at = first.range().start;
                    self.replace(at..at, format!("id=\"{id}\" "));
                }
                id
            }
        };
        self.origins.extend(origin.map(|origin| (id, origin)));
    }

    /// Fills a placeholder for each icon and each stretch of one paint, and gives their elements.
    ///
    /// These are all alike, so that cards share a skeleton, unless usvg needs the true shapes.
    pub(super) fn placeholders(
        &mut self,
        element: &TextElement,
        placed: Vec<Placed>,
        origin: Option<&Span>,
    ) -> String {
        let (content, turn) = (&element.setting.content, element.style.writing_mode.turn());
        let needs_shapes = self.needs_shapes(element);
        let mut markup = String::with_capacity(128);
        let mut placed = placed.into_iter().peekable();
        while let Some(first) = placed.next() {
            let first = match first {
                Placed::Glyphs(glyphs) => glyphs,
                Placed::Picture(mut icon) => {
                    if let Some(turn) = turn {
                        icon = node::Node::moved(turn, vec![icon]);
                    }
                    markup += &self.icon_placeholder(icon, needs_shapes);
                    continue;
                }
            };
            let paint = &content.paints[first.format];
            let mut runs = Vec::with_capacity(placed.len() + 1);
            let mut next = Some(first);
            while let Some(glyphs) = next {
                let format = &content.formats[glyphs.format];
                let decoration = &content.paints[glyphs.format].decoration;
                let mut run = GlyphRun::new(glyphs, format, decoration, turn);
                run.text.origin = origin.cloned();
                runs.push(run);
                next = placed.next_if_map(|next| match next {
                    Placed::Glyphs(run) if content.paints[run.format].css == paint.css => Ok(run),
                    other => Err(other),
                });
            }
            let shape = match needs_shapes || paint.uses_paint_server {
                true => outline(&runs),
                false => None,
            };
            let data = shape.map_or_else(|| "M0 0h1v1z".to_owned(), |shape| path_data(&shape));
            let (index, reset, css) = (self.inserts.len(), self.style_reset(), &paint.css);
            let _ = write!(
                markup,
                r#"<path id="{PLACEHOLDER}{index}" d="{data}" style="{reset}{css}"/>"#
            );
            self.inserts.push(Insert::Runs(runs));
        }
        markup
    }

    /// Whether usvg may have to draw or measure the glyphs, for a filter, a mask or a clip.
    pub(super) fn needs_shapes(&self, element: &TextElement) -> bool {
        let TextElement { node, style, .. } = element;
        let may_be_used_under_filter = self.has.uses
            && self.has.filters
            && node.ancestors().any(|outer| outer.has_attribute("id"));
        element.is_definition()
            || style.is_filtered_or_masked
            || may_be_used_under_filter
            || self.is_copied(*node)
            || (style.clipped && self.has.relative_clips)
    }

    /// The group that takes the element's place, with its id, paint and effects.
    pub(super) fn text_group(&self, element: &TextElement, inside: &str) -> String {
        let TextElement { node, declared, .. } = element;
        let mut markup = String::with_capacity(inside.len() + 128) + "<g";
        let tag = self.source[node.range()].trim_start_matches('<');
        let has_prefix = !tag.starts_with(node.tag_name().name());
        if has_prefix {
            let _ = write!(markup, r#" xmlns="{SVG_NAMESPACE}""#);
        }
        for name in ["id", "transform", "systemLanguage"] {
            if let Some(value) = node.attribute(name) {
                let _ = write!(markup, r#" {name}="{}""#, escape(value));
            }
        }
        let (paint, effects) = (css(declared, &PAINT), css(declared, &EFFECTS));
        let reset = self.style_reset();
        let _ = write!(markup, r#" style="{reset}{paint}{effects}">{inside}</g>"#);
        markup
    }

    fn style_reset(&self) -> &'static str {
        if self.sheet.rules.is_empty() {
            "marker:none;"
        } else {
            STYLE_RESET
        }
    }
}
