//! Draws a group that has a filter, as pixels.

mod graph;
mod tiles;

use filtra::types::Filter;
use punchboard_base::limits;
use punchboard_base::units::Length;
use punchboard_render::raster;
use punchboard_scene::node::{Group, Node};
use punchboard_scene::picture::Picture;
use punchboard_scene::{measure, reach};
use tiny_skia::{PathBuilder, Pixmap, Transform};

use self::tiles::FilterGrid;
use super::convert::{Converter, placeholder};
use super::skeleton::{self, Insert, Part};
use super::xml::SvgError;
use crate::draw::bitmap;

/// The resolution of filters, a little above the 300 dpi that print needs.
const FILTER_DPI: f64 = 305.0;
/// A blur of at least this standard deviation, in millimetres, leaves no detail that needs more
/// than [`BLURRED_DPI`].
const SOFT_BLUR: f32 = 0.5;
const BLURRED_DPI: f64 = 100.0;
/// A filter of more pixels is applied in tiles.
const LARGEST_SINGLE_PICTURE: u64 = 8_000_000;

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
        let scale = millimetres_per_unit(to_paper) * pixels_per_mm(FILTER_DPI);
        let [width, height] =
            [area.width(), area.height()].map(|side| (side * scale).ceil() as u32);
        let pixel_count = u64::from(width) * u64::from(height);
        if self.has_colour_glyphs(group) {
            // The skeleton does not say which colour glyphs they are, so it cannot be shared.
            self.cost.is_for_one_face = true;
            return self.filtered_in_tiles(group, to_paper, parts);
        }
        if pixel_count > LARGEST_SINGLE_PICTURE && !self.keeps_filters_whole {
            return self.filtered_in_tiles(group, to_paper, parts);
        }

        check_pixels_at_once(pixel_count)?;
        self.cost.add_filter_pixels(pixel_count)?;
        let Some(mut pixmap) = Pixmap::new(width, height) else {
            return Ok(());
        };
        let to_pixels = Transform::from_scale(scale, scale);
        if !raster::has_drawable_tiles(group, to_pixels) {
            return Err(too_intricate());
        }
        // resvg moves the node by its place in the whole drawing, which is undone here.
        let place = to_pixels.pre_translate(home.x() - area.x(), home.y() - area.y());
        resvg::render_node(node, place, &mut pixmap.as_mut());
        let picture = Picture::of_pixmap(pixmap);
        self.cost.bytes += picture.memory();
        let pixels = Group {
            transform: Transform::from_row(1.0 / scale, 0.0, 0.0, 1.0 / scale, area.x(), area.y()),
            blend: group.blend_mode(),
            ..Group::of(vec![bitmap::scaled(picture.into(), 1.0)])
        };
        parts.push(Part::Fixed(pixels.into()));
        parts.extend(self.invisible_text(group));
        Ok(())
    }

    /// Converts the content to a scene first, and filters that. Over a shadow it stays as it is.
    fn filtered_in_tiles(
        &mut self,
        group: &usvg::Group,
        outer_to_paper: Transform,
        parts: &mut Vec<Part>,
    ) -> Result<(), SvgError> {
        let Some(region) = group.layer_bounding_box() else {
            return Ok(());
        };
        let to_paper = outer_to_paper.pre_concat(group.transform());
        let content = self.children(group, to_paper)?;
        let shadow = match group.filters() {
            [only] => graph::beneath_source(only),
            _ => None,
        };
        let is_shadow = shadow.is_some();
        let filters = match shadow {
            Some(shadow) => vec![shadow],
            None => group.filters().iter().map(|f| Filter::as_ref(f)).collect(),
        };
        let unit = millimetres_per_unit(to_paper);
        let is_soft = matches!(&filters[..], [only] if graph::is_blurred(only, SOFT_BLUR / unit));
        let dpi = if is_soft { BLURRED_DPI } else { FILTER_DPI };
        let scale = unit * pixels_per_mm(dpi);
        let grid = FilterGrid { region, scale };
        self.cost.add_filter_pixels(grid.pixel_count())?;

        let mut drawable = Vec::new();
        for filter in filters {
            drawable.push(filter.try_map_images(|image| {
                let parts = self.children(image, to_paper)?;
                self.tree(&parts, grid)
            })?);
        }
        check_pixels_at_once(grid.pixels_at_once(&drawable))?;
        let pictures = grid.apply(&self.tree(&content, grid)?, &drawable);
        self.cost.bytes += measure::memory(&pictures);

        let mut inner: Vec<_> = pictures.into_iter().map(Part::Fixed).collect();
        if is_shadow {
            let edge = PathBuilder::from_rect(region.to_rect());
            inner.push(Part::Group(Group::clipping(edge), content));
        } else {
            parts.extend(self.invisible_text(group));
        }
        self.enclose(group, inner, to_paper, parts)
    }

    /// The parts with their placeholders filled, for resvg to draw.
    fn tree(&self, parts: &[Part], grid: FilterGrid) -> Result<usvg::Tree, SvgError> {
        let mut nodes: Vec<Node> = Vec::new();
        skeleton::fill(parts, self.inserts, &mut nodes);
        if reach::of(&nodes).is_infinite() {
            return Err(too_intricate());
        }
        grid.tree(&nodes).ok_or_else(too_intricate)
    }

    /// Whether a group has colour glyphs, which its stand-ins for text leave out.
    fn has_colour_glyphs(&self, group: &usvg::Group) -> bool {
        group.children().iter().any(|node| {
            let insert = placeholder(node.id()).and_then(|at| self.inserts.get(at));
            match (node, insert) {
                (_, Some(Insert::Runs(runs))) => runs.iter().any(|run| run.has_colour_glyphs()),
                (usvg::Node::Group(inner), _) => self.has_colour_glyphs(inner),
                _ => false,
            }
        })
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

fn pixels_per_mm(dpi: f64) -> f32 {
    (dpi / Length::inches(1.0).to_mm()) as f32
}

/// The length on paper of one unit, along the axis on which that is longer.
fn millimetres_per_unit(to_paper: Transform) -> f32 {
    let across = to_paper.sx.hypot(to_paper.ky);
    across.max(to_paper.kx.hypot(to_paper.sy))
}

fn check_pixels_at_once(count: u64) -> Result<(), SvgError> {
    if count <= limits::FILTER_PIXELS_AT_ONCE {
        return Ok(());
    }
    let most = limits::FILTER_PIXELS_AT_ONCE / 1_000_000;
    let fault = format!("a filter that reaches far needs over {most} megapixels at once");
    Err(SvgError::Limit(fault))
}

fn too_intricate() -> SvgError {
    SvgError::Limit("what lies under a filter is too large to be turned into pixels".into())
}
