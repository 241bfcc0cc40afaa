//! Embeds the glyphs of a font that a PDF uses.
//!
//! Text is written before the subset is known, so a glyph's code is its number in the whole font.

use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Chunk, Filter, Name, Rect, Ref, Str};
use punchboard_base::digest::Digest;
use punchboard_scene::font::Font;
use subsetter::GlyphRemapper;

use super::blank_font;
use super::deflate::deflate;
use super::file::File;

const SYSTEM: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

/// Glyphs in use, each with the characters that it first stood for.
#[derive(Default)]
pub struct Glyphs {
    seen: Vec<bool>,
    letters: String,
    /// Each glyph, and where its characters end.
    list: Vec<(u16, usize)>,
}

impl Glyphs {
    #[inline]
    pub fn add<'a>(&mut self, glyph: u16, letters: impl FnOnce() -> &'a str) {
        let at = usize::from(glyph);
        if self.seen.len() <= at {
            self.seen.resize(at + 128, false);
        }
        if !std::mem::replace(&mut self.seen[at], true) {
            let letters = letters();
            // Every kind of space may have the one glyph, and is searched for as a plain one.
            self.letters
                .push_str(if !letters.is_empty() && letters.trim().is_empty() {
                    " "
                } else {
                    letters
                });
            self.list.push((glyph, self.letters.len()));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (u16, &str)> {
        let starts = std::iter::once(0).chain(self.list.iter().map(|(_, end)| *end));
        self.list
            .iter()
            .zip(starts)
            .map(|(&(glyph, end), start)| (glyph, &self.letters[start..end]))
    }
}

/// A glyph's advance as the PDF states it, in thousandths of an em.
#[inline]
pub fn width(font: &Font, glyph: u16) -> f32 {
    ((font.measures(glyph).advance * 1000.0 + 0.5) as i32) as f32
}

pub fn embed(file: &mut File, id: Ref, font: &Font, glyphs: &Glyphs) -> io::Result<()> {
    let mut used: Vec<_> = glyphs.iter().collect();
    used.sort_unstable();
    let remapper =
        GlyphRemapper::new_from_glyphs(&used.iter().map(|(glyph, _)| *glyph).collect::<Vec<_>>());
    let kept: Vec<_> = remapper.remapped_gids().collect();
    let subset = subset(font, &remapper)?;
    let compact = compact_table(&subset)
        .map(|table| renumbered(table, &kept).ok_or_else(|| damaged(font)))
        .transpose()?;

    let tag = font.digest.and(
        &kept
            .iter()
            .flat_map(|glyph| glyph.to_be_bytes())
            .collect::<Vec<_>>(),
    );
    let name = subset_name(font, tag);
    let name = Name(name.as_bytes());
    let [descendant, descriptor, program, to_unicode] = std::array::from_fn(|_| file.reserve());
    let glyph_map = compact.is_none().then(|| file.reserve());

    file.object(id, |chunk| {
        let mut font = chunk.type0_font(id);
        font.base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
    })?;
    file.object(descendant, |chunk| {
        let mut cid = chunk.cid_font(descendant);
        cid.subtype(if compact.is_some() {
            CidFontType::Type0
        } else {
            CidFontType::Type2
        });
        cid.base_font(name)
            .system_info(SYSTEM)
            .font_descriptor(descriptor);
        if let Some(map) = glyph_map {
            cid.cid_to_gid_map_stream(map);
        }
        let mut widths = cid.widths();
        for run in used.chunk_by(|a, b| a.0 + 1 == b.0) {
            widths.consecutive(run[0].0, run.iter().map(|(glyph, _)| width(font, *glyph)));
        }
    })?;
    file.object(descriptor, |chunk| {
        describe(chunk, descriptor, font, name, (program, compact.is_some()))
    })?;
    file.object(program, |chunk| {
        let deflated = deflate(compact.as_ref().unwrap_or(&subset));
        let mut stream = chunk.stream(program, &deflated);
        stream.filter(Filter::FlateDecode);
        match compact {
            Some(_) => stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
            None => stream.pair(Name(b"Length1"), subset.len() as i32),
        };
    })?;
    let mut letters = UnicodeCmap::new(Name(b"Custom"), SYSTEM);
    for (glyph, text) in used.iter().filter(|(_, text)| !text.is_empty()) {
        letters.pair_with_multiple(*glyph, text.chars());
    }
    file.stream(to_unicode, &letters.finish())?;
    let Some(map) = glyph_map else { return Ok(()) };
    let places =
        (0..=kept[kept.len() - 1]).flat_map(|glyph| remapper.get(glyph).unwrap_or(0).to_be_bytes());
    file.stream(map, &places.collect::<Vec<_>>())
}

fn subset(font: &Font, remapper: &GlyphRemapper) -> io::Result<Vec<u8>> {
    if !font.has_outlines {
        let advance = |glyph| width(font, glyph) as u16;
        let advances: Vec<_> = remapper.remapped_gids().map(advance).collect();
        return Ok(blank_font::with_advances(&advances));
    }
    let bytes = (*font.bytes).as_ref();
    let weight: Vec<_> = font
        .variable_weight
        .iter()
        .map(|weight| (subsetter::Tag::new(b"wght"), *weight))
        .collect();
    let plain = weight
        .is_empty()
        .then(|| subsetter::subset(bytes, font.index, remapper).ok())
        .flatten();
    plain
        .or_else(|| subsetter::subset_with_variations(bytes, font.index, &weight, remapper).ok())
        .ok_or_else(|| damaged(font))
}

fn damaged(font: &Font) -> io::Error {
    io::Error::other(format!(
        "the font {} is damaged, and cannot be embedded",
        font.postscript_name
    ))
}

/// Six capitals that tell this subset from others, and the font's name.
fn subset_name(font: &Font, tag: Digest) -> String {
    let tag = tag
        .bytes()
        .into_iter()
        .take(6)
        .map(|byte| char::from(b'A' + byte % 26));
    let name = font
        .postscript_name
        .chars()
        .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
        .take(100);
    tag.chain(['+']).chain(name).collect()
}

fn describe(
    chunk: &mut Chunk,
    id: Ref,
    font: &Font,
    name: Name,
    (program, is_compact): (Ref, bool),
) {
    let bounds = font.face.metrics().bounds;
    let [left, bottom, right, top] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max]
        .map(|edge| (edge.to_f32() / font.units_per_em * 1000.0).round());
    let thousandths = |ems: f32| (ems * 1000.0).round();
    let mut descriptor = chunk.font_descriptor(id);
    descriptor
        .name(name)
        .bbox(Rect::new(left, bottom, right, top));
    descriptor.flags(if font.variant.italic {
        FontFlags::SYMBOLIC | FontFlags::ITALIC
    } else {
        FontFlags::SYMBOLIC
    });
    descriptor
        .italic_angle(if font.variant.italic { -12.0 } else { 0.0 })
        .stem_v(f32::from(font.variant.weight / 5));
    descriptor
        .ascent(thousandths(font.ascent))
        .descent(-thousandths(font.descent))
        .cap_height(thousandths(font.cap_height));
    if is_compact {
        descriptor.font_file3(program)
    } else {
        descriptor.font_file2(program)
    };
}

/// The CFF table of a font with PostScript outlines.
fn compact_table(font: &[u8]) -> Option<&[u8]> {
    Some(
        skrifa::FontRef::new(font)
            .ok()?
            .table_data(skrifa::Tag::new(b"CFF "))?
            .as_bytes(),
    )
}

/// A CFF subset whose glyphs have their old numbers as CIDs. PDF has no glyph map for such fonts.
///
/// The subsetter writes the offset of the charset as a five-byte number, so a new charset can go at
/// the end.
fn renumbered(table: &[u8], kept: &[u16]) -> Option<Vec<u8>> {
    const FIVE_BYTE_NUMBER: u8 = 29;
    const CHARSET: u8 = 15;
    let is_charset = |entry: &[u8]| {
        let &[FIVE_BYTE_NUMBER, a, b, c, d, CHARSET] = entry else {
            return false;
        };
        table
            .get(u32::from_be_bytes([a, b, c, d]) as usize..)
            .is_some_and(|set| matches!(set, [2, 0, 1, ..] | [0, ..]))
    };
    let at = table.windows(6).position(is_charset)?;
    let mut patched = table.to_vec();
    patched[at + 1..at + 5].copy_from_slice(&(table.len() as u32).to_be_bytes());
    patched.push(0);
    patched.extend(kept[1..].iter().flat_map(|glyph| glyph.to_be_bytes()));
    Some(patched)
}
