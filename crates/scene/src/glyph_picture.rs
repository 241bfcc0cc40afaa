//! The glyphs that a font holds as bitmaps (`CBDT`, `sbix`) or as SVG, each as a picture.

use std::borrow::Cow;
use std::io::Read;

use punchboard_base::limits;
use skrifa::font::glyph::bitmap::{BitmapSource, Origin, Pixels};
use skrifa::raw::TableProvider;
use tiny_skia::{IntSize, Pixmap, Rect, Transform};

use crate::picture::Picture;

/// The resolution of an SVG glyph, which is 300 dpi for letters of 43 mm.
const PIXELS_PER_EM: f32 = 512.0;
/// An SVG glyph that is larger than this, in ems, is taken for damaged.
const LARGEST_GLYPH: f32 = 8.0;

pub struct GlyphPicture {
    pub picture: Picture,
    /// Where it lies, in ems from the glyph's origin, with y running down.
    pub area: Rect,
}

/// Whether a font has any glyph as a colour bitmap or as SVG.
pub fn has_any(face: &skrifa::Font) -> bool {
    has_colour_bitmaps(face) || face.tables().svg().is_ok()
}

/// The picture of a glyph, if the font has one for it.
pub fn of(face: &skrifa::Font, glyph: u16) -> Option<GlyphPicture> {
    from_svg(face, glyph).or_else(|| from_bitmap(face, glyph))
}

/// Ordinary fonts may have black-and-white bitmaps for small sizes, which are not for print.
fn has_colour_bitmaps(face: &skrifa::Font) -> bool {
    let source = face.bitmap_strikes().source();
    matches!(source, Some(BitmapSource::Sbix | BitmapSource::Cbdt))
}

/// The largest bitmap of a glyph.
fn from_bitmap(face: &skrifa::Font, glyph: u16) -> Option<GlyphPicture> {
    if !has_colour_bitmaps(face) {
        return None;
    }
    let bitmap = face.bitmap_strikes().select_bitmap(glyph.into(), None)?;
    let picture = match bitmap.pixels() {
        Pixels::Png(file) => Picture::read_png(file.to_vec().into()).ok()?,
        Pixels::Bgra(pixels) => {
            let pixels = pixels.data().as_chunks().0.iter();
            let rgba = pixels.flat_map(|&[blue, green, red, alpha]| [red, green, blue, alpha]);
            let size = IntSize::from_wh(bitmap.width(), bitmap.height())?;
            Picture::of_pixmap(Pixmap::from_vec(rgba.collect(), size)?)
        }
        Pixels::Mask(_) => return None,
    };
    let (width, height) = (bitmap.width() as f32, bitmap.height() as f32);
    let top = match bitmap.origin() {
        Origin::TopLeft => bitmap.inner_y_bearing() as f32,
        Origin::BottomLeft => bitmap.inner_y_bearing() as f32 + height,
    };
    let units_per_em = f32::from(face.units_per_em());
    let (across, down) = (f32::from(bitmap.ppem_x()), f32::from(bitmap.ppem_y()));
    let area = Rect::from_xywh(
        bitmap.x_bearing() as f32 / units_per_em + bitmap.inner_x_bearing() as f32 / across,
        -(bitmap.y_bearing() as f32 / units_per_em + top / down),
        width / across,
        height / down,
    )?;
    Some(GlyphPicture { picture, area })
}

fn from_svg(face: &skrifa::Font, glyph: u16) -> Option<GlyphPicture> {
    let source = unzipped(face.tables().svg().ok()?.glyph_data(glyph.into())?)?;
    let xml_options = usvg::roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let source = str::from_utf8(&source).ok()?;
    let document = usvg::roxmltree::Document::parse_with_options(source, xml_options).ok()?;
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers).ok()?;

    // A document's viewBox is the em square. Without one, its units are the font's.
    let root = document.root_element();
    let units_per_em = if root.has_attribute("viewBox") {
        tree.size().width()
    } else {
        face.units_per_em().into()
    };
    let id = format!("glyph{glyph}");
    let element = tree.node_by_id(&id);
    let bounds = match element {
        Some(element) => element.abs_layer_bounding_box()?,
        None if root.attribute("id") == Some(&id) => tree.root().abs_layer_bounding_box()?,
        None => return None,
    };
    if bounds.width().max(bounds.height()) > LARGEST_GLYPH * units_per_em {
        return None;
    }

    let scale = PIXELS_PER_EM / units_per_em;
    let [width, height] = [bounds.width(), bounds.height()].map(|side| (side * scale).ceil());
    let mut pixmap = Pixmap::new(width as u32, height as u32)?;
    let to_pixels = Transform::from_scale(scale, scale).pre_translate(-bounds.x(), -bounds.y());
    match element {
        Some(element) => {
            // resvg leaves out the ancestors' transforms, and moves the element to the origin.
            let place = to_pixels.pre_concat(ancestors_transform(element)?);
            let place = place.pre_translate(bounds.x(), bounds.y());
            resvg::render_node(element, place, &mut pixmap.as_mut())?;
        }
        None => resvg::render(&tree, to_pixels, &mut pixmap.as_mut()),
    }
    let area = Rect::from_xywh(
        bounds.x() / units_per_em,
        bounds.y() / units_per_em,
        width / PIXELS_PER_EM,
        height / PIXELS_PER_EM,
    )?;
    let picture = Picture::of_pixmap(pixmap);
    Some(GlyphPicture { picture, area })
}

fn ancestors_transform(element: &usvg::Node) -> Option<Transform> {
    let own = match element {
        usvg::Node::Group(group) => group.transform(),
        _ => Transform::identity(),
    };
    Some(element.abs_transform().pre_concat(own.invert()?))
}

/// A font's SVG document, which may be gzipped.
fn unzipped(document: &[u8]) -> Option<Cow<'_, [u8]>> {
    if !document.starts_with(b"\x1F\x8B") {
        return Some(document.into());
    }
    let mut text = Vec::new();
    let mut reader = flate2::read::GzDecoder::new(document).take(limits::FILE_BYTES);
    reader.read_to_end(&mut text).ok()?;
    Some(text.into())
}
