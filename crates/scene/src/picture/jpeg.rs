//! What a JPEG file says about its pixels, and whether they decode.

use std::ops::Range;

use image::metadata::Orientation;
use punchboard_base::files::Bytes;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::{DecoderOptions, JpegScale};

const START_OF_IMAGE: &[u8] = b"\xFF\xD8";
const END_OF_IMAGE: &[u8] = b"\xFF\xD9";
const START_OF_SCAN: u8 = 0xDA;
const EXIF: u8 = 0xE1;
const ADOBE: u8 = 0xEE;
/// The bytes of a segment's marker and length.
const SEGMENT_HEAD: usize = 4;

pub struct Header {
    pub size: (u32, u32),
    pub channels: u8,
    /// Whether 0 is solid ink, as in Adobe's CMYK files.
    pub is_inverted: bool,
    pub orientation: Orientation,
    pub icc: Option<Vec<u8>>,
}

impl Header {
    /// The error says what is wrong with the file.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let (mut frame, mut is_adobe, mut header_end) = (None, false, 0);
        let mut orientation = Orientation::NoTransforms;
        for (marker, range) in segments(bytes) {
            header_end = range.end;
            match (marker, &bytes[range][SEGMENT_HEAD..]) {
                // PDF reads only these frames: 8 bits, Huffman-coded, sequential or progressive.
                (0xC0..=0xC2, &[8, h0, h1, w0, w1, channels @ (1 | 3 | 4), ..]) => {
                    let [width, height] = [[w0, w1], [h0, h1]].map(u16::from_be_bytes);
                    frame = Some(((width.into(), height.into()), channels));
                }
                (0xC9..=0xCB, _) => {
                    return Err("it uses arithmetic coding, which PDF does not allow".into());
                }
                (EXIF, [b'E', b'x', b'i', b'f', 0, 0, exif @ ..]) => {
                    orientation = Orientation::from_exif_chunk(exif).unwrap_or(orientation);
                }
                (ADOBE, data) => is_adobe |= data.starts_with(b"Adobe"),
                _ => {}
            }
        }
        let Some((size @ (1.., 1..), channels)) = frame else {
            return Err("it is no ordinary 8-bit JPEG".into());
        };
        if memchr::memmem::rfind(&bytes[header_end..], END_OF_IMAGE).is_none() {
            return Err("the file is cut short".into());
        }
        let mut decoder = decoder(bytes, ColorSpace::Luma);
        decoder.decode_headers().map_err(damage)?;
        Ok(Self {
            size,
            channels,
            is_inverted: is_adobe && channels == 4,
            orientation,
            icc: decoder.icc_profile(),
        })
    }
}

/// Decodes all of the file's data. It saves time and memory by working out only a small picture,
/// and where it can, brightness alone.
pub fn check(bytes: &[u8], channels: u8) -> Result<(), String> {
    let mut header = decoder(bytes, ColorSpace::Luma);
    header.decode_headers().map_err(damage)?;
    let output = match header.input_colorspace() {
        Some(ColorSpace::YCbCr | ColorSpace::Luma) => ColorSpace::Luma,
        _ if channels == 4 => ColorSpace::CMYK,
        _ => ColorSpace::RGB,
    };
    let mut decoder = decoder(bytes, output);
    decoder.set_options(decoder.options().jpeg_set_scale(JpegScale::Eighth));
    decoder.decode().map(drop).map_err(damage)
}

/// Whether the samples are red, green and blue themselves, which resvg does not draw.
pub fn stores_rgb(bytes: &[u8]) -> bool {
    let mut header = decoder(bytes, ColorSpace::RGB);
    header.decode_headers().is_ok() && header.input_colorspace() == Some(ColorSpace::RGB)
}

/// The samples of a CMYK or YCCK file as four inks, where 255 is solid.
pub fn inks(bytes: &[u8], is_inverted: bool) -> Option<Vec<u8>> {
    let mut inks = decoder(bytes, ColorSpace::CMYK).decode().ok()?;
    if is_inverted {
        inks.iter_mut().for_each(|ink| *ink = !*ink);
    }
    Some(inks)
}

/// A decoder that fails on damaged data, where a lenient one would paint grey.
fn decoder(bytes: &[u8], output: ColorSpace) -> JpegDecoder<ZCursor<&[u8]>> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(output);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}

fn damage(error: zune_jpeg::errors::DecodeErrors) -> String {
    let detail = error.to_string();
    let detail = detail.trim().trim_matches('"');
    format!("its data is damaged ({detail})")
}

/// The file without the harmless padding that some programs leave between its segments.
pub fn without_stray_bytes(bytes: Bytes) -> Bytes {
    let ranges: Vec<_> = segments(&bytes).map(|(_, range)| range).collect();
    let header_end = ranges.last().map_or(0, |range| range.end);
    let used: usize = ranges.iter().map(Range::len).sum();
    if START_OF_IMAGE.len() + used >= header_end {
        return bytes;
    }
    let mut parts = vec![START_OF_IMAGE];
    parts.extend(ranges.into_iter().map(|range| &bytes[range]));
    parts.push(&bytes[header_end..]);
    parts.concat().into()
}

/// The file with its EXIF data blanked, so that no viewer turns it.
pub fn without_exif(bytes: &[u8]) -> Vec<u8> {
    let mut blanked = bytes.to_vec();
    for (_, range) in segments(bytes).filter(|(marker, _)| *marker == EXIF) {
        blanked[range][SEGMENT_HEAD..].fill(0);
    }
    blanked
}

/// The marker and the bytes of each segment, up to and with the header of the first scan.
fn segments(bytes: &[u8]) -> impl Iterator<Item = (u8, Range<usize>)> {
    let mut next = Some(START_OF_IMAGE.len());
    std::iter::from_fn(move || {
        let from = next?;
        let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 0xFF);
        let start = from + bytes.get(from..)?.windows(2).position(is_marker)?;
        let &[_, marker, high, low] = bytes.get(start..)?.first_chunk()?;
        let end = start + 2 + usize::from(u16::from_be_bytes([high, low])).max(2);
        if end > bytes.len() {
            return None;
        }
        next = (marker != START_OF_SCAN).then_some(end);
        Some((marker, start..end))
    })
}
