//! Turns usvg's tree into a scene.

use std::sync::Arc;

use punchboard_base::diagnostic::Span;
use punchboard_base::limits;
use punchboard_scene::fonts::Fonts;
use punchboard_scene::node::*;
use punchboard_scene::{measure, recolour};
use rustc_hash::FxHashMap;
use tiny_skia::Transform;
use usvg::{ImageKind, PaintOrder};

use super::clip::{ClipRegion, clip_region};
use super::labels::labelled_group;
use super::skeleton::{Insert, PLACEHOLDER, Part};
use super::xml::SvgError;
use super::{flow, skeleton, xml};
use crate::draw::bitmap;

/// Art that takes about this many bytes is worth writing once and naming.
const WORTH_SHARING: usize = 700;

pub struct Converter<'a> {
    fonts: &'a Fonts,
    pub(super) inserts: &'a [Insert],
    origins: &'a [(String, Span)],
    tiles: FxHashMap<*const usvg::Pattern, Arc<Drawing>>,
    pub cost: ConversionCost,
    /// Whether even a large filter becomes a single picture.
    pub keeps_filters_whole: bool,
}

/// The work and the memory that converting has taken so far.
#[derive(Clone, Copy, Default)]
pub struct ConversionCost {
    elements: usize,
    filter_pixels: u64,
    pub(super) bytes: usize,
    /// Whether the parts hold something of the face that they were made for, besides its skeleton.
    pub is_for_one_face: bool,
}

impl ConversionCost {
    /// Adds another cost, and fails if the sum is past a limit.
    pub fn add(&mut self, more: Self) -> Result<(), SvgError> {
        self.elements += more.elements;
        self.filter_pixels = self.filter_pixels.saturating_add(more.filter_pixels);
        self.bytes += more.bytes;
        self.is_for_one_face |= more.is_for_one_face;
        if self.filter_pixels > limits::FILTER_PIXELS {
            return Err(SvgError::Limit(format!(
                "its filters need over {} megapixels",
                limits::FILTER_PIXELS / 1_000_000
            )));
        }
        if self.elements > limits::SVG_ELEMENTS {
            Err(xml::too_many())
        } else {
            Ok(())
        }
    }

    /// Adds pixels that a filter works on, and fails if that is past the limit.
    pub fn add_filter_pixels(&mut self, filter_pixels: u64) -> Result<(), SvgError> {
        self.add(Self {
            filter_pixels,
            ..Self::default()
        })
    }

    pub fn is_costly(&self) -> bool {
        self.memory() > 4000 || self.filter_pixels > 0
    }

    /// About how many bytes the parts hold.
    pub fn memory(&self) -> usize {
        1000 + self.bytes + self.elements * 200
    }
}

impl<'a> Converter<'a> {
    pub fn new(fonts: &'a Fonts, inserts: &'a [Insert], origins: &'a [(String, Span)]) -> Self {
        Self {
            fonts,
            inserts,
            origins,
            tiles: FxHashMap::default(),
            cost: ConversionCost::default(),
            keeps_filters_whole: false,
        }
    }

    /// The children of a group, whose units `to_paper` turns into millimetres.
    pub fn children(
        &mut self,
        group: &usvg::Group,
        to_paper: Transform,
    ) -> Result<Vec<Part>, SvgError> {
        let mut parts = Vec::with_capacity(group.children().len());
        for node in group.children() {
            self.cost.add(ConversionCost {
                elements: 1,
                ..ConversionCost::default()
            })?;
            match node {
                usvg::Node::Group(inner) if placeholder(inner.id()).is_some() => {
                    parts.extend(
                        placeholder(inner.id())
                            .map(|placeholder| Part::Placeholder(placeholder, Vec::new())),
                    );
                }
                usvg::Node::Group(inner) if let Some(index) = flow::placement_index(inner.id()) => {
                    parts.push(Part::Placed(index, shared(self.children(inner, to_paper)?)));
                }
                usvg::Node::Group(inner) if let Some(group) = labelled_group(inner.id()) => {
                    parts.push(Part::Group(group, shared(self.children(inner, to_paper)?)));
                }
                usvg::Node::Group(inner) if inner.filters().is_empty() => {
                    self.group(inner, to_paper, &mut parts)?
                }
                usvg::Node::Group(inner) => self.filtered(node, inner, to_paper, &mut parts)?,
                usvg::Node::Path(path) if path.is_visible() => {
                    let shapes = self.shapes(
                        path.data(),
                        path.fill(),
                        path.stroke(),
                        path.paint_order(),
                        to_paper,
                    )?;
                    match placeholder(path.id()) {
                        Some(placeholder) => parts.push(Part::Placeholder(placeholder, shapes)),
                        None => parts.extend(
                            shapes
                                .into_iter()
                                .map(|shape| Part::Fixed(Node::Shape(shape.into()))),
                        ),
                    }
                }
                usvg::Node::Image(image) if image.is_visible() => match image.kind() {
                    ImageKind::SVG(tree) => parts.extend(self.children(tree.root(), to_paper)?),
                    // Only a colour font's glyphs come as pixels: every other picture has a
                    // placeholder.
                    ImageKind::JPEG(bytes)
                    | ImageKind::PNG(bytes)
                    | ImageKind::GIF(bytes)
                    | ImageKind::WEBP(bytes) => parts.extend(bitmap::glyph(bytes).map(Part::Fixed)),
                },
                usvg::Node::Text(text) => self.text(text, to_paper, &mut parts)?,
                usvg::Node::Path(_) | usvg::Node::Image(_) => {}
            }
        }
        Ok(parts)
    }

    fn group(
        &mut self,
        source: &usvg::Group,
        to_paper: Transform,
        parts: &mut Vec<Part>,
    ) -> Result<(), SvgError> {
        let to_paper = to_paper.pre_concat(source.transform());
        let inner = self.children(source, to_paper)?;
        self.enclose(source, inner, to_paper, parts)
    }

    /// Adds a group's content inside its clips, masks and opacity. `to_paper` is the content's.
    pub(super) fn enclose(
        &mut self,
        source: &usvg::Group,
        mut inner: Vec<Part>,
        to_paper: Transform,
        parts: &mut Vec<Part>,
    ) -> Result<(), SvgError> {
        if inner.is_empty() || source.opacity().get() == 0.0 || !to_paper.is_finite() {
            return Ok(());
        }
        let mut clip = source.clip_path();
        while let Some(path) = clip {
            inner = match clip_region(path) {
                ClipRegion::Nothing => return Ok(()),
                ClipRegion::Clip(clip) => wrap(
                    Group {
                        clip: Some(clip.into()),
                        ..Group::of(vec![])
                    },
                    inner,
                ),
                ClipRegion::Mask(mask) => wrap(
                    Group {
                        mask: Some(mask.into()),
                        ..Group::of(vec![])
                    },
                    inner,
                ),
            };
            clip = path.clip_path();
        }
        let mut mask = source.mask();
        while let Some(source) = mask {
            inner = wrap(
                Group {
                    mask: Some(self.mask(source, to_paper)?.into()),
                    ..Group::of(vec![])
                },
                inner,
            );
            mask = source.mask();
        }
        let (transform, opacity) = (source.transform(), source.opacity().get());
        let group = Group {
            transform,
            opacity,
            blend: source.blend_mode(),
            isolate: source.isolate(),
            ..Group::of(vec![])
        };
        parts.extend(wrap(group, inner));
        Ok(())
    }

    fn mask(&mut self, mask: &usvg::Mask, to_paper: Transform) -> Result<Mask, SvgError> {
        let luminance = mask.kind() == usvg::MaskType::Luminance;
        // PDF weighs red, green and blue otherwise than SVG does, so greys are the common ground.
        let nodes = self.finished(mask.root(), to_paper)?;
        let nodes = if luminance {
            recolour::greyed(&nodes)
        } else {
            nodes
        };
        let area = tiny_skia::PathBuilder::from_rect(mask.rect().to_rect());
        Ok(Mask {
            luminance,
            nodes: vec![Node::clipped(area, nodes)],
        })
    }

    /// The children with their placeholders filled, for masks and patterns, which cannot hold one.
    fn finished(
        &mut self,
        group: &usvg::Group,
        to_paper: Transform,
    ) -> Result<Vec<Node>, SvgError> {
        let (parts, mut nodes) = (self.children(group, to_paper)?, Vec::new());
        self.cost.is_for_one_face |= parts.iter().any(|part| !matches!(part, Part::Fixed(_)));
        skeleton::fill(&parts, self.inserts, &mut nodes);
        Ok(nodes)
    }

    /// Text that usvg laid out, glyph by glyph.
    fn text(
        &mut self,
        text: &usvg::Text,
        to_paper: Transform,
        parts: &mut Vec<Part>,
    ) -> Result<(), SvgError> {
        let origin = self
            .origins
            .iter()
            .find(|(id, _)| id == text.id())
            .map(|(_, origin)| origin);
        self.cost.is_for_one_face |= !self.origins.is_empty();
        let spans = || text.layouted().iter().filter(|span| span.visible);
        let is_plain = spans().all(|span| {
            let solid = span
                .fill
                .as_ref()
                .is_some_and(|fill| matches!(fill.paint(), usvg::Paint::Color(_)));
            solid
                && span.stroke.is_none()
                && span.underline.is_none()
                && span.overline.is_none()
                && span.line_through.is_none()
        });
        let mut nodes = if is_plain {
            Vec::new()
        } else {
            self.finished(text.flattened(), to_paper)?
        };
        for span in spans() {
            let fill = span.fill.as_ref().filter(|_| is_plain);
            let fill = fill
                .map(|fill| self.brush(fill.paint(), fill.opacity(), to_paper))
                .transpose()?;
            for glyph in &span.positioned_glyphs {
                let Some(font) = self.fonts.by_key(glyph.font) else {
                    continue;
                };
                let (size, letters) = (glyph.font_size(), glyph.text.clone());
                let glyphs = vec![Glyph {
                    id: glyph.id.0 as u16,
                    x: 0.0,
                    y: 0.0,
                    text: [0, letters.len() as u32],
                }];
                let (font, fill, origin) = (font.clone(), fill.clone(), origin.cloned());
                let place = glyph
                    .transform()
                    .pre_scale(font.units_per_em / size, font.units_per_em / size);
                let run = Text {
                    font,
                    size,
                    nominal_size: size,
                    x: 0.0,
                    y: 0.0,
                    glyphs,
                    text: letters,
                    fill,
                    stroke: None,
                    origin,
                };
                nodes.push(Node::moved(place, vec![Node::Text(run.into())]));
            }
        }
        // As a group with gaps it is never shared, so that the preflight checks see it.
        parts.push(Part::Group(
            Group::of(vec![]),
            nodes.into_iter().map(Part::Fixed).collect(),
        ));
        Ok(())
    }

    /// A path's fill and stroke, as one shape or as two in the order of painting.
    fn shapes(
        &mut self,
        path: &Path,
        fill: Option<&usvg::Fill>,
        stroke: Option<&usvg::Stroke>,
        order: PaintOrder,
        to_paper: Transform,
    ) -> Result<Vec<Shape>, SvgError> {
        self.cost.bytes += path.points().len() * 9;
        let rule = super::clip::rule(fill);
        let fill = fill
            .map(|fill| self.brush(fill.paint(), fill.opacity(), to_paper))
            .transpose()?;
        let stroke = stroke
            .map(|stroke| self.stroke(stroke, to_paper))
            .transpose()?;
        let shape = |fill, stroke| Shape {
            path: path.clone(),
            rule,
            fill,
            stroke,
        };
        Ok(match (fill, stroke) {
            (None, None) => vec![],
            (fill @ Some(_), stroke @ Some(_)) if order == PaintOrder::StrokeAndFill => {
                vec![shape(None, stroke), shape(fill, None)]
            }
            (fill, stroke) => vec![shape(fill, stroke)],
        })
    }

    fn stroke(&mut self, stroke: &usvg::Stroke, to_paper: Transform) -> Result<Stroke, SvgError> {
        let tiny_skia::Stroke {
            width,
            miter_limit,
            line_cap: cap,
            line_join: join,
            ..
        } = stroke.to_tiny_skia();
        let brush = self.brush(stroke.paint(), stroke.opacity(), to_paper)?;
        let dashes = stroke.dasharray().unwrap_or_default().to_vec();
        Ok(Stroke {
            brush,
            width,
            cap,
            join,
            miter_limit,
            dashes,
            dash_offset: stroke.dashoffset(),
        })
    }

    fn brush(
        &mut self,
        paint: &usvg::Paint,
        opacity: usvg::Opacity,
        to_paper: Transform,
    ) -> Result<Brush, SvgError> {
        let paint = match paint {
            usvg::Paint::Color(colour) => Paint::Solid(rgb(*colour)),
            usvg::Paint::LinearGradient(g) => gradient(
                g,
                GradientGeometry::Linear([g.x1(), g.y1(), g.x2(), g.y2()]),
            ),
            usvg::Paint::RadialGradient(g) => gradient(
                g,
                GradientGeometry::Radial([
                    g.fx(),
                    g.fy(),
                    g.fr().get(),
                    g.cx(),
                    g.cy(),
                    g.r().get(),
                ]),
            ),
            usvg::Paint::Pattern(pattern) => {
                let (area, key) = (pattern.rect(), Arc::as_ptr(pattern));
                if !self.tiles.contains_key(&key) {
                    let nodes =
                        self.finished(pattern.root(), to_paper.pre_concat(pattern.transform()))?;
                    self.tiles.insert(key, Drawing::new(nodes));
                }
                let (transform, tile) = (
                    pattern.transform().pre_translate(area.x(), area.y()),
                    self.tiles[&key].clone(),
                );
                Paint::Pattern(Arc::new(Pattern {
                    transform,
                    width: area.width(),
                    height: area.height(),
                    tile,
                }))
            }
        };
        Ok(Brush {
            paint,
            opacity: opacity.get(),
        })
    }
}

pub(super) fn placeholder(id: &str) -> Option<usize> {
    id.strip_prefix(PLACEHOLDER)?.parse().ok()
}

fn rgb(colour: usvg::Color) -> Rgb {
    [colour.red, colour.green, colour.blue]
}

fn gradient(base: &usvg::BaseGradient, geometry: GradientGeometry) -> Paint {
    let stop = |stop: &usvg::Stop| Stop {
        offset: stop.offset().get(),
        colour: rgb(stop.color()),
        opacity: stop.opacity().get(),
    };
    let stops = base.stops().iter().map(stop).collect();
    Paint::Gradient(Arc::new(Gradient {
        geometry,
        transform: base.transform(),
        spread: base.spread_method(),
        stops,
    }))
}

/// The parts inside a group, in the simplest form that looks the same.
fn wrap(mut group: Group, inner: Vec<Part>) -> Vec<Part> {
    if let [Part::Fixed(Node::Shape(shape))] = &inner[..]
        && group.opacity < 1.0
        && shape.fill.is_some() != shape.stroke.is_some()
    {
        let mut shape = Shape::clone(shape);
        shape
            .brushes_mut()
            .for_each(|brush| brush.opacity *= group.opacity);
        return wrap(
            Group {
                opacity: 1.0,
                ..group
            },
            vec![Part::Fixed(Node::Shape(shape.into()))],
        );
    }
    let inner = shared(inner);
    if !group.is_layer() && group.clip.is_none() && group.transform.is_identity() {
        return inner;
    }
    if inner.iter().any(|part| !matches!(part, Part::Fixed(_))) {
        return vec![Part::Group(group, inner)];
    }
    skeleton::fill(&inner, &[], &mut group.children);
    vec![Part::Fixed(group.into())]
}

/// The same parts, with each large stretch of fixed ones as one drawing that other faces can share.
pub fn shared(parts: Vec<Part>) -> Vec<Part> {
    fn flush(stretch: &mut Vec<Node>, parts: &mut Vec<Part>) {
        let nodes = std::mem::take(stretch);
        if measure::is_larger_than(&nodes, WORTH_SHARING) {
            parts.push(Part::Fixed(Node::Shared(Drawing::new(nodes))));
        } else {
            parts.extend(nodes.into_iter().map(Part::Fixed));
        }
    }
    let (mut result, mut stretch) = (Vec::new(), Vec::new());
    for part in parts {
        match part {
            Part::Fixed(node) => stretch.push(node),
            gap => {
                flush(&mut stretch, &mut result);
                result.push(gap);
            }
        }
    }
    flush(&mut stretch, &mut result);
    result
}
