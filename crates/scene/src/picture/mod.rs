//! Pixel pictures, kept as the JPEG or PNG that they came in.

mod jpeg;
mod png;
mod profile;

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use punchboard_base::cache::Cache;
use punchboard_base::digest::Digest;
use punchboard_base::files::Bytes;
use punchboard_base::limits;
use tiny_skia::{IntRect, Pixmap, Transform};

pub use self::profile::Profile;
use self::profile::UnusableProfile;

/// resvg leaves out a JPEG that has a longer side than this.
const LONGEST_JPEG_SIDE: u32 = 16_384;
/// The quality of a JPEG that has to be encoded again.
const JPEG_QUALITY: u8 = 95;

/// The digests of files that decoded without fault, so that each is decoded once to find that out.
static SOUND_FILES: LazyLock<Cache<()>> = LazyLock::new(|| Cache::new(20_000));
/// The files that were made lately by [`Picture::plain_file`], up to about so many bytes.
static PLAIN_FILES: LazyLock<Cache<PlainFile>> = LazyLock::new(|| Cache::new(16 << 20));

/// Pixels as stored, before any EXIF turn. They are known to decode.
pub struct Picture {
    pub format: Format,
    pub bytes: Bytes,
    pub width: u32,
    pub height: u32,
    orientation: Orientation,
    /// What the samples mean, unless they are sRGB.
    pub profile: Option<Arc<Profile>>,
    /// Whether the file has a profile that is damaged or is for other channels, and is ignored.
    pub has_unusable_profile: bool,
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

/// A file that needs no turn and no profile, and so looks the same in every program.
#[derive(Clone)]
pub struct PlainFile {
    pub is_jpeg: bool,
    pub bytes: Bytes,
}

/// What matters most when a JPEG has to be encoded again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    Lossless,
    Small,
}

/// Why bytes make no picture.
#[derive(Debug)]
pub enum PictureError {
    TooLarge(u32, u32),
    Damaged(String),
}

impl<E: std::error::Error> From<E> for PictureError {
    fn from(error: E) -> Self {
        Self::Damaged(error.to_string().trim().to_owned())
    }
}

impl Picture {
    /// Whether the bytes start as a picture of a format that can be read.
    pub fn recognises(bytes: &[u8]) -> bool {
        image::guess_format(bytes).is_ok_and(|format| format.reading_enabled())
    }

    /// Reads a file and makes sure that it decodes.
    ///
    /// CMYK without a profile of its own is taken to be for `press_profile`.
    pub fn read(bytes: Bytes, press_profile: &[u8]) -> Result<Self, PictureError> {
        match image::guess_format(&bytes)? {
            ImageFormat::Jpeg => Self::read_jpeg(bytes, press_profile),
            ImageFormat::Png => Self::read_png(bytes),
            _ => Self::read_other(&bytes),
        }
    }

    fn read_jpeg(bytes: Bytes, press_profile: &[u8]) -> Result<Self, PictureError> {
        let digest = Digest::of(&bytes);
        let bytes = jpeg::without_stray_bytes(bytes);
        let header = jpeg::Header::read(&bytes).map_err(PictureError::Damaged)?;
        let (width, height) = within_limit(header.size)?;
        check_once(digest, || {
            jpeg::check(&bytes, header.channels).map_err(PictureError::Damaged)
        })?;
        let own_profile = header
            .icc
            .map(|icc| Profile::from_icc(&icc, header.channels));
        let has_unusable_profile = matches!(own_profile, Some(Err(_)));
        let mut profile = own_profile.and_then(Result::ok).flatten();
        if header.channels == 4 && profile.is_none() {
            let lacking = |_| PictureError::Damaged("it is CMYK, and has no profile".into());
            profile = Profile::from_icc(press_profile, 4).map_err(lacking)?;
        }
        Ok(Self {
            format: Format::Jpeg {
                channels: header.channels,
                inverted: header.is_inverted,
            },
            bytes,
            width,
            height,
            orientation: header.orientation,
            profile,
            has_unusable_profile,
            digest,
        })
    }

    /// Reads a file that has to be a PNG, and makes sure that it decodes.
    pub fn read_png(bytes: Bytes) -> Result<Self, PictureError> {
        let digest = Digest::of(&bytes);
        let mut reader = png::reader(&bytes)?;
        let (width, height) = within_limit(reader.info().size())?;
        let exif = reader.info().exif_metadata.as_deref();
        let orientation = exif.and_then(Orientation::from_exif_chunk);
        let profile = png::profile(reader.info());
        check_once(digest, || {
            while reader.next_row()?.is_some() {}
            Ok(())
        })?;
        drop(reader);
        Ok(Self {
            format: Format::Png,
            bytes,
            width,
            height,
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
            has_unusable_profile: profile.is_err(),
            profile: profile.unwrap_or(None),
            digest,
        })
    }

    /// A GIF or a WebP, which is kept as a PNG.
    fn read_other(bytes: &[u8]) -> Result<Self, PictureError> {
        let mut decoder = decoder(bytes)?;
        within_limit(decoder.dimensions())?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let profile = match decoder.icc_profile() {
            Ok(Some(icc)) => Profile::from_icc(&icc, 3),
            Ok(None) => Ok(None),
            Err(_) => Err(UnusableProfile),
        };
        let mut pixels = DynamicImage::from_decoder(decoder)?;
        if let Ok(Some(profile)) = &profile {
            pixels = profile.to_srgb(pixels);
        }
        Ok(Self {
            orientation,
            has_unusable_profile: profile.is_err(),
            ..Self::of(&pixels)
        })
    }

    /// These sRGB pixels, stored without loss.
    pub fn of(pixels: &DynamicImage) -> Self {
        let digest = Digest::of(pixels.as_bytes()).and(&pixels.width().to_le_bytes());
        Self::plain(Format::Png, png::encode(pixels), pixels, digest)
    }

    /// These opaque sRGB pixels as a JPEG.
    fn as_jpeg(pixels: &DynamicImage) -> Self {
        let mut bytes = Vec::new();
        pixels
            .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
            .expect("pixels from a JPEG fit a JPEG in memory");
        let format = Format::Jpeg {
            channels: pixels.color().channel_count(),
            inverted: false,
        };
        let digest = Digest::of(&bytes);
        Self::plain(format, bytes.into(), pixels, digest)
    }

    fn plain(format: Format, bytes: Bytes, pixels: &DynamicImage, digest: Digest) -> Self {
        Self {
            format,
            bytes,
            width: pixels.width(),
            height: pixels.height(),
            orientation: Orientation::NoTransforms,
            profile: None,
            has_unusable_profile: false,
            digest,
        }
    }

    pub fn of_pixmap(pixmap: Pixmap) -> Self {
        let (width, height) = (pixmap.width(), pixmap.height());
        let pixels = RgbaImage::from_raw(width, height, pixmap.take_demultiplied());
        Self::of(&pixels.expect("a pixmap has four bytes to a pixel").into())
    }

    /// Pixels whose four channels are cyan, magenta, yellow and black for a CMYK profile.
    pub fn of_inks(inks: RgbaImage, profile: Arc<Profile>) -> Self {
        let picture = Self::of(&inks.into());
        Self {
            digest: picture.digest.and(&profile.digest.bytes()),
            profile: Some(profile),
            ..picture
        }
    }

    /// The profile, if the picture is in the four inks of a press.
    pub fn cmyk_profile(&self) -> Option<&Arc<Profile>> {
        self.profile.as_ref().filter(|profile| profile.is_cmyk())
    }

    /// The samples of a CMYK picture, where 255 is solid ink.
    pub fn inks(&self) -> Option<RgbaImage> {
        self.cmyk_profile().map(|_| self.samples().into_rgba8())
    }

    /// The pixels in sRGB.
    pub fn pixels(&self) -> DynamicImage {
        match &self.profile {
            Some(profile) => profile.to_srgb(self.samples()),
            None => self.samples(),
        }
    }

    /// The pixels in the picture's own colours. Four inks take the places of RGBA.
    fn samples(&self) -> DynamicImage {
        const CHECKED: &str = "the picture was decoded when it was read";
        if let Format::Jpeg {
            channels: 4,
            inverted,
        } = self.format
        {
            let inks = jpeg::inks(&self.bytes, inverted).expect(CHECKED);
            let inks = RgbaImage::from_raw(self.width, self.height, inks);
            return inks.expect(CHECKED).into();
        }
        let pixels = decoder(&self.bytes).and_then(DynamicImage::from_decoder);
        pixels.expect(CHECKED)
    }

    /// Whether any pixel is less than opaque.
    pub fn is_translucent(&self) -> bool {
        if self.format != Format::Png || self.cmyk_profile().is_some() {
            return false;
        }
        let samples = self.samples();
        samples.has_alpha() && samples.into_rgba8().pixels().any(|pixel| pixel[3] < 255)
    }

    /// The stored pixels as a file for an SVG: the picture's own, if that will do.
    pub fn plain_file(&self, compression: Compression) -> PlainFile {
        let is_turned = self.orientation != Orientation::NoTransforms;
        let is_jpeg = self.format != Format::Png;
        let may_be_jpeg = is_jpeg && self.width.max(self.height) <= LONGEST_JPEG_SIDE;
        let has_usual_colours =
            self.profile.is_none() && !(is_jpeg && jpeg::stores_rgb(&self.bytes));
        if has_usual_colours && may_be_jpeg && is_turned {
            let bytes = jpeg::without_exif(&self.bytes).into();
            return PlainFile { is_jpeg, bytes };
        }
        if has_usual_colours && !is_turned && (may_be_jpeg || !is_jpeg) {
            let bytes = self.bytes.clone();
            return PlainFile { is_jpeg, bytes };
        }

        let is_jpeg = may_be_jpeg && compression == Compression::Small;
        let key = self.digest.and(&[is_jpeg.into()]);
        PLAIN_FILES.get(key).unwrap_or_else(|| {
            let bytes = if is_jpeg {
                Self::as_jpeg(&self.pixels()).bytes
            } else {
                png::encode(&self.pixels())
            };
            let file = PlainFile { is_jpeg, bytes };
            PLAIN_FILES.put(key, file.clone(), file.bytes.len());
            file
        })
    }

    /// A part of the stored pixels, in sRGB. A JPEG's part is a JPEG.
    pub fn cropped(&self, area: IntRect) -> Self {
        let (left, top) = (area.x() as u32, area.y() as u32);
        let mut part = self
            .samples()
            .crop_imm(left, top, area.width(), area.height());
        if let Some(profile) = &self.profile {
            part = profile.to_srgb(part);
        }
        match self.format {
            Format::Jpeg { .. } => Self::as_jpeg(&part),
            Format::Png => Self::of(&part),
        }
    }

    /// The upright width and height, and the transform that lays the unit square on them.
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

/// Runs `check` unless the file with this digest has already passed it.
fn check_once(
    digest: Digest,
    check: impl FnOnce() -> Result<(), PictureError>,
) -> Result<(), PictureError> {
    if SOUND_FILES.get(digest).is_none() {
        check()?;
        SOUND_FILES.put(digest, (), 1);
    }
    Ok(())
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
