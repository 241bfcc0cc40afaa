//! How a face looks, as a digest of its flattened and rounded paint operations.
//!
//! It does not depend on groups, on which parts are shared, on how the SVG was spelt or on any
//! library's numbering. Kits record it, so what it is worked out from may change only together with
//! [`VERSION`].

mod operation;
mod sequence;

use kurbo::{Affine, Point};
use punchboard_base::cache::Cache;
use punchboard_base::digest::Digest;
use xxhash_rust::xxh3::xxh3_64;

use self::operation::{Operation, affine, level, steps};
use self::sequence::Sequence;
use crate::node::{BlendMode, Brush, Drawing, Group, Image, Node, Paint, Shape, Text};

/// The version of the digest, which a kit's record states.
pub const VERSION: u32 = 1;

/// Pictures inside pictures can multiply without bound. A face of more expanded weight is known by
/// its nodes.
const HEAVIEST: usize = 500_000_000;
/// A drawing of more weight is remembered at once, and a lighter one only if it comes again.
const WORTH_REMEMBERING: usize = 2000;
/// How many drawings are remembered.
const REMEMBERED: usize = 4096;

/// Works out digests, and remembers those of the parts that faces share. Threads may share it.
pub struct Appearances(Cache<Sequence>);

/// What the groups around a node do to it.
#[derive(Clone, Copy)]
struct Context {
    /// From the node's units to the face's millimetres.
    place: Affine,
    /// The hash of the clips, or 0.
    clips: u64,
    /// The opacity of groups that hold nothing else.
    opacity: f32,
}

impl Default for Appearances {
    fn default() -> Self {
        Self(Cache::new(REMEMBERED))
    }
}

impl Appearances {
    /// Equal digests mean that two faces look the same, to within a two-hundredth of a millimetre.
    pub fn digest(&self, face: &Drawing) -> Digest {
        if face.expanded_weight > HEAVIEST {
            return face.digest;
        }
        let operations = self.drawing(face, Context::at(Affine::IDENTITY));
        Digest::of(&operations.hash.to_le_bytes())
    }

    fn drawing(&self, drawing: &Drawing, context: Context) -> Sequence {
        let key = context.key(drawing);
        if let Some(known) = self.0.get(key) {
            return known;
        }
        let operations = self.sequence(&drawing.nodes, context);
        if drawing.weight > WORTH_REMEMBERING || self.0.recurs(key) {
            self.0.put(key, operations, 1);
        }
        operations
    }

    fn sequence(&self, nodes: &[Node], context: Context) -> Sequence {
        let mut operations = Sequence::EMPTY;
        for node in nodes {
            match node {
                Node::Group(group) => self.group(group, context, &mut operations),
                Node::Shape(shape) => self.shape(shape, context, &mut operations),
                Node::Text(text) => self.text(text, context, &mut operations),
                Node::Image(image) => operations.push(picture(image, context)),
                Node::Shared(drawing) => operations.append(self.drawing(drawing, context)),
            }
        }
        operations
    }

    fn group(&self, group: &Group, outer: Context, operations: &mut Sequence) {
        if level(group.opacity) == 0 {
            return;
        }
        let mut context = Context {
            place: outer.place * affine(group.transform),
            ..outer
        };
        if let Some(clip) = &group.clip {
            let mut operation = outer.operation("clip");
            operation.area(&clip.path, clip.rule, context.place);
            context.clips = operation.finish();
        }
        let mixes = group.mask.is_some()
            || group.blend != BlendMode::Normal
            || (group.isolate && blends(&group.children));
        if !mixes && (group.opacity == 1.0 || paints(&group.children) <= 1) {
            context.opacity *= group.opacity;
            return operations.append(self.sequence(&group.children, context));
        }

        let content = self.sequence(&group.children, context);
        if content == Sequence::EMPTY {
            return;
        }
        let mut layer = Operation::new("layer");
        layer.hash(content.hash);
        layer.bytes(&[level(group.opacity)]);
        layer.blend(group.blend);
        if let Some(mask) = &group.mask {
            layer.word(if mask.luminance { "luminance" } else { "alpha" });
            layer.hash(self.sequence(&mask.nodes, Context::at(context.place)).hash);
        }
        operations.push(layer.finish());
    }

    fn shape(&self, shape: &Shape, context: Context, operations: &mut Sequence) {
        if let Some(brush) = &shape.fill
            && let Some(mut fill) = self.painting("fill", brush, context)
        {
            fill.area(&shape.path, shape.rule, context.place);
            operations.push(fill.finish());
        }
        if let Some(stroke) = &shape.stroke
            && let Some(mut line) = self.painting("stroke", &stroke.brush, context)
        {
            line.pen(stroke, context.place);
            line.line(&shape.path, context.place);
            operations.push(line.finish());
        }
    }

    fn text(&self, text: &Text, context: Context, operations: &mut Sequence) {
        if let Some(brush) = &text.fill
            && let Some(fill) = self.painting("fill glyphs", brush, context)
        {
            glyphs(text, fill, context, operations);
        }
        if let Some(stroke) = &text.stroke
            && let Some(mut line) = self.painting("stroke glyphs", &stroke.brush, context)
        {
            line.pen(stroke, context.place);
            glyphs(text, line, context, operations);
        }
    }

    /// The start of an operation that paints with a brush; none if the brush leaves no mark.
    fn painting(&self, name: &str, brush: &Brush, context: Context) -> Option<Operation> {
        let opacity = level(brush.opacity * context.opacity);
        if opacity == 0 {
            return None;
        }
        let mut operation = context.operation(name);
        operation.bytes(&[opacity]);
        match &brush.paint {
            Paint::Solid(colour) => {
                operation.word("solid");
                operation.bytes(colour);
            }
            Paint::Gradient(gradient) => operation.gradient(gradient, context.place),
            Paint::Pattern(pattern) => {
                let place = context.place * affine(pattern.transform);
                let tile = Affine::scale_non_uniform(pattern.width.into(), pattern.height.into());
                operation.word("pattern");
                operation.square(place * tile);
                operation.hash(self.drawing(&pattern.tile, Context::at(place)).hash);
            }
        }
        Some(operation)
    }
}

impl Context {
    fn at(place: Affine) -> Self {
        Self {
            place,
            clips: 0,
            opacity: 1.0,
        }
    }

    fn operation(self, name: &str) -> Operation {
        let mut operation = Operation::new(name);
        operation.hash(self.clips);
        operation
    }

    /// What a drawing's operations are remembered under, in this context.
    fn key(self, drawing: &Drawing) -> Digest {
        let [a, b, c, d, e, f] = self.place.as_coeffs().map(f64::to_bits);
        let numbers = [a, b, c, d, e, f, self.clips, self.opacity.to_bits().into()];
        drawing
            .digest
            .and(numbers.map(u64::to_le_bytes).as_flattened())
    }
}

/// One operation for each glyph, so that it does not matter where one run ends and the next begins.
fn glyphs(text: &Text, mut paint: Operation, context: Context, operations: &mut Sequence) {
    let size = f64::from(text.size);
    paint.square(context.place.with_translation(kurbo::Vec2::ZERO) * Affine::scale(size));
    let paint = paint.finish();
    for glyph in &text.glyphs {
        let measures = text.font.measures(glyph.id);
        if measures.bounds.is_none() {
            continue;
        }
        let x = f64::from(text.x) + f64::from(glyph.x) * size;
        let y = f64::from(text.y) + f64::from(glyph.y) * size;
        let at = context.place * Point::new(x, y);
        let numbers = [
            paint,
            measures.outline_digest,
            steps(at.x) as u64,
            steps(at.y) as u64,
        ];
        operations.push(xxh3_64(numbers.map(u64::to_le_bytes).as_flattened()));
    }
}

fn picture(image: &Image, context: Context) -> u64 {
    let mut operation = context.operation("picture");
    operation.bytes(&image.picture.digest.bytes());
    operation.bytes(&[image.smooth.into(), level(context.opacity)]);
    operation.square(context.place);
    operation.finish()
}

/// Whether anything among the nodes mixes with what lies under it.
fn blends(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| match node {
        Node::Group(group) => group.blend != BlendMode::Normal || blends(&group.children),
        Node::Shared(drawing) => blends(&drawing.nodes),
        Node::Shape(_) | Node::Text(_) | Node::Image(_) => false,
    })
}

/// How many times the nodes paint, counted up to 2. Paint that cannot overlap itself fades as its
/// group does.
fn paints(nodes: &[Node]) -> usize {
    const MANY: usize = 2;
    let mut count = 0;
    for node in nodes {
        count += match node {
            Node::Group(group) if group.mask.is_some() || group.blend != BlendMode::Normal => MANY,
            Node::Group(group) => paints(&group.children),
            Node::Shared(drawing) => paints(&drawing.nodes),
            Node::Shape(shape) => {
                usize::from(shape.fill.is_some()) + usize::from(shape.stroke.is_some())
            }
            Node::Text(_) => MANY,
            Node::Image(_) => 1,
        };
        if count >= MANY {
            return MANY;
        }
    }
    count
}
