//! Paint for a press: process colours, overprinting, and the spot colours that mark die lines.

use pdf_writer::{Chunk, Name, Ref};
use punchboard_base::digest::Digest;
use punchboard_base::units::Length;
use punchboard_scene::node::{BLACK, Node, Paint, Path, Rgb, Stroke};

use super::Inks;
use super::separation::SOLID_BLACK;
use crate::pdf::content::Content;
use crate::pdf::operators::Role;
use crate::pdf::resource::{Key, Kind, Resource};

const DIE_LINE_WIDTH: Length = Length::points(0.25);

/// Lines that guide a die. They have a plate of their own, which is never printed.
pub struct DieLine {
    /// The name of the spot colour.
    pub name: String,
    /// How it shows on a proof, as shares of the four inks.
    pub shown: [f32; 4],
    pub path: Path,
}

impl Content<'_> {
    pub(in crate::pdf) fn set_inks(&mut self, inks: &Inks, colour: Rgb, role: Role) {
        if self.ops.state.colours[role as usize].replace(colour) != Some(colour) {
            let inks = if self.is_text {
                inks.of_text(colour)
            } else {
                inks.of(colour)
            };
            self.ops.numbers(&inks.map(|ink| f32::from(ink) / 255.0), 4);
            self.ops.op(if role == Role::Fill { "k" } else { "K" });
        }
    }

    /// Writes text nodes in the inks for text.
    pub(in crate::pdf) fn texts_in_inks(&mut self, inks: &Inks, nodes: &[Node]) {
        let overprints = |node: &Node| {
            let Node::Text(text) = node else { return false };
            let mut brushes = text.brushes();
            let is_black =
                |paint: &Paint| matches!(*paint, Paint::Solid(c) if inks.of_text(c) == SOLID_BLACK);
            inks.overprint_black
                && brushes.all(|brush| brush.opacity == 1.0 && is_black(&brush.paint))
        };
        self.is_text = true;
        for run in nodes.chunk_by(|a, b| overprints(a) == overprints(b)) {
            self.ops.save();
            self.ops.state.colours = [None; 2];
            if overprints(&run[0]) {
                self.overprint();
            }
            self.texts(run);
            self.ops.restore();
        }
        self.is_text = false;
    }

    pub(super) fn die_line(&mut self, die_line: &DieLine) {
        let key = Key(Kind::ColorSpace, Digest::of(die_line.name.as_bytes()));
        self.store.provide(key, || {
            Resource::Spot(die_line.name.clone(), die_line.shown)
        });
        self.ops.save();
        self.overprint();
        self.invoke(key, "CS 1 SCN");
        self.ops
            .line_style(&Stroke::solid(BLACK, DIE_LINE_WIDTH.to_scene()));
        self.ops.path(&die_line.path);
        self.ops.op("S");
        self.ops.restore();
    }

    fn overprint(&mut self) {
        let key = self
            .store
            .provide(Key(Kind::ExtGState, Digest::of(b"overprint")), || {
                Resource::Overprint
            });
        self.invoke(key, "gs");
    }
}

pub fn write_overprint(chunk: &mut Chunk, id: Ref) {
    chunk
        .ext_graphics(id)
        .overprint(true)
        .overprint_fill(true)
        .pair(Name(b"OPM"), 1);
}

pub fn write_spot(chunk: &mut Chunk, id: Ref, name: &str, shown: [f32; 4]) {
    let mut space = chunk.indirect(id).array();
    space.items([
        Name(b"Separation"),
        Name(name.as_bytes()),
        Name(b"DeviceCMYK"),
    ]);
    let mut tint = space.push().dict();
    tint.pair(Name(b"FunctionType"), 2).pair(Name(b"N"), 1);
    tint.insert(Name(b"Domain")).array().items([0, 1]);
    tint.insert(Name(b"C0")).array().items([0; 4]);
    tint.insert(Name(b"C1")).array().items(shown);
}
