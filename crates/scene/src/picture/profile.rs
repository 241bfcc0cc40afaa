//! A picture's colour profile, and its pixels turned into sRGB.

use std::sync::{Arc, LazyLock};

use image::{DynamicImage, GrayImage, ImageBuffer, RgbImage, Rgba, RgbaImage};
use moxcms::{
    CmsError, ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions,
};
use punchboard_base::cache::Cache;
use punchboard_base::digest::Digest;

/// The many sRGB profiles in use differ from each other by up to so many levels of 255.
const SRGB_TOLERANCE: u8 = 2;

/// What reading a profile gave: the profile, or none if it is sRGB.
type Outcome = Result<Option<Arc<Profile>>, UnusableProfile>;

/// The last few profiles that were read. The pictures of a game mostly share one.
static PROFILES: LazyLock<Cache<Outcome>> = LazyLock::new(|| Cache::new(8));

/// A profile that is damaged, or that is for other channels than its picture has.
#[derive(Clone, Copy, Debug)]
pub struct UnusableProfile;

/// A colour space other than sRGB.
pub struct Profile {
    /// The ICC file, unless the picture describes its colours in another way.
    pub icc: Option<Vec<u8>>,
    pub digest: Digest,
    /// 1 for grey, 3 for RGB and 4 for CMYK.
    pub channels: u8,
    description: ColorProfile,
    /// From the profile's channels, with opacity unless they are inks, to RGB with the same.
    transform: Arc<Transform8BitExecutor>,
}

impl Profile {
    /// The profile in an ICC file, for a picture of so many channels; none if it is sRGB.
    pub(super) fn from_icc(icc: &[u8], channels: u8) -> Outcome {
        let digest = Digest::of(icc);
        remembered(digest.and(&[channels]), || {
            let description = ColorProfile::new_from_slice(icc).map_err(|_| UnusableProfile)?;
            // A picture that was made grey often keeps the RGB profile that it had.
            let channels = match (description.color_space, channels) {
                (DataColorSpace::Gray, 1) => 1,
                (DataColorSpace::Rgb, 1 | 3) => 3,
                (DataColorSpace::Cmyk, 4) => 4,
                _ => return Err(UnusableProfile),
            };
            Self::unless_srgb(description, channels, Some(icc.to_vec()), digest)
        })
    }

    /// An RGB profile that has no ICC file; none if it is sRGB.
    pub(super) fn described(description: ColorProfile, digest: Digest) -> Outcome {
        remembered(digest, || Self::unless_srgb(description, 3, None, digest))
    }

    fn unless_srgb(
        description: ColorProfile,
        channels: u8,
        icc: Option<Vec<u8>>,
        digest: Digest,
    ) -> Outcome {
        let (from, to) = match channels {
            1 => (Layout::GrayAlpha, Layout::Rgba),
            3 => (Layout::Rgba, Layout::Rgba),
            _ => (Layout::Rgba, Layout::Rgb),
        };
        let transform = description
            .create_transform_8bit(from, &ColorProfile::new_srgb(), to, options())
            .map_err(|_| UnusableProfile)?;
        let profile = Self {
            icc,
            digest,
            channels,
            description,
            transform,
        };
        Ok((!profile.is_srgb()).then(|| profile.into()))
    }

    pub fn is_cmyk(&self) -> bool {
        self.channels == 4
    }

    /// Whether it leaves a spread of colours as they are.
    fn is_srgb(&self) -> bool {
        const LEVELS: [u8; 4] = [40, 90, 150, 230];
        let greys = GrayImage::from_fn(256, 1, |level, _| [level as u8].into());
        let colours = RgbImage::from_fn(64, 1, |at, _| {
            let level = |shift: u32| LEVELS[(at >> shift) as usize % LEVELS.len()];
            [level(0), level(2), level(4)].into()
        });
        let is_unchanged = |pixels: DynamicImage| {
            let (before, after) = (pixels.to_rgb8(), self.to_srgb(pixels).into_rgb8());
            let mut pairs = before.iter().zip(after.iter());
            pairs.all(|(before, after)| before.abs_diff(*after) <= SRGB_TOLERANCE)
        };
        match self.channels {
            1 => is_unchanged(greys.into()),
            3 => is_unchanged(greys.into()) && is_unchanged(colours.into()),
            _ => false,
        }
    }

    /// The same pixels in 8-bit sRGB. Four inks come in the places of RGBA.
    pub(super) fn to_srgb(&self, samples: DynamicImage) -> DynamicImage {
        const SAME_SIZE: &str = "both pictures have as many pixels";
        let (width, height) = (samples.width(), samples.height());
        if self.is_cmyk() {
            let mut pixels = RgbImage::new(width, height);
            let converted = self.transform.transform(samples.as_bytes(), &mut pixels);
            converted.expect(SAME_SIZE);
            return pixels.into();
        }
        let has_alpha = samples.has_alpha();
        let is_deep = samples.color().bytes_per_pixel() > samples.color().channel_count();
        let deep_pixels = is_deep.then(|| self.deep_to_srgb(&samples).ok()).flatten();
        let pixels = deep_pixels.unwrap_or_else(|| {
            let samples = match self.channels {
                1 => samples.into_luma_alpha8().into_raw(),
                _ => samples.into_rgba8().into_raw(),
            };
            let mut pixels = RgbaImage::new(width, height);
            let converted = self.transform.transform(&samples, &mut pixels);
            converted.expect(SAME_SIZE);
            pixels.into()
        });
        if has_alpha {
            pixels.into_rgba8().into()
        } else {
            pixels.into_rgb8().into()
        }
    }

    /// Converts at 16 bits, since the shadows of a linear picture need more than 8.
    fn deep_to_srgb(&self, samples: &DynamicImage) -> Result<DynamicImage, CmsError> {
        let mut pixels = ImageBuffer::<Rgba<u16>, _>::new(samples.width(), samples.height());
        let (layout, samples) = match self.channels {
            1 => (Layout::GrayAlpha, samples.to_luma_alpha16().into_raw()),
            _ => (Layout::Rgba, samples.to_rgba16().into_raw()),
        };
        self.description
            .create_transform_16bit(layout, &ColorProfile::new_srgb(), Layout::Rgba, options())?
            .transform(&samples, &mut pixels)?;
        Ok(pixels.into())
    }
}

fn options() -> TransformOptions {
    TransformOptions {
        // A PDF reader goes by a profile's curves, so every other output does too.
        allow_use_cicp_transfer: false,
        ..TransformOptions::default()
    }
}

fn remembered(key: Digest, read: impl FnOnce() -> Outcome) -> Outcome {
    PROFILES.get(key).unwrap_or_else(|| {
        let outcome = read();
        PROFILES.put(key, outcome.clone(), 1);
        outcome
    })
}
