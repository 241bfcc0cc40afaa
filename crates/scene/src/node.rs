//! The small, plain tree that every drawing resolves to, and that every back end reads.
//!
//! A scene's unit is the millimetre, with y running down; groups may scale it.

use std::sync::Arc;

pub use punchboard_base::colour::{BLACK, Rgb, WHITE};
use punchboard_base::diagnostic::Span;
use punchboard_base::digest::Digest;
pub use tiny_skia::{FillRule, Path, Transform};
pub use usvg::{BlendMode, SpreadMethod};

use crate::font::Font;
use crate::picture::Picture;

#[derive(Clone)]
pub enum Node {
    Group(Box<Group>),
    Shape(Arc<Shape>),
    Text(Box<Text>),
    Image(Image),
    /// Art that may recur, which a back end writes once.
    Shared(Arc<Drawing>),
}

/// Nodes that are moved, cut or faded together. Clips and masks lie inside the transform.
#[derive(Clone)]
pub struct Group {
    pub transform: Transform,
    pub opacity: f32,
    pub blend: BlendMode,
    /// Whether the children blend only with each other.
    pub isolate: bool,
    pub clip: Option<Arc<Clip>>,
    pub mask: Option<Arc<Mask>>,
    /// The number of the template's part that it draws, if an editor has asked for those.
    pub label: Option<u32>,
    pub children: Vec<Node>,
}

impl Group {
    /// A group that does nothing to its children.
    pub fn of(children: Vec<Node>) -> Self {
        Self {
            transform: Transform::identity(),
            opacity: 1.0,
            blend: BlendMode::Normal,
            isolate: false,
            clip: None,
            mask: None,
            label: None,
            children,
        }
    }

    /// A group without children that clips to a path.
    pub fn clipping(path: Path) -> Self {
        let rule = FillRule::Winding;
        Self {
            clip: Some(Arc::new(Clip { path, rule })),
            ..Self::of(Vec::new())
        }
    }

    /// Whether the children are painted on a layer of their own.
    pub fn is_layer(&self) -> bool {
        self.opacity < 1.0 || self.blend != BlendMode::Normal || self.isolate || self.mask.is_some()
    }
}

pub struct Clip {
    pub path: Path,
    pub rule: FillRule,
}

pub struct Mask {
    /// Whether brightness lets paint through, rather than opacity alone.
    pub luminance: bool,
    pub nodes: Vec<Node>,
}

/// A path, filled and then stroked.
#[derive(Clone)]
pub struct Shape {
    pub path: Path,
    pub rule: FillRule,
    pub fill: Option<Brush>,
    pub stroke: Option<Stroke>,
}

impl Shape {
    pub fn brushes(&self) -> impl Iterator<Item = &Brush> {
        let stroke = self.stroke.iter().map(|stroke| &stroke.brush);
        self.fill.iter().chain(stroke)
    }

    /// Whether it has no gradient and no pattern.
    pub fn has_plain_colours(&self) -> bool {
        self.brushes()
            .all(|brush| matches!(brush.paint, Paint::Solid(_)))
    }

    pub fn brushes_mut(&mut self) -> impl Iterator<Item = &mut Brush> {
        self.fill
            .iter_mut()
            .chain(self.stroke.iter_mut().map(|stroke| &mut stroke.brush))
    }
}

#[derive(Clone)]
pub struct Stroke {
    pub brush: Brush,
    pub width: f32,
    pub cap: tiny_skia::LineCap,
    pub join: tiny_skia::LineJoin,
    pub miter_limit: f32,
    /// Empty for a solid line.
    pub dashes: Vec<f32>,
    pub dash_offset: f32,
}

impl Stroke {
    /// The shape that this stroke of a path covers.
    pub fn outline(&self, path: &Path) -> Option<Path> {
        let longest_side = path.bounds().width().max(path.bounds().height());
        let fineness = 500.0 / longest_side.max(self.width);
        let dashes = tiny_skia::StrokeDash::new(self.dashes.clone(), self.dash_offset);
        let dashed = dashes.and_then(|dashes| path.dash(&dashes, fineness));
        let style = tiny_skia::Stroke {
            width: self.width,
            miter_limit: self.miter_limit,
            line_cap: self.cap,
            line_join: self.join,
            dash: None,
        };
        dashed.as_ref().unwrap_or(path).stroke(&style, fineness)
    }

    pub fn solid(colour: Rgb, width: f32) -> Self {
        Self {
            brush: Brush::solid(colour),
            width,
            cap: tiny_skia::LineCap::Butt,
            join: tiny_skia::LineJoin::Miter,
            miter_limit: 4.0,
            dashes: vec![],
            dash_offset: 0.0,
        }
    }
}

#[derive(Clone)]
pub struct Brush {
    pub paint: Paint,
    pub opacity: f32,
}

impl Brush {
    pub fn solid(colour: Rgb) -> Self {
        Self {
            paint: Paint::Solid(colour),
            opacity: 1.0,
        }
    }
}

#[derive(Clone)]
pub enum Paint {
    Solid(Rgb),
    Gradient(Arc<Gradient>),
    Pattern(Arc<Pattern>),
}

#[derive(Clone)]
pub struct Gradient {
    pub geometry: GradientGeometry,
    pub transform: Transform,
    pub spread: SpreadMethod,
    pub stops: Vec<Stop>,
}

/// Where a gradient starts and ends.
#[derive(Clone, Copy)]
pub enum GradientGeometry {
    /// x and y of the start, then of the end.
    Linear([f32; 4]),
    /// x, y and radius of the first circle, then of the last.
    Radial([f32; 6]),
}

#[derive(Clone, Copy)]
pub struct Stop {
    pub offset: f32,
    pub colour: Rgb,
    pub opacity: f32,
}

/// A tile whose top left corner is the origin, repeated both ways.
#[derive(Clone)]
pub struct Pattern {
    pub transform: Transform,
    pub width: f32,
    pub height: f32,
    pub tile: Arc<Drawing>,
}

/// Glyphs of one font on one baseline. Without a fill or a stroke they are invisible, and can
/// still be searched.
#[derive(Clone)]
pub struct Text {
    pub font: Arc<Font>,
    pub size: f32,
    /// The size that the preflight checks: for a superscript, that of the text around it.
    pub nominal_size: f32,
    pub x: f32,
    pub y: f32,
    pub glyphs: Vec<Glyph>,
    /// The characters that the glyphs stand for.
    pub text: String,
    pub fill: Option<Brush>,
    pub stroke: Option<Stroke>,
    /// The element that it was drawn from, if it is to be held to the preflight checks.
    pub origin: Option<Span>,
}

impl Text {
    pub fn brushes(&self) -> impl Iterator<Item = &Brush> {
        let stroke = self.stroke.iter().map(|stroke| &stroke.brush);
        self.fill.iter().chain(stroke)
    }
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub id: u16,
    /// The offset from the start of the run, in ems, with y running down.
    pub x: f32,
    pub y: f32,
    /// The start and end of its bytes in the run's text; empty if an earlier glyph has them.
    pub text: [u32; 2],
}

/// Pixels that fill the square from 0, 0 to 1, 1.
#[derive(Clone)]
pub struct Image {
    pub picture: Arc<Picture>,
    pub smooth: bool,
    pub origin: Option<Span>,
}

impl Image {
    /// A picture that is smoothed when scaled, and that no check looks at.
    pub fn smooth(picture: impl Into<Arc<Picture>>) -> Self {
        Self {
            picture: picture.into(),
            smooth: true,
            origin: None,
        }
    }
}

/// Finished nodes, with their measures.
pub struct Drawing {
    pub nodes: Vec<Node>,
    /// A key for caches: equal digests mean equal nodes. For how a face looks, see `appearance`.
    pub digest: Digest,
    /// A box that holds all that is painted; none if nothing is.
    pub bounds: Option<tiny_skia::Rect>,
    /// A distance from the origin that nothing in it lies beyond, whether it shows or not.
    pub reach: f32,
    /// About how many bytes it takes to write, with shared parts counted as a name.
    pub weight: usize,
    /// The same, with shared parts counted in full each time that they are used.
    pub expanded_weight: usize,
    /// About how many bytes it keeps in memory, with its shared parts and pictures.
    pub memory: usize,
    /// Whether it is a finished piece, which `--ink low` has already seen.
    pub is_piece: bool,
    /// Whether any pixel picture is in it, in a mask or a pattern too.
    pub has_pictures: bool,
}

impl Node {
    pub fn filled(path: Path, colour: Rgb) -> Self {
        let fill = Some(Brush::solid(colour));
        Self::Shape(Arc::new(Shape {
            path,
            rule: FillRule::Winding,
            fill,
            stroke: None,
        }))
    }

    pub fn stroked(path: Path, stroke: Stroke) -> Self {
        Self::Shape(Arc::new(Shape {
            path,
            rule: FillRule::Winding,
            fill: None,
            stroke: Some(stroke),
        }))
    }

    pub fn moved(transform: Transform, children: Vec<Self>) -> Self {
        Group {
            transform,
            ..Group::of(children)
        }
        .into()
    }

    pub fn clipped(path: Path, children: Vec<Self>) -> Self {
        Group {
            children,
            ..Group::clipping(path)
        }
        .into()
    }
}

impl From<Group> for Node {
    fn from(group: Group) -> Self {
        Self::Group(Box::new(group))
    }
}

impl From<Image> for Node {
    fn from(image: Image) -> Self {
        Self::Image(image)
    }
}
