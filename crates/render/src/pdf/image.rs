//! Pictures as image objects.
//!
//! A JPEG goes in as it is, with its profile, and so does an opaque sRGB PNG. For a press, every
//! picture goes in as four inks.

use std::sync::Arc;

use image::{DynamicImage, GrayImage, RgbImage, RgbaImage};
use pdf_writer::{Chunk, Filter, Name, Ref, Str};
use punchboard_base::digest::Digest;
use punchboard_base::files::Bytes;
use punchboard_base::limits;
use punchboard_scene::picture::{Format, Picture, Profile, rgba};

use super::deflate::deflate_quickly;
use super::press::{Cmyk, Inks};

pub struct Pixels {
    pub colour: Plane,
    pub opacity: Option<Plane>,
}

/// The encoded samples of one image object.
pub struct Plane {
    bytes: Bytes,
    format: Format,
    size: [u32; 2],
    channels: u8,
    bits: u8,
    palette: Vec<u8>,
    /// The profile of samples that are neither sRGB nor inks for the press. It has an ICC file.
    pub profile: Option<Arc<Profile>>,
    /// The digest of its samples once they are inflated, if that is known.
    pub samples: Option<Digest>,
}

impl Pixels {
    pub fn of(picture: &Picture, inks: Option<&Inks>) -> Self {
        let whole = match inks {
            Some(inks) => picture.inks().map(|own| Plane::with_own_inks(&own, inks)),
            None => Plane::unchanged(picture),
        };
        if let Some(colour) = whole {
            let opacity = None;
            return Self { colour, opacity };
        }
        let (pixels, opacity) = split(&picture.pixels());
        let colour = match inks {
            Some(inks) => Plane::separated(&pixels, inks),
            None => Plane::lossless(pixels.into()),
        };
        Self { colour, opacity }
    }

    pub fn memory(&self) -> usize {
        self.colour.bytes.len() + self.opacity.as_ref().map_or(0, |plane| plane.bytes.len())
    }
}

/// The colours of some pixels, and their alpha channel unless every one is opaque.
fn split(pixels: &DynamicImage) -> (RgbImage, Option<Plane>) {
    if !pixels.has_alpha() {
        return (pixels.to_rgb8(), None);
    }
    let (width, height) = (pixels.width(), pixels.height());
    let (mut colours, mut alphas) = (RgbImage::new(width, height), GrayImage::new(width, height));
    let places = colours
        .as_chunks_mut::<3>()
        .0
        .iter_mut()
        .zip(alphas.iter_mut());
    for ((colour, alpha), pixel) in places.zip(rgba(pixels).as_chunks::<4>().0) {
        [colour[0], colour[1], colour[2], *alpha] = *pixel;
    }
    let is_translucent = alphas.iter().any(|alpha| *alpha < u8::MAX);
    (
        colours,
        is_translucent.then(|| Plane::lossless(alphas.into())),
    )
}

impl Plane {
    /// Opaque 8-bit pixels.
    fn lossless(pixels: DynamicImage) -> Self {
        let plane =
            Self::unchanged(&Picture::of(&pixels)).expect("PDF reads a plain PNG's samples");
        let bytes = pixels.as_bytes();
        Self {
            samples: (bytes.len() < limits::STREAM_BYTES / 2).then(|| Digest::of(bytes)),
            ..plane
        }
    }

    /// sRGB pixels, turned into inks.
    fn separated(pixels: &RgbImage, inks: &Inks) -> Self {
        let rows = pixels.chunks(3 * pixels.width() as usize);
        let rows = rows.map(|row| inks.of_pixels(row.as_chunks().0));
        Self::of_inks(rows, pixels.dimensions().into())
    }

    /// The inks of a CMYK picture, changed only where they pass the press's limit.
    fn with_own_inks(own: &RgbaImage, inks: &Inks) -> Self {
        let limited = |row: &[u8]| {
            let pixels = row.as_chunks().0.iter();
            pixels.map(|pixel| inks.within_limit(*pixel)).collect()
        };
        let rows = own.chunks(4 * own.width() as usize).map(limited);
        Self::of_inks(rows, own.dimensions().into())
    }

    /// Rows of inks, with each pixel stored as its difference from the one on its left.
    fn of_inks(rows: impl Iterator<Item = Vec<Cmyk>>, size: [u32; 2]) -> Self {
        const FROM_THE_LEFT: u8 = 1;
        let row_bytes = 4 * size[0] as usize + 1;
        let mut samples = vec![0; row_bytes * size[1] as usize];
        for (row, stored) in rows.zip(samples.chunks_mut(row_bytes)) {
            stored[0] = FROM_THE_LEFT;
            let mut left = [0; 4];
            for (here, stored) in row.into_iter().zip(stored[1..].as_chunks_mut::<4>().0) {
                if u32::from_ne_bytes(here) != u32::from_ne_bytes(left) {
                    *stored = std::array::from_fn(|i| here[i].wrapping_sub(left[i]));
                    left = here;
                }
            }
        }
        Self {
            bytes: deflate_quickly(&samples).into(),
            format: Format::Png,
            size,
            channels: 4,
            bits: 8,
            palette: Vec::new(),
            profile: None,
            samples: None,
        }
    }

    /// The file's own compressed samples, if PDF can read them and show their colours.
    fn unchanged(picture: &Picture) -> Option<Self> {
        let Format::Jpeg { channels, .. } = picture.format else {
            return Self::unchanged_png(picture);
        };
        let can_be_embedded =
            |profile: &Profile| profile.icc.is_some() && profile.channels == channels;
        if !picture.profile.as_deref().is_none_or(can_be_embedded) {
            return None;
        }
        Some(Self {
            bytes: picture.bytes()?,
            format: picture.format,
            size: [picture.width, picture.height],
            channels,
            bits: 8,
            palette: Vec::new(),
            profile: picture.profile.clone(),
            samples: None,
        })
    }

    /// The samples of an sRGB PNG that is opaque, is not interlaced and has at most 8 bits.
    fn unchanged_png(picture: &Picture) -> Option<Self> {
        const GREY: u8 = 0;
        const RGB: u8 = 2;
        const INDEXED: u8 = 3;
        if picture.profile.is_some() {
            return None;
        }
        let (mut samples, mut palette, mut layout) = (Vec::new(), Vec::new(), None);
        let file = picture.bytes()?;
        let mut rest = file.get(8..)?;
        while let Some((&[a, b, c, d, ref kind @ ..], after)) = rest.split_first_chunk::<8>() {
            let data = after.get(..u32::from_be_bytes([a, b, c, d]) as usize)?;
            match (kind, data) {
                (b"IHDR", &[.., bits @ ..=8, colour @ (GREY | RGB | INDEXED), 0, 0, 0]) => {
                    layout = Some((bits, colour))
                }
                (b"IHDR" | b"tRNS", _) => return None,
                (b"PLTE", _) if matches!(layout, Some((_, INDEXED))) => palette = data.to_vec(),
                (b"IDAT", _) => {
                    samples.reserve_exact(file.len() - samples.len());
                    samples.extend_from_slice(data);
                }
                (b"IEND", _) => break,
                _ => {}
            }
            rest = after.get(data.len() + 4..)?;
        }
        let (bits, colour) = layout?;
        Some(Self {
            bytes: samples.into(),
            format: Format::Png,
            size: [picture.width, picture.height],
            channels: if colour == RGB { 3 } else { 1 },
            bits,
            palette,
            profile: None,
            samples: picture
                .samples_digest()
                .filter(|_| (bits, colour) == (8, RGB)),
        })
    }

    /// Writes the object, with the objects of its soft mask and of its profile if it has them.
    pub fn write(&self, chunk: &mut Chunk, id: Ref, mask: Option<Ref>, profile: Option<Ref>) {
        let mut image = chunk.image_xobject(id, &self.bytes);
        image
            .width(self.size[0] as i32)
            .height(self.size[1] as i32)
            .bits_per_component(self.bits.into());
        if let Some(profile) = profile {
            image.color_space().icc_based(profile);
        } else if self.palette.is_empty() {
            image.color_space_name(Name(match self.channels {
                1 => b"DeviceGray",
                3 => b"DeviceRGB",
                _ => b"DeviceCMYK",
            }));
        } else {
            let mut space = image.insert(Name(b"ColorSpace")).array();
            space.item(Name(b"Indexed")).item(Name(b"DeviceRGB"));
            space
                .item(self.palette.len() as i32 / 3 - 1)
                .item(Str(&self.palette));
        }
        if let Some(mask) = mask {
            image.s_mask(mask);
        }
        if let Format::Jpeg { inverted, .. } = self.format {
            image.filter(Filter::DctDecode);
            if inverted {
                image.decode([1.0, 0.0].repeat(4));
            }
        } else {
            image.filter(Filter::FlateDecode);
            let mut rows = image.insert(Name(b"DecodeParms")).dict();
            rows.pair(Name(b"Predictor"), 15)
                .pair(Name(b"Columns"), self.size[0] as i32);
            rows.pair(Name(b"Colors"), i32::from(self.channels))
                .pair(Name(b"BitsPerComponent"), i32::from(self.bits));
        }
    }
}

pub fn write_profile(chunk: &mut Chunk, id: Ref, profile: &Profile) {
    let deflated = super::deflate(profile.icc.as_deref().unwrap_or_default());
    chunk
        .icc_profile(id, &deflated)
        .n(profile.channels.into())
        .filter(Filter::FlateDecode);
}
