//! The part of a scene that shows in a rectangle, so that a file need carry no more.

use std::sync::Arc;

use punchboard_base::digest::Digest;
use punchboard_base::units::{self, mm};
use rustc_hash::FxHashMap;
use tiny_skia::{IntRect, Path, PathBuilder, PathSegment, Rect, Transform};

use crate::node::{Drawing, Group, Image, Mask, Node, Shape};
use crate::picture::Picture;
use crate::{geometry, measure};

/// A path of fewer points, or a picture of fewer bytes, is kept whole.
const FEWEST_POINTS: usize = 200;
const FEWEST_BYTES: usize = 50_000;
/// The pixels kept round the part of a picture that shows, which smoothing draws on.
const SPARE_PIXELS: f32 = 4.0;

/// Nodes that look the same within `view`, without what lies outside it or outside their clips.
pub fn visible(nodes: &[Node], view: units::Rect) -> Vec<Node> {
    let view = geometry::rect(view.grown(mm(1.0))).bounds();
    let cropped = Cropper::default().nodes(nodes, view);
    cropped.unwrap_or_else(|| nodes.to_vec())
}

/// What is left of a node.
enum Remainder {
    All,
    Part(Node),
    Nothing,
}

#[derive(Default)]
struct Cropper {
    /// The parts cut from pictures so far, by the picture and the part's edges.
    pictures: FxHashMap<(Digest, [i32; 4]), Arc<Picture>>,
}

impl Cropper {
    /// What is left of the nodes; none if that is all of them.
    fn nodes(&mut self, nodes: &[Node], view: Rect) -> Option<Vec<Node>> {
        let (mut kept, mut is_whole) = (Vec::new(), true);
        for node in nodes {
            let remainder = self.node(node, view);
            is_whole &= matches!(remainder, Remainder::All);
            match remainder {
                Remainder::All => kept.push(node.clone()),
                Remainder::Part(part) => kept.push(part),
                Remainder::Nothing => {}
            }
        }
        (!is_whole).then_some(kept)
    }

    fn node(&mut self, node: &Node, view: Rect) -> Remainder {
        if let Node::Group(group) = node {
            return self.group(group, view);
        }
        let bounds = measure::bounds(std::slice::from_ref(node));
        let Some(shown) = bounds.and_then(|bounds| bounds.intersect(&view)) else {
            return Remainder::Nothing;
        };
        if Some(shown) == bounds {
            return Remainder::All;
        }
        let part = match node {
            Node::Shared(drawing) => match self.nodes(&drawing.nodes, view) {
                Some(nodes) if nodes.is_empty() => return Remainder::Nothing,
                nodes => nodes.map(|nodes| Node::Shared(Drawing::new(nodes))),
            },
            Node::Shape(shape) => return contours_in(shape, view),
            Node::Image(image) => self.image(image, shown),
            Node::Text(_) | Node::Group(_) => None,
        };
        part.map_or(Remainder::All, Remainder::Part)
    }

    fn group(&mut self, group: &Group, outer_view: Rect) -> Remainder {
        let inverse = group.transform.invert();
        let Some(mut view) = inverse.and_then(|inverse| outer_view.transform(inverse)) else {
            return Remainder::All;
        };
        if let Some(clip) = &group.clip {
            let Some(inside) = view.intersect(&clip.path.bounds()) else {
                return Remainder::Nothing;
            };
            view = inside;
        }
        let children = self.nodes(&group.children, view);
        if children.as_ref().is_some_and(Vec::is_empty) {
            return Remainder::Nothing;
        }
        let mask = group.mask.as_ref().and_then(|mask| {
            let (luminance, nodes) = (mask.luminance, self.nodes(&mask.nodes, view)?);
            Some(Arc::new(Mask { luminance, nodes }))
        });
        if children.is_none() && mask.is_none() {
            return Remainder::All;
        }
        let cropped = Group {
            children: children.unwrap_or_else(|| group.children.clone()),
            mask: mask.or_else(|| group.mask.clone()),
            clip: group.clip.clone(),
            ..*group
        };
        Remainder::Part(cropped.into())
    }

    /// The part of a picture that is `shown` of its unit square, if that saves half of it.
    fn image(&mut self, image: &Image, shown: Rect) -> Option<Node> {
        let picture = &image.picture;
        let (width, height) = (picture.width as f32, picture.height as f32);
        let whole = IntRect::from_xywh(0, 0, picture.width, picture.height)?;
        let pixels = shown.transform(Transform::from_scale(width, height))?;
        let pixels = pixels.outset(SPARE_PIXELS, SPARE_PIXELS)?;
        let area = pixels.round_out()?.intersect(&whole)?;
        let share = area.width() as f32 * area.height() as f32 / (width * height);
        if share > 0.5 || picture.file_size() < FEWEST_BYTES {
            return None;
        }
        let edges = [area.left(), area.top(), area.right(), area.bottom()];
        let part = self.pictures.entry((picture.digest, edges));
        let part = Image {
            picture: part.or_insert_with(|| picture.cropped(area).into()).clone(),
            ..image.clone()
        };
        let place = Transform::from_scale(1.0 / width, 1.0 / height)
            .pre_translate(area.x() as f32, area.y() as f32)
            .pre_scale(area.width() as f32, area.height() as f32);
        Some(Node::moved(place, vec![part.into()]))
    }
}

/// The contours of a long path that come into view. The others change no fill or stroke there.
fn contours_in(shape: &Shape, view: Rect) -> Remainder {
    if shape.path.points().len() < FEWEST_POINTS {
        return Remainder::All;
    }
    let mut kept = PathBuilder::new();
    for contour in contours(&shape.path) {
        let bounds = measure::stroked(contour.bounds(), shape.stroke.as_ref());
        if bounds.is_none_or(|bounds| bounds.intersect(&view).is_some()) {
            kept.push_path(&contour);
        }
    }
    match kept.finish() {
        None => Remainder::Nothing,
        Some(path) if path.len() == shape.path.len() => Remainder::All,
        Some(path) => Remainder::Part(Node::Shape(Arc::new(Shape {
            path,
            rule: shape.rule,
            fill: shape.fill.clone(),
            stroke: shape.stroke.clone(),
        }))),
    }
}

fn contours(path: &Path) -> Vec<Path> {
    let (mut contours, mut open) = (Vec::new(), PathBuilder::new());
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                contours.extend(std::mem::take(&mut open).finish());
                open.move_to(to.x, to.y);
            }
            PathSegment::LineTo(to) => open.line_to(to.x, to.y),
            PathSegment::QuadTo(a, to) => open.quad_to(a.x, a.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => open.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => open.close(),
        }
    }
    contours.extend(open.finish());
    contours
}
