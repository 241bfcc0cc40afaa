//! Draws a linked SVG: the whole file or one drawing of it, in the paint that the link hands down.

use std::borrow::Cow;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics};
use punchboard_base::units::{Size, mm};
use punchboard_game::FileRef;
use punchboard_scene::figure::Figure;
use punchboard_scene::geometry;
use punchboard_scene::node::{Drawing, Node, Transform};

use super::bitmap::PIXEL;
use super::link::Linked;
use super::svg::pick::{self, Picked};
use super::svg::{InheritedPaint, Svg, Target, xml};
use super::{Painter, extent};

/// An SVG file or embedded SVG that a link has led to.
pub(super) struct LinkedSvg<'a> {
    pub text: &'a str,
    pub file: &'a FileRef,
    /// What follows the `#` of the link.
    pub drawing: Option<&'a str>,
    pub paint: &'a InheritedPaint,
    /// How many pictures it lies inside.
    pub depth: usize,
}

impl Painter {
    pub(super) fn linked_svg(
        &self,
        link: &LinkedSvg,
        problems: &mut Diagnostics,
    ) -> Option<Linked> {
        let text = link.paint.applied_to(link.text);
        let document = link
            .drawing
            .and_then(|_| xml::parse(text.trim_start()).ok());
        let (Some(name), Some(document)) = (link.drawing, document) else {
            // Drawing the file also reports why it could not be parsed.
            let (nodes, size) = self.draw_linked(&text, link, problems)?;
            return Some(linked(nodes, size, (1.0 / PIXEL.to_mm()) as f32, &text));
        };
        let error = |fault: String, hint: String| {
            Diagnostic::error(Code::BadValue, &link.file.span, fault, hint)
        };
        let path = &link.file.path;
        let missing = |hint| error(format!("{path} has no drawing with the id `{name}`"), hint);
        let Picked {
            text,
            text_to_measure,
            units_per_mm,
            aspect_ratio,
        } = problems.ok(pick::pick(&document, name).map_err(missing))?;

        let blank_start = &link.text[..link.text.len() - link.text.trim_start().len()];
        let (nodes, size) = self.draw_linked(&format!("{blank_start}{text}"), link, problems)?;
        let painted = match text_to_measure {
            None => {
                return Some(Linked {
                    aspect_ratio,
                    ..linked(nodes, size, units_per_mm, &text)
                });
            }
            Some(same) if same == text => extent::painted_box(&nodes),
            Some(framed) => {
                let (nodes, _) = self.draw_linked(&framed, link, &mut Diagnostics::default())?;
                extent::painted_box(&nodes)
            }
        };
        let painted = problems.ok(painted.ok_or_else(|| {
            let hint = "give it a shape with a fill or a stroke";
            error(format!("`{name}` in {path} draws nothing"), hint.into())
        }))?;
        let to_origin = Transform::from_translate(-painted.x(), -painted.y());
        let size = Size::new(mm(painted.width().into()), mm(painted.height().into()));
        let nodes = vec![Node::moved(to_origin, nodes)];
        Some(linked(nodes, size, units_per_mm, &text))
    }

    fn draw_linked(
        &self,
        text: &str,
        link: &LinkedSvg,
        problems: &mut Diagnostics,
    ) -> Option<(Vec<Node>, Size)> {
        let svg = Svg {
            text,
            file: link.file,
            target: Target::Own { unit: PIXEL },
            depth: link.depth,
            is_template: false,
            shows_pieces: false,
        };
        self.draw(&svg, problems)
    }
}

fn linked(nodes: Vec<Node>, size: Size, units_per_mm: f32, text: &str) -> Linked {
    let drawing = Drawing::new(vec![Node::clipped(geometry::rect(size.rect()), nodes)]);
    Linked {
        figure: Figure { size, drawing },
        units_per_mm,
        pixels: None,
        uses_current_colour: text.contains("currentColor") || text.contains("currentcolor"),
        aspect_ratio: None,
    }
}

/// Splits `art.svg#wood` into the file and the drawing. Any other `#` is part of a file's name.
pub(super) fn split_address(href: &str) -> (&str, Option<Cow<'_, str>>) {
    let is_svg = |path: &str| path.to_ascii_lowercase().ends_with(".svg");
    match href.rsplit_once('#').filter(|(path, _)| is_svg(path)) {
        Some((path, "")) => (path, None),
        Some((path, name)) => {
            let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
            (path, Some(name))
        }
        None => (href, None),
    }
}
