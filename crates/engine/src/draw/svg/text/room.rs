//! Reads what bounds a text element: a frame, a width or nothing.

use punchboard_base::diagnostic::{Code, Diagnostic, Span, did_you_mean};
use punchboard_base::files::read_text;
use roxmltree::Node;

use super::frame::{Frame, Obstacle, Polygon};
use crate::draw::svg::prepare::Preparer;
use crate::draw::svg::style::{self, Declared, Style, WritingMode};
use crate::draw::svg::xml;

const SHAPE_HINT: &str =
    "give that id to a rect, circle, ellipse, polygon or path with a width and a height";

/// What bounds a text.
pub enum Room {
    /// Lines end only where the text says, and are at most this wide.
    Line(f32),
    /// Lines wrap at this width.
    Column(f32),
    /// Lines wrap in a frame, and this share of the spare height lies above them.
    Frame(Frame, f32),
}

impl Room {
    pub fn wraps(&self) -> bool {
        !matches!(self, Self::Line(_))
    }

    pub fn is_bounded(&self) -> bool {
        !matches!(self, Self::Line(f32::INFINITY))
    }
}

impl<'a> Preparer<'a, '_> {
    pub(super) fn room(
        &mut self,
        node: Node<'a, 'a>,
        declared: &Declared<'a>,
        style: &Style,
        span: &Span,
    ) -> Result<Room, Diagnostic> {
        let is_vertical = style.writing_mode != WritingMode::Horizontal;
        let whole = self.viewport[usize::from(is_vertical)];
        let length = |name| style::length(style::value(declared, name)?, style.size, whole);
        let ids = |name| linked_ids(style::value(declared, name).unwrap_or_default());
        let frame_id = ids("shape-inside").next();
        let region_shape = node
            .children()
            .find(|child| xml::name(*child) == "flowRegion")
            .and_then(|region| region.first_element_child());

        let shape = match (frame_id, region_shape) {
            (Some(id), _) => self.ids().get(id).copied(),
            (None, Some(shape)) => self.used_shape(shape),
            (None, None) => {
                if ids("shape-subtract").next().is_some() {
                    let fault = "text flows round shape-subtract only in a frame";
                    let hint = "give it a frame with shape-inside:url(#ID)";
                    self.problems
                        .push(Diagnostic::warning(Code::BadValue, span, fault, hint));
                }
                let widest = self.positive_length(node, "data-max-width", style, span);
                return Ok(match length("inline-size") {
                    Some(width) if width > 0.0 => Room::Column(width),
                    _ => Room::Line(widest.unwrap_or(f32::INFINITY)),
                });
            }
        };
        let mut frame = shape
            .and_then(|shape| self.polygon(shape, style))
            .and_then(|shape| Frame::new(shape, length("shape-padding").unwrap_or(0.0)))
            .ok_or_else(|| missing_frame(frame_id, span))?;

        let named = ids("shape-subtract").filter_map(|id| self.subtracted_shape(id, span));
        let mut shapes: Vec<_> = named.collect();
        let exclusions = node
            .children()
            .filter(|child| xml::name(*child) == "flowRegionExclude")
            .flat_map(|region| region.children().filter(Node::is_element));
        shapes.extend(exclusions.filter_map(|shape| self.used_shape(shape)));
        let margin = length("shape-margin").unwrap_or(0.0);
        for shape in shapes {
            frame
                .obstacles
                .extend(self.obstacle(shape, margin, style, span));
        }
        Ok(Room::Frame(frame, share_above(node, span)?))
    }

    /// The shape itself, or the one that it names if it is a `use`.
    fn used_shape(&self, shape: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
        if xml::name(shape) != "use" {
            return Some(shape);
        }
        let id = xml::href(shape)?.value().trim_start_matches('#');
        self.ids().get(id).copied()
    }

    fn polygon(&mut self, shape: Node, style: &Style) -> Option<Polygon> {
        self.frames.push(shape.id());
        Polygon::of(shape, self.viewport, style.writing_mode.page_to_lines())
    }

    /// The element with an id. It is no fault if the template has it only on other faces.
    fn subtracted_shape(&mut self, id: &str, span: &Span) -> Option<Node<'a, 'a>> {
        if let Some(shape) = self.ids().get(id) {
            return Some(*shape);
        }
        let template = read_text(&*self.painter.game.files, &span.file, span).unwrap_or_default();
        let spellings = [format!("id=\"{id}\""), format!("id='{id}'")];
        if !spellings.iter().any(|spelling| template.contains(spelling)) {
            let fault = format!("this text is to flow round `#{id}`, but no element has that id");
            let hint = did_you_mean(id, self.ids().keys().copied()).unwrap_or(SHAPE_HINT.into());
            self.problems
                .push(Diagnostic::warning(Code::BadValue, span, fault, hint));
        }
        None
    }

    /// CSS puts `shape-margin` on the text, and Inkscape puts it on the shape, which wins here.
    fn obstacle(
        &mut self,
        node: Node<'a, 'a>,
        text_margin: f32,
        style: &Style,
        span: &Span,
    ) -> Option<Obstacle> {
        let Some(shape) = self.polygon(node, style) else {
            let (name, id) = (xml::name(node), node.attribute("id").unwrap_or_default());
            let fault = format!("this text cannot flow round the `{name}` `#{id}`");
            self.problems
                .push(Diagnostic::warning(Code::BadValue, span, fault, SHAPE_HINT));
            return None;
        };
        let own_margin = style::value(&style::declared(node, &self.sheet), "shape-margin")
            .and_then(|text| style::length(text, style.size, self.viewport[0]));
        Some(Obstacle {
            shape,
            margin: own_margin.unwrap_or(text_margin).max(0.0),
        })
    }

    /// A length above 0 in one of the `data-` attributes.
    pub(super) fn positive_length(
        &mut self,
        node: Node,
        name: &str,
        style: &Style,
        span: &Span,
    ) -> Option<f32> {
        let text = node
            .attribute(name)
            .filter(|text| !text.trim().is_empty())?;
        let length = style::length(text, style.size, style.size).filter(|length| *length > 0.0);
        if length.is_none() {
            let fault = format!("`{text}` is no value of {name}");
            let hint = "write a number above 0, in the units of font-size";
            self.problems
                .push(Diagnostic::error(Code::BadValue, span, fault, hint));
        }
        length
    }
}

/// The ids in a value such as `url(#a) url('#b')`.
fn linked_ids(value: &str) -> impl Iterator<Item = &str> {
    let links = value.split('#').skip(1);
    links.filter_map(|rest| rest.split([')', '"', '\'']).next())
}

/// The share of a frame's spare height that `data-valign` leaves above the text.
fn share_above(node: Node, span: &Span) -> Result<f32, Diagnostic> {
    match node.attribute("data-valign").map(str::trim) {
        None | Some("top" | "") => Ok(0.0),
        Some("middle" | "center" | "centre") => Ok(0.5),
        Some("bottom") => Ok(1.0),
        Some(other) => {
            let fault = format!("`{other}` is no value of data-valign");
            let hint = "write top, middle or bottom";
            Err(Diagnostic::error(Code::BadValue, span, fault, hint))
        }
    }
}

fn missing_frame(id: Option<&str>, span: &Span) -> Diagnostic {
    let name = id.map_or(String::new(), |id| format!(" `#{id}`"));
    let fault = format!("this text's frame{name} is missing or has no area");
    Diagnostic::error(Code::BadValue, span, fault, SHAPE_HINT)
}
