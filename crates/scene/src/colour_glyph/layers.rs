//! Paints a glyph of a `COLR` table, of version 0 or 1, as nodes.

use std::sync::Arc;

use skrifa::GlyphId;
use skrifa::font::glyph::color::{Brush as FontBrush, ColorStop, CompositeMode, Extend, PaintSink};
use skrifa::raw::types::{BoundingBox, Matrix};
use tiny_skia::{PathBuilder, Pixmap, Rect};

use crate::font::Font;
use crate::node::{
    BLACK, BlendMode, Brush, Clip, FillRule, Gradient, GradientGeometry, Group, Image, Mask, Node,
    Paint, Path, Rgb, Shape, SpreadMethod, Stop, Transform, WHITE,
};
use crate::picture::Picture;

/// The side of the picture that stands for a sweep gradient, which neither PDF nor SVG has.
const SWEEP_PIXELS: u32 = 256;

/// The glyph in ems, with y running down; none if the table lacks it.
pub fn paint(font: &Font, glyph: u16, text_colour: Rgb) -> Option<Node> {
    let layers = font.face.color_glyphs().get(glyph.into())?;
    let to_ems = Transform::from_scale(1.0 / font.units_per_em, -1.0 / font.units_per_em);
    let root = OpenGroup {
        group: Group::of(Vec::new()),
        area: font.measures(glyph).bounds?.transform(to_ems.invert()?),
    };
    let mut painter = LayerPainter {
        font,
        text_colour,
        current: root,
        outer: Vec::new(),
    };
    layers.paint(&mut painter).ok()?;
    Some(Node::moved(to_ems, painter.current.group.children))
}

/// Builds nodes in the font's units, with y running up.
struct LayerPainter<'f> {
    font: &'f Font,
    text_colour: Rgb,
    current: OpenGroup,
    outer: Vec<OpenGroup>,
}

/// A group that is still being filled.
struct OpenGroup {
    group: Group,
    /// A box round all that can show of its children, in their units; none if nothing can.
    area: Option<Rect>,
}

impl LayerPainter<'_> {
    fn open(&mut self, group: Group, area: Option<Rect>) {
        let inner = OpenGroup { group, area };
        self.outer.push(std::mem::replace(&mut self.current, inner));
    }

    fn close(&mut self) -> Option<Group> {
        let outer = self.outer.pop()?;
        Some(std::mem::replace(&mut self.current, outer).group)
    }

    fn close_and_add(&mut self) {
        if let Some(group) = self.close().filter(|group| !group.children.is_empty()) {
            self.current.group.children.push(group.into());
        }
    }

    fn open_clip(&mut self, path: Option<Path>) {
        let both = self.current.area.zip(path.as_ref());
        let area = both.and_then(|(area, path)| area.intersect(&path.bounds()));
        let rule = FillRule::Winding;
        let clipped = Group {
            clip: path.map(|path| Clip { path, rule }.into()),
            ..Group::of(Vec::new())
        };
        self.open(clipped, area);
    }

    fn outline(&self, glyph: GlyphId) -> Option<Path> {
        self.font.unscaled_outline(glyph)
    }

    /// Fills a path with a brush that `transform` places.
    fn fill_path(&mut self, path: Path, brush: FontBrush, transform: Transform) {
        if self.current.area.is_none() {
            return;
        }
        let node = match self.brush(&brush, transform) {
            Some(brush) => Some(Node::Shape(Arc::new(Shape {
                path,
                rule: FillRule::Winding,
                fill: Some(brush),
                stroke: None,
            }))),
            None => self.sweep(path, &brush, transform),
        };
        self.current.group.children.extend(node);
    }

    /// The same brush for a scene; none for a sweep gradient.
    fn brush(&self, brush: &FontBrush, transform: Transform) -> Option<Brush> {
        let (geometry, stops, extend) = match *brush {
            FontBrush::Solid {
                palette_index,
                alpha,
            } => {
                let (colour, opacity) = self.colour(palette_index, alpha);
                let paint = Paint::Solid(colour);
                return Some(Brush { paint, opacity });
            }
            FontBrush::LinearGradient {
                p0,
                p1,
                color_stops,
                extend,
            } => {
                let ends = [p0.x, p0.y, p1.x, p1.y];
                (GradientGeometry::Linear(ends), color_stops, extend)
            }
            FontBrush::RadialGradient {
                c0,
                r0,
                c1,
                r1,
                color_stops,
                extend,
            } => {
                let circles = [c0.x, c0.y, r0.max(0.0), c1.x, c1.y, r1.max(0.0)];
                (GradientGeometry::Radial(circles), color_stops, extend)
            }
            FontBrush::SweepGradient { .. } => return None,
        };
        let gradient = Gradient {
            geometry,
            transform,
            spread: match extend {
                Extend::Repeat => SpreadMethod::Repeat,
                Extend::Reflect => SpreadMethod::Reflect,
                _ => SpreadMethod::Pad,
            },
            stops: stops.iter().map(|stop| self.stop(stop)).collect(),
        };
        Some(Brush {
            paint: Paint::Gradient(gradient.into()),
            opacity: 1.0,
        })
    }

    /// A path filled with a picture of a sweep gradient.
    fn sweep(&self, path: Path, brush: &FontBrush, transform: Transform) -> Option<Node> {
        let FontBrush::SweepGradient {
            c0,
            start_angle,
            end_angle,
            color_stops,
            extend,
        } = *brush
        else {
            return None;
        };
        let stops = color_stops.iter().map(|stop| {
            let stop = self.stop(stop);
            let ([red, green, blue], alpha) = (stop.colour, (stop.opacity * 255.0).round() as u8);
            let colour = tiny_skia::Color::from_rgba8(red, green, blue, alpha);
            tiny_skia::GradientStop::new(stop.offset, colour)
        });
        let spread = match extend {
            Extend::Repeat => tiny_skia::SpreadMode::Repeat,
            Extend::Reflect => tiny_skia::SpreadMode::Reflect,
            _ => tiny_skia::SpreadMode::Pad,
        };
        let (area, side) = (path.bounds(), SWEEP_PIXELS as f32);
        let place = Transform::from_row(area.width(), 0.0, 0.0, area.height(), area.x(), area.y());
        let to_pixels = place.invert()?.post_scale(side, side);
        // The angles are clockwise, which tiny-skia takes them to be where y runs down.
        let shader = tiny_skia::SweepGradient::new(
            (c0.x, -c0.y).into(),
            start_angle,
            end_angle,
            stops.collect(),
            spread,
            to_pixels.pre_concat(transform).pre_scale(1.0, -1.0),
        )?;
        let paint = tiny_skia::Paint {
            shader,
            ..Default::default()
        };
        let mut pixmap = Pixmap::new(SWEEP_PIXELS, SWEEP_PIXELS)?;
        let whole = Rect::from_xywh(0.0, 0.0, side, side)?;
        pixmap.fill_rect(whole, &paint, Transform::identity(), None);
        let image = Image::smooth(Picture::of_pixmap(pixmap));
        let picture = Node::moved(place, vec![image.into()]);
        Some(Node::clipped(path, vec![picture]))
    }

    fn stop(&self, stop: &ColorStop) -> Stop {
        let (colour, opacity) = self.colour(stop.palette_index, stop.alpha);
        Stop {
            offset: stop.offset.clamp(0.0, 1.0),
            colour,
            opacity,
        }
    }

    /// A colour of the first palette, and its opacity. An index past the end is the text's colour.
    fn colour(&self, index: u16, alpha: f32) -> (Rgb, f32) {
        let palette = self.font.face.palettes().get(0);
        let entry = palette.and_then(|palette| palette.colors().get(usize::from(index)));
        let alpha = alpha.clamp(0.0, 1.0);
        match entry {
            Some(entry) => {
                let opacity = f32::from(entry.alpha) / 255.0 * alpha;
                ([entry.red, entry.green, entry.blue], opacity)
            }
            None => (self.text_colour, alpha),
        }
    }
}

impl PaintSink for LayerPainter<'_> {
    fn push_transform(&mut self, matrix: Matrix<f32>) {
        let transform = transform(matrix);
        let both = self.current.area.zip(transform.invert());
        let area = both.and_then(|(area, inverse)| area.transform(inverse));
        let moved = Group {
            transform,
            ..Group::of(Vec::new())
        };
        self.open(moved, area);
    }

    fn pop_transform(&mut self) {
        self.close_and_add();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.open_clip(self.outline(glyph));
    }

    fn push_clip_box(&mut self, clip: BoundingBox<f32>) {
        let area = Rect::from_ltrb(clip.x_min, clip.y_min, clip.x_max, clip.y_max);
        self.open_clip(area.map(PathBuilder::from_rect));
    }

    fn pop_clip(&mut self) {
        self.close_and_add();
    }

    fn fill(&mut self, brush: FontBrush) {
        if let Some(area) = self.current.area {
            self.fill_path(PathBuilder::from_rect(area), brush, Transform::identity());
        }
    }

    fn fill_glyph(&mut self, glyph: GlyphId, matrix: Option<Matrix<f32>>, brush: FontBrush) {
        if let Some(path) = self.outline(glyph) {
            self.fill_path(path, brush, matrix.map(transform).unwrap_or_default());
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.open(Group::of(Vec::new()), self.current.area);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        if let (Some(source), Some(area)) = (self.close(), self.current.area) {
            let below = &mut self.current.group.children;
            *below = composite(source.children, std::mem::take(below), mode, area);
        }
    }
}

fn transform(matrix: Matrix<f32>) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = matrix.elements();
    Transform::from_row(sx, ky, kx, sy, tx, ty)
}

/// The source combined with the backdrop, within `area`. Porter-Duff modes are made of masks.
fn composite(source: Vec<Node>, backdrop: Vec<Node>, mode: CompositeMode, area: Rect) -> Vec<Node> {
    let masked = |nodes: &[Node], mask: &[Node], luminance| {
        let mask = Mask {
            luminance,
            nodes: mask.to_vec(),
        };
        Node::from(Group {
            mask: Some(mask.into()),
            ..Group::of(nodes.to_vec())
        })
    };
    let inside = |nodes: &[Node], other: &[Node]| masked(nodes, other, false);
    let outside = |nodes: &[Node], other: &[Node]| {
        let ground = |colour| Node::filled(PathBuilder::from_rect(area), colour);
        let stencil = [ground(WHITE), inside(&[ground(BLACK)], other)];
        masked(nodes, &stencil, true)
    };
    let blend = match mode {
        CompositeMode::Clear => return Vec::new(),
        CompositeMode::Src => return source,
        CompositeMode::Dest => return backdrop,
        CompositeMode::DestOver => return [source, backdrop].concat(),
        CompositeMode::SrcIn => return vec![inside(&source, &backdrop)],
        CompositeMode::DestIn => return vec![inside(&backdrop, &source)],
        CompositeMode::SrcOut => return vec![outside(&source, &backdrop)],
        CompositeMode::DestOut => return vec![outside(&backdrop, &source)],
        CompositeMode::SrcAtop => {
            let top = inside(&source, &backdrop);
            return [backdrop, vec![top]].concat();
        }
        CompositeMode::DestAtop => {
            let top = inside(&backdrop, &source);
            return [source, vec![top]].concat();
        }
        CompositeMode::Xor => {
            return vec![outside(&backdrop, &source), outside(&source, &backdrop)];
        }
        CompositeMode::Plus => BlendMode::PlusLighter,
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        _ => return [backdrop, source].concat(),
    };
    let blended = Group {
        blend,
        ..Group::of(source)
    };
    let isolated = Group {
        isolate: true,
        ..Group::of([backdrop, vec![blended.into()]].concat())
    };
    vec![isolated.into()]
}
