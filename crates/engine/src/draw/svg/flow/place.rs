//! Moves each child of a flow into the box that the layout gave it.

use kurbo::{Affine, Point, Rect, Size};
use punchboard_layout::flex::{self, Flow, Layout};
use roxmltree::Node;

use super::Flows;
use super::children::{ChildKind, FlowElement, Paragraph};
use super::stretch::Stretch;

/// Where a layout lies in the coordinates of its flow.
struct Site<'s, 'e, 'a> {
    origin: Point,
    scale: f64,
    paragraphs: &'s [Paragraph<'e, 'a>],
}

impl Site<'_, '_, '_> {
    fn rect(&self, placement: &flex::Placement) -> Rect {
        let [[x, y], [width, height]] =
            [placement.start, placement.size].map(|pair| pair.map(f64::from));
        Rect::new(x, y, x + width, y + height).scale_from_origin(self.scale) + self.origin.to_vec2()
    }
}

impl<'a> Flows<'_, '_, 'a, '_> {
    /// Places all that is in an outermost flow. It gives the box of the content and its padding.
    pub(super) fn place_root(
        &mut self,
        flow: &Flow,
        element: &FlowElement<'a>,
        layout: &Layout,
        paragraphs: &[Paragraph],
        origin: Point,
    ) -> Option<Rect> {
        let site = Site {
            origin,
            scale: layout.scale.into(),
            paragraphs,
        };
        self.place_children(element, &layout.placement, &site);
        let children = layout
            .placement
            .children
            .iter()
            .map(|child| site.rect(child));
        let content = children.reduce(|a, b| a.union(b))?;
        let padding = flow
            .padding_at(layout.scale)
            .map(|side| f64::from(side * layout.scale));
        let [top, right, bottom, left] = padding;
        let padded = content + kurbo::Insets::new(left, top, right, bottom);
        self.place_backdrops(element, padded, 1.0);
        Some(padded)
    }

    fn place_children(&mut self, flow: &FlowElement<'a>, placement: &flex::Placement, site: &Site) {
        for (child, placed) in flow.children.iter().zip(&placement.children) {
            let room = site.rect(placed);
            let (drawn, target) = match &child.kind {
                ChildKind::Spacer => continue,
                ChildKind::Flow(inner) => {
                    self.place_children(inner, placed, site);
                    self.place_backdrops(inner, room, site.scale);
                    continue;
                }
                ChildKind::Resizable(drawn) => (*drawn, room),
                ChildKind::Rigid(drawn) => (*drawn, room.with_size(drawn.size() * site.scale)),
                ChildKind::Line(drawn, share) => {
                    let size = drawn.size() * site.scale;
                    let left = room.x0 + (room.width() - size.width) * share;
                    (*drawn, Rect::from_origin_size((left, room.y0), size))
                }
                ChildKind::Paragraph(key) => {
                    let (paragraph, [width, _]) = (&site.paragraphs[*key], placed.size);
                    self.widths
                        .insert(child.node.id(), paragraph.own_width(width));
                    let drawn = paragraph.drawn(width);
                    (drawn, room.with_size(drawn.size() * site.scale))
                }
            };
            self.place(child.node, flow, drawn, target, site.scale);
        }
    }

    fn place_backdrops(&mut self, flow: &FlowElement<'a>, target: Rect, scale: f64) {
        for backdrop in &flow.backdrops {
            if let Some(drawn) = self.measurer().bounds(*backdrop, flow.to_root) {
                self.place(*backdrop, flow, drawn, target, scale);
            }
            if let Some(first) = flow.children.first()
                && first.node.range().start < backdrop.range().start
            {
                self.late_backdrops.push((*backdrop, first.node));
            }
        }
    }

    /// Takes an element from one box to another: it is stretched first, and then scaled and moved.
    fn place(
        &mut self,
        node: Node<'a, 'a>,
        flow: &FlowElement,
        drawn: Rect,
        target: Rect,
        scale: f64,
    ) {
        let to_flow = flow.to_root.inverse();
        let motion = Affine::translate(target.origin().to_vec2())
            * Affine::scale(scale)
            * Affine::translate(-drawn.origin().to_vec2());
        let stretched = drawn.with_size(Size::new(target.width(), target.height()) / scale);
        let stretch = Stretch {
            from: drawn,
            to: stretched,
        }
        .transformed(to_flow);
        self.stretch_and_move(node, stretch, to_flow * motion * flow.to_root);
    }
}
