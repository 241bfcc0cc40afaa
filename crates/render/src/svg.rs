//! Writes a scene as SVG that needs no font and no other file.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use punchboard_base::colour::hex;
use punchboard_base::digest::Digest;
use punchboard_base::units::Rect;
use punchboard_base::xml::{SVG_NAMESPACE, escape};
use punchboard_base::{SIGNATURE, number};
use punchboard_scene::measure::brush_digest;
use punchboard_scene::node::*;
use punchboard_scene::picture::Compression;
use punchboard_scene::{colour_glyph, measure};
use rustc_hash::FxHashMap;
use tiny_skia::{LineCap, LineJoin, PathSegment, Point};

/// Appends formatted text to a string, which cannot fail.
macro_rules! put {
    ($out:expr, $($text:tt)*) => {{
        let _ = write!($out, $($text)*);
    }};
}

/// Smaller text cannot be seen, and its stroke would be infinitely wide in ems.
const SMALLEST_TEXT: f32 = 1e-12;

#[derive(Default)]
pub struct SvgWriter {
    body: String,
    definitions: String,
    defined: FxHashMap<Digest, usize>,
    merges_glyphs: bool,
    /// Whether a JPEG that has to be converted stays a JPEG. That suits a file, but not resvg.
    keeps_pictures_small: bool,
}

impl SvgWriter {
    /// Writes each run of text as one path, which is larger but which browsers show twice as fast.
    pub fn for_browser() -> Self {
        Self {
            merges_glyphs: true,
            keeps_pictures_small: true,
            ..Self::default()
        }
    }

    /// The document that shows `view`, with its size in `unit`.
    pub fn finish(self, view: Rect, unit: &str) -> String {
        let [x, y, w, h] = [view.x, view.y, view.w, view.h].map(|length| length.rounded_mm());
        let spaces =
            format!(r#"xmlns="{SVG_NAMESPACE}" xmlns:xlink="http://www.w3.org/1999/xlink""#);
        let root = format!(
            r#"<svg {spaces} width="{w}{unit}" height="{h}{unit}" viewBox="{x} {y} {w} {h}">"#
        );
        format!(
            "{root}\n<!-- {SIGNATURE} -->\n<defs>\n{}</defs>\n{}</svg>\n",
            self.definitions, self.body
        )
    }

    pub fn markup(&mut self, markup: &str) {
        self.body.push_str(markup);
    }

    pub fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Group(group) => self.group(group),
                Node::Shape(shape) => {
                    let paint = self.paint(shape.fill.as_ref(), shape.stroke.as_ref(), 1.0);
                    put!(
                        self.body,
                        "<path d=\"{}\"{paint}{}/>\n",
                        path_data(&shape.path),
                        rule("fill", shape.rule)
                    );
                }
                Node::Text(text) if colour_glyph::shows_any(text) => {
                    self.nodes(&colour_glyph::expanded(text));
                }
                Node::Text(text) if self.merges_glyphs => self.merged_text(text),
                Node::Text(text) => self.text(text),
                Node::Image(image) => self.image(image),
                Node::Shared(drawing) => {
                    let id = self.define(drawing.digest, "g", "", |writer| {
                        writer.nodes(&drawing.nodes)
                    });
                    put!(self.body, "<use xlink:href=\"#{id}\"/>\n");
                }
            }
        }
    }

    /// The id of an element with these attributes and this content, which is written once.
    fn define(
        &mut self,
        key: Digest,
        tag: &str,
        attributes: &str,
        content: impl FnOnce(&mut Self),
    ) -> String {
        let count = self.defined.len();
        let index = *self.defined.entry(key).or_insert(count);
        if index == count {
            let outer = std::mem::take(&mut self.body);
            content(self);
            let inner = std::mem::replace(&mut self.body, outer);
            put!(
                self.definitions,
                "<{tag} id=\"d{index}\"{attributes}>{inner}</{tag}>\n"
            );
        }
        format!("d{index}")
    }

    fn group(&mut self, group: &Group) {
        let mut attributes = transform("transform", group.transform);
        if let Some(label) = group.label {
            put!(attributes, r#" data-part="{label}""#);
        }
        if group.opacity < 1.0 {
            put!(attributes, r#" opacity="{}""#, group.opacity);
        }
        if group.blend != BlendMode::Normal || group.isolate {
            put!(
                attributes,
                r#" style="mix-blend-mode:{};isolation:isolate""#,
                group.blend
            );
        }
        if let Some(clip) = &group.clip {
            let path = format!(
                r#"<path d="{}"{}/>"#,
                path_data(&clip.path),
                rule("clip", clip.rule)
            );
            let id = self.define(Digest::of(path.as_bytes()), "clipPath", "", |writer| {
                writer.markup(&path)
            });
            put!(attributes, r#" clip-path="url(#{id})""#);
        }
        if let Some(mask) = &group.mask {
            let Some(area) = measure::bounds(&mask.nodes) else {
                return;
            };
            let (x, y, w, h) = (area.x(), area.y(), area.width(), area.height());
            let kind = if mask.luminance {
                ""
            } else {
                r#" mask-type="alpha""#
            };
            let region = format!(
                r#" maskUnits="userSpaceOnUse" x="{x}" y="{y}" width="{w}" height="{h}"{kind}"#
            );
            let key = measure::digest(&mask.nodes).and(region.as_bytes());
            let id = self.define(key, "mask", &region, |writer| writer.nodes(&mask.nodes));
            put!(attributes, r#" mask="url(#{id})""#);
        }
        put!(self.body, "<g{attributes}>\n");
        self.nodes(&group.children);
        self.markup("</g>\n");
    }

    /// Glyphs as outlines, each defined once in ems, with the words as their label.
    fn text(&mut self, text: &Text) {
        if text.brushes().next().is_none() || text.size < SMALLEST_TEXT {
            return;
        }
        let paint = self.paint(text.fill.as_ref(), text.stroke.as_ref(), 1.0 / text.size);
        let place = transform(
            "transform",
            Transform::from_row(text.size, 0.0, 0.0, text.size, text.x, text.y),
        );
        put!(
            self.body,
            r#"<g aria-label="{}"{place}{paint}>"#,
            escape(&text.text)
        );
        for glyph in text
            .glyphs
            .iter()
            .filter(|glyph| text.font.measures(glyph.id).bounds.is_some())
        {
            let id = self.define(
                text.font.digest.and(&glyph.id.to_le_bytes()),
                "g",
                "",
                |writer| {
                    if let Some(outline) = text.font.outline(glyph.id) {
                        put!(writer.body, r#"<path d="{}"/>"#, path_data(&outline));
                    }
                },
            );
            put!(
                self.body,
                r##"<use xlink:href="#{id}" x="{}""##,
                number::rounded(glyph.x, 4)
            );
            if glyph.y != 0.0 {
                put!(self.body, r#" y="{}""#, number::rounded(glyph.y, 4));
            }
            self.markup("/>");
        }
        self.markup("</g>\n");
    }

    fn merged_text(&mut self, text: &Text) {
        let Some(outline) = text.outline() else {
            return;
        };
        let paint = self.paint(text.fill.as_ref(), text.stroke.as_ref(), 1.0);
        put!(
            self.body,
            "<path aria-label=\"{}\" d=\"{}\"{paint}/>\n",
            escape(&text.text),
            path_data(&outline)
        );
    }

    fn image(&mut self, image: &Image) {
        let key = image.picture.digest.and(&[image.smooth.into()]);
        let id = self.define(key, "g", "", |writer| writer.image_element(image));
        put!(self.body, "<use xlink:href=\"#{id}\"/>\n");
    }

    fn image_element(&mut self, image: &Image) {
        let file = image.picture.plain_file(if self.keeps_pictures_small {
            Compression::Small
        } else {
            Compression::Lossless
        });
        self.markup(r#"<image width="1" height="1" preserveAspectRatio="none""#);
        if !image.smooth {
            self.markup(r#" image-rendering="optimizeSpeed""#);
        }
        let kind = if file.is_jpeg { "jpeg" } else { "png" };
        put!(self.body, r#" xlink:href="data:image/{kind};base64,"#);
        BASE64.encode_string(file.bytes, &mut self.body);
        self.markup("\"/>");
    }

    /// The attributes for a fill and a stroke, whose lengths are multiplied by `scale`.
    fn paint(&mut self, fill: Option<&Brush>, stroke: Option<&Stroke>, scale: f32) -> String {
        let mut attributes = fill.map_or_else(
            || r#" fill="none""#.to_owned(),
            |fill| self.brush("fill", fill),
        );
        let Some(stroke) = stroke else {
            return attributes;
        };
        put!(
            attributes,
            r#"{} stroke-width="{}""#,
            self.brush("stroke", &stroke.brush),
            stroke.width * scale
        );
        attributes += match stroke.cap {
            LineCap::Butt => "",
            LineCap::Round => r#" stroke-linecap="round""#,
            LineCap::Square => r#" stroke-linecap="square""#,
        };
        match stroke.join {
            LineJoin::Miter | LineJoin::MiterClip => {
                put!(attributes, r#" stroke-miterlimit="{}""#, stroke.miter_limit)
            }
            LineJoin::Round => attributes += r#" stroke-linejoin="round""#,
            LineJoin::Bevel => attributes += r#" stroke-linejoin="bevel""#,
        }
        if !stroke.dashes.is_empty() {
            let dashes: Vec<_> = stroke
                .dashes
                .iter()
                .map(|dash| (dash * scale).to_string())
                .collect();
            put!(
                attributes,
                r#" stroke-dasharray="{}" stroke-dashoffset="{}""#,
                dashes.join(" "),
                stroke.dash_offset * scale
            );
        }
        attributes
    }

    fn brush(&mut self, role: &str, brush: &Brush) -> String {
        let paint = match &brush.paint {
            Paint::Solid(colour) => hex(*colour),
            Paint::Gradient(gradient) => {
                format!("url(#{})", self.gradient(brush_digest(brush), gradient))
            }
            Paint::Pattern(pattern) => {
                let (width, height, place) = (
                    pattern.width,
                    pattern.height,
                    transform("patternTransform", pattern.transform),
                );
                let attributes = format!(
                    r#" patternUnits="userSpaceOnUse" width="{width}" height="{height}"{place}"#
                );
                let id = self.define(brush_digest(brush), "pattern", &attributes, |writer| {
                    writer.nodes(&pattern.tile.nodes)
                });
                format!("url(#{id})")
            }
        };
        let opacity = if brush.opacity < 1.0 {
            format!(r#" {role}-opacity="{}""#, brush.opacity)
        } else {
            String::new()
        };
        format!(r#" {role}="{paint}"{opacity}"#)
    }

    fn gradient(&mut self, key: Digest, gradient: &Gradient) -> String {
        let (tag, geometry) = match gradient.geometry {
            GradientGeometry::Linear([x1, y1, x2, y2]) => (
                "linearGradient",
                format!(r#"x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}""#),
            ),
            GradientGeometry::Radial([fx, fy, fr, cx, cy, r]) => (
                "radialGradient",
                format!(r#"fx="{fx}" fy="{fy}" fr="{fr}" cx="{cx}" cy="{cy}" r="{r}""#),
            ),
        };
        let spread = match gradient.spread {
            SpreadMethod::Pad => "",
            SpreadMethod::Reflect => r#" spreadMethod="reflect""#,
            SpreadMethod::Repeat => r#" spreadMethod="repeat""#,
        };
        let place = transform("gradientTransform", gradient.transform);
        self.define(
            key,
            tag,
            &format!(r#" gradientUnits="userSpaceOnUse" {geometry}{spread}{place}"#),
            |writer| {
                for Stop {
                    offset,
                    colour,
                    opacity,
                } in &gradient.stops
                {
                    put!(
                        writer.body,
                        r#"<stop offset="{offset}" stop-color="{}" stop-opacity="{opacity}"/>"#,
                        hex(*colour)
                    );
                }
            },
        )
    }
}

fn rule(role: &str, rule: FillRule) -> String {
    if rule == FillRule::EvenOdd {
        format!(r#" {role}-rule="evenodd""#)
    } else {
        String::new()
    }
}

fn transform(name: &str, t: Transform) -> String {
    let Transform {
        sx,
        kx,
        ky,
        sy,
        tx,
        ty,
    } = t;
    if t.is_identity() {
        String::new()
    } else {
        format!(r#" {name}="matrix({sx} {ky} {kx} {sy} {tx} {ty})""#)
    }
}

/// A path as the value of a `d` attribute.
pub fn path_data(path: &Path) -> String {
    let (decimals, mut data) = (number::decimals_for(path.bounds()), Vec::new());
    let mut draw = |command: u8, points: &[Point]| {
        data.push(command);
        for (at, place) in points
            .iter()
            .flat_map(|point| [point.x, point.y])
            .enumerate()
        {
            if at > 0 {
                data.push(b' ');
            }
            number::push(&mut data, place, decimals);
        }
    };
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => draw(b'M', &[to]),
            PathSegment::LineTo(to) => draw(b'L', &[to]),
            PathSegment::QuadTo(bend, to) => draw(b'Q', &[bend, to]),
            PathSegment::CubicTo(first, second, to) => draw(b'C', &[first, second, to]),
            PathSegment::Close => draw(b'Z', &[]),
        }
    }
    String::from_utf8(data).expect("numbers and commands are ASCII")
}

/// An SVG file that shows the part of a scene that lies in `view`, at its true size.
pub fn document(nodes: &[Node], view: Rect) -> String {
    let mut writer = SvgWriter {
        keeps_pictures_small: true,
        ..SvgWriter::default()
    };
    writer.nodes(nodes);
    writer.finish(view, "mm")
}

/// One of this module's own documents, for resvg to draw.
pub fn tree(document: &str) -> Option<usvg::Tree> {
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    usvg::Tree::from_str(document, &usvg::Options::default(), &resolvers).ok()
}

/// The part of a scene that lies in `view`, for resvg to draw, with its size in `unit`.
pub fn tree_of(nodes: &[Node], view: Rect, unit: &str) -> Option<usvg::Tree> {
    let mut writer = SvgWriter::default();
    writer.nodes(nodes);
    tree(&writer.finish(view, unit))
}
