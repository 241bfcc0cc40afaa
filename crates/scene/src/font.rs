//! One font: its names, its measures and its glyphs.

use std::sync::{Arc, OnceLock};

use punchboard_base::digest::Digest;
use skrifa::font::Variation;
use skrifa::font::glyph::outline::{DrawOptions, PathSink};
use skrifa::raw::model::attribute::Style;
use skrifa::raw::types::NameId;
use skrifa::{DrawMemory, GlyphId, Tag};
use tiny_skia::{Path, PathBuilder, Rect, Transform};

use crate::glyph_picture;

pub type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

const WEIGHT_AXIS: Tag = Tag::new(b"wght");
/// More faces than any real collection holds.
const MOST_FACES: u32 = 256;

/// The weight, slant and width that some text asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FontVariant {
    pub weight: u16,
    pub italic: bool,
    /// Per cent of the normal width.
    pub width: u16,
}

impl FontVariant {
    pub const REGULAR: Self = Self {
        weight: 400,
        italic: false,
        width: 100,
    };

    /// How far a font of variant `other` is from this one, in the order of CSS font matching.
    pub fn distance(self, other: Self) -> (u16, bool, bool, u16) {
        let wrong_way = if self.weight > 500 {
            other.weight < self.weight
        } else {
            other.weight > 500
        };
        let weight = self.weight.abs_diff(other.weight);
        (
            self.width.abs_diff(other.width),
            self.italic != other.italic,
            wrong_way,
            weight,
        )
    }
}

/// One face of a font file, or one weight of a variable font. Its measures are in ems.
///
/// The alignment keeps it off the cache line of its `Arc`'s count, which every thread writes to.
#[repr(align(64))]
pub struct Font {
    pub face: skrifa::Font,
    pub bytes: FontBytes,
    pub index: u32,
    /// The place on a variable font's weight axis.
    pub variable_weight: Option<f32>,
    pub digest: Digest,
    pub family: String,
    pub postscript_name: String,
    /// The [`simplified`] names of its family, and of this face alone.
    pub family_names: Vec<String>,
    pub own_names: Vec<String>,
    pub variant: FontVariant,
    pub units_per_em: f32,
    pub ascent: f32,
    /// Positive below the baseline.
    pub descent: f32,
    pub cap_height: f32,
    pub x_height: f32,
    /// Fonts of colour bitmaps often have no outlines at all.
    pub has_outlines: bool,
    /// Whether any glyph may be in colour.
    pub has_colour: bool,
    /// Which ASCII characters it has.
    ascii: OnceLock<[bool; 128]>,
    glyphs: OnceLock<Box<[OnceLock<GlyphMeasures>]>>,
}

/// The measures of a glyph in ems, with y running down.
#[derive(Clone, Copy)]
pub struct GlyphMeasures {
    pub advance: f32,
    /// The box round what it paints; none for a blank.
    pub bounds: Option<Rect>,
    /// Whether it is drawn from coloured layers or a picture, in place of its outline.
    pub is_colour: bool,
    /// The digest of its outline, which is the same in any font file that has this glyph. That of
    /// a colour glyph is of the font and the glyph's number.
    pub outline_digest: u64,
}

impl Font {
    /// The faces of a file that have outlines or colour glyphs.
    ///
    /// A variable face gives a font for each weight that CSS names.
    pub fn all_in(bytes: FontBytes) -> Vec<Self> {
        let mut fonts = Vec::new();
        let faces = if (*bytes).as_ref().starts_with(b"ttcf") {
            MOST_FACES
        } else {
            1
        };
        for index in 0..faces {
            let Some(face) = skrifa::Font::new(bytes.clone(), index) else {
                break;
            };
            let axis = face.axes().iter().find(|axis| axis.tag() == WEIGHT_AXIS);
            let range = axis.map(|axis| axis.min_value()..=axis.max_value());
            let weights = (1..=9u8).map(|step| f32::from(step) * 100.0);
            let weights: Vec<_> = weights
                .filter(|w| range.as_ref().is_some_and(|r| r.contains(w)))
                .collect();
            for &weight in &weights {
                let instance = face
                    .instance_builder()
                    .variations([Variation::new(WEIGHT_AXIS, weight)])
                    .build();
                fonts.extend(Self::new(instance, &bytes, index, Some(weight)));
            }
            if weights.is_empty() {
                fonts.extend(Self::new(face, &bytes, index, None));
            }
        }
        fonts
    }

    fn new(
        face: skrifa::Font,
        bytes: &FontBytes,
        index: u32,
        variable_weight: Option<f32>,
    ) -> Option<Self> {
        let has_outlines = face.outline_glyphs().get(GlyphId::new(0)).is_some();
        let has_colour = !face.color_glyphs().is_empty() || glyph_picture::has_any(&face);
        if !has_outlines && !has_colour {
            return None;
        }
        let name = |id| Some(face.names().get(id)?.english_or_first()?.name().to_string());
        let names = |ids: [NameId; 2]| {
            let found = ids.iter().filter_map(|id| face.names().get(*id));
            found
                .flat_map(|name| name.iter().map(|text| simplified(&text.name().to_string())))
                .collect()
        };
        let family = name(NameId::TYPOGRAPHIC_FAMILY_NAME).or_else(|| name(NameId::FAMILY_NAME))?;
        let (metrics, attributes) = (face.metrics(), face.default_attributes());
        let units_per_em = f32::from(metrics.units_per_em.max(1));
        let line = metrics.h_line().unwrap_or_default();
        let (ascent, descent) = (
            line.ascender.to_f32() / units_per_em,
            -line.descender.to_f32() / units_per_em,
        );
        let (ascent, descent) = if ascent > 0.0 && descent >= 0.0 {
            (ascent, descent)
        } else {
            (0.8, 0.2)
        };
        let height = |units: Option<f32>, usual| {
            units
                .filter(|h| *h > 0.0)
                .map_or(usual, |h| h / units_per_em)
        };
        // The directory at the start holds every table's checksum.
        let file = (**bytes).as_ref();
        let digest = Digest::of(&file[..file.len().min(2048)])
            .and(format!("{index} {variable_weight:?}").as_bytes());
        Some(Self {
            bytes: bytes.clone(),
            index,
            variable_weight,
            digest,
            postscript_name: name(NameId::POSTSCRIPT_NAME).unwrap_or_else(|| family.clone()),
            family,
            family_names: names([NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME]),
            own_names: names([NameId::FULL_NAME, NameId::POSTSCRIPT_NAME]),
            variant: FontVariant {
                weight: variable_weight.unwrap_or(attributes.weight.value()) as u16,
                italic: attributes.style != Style::Normal,
                width: attributes.width.percentage() as u16,
            },
            units_per_em,
            ascent,
            descent,
            cap_height: height(metrics.cap_height.map(|h| h.to_f32()), 0.7),
            x_height: height(
                metrics.x_height.map(|h| h.to_f32()),
                0.45 * (ascent + descent),
            ),
            has_outlines,
            has_colour,
            ascii: OnceLock::new(),
            glyphs: OnceLock::new(),
            face,
        })
    }

    #[inline]
    pub fn has(&self, c: char) -> bool {
        match c.is_ascii() {
            true => self.ascii()[c as usize],
            false => self.maps(c),
        }
    }

    /// How many bytes at the start of a text are ASCII letters, digits and signs that it has.
    #[inline]
    pub fn printable_start(&self, text: &str) -> usize {
        let ascii = self.ascii();
        let has = |byte: &u8| byte.is_ascii_graphic() && ascii[usize::from(*byte)];
        text.bytes().take_while(has).count()
    }

    #[inline]
    fn ascii(&self) -> &[bool; 128] {
        self.ascii
            .get_or_init(|| std::array::from_fn(|c| self.maps(char::from(c as u8))))
    }

    fn maps(&self, c: char) -> bool {
        let glyph = self.face.charmap().map_unicode(c);
        glyph.is_some_and(|glyph| glyph.to_u32() != 0)
    }

    #[inline]
    pub fn measures(&self, glyph: u16) -> &GlyphMeasures {
        const OF_NO_GLYPH: GlyphMeasures = GlyphMeasures {
            advance: 0.0,
            bounds: None,
            is_colour: false,
            outline_digest: 0,
        };
        let all = self.glyphs.get_or_init(|| {
            (0..self.face.num_glyphs())
                .map(|_| OnceLock::new())
                .collect()
        });
        let known = all.get(usize::from(glyph));
        known.map_or(&OF_NO_GLYPH, |known| {
            known.get_or_init(|| self.measure(glyph))
        })
    }

    fn measure(&self, glyph: u16) -> GlyphMeasures {
        let advance = self.face.glyph_metrics().h_advance(glyph.into()) / self.units_per_em;
        if let Some(bounds) = self.colour_bounds(glyph) {
            return GlyphMeasures {
                advance,
                bounds: Some(bounds),
                is_colour: true,
                outline_digest: self.digest.and(&glyph.to_le_bytes()).0 as u64,
            };
        }
        let outline = self.outline(glyph);
        GlyphMeasures {
            advance,
            bounds: outline.as_ref().map(Path::bounds),
            is_colour: false,
            outline_digest: outline.as_ref().map_or(0, outline_digest),
        }
    }

    /// The box round a colour glyph; none for any other.
    fn colour_bounds(&self, glyph: u16) -> Option<Rect> {
        if !self.has_colour {
            return None;
        }
        let Some(layers) = self.face.color_glyphs().get(glyph.into()) else {
            return glyph_picture::of(&self.face, glyph).map(|picture| picture.area);
        };
        let extents = layers.extents().ok()?;
        let [x, y, width, height] = [
            extents.x_bearing,
            -extents.y_bearing,
            extents.width.abs(),
            extents.height.abs(),
        ]
        .map(|units| units / self.units_per_em);
        Rect::from_xywh(x, y, width, height).filter(|_| width > 0.0 && height > 0.0)
    }

    /// A glyph's shape in ems, with y running down; none for a blank.
    pub fn outline(&self, glyph: u16) -> Option<Path> {
        let to_ems = Transform::from_scale(1.0 / self.units_per_em, -1.0 / self.units_per_em);
        self.unscaled_outline(glyph.into())?.transform(to_ems)
    }

    /// A glyph's shape in the font's units, with y running up.
    pub(crate) fn unscaled_outline(&self, glyph: GlyphId) -> Option<Path> {
        let mut sink = OutlineSink(PathBuilder::new());
        let outline = self.face.outline_glyphs().get(glyph)?;
        let drawn = outline.draw(&DrawOptions::default(), DrawMemory::Scratch, &mut sink);
        drawn.ok()?;
        sink.0.finish()
    }
}

/// Kits record this as part of a face's appearance, so it must stay as it is.
fn outline_digest(outline: &Path) -> u64 {
    const STEPS_PER_EM: f32 = 4096.0;
    let coordinates = outline.points().iter().flat_map(|point| [point.x, point.y]);
    let rounded = coordinates.map(|ems| (ems * STEPS_PER_EM).round() as i32);
    let bytes: Vec<u8> = rounded.flat_map(i32::to_le_bytes).collect();
    Digest::of(&bytes).0 as u64
}

/// A font's name without the letter case, spaces and hyphens that tools disagree on.
pub fn simplified(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

struct OutlineSink(PathBuilder);

impl PathSink for OutlineSink {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(cx, cy, x, y);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.cubic_to(cx0, cy0, cx1, cy1, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
