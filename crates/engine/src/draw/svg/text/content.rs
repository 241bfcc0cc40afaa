//! Reads a `text` or `flowRoot` element into styled text.

use punchboard_base::diagnostic::Span;
use punchboard_layout::text::format::{
    HANGING_INDENT, InlinePicture, NEW_LINE, StyledText, TextFormat, Upright,
};
use punchboard_layout::text::{Align, is_east_asian, needs_vertical_form};
use roxmltree::Node;

use super::markup::{PAINT, css};
use super::words::{CharacterRules, WordWriter};
use super::{format, vertical};
use crate::draw::svg::prepare::Preparer;
use crate::draw::svg::style::{self, Style, WritingMode};
use crate::draw::svg::xml;

/// An icon's height, and the gap on each side of it, in ems.
const ICON_HEIGHT: f32 = 1.05;
const ICON_GAP: f32 = 0.04;

/// The elements inside a text whose words are drawn.
const SPANS: [&str; 7] = [
    "tspan", "a", "textPath", "flowDiv", "flowPara", "flowSpan", "flowLine",
];

/// Text that starts at a place of its own. In vertical text, x runs along the lines.
#[derive(Default)]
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
#[derive(Clone, PartialEq)]
pub struct RunPaint {
    /// The paint of the spans that it lies in.
    pub css: String,
    pub decoration: String,
    pub uses_paint_server: bool,
}

/// The whole of one text element.
pub struct Content {
    /// There is at least one, and wrapped text has no more.
    pub chunks: Vec<Chunk>,
    pub formats: Vec<TextFormat>,
    /// One for each format.
    pub paints: Vec<RunPaint>,
    /// Whether it lies on a path or places single glyphs, which only usvg can do.
    pub places_glyphs: bool,
    /// Something in it that usvg cannot draw, in the words of a warning.
    pub beyond_usvg: Option<&'static str>,
    /// How wrapped lines are aligned, which Inkscape may say on a paragraph.
    pub align: Align,
    pub last_line_align: Align,
    /// The rules for its words, if they are all in one text node and need no variant of the font.
    pub sole_rules: Option<CharacterRules>,
}

impl Content {
    pub fn read<'a>(
        node: Node<'a, 'a>,
        style: &Style<'a>,
        wraps: bool,
        span: &Span,
        svg: &mut Preparer<'a, '_>,
    ) -> Self {
        let first = Chunk {
            x: Some(0.0),
            y: Some(0.0),
            anchor: style.anchor,
            ..Chunk::default()
        };
        let mut reader = Reader {
            content: Self {
                chunks: vec![first],
                formats: Vec::new(),
                paints: Vec::new(),
                places_glyphs: false,
                beyond_usvg: None,
                align: style.alignment(),
                last_line_align: style.last_line_alignment(),
                sole_rules: None,
            },
            paragraph_gap: svg.paragraph_gap(style, span),
            svg,
            span,
            wraps,
            writing_mode: style.writing_mode,
            writer: WordWriter::new(),
            paragraphs: 0,
            lowered: 0.0,
        };
        reader.follow_position(node, style);
        reader.read_children(node, style, "");
        reader.content.places_glyphs &= !wraps;
        reader.content
    }
}

/// Walks through a text element, and adds what it finds to the content.
struct Reader<'a, 'r, 'p> {
    content: Content,
    svg: &'r mut Preparer<'a, 'p>,
    span: &'r Span,
    wraps: bool,
    writing_mode: WritingMode,
    paragraph_gap: f32,
    writer: WordWriter,
    /// How many of Inkscape's paragraph elements have been opened.
    paragraphs: usize,
    /// The sum of the `dy` in this chunk.
    lowered: f32,
}

impl<'a> Reader<'a, '_, '_> {
    fn read_children(&mut self, node: Node<'a, 'a>, style: &Style<'a>, paint: &str) {
        let mut format = None;
        for child in node.children() {
            if let Some(text) = child.text().filter(|_| child.is_text()) {
                if xml::name(node) != "flowRoot" || !text.trim().is_empty() {
                    let format = *format.get_or_insert_with(|| self.add_format(style, paint));
                    self.add_text(text, style, format);
                }
                continue;
            }
            let name = xml::name(child);
            self.content.places_glyphs |= matches!(name, "textPath" | "tref");
            if !SPANS.contains(&name) {
                continue;
            }
            let mut declared = style::declared(child, &self.svg.sheet);
            if self.wraps && is_overflow_line(child) {
                declared.retain(|(name, _)| *name != "visibility");
            }
            let mut style = style.child(&declared);
            style.writing_mode = self.writing_mode;
            if !style.hidden {
                let paint = paint.to_owned() + &css(&declared, &PAINT);
                self.open_span(child, &style, &paint);
                self.read_children(child, &style, &paint);
                format = None;
            }
        }
    }

    /// Does what an inner element does before its text.
    fn open_span(&mut self, node: Node<'a, 'a>, style: &Style<'a>, paint: &str) {
        let is_line = node
            .attributes()
            .any(|attribute| attribute.name() == "role" && attribute.value() == "line");
        if matches!(xml::name(node), "flowPara" | "flowLine") || (is_line && self.wraps) {
            self.content.align = style.alignment();
            self.content.last_line_align = style.last_line_alignment();
            self.paragraphs += 1;
            if self.paragraphs > 1 && !(is_line && self.writer.at_line_start) {
                let format = self.add_format(style, paint);
                self.add_break('\n', format);
            }
        }
        // The positions inside wrapped text are Inkscape's fallback for programs that cannot wrap.
        if !self.wraps {
            self.follow_position(node, style);
        }
        if node.has_attribute("data-break") {
            let format = self.add_format(style, paint);
            self.add_break(NEW_LINE, format);
        }
        if let Some(marker) = node.attribute("data-marker") {
            let format = self.add_format(style, paint);
            self.push(&format!("{marker}\u{A0}{HANGING_INDENT}"), format);
            self.writer.at_line_start = true;
            self.content.beyond_usvg = Some("a list");
        }
        if let Some(icon) = node.attribute("data-icon").filter(|_| style.size > 0.0) {
            self.add_icon(icon, node, style, paint);
        }
    }

    fn add_icon(&mut self, icon: &str, node: Node<'a, 'a>, style: &Style<'a>, paint: &str) {
        let format = self.add_format(style, paint);
        let Some(mut figure) = self.svg.icon(icon, node, self.span) else {
            return self.add_words(icon, style, format);
        };
        if style.upright() != Upright::Nothing {
            figure = vertical::turned_left(&figure);
        }
        let height = ICON_HEIGHT * style.size;
        let width = height * (figure.size.w / figure.size.h) as f32 + 2.0 * ICON_GAP * style.size;
        let picture = InlinePicture {
            figure,
            width,
            height,
        };
        self.push("", format);
        self.writing().1.push_picture(picture, format);
        self.content.beyond_usvg = Some("an icon");
    }

    /// Follows an element's `x`, `y`, `dx` and `dy`.
    fn follow_position(&mut self, node: Node, style: &Style) {
        self.content.places_glyphs |=
            node.has_attribute("rotate") || node.has_attribute("textLength");
        let (x, y) = self.read_point(node, ["x", "y"], style);
        let (dx, dy) = self.read_point(node, ["dx", "dy"], style);
        let (dx, dy) = (dx.unwrap_or(0.0), dy.unwrap_or(0.0));
        let chunks = &mut self.content.chunks;
        let chunk = chunks.last_mut().expect("there is always a chunk");
        if chunk.styled.text.is_empty() {
            chunk.dx = if x.is_some() { dx } else { chunk.dx + dx };
            chunk.dy = if y.is_some() { dy } else { chunk.dy + dy };
            (chunk.x, chunk.y, chunk.anchor) = (x.or(chunk.x), y.or(chunk.y), style.anchor);
        } else if x.is_some() || y.is_some() {
            // Without an `x` the position goes on from the text before, and a space there counts.
            if x.is_some() {
                (self.writer.pending_space, self.writer.at_line_start) = (None, true);
            }
            chunks.push(Chunk {
                styled: StyledText::default(),
                x,
                y,
                dx,
                dy: dy + if y.is_none() { self.lowered } else { 0.0 },
                anchor: style.anchor,
            });
            self.lowered = 0.0;
        } else {
            self.writer.dx_before += dx;
            self.lowered += dy;
        }
    }

    /// The first values of two attributes, as lengths along the lines and across them.
    fn read_point(
        &mut self,
        node: Node,
        names: [&str; 2],
        style: &Style,
    ) -> (Option<f32>, Option<f32>) {
        let [x, y] = [0, 1].map(|axis| {
            let parts = node.attribute(names[axis])?.split([' ', ',']);
            let mut list = parts.filter(|part| !part.is_empty());
            let first = style::length(list.next()?, style.size, self.svg.viewport[axis]);
            self.content.places_glyphs |= list.next().is_some();
            first
        });
        if self.writing_mode == WritingMode::Horizontal {
            return (x, y);
        }
        let (along, across) = self
            .writing_mode
            .along_and_across(x.unwrap_or(0.0), y.unwrap_or(0.0));
        (y.and(Some(along)), x.and(Some(across)))
    }

    /// Adds the format of a style, and gives its index.
    fn add_format(&mut self, style: &Style<'a>, paint: &str) -> usize {
        let lowered = match self.writing_mode.stacks_upwards() {
            true => -self.lowered,
            false => self.lowered,
        };
        let mut format = self.svg.text_format(style, self.wraps, lowered, self.span);
        format.paragraph_gap = self.paragraph_gap;
        self.content.formats.push(format);
        self.content.paints.push(RunPaint {
            css: paint.to_owned(),
            decoration: style.decoration.to_owned(),
            uses_paint_server: style.uses_paint_server.contains(&true),
        });
        self.content.formats.len() - 1
    }

    /// Adds a changed copy of the format with that index, and gives the index of the copy.
    fn add_variant(&mut self, of: usize, change: impl FnOnce(TextFormat) -> TextFormat) -> usize {
        let content = &mut self.content;
        content.formats.push(change(content.formats[of].clone()));
        content.paints.push(content.paints[of].clone());
        content.formats.len() - 1
    }

    /// Adds the text of a node, in the letter case and the variant that its style asks for.
    fn add_text(&mut self, written: &str, style: &Style, mut format: usize) {
        let painter = self.svg.painter;
        let typesetter = &*painter.typesetter;
        let rules = CharacterRules::of(style);
        let is_first = self.writer.dx_before == 0.0 && self.writing().1.text.is_empty();
        let has_variants = style.position.is_some() || style.caps.contains("small-caps");
        self.content.sole_rules = (is_first && !has_variants).then_some(rules);
        let text = rules.recased(written);
        if text != written {
            self.content.beyond_usvg = Some("text-transform");
        }
        let text = rules.with_allowed_hyphens(text);
        if !usvg_can_orient(&text, style) {
            self.content.beyond_usvg = Some("these characters in this writing-mode");
        }
        if let Some(script) = style.position {
            format = self.add_variant(format, |of| {
                format::as_script(of, script, &text, typesetter)
            });
            self.content.beyond_usvg = Some("font-variant-position");
        }
        if style.caps.contains("small-caps")
            && format::lacks_small_capitals(&self.content.formats[format], &text, typesetter)
        {
            self.add_imitated_small_capitals(&text, style, format);
        } else {
            self.add_words(&text, style, format);
        }
    }

    fn add_imitated_small_capitals(&mut self, text: &str, style: &Style, format: usize) {
        let small_format = self.add_variant(format, format::as_small_capitals);
        let all_are_small = style.caps.contains("all-small-caps");
        let is_small = |c: char| c.is_lowercase() || (all_are_small && c.is_uppercase());
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let end = rest.find(|c| is_small(c) != is_small(first));
            let (part, after) = rest.split_at(end.unwrap_or(rest.len()));
            match is_small(first) {
                true => self.add_words(&part.to_uppercase(), style, small_format),
                false => self.add_words(part, style, format),
            }
            rest = after;
        }
        self.content.beyond_usvg = Some("small capitals that its font lacks");
    }

    /// Adds words, and the white space between them as the style treats it.
    fn add_words(&mut self, text: &str, style: &Style, format: usize) {
        if style.size <= 0.0 {
            return;
        }
        let first_format = self.format_to_continue(text, format);
        let (writer, styled) = self.writing();
        if writer.add_words(
            styled,
            text,
            CharacterRules::of(style),
            format,
            first_format,
        ) {
            self.content.beyond_usvg = Some("a line break");
        }
    }

    /// The format before, if the first word of `text` needs it. Inkscape's fallback lines can cut
    /// a word in two, as in `{{ item.name }}.`, which must not cost it its kerning.
    fn format_to_continue(&self, text: &str, format: usize) -> Option<usize> {
        if !self.wraps || self.writer.pending_space.is_some() {
            return None;
        }
        let (content, typesetter) = (&self.content, &self.svg.painter.typesetter);
        let (styled, next) = (&content.chunks[0].styled, text.chars().next()?);
        styled
            .format_to_continue(next, format, &content.formats, typesetter)
            .filter(|before| content.paints[*before] == content.paints[format])
    }

    fn push(&mut self, text: &str, format: usize) {
        let (writer, styled) = self.writing();
        writer.push(styled, text, format);
    }

    /// Ends the paragraph with `\n`, or only the line with [`NEW_LINE`].
    fn add_break(&mut self, kind: char, format: usize) {
        let (writer, styled) = self.writing();
        writer.add_break(styled, kind, format);
        self.content.beyond_usvg = Some("a line break");
    }

    /// The writer, and the text of the last chunk.
    fn writing(&mut self) -> (&mut WordWriter, &mut StyledText) {
        let chunk = self.content.chunks.last_mut();
        (
            &mut self.writer,
            &mut chunk.expect("there is always a chunk").styled,
        )
    }
}

/// usvg turns Latin letters and keeps East Asian ones upright, but gives none its vertical form.
fn usvg_can_orient(text: &str, style: &Style) -> bool {
    match (style.writing_mode, style.upright()) {
        (WritingMode::Horizontal, _) => true,
        (WritingMode::SidewaysRl | WritingMode::SidewaysLr, _) | (_, Upright::Everything) => false,
        (_, Upright::EastAsian) => !text.chars().any(needs_vertical_form),
        (_, Upright::Nothing) => !text.chars().any(is_east_asian),
    }
}

/// Whether this is the fallback line in which Inkscape hides the words that overflowed its frame.
fn is_overflow_line(span: Node) -> bool {
    span.has_attribute("x")
        && span.has_attribute("y")
        && span.attribute("style") == Some("visibility:hidden")
}
