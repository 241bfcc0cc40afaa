//! Pixel pictures, kept as the JPEG or PNG that they came in.

use std::borrow::Cow;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use punchboard_base::digest::Digest;
use punchboard_base::files::Bytes;
use punchboard_base::limits;
use tiny_skia::{Pixmap, Transform};

/// Pixels as stored, before any EXIF turn.
pub struct Picture {
    pub format: Format,
    pub bytes: Bytes,
    pub width: u32,
    pub height: u32,
    orientation: Orientation,
    pub digest: Digest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// With so many colour channels; Adobe's CMYK files store them inverted.
    Jpeg {
        channels: u8,
        inverted: bool,
    },
    Png,
}

/// Why bytes make no picture.
#[derive(Debug)]
pub enum PictureError {
    TooLarge(u32, u32),
    Damaged(String),
}

impl<E: std::error::Error> From<E> for PictureError {
    fn from(error: E) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl Picture {
    /// Whether the bytes start as a picture of a format that can be read.
    pub fn recognises(bytes: &[u8]) -> bool {
        image::guess_format(bytes).is_ok_and(|format| format.reading_enabled())
    }

    pub fn read(bytes: Bytes) -> Result<Self, PictureError> {
        let format = image::guess_format(&bytes)?;
        if format == ImageFormat::Jpeg {
            return Self::read_jpeg(bytes);
        }
        let mut decoder = decoder(&bytes)?;
        let (width, height) = within_limit(decoder.dimensions())?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        if format != ImageFormat::Png {
            return Ok(Self {
                orientation,
                ..Self::of(&DynamicImage::from_decoder(decoder)?)
            });
        }
        drop(decoder);
        // A PNG may go into a PDF as it is, so damage must show here.
        let mut rows = png::Decoder::new(Cursor::new(&bytes[..])).read_info()?;
        while rows.next_row()?.is_some() {}
        Ok(Self {
            format: Format::Png,
            width,
            height,
            orientation,
            digest: Digest::of(&bytes),
            bytes,
        })
    }

    fn read_jpeg(bytes: Bytes) -> Result<Self, PictureError> {
        let (mut frame, mut adobe, mut end) = (None, false, 0);
        let mut orientation = Orientation::NoTransforms;
        for (marker, range) in jpeg_segments(&bytes) {
            end = range.end;
            match (marker, &bytes[range][4..]) {
                (0xC0..=0xC2, &[8, h0, h1, w0, w1, channels @ (1 | 3 | 4), ..]) => {
                    frame = Some((
                        u16::from_be_bytes([w0, w1]),
                        u16::from_be_bytes([h0, h1]),
                        channels,
                    ));
                }
                (0xE1, [b'E', b'x', b'i', b'f', 0, 0, exif @ ..]) => {
                    orientation = Orientation::from_exif_chunk(exif).unwrap_or(orientation);
                }
                (0xEE, data) => adobe |= data.starts_with(b"Adobe"),
                _ => {}
            }
        }
        let frame = frame.filter(|&(width, height, _)| width > 0 && height > 0);
        let (width, height, channels) =
            frame.ok_or(PictureError::Damaged("it is no ordinary 8-bit JPEG".into()))?;
        let (width, height) = within_limit((width.into(), height.into()))?;
        if memchr::memmem::rfind(&bytes[end..], b"\xFF\xD9").is_none() {
            return Err(PictureError::Damaged("the file is cut short".into()));
        }
        let format = Format::Jpeg {
            channels,
            inverted: adobe && channels == 4,
        };
        Ok(Self {
            format,
            width,
            height,
            orientation,
            digest: Digest::of(&bytes),
            bytes,
        })
    }

    /// These pixels, stored without loss.
    pub fn of(pixels: &DynamicImage) -> Self {
        let mut bytes = Vec::new();
        pixels
            .write_to(Cursor::new(&mut bytes), ImageFormat::Png)
            .expect("any pixels fit a PNG in memory");
        Self {
            format: Format::Png,
            width: pixels.width(),
            height: pixels.height(),
            orientation: Orientation::NoTransforms,
            digest: Digest::of(pixels.as_bytes()).and(&pixels.width().to_le_bytes()),
            bytes: bytes.into(),
        }
    }

    pub fn of_pixmap(pixmap: Pixmap) -> Self {
        let pixels =
            image::RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take_demultiplied());
        Self::of(&pixels.expect("a pixmap has four bytes to a pixel").into())
    }

    pub fn decode(&self) -> Option<DynamicImage> {
        DynamicImage::from_decoder(decoder(&self.bytes).ok()?).ok()
    }

    /// Its media type, and a file that no viewer turns of its own accord.
    pub fn unturned(&self) -> (&'static str, Cow<'_, [u8]>) {
        let plain = self.orientation == Orientation::NoTransforms;
        match self.format {
            Format::Png if plain => ("image/png", Cow::Borrowed(&self.bytes)),
            Format::Png => (
                "image/png",
                self.decode()
                    .map_or(vec![], |p| Self::of(&p).bytes.to_vec())
                    .into(),
            ),
            Format::Jpeg { .. } if plain => ("image/jpeg", Cow::Borrowed(&self.bytes)),
            Format::Jpeg { .. } => {
                let mut bytes = self.bytes.to_vec();
                for (_, exif) in jpeg_segments(&self.bytes).filter(|(marker, _)| *marker == 0xE1) {
                    bytes[exif][4..].fill(0);
                }
                ("image/jpeg", bytes.into())
            }
        }
    }

    /// The upright width and height, and the transform that lays the unit square of pixels on them.
    pub fn upright(&self) -> (f32, f32, Transform) {
        let [a, b, c, d]: [f32; 4] = match self.orientation {
            Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0],
            Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0],
            Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0],
            Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0],
            Orientation::Rotate90FlipH => [0.0, 1.0, 1.0, 0.0],
            Orientation::Rotate90 => [0.0, 1.0, -1.0, 0.0],
            Orientation::Rotate270FlipH => [0.0, -1.0, -1.0, 0.0],
            Orientation::Rotate270 => [0.0, -1.0, 1.0, 0.0],
        };
        let (width, height) = if a == 0.0 {
            (self.height, self.width)
        } else {
            (self.width, self.height)
        };
        let turn = Transform::from_row(a, b, c, d, (-a - c).max(0.0), (-b - d).max(0.0));
        (
            width as f32,
            height as f32,
            turn.post_scale(width as f32, height as f32),
        )
    }
}

fn decoder(bytes: &[u8]) -> image::ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    // The pixel limit is the bound, and it gives the clearer error.
    reader.no_limits();
    reader.into_decoder()
}

fn within_limit((width, height): (u32, u32)) -> Result<(u32, u32), PictureError> {
    if u64::from(width) * u64::from(height) > limits::PIXELS {
        return Err(PictureError::TooLarge(width, height));
    }
    Ok((width, height))
}

/// The marker and the bytes of each segment before a JPEG's pixels.
fn jpeg_segments(bytes: &[u8]) -> impl Iterator<Item = (u8, std::ops::Range<usize>)> {
    let mut at = 2;
    std::iter::from_fn(move || {
        while bytes.get(at..at + 2)? == [0xFF, 0xFF] {
            at += 1;
        }
        let &[0xFF, marker, high, low] = bytes.get(at..at + 4)? else {
            return None;
        };
        let range = at..at + 2 + usize::from(u16::from_be_bytes([high, low])).max(2);
        at = range.end;
        (marker != 0xDA && at <= bytes.len()).then_some((marker, range))
    })
}
