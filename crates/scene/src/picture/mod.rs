//! Pixel pictures, kept as the JPEG or PNG that they came in.

mod jpeg;
mod png;
mod profile;
mod recent;

use std::borrow::Cow;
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
use self::recent::Recent;

/// resvg leaves out a JPEG that has a longer side than this.
pub const LONGEST_JPEG_SIDE: u32 = 16_384;
/// The quality of a JPEG that has to be encoded again.
const JPEG_QUALITY: u8 = 95;

/// A file of fewer bytes than this stays in memory.
const SMALL_FILE: usize = 64 << 10;

/// The digests of files that decoded without fault, so that each is decoded once to find that out.
static SOUND_FILES: LazyLock<Cache<()>> = LazyLock::new(|| Cache::new(20_000));
/// The files that were made lately by [`Picture::plain_file`], up to about so many bytes.
static PLAIN_FILES: LazyLock<Cache<PlainFile>> = LazyLock::new(|| Cache::new(16 << 20));

/// Pixels as stored, before any EXIF turn. They are known to decode.
pub struct Picture {
    pub format: Format,
    content: Content,
    pub width: u32,
    pub height: u32,
    orientation: Orientation,
    /// What the samples mean, unless they are sRGB.
    pub profile: Option<Arc<Profile>>,
    /// Whether the file has a profile that is damaged or is for other channels, and is ignored.
    pub has_unusable_profile: bool,
    pub digest: Digest,
}

enum Content {
    Held(Bytes),
    /// A large file, with its length and a function that reads it again.
    InFile(usize, Box<dyn Fn() -> Option<Bytes> + Send + Sync>),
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
            content: Content::Held(bytes),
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
            if reader
                .output_buffer_size()
                .is_none_or(|size| size > recent::LARGEST)
            {
                while reader.next_row()?.is_some() {}
                return Ok(());
            }
            let (file, samples) = (bytes.clone(), png::samples(&mut reader)?.map(Arc::new));
            Recent {
                digest,
                file,
                samples,
            }
            .keep();
            Ok(())
        })?;
        drop(reader);
        Ok(Self {
            format: Format::Png,
            content: Content::Held(bytes),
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

    /// Lets a large file's bytes go, so that a deck of paintings is never in memory at once.
    ///
    /// `read_again` gives none if the file is no longer as it was. The picture is then blank, and
    /// it is for the caller to report that.
    pub fn leave_in_file(
        &mut self,
        file: &Bytes,
        read_again: impl Fn() -> Option<Bytes> + Send + Sync + 'static,
    ) {
        let is_that_file =
            matches!(&self.content, Content::Held(bytes) if bytes.as_ptr() == file.as_ptr());
        if !is_that_file || file.len() < SMALL_FILE {
            return;
        }
        self.content = Content::InFile(file.len(), Box::new(read_again));
        if Recent::find(self.digest).is_none() {
            Recent {
                digest: self.digest,
                file: file.clone(),
                samples: None,
            }
            .keep();
        }
    }

    /// The JPEG or PNG file, unless it has changed on disk.
    pub fn bytes(&self) -> Option<Bytes> {
        match &self.content {
            Content::Held(bytes) => Some(bytes.clone()),
            Content::InFile(_, read_again) => Recent::find(self.digest)
                .map(|recent| recent.file)
                .or_else(read_again),
        }
    }

    pub fn file_size(&self) -> usize {
        match &self.content {
            Content::Held(bytes) => bytes.len(),
            Content::InFile(length, _) => *length,
        }
    }

    /// The bytes that it keeps in memory.
    pub fn memory(&self) -> usize {
        match &self.content {
            Content::Held(bytes) => bytes.len(),
            Content::InFile(..) => 0,
        }
    }

    /// These sRGB pixels, stored without loss.
    pub fn of(pixels: &DynamicImage) -> Self {
        let digest = Digest::of(pixels.as_bytes()).and(&pixels.width().to_le_bytes());
        Self::plain(Format::Png, png::encode(pixels), pixels, digest)
    }

    /// These opaque sRGB pixels as a JPEG.
    pub fn as_jpeg(pixels: &DynamicImage) -> Self {
        let bytes = jpeg_file(pixels);
        let format = Format::Jpeg {
            channels: pixels.color().channel_count(),
            inverted: false,
        };
        let digest = Digest::of(&bytes);
        Self::plain(format, bytes, pixels, digest)
    }

    fn plain(format: Format, bytes: Bytes, pixels: &DynamicImage, digest: Digest) -> Self {
        Self {
            format,
            content: Content::Held(bytes),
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
        self.cmyk_profile().map(|_| self.samples().to_rgba8())
    }

    /// The pixels in sRGB.
    pub fn pixels(&self) -> Arc<DynamicImage> {
        self.unchanged_pixels().unwrap_or_else(|| self.blank())
    }

    /// The pixels in sRGB, unless the file has changed on disk.
    pub fn unchanged_pixels(&self) -> Option<Arc<DynamicImage>> {
        let samples = self.unchanged_samples()?;
        Some(match &self.profile {
            Some(profile) => profile.to_srgb(Arc::unwrap_or_clone(samples)).into(),
            None => samples,
        })
    }

    fn blank(&self) -> Arc<DynamicImage> {
        DynamicImage::new_rgba8(self.width, self.height).into()
    }

    /// The pixels in the picture's own colours. Four inks take the places of RGBA.
    fn samples(&self) -> Arc<DynamicImage> {
        self.unchanged_samples().unwrap_or_else(|| self.blank())
    }

    fn unchanged_samples(&self) -> Option<Arc<DynamicImage>> {
        const CHECKED: &str = "the picture was decoded when it was read";
        if let Some(samples) = Recent::find(self.digest).and_then(|recent| recent.samples) {
            return Some(samples);
        }
        let bytes = self.bytes()?;
        if let Format::Jpeg {
            channels: 4,
            inverted,
        } = self.format
        {
            let inks = jpeg::inks(&bytes, inverted).expect(CHECKED);
            let inks = RgbaImage::from_raw(self.width, self.height, inks);
            return Some(Arc::new(inks.expect(CHECKED).into()));
        }
        let pixels = decoder(&bytes).and_then(DynamicImage::from_decoder);
        Some(pixels.expect(CHECKED).into())
    }

    /// The digest of an 8-bit PNG's samples, if they are at hand.
    pub fn samples_digest(&self) -> Option<Digest> {
        Some(Digest::of(Recent::find(self.digest)?.samples?.as_bytes()))
    }

    /// Whether any pixel is less than opaque.
    pub fn is_translucent(&self) -> bool {
        if self.format != Format::Png || self.cmyk_profile().is_some() {
            return false;
        }
        let samples = self.samples();
        samples.has_alpha() && rgba(&samples).pixels().any(|pixel| pixel[3] < 255)
    }

    /// The stored pixels as a file for an SVG: the picture's own, if that will do.
    pub fn plain_file(&self, compression: Compression) -> PlainFile {
        let Some(bytes) = self.bytes() else {
            return PlainFile {
                is_jpeg: false,
                bytes: png::encode(&DynamicImage::new_rgba8(1, 1)),
            };
        };
        let is_turned = self.orientation != Orientation::NoTransforms;
        let is_jpeg = self.format != Format::Png;
        let may_be_jpeg = is_jpeg && self.width.max(self.height) <= LONGEST_JPEG_SIDE;
        let has_usual_colours = self.profile.is_none() && !(is_jpeg && jpeg::stores_rgb(&bytes));
        if has_usual_colours && may_be_jpeg && is_turned {
            let bytes = jpeg::without_exif(&bytes).into();
            return PlainFile { is_jpeg, bytes };
        }
        if has_usual_colours && !is_turned && (may_be_jpeg || !is_jpeg) {
            return PlainFile { is_jpeg, bytes };
        }

        let is_jpeg = may_be_jpeg && compression == Compression::Small;
        let key = self.digest.and(&[is_jpeg.into()]);
        PLAIN_FILES.get(key).unwrap_or_else(|| {
            let bytes = if is_jpeg {
                jpeg_file(&self.pixels())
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

/// Pixels with four channels of 8 bits, which are copied only if they have others.
pub fn rgba(pixels: &DynamicImage) -> Cow<'_, RgbaImage> {
    pixels
        .as_rgba8()
        .map_or_else(|| Cow::Owned(pixels.to_rgba8()), Cow::Borrowed)
}

fn jpeg_file(pixels: &DynamicImage) -> Bytes {
    let mut bytes = Vec::new();
    pixels
        .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
        .expect("opaque pixels within a JPEG's size fit one in memory");
    bytes.into()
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
