//! Cuts styled text into shaped atoms, between which a line may break.

use std::ops::Range;
use std::sync::Arc;

use punchboard_scene::font::Font;
use punchboard_scene::shaping::{Shaper, Word, WordDirection};
use unicode_bidi::{BidiInfo, Level};
use unicode_vo::{Orientation, char_orientation};

use super::characters::{
    french_allows_break, is_blank, is_mark, is_right_to_left, length_of_one_orientation,
};
use super::format::{
    HANGING_INDENT, InlinePicture, NEW_LINE, PICTURE, SOFT_HYPHEN, Stretch, StyledText, TextFormat,
    Upright,
};
use super::hyphenation;

/// The smallest thing that a line is made of.
pub(super) struct Atom<'a> {
    pub kind: AtomKind<'a>,
    pub text: &'a str,
    pub format: usize,
    /// The room that it takes, with the move before it.
    pub width: f32,
    pub dx_before: f32,
    pub level: Level,
    /// Whether its glyphs stay upright in vertical text.
    pub is_upright: bool,
    pub break_after: Break,
}

pub(super) enum AtomKind<'a> {
    Word(&'a Arc<Font>, Arc<Word>),
    Space(&'a Arc<Font>, Arc<Word>),
    /// Shows only at the end of a line.
    Hyphen(&'a Arc<Font>, Arc<Word>),
    Picture(&'a InlinePicture),
    HangingIndent,
}

/// Whether a line may end after an atom.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Break {
    Never,
    Allowed,
    /// Between two syllables, if the line would be loose without it.
    Hyphenation,
    /// Between two letters, if the line can end nowhere else.
    LastResort,
}

/// Atoms that end with a forced line break.
pub(super) struct Segment {
    pub atoms: Range<usize>,
    pub rtl: bool,
    /// The format of its first character, or of its line break if it is empty.
    pub format: usize,
    /// Whether it is a new paragraph, and not only a new line.
    pub starts_paragraph: bool,
}

/// Shaped text, which can be broken into lines at any size.
pub struct ShapedText<'a> {
    pub formats: &'a [TextFormat],
    pub(super) atoms: Vec<Atom<'a>>,
    pub(super) segments: Vec<Segment>,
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
        let mut builder = Builder {
            shaped: Self {
                formats,
                atoms: Vec::with_capacity(styled.text.len() / 3 + 1),
                segments: Vec::new(),
                missing: Vec::new(),
            },
            styled,
            shaper,
            segment_start: 0,
            next_stretch: 0,
            next_picture: 0,
        };
        if !styled.text.is_empty() {
            for text in styled.text.split(['\n', NEW_LINE]) {
                builder.add_segment(text, rtl);
                builder.segment_start += text.len() + 1;
            }
        }
        builder.shaped
    }
}

/// Reads styled text from its start to its end, and adds its atoms.
struct Builder<'a, 's> {
    shaped: ShapedText<'a>,
    styled: &'a StyledText,
    shaper: &'s mut Shaper,
    /// Where the segment at hand starts in the whole text.
    segment_start: usize,
    next_stretch: usize,
    next_picture: usize,
}

impl<'a> Builder<'a, '_> {
    fn add_segment(&mut self, text: &'a str, rtl: bool) {
        let is_two_way = rtl || (!text.is_ascii() && text.chars().any(is_right_to_left));
        let bidi = is_two_way.then(|| BidiInfo::new(text, rtl.then(Level::rtl)));
        let level_at = |at: usize| bidi.as_ref().map_or(Level::ltr(), |bidi| bidi.levels[at]);
        let (first_atom, format) = (self.shaped.atoms.len(), self.stretch_at(0).format);
        let hyphen_points = self.hyphen_points(text);
        let breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at);

        let mut start = 0;
        for end in breaks.filter(|at| french_allows_break(text, *at)) {
            while start < end {
                let (stretch, level) = (self.stretch_at(start), level_at(start));
                let mut rest = &text[start..end.min(stretch.end)];
                if is_two_way {
                    let mut places = rest.char_indices().map(|(at, _)| at);
                    let turn = places.find(|at| level_at(start + at) != level);
                    rest = &rest[..turn.unwrap_or(rest.len())];
                }
                let mut atom = self.atom(rest, stretch.format, level);
                let atom_start = start;
                start += atom.text.len();
                atom.dx_before = stretch.dx_before;
                atom.width += stretch.dx_before;
                if start == end {
                    atom.break_after = Break::Allowed;
                }
                self.push(atom, atom_start, &hyphen_points);
            }
        }
        let first_paragraph = bidi.as_ref().and_then(|bidi| bidi.paragraphs.first());
        self.shaped.segments.push(Segment {
            atoms: first_atom..self.shaped.atoms.len(),
            rtl: first_paragraph.is_some_and(|paragraph| paragraph.level.is_rtl()),
            format,
            starts_paragraph: !self.styled.text[..self.segment_start].ends_with(NEW_LINE),
        });
    }

    /// What is left of the stretch at that byte of the segment, with its end in the segment.
    fn stretch_at(&mut self, at: usize) -> Stretch {
        let (stretches, at) = (&self.styled.stretches, self.segment_start + at);
        while self.next_stretch + 1 < stretches.len() && stretches[self.next_stretch].end <= at {
            self.next_stretch += 1;
        }
        let stretch = stretches[self.next_stretch];
        let before = self.next_stretch.checked_sub(1);
        let start = before.map_or(0, |before| stretches[before].end);
        Stretch {
            end: stretch.end.saturating_sub(self.segment_start),
            format: stretch.format,
            dx_before: if start == at { stretch.dx_before } else { 0.0 },
        }
    }

    /// The bytes of a segment before which a hyphen may be added, in order.
    fn hyphen_points(&self, text: &str) -> Vec<usize> {
        let (formats, mut points) = (self.shaped.formats, Vec::new());
        if formats.iter().all(|format| format.hyphenation.is_none()) {
            return points;
        }
        for word in hyphenation::words(text) {
            let format = &formats[self.styled.format_at(self.segment_start + word.start)];
            if let Some(hyphenation) = &format.hyphenation {
                hyphenation.add_points(text, word, &mut points);
            }
        }
        points
    }

    /// Adds an atom that starts at that byte of the segment, in parts if it may be cut.
    ///
    /// The parts are taken from the whole shaped word, so a word that no line ends in keeps its
    /// kerning and its ligatures.
    fn push(&mut self, atom: Atom<'a>, start: usize, hyphen_points: &[usize]) {
        let format = &self.shaped.formats[atom.format];
        let may_be_cut = !hyphen_points.is_empty() || format.cuts_long_words;
        let (font, word) = match &atom.kind {
            AtomKind::Word(font, word) if may_be_cut && atom.level.is_ltr() && !atom.is_upright => {
                (*font, word.clone())
            }
            _ => return self.shaped.atoms.push(atom),
        };
        let part = |bytes: Range<usize>, break_after| {
            let dx_before = if bytes.start == 0 {
                atom.dx_before
            } else {
                0.0
            };
            let part = word.part(bytes.clone());
            Atom {
                text: &atom.text[bytes],
                width: word_width(&part, format) + dx_before,
                kind: AtomKind::Word(font, part.into()),
                dx_before,
                break_after,
                ..atom
            }
        };
        let mut last_cut = 0;
        for (cut, _) in atom.text.char_indices().skip(1) {
            let is_hyphenated = hyphen_points.binary_search(&(start + cut)).is_ok();
            if !(is_hyphenated || format.cuts_long_words) || !word.can_be_cut_at(cut) {
                continue;
            }
            if is_hyphenated {
                self.shaped.atoms.push(part(last_cut..cut, Break::Never));
                let kind = self.hyphen(format, WordDirection::LeftToRight);
                self.shaped.atoms.push(Atom {
                    kind,
                    text: "",
                    width: 0.0,
                    dx_before: 0.0,
                    break_after: Break::Hyphenation,
                    ..atom
                });
            } else {
                self.shaped
                    .atoms
                    .push(part(last_cut..cut, Break::LastResort));
            }
            last_cut = cut;
        }
        self.shaped.atoms.push(match last_cut {
            0 => atom,
            _ => part(last_cut..atom.text.len(), atom.break_after),
        });
    }

    /// The atom at the start of `rest`, which has one format and one direction.
    fn atom(&mut self, rest: &'a str, format_index: usize, level: Level) -> Atom<'a> {
        let format = &self.shaped.formats[format_index];
        let first = rest.chars().next().unwrap_or(' ');
        let direction = match level.is_rtl() {
            true => WordDirection::RightToLeft,
            false => WordDirection::LeftToRight,
        };
        let (mut text, mut is_upright) = (&rest[..first.len_utf8()], false);
        let (width, kind) = match first {
            HANGING_INDENT => (0.0, AtomKind::HangingIndent),
            PICTURE => {
                let picture = &self.styled.pictures[self.next_picture];
                self.next_picture += 1;
                (picture.width, AtomKind::Picture(picture))
            }
            ' ' => self.space(format_index, level, direction),
            SOFT_HYPHEN => (0.0, self.hyphen(format, direction)),
            _ => {
                let font = match is_blank(first) {
                    true => &format.chain.fonts[0],
                    false => format
                        .chain
                        .emoji_font(rest)
                        .unwrap_or_else(|| font_for(first, format)),
                };
                is_upright = self.is_upright(first, font, format);
                text = &rest[..self.word_length(rest, font, format).max(first.len_utf8())];
                if format.upright == Upright::EastAsian {
                    text = &text[..length_of_one_orientation(text)];
                }
                let direction = if is_upright {
                    WordDirection::Down
                } else {
                    direction
                };
                let word = self.shaper.word(text, font, &format.features, direction);
                (word_width(&word, format), AtomKind::Word(font, word))
            }
        };
        Atom {
            kind,
            text,
            format: format_index,
            width,
            dx_before: 0.0,
            level,
            is_upright,
            break_after: Break::Never,
        }
    }

    /// Whether a character stays upright. Brackets and the like do if the font has glyphs for that.
    fn is_upright(&mut self, c: char, font: &Font, format: &TextFormat) -> bool {
        match format.upright {
            Upright::Nothing => false,
            Upright::Everything => true,
            Upright::EastAsian => match char_orientation(c) {
                Orientation::Upright | Orientation::TransformedOrUpright => true,
                Orientation::TransformedOrRotated => self.shaper.feature_changes("vert", c, font),
                Orientation::Rotated => false,
            },
        }
    }

    /// A space and its width. Copying the last one is quicker than asking the shaper.
    fn space(
        &mut self,
        format_index: usize,
        level: Level,
        direction: WordDirection,
    ) -> (f32, AtomKind<'a>) {
        let mut latest = self.shaped.atoms.iter().rev().take(4);
        if let Some(last) = latest.find(|atom| atom.text == " ")
            && let AtomKind::Space(font, word) = &last.kind
            && (last.format, last.level, last.dx_before) == (format_index, level, 0.0)
        {
            return (last.width, AtomKind::Space(font, word.clone()));
        }
        let format = &self.shaped.formats[format_index];
        let font = font_for(' ', format);
        let word = self.shaper.word(" ", font, &format.features, direction);
        let width = word_width(&word, format) + format.word_spacing;
        (width, AtomKind::Space(font, word))
    }

    fn hyphen(&mut self, format: &'a TextFormat, direction: WordDirection) -> AtomKind<'a> {
        let font = font_for('-', format);
        AtomKind::Hyphen(
            font,
            self.shaper.word("-", font, &format.features, direction),
        )
    }

    /// How many bytes at the start of `rest` are one word in `font`. Notes what no font has.
    fn word_length(&mut self, rest: &str, font: &Arc<Font>, format: &TextFormat) -> usize {
        let is_first_font = Arc::ptr_eq(font, &format.chain.fonts[0]);
        let usual = match is_first_font {
            true => font.printable_start(rest),
            false => 0,
        };
        if matches!(rest.as_bytes().get(usual), None | Some(b' ')) && rest.len() <= usual + 1 {
            return usual;
        }
        let missing = &mut self.shaped.missing;
        let ends_word = |&(at, c): &(usize, char)| {
            if let Some(emoji_font) = format.chain.emoji_font(&rest[at..]) {
                return !Arc::ptr_eq(emoji_font, font);
            }
            if is_first_font && c.is_ascii_graphic() && font.has(c) {
                return false;
            }
            if matches!(c, ' ' | HANGING_INDENT | PICTURE | SOFT_HYPHEN) {
                return true;
            }
            let best_font = format.chain.font_for(c);
            if best_font.is_none() && !is_blank(c) && !missing.contains(&c) {
                missing.push(c);
            }
            let joins_word = is_blank(c) || (is_mark(c) && font.has(c));
            !joins_word && best_font.is_some_and(|best| !Arc::ptr_eq(best, font))
        };
        let end = rest.char_indices().find(ends_word);
        end.map_or(rest.len(), |(at, _)| at)
    }
}

fn font_for(c: char, format: &TextFormat) -> &Arc<Font> {
    format.chain.font_for(c).unwrap_or(&format.chain.fonts[0])
}

fn word_width(word: &Word, format: &TextFormat) -> f32 {
    word.advance * format.size + word.clusters as f32 * format.letter_spacing
}
