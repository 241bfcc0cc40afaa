//! The digest, the bounds and the weight of a scene.

use std::sync::Arc;

use punchboard_base::digest::Digest;
use tiny_skia::{LineJoin, Path, PathBuilder, Rect, Transform};

use crate::node::{
    Brush, Drawing, Glyph, GradientGeometry, Group, Node, Paint, Shape, Stroke, Text,
};
use crate::reach;

impl Drawing {
    pub fn new(nodes: Vec<Node>) -> Arc<Self> {
        Arc::new(Self::of(nodes))
    }

    pub fn of(nodes: Vec<Node>) -> Self {
        let mut encoder = Encoder::with_capacity(4096);
        encoder.nodes(&nodes);
        let (digest, weight) = (Digest::of(&encoder.bytes), encoder.bytes.len());
        let memory = encoder.memory.saturating_add(3 * weight);
        let expanded_weight = encoder.shared_weight.saturating_add(weight);
        Self {
            digest,
            weight,
            expanded_weight,
            memory,
            bounds: bounds(&nodes),
            reach: reach::of(&nodes),
            nodes,
            is_piece: false,
            has_pictures: encoder.has_pictures,
        }
    }
}

/// The digest that a drawing of these nodes would have.
pub fn digest(nodes: &[Node]) -> Digest {
    let mut encoder = Encoder::default();
    encoder.nodes(nodes);
    Digest::of(&encoder.bytes)
}

/// About how many bytes the pictures and the shared drawings among the nodes keep in memory.
pub fn memory(nodes: &[Node]) -> usize {
    let mut encoder = Encoder::default();
    encoder.nodes(nodes);
    encoder.memory
}

/// Whether the nodes take more than about so many bytes to write.
pub fn is_larger_than(nodes: &[Node], bytes: usize) -> bool {
    /// The bytes that are left after these nodes; none if they take more.
    fn spend(nodes: &[Node], left: usize) -> Option<usize> {
        nodes.iter().try_fold(left, |left, node| match node {
            Node::Group(group) => spend(&group.children, left.checked_sub(30)?),
            Node::Shape(shape) => left.checked_sub(20 + 9 * shape.path.points().len()),
            _ => left.checked_sub(20),
        })
    }
    spend(nodes, bytes).is_none()
}

/// The digest of a brush alone.
pub fn brush_digest(brush: &Brush) -> Digest {
    let mut encoder = Encoder::default();
    encoder.brush(Some(brush));
    Digest::of(&encoder.bytes)
}

/// A box that holds all that the nodes paint.
pub fn bounds(nodes: &[Node]) -> Option<Rect> {
    let of = |node: &Node| match node {
        Node::Group(group) => group.inner_bounds()?.transform(group.transform),
        Node::Shape(shape) => shape.bounds(),
        Node::Text(text) => stroked(text.bounds()?, text.stroke.as_ref()),
        Node::Image(_) => Rect::from_xywh(0.0, 0.0, 1.0, 1.0),
        Node::Shared(drawing) => drawing.bounds,
    };
    nodes.iter().filter_map(of).reduce(union)
}

fn union(a: Rect, b: Rect) -> Rect {
    let (left, top) = (a.left().min(b.left()), a.top().min(b.top()));
    Rect::from_ltrb(
        left,
        top,
        a.right().max(b.right()),
        a.bottom().max(b.bottom()),
    )
    .unwrap_or(a)
}

/// A box that holds a stroke along anything within `rect`.
pub(crate) fn stroked(rect: Rect, stroke: Option<&Stroke>) -> Option<Rect> {
    let Some(stroke) = stroke else {
        return Some(rect);
    };
    let corner = if stroke.join == LineJoin::Round {
        0.0
    } else {
        stroke.miter_limit
    };
    let margin = stroke.width / 2.0 * corner.max(std::f32::consts::SQRT_2);
    rect.outset(margin, margin)
}

impl Group {
    /// The bounds of what is painted, before the transform.
    fn inner_bounds(&self) -> Option<Rect> {
        let painted = bounds(&self.children)?;
        self.clip
            .as_ref()
            .map_or(Some(painted), |clip| painted.intersect(&clip.path.bounds()))
    }
}

impl Shape {
    pub fn bounds(&self) -> Option<Rect> {
        stroked(self.path.bounds(), self.stroke.as_ref())
    }
}

impl Text {
    /// The left, top, right and bottom of each glyph that is not blank.
    pub fn glyph_boxes(&self) -> impl Iterator<Item = [f32; 4]> {
        self.glyphs.iter().filter_map(|glyph| {
            let own = self.font.measures(glyph.id).bounds?;
            let x = |x: f32| self.x + (glyph.x + x) * self.size;
            let y = |y: f32| self.y + (glyph.y + y) * self.size;
            Some([x(own.left()), y(own.top()), x(own.right()), y(own.bottom())])
        })
    }

    /// The box round its glyphs, without any stroke.
    pub fn bounds(&self) -> Option<Rect> {
        let join = |a: [f32; 4], b: [f32; 4]| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        };
        let [left, top, right, bottom] = self.glyph_boxes().reduce(join)?;
        Rect::from_ltrb(left, top, right, bottom)
    }

    /// From a glyph's ems to the text's units.
    pub fn glyph_transform(&self, glyph: &Glyph) -> Transform {
        let (x, y) = (self.x + glyph.x * self.size, self.y + glyph.y * self.size);
        Transform::from_row(self.size, 0.0, 0.0, self.size, x, y)
    }

    /// The glyphs as one path, leaving out those that are in colour.
    pub fn outline(&self) -> Option<Path> {
        let mut path = PathBuilder::new();
        for glyph in &self.glyphs {
            if self.font.has_colour && self.font.measures(glyph.id).is_colour {
                continue;
            }
            let outline = self.font.outline(glyph.id);
            if let Some(placed) = outline.and_then(|own| own.transform(self.glyph_transform(glyph)))
            {
                path.push_path(&placed);
            }
        }
        path.finish()
    }
}

/// Writes all that is in some nodes as bytes, for a digest.
#[derive(Default)]
struct Encoder {
    bytes: Vec<u8>,
    /// The memory that the shared drawings and the pictures take.
    memory: usize,
    /// The expanded weight of the shared drawings and the patterns' tiles.
    shared_weight: usize,
    has_pictures: bool,
}

impl Encoder {
    fn with_capacity(bytes: usize) -> Self {
        Self {
            bytes: Vec::with_capacity(bytes),
            ..Self::default()
        }
    }

    fn shared(&mut self, drawing: &Drawing) {
        self.bytes.extend(drawing.digest.bytes());
        self.has_pictures |= drawing.has_pictures;
        self.shared_weight = self.shared_weight.saturating_add(drawing.expanded_weight);
    }

    fn numbers(&mut self, numbers: &[f32]) {
        numbers
            .iter()
            .for_each(|number| self.bytes.extend((number + 0.0).to_le_bytes()));
    }

    fn count(&mut self, count: usize) {
        self.bytes.extend((count as u32).to_le_bytes());
    }

    fn transform(&mut self, t: Transform) {
        self.numbers(&[t.sx, t.ky, t.kx, t.sy, t.tx, t.ty]);
    }

    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Group(group) => self.group(group),
                Node::Shape(shape) => {
                    self.bytes.extend([b's', shape.rule as u8]);
                    self.path(&shape.path);
                    self.brush(shape.fill.as_ref());
                    self.stroke(shape.stroke.as_ref());
                }
                Node::Text(text) => self.text(text),
                Node::Image(image) => {
                    self.has_pictures = true;
                    self.bytes.extend([b'i', image.smooth.into()]);
                    self.bytes.extend(image.picture.digest.bytes());
                    self.memory = self.memory.saturating_add(image.picture.memory());
                }
                Node::Shared(drawing) => {
                    self.bytes.push(b'd');
                    self.shared(drawing);
                    self.memory = self.memory.saturating_add(drawing.memory);
                }
            }
        }
        self.bytes.push(b'.');
    }

    fn group(&mut self, group: &Group) {
        self.bytes
            .extend([b'g', group.blend as u8, group.isolate.into()]);
        self.transform(group.transform);
        self.numbers(&[group.opacity]);
        if let Some(clip) = &group.clip {
            self.bytes.extend([b'c', clip.rule as u8]);
            self.path(&clip.path);
        }
        if let Some(mask) = &group.mask {
            self.bytes.extend([b'm', mask.luminance.into()]);
            self.nodes(&mask.nodes);
        }
        self.nodes(&group.children);
    }

    fn text(&mut self, text: &Text) {
        self.bytes.push(b't');
        self.bytes.extend(text.font.digest.bytes());
        self.numbers(&[text.size, text.x, text.y]);
        self.count(text.text.len());
        self.bytes.extend(text.text.as_bytes());
        self.count(text.glyphs.len());
        for glyph in &text.glyphs {
            self.bytes.extend(glyph.id.to_le_bytes());
            self.numbers(&[glyph.x + glyph.y * 1024.0]);
        }
        self.brush(text.fill.as_ref());
        self.stroke(text.stroke.as_ref());
    }

    fn path(&mut self, path: &Path) {
        self.count(path.verbs().len());
        self.bytes
            .extend(path.verbs().iter().map(|verb| *verb as u8));
        path.points()
            .iter()
            .for_each(|point| self.numbers(&[point.x, point.y]));
    }

    fn stroke(&mut self, stroke: Option<&Stroke>) {
        self.brush(stroke.map(|stroke| &stroke.brush));
        let Some(stroke) = stroke else { return };
        self.bytes.extend([stroke.cap as u8, stroke.join as u8]);
        self.numbers(&[stroke.width, stroke.miter_limit, stroke.dash_offset]);
        self.count(stroke.dashes.len());
        self.numbers(&stroke.dashes);
    }

    fn brush(&mut self, brush: Option<&Brush>) {
        let Some(brush) = brush else {
            return self.bytes.push(0);
        };
        match &brush.paint {
            Paint::Solid([red, green, blue]) => self.bytes.extend([1, *red, *green, *blue]),
            Paint::Gradient(gradient) => {
                let (kind, geometry) = match &gradient.geometry {
                    GradientGeometry::Linear(ends) => (2, &ends[..]),
                    GradientGeometry::Radial(circles) => (3, &circles[..]),
                };
                self.bytes.extend([kind, gradient.spread as u8]);
                self.numbers(geometry);
                self.transform(gradient.transform);
                self.count(gradient.stops.len());
                for stop in &gradient.stops {
                    self.bytes.extend(stop.colour);
                    self.numbers(&[stop.offset, stop.opacity]);
                }
            }
            Paint::Pattern(pattern) => {
                self.bytes.push(4);
                self.shared(&pattern.tile);
                self.transform(pattern.transform);
                self.numbers(&[pattern.width, pattern.height]);
            }
        }
        self.numbers(&[brush.opacity]);
    }
}
