//! StyledText text, cut into shaped atoms between which a line may break.

use std::ops::Range;
use std::sync::Arc;

use punchboard_scene::figure::Figure;
use punchboard_scene::font::Font;
use punchboard_scene::fonts::FontChain;
use punchboard_scene::shaping::{Shaper, Word};
use unicode_bidi::{BidiInfo, Level};

/// Stands for an inline picture.
const PICTURE: char = '\u{FFFC}';
/// Marks where the further lines of a list item start. XML cannot hold it, so no user's text does.
pub const HANGING_INDENT: char = '\u{1F}';
const SOFT_HYPHEN: char = '\u{AD}';

/// How a stretch of text is set, in the units of the drawing.
#[derive(Clone)]
pub struct TextFormat {
    pub chain: Arc<FontChain>,
    pub size: f32,
    pub line_height: f32,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    /// How far the glyphs lie below the baseline.
    pub drop: f32,
    pub features: String,
}

impl TextFormat {
    pub fn plain(chain: Arc<FontChain>, size: f32, line_height: f32) -> Self {
        let features = String::new();
        Self {
            chain,
            size,
            line_height,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            drop: 0.0,
            features,
        }
    }

    /// The room that it takes above and below the baseline. As in Inkscape, ascent and descent make
    /// one em.
    pub fn reach(&self) -> (f32, f32) {
        let font = &self.chain.fonts[0];
        let above = self.size * font.ascent / (font.ascent + font.descent)
            + (self.line_height - self.size) / 2.0;
        (above, self.line_height - above)
    }
}

/// A picture among words.
#[derive(Clone)]
pub struct InlinePicture {
    pub figure: Figure,
    pub width: f32,
    pub height: f32,
}

/// Text with a format for each stretch of it. `\n` starts a new paragraph.
#[derive(Default)]
pub struct StyledText {
    pub text: String,
    /// Where each stretch ends, its format, and a move of the position before it.
    spans: Vec<(usize, usize, f32)>,
    pub pictures: Vec<InlinePicture>,
}

impl StyledText {
    /// Adds text in the format with that index, after moving the position by `dx_before`.
    pub fn push(&mut self, text: &str, format: usize, dx_before: f32) {
        self.text.extend(text.chars().filter(|c| *c != PICTURE));
        self.close(format, dx_before);
    }

    pub fn push_picture(&mut self, picture: InlinePicture, format: usize) {
        self.text.push(PICTURE);
        self.pictures.push(picture);
        self.close(format, 0.0);
    }

    fn close(&mut self, format: usize, dx_before: f32) {
        match self.spans.last_mut() {
            Some((end, last, _)) if *last == format && dx_before == 0.0 => *end = self.text.len(),
            _ => self.spans.push((self.text.len(), format, dx_before)),
        }
    }
}

/// The smallest thing that a line is made of.
pub struct Atom<'a> {
    pub kind: AtomKind<'a>,
    pub text: &'a str,
    pub format: usize,
    /// The room that it takes, with the move before it.
    pub width: f32,
    pub dx_before: f32,
    pub level: Level,
    pub may_break_after: bool,
}

pub enum AtomKind<'a> {
    Word(&'a Arc<Font>, Arc<Word>),
    Space(&'a Arc<Font>, Arc<Word>),
    /// Shows only at the end of a line.
    Hyphen(&'a Arc<Font>, Arc<Word>),
    Picture(&'a InlinePicture),
    HangingIndent,
}

/// Atoms that end with a forced line break.
pub struct ShapedParagraph {
    pub atoms: Range<usize>,
    pub rtl: bool,
    /// The format that gives an empty one its height.
    pub format: usize,
}

/// Shaped text, which can be broken into lines at any size.
pub struct ShapedText<'a> {
    pub formats: &'a [TextFormat],
    pub atoms: Vec<Atom<'a>>,
    pub paragraphs: Vec<ShapedParagraph>,
    /// Characters that no font has.
    pub missing: Vec<char>,
}

impl<'a> ShapedText<'a> {
    /// Unless `rtl` is set, each paragraph runs the way of its first letter.
    pub fn new(
        styled: &'a StyledText,
        formats: &'a [TextFormat],
        rtl: bool,
        shaper: &mut Shaper,
    ) -> Self {
        let atoms = Vec::with_capacity(styled.text.len() / 3 + 1);
        let mut shaped = Self {
            formats,
            atoms,
            paragraphs: Vec::new(),
            missing: Vec::new(),
        };
        if styled.text.is_empty() {
            return shaped;
        }
        let mut cursor = Cursor {
            styled,
            offset: 0,
            span: 0,
            picture: 0,
        };
        for text in styled.text.split('\n') {
            shaped.add_paragraph(text, rtl, &mut cursor, shaper);
            cursor.offset += text.len() + 1;
        }
        shaped
    }

    fn add_paragraph(
        &mut self,
        text: &'a str,
        rtl: bool,
        cursor: &mut Cursor<'a>,
        shaper: &mut Shaper,
    ) {
        let two_way = rtl || (!text.is_ascii() && text.chars().any(is_right_to_left));
        let bidi = two_way.then(|| BidiInfo::new(text, rtl.then(Level::rtl)));
        let level = |at: usize| bidi.as_ref().map_or(Level::ltr(), |bidi| bidi.levels[at]);
        let (first, format) = (self.atoms.len(), cursor.span_at(0).1);
        let mut start = 0;
        for (end, _) in
            unicode_linebreak::linebreaks(text).filter(|(at, _)| french_allows(text, *at))
        {
            while start < end {
                let (span_end, format, dx_before) = cursor.span_at(start);
                let stretch = &text[start..end.min(span_end)];
                let same_way = |(at, _): &(usize, char)| level(start + at) == level(start);
                let turn = if two_way {
                    stretch.char_indices().find(|c| !same_way(c))
                } else {
                    None
                };
                let stretch = turn.map_or(stretch, |(at, _)| &stretch[..at]);
                let mut atom = self.atom(stretch, format, level(start), cursor, shaper);
                start += atom.text.len();
                (atom.dx_before, atom.width, atom.may_break_after) =
                    (dx_before, atom.width + dx_before, start == end);
                self.atoms.push(atom);
            }
        }
        let rtl = bidi
            .as_ref()
            .and_then(|bidi| bidi.paragraphs.first())
            .is_some_and(|p| p.level.is_rtl());
        self.paragraphs.push(ShapedParagraph {
            atoms: first..self.atoms.len(),
            rtl,
            format,
        });
    }

    /// The atom at the start of `stretch`, which has one format and one direction.
    fn atom(
        &mut self,
        stretch: &'a str,
        index: usize,
        level: Level,
        cursor: &mut Cursor<'a>,
        shaper: &mut Shaper,
    ) -> Atom<'a> {
        let format = &self.formats[index];
        let first = stretch.chars().next().unwrap_or(' ');
        let mut shape = |text: &str, font: &Font| {
            let word = shaper.word(text, font, &format.features, level.is_rtl());
            (
                word.advance * format.size + word.clusters as f32 * format.letter_spacing,
                word,
            )
        };
        let font_for = |c| format.chain.font_for(c).unwrap_or(&format.chain.fonts[0]);
        let mut text = &stretch[..first.len_utf8()];
        let (width, kind) = match first {
            HANGING_INDENT => (0.0, AtomKind::HangingIndent),
            PICTURE => {
                let picture = &cursor.styled.pictures[cursor.picture];
                cursor.picture += 1;
                (picture.width, AtomKind::Picture(picture))
            }
            ' ' => {
                let before = self
                    .atoms
                    .iter()
                    .rev()
                    .take(4)
                    .find(|atom| atom.text == " ");
                match before.filter(|atom| atom.format == index && atom.level == level) {
                    Some(Atom {
                        kind: AtomKind::Space(font, word),
                        width,
                        dx_before: 0.0,
                        ..
                    }) => (*width, AtomKind::Space(font, word.clone())),
                    _ => {
                        let (width, word) = shape(text, font_for(' '));
                        (
                            width + format.word_spacing,
                            AtomKind::Space(font_for(' '), word),
                        )
                    }
                }
            }
            SOFT_HYPHEN => (
                0.0,
                AtomKind::Hyphen(font_for('-'), shape("-", font_for('-')).1),
            ),
            _ => {
                let font = if is_blank(first) {
                    &format.chain.fonts[0]
                } else {
                    font_for(first)
                };
                let mut ends = |c: char| {
                    if c.is_ascii_graphic()
                        && font.has(c)
                        && Arc::ptr_eq(font, &format.chain.fonts[0])
                    {
                        return false;
                    }
                    if matches!(c, ' ' | HANGING_INDENT | PICTURE | SOFT_HYPHEN) {
                        return true;
                    }
                    let own = format.chain.font_for(c);
                    if own.is_none() && !is_blank(c) && !self.missing.contains(&c) {
                        self.missing.push(c);
                    }
                    let clings = is_blank(c) || (is_mark(c) && font.has(c));
                    !clings && own.is_some_and(|own| !Arc::ptr_eq(own, font))
                };
                text = &stretch[..stretch
                    .find(&mut ends)
                    .unwrap_or(stretch.len())
                    .max(first.len_utf8())];
                let (width, word) = shape(text, font);
                (width, AtomKind::Word(font, word))
            }
        };
        Atom {
            kind,
            text,
            format: index,
            width,
            dx_before: 0.0,
            level,
            may_break_after: false,
        }
    }
}

/// How far the stretches and the pictures of a text have been read.
struct Cursor<'a> {
    styled: &'a StyledText,
    /// Where the paragraph starts in the whole text.
    offset: usize,
    span: usize,
    picture: usize,
}

impl Cursor<'_> {
    /// The end and the format of the stretch at that place of the paragraph, and the move that
    /// starts there.
    fn span_at(&mut self, at: usize) -> (usize, usize, f32) {
        let (spans, at) = (&self.styled.spans, self.offset + at);
        while self.span + 1 < spans.len() && spans[self.span].0 <= at {
            self.span += 1;
        }
        let (end, format, dx_before) = spans[self.span];
        let start = self.span.checked_sub(1).map_or(0, |before| spans[before].0);
        (
            end.saturating_sub(self.offset),
            format,
            if start == at { dx_before } else { 0.0 },
        )
    }
}

/// French sets a space inside its quotes and before some signs, and no line breaks there.
fn french_allows(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    if after.is_empty() || !before.ends_with([' ', '\u{2009}']) {
        return true;
    }
    let mut next = after.chars();
    let closes = match next.next() {
        Some(':' | ';' | '!' | '?' | '%') => true,
        Some('»' | '›') => !next.next().is_some_and(char::is_alphanumeric),
        _ => false,
    };
    let opens = before
        .trim_end()
        .strip_suffix(['«', '‹'])
        .is_some_and(|rest| {
            rest.chars()
                .next_back()
                .is_none_or(|c| c.is_whitespace() || matches!(c, '(' | '\'' | '’'))
        });
    !closes && !opens
}

fn is_right_to_left(c: char) -> bool {
    use unicode_bidi::BidiClass::{AL, R, RLE, RLI, RLO};
    c >= '\u{590}' && matches!(unicode_bidi::bidi_class(c), AL | R | RLE | RLI | RLO)
}

fn is_mark(c: char) -> bool {
    unicode_bidi::bidi_class(c) == unicode_bidi::BidiClass::NSM
}

/// Whether a character needs no glyph of its own.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || matches!(c, '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{E0000}'..='\u{E0FFF}')
}
