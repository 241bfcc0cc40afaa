//! Breaks shaped text into lines, and places their glyphs.

use std::ops::Range;
use std::sync::Arc;

use punchboard_scene::font::Font;
use punchboard_scene::node::{Brush, Glyph, Node, Paint, Stroke, Text};
use punchboard_scene::shaping::Word;
use tiny_skia::Transform;
use unicode_bidi::BidiInfo;

use super::Align;
use super::shaped::{Atom, AtomKind, ShapedParagraph, ShapedText};

/// The share by which a line may be too long, for the sake of rounding.
const SLACK: f32 = 1.0005;

/// One line, in the units of the drawing.
pub struct TextLine {
    atoms: Range<usize>,
    rtl: bool,
    ends_paragraph: bool,
    /// The room for it, less any hanging indent.
    pub room: Range<f32>,
    pub width: f32,
    pub baseline: f32,
    pub above: f32,
    pub below: f32,
}

impl TextLine {
    pub fn overflows(&self) -> bool {
        self.width > (self.room.end - self.room.start) * SLACK
    }

    /// Where its left end lies.
    pub fn left(&self, align: Align) -> f32 {
        let spare = self.room.end - self.room.start - self.width;
        self.room.start
            + match (align, self.rtl) {
                (Align::Centre, _) => spare / 2.0,
                (Align::End, false) | (Align::Start | Align::Justify, true) => spare,
                _ => 0.0,
            }
    }

    /// The gap that justification adds to each of so many spaces.
    fn stretch(&self, align: Align, spaces: usize) -> Option<f32> {
        let spare = self.room.end - self.room.start - self.width;
        (align == Align::Justify && !self.ends_paragraph && spaces > 0 && spare > 0.0)
            .then(|| spare / spaces as f32)
    }
}

/// A run of glyphs or a picture, and the index of its format.
pub enum Placed {
    Glyphs {
        format: usize,
        text: Box<Text>,
        width: f32,
    },
    Picture(Node),
}

impl ShapedText<'_> {
    /// The lines at `scale` times the size, from `top` down. `room` gives the left and right
    /// between two heights.
    pub fn rows(
        &self,
        scale: f32,
        top: f32,
        room: &dyn Fn(f32, f32) -> Range<f32>,
    ) -> Vec<TextLine> {
        let mut rows: Vec<TextLine> = Vec::new();
        for paragraph in &self.paragraphs {
            let (mut start, mut indent) = (paragraph.atoms.start, 0.0);
            loop {
                let top = rows.last().map_or(top, |row| row.baseline + row.below);
                let format = &self.formats[self.atoms[start..paragraph.atoms.end]
                    .first()
                    .map_or(paragraph.format, |a| a.format)];
                let leading = (format.line_height - format.size).max(0.0) / 2.0 * scale;
                let mut room = room(top + leading, top + format.line_height * scale - leading);
                *if paragraph.rtl {
                    &mut room.end
                } else {
                    &mut room.start
                } += if paragraph.rtl { -indent } else { indent };
                let (row, next) = self.row(paragraph, start, scale, top, room);
                let hang = self.atoms[row.atoms.clone()]
                    .iter()
                    .position(|atom| matches!(atom.kind, AtomKind::HangingIndent));
                indent += hang.map_or(0.0, |at| {
                    self.atoms[start..start + at]
                        .iter()
                        .map(|a| a.width * scale)
                        .sum()
                });
                rows.push(row);
                start = next;
                if start == paragraph.atoms.end {
                    break;
                }
            }
        }
        rows
    }

    /// The longest line from `start` that fits, or else its first word; and where the next line
    /// starts.
    fn row(
        &self,
        paragraph: &ShapedParagraph,
        start: usize,
        scale: f32,
        top: f32,
        room: Range<f32>,
    ) -> (TextLine, usize) {
        let limit = (room.end - room.start) / scale * SLACK;
        let (mut next_x, mut inked) = (0.0, (start, 0.0));
        let mut best = None;
        for (at, atom) in (start..).zip(&self.atoms[start..paragraph.atoms.end]) {
            next_x += atom.width;
            match &atom.kind {
                AtomKind::Space(..) => {}
                AtomKind::Hyphen(_, word) => {
                    inked = (
                        at + 1,
                        next_x + word.advance * self.formats[atom.format].size,
                    )
                }
                _ => inked = (at + 1, next_x),
            }
            if best.is_some() && inked.1 > limit {
                break;
            }
            if atom.may_break_after {
                best = Some((at + 1, inked));
            }
        }
        let (next, (end, width)) = best.unwrap_or((paragraph.atoms.end, inked));
        let reaches = self.atoms[start..end].iter().map(|atom| self.reach(atom));
        let reach = reaches.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        let (above, below) = reach.unwrap_or_else(|| self.formats[paragraph.format].reach());
        let (above, below) = (above * scale, below * scale);
        let (rtl, ends_paragraph) = (paragraph.rtl, next == paragraph.atoms.end);
        (
            TextLine {
                atoms: start..end,
                rtl,
                ends_paragraph,
                room,
                width: width * scale,
                baseline: top + above,
                above,
                below,
            },
            next,
        )
    }

    fn reach(&self, atom: &Atom) -> (f32, f32) {
        let format = &self.formats[atom.format];
        let (above, below) = format.reach();
        match atom.kind {
            // An icon borrows from the leading, so that the lines around it stay even.
            AtomKind::Picture(picture) if picture.height > format.line_height => {
                let middle = self.middle(atom);
                (
                    above.max(picture.height / 2.0 + middle),
                    below.max(picture.height / 2.0 - middle),
                )
            }
            _ => (above, below),
        }
    }

    /// Half the height of a capital.
    fn middle(&self, atom: &Atom) -> f32 {
        let format = &self.formats[atom.format];
        format.chain.fonts[0].cap_height * format.size / 2.0
    }

    /// Adds the runs and pictures of one line, moved down by `lower`.
    pub fn place(
        &self,
        row: &TextLine,
        scale: f32,
        align: Align,
        lower: f32,
        placed: &mut Vec<Placed>,
    ) {
        let atoms = &self.atoms[row.atoms.clone()];
        let stretch = row.stretch(
            align,
            atoms
                .iter()
                .filter(|atom| matches!(atom.kind, AtomKind::Space(..)))
                .count(),
        );
        let mut next_x = if stretch.is_some() {
            row.room.start
        } else {
            row.left(align)
        };
        let two_way = atoms.iter().any(|atom| atom.level.is_rtl());
        let order = two_way
            .then(|| BidiInfo::reorder_visual(&atoms.iter().map(|a| a.level).collect::<Vec<_>>()));
        let first = placed.len();
        for at in (0..atoms.len()).map(|at| order.as_ref().map_or(at, |order| order[at])) {
            let (atom, baseline) = (&atoms[at], row.baseline + lower);
            let (x, y) = (
                next_x + atom.dx_before * scale,
                baseline + self.formats[atom.format].drop * scale,
            );
            next_x += atom.width * scale;
            let (font, word, letters) = match &atom.kind {
                AtomKind::Word(font, word) => (font, word, atom.text),
                AtomKind::Space(font, word) => {
                    next_x += stretch.unwrap_or(0.0);
                    (font, word, atom.text)
                }
                AtomKind::Hyphen(font, word) if at + 1 == atoms.len() => (font, word, "-"),
                AtomKind::Hyphen(..) | AtomKind::HangingIndent => continue,
                AtomKind::Picture(picture) => {
                    let factor = picture.height * scale / picture.figure.size.h.to_scene();
                    let left = x
                        + (picture.width * scale - picture.figure.size.w.to_scene() * factor) / 2.0;
                    let top = y - (self.middle(atom) + picture.height / 2.0) * scale;
                    let place = Transform::from_row(factor, 0.0, 0.0, factor, left, top);
                    placed.push(Placed::Picture(Node::moved(
                        place,
                        vec![picture.figure.node()],
                    )));
                    continue;
                }
            };
            let goes_on = matches!(placed[first..].last(),
                Some(Placed::Glyphs { format, text, .. }) if *format == atom.format && Arc::ptr_eq(&text.font, font));
            if !goes_on {
                let room = atoms[at..].iter().map(|atom| atom.text.len()).sum();
                let text = Box::new(empty_run(
                    font,
                    self.formats[atom.format].size * scale,
                    x,
                    y,
                    room,
                ));
                placed.push(Placed::Glyphs {
                    format: atom.format,
                    text,
                    width: 0.0,
                });
            }
            if let Some(Placed::Glyphs { text, width, .. }) = placed.last_mut() {
                let format = &self.formats[atom.format];
                append(text, word, letters, x, format.letter_spacing / format.size);
                *width = next_x - text.x;
            }
        }
    }
}

fn empty_run(font: &Arc<Font>, size: f32, x: f32, y: f32, room: usize) -> Text {
    let (glyphs, text) = (Vec::with_capacity(room), String::with_capacity(room));
    Text {
        font: font.clone(),
        size,
        x,
        y,
        glyphs,
        text,
        fill: None,
        stroke: None,
        origin: None,
    }
}

fn append(run: &mut Text, word: &Word, letters: &str, x: f32, spacing: f32) {
    let (mut shift, offset) = ((x - run.x) / run.size - spacing, run.text.len() as u32);
    run.text.push_str(letters);
    run.glyphs.extend(word.glyphs.iter().map(|glyph| {
        let [start, end] = glyph.text;
        shift += if start < end { spacing } else { 0.0 };
        Glyph {
            x: glyph.x + shift,
            text: [start + offset, end + offset],
            ..*glyph
        }
    }));
}

/// The bold or italics that must be synthesised, because the font has none.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Synthesis {
    bold: bool,
    italic: bool,
}

impl Synthesis {
    pub fn of(wanted: punchboard_scene::font::FontVariant, font: &Font) -> Self {
        Self {
            bold: wanted.weight >= 600 && font.variant.weight < 550,
            italic: wanted.italic && !font.variant.italic,
        }
    }

    /// The run with its paint, thickened and slanted as needed.
    pub fn paint(self, mut text: Box<Text>, fill: Option<Brush>, stroke: Option<Stroke>) -> Node {
        let thicker = match &fill {
            Some(Brush {
                paint: Paint::Solid(colour),
                opacity: 1.0,
            }) if self.bold => Some(Stroke {
                join: tiny_skia::LineJoin::Round,
                ..Stroke::solid(*colour, text.size * 0.035)
            }),
            _ => None,
        };
        (text.fill, text.stroke) = (fill, stroke.or(thicker));
        let baseline = text.y;
        self.slant(Node::Text(text), baseline)
    }

    pub fn slant(self, node: Node, baseline: f32) -> Node {
        const SLANT: f32 = 0.2;
        let slant = Transform::from_row(1.0, 0.0, -SLANT, 1.0, SLANT * baseline, 0.0);
        if self.italic {
            Node::moved(slant, vec![node])
        } else {
            node
        }
    }
}
