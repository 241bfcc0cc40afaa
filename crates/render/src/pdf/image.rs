//! Pictures as image objects. A JPEG, and an opaque PNG, go in as they are, unless they are for a press.

use image::{DynamicImage, GrayImage, Luma, RgbImage};
use pdf_writer::{Chunk, Filter, Name, Ref, Str};
use punchboard_base::files::Bytes;
use punchboard_scene::picture::{Format, Picture};

use super::deflate::deflate;
use super::press::Inks;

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
}

impl Pixels {
    pub fn of(picture: &Picture, inks: Option<&Inks>) -> Self {
        if inks.is_none()
            && let Some(colour) = Plane::unchanged(picture)
        {
            return Self {
                colour,
                opacity: None,
            };
        }
        // Damage was ruled out when the picture was read.
        let pixels = picture
            .decode()
            .unwrap_or_else(|| DynamicImage::new_rgba8(1, 1));
        let plane = |pixels: DynamicImage| {
            Plane::unchanged(&Picture::of(&pixels)).expect("it is a plain PNG")
        };
        let with_alpha = pixels.has_alpha().then(|| pixels.to_rgba8());
        let opacity = with_alpha
            .filter(|pixels| pixels.pixels().any(|pixel| pixel[3] < u8::MAX))
            .map(|pixels| {
                plane(
                    GrayImage::from_fn(pixels.width(), pixels.height(), |x, y| {
                        Luma([pixels[(x, y)][3]])
                    })
                    .into(),
                )
            });
        let colour = match inks {
            Some(inks) => Plane::separated(&pixels.into_rgb8(), inks),
            None => plane(pixels.into_rgb8().into()),
        };
        Self { colour, opacity }
    }
}

impl Plane {
    /// The pixels as inks, each stored as its difference from the one on its left.
    fn separated(pixels: &RgbImage, inks: &Inks) -> Self {
        const FROM_THE_LEFT: u8 = 1;
        let width = pixels.width() as usize;
        let mut samples = vec![0; (4 * width + 1) * pixels.height() as usize];
        for (row, samples) in pixels
            .chunks(3 * width)
            .zip(samples.chunks_mut(4 * width + 1))
        {
            let row = row.as_chunks::<3>().0;
            let changes: Vec<_> = (0..width)
                .filter(|&x| x == 0 || row[x] != row[x - 1])
                .collect();
            let separated = inks.of_each(&changes.iter().map(|&x| row[x]).collect::<Vec<_>>());
            samples[0] = FROM_THE_LEFT;
            let (samples, mut left) = (samples[1..].as_chunks_mut::<4>().0, [0; 4]);
            for (x, here) in changes.into_iter().zip(separated) {
                samples[x] = std::array::from_fn(|i| here[i].wrapping_sub(left[i]));
                left = here;
            }
        }
        let (bytes, size) = (deflate(&samples).into(), pixels.dimensions().into());
        Self {
            bytes,
            format: Format::Png,
            size,
            channels: 4,
            bits: 8,
            palette: Vec::new(),
        }
    }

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
                (b"IHDR", &[.., bits @ ..=8, colour @ (0 | 2 | 3), 0, 0, 0]) => {
                    layout = Some((bits, colour))
                }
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
        image
            .width(self.size[0] as i32)
            .height(self.size[1] as i32)
            .bits_per_component(self.bits.into());
        if self.palette.is_empty() {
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
