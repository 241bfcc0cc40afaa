//! Breaks a block into lines, and places their glyphs.

use std::ops::Range;
use std::sync::Arc;

use punchboard_scene::font::Font;
use punchboard_scene::node::{Brush, Glyph, Node, Paint, Stroke, Text};
use punchboard_scene::shaping::Word;
use tiny_skia::Transform;
use unicode_bidi::BidiInfo;

use super::Align;
use super::block::{Atom, Block, Kind, Passage};

/// The share by which a line may be too long, for the sake of rounding.
const SLACK: f32 = 1.0005;

/// One line, in the units of the drawing.
pub struct Row {
    atoms: Range<usize>,
    rtl: bool,
    ends_passage: bool,
    /// The room for it, less any hanging indent.
    pub room: Range<f32>,
    pub width: f32,
    pub baseline: f32,
    pub above: f32,
    pub below: f32,
}

impl Row {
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
        (align == Align::Justify && !self.ends_passage && spaces > 0 && spare > 0.0)
            .then(|| spare / spaces as f32)
    }
}

/// A run of glyphs or a picture, and the index of its look.
pub enum Placed {
    Glyphs {
        look: usize,
        text: Box<Text>,
        width: f32,
    },
    Object(Node),
}

impl Block<'_> {
    /// The lines at `scale` times the size, from `top` down. `room` gives the left and right between two heights.
    pub fn rows(&self, scale: f32, top: f32, room: &dyn Fn(f32, f32) -> Range<f32>) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for passage in &self.passages {
            let (mut start, mut indent) = (passage.atoms.start, 0.0);
            loop {
                let top = rows.last().map_or(top, |row| row.baseline + row.below);
                let look = &self.looks[self.atoms[start..passage.atoms.end]
                    .first()
                    .map_or(passage.look, |a| a.look)];
                let leading = (look.line_height - look.size).max(0.0) / 2.0 * scale;
                let mut room = room(top + leading, top + look.line_height * scale - leading);
                *if passage.rtl {
                    &mut room.end
                } else {
                    &mut room.start
                } += if passage.rtl { -indent } else { indent };
                let (row, next) = self.row(passage, start, scale, top, room);
                let hang = self.atoms[row.atoms.clone()]
                    .iter()
                    .position(|atom| matches!(atom.kind, Kind::Hang));
                indent += hang.map_or(0.0, |at| {
                    self.atoms[start..start + at]
                        .iter()
                        .map(|a| a.width * scale)
                        .sum()
                });
                rows.push(row);
                start = next;
                if start == passage.atoms.end {
                    break;
                }
            }
        }
        rows
    }

    /// The longest line from `start` that fits, or else its first word; and where the next line starts.
    fn row(
        &self,
        passage: &Passage,
        start: usize,
        scale: f32,
        top: f32,
        room: Range<f32>,
    ) -> (Row, usize) {
        let limit = (room.end - room.start) / scale * SLACK;
        let (mut pen, mut inked) = (0.0, (start, 0.0));
        let mut best = None;
        for (at, atom) in (start..).zip(&self.atoms[start..passage.atoms.end]) {
            pen += atom.width;
            match &atom.kind {
                Kind::Space(..) => {}
                Kind::Hyphen(_, word) => {
                    inked = (at + 1, pen + word.advance * self.looks[atom.look].size)
                }
                _ => inked = (at + 1, pen),
            }
            if best.is_some() && inked.1 > limit {
                break;
            }
            if atom.may_break_after {
                best = Some((at + 1, inked));
            }
        }
        let (next, (end, width)) = best.unwrap_or((passage.atoms.end, inked));
        let reaches = self.atoms[start..end].iter().map(|atom| self.reach(atom));
        let reach = reaches.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        let (above, below) = reach.unwrap_or_else(|| self.looks[passage.look].reach());
        let (above, below) = (above * scale, below * scale);
        let (rtl, ends_passage) = (passage.rtl, next == passage.atoms.end);
        (
            Row {
                atoms: start..end,
                rtl,
                ends_passage,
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
        let look = &self.looks[atom.look];
        let (above, below) = look.reach();
        match atom.kind {
            // An icon borrows from the leading, so that the lines around it stay even.
            Kind::Object(object) if object.height > look.line_height => {
                let middle = self.middle(atom);
                (
                    above.max(object.height / 2.0 + middle),
                    below.max(object.height / 2.0 - middle),
                )
            }
            _ => (above, below),
        }
    }

    /// Half the height of a capital.
    fn middle(&self, atom: &Atom) -> f32 {
        let look = &self.looks[atom.look];
        look.chain.fonts[0].cap_height * look.size / 2.0
    }

    /// Adds the runs and pictures of one line, moved down by `lower`.
    pub fn place(&self, row: &Row, scale: f32, align: Align, lower: f32, placed: &mut Vec<Placed>) {
        let atoms = &self.atoms[row.atoms.clone()];
        let stretch = row.stretch(
            align,
            atoms
                .iter()
                .filter(|atom| matches!(atom.kind, Kind::Space(..)))
                .count(),
        );
        let mut pen = if stretch.is_some() {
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
                pen + atom.nudge * scale,
                baseline + self.looks[atom.look].drop * scale,
            );
            pen += atom.width * scale;
            let (font, word, letters) = match &atom.kind {
                Kind::Word(font, word) => (font, word, atom.text),
                Kind::Space(font, word) => {
                    pen += stretch.unwrap_or(0.0);
                    (font, word, atom.text)
                }
                Kind::Hyphen(font, word) if at + 1 == atoms.len() => (font, word, "-"),
                Kind::Hyphen(..) | Kind::Hang => continue,
                Kind::Object(object) => {
                    let factor = object.height * scale / object.figure.size.h.to_scene();
                    let left =
                        x + (object.width * scale - object.figure.size.w.to_scene() * factor) / 2.0;
                    let top = y - (self.middle(atom) + object.height / 2.0) * scale;
                    let place = Transform::from_row(factor, 0.0, 0.0, factor, left, top);
                    placed.push(Placed::Object(Node::moved(
                        place,
                        vec![object.figure.node()],
                    )));
                    continue;
                }
            };
            let goes_on = matches!(placed[first..].last(),
                Some(Placed::Glyphs { look, text, .. }) if *look == atom.look && Arc::ptr_eq(&text.font, font));
            if !goes_on {
                let room = atoms[at..].iter().map(|atom| atom.text.len()).sum();
                let text = Box::new(empty_run(
                    font,
                    self.looks[atom.look].size * scale,
                    x,
                    y,
                    room,
                ));
                placed.push(Placed::Glyphs {
                    look: atom.look,
                    text,
                    width: 0.0,
                });
            }
            if let Some(Placed::Glyphs { text, width, .. }) = placed.last_mut() {
                let look = &self.looks[atom.look];
                append(text, word, letters, x, look.letter_spacing / look.size);
                *width = pen - text.x;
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

/// What a font lacks of the cut that was asked for, and has to be imitated.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Imitation {
    bold: bool,
    italic: bool,
}

impl Imitation {
    pub fn of(wanted: punchboard_scene::font::Cut, font: &Font) -> Self {
        Self {
            bold: wanted.weight >= 600 && font.cut.weight < 550,
            italic: wanted.italic && !font.cut.italic,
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
