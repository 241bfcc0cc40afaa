//! An SVG without its text and pictures, parsed once and filled for each face.

use std::sync::Arc;

use tiny_skia::Transform;
use usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::convert::Converter;
use super::xml::{self, Fault};
use crate::diagnostic::Span;
use crate::digest::Digest;
use crate::draw::Painter;
use crate::draw::scene::{Drawing, FillRule, Group, Node, Paint, Path, Shape, Text};
use crate::draw::text::lines::Imitation;
use crate::export::svg::Canvas;
use crate::units::Size;

/// The start of the ids and addresses that stand for slots.
pub const SLOT: &str = "punchboard-slot-";

pub struct Skeleton {
    pub text: String,
    pub links: Vec<Link>,
    pub origins: Vec<(String, Span)>,
}

/// What usvg is given for a picture: a blank of its size, unless its `content` is needed.
pub struct Link {
    pub slot: usize,
    pub size: Size,
    pub content: Option<Arc<Drawing>>,
}

/// What one face has in a place of the skeleton.
#[derive(Clone)]
pub enum Slot {
    Runs(Vec<Run>),
    Picture(Node),
}

/// Glyphs that wait for their paint.
#[derive(Clone)]
pub struct Run {
    pub text: Box<Text>,
    pub imitation: Imitation,
    /// Underlines and the like.
    pub rules: Option<Path>,
}

/// A skeleton's scene, with gaps for the slots.
pub enum Part {
    Fixed(Node),
    /// A group, whose own children are not used.
    Group(Group, Vec<Part>),
    /// A slot, and the shapes that stood for it, each filled or stroked as its glyphs are to be.
    Slot(usize, Vec<Shape>),
}

impl Skeleton {
    /// The parts, from the cache if an earlier face had the same skeleton.
    pub fn parts(
        &self,
        painter: &Painter,
        transform: Transform,
        slots: &[Slot],
    ) -> Result<Arc<Vec<Part>>, Fault> {
        let mut key = Digest::of(self.text.as_bytes())
            .and([transform.sx, transform.sy].map(f32::to_le_bytes).as_flattened());
        for link in &self.links {
            key = key.and([link.size.w, link.size.h].map(|side| side.to_mm().to_le_bytes()).as_flattened());
            key = link.content.as_ref().map_or(key, |content| key.and(&content.digest.bytes()));
        }
        if let Some(parts) = painter.skeletons.get(key) {
            return Ok(parts);
        }
        let tree = self.parse(painter)?;
        let mut converter = Converter::new(&painter.typesetter.fonts, slots, &self.origins);
        let parts = Arc::new(super::convert::shared(converter.children(tree.root(), transform)?));
        if converter.is_reusable() {
            painter.skeletons.put(key, parts.clone(), converter.weight() + 1000);
        }
        Ok(parts)
    }

    fn parse(&self, painter: &Painter) -> Result<Tree, Fault> {
        let resolve = |href: &str, _: &Options, _: &Resolvers| {
            self.links.get(href.strip_prefix(SLOT)?.parse::<usize>().ok()?)?.tree().map(ImageKind::SVG)
        };
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(resolve),
        };
        let options = Options {
            font_family: "sans-serif".into(),
            languages: vec![painter.game.about.language.clone()],
            ..Options::default()
        };
        let resolvers = Resolvers { image_href, font: &painter.typesetter.fonts };
        Tree::from_str(&self.text, &options, &resolvers).map_err(|error| match error {
            usvg::Error::ElementsLimitReached => xml::too_many(),
            error => Fault::Syntax(error.to_string(), 1),
        })
    }
}

impl Link {
    fn tree(&self) -> Option<Tree> {
        let mut canvas = Canvas::default();
        canvas.markup(&format!(r#"<g id="{SLOT}{}"><path d="M0 0h1v1z" fill-opacity="0"/>"#, self.slot));
        canvas.nodes(self.content.as_ref().map_or(&[], |content| &content.nodes));
        canvas.markup("</g>");
        crate::export::svg::tree(&canvas.finish(self.size.rect(), ""))
    }
}

/// The scene of one face.
pub fn fill(parts: &[Part], slots: &[Slot], nodes: &mut Vec<Node>) {
    for part in parts {
        match part {
            Part::Fixed(node) => nodes.push(node.clone()),
            Part::Group(group, inner) => {
                let mut group = group.clone();
                fill(inner, slots, &mut group.children);
                nodes.push(group.into());
            }
            Part::Slot(index, shapes) => match slots.get(*index) {
                Some(Slot::Picture(node)) => nodes.push(node.clone()),
                Some(Slot::Runs(runs)) => paint(runs, shapes, nodes),
                None => {}
            },
        }
    }
}

/// Paints glyphs as the shapes that stood for them were.
///
/// Only plain colours go on real text, and only once: the rest is drawn as outlines, so that no word is found twice.
pub fn paint(runs: &[Run], shapes: &[Shape], nodes: &mut Vec<Node>) {
    let is_plain = |shape: &Shape| {
        let brushes = shape.fill.iter().chain(shape.stroke.iter().map(|stroke| &stroke.brush));
        brushes.into_iter().all(|brush| matches!(brush.paint, Paint::Solid(_)))
    };
    let real = shapes.iter().rposition(is_plain);
    for (at, shape) in shapes.iter().enumerate() {
        if !is_plain(shape) {
            nodes.push(Node::Shape(Arc::new(shape.clone())));
            continue;
        }
        let like = |path| Node::Shape(Arc::new(Shape { path, rule: FillRule::Winding, ..shape.clone() }));
        for run in runs {
            if real == Some(at) {
                nodes.push(run.imitation.paint(run.text.clone(), shape.fill.clone(), shape.stroke.clone()));
            } else {
                nodes
                    .extend(run.text.outline().map(|outline| run.imitation.slant(like(outline), run.text.y)));
            }
            nodes.extend(run.rules.clone().map(like));
        }
    }
    if real.is_none() {
        nodes.extend(runs.iter().map(|run| Node::Text(run.text.clone())));
    }
}
