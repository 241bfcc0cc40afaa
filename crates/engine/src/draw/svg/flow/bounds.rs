//! Measures the box of an element, without its stroke.

use std::cell::Cell;

use kurbo::{Affine, Rect, Shape as _, Size};
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::limits;
use roxmltree::{Node, NodeId};
use rustc_hash::FxHashMap;

use super::Flows;
use super::shapes::Geometry;
use crate::draw::svg::inherited_paint::InheritedPaint;
use crate::draw::svg::prepare::Preparer;
use crate::draw::svg::style::{self, Declared};
use crate::draw::svg::text::TextBlock;
use crate::draw::svg::text::measure::TextMeasures;
use crate::draw::svg::xml;

pub struct Measurer<'m, 'e, 'a, 'p> {
    preparer: &'m Preparer<'a, 'p>,
    texts: &'e FxHashMap<NodeId, TextBlock<'e, 'a>>,
    finished_flows: &'m FxHashMap<NodeId, Rect>,
    /// Whether texts without words and pictures without a file have boxes.
    counts_empty: bool,
    /// These two end the walk through a `use` or a clip that refers to itself.
    depth: Cell<usize>,
    visited: Cell<usize>,
}

impl<'e, 'a, 'p> Flows<'_, 'e, 'a, 'p> {
    pub(super) fn measurer(&self) -> Measurer<'_, 'e, 'a, 'p> {
        Measurer {
            preparer: self.preparer,
            texts: self.texts,
            finished_flows: &self.finished,
            counts_empty: false,
            depth: Cell::new(0),
            visited: Cell::new(0),
        }
    }
}

impl<'a> Measurer<'_, '_, 'a, '_> {
    pub fn with_empty_elements(self) -> Self {
        Self {
            counts_empty: true,
            ..self
        }
    }

    pub fn geometry(&self, node: Node<'a, 'a>) -> Geometry<'a> {
        Geometry {
            node,
            viewport: self.preparer.viewport,
        }
    }

    pub fn declared(&self, node: Node<'a, 'a>) -> Declared<'a> {
        style::declared(node, &self.preparer.sheet)
    }

    pub fn own_transform(&self, node: Node<'a, 'a>) -> Affine {
        transform(&self.declared(node))
    }

    /// From the coordinates inside an element to those of the document.
    pub fn to_page(&self, node: Node<'a, 'a>) -> Affine {
        let outwards = node.ancestors().filter(Node::is_element);
        outwards.fold(Affine::IDENTITY, |inner, outer| {
            self.own_transform(outer) * inner
        })
    }

    /// The box of what an element draws. `outer` applies after the element's own transform.
    pub fn bounds(&self, node: Node<'a, 'a>, outer: Affine) -> Option<Rect> {
        if !node.is_element() {
            return None;
        }
        let declared = self.declared(node);
        if style::value(&declared, "display") == Some("none") {
            return None;
        }
        self.clipped(node, &declared, outer)
    }

    pub fn even_if_hidden(&self, node: Node<'a, 'a>, outer: Affine) -> Option<Rect> {
        self.clipped(node, &self.declared(node), outer)
    }

    fn clipped(&self, node: Node<'a, 'a>, declared: &Declared<'a>, outer: Affine) -> Option<Rect> {
        self.visited.set(self.visited.get() + 1);
        if self.depth.get() > limits::SVG_DEPTH || self.visited.get() > limits::SVG_ELEMENTS {
            return None;
        }
        self.depth.set(self.depth.get() + 1);
        let inner = outer * transform(declared);
        let whole = self.unclipped(node, inner);
        let clip = self
            .clip(declared)
            .and_then(|clip| self.children(clip, inner * self.own_transform(clip)));
        self.depth.set(self.depth.get() - 1);
        whole.map(|whole| clip.map_or(whole, |clip| whole.intersect(clip)))
    }

    /// The `clipPath` of an element, unless it follows the element's box by itself.
    pub fn clip(&self, declared: &Declared<'a>) -> Option<Node<'a, 'a>> {
        let (_, link) = style::value(declared, "clip-path")?.split_once('#')?;
        let clip = *self
            .preparer
            .ids()
            .get(link.split([')', '"', '\'']).next()?)?;
        (clip.attribute("clipPathUnits") != Some("objectBoundingBox")).then_some(clip)
    }

    /// The box of an element's content, where `inner` is all of its transform.
    pub fn unclipped(&self, node: Node<'a, 'a>, inner: Affine) -> Option<Rect> {
        let own = match xml::name(node) {
            "g" | "a" | "switch" => match self.finished_flows.get(&node.id()) {
                Some(bounds) => *bounds,
                None => return self.children(node, inner),
            },
            "text" | "flowRoot" => {
                let block = self.texts.get(&node.id())?;
                if block.is_empty() && !self.counts_empty {
                    return None;
                }
                text_box(&block.measure(None))
            }
            "rect" | "svg" => self.geometry(node).rectangle()?,
            _ if is_picture(node) => self.picture(node)?,
            "use" => match self.symbol_box(node) {
                Some(bounds) => bounds,
                None => return self.used(node, inner),
            },
            _ => return Some((inner * self.geometry(node).outline()?).bounding_box()),
        };
        Some(inner.transform_rect_bbox(own))
    }

    fn children(&self, parent: Node<'a, 'a>, inner: Affine) -> Option<Rect> {
        let drawn = parent
            .children()
            .filter(|child| self.counts_empty || !super::is_sample(*child));
        drawn
            .filter_map(|child| self.bounds(child, inner))
            .reduce(|a, b| a.union(b))
    }

    fn picture(&self, node: Node<'a, 'a>) -> Option<Rect> {
        let href = xml::href(node).map_or("", |link| link.value().trim());
        let geometry = self.geometry(node);
        if href.is_empty() {
            return geometry.rectangle().filter(|_| self.counts_empty);
        }
        if let Some(rectangle) = geometry.rectangle() {
            return Some(rectangle);
        }
        // The picture's problems are reported where it is drawn.
        let (preparer, unreported) = (self.preparer, &mut Diagnostics::default());
        let linked = preparer.painter.link(
            href,
            &InheritedPaint::default(),
            preparer.svg,
            &preparer.span(node),
            unreported,
        )?;
        let natural = Size::new(linked.figure.size.w.to_mm(), linked.figure.size.h.to_mm());
        let scale = match (geometry.length("width", 0), geometry.length("height", 1)) {
            (Some(width), _) => width / natural.width,
            (None, Some(height)) => height / natural.height,
            (None, None) => linked.units_per_mm.into(),
        };
        Some(Rect::from_origin_size(
            geometry.point("x", "y"),
            natural * scale,
        ))
    }

    fn target(&self, node: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
        let id = xml::href(node)?.value().trim().strip_prefix('#')?;
        self.preparer.ids().get(id).copied()
    }

    /// The viewport of a `use` that shows a symbol with a `viewBox`.
    pub fn symbol_box(&self, node: Node<'a, 'a>) -> Option<Rect> {
        let symbol = self.target(node)?;
        if !matches!(xml::name(symbol), "symbol" | "svg") || !symbol.has_attribute("viewBox") {
            return None;
        }
        let [width, height] = [("width", 0), ("height", 1)].map(|(name, axis)| {
            let stated = [node, symbol]
                .into_iter()
                .find_map(|node| self.geometry(node).length(name, axis));
            stated.unwrap_or(self.preparer.viewport[axis].into())
        });
        Some(Rect::from_origin_size(
            self.geometry(node).point("x", "y"),
            (width, height),
        ))
    }

    fn used(&self, node: Node<'a, 'a>, inner: Affine) -> Option<Rect> {
        let target = self.target(node)?;
        let inner = inner * Affine::translate(self.geometry(node).point("x", "y").to_vec2());
        match xml::name(target) {
            "symbol" => self.children(target, inner),
            _ => self.bounds(target, inner),
        }
    }
}

/// Whether an element shows a file: it is an `image`, or a `use` of something outside the template.
pub fn is_picture(node: Node) -> bool {
    let is_foreign = || xml::href(node).is_some_and(|link| !link.value().trim().starts_with('#'));
    xml::name(node) == "image" || (xml::name(node) == "use" && is_foreign())
}

pub fn transform(declared: &Declared) -> Affine {
    let parsed = style::value(declared, "transform").and_then(|text| text.parse().ok());
    let svgtypes::Transform { a, b, c, d, e, f } = parsed.unwrap_or_default();
    Affine::new([a, b, c, d, e, f])
}

pub fn text_box(text: &TextMeasures) -> Rect {
    let [left, top, width, height] = [text.left, text.top, text.width, text.height].map(f64::from);
    Rect::new(left, top, left + width, top + height)
}
