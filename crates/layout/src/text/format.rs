//! Text with a format for each stretch of it, before it is shaped.

use std::sync::Arc;

use punchboard_scene::figure::Figure;
use punchboard_scene::fonts::FontChain;
use punchboard_scene::shaping::Typesetter;

use super::Hyphenation;

/// Stands for an inline picture.
pub(super) const PICTURE: char = '\u{FFFC}';
/// Marks where the further lines of a list item start. XML cannot hold it, so no user's text does.
pub const HANGING_INDENT: char = '\u{1F}';
/// Starts a new line in the same paragraph. XML cannot hold it either.
pub const NEW_LINE: char = '\u{B}';
pub const SOFT_HYPHEN: char = '\u{AD}';
/// The OpenType features of spaced letters, whose ligatures would not be spaced.
pub const NO_LIGATURES: &str = "liga=0,clig=0";

/// How a stretch of text is set, in the units of the drawing.
#[derive(Clone)]
pub struct TextFormat {
    pub chain: Arc<FontChain>,
    pub size: f32,
    /// The size of the text around a superscript or the like; otherwise `size`.
    pub nominal_size: f32,
    /// The size that its line is spaced for, which is more than `size` for imitated small capitals.
    pub line_size: f32,
    pub line_height: f32,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    /// How far the glyphs lie below the baseline.
    pub drop: f32,
    pub features: String,
    pub hyphenation: Option<Hyphenation>,
    /// Whether a word that is longer than its line may be cut between any two letters.
    pub cuts_long_words: bool,
    pub upright: Upright,
    /// The indent of a paragraph that starts in this format.
    pub indent: Indent,
    /// The room above a paragraph that starts in this format, unless it is the first.
    pub paragraph_gap: f32,
}

impl TextFormat {
    pub fn plain(chain: Arc<FontChain>, size: f32, line_height: f32) -> Self {
        Self {
            chain,
            size,
            nominal_size: size,
            line_size: size,
            line_height,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            drop: 0.0,
            features: String::new(),
            hyphenation: None,
            cuts_long_words: false,
            upright: Upright::Nothing,
            indent: Indent::default(),
            paragraph_gap: 0.0,
        }
    }

    /// The room that it takes above and below the baseline. As in Inkscape, ascent and descent make
    /// one em.
    pub fn reach(&self) -> (f32, f32) {
        let font = &self.chain.fonts[0];
        let above = self.line_size * font.ascent / (font.ascent + font.descent)
            + (self.line_height - self.line_size) / 2.0;
        (above, self.line_height - above)
    }

    /// Whether letters come out the same in both formats.
    fn is_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.chain, &other.chain)
            && self.features == other.features
            && [self.size, self.letter_spacing, self.drop]
                == [other.size, other.letter_spacing, other.drop]
    }

    /// The empty room on each side of a line's letters.
    pub fn half_leading(&self) -> f32 {
        (self.line_height - self.line_size).max(0.0) / 2.0
    }
}

/// Which characters stay upright in a line that will be turned to run down the page.
#[derive(Clone, Copy, PartialEq)]
pub enum Upright {
    Nothing,
    /// Those that Unicode says do: Chinese, Japanese, Korean and some symbols.
    EastAsian,
    Everything,
}

/// CSS's `text-indent`.
#[derive(Clone, Copy, Default)]
pub struct Indent {
    pub length: f32,
    /// A share of the line's width, which is added to `length`.
    pub share: f32,
    /// Whether the further lines are indented, and not the first.
    pub hanging: bool,
    /// Whether a line after a forced break counts as a first line.
    pub each_line: bool,
}

/// A picture among words.
#[derive(Clone)]
pub struct InlinePicture {
    pub figure: Figure,
    pub width: f32,
    pub height: f32,
}

/// A stretch of text in one format.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// The byte after its last.
    pub end: usize,
    pub format: usize,
    /// A move of the position before it.
    pub dx_before: f32,
}

/// Text with a format for each stretch of it. `\n` starts a new paragraph.
#[derive(Default)]
pub struct StyledText {
    pub text: String,
    pub(super) stretches: Vec<Stretch>,
    pub pictures: Vec<InlinePicture>,
}

impl StyledText {
    /// Adds text in the format with that index, after moving the position by `dx_before`.
    pub fn push(&mut self, text: &str, format: usize, dx_before: f32) {
        self.text.extend(text.split(PICTURE));
        self.end_stretch(format, dx_before);
    }

    pub fn push_picture(&mut self, picture: InlinePicture, format: usize) {
        self.text.push(PICTURE);
        self.pictures.push(picture);
        self.end_stretch(format, 0.0);
    }

    /// The index of the last format, if `next` must have it too in order to be shaped rightly.
    ///
    /// That is so where a span that changes nothing cuts a word between letters that are kerned.
    pub fn format_to_continue(
        &self,
        next: char,
        next_format: usize,
        formats: &[TextFormat],
        typesetter: &Typesetter,
    ) -> Option<usize> {
        let (last, last_format) = (
            self.text.chars().next_back()?,
            self.stretches.last()?.format,
        );
        let format = &formats[last_format];
        if last.is_whitespace() || next.is_whitespace() || !format.is_like(&formats[next_format]) {
            return None;
        }
        let pair = String::from_iter([last, next]);
        let is_one_word = unicode_linebreak::linebreaks(&pair).count() == 1;
        let font = format.chain.font_for(last).filter(|_| is_one_word)?;
        let interacts = typesetter
            .shaper()
            .pair_interacts(&pair, font, &format.features);
        interacts.then_some(last_format)
    }

    fn end_stretch(&mut self, format: usize, dx_before: f32) {
        let end = self.text.len();
        match self.stretches.last_mut() {
            Some(last) if last.format == format && dx_before == 0.0 => last.end = end,
            _ => self.stretches.push(Stretch {
                end,
                format,
                dx_before,
            }),
        }
    }

    /// The index of the format of the character at that byte.
    pub(super) fn format_at(&self, byte: usize) -> usize {
        let index = self
            .stretches
            .partition_point(|stretch| stretch.end <= byte);
        self.stretches[index].format
    }
}
