//! Copies of a scene in other colours.

use std::sync::Arc;

use punchboard_base::colour::luminance;
use punchboard_base::digest::Digest;
use rustc_hash::FxHashMap;

use crate::node::{
    Brush, Drawing, Gradient, Group, Image, Node, Paint, Pattern, Rgb, Shape, Stop, Text,
};
use crate::picture::{Format, Picture};

/// A rule for repainting a scene. `scale` is the millimetres in one unit of the node at hand.
pub trait RepaintRule: Sized {
    fn shape(&self, shape: &Shape, scale: f32, repainter: &mut Repainter<Self>) -> Node;
    fn text(&self, text: &Text, repainter: &mut Repainter<Self>) -> Node;
    fn image(&self, image: &Image, scale: f32) -> Node;
    /// Whether a shared drawing is to stay as it is.
    fn keeps(&self, drawing: &Drawing) -> bool;
}

/// Applies a rule to every node, and to each shared drawing once for each scale.
pub struct Repainter<'r, R> {
    rule: &'r R,
    done: FxHashMap<(Digest, i32), Arc<Drawing>>,
}

impl<'r, R: RepaintRule> Repainter<'r, R> {
    pub fn new(rule: &'r R) -> Self {
        Self {
            rule,
            done: FxHashMap::default(),
        }
    }

    pub fn nodes(&mut self, nodes: &[Node], scale: f32) -> Vec<Node> {
        let repainted = |node: &Node| match node {
            Node::Group(group) => {
                let t = group.transform;
                let children = self.nodes(
                    &group.children,
                    scale * (t.sx * t.sy - t.kx * t.ky).abs().sqrt(),
                );
                let (clip, mask) = (group.clip.clone(), group.mask.clone());
                Group {
                    clip,
                    mask,
                    children,
                    ..**group
                }
                .into()
            }
            Node::Shape(shape) => self.rule.shape(shape, scale, self),
            Node::Text(text) => self.rule.text(text, self),
            Node::Image(image) => self.rule.image(image, scale),
            Node::Shared(drawing) => Node::Shared(self.drawing(drawing, scale)),
        };
        nodes.iter().map(repainted).collect()
    }

    fn drawing(&mut self, drawing: &Arc<Drawing>, scale: f32) -> Arc<Drawing> {
        if self.rule.keeps(drawing) {
            return drawing.clone();
        }
        // Scales within a factor of two count as one, so that repeated art stays shared.
        let key = (drawing.digest, scale.log2().round() as i32);
        if !self.done.contains_key(&key) {
            let repainted = Drawing::new(self.nodes(&drawing.nodes, 2f32.powi(key.1)));
            self.done.insert(key, repainted);
        }
        self.done[&key].clone()
    }

    /// A brush with its colours changed; a pattern's tile follows the rule.
    pub fn brush(&mut self, brush: &Brush, scale: f32, change: impl Fn(Rgb) -> Rgb) -> Brush {
        let paint = match &brush.paint {
            Paint::Solid(colour) => Paint::Solid(change(*colour)),
            Paint::Gradient(gradient) => {
                let stops = gradient
                    .stops
                    .iter()
                    .map(|stop| Stop {
                        colour: change(stop.colour),
                        ..*stop
                    })
                    .collect();
                Paint::Gradient(Arc::new(Gradient {
                    stops,
                    ..**gradient
                }))
            }
            Paint::Pattern(pattern) => Paint::Pattern(Arc::new(Pattern {
                tile: self.drawing(&pattern.tile, scale),
                ..**pattern
            })),
        };
        Brush { paint, ..*brush }
    }
}

/// The nodes with each colour as the grey of its luminance.
pub fn greyed(nodes: &[Node]) -> Vec<Node> {
    Repainter::new(&Greys { pictures: false }).nodes(nodes, 1.0)
}

/// The same, and with each picture in grey too.
pub fn greyed_with_pictures(nodes: &[Node]) -> Vec<Node> {
    Repainter::new(&Greys { pictures: true }).nodes(nodes, 1.0)
}

/// Whether any of the nodes is a picture, or has one in a pattern.
pub fn has_picture(nodes: &[Node]) -> bool {
    let is_in_pattern = |brush: &Brush| match &brush.paint {
        Paint::Pattern(pattern) => has_picture(&pattern.tile.nodes),
        _ => false,
    };
    nodes.iter().any(|node| match node {
        Node::Group(group) => has_picture(&group.children),
        Node::Shape(shape) => shape.brushes().any(is_in_pattern),
        Node::Text(_) => false,
        Node::Image(_) => true,
        Node::Shared(drawing) => drawing.has_pictures && has_picture(&drawing.nodes),
    })
}

struct Greys {
    pictures: bool,
}

impl Greys {
    fn brush(brush: &mut Brush, repainter: &mut Repainter<Self>) {
        *brush = repainter.brush(brush, 1.0, |colour| {
            [(luminance(colour) * 255.0).round() as u8; 3]
        });
    }
}

impl RepaintRule for Greys {
    fn shape(&self, shape: &Shape, _: f32, repainter: &mut Repainter<Self>) -> Node {
        let mut shape = shape.clone();
        shape
            .brushes_mut()
            .for_each(|brush| Self::brush(brush, repainter));
        Node::Shape(shape.into())
    }

    fn text(&self, text: &Text, repainter: &mut Repainter<Self>) -> Node {
        let mut text = text.clone();
        text.fill
            .iter_mut()
            .for_each(|brush| Self::brush(brush, repainter));
        text.stroke
            .iter_mut()
            .for_each(|stroke| Self::brush(&mut stroke.brush, repainter));
        Node::Text(text.into())
    }

    fn image(&self, image: &Image, _: f32) -> Node {
        let is_grey = matches!(image.picture.format, Format::Jpeg { channels: 1, .. });
        let mut image = image.clone();
        if self.pictures && !is_grey {
            image.picture = Picture::of(&image.picture.pixels().grayscale()).into();
        }
        image.into()
    }

    fn keeps(&self, _: &Drawing) -> bool {
        false
    }
}
