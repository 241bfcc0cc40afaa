//! Draws a group that has a filter, as pixels.

use punchboard_base::units::Length;
use punchboard_scene::node::Group;
use punchboard_scene::picture::Picture;
use tiny_skia::{Pixmap, Transform};

use super::convert::{Converter, placeholder};
use super::skeleton::{Insert, Part};
use super::xml::SvgError;
use crate::draw::bitmap;

/// The resolution of filters, a little above the 300 dpi that print needs.
const FILTER_DPI: f64 = 305.0;

impl Converter<'_> {
    /// A group with a filter, as pixels, and its words as invisible text that can be searched.
    pub(super) fn filtered(
        &mut self,
        node: &usvg::Node,
        group: &usvg::Group,
        to_paper: Transform,
        parts: &mut Vec<Part>,
    ) -> Result<(), SvgError> {
        let area = group
            .layer_bounding_box()
            .and_then(|area| area.transform(group.transform()));
        let (Some(area), Some(home)) = (area, node.abs_layer_bounding_box()) else {
            return Ok(());
        };
        let per_mm = (FILTER_DPI / Length::inches(1.0).to_mm()) as f32;
        let across = to_paper.sx.hypot(to_paper.ky);
        let scale = across.max(to_paper.kx.hypot(to_paper.sy)) * per_mm;
        let [width, height] =
            [area.width(), area.height()].map(|side| (side * scale).ceil() as u32);
        self.cost
            .add_filter_pixels(u64::from(width) * u64::from(height))?;
        let Some(mut pixmap) = Pixmap::new(width, height) else {
            return Ok(());
        };
        // resvg moves the node by its place in the whole drawing, which is undone here.
        let place = Transform::from_scale(scale, scale)
            .pre_translate(home.x() - area.x(), home.y() - area.y());
        resvg::render_node(node, place, &mut pixmap.as_mut());
        let picture = Picture::of_pixmap(pixmap);
        self.cost.bytes += picture.bytes.len();
        let pixels = Group {
            transform: Transform::from_row(1.0 / scale, 0.0, 0.0, 1.0 / scale, area.x(), area.y()),
            blend: group.blend_mode(),
            ..Group::of(vec![bitmap::scaled(picture.into(), 1.0)])
        };
        parts.push(Part::Fixed(pixels.into()));
        parts.extend(self.invisible_text(group));
        Ok(())
    }

    /// The placeholders of the text in a group, without any paint.
    fn invisible_text(&self, group: &usvg::Group) -> Option<Part> {
        let words = |node: &usvg::Node| match node {
            usvg::Node::Group(inner) => self.invisible_text(inner),
            _ => placeholder(node.id())
                .filter(|at| matches!(self.inserts.get(*at), Some(Insert::Runs(_))))
                .map(|at| Part::Placeholder(at, vec![])),
        };
        let inner: Vec<_> = group.children().iter().filter_map(words).collect();
        if inner.is_empty() {
            return None;
        }
        let moved = Group {
            transform: group.transform(),
            ..Group::of(vec![])
        };
        Some(Part::Group(moved, inner))
    }
}
