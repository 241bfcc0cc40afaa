//! Turns a scene into a content stream.

use std::sync::Arc;

use punchboard_base::digest::Digest;
use punchboard_scene::font::Font;
use punchboard_scene::node::{
    BlendMode, Brush, FillRule, Group, Image, Mask, Node, Paint, Path, Pattern, Shape, Stroke,
};
use punchboard_scene::{colour_glyph, measure, recolour};
use tiny_skia::{Rect, Transform};

use super::deflate::deflate;
use super::font::Glyphs;
use super::operators::{Operators, Role};
use super::resource::{Key, Kind, Layer, Resource, Store, Stream};

pub struct Content<'s> {
    pub ops: Operators,
    pub store: &'s Store,
    uses: Vec<Key>,
    pub glyphs: Vec<(Arc<Font>, Glyphs)>,
    /// Whether colours are those of text, which a press prints in other inks.
    pub is_text: bool,
}

impl<'s> Content<'s> {
    /// The stream that `draw` writes.
    pub fn stream(store: &'s Store, draw: impl FnOnce(&mut Self)) -> Stream {
        let mut content = Self {
            ops: Operators::new(),
            store,
            uses: Vec::new(),
            glyphs: Vec::new(),
            is_text: false,
        };
        draw(&mut content);
        content.uses.sort_unstable();
        content.uses.dedup();
        let digest = super::fingerprint::of_content(&content.ops.bytes);
        Stream {
            deflated: deflate(&content.ops.bytes),
            digest,
            uses: content.uses,
            glyphs: content.glyphs,
        }
    }

    /// Writes a resource's name and the operator that takes it.
    pub fn invoke(&mut self, key: Key, operator: &str) {
        self.name(key);
        self.ops.op(operator);
    }

    pub fn name(&mut self, key: Key) {
        self.uses.push(key);
        self.ops.name(key);
    }

    pub fn nodes(&mut self, nodes: &[Node]) {
        for run in nodes.chunk_by(|a, b| matches!((a, b), (Node::Text(_), Node::Text(_)))) {
            match &run[0] {
                Node::Text(_) => self.text_nodes(run),
                Node::Group(group) => self.group(group),
                Node::Shape(shape) => self.shape(shape),
                Node::Image(image) => self.image(image),
                Node::Shared(drawing) => {
                    let Some(bounds) = drawing.bounds else {
                        continue;
                    };
                    let form = self.form(drawing.digest, bounds, Layer::None, |content| {
                        content.nodes(&drawing.nodes)
                    });
                    self.reset_for_form(1.0);
                    self.invoke(form, "Do");
                }
            }
        }
    }

    /// Writes text nodes that follow each other.
    fn text_nodes(&mut self, nodes: &[Node]) {
        let is_colour = |node: &Node| matches!(node, Node::Text(t) if colour_glyph::shows_any(t));
        for run in nodes.chunk_by(|a, b| !is_colour(a) && !is_colour(b)) {
            match (run, &self.store.inks) {
                ([Node::Text(text)], _) if colour_glyph::shows_any(text) => {
                    self.nodes(&colour_glyph::expanded(text));
                }
                (_, Some(inks)) => self.texts_in_inks(inks, run),
                (_, None) => self.texts(run),
            }
        }
    }

    pub fn form(
        &self,
        digest: Digest,
        bounds: Rect,
        layer: Layer,
        draw: impl FnOnce(&mut Self),
    ) -> Key {
        Self::form_in(self.store, digest, bounds, layer, draw)
    }

    pub fn form_in(
        store: &'s Store,
        digest: Digest,
        bounds: Rect,
        layer: Layer,
        draw: impl FnOnce(&mut Self),
    ) -> Key {
        let key = Key(
            Kind::XObject,
            if layer == Layer::None {
                digest
            } else {
                digest.and(b"layer")
            },
        );
        // Smoothed edges reach a little past the shapes.
        let spare = bounds.width().max(bounds.height()) / 50.0;
        let bounds = bounds.outset(spare, spare).unwrap_or(bounds);
        store.provide(key, || Resource::Form {
            content: Self::stream(store, draw),
            bounds,
            layer,
        })
    }

    fn layer(&self, nodes: &[Node]) -> Option<Key> {
        let draw = |content: &mut Self| content.nodes(nodes);
        Some(self.form(measure::digest(nodes), area_of(nodes)?, Layer::Paint, draw))
    }

    /// PDF weighs red, green and blue differently from SVG, so a mask's pictures are made grey.
    fn mask_layer(&self, mask: &Mask) -> Option<Key> {
        let nodes = &mask.nodes;
        if !mask.luminance || !recolour::has_picture(nodes) {
            return self.layer(nodes);
        }
        let digest = measure::digest(nodes).and(b"grey");
        let draw = |content: &mut Self| content.nodes(&recolour::greyed_with_pictures(nodes));
        Some(self.form(digest, area_of(nodes)?, Layer::Paint, draw))
    }

    /// A form inherits the graphics state, and each one is written to start from the plain one.
    fn reset_for_form(&mut self, opacity: f32) {
        self.opacity([opacity; 2]);
        self.text_mode(0);
    }

    fn group(&mut self, group: &Group) {
        if group.transform.invert().is_none() {
            return;
        }
        let changes_state =
            group.is_layer() || group.clip.is_some() || !group.transform.is_identity();
        if !changes_state {
            return self.nodes(&group.children);
        }
        self.ops.save();
        self.ops.transform(group.transform);
        let mut inner = group;
        loop {
            if let Some(clip) = &inner.clip {
                self.ops.clip(&clip.path, clip.rule);
            }
            // Readers allow few levels of saved state, and an only child needs none of its own.
            match &inner.children[..] {
                [Node::Group(only)] if !inner.is_layer() && only.transform.invert().is_some() => {
                    self.ops.transform(only.transform);
                    inner = only;
                }
                _ => break,
            }
        }
        if inner.is_layer() {
            self.composite(inner);
        } else {
            self.nodes(&inner.children);
        }
        self.ops.restore();
    }

    /// Paints the children on a layer, and that through the group's mask, opacity and blend mode.
    fn composite(&mut self, group: &Group) {
        let mask = group
            .mask
            .as_ref()
            .map(|mask| (self.mask_layer(mask), mask.luminance));
        if let Some((None, _)) = mask {
            return;
        }
        let Some(layer) = self.layer(&group.children) else {
            return;
        };
        if let Some((Some(form), luminance)) = mask {
            self.mask(form, luminance);
        }
        if group.blend != BlendMode::Normal {
            self.set(
                Digest::of(&[b'b', group.blend as u8]),
                Resource::Blend(group.blend),
            );
        }
        self.reset_for_form(group.opacity);
        self.invoke(layer, "Do");
    }

    pub fn mask(&mut self, form: Key, luminance: bool) {
        self.reset_for_form(1.0);
        self.set(
            form.1.and(&[b'm', luminance.into()]),
            Resource::Mask { form, luminance },
        );
    }

    /// Sets the opacity of fills and of strokes.
    pub fn opacity(&mut self, opacity: [f32; 2]) {
        let opacity = opacity.map(|opacity| (opacity * 255.0).round() / 255.0);
        if std::mem::replace(&mut self.ops.state.opacity, opacity) != opacity {
            self.set(
                Digest::of(opacity.map(f32::to_le_bytes).as_flattened()),
                Resource::Opacity(opacity),
            );
        }
    }

    fn set(&mut self, digest: Digest, state: Resource) {
        let key = self.store.provide(Key(Kind::ExtGState, digest), || state);
        self.invoke(key, "gs");
    }

    pub fn shape(&mut self, shape: &Shape) {
        let is_plain =
            |brush: &Brush| brush.opacity == 1.0 && matches!(brush.paint, Paint::Solid(_));
        let even_odd = shape.rule == FillRule::EvenOdd;
        if let (Some(fill), Some(stroke)) = (&shape.fill, &shape.stroke)
            && is_plain(fill)
            && is_plain(&stroke.brush)
        {
            self.brush(fill, Role::Fill);
            self.set_stroke(stroke);
            self.ops.path(&shape.path);
            return self.ops.op(if even_odd { "B*" } else { "B" });
        }
        let bounds = shape.path.bounds();
        // PDF would draw a hairline for a fill that has no area.
        if let Some(fill) = shape
            .fill
            .as_ref()
            .filter(|_| bounds.width() > 0.0 && bounds.height() > 0.0)
        {
            self.fill(&shape.path, shape.rule, fill);
        }
        match &shape.stroke {
            Some(stroke) if matches!(stroke.brush.paint, Paint::Gradient(_)) => {
                if let Some(outline) = stroke.outline(&shape.path) {
                    self.fill(&outline, FillRule::Winding, &stroke.brush);
                }
            }
            Some(stroke) => {
                self.set_stroke(stroke);
                self.ops.path(&shape.path);
                self.ops.op("S");
            }
            None => {}
        }
    }

    fn fill(&mut self, path: &Path, rule: FillRule, brush: &Brush) {
        if matches!(brush.paint, Paint::Gradient(_)) {
            self.ops.save();
            self.ops.clip(path, rule);
            self.gradient(brush, path.bounds());
            return self.ops.restore();
        }
        self.brush(brush, Role::Fill);
        self.ops.path(path);
        self.ops
            .op(if rule == FillRule::EvenOdd { "f*" } else { "f" });
    }

    pub fn set_stroke(&mut self, stroke: &Stroke) {
        self.brush(&stroke.brush, Role::Stroke);
        self.ops.line_style(stroke);
    }

    /// Sets a colour or a pattern. A gradient is not set here, since it is drawn through a clip.
    pub fn brush(&mut self, brush: &Brush, role: Role) {
        let mut opacity = self.ops.state.opacity;
        opacity[role as usize] = brush.opacity;
        self.opacity(opacity);
        match &brush.paint {
            Paint::Solid(colour) => match &self.store.inks {
                Some(inks) => self.set_inks(inks, *colour, role),
                None => self.ops.colour(*colour, role),
            },
            Paint::Pattern(pattern) => self.pattern(pattern, role),
            Paint::Gradient(_) => {}
        }
    }

    fn pattern(&mut self, pattern: &Pattern, role: Role) {
        let t = self.ops.state.transform.pre_concat(pattern.transform);
        let size = [pattern.width, pattern.height];
        let place = [t.sx, t.ky, t.kx, t.sy, t.tx, t.ty, size[0], size[1]].map(f32::to_le_bytes);
        let key = self.store.provide(
            Key(Kind::Pattern, pattern.tile.digest.and(place.as_flattened())),
            || {
                let content =
                    Self::stream(self.store, |content| content.nodes(&pattern.tile.nodes));
                Resource::Tile {
                    content,
                    size,
                    transform: t,
                }
            },
        );
        self.ops.state.colours[role as usize] = None;
        self.ops.op(if role == Role::Fill {
            "/Pattern cs"
        } else {
            "/Pattern CS"
        });
        self.invoke(key, if role == Role::Fill { "scn" } else { "SCN" });
    }

    fn image(&mut self, image: &Image) {
        let key = self.store.provide_picture(&image.picture);
        self.opacity([1.0; 2]);
        self.ops.save();
        self.ops
            .transform(Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, 1.0));
        self.invoke(key, "Do");
        self.ops.restore();
    }
}

/// The bounds of nodes that cover some area.
fn area_of(nodes: &[Node]) -> Option<Rect> {
    measure::bounds(nodes).filter(|bounds| bounds.width() > 0.0 && bounds.height() > 0.0)
}
