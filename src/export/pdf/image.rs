//! Pictures as image objects. A JPEG, and an opaque PNG, go in as they are.

use std::sync::Arc;

use image::{DynamicImage, GrayImage, Luma};
use pdf_writer::{Chunk, Filter, Name, Ref, Str};

use crate::draw::picture::{Format, Picture};

pub struct Pixels {
    pub colour: Plane,
    pub opacity: Option<Plane>,
}

/// The encoded samples of one image object.
pub struct Plane {
    bytes: Arc<Vec<u8>>,
    format: Format,
    size: [u32; 2],
    channels: u8,
    bits: u8,
    palette: Vec<u8>,
}

impl Pixels {
    pub fn of(picture: &Picture) -> Self {
        if let Some(colour) = Plane::unchanged(picture) {
            return Self { colour, opacity: None };
        }
        // Damage was ruled out when the picture was read.
        let pixels = picture.decode().unwrap_or_else(|| DynamicImage::new_rgba8(1, 1)).into_rgba8();
        let plane =
            |pixels: DynamicImage| Plane::unchanged(&Picture::of(&pixels)).expect("it is a plain PNG");
        let opacity = pixels.pixels().any(|pixel| pixel[3] < u8::MAX).then(|| {
            plane(
                GrayImage::from_fn(pixels.width(), pixels.height(), |x, y| Luma([pixels[(x, y)][3]])).into(),
            )
        });
        Self { colour: plane(DynamicImage::from(pixels).into_rgb8().into()), opacity }
    }
}

impl Plane {
    /// The file's own compressed samples, if PDF can read them.
    fn unchanged(picture: &Picture) -> Option<Self> {
        let (format, size) = (picture.format, [picture.width, picture.height]);
        if let Format::Jpeg { channels, .. } = format {
            return Some(Self {
                bytes: picture.bytes.clone(),
                format,
                size,
                channels,
                bits: 8,
                palette: Vec::new(),
            });
        }
        let (mut samples, mut palette, mut layout) = (Vec::new(), Vec::new(), None);
        let mut rest = picture.bytes.get(8..)?;
        while let Some((&[a, b, c, d, ref kind @ ..], after)) = rest.split_first_chunk::<8>() {
            let data = after.get(..u32::from_be_bytes([a, b, c, d]) as usize)?;
            match (kind, data) {
                (b"IHDR", &[.., bits @ ..=8, colour @ (0 | 2 | 3), 0, 0, 0]) => layout = Some((bits, colour)),
                (b"PLTE", _) if matches!(layout, Some((_, 3))) => palette = data.to_vec(),
                (b"IDAT", _) => samples.extend_from_slice(data),
                (b"tRNS", _) => return None,
                (b"IEND", _) => break,
                _ => {}
            }
            rest = after.get(data.len() + 4..)?;
        }
        let (bits, colour) = layout?;
        Some(Self {
            bytes: samples.into(),
            format,
            size,
            channels: if colour == 2 { 3 } else { 1 },
            bits,
            palette,
        })
    }

    pub fn write(&self, chunk: &mut Chunk, id: Ref, mask: Option<Ref>) {
        let mut image = chunk.image_xobject(id, &self.bytes);
        image.width(self.size[0] as i32).height(self.size[1] as i32).bits_per_component(self.bits.into());
        if self.palette.is_empty() {
            image.color_space_name(Name(match self.channels {
                1 => b"DeviceGray",
                3 => b"DeviceRGB",
                _ => b"DeviceCMYK",
            }));
        } else {
            let mut space = image.insert(Name(b"ColorSpace")).array();
            space.item(Name(b"Indexed")).item(Name(b"DeviceRGB"));
            space.item(self.palette.len() as i32 / 3 - 1).item(Str(&self.palette));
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
            rows.pair(Name(b"Predictor"), 15).pair(Name(b"Columns"), self.size[0] as i32);
            rows.pair(Name(b"Colors"), i32::from(self.channels))
                .pair(Name(b"BitsPerComponent"), i32::from(self.bits));
        }
    }
}
