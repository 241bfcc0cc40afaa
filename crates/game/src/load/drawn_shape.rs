//! A `shape` that is the outline of a drawing.

use kurbo::{Affine, BezPath, Shape as _};
use punchboard_base::diagnostic::suggest;
use punchboard_base::files::{Files, extension, read_text};
use punchboard_base::outline::{Outline, Shape};
use punchboard_base::rings::Rings;
use punchboard_base::units::{Length, Size, mm};
use usvg::tiny_skia_path::PathSegment;

use super::setting::Setting;
use super::{Outcome, sizes};
use crate::keys;

const LIBRARY: &str = "punchboard:shapes";
const MOST_SEGMENTS: usize = 20_000;
const MOST_BYTES: usize = 2_000_000;

/// With one length for `size`, that is the longer side, and the drawing keeps its proportions.
pub fn read(files: &dyn Files, shape: &Setting, size: &Setting) -> Outcome<Outline> {
    let path = file(files, shape)?;
    let bad = |fault: &str, hint: &str| shape.bad(format!("{path} {fault}"), hint);
    let too_large = || {
        bad(
            "is too detailed to cut along",
            "keep only its outline, and simplify it",
        )
    };
    let text = read_text(files, &path, &shape.span)?;
    if text.len() > MOST_BYTES {
        return Err(too_large());
    }
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_str(text.trim_start(), &usvg::Options::default(), &resolvers)
        .map_err(|why| bad(&format!("cannot be read: {why}"), "save it as plain SVG"))?;
    let mut paths = Vec::new();
    add_paths(tree.root(), &mut paths);
    if paths
        .iter()
        .map(|(path, _)| path.elements().len())
        .sum::<usize>()
        > MOST_SEGMENTS
    {
        return Err(too_large());
    }
    let empty = || {
        bad(
            "has no shape to cut along",
            "draw the piece as a closed path",
        )
    };
    let bounds = paths.iter().map(|(path, _)| path.bounding_box());
    let bounds = bounds.reduce(|all, one| all.union(one));
    let bounds = bounds
        .filter(|bounds| bounds.area().is_normal())
        .ok_or_else(empty)?;

    let mut wanted = sizes::read(size)?;
    if size.text().is_ok_and(|text| text.parse::<Length>().is_ok()) {
        let longer = bounds.width().max(bounds.height());
        wanted = Size::new(mm(bounds.width()), mm(bounds.height())) * (wanted.w.to_mm() / longer);
    }
    let scale = (
        wanted.w.to_mm() / bounds.width(),
        wanted.h.to_mm() / bounds.height(),
    );
    let to_piece =
        Affine::scale_non_uniform(scale.0, scale.1) * Affine::translate(-bounds.origin().to_vec2());
    paths
        .iter_mut()
        .for_each(|(path, _)| path.apply_affine(to_piece));
    let mut areas = Rings::covered_by(&paths);
    match (areas.pop(), areas.len()) {
        (Some(rings), 0) => Ok(Outline {
            shape: Shape::Drawn(rings.into()),
            size: wanted,
        }),
        (Some(_), others) => Err(bad(
            &format!(
                "has {} shapes that do not touch, so the piece would fall apart",
                others + 1
            ),
            "join them, or keep only the outline in this file",
        )),
        (None, _) => Err(empty()),
    }
}

/// The game's own file, or else the library's of that name.
fn file(files: &dyn Files, shape: &Setting) -> Outcome<String> {
    let name = shape.path()?.path;
    if extension(&name) == "svg" {
        return Ok(name.to_string());
    }
    let (library, path) = (
        files.list(LIBRARY),
        format!("{LIBRARY}/{}.svg", name.to_lowercase()),
    );
    if library.contains(&path) {
        return Ok(path);
    }
    let names = library
        .iter()
        .filter_map(|path| path.rsplit('/').next()?.strip_suffix(".svg"));
    let hint = suggest(&name, keys::SHAPES.iter().copied().chain(names));
    let hint = hint.unwrap_or("give the path of an SVG file".into());
    Err(shape.bad(format!("`{name}` is not a shape"), hint))
}

/// Each path that shows, and whether it is even-odd. One with no fill is a cut line, so a ring
/// inside it is a hole.
fn add_paths(group: &usvg::Group, paths: &mut Vec<(BezPath, bool)>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => add_paths(inner, paths),
            usvg::Node::Path(path) if path.is_visible() => {
                let rule = path.fill().map(usvg::Fill::rule);
                let placed = path.data().clone().transform(path.abs_transform());
                let curve = placed.iter().flat_map(|data| data.segments()).map(element);
                paths.push((curve.collect(), rule != Some(usvg::FillRule::NonZero)));
            }
            _ => {}
        }
    }
}

fn element(segment: PathSegment) -> kurbo::PathEl {
    use kurbo::PathEl;
    let at = |point: usvg::tiny_skia_path::Point| kurbo::Point::new(point.x.into(), point.y.into());
    match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(at(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(at(to)),
        PathSegment::QuadTo(a, to) => PathEl::QuadTo(at(a), at(to)),
        PathSegment::CubicTo(a, b, to) => PathEl::CurveTo(at(a), at(b), at(to)),
        PathSegment::Close => PathEl::ClosePath,
    }
}
