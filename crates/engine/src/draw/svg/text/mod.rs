//! Sets a text element, and leaves placeholders for its glyphs in the skeleton.
//!
//! The steps are to read the element, to shape it, to fit it into its room, and to write it. A
//! shaped text can be measured at any width before it is written.

mod content;
mod fit;
mod format;
mod frame;
mod markup;
pub mod measure;
mod refill;
mod room;
mod runs;
mod vertical;
mod words;

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_layout::text::report_fonts;
use punchboard_layout::text::shaped::ShapedText;
use roxmltree::Node;

use self::content::Content;
use self::fit::{Fitter, Overflow};
pub use self::refill::RefillableText;
use self::room::Room;
pub use self::runs::{GlyphRun, paint_runs};
pub use self::words::LINE_BREAK;
use super::prepare::Preparer;
use super::style::{Declared, Style, WritingMode};
use super::{style, xml};

/// Elements whose content is drawn somewhere else, if at all.
const DEFINITIONS: [&str; 6] = ["defs", "symbol", "clipPath", "mask", "pattern", "marker"];

/// A `text` or a `flowRoot` that has been read.
pub struct TextElement<'a> {
    pub node: Node<'a, 'a>,
    declared: Declared<'a>,
    style: Style<'a>,
    span: Span,
    pub setting: TextSetting,
}

/// All of a text element that decides where its glyphs go.
pub struct TextSetting {
    room: Room,
    content: Content,
    writing_mode: WritingMode,
    rtl: bool,
    /// The size of its first letters, before any shrinking.
    pub font_size: f32,
    /// Its `data-min-size`.
    pub smallest_size: Option<f32>,
}

/// A text element with its words shaped.
pub struct TextBlock<'e, 'a> {
    pub element: &'e TextElement<'a>,
    /// One for each chunk.
    shaped: Vec<ShapedText<'e>>,
}

impl TextSetting {
    pub fn wraps(&self) -> bool {
        self.room.wraps()
    }

    fn smallest_scale(&self) -> f32 {
        self.smallest_size
            .map_or(1.0, |smallest| smallest / self.font_size)
    }

    fn is_vertical(&self) -> bool {
        self.writing_mode != WritingMode::Horizontal
    }

    /// The room that a given width makes. Only horizontal text that wraps takes one.
    fn column(&self, width: Option<f32>) -> Option<Room> {
        width
            .filter(|_| self.wraps() && !self.is_vertical())
            .map(Room::Column)
    }
}

impl TextBlock<'_, '_> {
    fn fitter(&self) -> Fitter<'_> {
        Fitter {
            setting: &self.element.setting,
            shaped: &self.shaped,
        }
    }
}

impl TextElement<'_> {
    fn is_definition(&self) -> bool {
        let mut ancestors = self.node.ancestors();
        ancestors.any(|outer| DEFINITIONS.contains(&xml::name(outer)))
    }

    /// usvg sets text on a path or glyph by glyph, and plain text that is vertical or in `defs`.
    fn is_set_by_usvg(&self) -> bool {
        if self.setting.room.is_bounded() {
            return false;
        }
        let is_plain = self.setting.content.beyond_usvg.is_none();
        self.setting.content.places_glyphs
            || (is_plain && (self.setting.is_vertical() || self.is_definition()))
    }

    /// What holds its glyphs to the preflight checks; none if it may overflow.
    fn origin(&self) -> Option<Span> {
        if self.node.attribute("data-overflow") == Some("allow") {
            return None;
        }
        // An empty range underlines nothing, and tells apart the elements of one line.
        let place = self.node.id().get();
        Some(Span {
            columns: place..place,
            ..self.span.clone()
        })
    }

    /// A warning if it asks for two things that cannot be drawn together.
    fn conflict(&self) -> Option<Diagnostic> {
        if !self.setting.content.places_glyphs {
            return None;
        }
        let other = match self.setting.room.is_bounded() {
            true => "data-max-width",
            false => self.setting.content.beyond_usvg?,
        };
        let fault =
            format!("text that is on a path or placed letter by letter cannot have {other}");
        let hint = "take that out, or else the textPath, rotate, textLength and lists of positions";
        Some(Diagnostic::warning(Code::BadValue, &self.span, fault, hint))
    }
}

impl<'a> Preparer<'a, '_> {
    /// Replaces a `text` or a `flowRoot`, unless it is left to usvg.
    pub fn text(&mut self, node: Node<'a, 'a>) {
        match self.read_text(node) {
            Some(element) => {
                let (block, first_insert) = (self.shape_text(&element), self.inserts.len());
                self.write_text(&block, None);
                if self.finds_blanks {
                    self.refillable_texts
                        .extend(self.refillable(element, first_insert));
                }
            }
            None => self.replace(node.range(), String::new()),
        }
    }

    /// Reads a text element. There is none if it is hidden, or has a fault that is now reported.
    pub fn read_text(&mut self, node: Node<'a, 'a>) -> Option<TextElement<'a>> {
        let declared = style::declared(node, &self.sheet);
        let mut style = self.inherited(node).child(&declared);
        if style.hidden {
            return None;
        }
        style.size_around_script = None;
        let span = self.span(node);
        let room = self.room(node, &declared, &style, &span);
        let room = self.problems.ok(room)?;
        // Inkscape adds `xml:space` when it saves wrapped text, which must not change bound values.
        if room.wraps() && node.has_attribute("data-text") {
            style.keeps_spaces &= style.keeps_newlines;
        }
        let content = Content::read(node, &style, room.wraps(), &span, self);
        let first_format = content.formats.first();
        let setting = TextSetting {
            writing_mode: style.writing_mode,
            rtl: style.rtl,
            font_size: first_format.map_or(style.size, |format| format.nominal_size),
            smallest_size: self.positive_length(node, "data-min-size", &style, &span),
            room,
            content,
        };
        Some(TextElement {
            node,
            declared,
            style,
            span,
            setting,
        })
    }

    /// Shapes the words, and reports the fonts and the characters that are missing.
    pub fn shape_text<'e>(&mut self, element: &'e TextElement<'a>) -> TextBlock<'e, 'a> {
        let (content, typesetter) = (&element.setting.content, &self.painter.typesetter);
        let (formats, rtl) = (&content.formats, element.setting.rtl);
        let mut shaper = typesetter.shaper();
        let chunks = content.chunks.iter();
        let shaped: Vec<_> = chunks
            .map(|chunk| ShapedText::new(&chunk.styled, formats, rtl, &mut shaper))
            .collect();
        drop(shaper);
        let missing = shaped.iter().flat_map(|chunk| &chunk.missing);
        let missing: Vec<_> = missing.copied().collect();
        report_fonts(typesetter, formats, &missing, &element.span, self.problems);
        TextBlock { element, shaped }
    }

    /// Replaces the element. Given a `width`, wrapped text is set as if that were its
    /// `inline-size`.
    pub fn write_text(&mut self, block: &TextBlock<'_, 'a>, width: Option<f32>) {
        let element = block.element;
        let mut origin = element.origin();
        self.problems.extend(element.conflict());
        if element.is_set_by_usvg() {
            return self.leave_to_usvg(element.node, origin);
        }
        let column = element.setting.column(width);
        let fitted = block
            .fitter()
            .fit(column.as_ref().unwrap_or(&element.setting.room));
        // The origin is dropped, since where the excess lands is no second fault.
        if let Some(overflow) = fitted.overflow
            && origin.take().is_some()
        {
            self.problems.push(overflow_error(overflow, element));
        }
        let placeholders =
            self.placeholders(element, block.fitter().place(&fitted), origin.as_ref());
        let markup = self.text_group(element, &placeholders);
        self.replace(element.node.range(), markup);
    }
}

fn overflow_error(overflow: Overflow, element: &TextElement) -> Diagnostic {
    let (fault, excess) = match overflow {
        Overflow::Wide(excess) => (
            "a word or a line of this text is too wide for its room",
            excess,
        ),
        Overflow::Tall(excess) => ("this text is too long for its frame", excess),
    };
    let shrink = match element.setting.smallest_size {
        Some(_) => "lower its data-min-size",
        None => "let it shrink with data-min-size",
    };
    let may_hyphenate = element.setting.wraps() && element.style.hyphens != "auto";
    let hyphenate = match overflow {
        Overflow::Wide(_) if may_hyphenate => "hyphenate it with hyphens=\"auto\", ",
        _ => "",
    };
    let hint = format!("shorten it, give it more room, {hyphenate}or {shrink}");
    Diagnostic::error(Code::Overflow, &element.span, fault, hint)
        .label(format!("it needs {excess:.1} more units of the viewBox"))
}
