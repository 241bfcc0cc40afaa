//! Writes runs of glyphs as real text.

use std::sync::Arc;

use punchboard_base::number;
use punchboard_scene::node::{Node, Text};

use super::content::Content;
use super::font::{Glyphs, width};
use super::operators::Role;
use super::resource::{Key, Kind};

impl Content<'_> {
    /// Writes text nodes that follow each other as one text object.
    pub fn texts(&mut self, nodes: &[Node]) {
        self.ops.op("BT");
        let mut line = None;
        for node in nodes {
            let Node::Text(text) = node else { continue };
            if !(text.size > 0.0 && text.size.is_finite()) {
                continue;
            }
            self.style(text);
            let decimals = number::decimals(text.size * 10.0);
            let at = [text.x, text.y].map(|place| number::rounded(place, decimals));
            if let Some([x, y]) = line.replace(at) {
                self.ops.numbers(&[at[0] - x, y - at[1]], decimals);
                self.ops.op("Td");
            } else {
                self.ops
                    .numbers(&[1.0, 0.0, 0.0, -1.0, at[0], at[1]], decimals);
                self.ops.op("Tm");
            }
            self.note_glyphs(text);
            self.show(text);
        }
        self.ops.op("ET");
    }

    fn style(&mut self, text: &Text) {
        if let Some(fill) = &text.fill {
            self.brush(fill, Role::Fill);
        }
        if let Some(stroke) = &text.stroke {
            self.set_stroke(stroke);
        }
        self.text_mode(match (&text.fill, &text.stroke) {
            (Some(_), None) => 0,
            (None, Some(_)) => 1,
            (Some(_), Some(_)) => 2,
            (None, None) => 3,
        });
        let font = (Key(Kind::Font, text.font.digest), text.size);
        if self.ops.state.font.replace(font) != Some(font) {
            self.name(font.0);
            self.ops
                .numbers(&[text.size], (number::decimals(text.size) + 1).min(9));
            self.ops.op("Tf");
        }
    }

    pub fn text_mode(&mut self, mode: u8) {
        if std::mem::replace(&mut self.ops.state.text_mode, mode) != mode {
            self.ops.numbers(&[mode.into()], 0);
            self.ops.op("Tr");
        }
    }

    fn note_glyphs(&mut self, text: &Text) {
        let known = self
            .glyphs
            .iter()
            .position(|(font, _)| Arc::ptr_eq(font, &text.font));
        let at = known.unwrap_or_else(|| {
            self.glyphs.push((text.font.clone(), Glyphs::default()));
            self.glyphs.len() - 1
        });
        let used = &mut self.glyphs[at].1;
        for glyph in &text.glyphs {
            let [start, end] = glyph.text.map(|at| at as usize);
            used.add(glyph.id, || text.text.get(start..end).unwrap_or_default());
        }
    }

    /// Writes the glyphs, with an adjustment wherever one does not lie at the last one's advance.
    fn show(&mut self, text: &Text) {
        let mut position = 0.0;
        for level in text.glyphs.chunk_by(|a, b| a.y == b.y) {
            let rise = -level[0].y * text.size;
            if rise != 0.0 {
                self.ops.numbers(&[rise], number::decimals(text.size));
                self.ops.op("Ts");
            }
            let bytes = &mut self.ops.bytes;
            bytes.extend(b"[(");
            for glyph in level {
                let back = position - glyph.x * 1000.0;
                if back.abs() > 1.5 {
                    let back = number::rounded(back, 0);
                    bytes.push(b')');
                    number::push(bytes, back, 0);
                    bytes.push(b'(');
                    position -= back;
                }
                push_code(bytes, glyph.id);
                position += width(&text.font, glyph.id);
            }
            self.ops.op(if rise == 0.0 { ")]TJ" } else { ")]TJ 0 Ts" });
        }
    }
}

/// Adds a glyph's two bytes to a literal string.
fn push_code(string: &mut Vec<u8>, glyph: u16) {
    let code = glyph.to_be_bytes();
    let is_special = |byte: u8| matches!(byte, b'(' | b')' | b'\\' | b'\r');
    if !code.into_iter().any(is_special) {
        return string.extend_from_slice(&code);
    }
    for byte in code {
        match byte {
            b'\r' => string.extend(b"\\r"),
            _ if is_special(byte) => string.extend([b'\\', byte]),
            _ => string.push(byte),
        }
    }
}
