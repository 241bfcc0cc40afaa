//! Gives an element another size, without distorting its corners, its stroke or its picture.

use std::fmt::Write;

use kurbo::{Affine, BezPath, Rect};
use roxmltree::Node;

use super::placement::{PLACEMENT, Placement};
use super::shapes::{self, GEOMETRY};
use super::{FLOW, Flows, bounds};
use crate::draw::svg::skeleton::Insert;
use crate::draw::svg::{style, xml};

/// Sizes that differ by less than this share are the same.
const SAME_SIZE: f64 = 1e-4;

/// The change of a box to another size, which the things in it follow.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub from: Rect,
    pub to: Rect,
}

impl Stretch {
    pub fn transformed(self, transform: Affine) -> Self {
        Self {
            from: transform.transform_rect_bbox(self.from),
            to: transform.transform_rect_bbox(self.to),
        }
    }

    fn keeps_size(&self) -> bool {
        let (from, to) = (self.from.size().to_vec2(), self.to.size().to_vec2());
        (to - from).hypot() <= SAME_SIZE * from.hypot()
    }

    /// What becomes of a part. On each axis a long one keeps its distance from both ends, and a
    /// short one keeps its length and follows the nearer end or the middle.
    fn of_part(&self, part: Rect) -> Self {
        let axis = |[start, end]: [f64; 2], from: [f64; 2], to: [f64; 2]| {
            let (shifts, length) = ([to[0] - from[0], to[1] - from[1]], from[1] - from[0]);
            if end - start >= length / 2.0 {
                return [start + shifts[0], (end + shifts[1]).max(start + shifts[0])];
            }
            let shift = match (start.midpoint(end) - from[0]) / length * 3.0 {
                ..1.0 => shifts[0],
                1.0..2.0 => shifts[0].midpoint(shifts[1]),
                _ => shifts[1],
            };
            [start + shift, end + shift]
        };
        let (from, to) = (self.from, self.to);
        let [x0, x1] = axis([part.x0, part.x1], [from.x0, from.x1], [to.x0, to.x1]);
        let [y0, y1] = axis([part.y0, part.y1], [from.y0, from.y1], [to.y0, to.y1]);
        Self {
            from: part,
            to: Rect::new(x0, y0, x1, y1),
        }
    }
}

impl<'a> Flows<'_, '_, 'a, '_> {
    /// Stretches an element and then transforms it, both in its parent's coordinates.
    pub(super) fn stretch_and_move(
        &mut self,
        node: Node<'a, 'a>,
        stretch: Stretch,
        motion: Affine,
    ) {
        if stretch.keeps_size() {
            let shift = Affine::translate(stretch.to.origin() - stretch.from.origin());
            return self.wrap(node, Placement::moved(motion * shift));
        }
        if stretch.to.is_zero_area() && !stretch.from.is_zero_area() {
            return self.preparer.replace(node.range(), String::new());
        }
        let measurer = self.measurer();
        let declared = measurer.declared(node);
        let transform = bounds::transform(&declared);
        let own = measurer.unclipped(node, Affine::IDENTITY);
        let Some(own) = own.filter(|_| shapes::keeps_axes(transform) && !node.has_attribute(FLOW))
        else {
            return self.wrap(
                node,
                Placement::moved(motion * shapes::mapping(stretch.from, stretch.to)),
            );
        };
        let inside = stretch.transformed(transform.inverse());
        let Stretch { from, to } = inside.of_part(own);
        let is_viewport = bounds::is_picture(node)
            || xml::name(node) == "svg"
            || measurer.symbol_box(node).is_some();
        let outline = measurer.geometry(node).resized_outline(from, to);
        let clip = measurer.clip(&declared);

        let mut placement = Placement::moved(motion);
        if is_viewport {
            self.set_viewport(node, to);
        } else if matches!(xml::name(node), "g" | "a") {
            self.stretch_children(node, inside);
        } else if let Some(outline) = outline {
            let is_marked = declared
                .iter()
                .any(|(name, value)| name.starts_with("marker") && *value != "none");
            let has_effect = ["clip-path", "mask", "filter"]
                .iter()
                .any(|name| style::value(&declared, name).is_some_and(|value| value != "none"));
            // usvg drops a rectangle without area, and draws effects and markers from the outline.
            if from.is_zero_area() || is_marked || has_effect || self.usvg_needs_geometry(node) {
                self.set_outline(node, &outline);
            } else {
                placement = placement.with_outline(&outline, shapes::mapping(from, to));
            }
        } else if self.texts.contains_key(&node.id()) {
            let shift = stretch.to.center() - stretch.from.center();
            placement = Placement::moved(motion * Affine::translate(shift));
        } else {
            placement = Placement::moved(motion * shapes::mapping(stretch.from, stretch.to));
            return self.wrap(node, placement);
        }
        if let Some(clip) = clip {
            self.stretch_clip(clip, inside);
        }
        self.wrap(node, placement);
    }

    fn stretch_children(&mut self, group: Node<'a, 'a>, stretch: Stretch) {
        for child in group.children() {
            if let Some(part) = self.measurer().bounds(child, Affine::IDENTITY) {
                self.stretch_and_move(child, stretch.of_part(part), Affine::IDENTITY);
            }
        }
    }

    /// Stretches the shapes of a clip in place, unless another element has that clip too.
    fn stretch_clip(&mut self, clip: Node<'a, 'a>, stretch: Stretch) {
        let link = format!("#{})", clip.attribute("id").unwrap_or_default());
        if self.preparer.source.matches(&link).count() > 1 {
            return;
        }
        for shape in clip.children().filter(Node::is_element) {
            let measurer = self.measurer();
            let transform = measurer.own_transform(clip) * measurer.own_transform(shape);
            let own = measurer.unclipped(shape, Affine::IDENTITY);
            let Some(own) = own.filter(|_| shapes::keeps_axes(transform)) else {
                continue;
            };
            let Stretch { from, to } = stretch.transformed(transform.inverse()).of_part(own);
            if let Some(outline) = measurer.geometry(shape).resized_outline(from, to) {
                self.set_outline(shape, &outline);
            }
        }
    }

    /// Rewrites the `x`, `y`, `width` and `height` of an element.
    fn set_viewport(&mut self, node: Node, viewport: Rect) {
        let [x, y, width, height] = [
            viewport.x0,
            viewport.y0,
            viewport.width(),
            viewport.height(),
        ];
        let sides = format!(r#" x="{x:.4}" y="{y:.4}" width="{width:.4}" height="{height:.4}""#);
        let after_name = node.range().start + 1 + self.written_name(node).len();
        self.preparer.replace(after_name..after_name, sides);
        for attribute in node
            .attributes()
            .filter(|known| GEOMETRY[..4].contains(&known.name()))
        {
            self.preparer.replace(attribute.range(), String::new());
        }
    }

    /// Rewrites a shape element as a path with an outline.
    fn set_outline(&mut self, node: Node, outline: &BezPath) {
        let mut markup = format!(r#"<{}path d="{}""#, self.prefix(node), outline.to_svg());
        for attribute in node
            .attributes()
            .filter(|known| !GEOMETRY.contains(&known.name()))
        {
            if attribute.namespace().is_none() {
                let _infallible = write!(markup, " {}", &self.preparer.source[attribute.range()]);
            }
        }
        self.preparer.replace(node.range(), markup + "/>");
    }

    /// Puts an element inside a group that places it.
    fn wrap(&mut self, node: Node<'a, 'a>, placement: Placement) {
        let prefix = self.prefix(node);
        let start_tag = if self.usvg_needs_geometry(node) {
            let tiny_skia::Transform {
                sx,
                ky,
                kx,
                sy,
                tx,
                ty,
            } = placement.transform;
            format!(r#"<{prefix}g transform="matrix({sx} {ky} {kx} {sy} {tx} {ty})">"#)
        } else {
            self.preparer.inserts.push(Insert::Placement(placement));
            format!(
                r#"<{prefix}g id="{PLACEMENT}{}">"#,
                self.preparer.inserts.len() - 1
            )
        };
        self.preparer
            .edits
            .wrap(node.range(), start_tag, format!("</{prefix}g>"));
    }

    /// Whether usvg draws, measures or copies something round an element, and so must see it in its
    /// true place.
    fn usvg_needs_geometry(&mut self, node: Node<'a, 'a>) -> bool {
        let (outer, has) = (self.preparer.inherited(node), &self.preparer.has);
        if outer.is_filtered_or_masked || (outer.clipped && has.relative_clips) {
            return true;
        }
        let is_definition = |outer| {
            matches!(
                xml::name(outer),
                "defs" | "symbol" | "mask" | "pattern" | "marker"
            )
        };
        node.parent()
            .is_some_and(|parent| self.preparer.is_copied(parent))
            || node.ancestors().any(is_definition)
    }

    /// An element's name with its prefix.
    fn written_name(&self, node: Node) -> &'a str {
        let tag = &self.preparer.source[node.range().start + 1..];
        &tag[..tag
            .find(|c: char| c.is_whitespace() || c == '/' || c == '>')
            .unwrap_or(0)]
    }

    /// The prefix of an element's name with its colon, which is mostly empty.
    fn prefix(&self, node: Node) -> &'a str {
        let name = self.written_name(node);
        &name[..name.find(':').map_or(0, |colon| colon + 1)]
    }
}
