//! Picture files of many kinds. Each is white, with a top left quarter of one colour.

use std::borrow::Cow;
use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage};
use moxcms::ColorProfile;
use png::{BitDepth, ColorType};

use super::{RED, Rgb, WHITE};

pub const CMYK: &[u8] = include_bytes!("../../images/cmyk.jpg");
pub const YCCK: &[u8] = include_bytes!("../../images/ycck.jpg");
pub const PROGRESSIVE: &[u8] = include_bytes!("../../images/progressive.jpg");
pub const RESTARTS: &[u8] = include_bytes!("../../images/restarts.jpg");
pub const RGB_JPEG: &[u8] = include_bytes!("../../images/rgb.jpg");
pub const INTERLACED: &[u8] = include_bytes!("../../images/interlaced.png");
pub const PRESS_PROFILE: &[u8] = include_bytes!("../../../profiles/ISOcoated_v2_300_bas.icc");

/// [`RED`] in Adobe RGB and in Display P3.
pub const ADOBE_RED: Rgb = [173, 62, 45];
pub const P3_RED: Rgb = [185, 72, 51];
/// Solid cyan ink on coated paper.
pub const CYAN: Rgb = [0, 158, 228];
/// EXIF data that asks for half a turn.
pub const HALF_TURN: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x03\0\0\0\0\0\0";

const SIDE: u32 = 32;

pub fn flag(colour: Rgb) -> DynamicImage {
    sized_flag(SIDE, SIDE, colour)
}

pub fn sized_flag(width: u32, height: u32, colour: Rgb) -> DynamicImage {
    let paint = |x, y| {
        let is_coloured = x < width / 2 && y < height / 2;
        image::Rgb(if is_coloured { colour } else { WHITE })
    };
    RgbImage::from_fn(width, height, paint).into()
}

pub fn adobe_rgb() -> Vec<u8> {
    ColorProfile::new_adobe_rgb().encode().unwrap()
}

pub fn jpeg(pixels: &DynamicImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, 98);
    pixels.write_with_encoder(encoder).unwrap();
    bytes
}

/// A JPEG with one more segment at its start.
pub fn with_segment(jpeg: &[u8], marker: u8, data: &[u8]) -> Vec<u8> {
    let length = (data.len() as u16 + 2).to_be_bytes();
    [&jpeg[..2], &[0xFF, marker], &length, data, &jpeg[2..]].concat()
}

/// A JPEG with a profile, in as many segments as that takes.
pub fn with_profile(jpeg: &[u8], icc: &[u8]) -> Vec<u8> {
    let parts: Vec<_> = icc.chunks(65_000).collect();
    let mut tagged = jpeg.to_vec();
    for (at, part) in parts.iter().enumerate().rev() {
        let place = [at as u8 + 1, parts.len() as u8];
        let data = [b"ICC_PROFILE\0", &place[..], part].concat();
        tagged = with_segment(&tagged, 0xE2, &data);
    }
    tagged
}

pub fn png(pixels: &DynamicImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let file = Cursor::new(&mut bytes);
    pixels.write_to(file, ImageFormat::Png).unwrap();
    bytes
}

pub fn webp_with_profile(pixels: &DynamicImage, icc: Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut bytes);
    encoder.set_icc_profile(icc).unwrap();
    pixels.write_with_encoder(encoder).unwrap();
    bytes
}

/// A PNG of these samples, with whatever `describe` says about them and these further chunks.
pub fn described_png(
    samples: &[u8],
    describe: impl FnOnce(&mut png::Info),
    chunks: &[(&[u8; 4], &[u8])],
) -> Vec<u8> {
    let mut info = png::Info::with_size(SIDE, SIDE);
    (info.color_type, info.bit_depth) = (ColorType::Rgb, BitDepth::Eight);
    describe(&mut info);
    let mut bytes = Vec::new();
    let encoder = png::Encoder::with_info(&mut bytes, info).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (name, data) in chunks {
        let kind = png::chunk::ChunkType(**name);
        writer.write_chunk(kind, data).unwrap();
    }
    writer.write_image_data(samples).unwrap();
    writer.finish().unwrap();
    bytes
}

pub fn png_with_chunks(colour: Rgb, chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    described_png(flag(colour).as_bytes(), |_| {}, chunks)
}

/// A PNG of one bit to a pixel.
pub fn palette_png(colour: Rgb, icc: Option<Vec<u8>>) -> Vec<u8> {
    let rows = [[0xFF, 0xFF, 0, 0].repeat(16), [0; 4].repeat(16)].concat();
    let describe = |info: &mut png::Info| {
        (info.color_type, info.bit_depth) = (ColorType::Indexed, BitDepth::One);
        info.palette = Some([WHITE, colour].concat().into());
        info.icc_profile = icc.map(Cow::Owned);
    };
    described_png(&rows, describe, &[])
}

/// A PNG of 16 bits of linear light, whose colour is a grey of this level.
pub fn linear_png(level: u16) -> Vec<u8> {
    let marks = flag(RED).into_rgb8();
    let levels = marks.pixels().map(|mark| match mark.0 {
        WHITE => u16::MAX,
        _ => level,
    });
    let samples: Vec<_> = levels.flat_map(u16::to_be_bytes).collect();
    let describe = |info: &mut png::Info| {
        (info.color_type, info.bit_depth) = (ColorType::Grayscale, BitDepth::Sixteen);
    };
    described_png(&samples, describe, &[(b"gAMA", &numbers(&[1.0]))])
}

/// Numbers as PNG chunks hold them.
pub fn numbers(numbers: &[f64]) -> Vec<u8> {
    let fixed = |number: &f64| ((number * 1e5).round() as u32).to_be_bytes();
    numbers.iter().flat_map(fixed).collect()
}
