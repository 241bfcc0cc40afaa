//! Sets and measures paragraphs as blocks: wrapped, balanced, or made to fit a given room.

use punchboard_base::diagnostic::{Diagnostics, Span};
use punchboard_base::units::{Length, Point, Size, mm};
use punchboard_scene::node::Rgb;
use punchboard_scene::shapes;
use punchboard_scene::shaping::Typesetter;
use unicode_bidi::{BidiClass, bidi_class};

use crate::block::Block;
use crate::columns::Extent;
use crate::text::{Align, Hyphenation, Inline, Line, Paragraph, Style, set_hyphenated_paragraph};

/// A width that no line reaches, and one that no word fits.
const UNLIMITED: Length = mm(100_000.0);
const NARROWEST: Length = mm(0.01);
/// The line breaker lets a line be a little too long, for the sake of rounding.
const ROUNDING: f64 = 1.001;

/// How a paragraph is set.
#[derive(Clone)]
pub struct ParagraphStyle {
    /// The style of its words, unless they have one of their own.
    pub style: Style,
    pub align: Align,
    /// The distance between baselines, in font sizes.
    pub leading: f32,
    pub hyphenation: Option<Hyphenation>,
}

impl ParagraphStyle {
    pub fn new(style: Style, leading: f32) -> Self {
        Self {
            style,
            align: Align::Start,
            leading,
            hyphenation: None,
        }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn hyphenated(self, hyphenation: Option<Hyphenation>) -> Self {
        Self {
            hyphenation,
            ..self
        }
    }

    pub fn coloured(mut self, colour: Rgb) -> Self {
        self.style.colour = colour;
        self
    }

    pub fn bold(mut self) -> Self {
        self.style.bold = true;
        self
    }

    pub fn italic(mut self) -> Self {
        self.style.italic = true;
        self
    }

    /// Words in this style.
    pub fn words(&self, text: impl Into<String>) -> Inline {
        Inline::Words(text.into(), self.style.clone())
    }
}

/// Sets paragraphs in a game's fonts.
pub struct ParagraphSetter<'a> {
    pub typesetter: &'a Typesetter,
    /// Where a missing character or a replaced font is reported.
    pub span: &'a Span,
    pub problems: &'a mut Diagnostics,
}

impl ParagraphSetter<'_> {
    /// The content wrapped at `width`. A word that is wider gets a line of its own.
    pub fn lines(
        &mut self,
        content: &[Inline],
        format: &ParagraphStyle,
        width: Length,
    ) -> Vec<Line> {
        if content.is_empty() {
            return Vec::new();
        }
        let paragraph = Paragraph {
            content,
            width: width.max(NARROWEST),
            align: format.align,
            leading: format.leading,
            span: self.span,
        };
        set_hyphenated_paragraph(
            self.typesetter,
            &paragraph,
            format.hyphenation,
            self.problems,
        )
    }

    /// The content without wrapping, as a block that is as wide as its words.
    pub fn unwrapped(&mut self, content: &[Inline], format: &ParagraphStyle) -> Block {
        let format = format.clone().aligned(Align::Start);
        let block = Block::of_lines(self.lines(content, &format, UNLIMITED));
        if !content.iter().any(is_right_to_left) {
            return block;
        }
        // Such a line starts at the right of the width that it is given.
        Block::of_lines(self.lines(content, &format, block.size.w + NARROWEST))
    }

    /// The width of the longest word, and that of the content without wrapping.
    pub fn extent(&mut self, content: &[Inline], format: &ParagraphStyle) -> Extent {
        let mut widest = |width| {
            let lines = self.lines(content, format, width);
            let widths = lines.iter().map(|line| line.width + NARROWEST * 2.0);
            widths.fold(Length::ZERO, Length::max)
        };
        Extent {
            least: widest(NARROWEST),
            most: widest(UNLIMITED),
        }
    }

    /// Like [`lines`](Self::lines), but narrowed where that evens out centred lines, or keeps a
    /// short word from standing alone on the last line.
    pub fn balanced_lines(
        &mut self,
        content: &[Inline],
        format: &ParagraphStyle,
        width: Length,
    ) -> Vec<Line> {
        let is_centred = format.align == Align::Centre;
        let steps = if is_centred { 16 } else { 2 };
        let mut lines = self.lines(content, format, width);
        let mut narrowed_by = Length::ZERO;
        for step in (1..=steps).map(|step| width * 0.03 * f64::from(step)) {
            if !is_unbalanced(&lines, format.align, width) {
                break;
            }
            let narrower = self.lines(content, format, width - step);
            if narrower.len() > lines.len() || narrower.iter().any(|line| line.width > width - step)
            {
                break;
            }
            (lines, narrowed_by) = (narrower, step);
        }
        if is_centred && narrowed_by > Length::ZERO {
            for line in &mut lines {
                let nodes = std::mem::take(&mut line.nodes);
                line.nodes = vec![shapes::shifted(narrowed_by / 2.0, Length::ZERO, nodes)];
            }
        }
        lines
    }

    /// All of the content in a block of that width, scaled down if a word is wider.
    pub fn whole(&mut self, content: &[Inline], format: &ParagraphStyle, width: Length) -> Block {
        let lines = self.lines(content, format, width);
        if too_wide(&lines, width).is_none() {
            return Block::of_lines(lines).with_width(width);
        }
        let needed = self.extent(content, format).least;
        let block = Block::of_lines(self.lines(content, format, needed));
        block.with_width(needed).shrunk_to(width)
    }

    /// The content in at most `most_lines` lines, or none if it does not fit them.
    pub fn fitting(
        &mut self,
        content: &[Inline],
        format: &ParagraphStyle,
        width: Length,
        most_lines: usize,
    ) -> Option<Block> {
        let lines = self.lines(content, format, width);
        if lines.len() > most_lines || too_wide(&lines, width).is_some() {
            return None;
        }
        Some(Block::of_lines(lines).with_width(width))
    }

    /// The longest start of the content that fits with an ellipsis after it. It is empty if not
    /// even one character fits.
    pub fn longest_start(
        &mut self,
        content: &[Inline],
        format: &ParagraphStyle,
        width: Length,
        most_lines: usize,
    ) -> Vec<Inline> {
        let length = content.iter().map(character_count).sum();
        let lengths: Vec<_> = (1..=length).collect();
        let longest = lengths.partition_point(|length| {
            let start = abridged(content, *length);
            self.fitting(&start, format, width, most_lines).is_some()
        });
        if longest == 0 {
            return Vec::new();
        }
        abridged(content, longest)
    }
}

impl Block {
    /// Lines from top to bottom, in a block that is as wide as the longest.
    pub fn of_lines(lines: Vec<Line>) -> Self {
        let mut block = Self {
            baseline: lines.first().map_or(Length::ZERO, |line| line.baseline),
            ..Self::default()
        };
        for line in lines {
            let corner = Point::new(Length::ZERO, block.size.h);
            block.size = Size::new(block.size.w.max(line.width), block.size.h + line.height);
            block.put(
                Self::new(Size::new(line.width, line.height), line.nodes),
                corner,
            );
        }
        block
    }
}

/// The first line that is wider than `width`, because one word is.
pub fn too_wide(lines: &[Line], width: Length) -> Option<&Line> {
    lines.iter().find(|line| !line.width.fits(width * ROUNDING))
}

/// The first `length` characters of the content, with an ellipsis in place of any others.
pub fn abridged(content: &[Inline], mut length: usize) -> Vec<Inline> {
    let mut start = Vec::new();
    for inline in content {
        if let Inline::Words(text, style) = inline
            && let Some((end, _)) = text.char_indices().nth(length)
        {
            start.push(Inline::Words(
                format!("{}…", text[..end].trim_end()),
                style.clone(),
            ));
            break;
        }
        length -= character_count(inline);
        start.push(inline.clone());
    }
    start
}

fn character_count(inline: &Inline) -> usize {
    match inline {
        Inline::Words(text, _) => text.chars().count(),
        _ => 0,
    }
}

fn is_right_to_left(inline: &Inline) -> bool {
    let Inline::Words(text, _) = inline else {
        return false;
    };
    text.chars()
        .filter(|letter| !letter.is_ascii())
        .any(|letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL))
}

fn is_unbalanced(lines: &[Line], align: Align, width: Length) -> bool {
    match (align, lines) {
        (Align::Centre, [first, .., last]) => last.width < first.width * 0.8,
        (Align::Start, [_, .., last]) => last.width < width * 0.1,
        _ => false,
    }
}
