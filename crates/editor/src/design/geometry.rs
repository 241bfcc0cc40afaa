//! Moves and resizes a part: by its own measures where it has plain ones, else by its transform.

use kurbo::{Affine, Point, Rect};
use punchboard_engine::draw::svg::xml;
use roxmltree::Node;

use super::Area;
use super::properties::{self, inherited, own};
use super::template::{Template, by_id, element, number, part_of, space_before, unused_id};
use crate::refusal::Refusal;

/// Smaller differences come from rounding.
const TOLERANCE: f64 = 1e-4;

/// A part, the name of one of its properties, and the new value of that.
type Setting = (usize, &'static str, Option<String>);

/// It gives the part's new number, if that has changed.
pub fn place(
    template: &mut Template,
    part: usize,
    from: Area,
    to: Area,
) -> Result<Option<usize>, Refusal> {
    let scale = |side: usize| {
        if from[side] > TOLERANCE {
            to[side] / from[side]
        } else {
            1.0
        }
    };
    let motion = Affine::translate((to[0], to[1]))
        * Affine::scale_non_uniform(scale(2), scale(3))
        * Affine::translate((-from[0], -from[1]));
    if !motion.is_finite() || scale(2) <= 0.0 || scale(3) <= 0.0 {
        return Err(Refusal::failed(
            "give the part a width and a height above 0",
        ));
    }
    let document = template.parse()?;
    let node = element(&document, part)?;
    if node.has_attribute("data-flow") && frame(node).is_none() && !is_move(motion) {
        return add_frame(template, part, to).map(Some);
    }
    for (part, name, value) in settings(node, motion)? {
        properties::set(template, part, name, value.as_deref())?;
    }
    Ok(None)
}

/// What to set so that a part goes through a motion, which is in its parent's units.
fn settings(node: Node, motion: Affine) -> Result<Vec<Setting>, Refusal> {
    let to_parent = transform(node)?;
    let local = to_parent.inverse() * motion * to_parent;
    if let Some((frame, to_local)) = frame(node) {
        let is_on_page = node.has_attribute("data-flow") && !is_in_defs(frame);
        let mut all = Vec::new();
        if is_move(motion) {
            all.push(transformed(node, motion * to_parent));
        }
        if is_on_page || !is_move(motion) {
            let in_frame = to_local.inverse() * local * to_local;
            all.extend(measures(frame, in_frame).ok_or_else(worked_out)?);
        }
        return Ok(all);
    }
    let by_measures =
        (is_upright(local) && !is_tied_to_its_units(node)).then(|| match xml::name(node) {
            "text" => text_measures(node, local),
            _ => measures(node, local),
        });
    Ok(by_measures
        .flatten()
        .unwrap_or_else(|| vec![transformed(node, motion * to_parent)]))
}

fn worked_out() -> Refusal {
    Refusal::failed("this part's place is worked out for each card; change it in the code")
}

/// The new measures of a simple shape, if it has only plain numbers for them.
fn measures(node: Node, motion: Affine) -> Option<Vec<Setting>> {
    let [sx, _, _, sy, tx, ty] = motion.as_coeffs();
    let (x, y) = ((sx, tx), (sy, ty));
    let (width, height) = ((sx, 0.0), (sy, 0.0));
    let changes = match xml::name(node) {
        "rect" | "image" => vec![("x", x), ("y", y), ("width", width), ("height", height)],
        "ellipse" => vec![("cx", x), ("cy", y), ("rx", width), ("ry", height)],
        "circle" if (sx - sy).abs() < 0.01 => vec![("cx", x), ("cy", y), ("r", width)],
        "line" => vec![("x1", x), ("y1", y), ("x2", x), ("y2", y)],
        _ => return None,
    };
    scaled(node, &changes)
}

/// A text that wraps gets another width, and any other text another size.
fn text_measures(node: Node, motion: Affine) -> Option<Vec<Setting>> {
    let [sx, _, _, sy, tx, ty] = motion.as_coeffs();
    let spans = || node.descendants().skip(1).filter(Node::is_element);
    if spans().any(|span| xml::name(span) != "tspan") {
        return None;
    }
    let mut settings = scaled(node, &[("x", (sx, tx)), ("y", (sy, ty))])?;
    for span in spans() {
        let placed = [("x", (sx, tx)), ("y", (sy, ty))].into_iter();
        let placed: Vec<_> = placed
            .filter(|(name, _)| span.has_attribute(*name))
            .collect();
        settings.extend(scaled(span, &placed)?);
    }
    if is_move(motion) {
        return Some(settings);
    }
    let wraps = wrapping_span(node).is_some();
    let sizes = [
        ("inline-size", sx),
        ("data-max-width", sx),
        ("data-min-size", sy),
    ];
    for (name, scale) in sizes.into_iter().take(if wraps { 1 } else { 3 }) {
        if own(node, name).is_some() {
            settings.extend(scaled(node, &[(name, (scale, 0.0))])?);
        }
    }
    if !wraps {
        let size = plain_length(inherited(node, "font-size")?)?;
        settings.push((
            part_of(node),
            "font-size",
            Some(in_style_of(node, "font-size", size * sy)),
        ));
    }
    Some(settings)
}

/// Each measure times a scale and plus a shift, but for those that stay as they are.
fn scaled(node: Node, changes: &[(&'static str, (f64, f64))]) -> Option<Vec<Setting>> {
    let mut settings = Vec::new();
    for &(name, (scale, shift)) in changes {
        if node.has_attribute(&*format!("data-set-{name}")) {
            return None;
        }
        let is_position = !["width", "height", "r", "rx", "ry"].contains(&name);
        let old = own(node, name).map_or(is_position.then_some(0.0), plain_length)?;
        let new = old * scale + shift;
        if (new - old).abs() > TOLERANCE {
            settings.push((part_of(node), name, Some(in_style_of(node, name, new))));
        }
    }
    Some(settings)
}

/// A length with `px`, if that is how the old one was written.
fn in_style_of(node: Node, name: &str, length: f64) -> String {
    let has_unit = own(node, name).is_some_and(|old| old.ends_with("px"));
    format!("{}{}", number(length), if has_unit { "px" } else { "" })
}

fn plain_length(text: &str) -> Option<f64> {
    text.trim().trim_end_matches("px").parse().ok()
}

/// Whether a clip, a mask or a paint would stay behind if only the part's measures changed.
fn is_tied_to_its_units(node: Node) -> bool {
    let is_in_user_units = |name| {
        let paint = own(node, name).and_then(|paint| linked(node, paint));
        paint.is_some_and(|paint| {
            xml::name(paint) == "pattern"
                || paint.attribute("gradientUnits") == Some("userSpaceOnUse")
        })
    };
    let is_set = |name| own(node, name).is_some_and(|value| value != "none");
    ["clip-path", "mask"].into_iter().any(is_set)
        || ["fill", "stroke"].into_iter().any(is_in_user_units)
}

/// The element that `url(#id)` or `#id` names.
fn linked<'a>(node: Node<'a, 'a>, link: &str) -> Option<Node<'a, 'a>> {
    let id = link.split_once('#')?.1.split([')', '"', '\'']).next()?;
    by_id(node.document(), id.trim())
}

/// The rectangle that a flow or a text fills, and the transform from its units to the part's own.
fn frame<'a>(node: Node<'a, 'a>) -> Option<(Node<'a, 'a>, Affine)> {
    let link = node
        .attribute("data-frame")
        .or_else(|| own(node, "shape-inside"))?;
    let frame = linked(node, link).filter(|frame| xml::name(*frame) == "rect")?;
    let to_local = match node.has_attribute("data-flow") && !is_in_defs(frame) {
        true => to_root(node).ok()?.inverse() * to_root(frame).ok()?,
        false => transform(frame).ok()?,
    };
    Some((frame, to_local))
}

fn is_in_defs(node: Node) -> bool {
    node.ancestors().any(|outer| xml::name(outer) == "defs")
}

/// The box of a part's frame, in its parent's units.
pub fn frame_area(node: Node) -> Option<Area> {
    let (frame, to_local) = frame(node)?;
    let [x, y, width, height] = ["x", "y", "width", "height"]
        .map(|name| frame.attribute(name).map_or(Some(0.0), plain_length));
    let area = Rect::from_origin_size((x?, y?), (width?, height?));
    let area = (transform(node).ok()? * to_local).transform_rect_bbox(area);
    Some([area.x0, area.y0, area.width(), area.height()])
}

/// The left edge and the width of a text that wraps at an `inline-size`, in its parent's units.
pub fn wrapping_span(node: Node) -> Option<[f64; 2]> {
    let width = plain_length(own(node, "inline-size")?).filter(|width| *width > 0.0)?;
    let anchor = node.attribute("x").map_or(Some(0.0), plain_length)?;
    let share = match inherited(node, "text-anchor") {
        Some("middle") => 0.5,
        Some("end") => 1.0,
        _ => 0.0,
    };
    let to_parent = transform(node).ok().filter(|own| is_upright(*own))?;
    let left = to_parent * Point::new(anchor - width * share, 0.0);
    Some([left.x, width * to_parent.as_coeffs()[0]])
}

/// Gives a flow a frame of this size, and gives the flow's new number.
fn add_frame(template: &mut Template, part: usize, [x, y, w, h]: Area) -> Result<usize, Refusal> {
    let document = template.parse()?;
    let node = element(&document, part)?;
    let area = transform(node)?
        .inverse()
        .transform_rect_bbox(Rect::new(x, y, x + w, y + h));
    let id = unused_id(&document, "frame", &[]);
    let start = node.range().start;
    let markup = frame_markup(&id, [area.x0, area.y0, area.width(), area.height()])
        + space_before(&template.text, start);
    let after = start + markup.len();
    properties::set(template, part, "data-frame", Some(&format!("#{id}")))?;
    template.splice(vec![(start..start, markup)]);
    template.part_from(after)
}

pub fn frame_markup(id: &str, area: Area) -> String {
    let [x, y, width, height] = area.map(number);
    format!(r#"<defs><rect id="{id}" x="{x}" y="{y}" width="{width}" height="{height}"/></defs>"#)
}

pub fn transform(node: Node) -> Result<Affine, Refusal> {
    let written = node.attribute("transform").unwrap_or_default();
    let parsed = written.parse::<svgtypes::Transform>().ok();
    let parsed = parsed.filter(|_| !node.has_attribute("data-set-transform"));
    let svgtypes::Transform { a, b, c, d, e, f } = parsed.ok_or_else(worked_out)?;
    Ok(Affine::new([a, b, c, d, e, f]))
}

/// From an element's own units to the root's.
pub fn to_root(node: Node) -> Result<Affine, Refusal> {
    let mut outer = node.ancestors().filter(Node::is_element);
    outer.try_fold(Affine::IDENTITY, |inner, outer| {
        Ok(transform(outer)? * inner)
    })
}

fn transformed(node: Node, transform: Affine) -> Setting {
    (part_of(node), "transform", written_transform(transform))
}

/// None for one that does nothing.
pub fn written_transform(transform: Affine) -> Option<String> {
    let [a, b, c, d, e, f] = transform.as_coeffs();
    if !is_move(transform) {
        let [a, b, c, d] = [a, b, c, d].map(|factor| (factor * 1e6).round() / 1e6 + 0.0);
        return Some(format!(
            "matrix({a} {b} {c} {d} {} {})",
            number(e),
            number(f)
        ));
    }
    (e.hypot(f) > TOLERANCE).then(|| format!("translate({} {})", number(e), number(f)))
}

fn is_upright(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs();
    a > 0.0 && d > 0.0 && b.abs() < TOLERANCE && c.abs() < TOLERANCE
}

fn is_move(transform: Affine) -> bool {
    let [a, _, _, d, ..] = transform.as_coeffs();
    is_upright(transform) && (a - 1.0).abs() < TOLERANCE && (d - 1.0).abs() < TOLERANCE
}
