//! What a PNG file says about its colours, and pixels as a PNG file.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::sync::Arc;

use image::{DynamicImage, ImageBuffer, ImageFormat};
use moxcms::{Chromaticity, ColorPrimaries, ColorProfile, ToneReprCurve, curve_from_gamma};
use png::{ColorType, Info, ScaledFloat, SourceChromaticities};
use punchboard_base::digest::Digest;
use punchboard_base::files::Bytes;

use super::profile::{Profile, UnusableProfile};

/// Programs state a gamma of about 2.2 where they mean the curve of sRGB.
const SRGB_GAMMAS: RangeInclusive<f32> = 2.15..=2.25;

pub fn reader(bytes: &[u8]) -> Result<png::Reader<Cursor<&[u8]>>, png::DecodingError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    // Only expanding the rows shows that a palette is missing.
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.read_info()
}

/// Decodes all the rows. It gives the pixels if they are 8-bit colour, as paintings are.
pub fn samples(
    reader: &mut png::Reader<Cursor<&[u8]>>,
) -> Result<Option<DynamicImage>, png::DecodingError> {
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes)?;
    let (width, height) = (frame.width, frame.height);
    Ok(match (frame.bit_depth, frame.color_type) {
        (png::BitDepth::Eight, ColorType::Rgb) => {
            ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageRgb8)
        }
        (png::BitDepth::Eight, ColorType::Rgba) => {
            ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageRgba8)
        }
        _ => None,
    })
}

pub fn encode(pixels: &DynamicImage) -> Bytes {
    let mut bytes = Vec::new();
    pixels
        .write_to(Cursor::new(&mut bytes), ImageFormat::Png)
        .expect("any pixels fit a PNG in memory");
    bytes.into()
}

/// The profile that the chunks `iCCP`, `cICP`, `sRGB`, or `gAMA` and `cHRM` give; none for sRGB.
pub fn profile(info: &Info) -> Result<Option<Arc<Profile>>, UnusableProfile> {
    if let Some(icc) = &info.icc_profile {
        let is_grey = matches!(
            info.color_type,
            ColorType::Grayscale | ColorType::GrayscaleAlpha
        );
        return Profile::from_icc(icc, if is_grey { 1 } else { 3 });
    }
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    if let Some(codes) = info.coding_independent_code_points {
        let (primaries, curve) = (codes.color_primaries, codes.transfer_function);
        set_code_points(&mut profile, primaries, curve).map_err(|_| UnusableProfile)?;
        return Profile::described(profile, Digest::of(&[primaries, curve]));
    }
    if info.srgb.is_some() || (info.gama_chunk.is_none() && info.chrm_chunk.is_none()) {
        return Ok(None);
    }
    if let Some(chromaticities) = info.chrm_chunk {
        set_primaries(&mut profile, chromaticities);
    }
    let gamma = info.gama_chunk.map(|inverse| 1.0 / inverse.into_value());
    if let Some(gamma) = gamma.filter(|gamma| !SRGB_GAMMAS.contains(gamma)) {
        set_curve(&mut profile, curve_from_gamma(gamma));
    }
    let chunks = format!("{:?} {:?}", info.gama_chunk, info.chrm_chunk);
    Profile::described(profile, Digest::of(chunks.as_bytes()))
}

fn set_code_points(
    profile: &mut ColorProfile,
    primaries: u8,
    curve: u8,
) -> Result<(), moxcms::CmsError> {
    let primaries = moxcms::CicpColorPrimaries::try_from(primaries)?;
    // Screens and televisions all have this white.
    profile.update_rgb_colorimetry(moxcms::WHITE_POINT_D65, primaries.try_into()?);
    let curve = moxcms::TransferCharacteristics::try_from(curve)?;
    set_curve(profile, curve.try_into()?);
    Ok(())
}

fn set_primaries(profile: &mut ColorProfile, stated: SourceChromaticities) {
    let point = |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity {
        x: x.into_value(),
        y: y.into_value(),
    };
    let primaries = ColorPrimaries {
        red: point(stated.red),
        green: point(stated.green),
        blue: point(stated.blue),
    };
    profile.update_rgb_colorimetry(point(stated.white).to_xyyb(), primaries);
}

fn set_curve(profile: &mut ColorProfile, curve: ToneReprCurve) {
    profile.red_trc = Some(curve.clone());
    profile.green_trc = Some(curve.clone());
    profile.blue_trc = Some(curve);
}
