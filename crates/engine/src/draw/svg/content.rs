//! Reads a `text` or `flowRoot` element into styled text.

use std::borrow::Cow;

use punchboard_base::diagnostic::Span;
use punchboard_base::xml::escape;
use punchboard_layout::text::Align;
use punchboard_layout::text::shaped::{HANGING_INDENT, InlinePicture, StyledText, TextFormat};
use roxmltree::Node;

use super::prepare::Preparer;
use super::style::{Declared, Style};
use super::{style, xml};

/// Stands for a line break in a value, which no rule for white space may swallow.
pub const LINE_BREAK: char = '\u{2028}';

/// An icon's height, and the gap on each side of it, in ems.
const ICON_HEIGHT: f32 = 1.05;
const ICON_GAP: f32 = 0.04;

/// The properties that colour glyphs, which usvg resolves.
pub const PAINT: [&str; 14] = [
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-miterlimit",
    "stroke-dasharray",
    "stroke-dashoffset",
    "paint-order",
    "color",
    "visibility",
    "opacity",
];

/// Those of an element's properties that are among `names`, as CSS.
pub fn css(declared: &Declared, names: &[&str]) -> String {
    let mut css = String::new();
    for (name, value) in declared
        .iter()
        .filter(|(name, value)| names.contains(name) && !value.is_empty())
    {
        css.extend([name, ":", &escape(value), ";"]);
    }
    css
}

/// Text that starts at a place of its own.
pub struct Chunk {
    pub styled: StyledText,
    /// Where it is anchored; none goes on from the chunk before.
    pub x: Option<f32>,
    pub y: Option<f32>,
    pub dx: f32,
    pub dy: f32,
    pub anchor: Align,
}

/// What goes with a format, but does not move glyphs.
pub struct RunPaint<'a> {
    /// The CSS of the spans that it lies in.
    pub paint: String,
    pub decoration: &'a str,
    pub uses_paint_server: bool,
}

/// The whole of one text element.
pub struct Content<'a> {
    pub chunks: Vec<Chunk>,
    pub formats: Vec<TextFormat>,
    pub paints: Vec<RunPaint<'a>>,
    /// Whether it places glyphs in ways that only usvg knows.
    pub needs_usvg: bool,
    /// How wrapped lines are aligned, which Inkscape may say on a paragraph.
    pub align: Align,
    wraps: bool,
    /// The format of a space that counts only if more text follows on the line.
    space: Option<usize>,
    at_line_start: bool,
    paragraphs: usize,
    dx_before: f32,
    lowered: f32,
}

impl<'a> Content<'a> {
    pub fn read(
        node: Node<'a, 'a>,
        style: &Style<'a>,
        wraps: bool,
        span: &Span,
        svg: &mut Preparer<'a, '_>,
    ) -> Self {
        let styled = StyledText::default();
        let first = Chunk {
            styled,
            x: Some(0.0),
            y: Some(0.0),
            dx: 0.0,
            dy: 0.0,
            anchor: style.anchor,
        };
        let mut content = Self {
            chunks: vec![first],
            formats: Vec::new(),
            paints: Vec::new(),
            needs_usvg: style.vertical,
            align: style.alignment(),
            wraps: false,
            space: None,
            at_line_start: true,
            paragraphs: 0,
            dx_before: 0.0,
            lowered: 0.0,
        };
        content.position(node, style, svg);
        content.wraps = wraps;
        content.children(node, style, "", span, svg);
        content.needs_usvg &= !wraps;
        content
    }

    fn children(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style<'a>,
        paint: &str,
        span: &Span,
        svg: &mut Preparer<'a, '_>,
    ) {
        let mut format = None;
        for child in node.children() {
            if let Some(text) = child.text().filter(|_| child.is_text()) {
                if xml::name(node) != "flowRoot" || !text.trim().is_empty() {
                    let format = *format.get_or_insert_with(|| self.format(style, paint, svg));
                    self.words(text, style, format);
                }
                continue;
            }
            let name = xml::name(child);
            self.needs_usvg |= matches!(name, "textPath" | "tref");
            if !matches!(
                name,
                "tspan" | "a" | "textPath" | "flowDiv" | "flowPara" | "flowSpan" | "flowLine"
            ) {
                continue;
            }
            let declared = style::declared(child, &svg.sheet);
            let (style, paint) = (
                style.child(&declared),
                paint.to_owned() + &css(&declared, &PAINT),
            );
            if !style.hidden {
                self.open(child, &style, &paint, span, svg);
                self.children(child, &style, &paint, span, svg);
                format = None;
            }
        }
    }

    /// Does what an inner element does before its text.
    fn open(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style<'a>,
        paint: &str,
        span: &Span,
        svg: &mut Preparer<'a, '_>,
    ) {
        let is_line = node
            .attributes()
            .any(|attribute| attribute.name() == "role" && attribute.value() == "line");
        if matches!(xml::name(node), "flowPara" | "flowLine") || (is_line && self.wraps) {
            self.align = style.alignment();
            self.paragraphs += 1;
            if self.paragraphs > 1 && !(is_line && self.at_line_start) {
                let format = self.format(style, paint, svg);
                self.line_break(format);
            }
        }
        if !self.wraps {
            self.position(node, style, svg);
        }
        if let Some(marker) = node.attribute("data-marker") {
            let format = self.format(style, paint, svg);
            self.push(&format!("{marker}\u{A0}{HANGING_INDENT}"), format);
            self.at_line_start = true;
        }
        if let Some(icon) = node.attribute("data-icon").filter(|_| style.size > 0.0) {
            let format = self.format(style, paint, svg);
            match svg.icon(icon, span) {
                Some(figure) => {
                    let height = ICON_HEIGHT * style.size;
                    let width = height * (figure.size.w / figure.size.h) as f32
                        + 2.0 * ICON_GAP * style.size;
                    self.push("", format);
                    self.styled().push_picture(
                        InlinePicture {
                            figure,
                            width,
                            height,
                        },
                        format,
                    );
                }
                None => self.words(icon, style, format),
            }
        }
    }

    /// Follows an element's `x`, `y`, `dx` and `dy`.
    fn position(&mut self, node: Node, style: &Style, svg: &Preparer) {
        self.needs_usvg |= node.has_attribute("rotate") || node.has_attribute("textLength");
        let [x, y, dx, dy] = [("x", 0), ("y", 1), ("dx", 0), ("dy", 1)].map(|(name, axis)| {
            let mut list = node
                .attribute(name)?
                .split([' ', ','])
                .filter(|part| !part.is_empty());
            let first = style::length(list.next()?, style.size, svg.viewport[axis]);
            self.needs_usvg |= list.next().is_some();
            first
        });
        let (dx, dy) = (dx.unwrap_or(0.0), dy.unwrap_or(0.0));
        let chunk = self.chunks.last_mut().expect("there is always a chunk");
        if chunk.styled.text.is_empty() {
            chunk.dx = if x.is_some() { dx } else { chunk.dx + dx };
            chunk.dy = if y.is_some() { dy } else { chunk.dy + dy };
            (chunk.x, chunk.y, chunk.anchor) = (x.or(chunk.x), y.or(chunk.y), style.anchor);
        } else if x.is_some() || y.is_some() {
            // Without an `x` the position goes on from the text before, and a space there counts.
            if x.is_some() {
                (self.space, self.at_line_start) = (None, true);
            }
            let dy = dy + if y.is_none() { self.lowered } else { 0.0 };
            self.chunks.push(Chunk {
                styled: StyledText::default(),
                x,
                y,
                dx,
                dy,
                anchor: style.anchor,
            });
            self.lowered = 0.0;
        } else {
            self.dx_before += dx;
            self.lowered += dy;
        }
    }

    fn format(&mut self, style: &Style<'a>, paint: &str, svg: &Preparer) -> usize {
        let chain = svg.painter.typesetter.chain(style.family, style.variant);
        let font = &chain.fonts[0];
        let baseline = match style.baseline {
            "middle" => font.x_height / 2.0,
            "central" => (font.ascent - font.descent) / 2.0,
            "hanging" => font.ascent * 0.8,
            "mathematical" => font.ascent / 2.0,
            "text-before-edge" | "before-edge" | "text-top" => font.ascent,
            "text-after-edge" | "after-edge" | "text-bottom" | "ideographic" => -font.descent,
            _ => 0.0,
        };
        self.formats.push(TextFormat {
            letter_spacing: style.letter_spacing,
            word_spacing: style.word_spacing,
            drop: self.lowered - style.rise
                + if self.wraps {
                    0.0
                } else {
                    baseline * style.size
                },
            features: style.features(),
            ..TextFormat::plain(chain, style.size, style.line_height())
        });
        let uses_paint_server = style.uses_paint_server.contains(&true);
        self.paints.push(RunPaint {
            paint: paint.to_owned(),
            decoration: style.decoration,
            uses_paint_server,
        });
        self.formats.len() - 1
    }

    fn words(&mut self, text: &str, style: &Style, format: usize) {
        if style.size <= 0.0 {
            return;
        }
        let text = recased(text, style.case);
        let is_gap = |c: char| matches!(c, ' ' | '\t' | '\n' | '\r' | LINE_BREAK | '\u{2029}');
        self.styled().text.reserve(text.len());
        for part in text.split_inclusive(is_gap) {
            let word = part.trim_end_matches(is_gap);
            if !word.is_empty() {
                self.push(word, format);
            }
            match part[word.len()..].chars().next() {
                None => {}
                Some(LINE_BREAK | '\u{2029}') => self.line_break(format),
                Some('\n') if style.keeps_newlines => self.line_break(format),
                Some(_) if style.keeps_spaces => self.push(" ", format),
                Some(_) if self.at_line_start => {}
                Some(_) => self.space = self.space.or(Some(format)),
            }
        }
    }

    fn push(&mut self, text: &str, format: usize) {
        if let Some(space) = self.space.take() {
            self.styled().push(" ", space, 0.0);
        }
        let dx_before = std::mem::take(&mut self.dx_before);
        self.styled().push(text, format, dx_before);
        self.at_line_start = false;
    }

    fn line_break(&mut self, format: usize) {
        self.styled().push("\n", format, 0.0);
        (self.space, self.at_line_start) = (None, true);
    }

    fn styled(&mut self) -> &mut StyledText {
        &mut self
            .chunks
            .last_mut()
            .expect("there is always a chunk")
            .styled
    }
}

fn recased<'t>(text: &'t str, case: &str) -> Cow<'t, str> {
    let capitalised = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    };
    match case {
        "uppercase" => text.to_uppercase().into(),
        "lowercase" => text.to_lowercase().into(),
        "capitalize" => text
            .split_inclusive(char::is_whitespace)
            .map(capitalised)
            .collect(),
        _ => text.into(),
    }
}
