//! Sets a text element, and leaves inserts for its glyphs in the skeleton.

use std::fmt::Write;

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::xml::{SVG_NAMESPACE, escape};
use punchboard_layout::text::lines::{Placed, Synthesis};
use punchboard_layout::text::report_fonts;
use punchboard_layout::text::shaped::ShapedText;
use punchboard_render::svg::path_data;
use punchboard_scene::node;
use roxmltree::Node;
use tiny_skia::{PathBuilder, Rect};

use super::content::{Content, PAINT, css};
use super::fit::{Fitter, Overflow, Room};
use super::frame::Frame;
use super::prepare::Preparer;
use super::skeleton::{GlyphRun, Insert, PLACEHOLDER};
use super::style::{Declared, Style};
use super::{style, xml};

/// The properties that act on a text as a whole.
const EFFECTS: [&str; 6] = [
    "clip-path",
    "mask",
    "filter",
    "mix-blend-mode",
    "transform",
    "transform-origin",
];
/// Undoes what a style sheet says about the kinds of element that stand in for text.
const NEUTRAL: &str = "fill:inherit;fill-opacity:inherit;stroke:inherit;stroke-width:inherit;stroke-opacity:inherit;\
    stroke-dasharray:inherit;opacity:1;filter:none;marker:none;";

impl<'a> Preparer<'a, '_> {
    /// Replaces a `text` or a `flowRoot`, unless it is left to usvg.
    pub fn text(&mut self, node: Node<'a, 'a>) {
        let inherited = self.inherited(node);
        let declared = style::declared(node, &self.sheet);
        let (style, span) = (inherited.child(&declared), self.span(node));
        if style.hidden {
            return self.replace(node.range(), String::new());
        }
        let room = self.room(node, &declared, &style, &span);
        let Some(room) = self.problems.ok(room) else {
            return;
        };
        let wraps = !matches!(room, Room::Line(_));
        let content = Content::read(node, &style, wraps, &span, self);
        let mut shaper = self.painter.typesetter.shaper();
        let shaped = |chunk| ShapedText::new(chunk, &content.formats, style.rtl, &mut shaper);
        let shaped_chunks: Vec<_> = content
            .chunks
            .iter()
            .map(|chunk| &chunk.styled)
            .map(shaped)
            .collect();
        drop(shaper);
        let missing: Vec<_> = shaped_chunks
            .iter()
            .flat_map(|shaped| shaped.missing.iter().copied())
            .collect();
        report_fonts(
            &self.painter.typesetter,
            &content.formats,
            &missing,
            &span,
            self.problems,
        );

        let mut origin = {
            // An empty range underlines nothing, and tells apart the elements of one line.
            let place = node.id().get();
            (node.attribute("data-overflow") != Some("allow")).then(|| Span {
                columns: place..place,
                ..span.clone()
            })
        };
        let in_place = node
            .ancestors()
            .all(|outer| !DEFINITIONS.contains(&xml::name(outer)));
        let bounded = !matches!(room, Room::Line(f32::INFINITY));
        if !bounded && (content.needs_usvg || !in_place) {
            return self.leave_to_usvg(node, origin);
        }
        let smallest = self.setting(node, "data-min-size", &style, &span);
        let largest = content
            .formats
            .first()
            .map_or(style.size, |format| format.size);
        let align = content.align;
        let fitter = Fitter {
            chunks: &content.chunks,
            shaped_chunks: &shaped_chunks,
            room: &room,
            align,
            rtl: style.rtl,
        };
        let fitted = fitter.fit(smallest.map_or(1.0, |smallest| smallest / largest));
        if let Some(overflow) = fitted.overflow.filter(|_| origin.is_some()) {
            self.problems
                .push(overflow_error(overflow, smallest.is_some(), &span));
            // Where the excess lands is no second fault.
            origin = None;
        }
        let reused = self.has.uses
            && self.has.filters
            && node.ancestors().any(|outer| outer.has_attribute("id"));
        let exact = !in_place
            || style.is_filtered_or_masked
            || reused
            || (style.clipped && self.has.relative_clips);
        let inserts = self.inserts(fitted.placed, &content, exact, origin.as_ref());
        let markup = self.group(node, &declared, &inserts);
        self.replace(node.range(), markup);
    }

    fn room(
        &mut self,
        node: Node<'a, 'a>,
        declared: &Declared<'a>,
        style: &Style,
        span: &Span,
    ) -> Result<Room, Diagnostic> {
        let length = |name| {
            style::value(declared, name)
                .and_then(|text| style::length(text, style.size, self.viewport[0]))
        };
        let (padding, width) = (
            length("shape-padding").unwrap_or(0.0),
            length("inline-size"),
        );
        let id = style::value(declared, "shape-inside").and_then(|value| value.split_once('#'));
        let id = id.map(|(_, rest)| rest.split([')', '"', '\'']).next().unwrap_or(rest));
        let region = node
            .children()
            .find(|child| xml::name(*child) == "flowRegion");
        let shape = match (id, region.and_then(|region| region.first_element_child())) {
            (Some(id), _) => self.ids().get(id).copied(),
            (None, Some(shape)) if xml::name(shape) == "use" => xml::href(shape).and_then(|link| {
                self.ids()
                    .get(link.value().trim_start_matches('#'))
                    .copied()
            }),
            (None, Some(shape)) => Some(shape),
            (None, None) => {
                let widest = self
                    .setting(node, "data-max-width", style, span)
                    .unwrap_or(f32::INFINITY);
                return Ok(width
                    .filter(|width| *width > 0.0)
                    .map_or(Room::Line(widest), Room::Column));
            }
        };
        let Some(frame) = shape.and_then(|shape| Frame::of(shape, padding, self.viewport)) else {
            let fault = format!(
                "this text's frame{} is missing or has no area",
                id.map_or(String::new(), |id| format!(" `#{id}`"))
            );
            let hint = "give that id to a rect, circle, ellipse, polygon or path with a width and a height";
            return Err(Diagnostic::error(Code::BadValue, span, fault, hint));
        };
        let share = match node.attribute("data-valign").map(str::trim) {
            None | Some("top" | "") => 0.0,
            Some("middle" | "center" | "centre") => 0.5,
            Some("bottom") => 1.0,
            Some(other) => {
                let fault = format!("`{other}` is no value of data-valign");
                return Err(Diagnostic::error(
                    Code::BadValue,
                    span,
                    fault,
                    "write top, middle or bottom",
                ));
            }
        };
        Ok(Room::Frame(frame, share))
    }

    /// A positive length in one of the `data-` attributes.
    fn setting(&mut self, node: Node, name: &str, style: &Style, span: &Span) -> Option<f32> {
        let text = node
            .attribute(name)
            .filter(|text| !text.trim().is_empty())?;
        let length = style::length(text, style.size, style.size).filter(|length| *length > 0.0);
        if length.is_none() {
            let (fault, hint) = (
                format!("`{text}` is no value of {name}"),
                "write a number above 0, in the units of font-size",
            );
            self.problems
                .push(Diagnostic::error(Code::BadValue, span, fault, hint));
        }
        length
    }

    /// Keeps the element, with an id by which its origin is found again.
    fn leave_to_usvg(&mut self, node: Node<'a, 'a>, origin: Option<Span>) {
        let id = node.attribute("id").map_or_else(
            || format!("{PLACEHOLDER}text-{}", self.origins.len()),
            str::to_owned,
        );
        if let Some(first) = node
            .attributes()
            .next()
            .filter(|_| !node.has_attribute("id"))
        {
            self.replace(
                first.range().start..first.range().start,
                format!("id=\"{id}\" "),
            );
        }
        self.origins.extend(origin.map(|origin| (id, origin)));
    }

    /// Fills a placeholder for each stretch of one paint, and gives the elements that stand for
    /// them.
    ///
    /// These are all alike, so that cards share a skeleton, unless usvg needs the `exact` glyphs to
    /// draw or measure.
    fn inserts(
        &mut self,
        placed: Vec<Placed>,
        content: &Content,
        exact: bool,
        origin: Option<&Span>,
    ) -> String {
        let mut markup = String::with_capacity(128);
        let mut placed = placed.into_iter().peekable();
        while let Some(first) = placed.next() {
            let run_paint = match first {
                Placed::Glyphs { format, .. } => &content.paints[format],
                Placed::Picture(icon) => {
                    markup += &self.icon_placeholder(icon, exact);
                    continue;
                }
            };
            let alike = |next: &Placed| matches!(next, Placed::Glyphs { format, .. } if content.paints[*format].paint == run_paint.paint);
            let mut runs = Vec::with_capacity(placed.len() + 1);
            for next in std::iter::once(first).chain(std::iter::from_fn(|| placed.next_if(alike))) {
                let Placed::Glyphs {
                    format,
                    mut text,
                    width,
                } = next
                else {
                    continue;
                };
                text.origin = origin.cloned();
                let rules = rules(&text, width, content.paints[format].decoration);
                runs.push(GlyphRun {
                    synthesis: Synthesis::of(content.formats[format].chain.variant, &text.font),
                    text,
                    rules,
                });
            }
            let outline = if exact || run_paint.uses_paint_server {
                outline(&runs)
            } else {
                None
            };
            let data =
                outline.map_or_else(|| "M0 0h1v1z".to_owned(), |outline| path_data(&outline));
            let (index, neutral) = (self.inserts.len(), self.neutral());
            let _ = write!(
                markup,
                r#"<path id="{PLACEHOLDER}{index}" d="{data}" style="{neutral}{}"/>"#,
                run_paint.paint
            );
            self.inserts.push(Insert::Runs(runs));
        }
        markup
    }

    /// The group that takes the element's place, with its id, paint and effects.
    fn group(&self, node: Node, declared: &Declared, inside: &str) -> String {
        let mut markup = String::with_capacity(inside.len() + 128) + "<g";
        if !self.source[node.range()]
            .trim_start_matches('<')
            .starts_with(node.tag_name().name())
        {
            let _ = write!(markup, r#" xmlns="{}""#, SVG_NAMESPACE);
        }
        for name in ["id", "transform", "systemLanguage"] {
            if let Some(value) = node.attribute(name) {
                let _ = write!(markup, r#" {name}="{}""#, escape(value));
            }
        }
        let (neutral, paint, effects) = (
            self.neutral(),
            css(declared, &PAINT),
            css(declared, &EFFECTS),
        );
        let _ = write!(markup, r#" style="{neutral}{paint}{effects}">{inside}</g>"#);
        markup
    }

    fn neutral(&self) -> &'static str {
        if self.sheet.rules.is_empty() {
            "marker:none;"
        } else {
            NEUTRAL
        }
    }
}

/// Elements whose content is drawn somewhere else, if at all.
const DEFINITIONS: [&str; 6] = ["defs", "symbol", "clipPath", "mask", "pattern", "marker"];

/// The lines under, over and through a run.
fn rules(text: &node::Text, width: f32, decoration: &str) -> Option<node::Path> {
    let mut path = PathBuilder::default();
    for (name, height) in [
        ("underline", -0.1),
        ("line-through", text.font.x_height * 0.6),
        ("overline", text.font.ascent),
    ] {
        if decoration.contains(name) {
            path.push_rect(Rect::from_xywh(
                text.x,
                text.y - height * text.size,
                width,
                0.055 * text.size,
            )?);
        }
    }
    path.finish()
}

fn outline(runs: &[GlyphRun]) -> Option<node::Path> {
    let mut path = PathBuilder::new();
    let parts = runs
        .iter()
        .flat_map(|run| [run.text.outline(), run.rules.clone()]);
    parts.flatten().for_each(|part| path.push_path(&part));
    path.finish()
}

fn overflow_error(overflow: Overflow, shrinks: bool, span: &Span) -> Diagnostic {
    let (fault, excess) = match overflow {
        Overflow::Wide(excess) => (
            "a word or a line of this text is too wide for its room",
            excess,
        ),
        Overflow::Tall(excess) => ("this text is too long for its frame", excess),
    };
    let shrink = if shrinks {
        "lower its data-min-size"
    } else {
        "let it shrink with data-min-size"
    };
    Diagnostic::error(
        Code::Overflow,
        span,
        fault,
        format!("shorten it, give it more room, or {shrink}"),
    )
    .label(format!("it needs {excess:.1} more units of the viewBox"))
}
