//! The glyphs of colour fonts, as drawings.
//!
//! A scene holds them in its text like any other glyph, and a back end takes them out as it writes.

mod layers;

use std::sync::{Arc, LazyLock};

use punchboard_base::cache::Cache;
use tiny_skia::{Path, PathBuilder};

use crate::font::Font;
use crate::glyph_picture::{self, GlyphPicture};
use crate::node::{BLACK, Drawing, Glyph, Group, Image, Node, Paint, Rgb, Text, Transform};

/// The glyphs that were drawn lately, up to about so many bytes.
static DRAWINGS: LazyLock<Cache<Arc<Drawing>>> = LazyLock::new(|| Cache::new(8 << 20));

/// Whether a text is painted and has a colour glyph.
pub fn shows_any(text: &Text) -> bool {
    let is_painted = text.fill.is_some() || text.stroke.is_some();
    is_painted && has_any(text)
}

/// Whether a text has a colour glyph.
pub fn has_any(text: &Text) -> bool {
    text.font.has_colour && text.glyphs.iter().any(|glyph| is_colour(text, glyph))
}

fn is_colour(text: &Text, glyph: &Glyph) -> bool {
    text.font.measures(glyph.id).is_colour
}

/// Nodes that look as the text does, with its colour glyphs as drawings over invisible text.
pub fn expanded(text: &Text) -> Vec<Node> {
    let are_alike = |a: &Glyph, b: &Glyph| is_colour(text, a) == is_colour(text, b);
    let mut nodes = Vec::new();
    for glyphs in text.glyphs.chunk_by(are_alike) {
        let mut run = Text {
            glyphs: glyphs.to_vec(),
            ..text.clone()
        };
        if is_colour(text, &glyphs[0]) {
            (run.fill, run.stroke) = (None, None);
        }
        nodes.push(Node::Text(run.into()));
    }
    nodes.extend(drawings(text));
    nodes
}

/// The colour glyphs of a text, each in its place.
pub fn drawings(text: &Text) -> impl Iterator<Item = Node> {
    let opacity = text.fill.as_ref().map_or(1.0, |fill| fill.opacity);
    let text_colour = match text.fill.as_ref().map(|fill| &fill.paint) {
        Some(Paint::Solid(colour)) => *colour,
        _ => BLACK,
    };
    let glyphs = text.glyphs.iter().filter(|glyph| is_colour(text, glyph));
    glyphs.map(move |glyph| {
        let drawing = drawing(&text.font, glyph.id, text_colour);
        Node::from(Group {
            transform: text.glyph_transform(glyph),
            opacity,
            ..Group::of(vec![Node::Shared(drawing)])
        })
    })
}

/// A path of no area through the corners of a text's colour glyphs, which gives it their bounds.
pub fn corners(text: &Text) -> Option<Path> {
    let mut path = PathBuilder::new();
    for glyph in text.glyphs.iter().filter(|glyph| is_colour(text, glyph)) {
        let own = text.font.measures(glyph.id).bounds?;
        let bounds = own.transform(text.glyph_transform(glyph))?;
        for (x, y) in [
            (bounds.left(), bounds.top()),
            (bounds.right(), bounds.bottom()),
        ] {
            path.move_to(x, y);
            path.line_to(x, y);
        }
    }
    path.finish()
}

/// A glyph in ems, with y running down. Its layers may take the colour of their text.
fn drawing(font: &Font, glyph: u16, text_colour: Rgb) -> Arc<Drawing> {
    let key = font.digest.and(&glyph.to_le_bytes()).and(&text_colour);
    DRAWINGS.get(key).unwrap_or_else(|| {
        let node = layers::paint(font, glyph, text_colour)
            .or_else(|| glyph_picture::of(&font.face, glyph).map(placed));
        let drawing = Drawing::new(node.into_iter().collect());
        DRAWINGS.put(key, drawing.clone(), drawing.memory);
        drawing
    })
}

fn placed(GlyphPicture { picture, area }: GlyphPicture) -> Node {
    let place = Transform::from_row(area.width(), 0.0, 0.0, area.height(), area.x(), area.y());
    Node::moved(place, vec![Image::smooth(picture).into()])
}
