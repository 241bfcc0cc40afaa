//! The digest by which format 1 knew a face: its nodes as they were grouped and shared, to the last
//! bit.
//!
//! Every byte here is fixed by the kits that users hold. It also takes a face to be layered as it
//! was then, which the tests of the released kits make sure of.

use punchboard_base::cache::Cache;
use punchboard_base::digest::Digest;
use punchboard_scene::node::{
    BlendMode, Brush, Drawing, FillRule, GradientGeometry, Group, Node, Paint, Path, SpreadMethod,
    Stroke, Text, Transform,
};
use tiny_skia::{LineCap, LineJoin, PathSegment};

/// How many shared drawings' digests are remembered.
const REMEMBERED: usize = 1 << 16;

// Format 1 wrote each of these values as its place in the list.
const RULES: [FillRule; 2] = [FillRule::Winding, FillRule::EvenOdd];
const CAPS: [LineCap; 3] = [LineCap::Butt, LineCap::Round, LineCap::Square];
const JOINS: [LineJoin; 4] = [
    LineJoin::Miter,
    LineJoin::MiterClip,
    LineJoin::Round,
    LineJoin::Bevel,
];
const SPREADS: [SpreadMethod; 3] = [
    SpreadMethod::Pad,
    SpreadMethod::Reflect,
    SpreadMethod::Repeat,
];
const BLENDS: [BlendMode; 17] = [
    BlendMode::Normal,
    BlendMode::Multiply,
    BlendMode::Screen,
    BlendMode::Overlay,
    BlendMode::Darken,
    BlendMode::Lighten,
    BlendMode::ColorDodge,
    BlendMode::ColorBurn,
    BlendMode::HardLight,
    BlendMode::SoftLight,
    BlendMode::Difference,
    BlendMode::Exclusion,
    BlendMode::Hue,
    BlendMode::Saturation,
    BlendMode::Color,
    BlendMode::Luminosity,
    BlendMode::PlusLighter,
];

fn code<T: PartialEq>(values: &[T], value: T) -> u8 {
    values
        .iter()
        .position(|known| *known == value)
        .map_or(u8::MAX, |place| place as u8)
}

pub struct NodeDigests(Cache<Digest>);

impl Default for NodeDigests {
    fn default() -> Self {
        Self(Cache::new(REMEMBERED))
    }
}

impl NodeDigests {
    pub fn of(&self, drawing: &Drawing) -> Digest {
        self.0.get(drawing.digest).unwrap_or_else(|| {
            let mut writer = Writer {
                digests: self,
                out: Vec::new(),
            };
            writer.nodes(&drawing.nodes);
            let digest = Digest::of(&writer.out);
            self.0.put(drawing.digest, digest, 1);
            digest
        })
    }
}

struct Writer<'d> {
    digests: &'d NodeDigests,
    out: Vec<u8>,
}

impl Writer<'_> {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.extend(bytes);
        self
    }

    /// Adding zero turns a negative zero into a plain one.
    fn floats(&mut self, floats: &[f32]) -> &mut Self {
        self.out
            .extend(floats.iter().flat_map(|float| (float + 0.0).to_le_bytes()));
        self
    }

    fn length(&mut self, length: usize) -> &mut Self {
        self.bytes(&(length as u32).to_le_bytes())
    }

    fn matrix(&mut self, t: Transform) -> &mut Self {
        self.floats(&[t.sx, t.ky, t.kx, t.sy, t.tx, t.ty])
    }

    fn shared(&mut self, drawing: &Drawing) -> &mut Self {
        self.bytes(&self.digests.of(drawing).bytes())
    }

    fn nodes(&mut self, nodes: &[Node]) -> &mut Self {
        for node in nodes {
            match node {
                Node::Group(group) => self.group(group),
                Node::Shape(shape) => self
                    .bytes(&[b's', code(&RULES, shape.rule)])
                    .path(&shape.path)
                    .brush(shape.fill.as_ref())
                    .stroke(shape.stroke.as_ref()),
                Node::Text(text) => self.text(text),
                Node::Image(image) => self
                    .bytes(&[b'i', image.smooth.into()])
                    .bytes(&image.picture.digest.bytes()),
                Node::Shared(drawing) => self.bytes(b"d").shared(drawing),
            };
        }
        self.bytes(b".")
    }

    fn group(&mut self, group: &Group) -> &mut Self {
        self.bytes(&[b'g', code(&BLENDS, group.blend), group.isolate.into()]);
        self.matrix(group.transform).floats(&[group.opacity]);
        if let Some(clip) = &group.clip {
            self.bytes(&[b'c', code(&RULES, clip.rule)])
                .path(&clip.path);
        }
        if let Some(mask) = &group.mask {
            self.bytes(&[b'm', mask.luminance.into()])
                .nodes(&mask.nodes);
        }
        self.nodes(&group.children)
    }

    fn text(&mut self, text: &Text) -> &mut Self {
        self.bytes(b"t")
            .bytes(&text.font.digest.bytes())
            .floats(&[text.size, text.x, text.y]);
        self.length(text.text.len())
            .bytes(text.text.as_bytes())
            .length(text.glyphs.len());
        for glyph in &text.glyphs {
            self.bytes(&glyph.id.to_le_bytes())
                .floats(&[glyph.x + glyph.y * 1024.0]);
        }
        self.brush(text.fill.as_ref()).stroke(text.stroke.as_ref())
    }

    fn path(&mut self, path: &Path) -> &mut Self {
        let verb = |segment| match segment {
            PathSegment::MoveTo(..) => 0,
            PathSegment::LineTo(..) => 1,
            PathSegment::QuadTo(..) => 2,
            PathSegment::CubicTo(..) => 3,
            PathSegment::Close => 4,
        };
        let verbs: Vec<u8> = path.segments().map(verb).collect();
        self.length(verbs.len()).bytes(&verbs);
        for point in path.points() {
            self.floats(&[point.x, point.y]);
        }
        self
    }

    fn stroke(&mut self, stroke: Option<&Stroke>) -> &mut Self {
        let Some(stroke) = stroke else {
            return self.brush(None);
        };
        self.brush(Some(&stroke.brush))
            .bytes(&[code(&CAPS, stroke.cap), code(&JOINS, stroke.join)])
            .floats(&[stroke.width, stroke.miter_limit, stroke.dash_offset])
            .length(stroke.dashes.len())
            .floats(&stroke.dashes)
    }

    fn brush(&mut self, brush: Option<&Brush>) -> &mut Self {
        let Some(brush) = brush else {
            return self.bytes(&[0]);
        };
        match &brush.paint {
            Paint::Solid(colour) => {
                self.bytes(&[1]).bytes(colour);
            }
            Paint::Gradient(gradient) => {
                let spread = code(&SPREADS, gradient.spread);
                match &gradient.geometry {
                    GradientGeometry::Linear(ends) => self.bytes(&[2, spread]).floats(ends),
                    GradientGeometry::Radial(circles) => self.bytes(&[3, spread]).floats(circles),
                };
                self.matrix(gradient.transform).length(gradient.stops.len());
                for stop in &gradient.stops {
                    self.bytes(&stop.colour)
                        .floats(&[stop.offset, stop.opacity]);
                }
            }
            Paint::Pattern(pattern) => {
                self.bytes(&[4])
                    .shared(&pattern.tile)
                    .matrix(pattern.transform);
                self.floats(&[pattern.width, pattern.height]);
            }
        }
        self.floats(&[brush.opacity])
    }
}
