//! An SVG without its text and pictures, parsed once and filled for each face.

use std::sync::Arc;

use punchboard_base::diagnostic::Span;
use punchboard_base::digest::Digest;
use punchboard_base::units::Size;
use punchboard_render::svg::SvgWriter;
use punchboard_scene::node::{Drawing, Group, Node, Shape};
use tiny_skia::Transform;
use usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::convert::{ConversionCost, Converter, shared};
use super::elements::Elements;
use super::flow::Placement;
use super::plain_rect::PlainRect;
use super::text::{GlyphRun, paint_runs};
use super::xml::SvgError;
use super::{layers, xml};
use crate::draw::Painter;

/// The start of the ids and addresses that stand in for what was taken out of a skeleton.
pub const PLACEHOLDER: &str = "punchboard-slot-";

pub struct Skeleton {
    pub text: String,
    pub links: Vec<PictureStandIn>,
    pub origins: Vec<(String, Span)>,
}

/// What usvg is given for a picture: a blank of its size, unless its `content` is needed.
pub struct PictureStandIn {
    pub placeholder: usize,
    pub size: Size,
    pub content: Option<Arc<Drawing>>,
}

/// What one face puts in a placeholder of the skeleton.
#[derive(Clone)]
pub enum Insert {
    Runs(Vec<GlyphRun>),
    Picture(Node),
    /// The place of a child of a flow.
    Placement(Placement),
}

/// A skeleton's scene, with placeholders for text and pictures.
#[derive(Clone)]
pub enum Part {
    Fixed(Node),
    /// A group, whose own children are not used.
    Group(Group, Vec<Part>),
    /// A placeholder, and the shapes that stood for it, each filled or stroked as its glyphs are to
    /// be.
    Placeholder(usize, Vec<Shape>),
    /// A child of a flow, and the index of the insert that places it.
    Placed(usize, Vec<Part>),
}

/// Parts that are not yet joined into shared drawings, and what converting them cost.
type Converted = (Vec<Part>, ConversionCost);

/// The parts of a skeleton or of one layer, and what converting them cost.
#[derive(Default)]
pub struct ParsedSkeleton {
    layers: Vec<Arc<Vec<Part>>>,
    cost: ConversionCost,
}

impl ParsedSkeleton {
    fn of(parts: Vec<Part>, cost: ConversionCost) -> Self {
        Self {
            layers: vec![parts.into()],
            cost,
        }
    }

    /// The scene of one face, whose inserts are asked for by their indices.
    pub fn filled(&self, mut insert: impl FnMut(usize) -> Option<Insert>) -> Vec<Node> {
        let mut nodes =
            Vec::with_capacity(self.layers.iter().map(|parts| parts.len()).sum::<usize>() + 8);
        self.layers
            .iter()
            .for_each(|parts| fill_from(parts, &mut insert, &mut nodes));
        nodes
    }
}

impl Skeleton {
    /// The parts, from the cache as far as earlier faces had the same skeleton or the same layers.
    ///
    /// `text` is its own, or one that differs only in the attributes of shapes.
    pub fn parts_of(
        &self,
        text: &str,
        painter: &Painter,
        transform: Transform,
        inserts: &[Insert],
    ) -> Result<Arc<ParsedSkeleton>, SvgError> {
        let convert = |text: &str| self.convert(text, painter, transform, inserts);
        let finish = |(parts, cost)| ParsedSkeleton::of(shared(parts), cost);
        self.cached(text, painter, transform, || {
            let Some(layers) = layers::split(text) else {
                let converted = match Elements::of(text) {
                    Some(elements) => self.convert_new(&elements, painter, transform, convert),
                    None => convert(text),
                };
                return converted.map(finish);
            };
            let mut whole = ParsedSkeleton::default();
            for text in &layers {
                let layer = self.cached(text, painter, transform, || convert(text).map(finish))?;
                whole.cost.add(layer.cost)?;
                whole.layers.extend(layer.layers.iter().cloned());
            }
            Ok(whole)
        })
    }

    /// The same parts as the whole gives, converting only the elements that the cache lacks.
    fn convert_new(
        &self,
        elements: &Elements,
        painter: &Painter,
        transform: Transform,
        convert: impl Fn(&str) -> Result<Converted, SvgError>,
    ) -> Result<Converted, SvgError> {
        let root = Digest::of(elements.start.as_bytes()).bytes();
        // An element is converted alone only if it is worth keeping.
        let alone = |text: &str| -> Result<_, SvgError> {
            let key = self.key(text, transform).and(&root);
            let known = painter.skeletons.get(key);
            if known.is_some() || !painter.skeletons.recurs(key) {
                return Ok(known);
            }
            let (parts, cost) = convert(&elements.document(text))?;
            let parsed = Arc::new(ParsedSkeleton::of(parts, cost));
            if !cost.is_for_one_face {
                painter.skeletons.put(key, parsed.clone(), cost.memory());
            }
            Ok(Some(parsed))
        };
        let mut converted = Converted::default();
        converted.0.reserve(elements.children.len() + 4);
        // Neighbours that are not worth keeping are converted together.
        let mut waiting = String::new();
        let add = |converted: &mut Converted, waiting: &mut String, parts: &[Part], cost| {
            if !waiting.is_empty() {
                let (parts, cost) = convert(&elements.document(&std::mem::take(waiting)))?;
                converted.0.extend(parts);
                converted.1.add(cost)?;
            }
            converted.0.extend_from_slice(parts);
            converted.1.add(cost)
        };
        for text in &elements.children {
            if let Some(known) = alone(text)? {
                add(&mut converted, &mut waiting, &known.layers[0], known.cost)?;
            } else if let Some(rect) = PlainRect::of(text)
                && let Some(sample) = alone(&rect.sample)?
                && let Some(part) = rect.part(&sample.layers[0])
            {
                add(&mut converted, &mut waiting, &[part], sample.cost)?;
            } else {
                waiting += text;
            }
        }
        add(&mut converted, &mut waiting, &[], ConversionCost::default())?;
        Ok(converted)
    }

    /// A digest of all that decides the parts of some of its text.
    fn key(&self, text: &str, transform: Transform) -> Digest {
        let mut key = Digest::of(text.as_bytes()).and(
            [transform.sx, transform.sy]
                .map(f32::to_le_bytes)
                .as_flattened(),
        );
        let shows_links = !self.links.is_empty() && text.contains(&format!("href=\"{PLACEHOLDER}"));
        for link in self.links.iter().filter(|_| shows_links) {
            key = key.and(
                [
                    link.size.w.to_mm(),
                    link.size.h.to_mm(),
                    link.placeholder as f64,
                ]
                .map(f64::to_le_bytes)
                .as_flattened(),
            );
            key = link
                .content
                .as_ref()
                .map_or(key, |content| key.and(&content.digest.bytes()));
        }
        key
    }

    fn cached(
        &self,
        text: &str,
        painter: &Painter,
        transform: Transform,
        make: impl FnOnce() -> Result<ParsedSkeleton, SvgError>,
    ) -> Result<Arc<ParsedSkeleton>, SvgError> {
        let key = self.key(text, transform);
        if let Some(parsed) = painter.skeletons.get(key) {
            return Ok(parsed);
        }
        let parsed = Arc::new(make()?);
        if !parsed.cost.is_for_one_face
            && (parsed.cost.is_costly() || painter.skeletons.recurs(key))
        {
            painter
                .skeletons
                .put(key, parsed.clone(), parsed.cost.memory());
        }
        Ok(parsed)
    }

    fn convert(
        &self,
        text: &str,
        painter: &Painter,
        transform: Transform,
        inserts: &[Insert],
    ) -> Result<Converted, SvgError> {
        let tree = self.parse(text, painter)?;
        let mut converter = Converter::new(&painter.typesetter.fonts, inserts, &self.origins);
        converter.keeps_filters_whole = painter.keeps_filters_whole;
        Ok((converter.children(tree.root(), transform)?, converter.cost))
    }

    fn parse(&self, text: &str, painter: &Painter) -> Result<Tree, SvgError> {
        let resolve = |href: &str, _: &Options, _: &Resolvers| {
            self.links
                .get(href.strip_prefix(PLACEHOLDER)?.parse::<usize>().ok()?)?
                .tree()
                .map(ImageKind::SVG)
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
        let resolvers = Resolvers {
            image_href,
            font: &painter.typesetter.fonts,
        };
        Tree::from_str(text, &options, &resolvers).map_err(|error| match error {
            usvg::Error::ElementsLimitReached => xml::too_many(),
            error => SvgError::Syntax(error.to_string(), 1),
        })
    }
}

impl PictureStandIn {
    fn tree(&self) -> Option<Tree> {
        let mut writer = SvgWriter::default();
        writer.markup(&format!(
            r#"<g id="{PLACEHOLDER}{}"><path d="M0 0h1v1z" fill-opacity="0"/>"#,
            self.placeholder
        ));
        writer.nodes(self.content.as_ref().map_or(&[], |content| &content.nodes));
        writer.markup("</g>");
        punchboard_render::svg::tree(&writer.finish(self.size.rect(), ""))
    }
}

/// Adds the parts, with their placeholders filled.
pub fn fill(parts: &[Part], inserts: &[Insert], nodes: &mut Vec<Node>) {
    fill_from(parts, &mut |index| inserts.get(index).cloned(), nodes);
}

fn fill_from(
    parts: &[Part],
    insert: &mut dyn FnMut(usize) -> Option<Insert>,
    nodes: &mut Vec<Node>,
) {
    for part in parts {
        match part {
            Part::Fixed(node) => nodes.push(node.clone()),
            Part::Group(group, inner) => {
                let mut group = group.clone();
                fill_from(inner, insert, &mut group.children);
                nodes.push(group.into());
            }
            Part::Placeholder(index, shapes) => match insert(*index) {
                Some(Insert::Picture(node)) => nodes.push(node),
                Some(Insert::Runs(runs)) => paint_runs(runs, shapes, nodes),
                Some(Insert::Placement(_)) | None => {}
            },
            Part::Placed(index, inner) => {
                if let Some(Insert::Placement(placement)) = insert(*index) {
                    let mut children = Vec::new();
                    fill_from(inner, insert, &mut children);
                    nodes.push(placement.apply(children));
                }
            }
        }
    }
}
