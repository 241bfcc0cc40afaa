//! Gives the glyphs and the pictures of a line their places.

use std::sync::Arc;

use punchboard_scene::font::Font;
use punchboard_scene::node::{Glyph, Node, Text};
use punchboard_scene::shaping::Word;
use tiny_skia::Transform;
use unicode_bidi::BidiInfo;

use super::Align;
use super::format::{InlinePicture, TextFormat};
use super::lines::TextLine;
use super::shaped::{Atom, AtomKind, ShapedText};

/// A run of glyphs or a picture, in its place.
pub enum Placed {
    Glyphs(PlacedGlyphs),
    Picture(Node),
}

/// Glyphs of one font and one format, without paint.
pub struct PlacedGlyphs {
    pub format: usize,
    pub text: Box<Text>,
    /// How far they reach along the line.
    pub width: f32,
    /// Whether they run down from the start of the run, which then lies in the middle of the line.
    pub is_upright: bool,
}

impl ShapedText<'_> {
    /// Adds the runs and pictures of one line, moved down by `lower`.
    pub fn place(
        &self,
        line: &TextLine,
        scale: f32,
        align: Align,
        lower: f32,
        placed: &mut Vec<Placed>,
    ) {
        let atoms = &self.atoms[line.atoms.clone()];
        let stretch = space_stretch(line, atoms, align);
        let mut next_x = match stretch {
            Some(_) => line.room.start,
            None => line.left(align),
        };
        let (order, baseline) = (visual_order(atoms), line.baseline + lower);
        let first_run = placed.len();
        for at in (0..atoms.len()).map(|at| order.as_ref().map_or(at, |order| order[at])) {
            let atom = &atoms[at];
            let format = &self.formats[atom.format];
            let x = next_x + atom.dx_before * scale;
            let y = baseline + format.drop * scale;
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
                    let top = y - (self.half_cap_height(atom) + picture.height / 2.0) * scale;
                    placed.push(Placed::Picture(picture_at(picture, x, top, scale)));
                    continue;
                }
            };
            let continues_run = matches!(
                placed[first_run..].last(),
                Some(Placed::Glyphs(run)) if run.is_continued_by(atom, font)
            );
            if !continues_run {
                let capacity = atoms[at..].iter().map(|atom| atom.text.len()).sum();
                let run = PlacedGlyphs::empty(atom, font, format, scale, [x, y], capacity);
                placed.push(Placed::Glyphs(run));
            }
            if let Some(Placed::Glyphs(run)) = placed.last_mut() {
                run.append(word, letters, x, format.letter_spacing / format.size);
                run.width = next_x - run.text.x;
            }
        }
    }
}

impl PlacedGlyphs {
    fn empty(
        atom: &Atom,
        font: &Arc<Font>,
        format: &TextFormat,
        scale: f32,
        [x, mut y]: [f32; 2],
        capacity: usize,
    ) -> Self {
        if atom.is_upright {
            let (above, below) = format.reach();
            y -= (above - below) / 2.0 * scale;
        }
        let text = Text {
            font: font.clone(),
            size: format.size * scale,
            nominal_size: format.nominal_size * scale,
            x,
            y,
            glyphs: Vec::with_capacity(capacity),
            text: String::with_capacity(capacity),
            fill: None,
            stroke: None,
            origin: None,
        };
        Self {
            format: atom.format,
            text: text.into(),
            width: 0.0,
            is_upright: atom.is_upright,
        }
    }

    fn is_continued_by(&self, atom: &Atom, font: &Arc<Font>) -> bool {
        self.format == atom.format
            && self.is_upright == atom.is_upright
            && Arc::ptr_eq(&self.text.font, font)
    }

    /// Adds a word that starts at `x`, with `spacing` ems between its letters.
    fn append(&mut self, word: &Word, letters: &str, x: f32, spacing: f32) {
        let run = &mut *self.text;
        let mut shift = (x - run.x) / run.size - spacing;
        let offset = run.text.len() as u32;
        run.text.push_str(letters);
        run.glyphs.extend(word.glyphs.iter().map(|glyph| {
            let [start, end] = glyph.text;
            shift += if start < end { spacing } else { 0.0 };
            let (x, y) = match self.is_upright {
                true => (glyph.x, glyph.y + shift),
                false => (glyph.x + shift, glyph.y),
            };
            Glyph {
                id: glyph.id,
                x,
                y,
                text: [start + offset, end + offset],
            }
        }));
    }
}

/// The gap that justification adds to each space of a line.
fn space_stretch(line: &TextLine, atoms: &[Atom], align: Align) -> Option<f32> {
    if align != Align::Justify || line.spare() <= 0.0 {
        return None;
    }
    let is_space = |atom: &&Atom| matches!(atom.kind, AtomKind::Space(..));
    let spaces = atoms.iter().filter(is_space).count();
    (spaces > 0).then(|| line.spare() / spaces as f32)
}

/// The indices of the atoms from left to right; none if that is their own order.
fn visual_order(atoms: &[Atom]) -> Option<Vec<usize>> {
    if atoms.iter().all(|atom| atom.level.is_ltr()) {
        return None;
    }
    let levels: Vec<_> = atoms.iter().map(|atom| atom.level).collect();
    Some(BidiInfo::reorder_visual(&levels))
}

/// A picture in the middle of its width, which starts at `x`.
fn picture_at(picture: &InlinePicture, x: f32, top: f32, scale: f32) -> Node {
    let size = picture.figure.size;
    let factor = picture.height * scale / size.h.to_scene();
    let left = x + (picture.width * scale - size.w.to_scene() * factor) / 2.0;
    let place = Transform::from_row(factor, 0.0, 0.0, factor, left, top);
    Node::moved(place, vec![picture.figure.node()])
}
