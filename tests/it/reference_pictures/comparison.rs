//! When a picture counts as the same as its reference.

use image::{Rgb, RgbImage};

use super::render::Document;
use crate::support::{WorkFolder, svg};

/// A reference has each channel rounded to a multiple of this, which halves its file's size.
const STEP: u8 = 17;
/// How far a channel may be from its reference: that rounding, and a little for another processor's
/// arithmetic.
const TOLERANCE: u8 = STEP / 2 + 3;
/// How many channels in a whole picture may be further off.
const STRAY_CHANNELS: usize = 6;

/// A picture as it is stored.
pub fn as_reference(picture: &RgbImage) -> RgbImage {
    let mut reference = picture.clone();
    for channel in reference.iter_mut() {
        *channel = channel.saturating_add(STEP / 2) / STEP * STEP;
    }
    reference
}

pub fn matches(reference: &RgbImage, picture: &RgbImage) -> bool {
    if reference.dimensions() != picture.dimensions() {
        return false;
    }
    // Most of a page is plain paper, and skipping equal stretches saves seconds in a debug build.
    let stretches = reference
        .chunks(64)
        .zip(picture.chunks(64))
        .filter(|(old, new)| old != new);
    let strays = |(old, new): (&[u8], &[u8])| {
        old.iter()
            .zip(new)
            .filter(|(old, new)| old.abs_diff(**new) > TOLERANCE)
            .count()
    };
    stretches.map(strays).sum::<usize>() <= STRAY_CHANNELS
}

/// A pale copy of the picture, with the pixels that differ from the reference in red.
pub fn difference(reference: &RgbImage, picture: &RgbImage) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let new = picture.get_pixel(x, y);
        let is_near =
            |old: &Rgb<u8>| (0..3).all(|channel| old[channel].abs_diff(new[channel]) <= TOLERANCE);
        if reference.get_pixel_checked(x, y).is_some_and(is_near) {
            Rgb([192 + new[1] / 4; 3])
        } else {
            Rgb([255, 0, 0])
        }
    })
}

#[test]
fn a_small_change_is_noticed_and_a_rounding_error_is_not() {
    let art = "<circle cx='30' cy='30' r='12' fill='#3366aa'/>\
        <text x='8' y='60' font-size='3'>Draw 3 cards.</text>";
    let face = |art: &str| {
        let tables = "[components.card]\nsize = 'poker'\ntemplate = 'card.svg'\n";
        let (kit, placements) =
            WorkFolder::game(tables, &[("card.svg", &svg(63.5, 88.9, art))]).build("");
        Document::new(kit.bytes)
            .contact_sheets(&placements, 1)
            .remove("card")
            .unwrap()
    };
    let reference = as_reference(&face(art));
    assert!(matches(
        &reference,
        &face(&art.replace("y='60'", "y='60.001'"))
    ));
    for (from, to) in [
        ("y='60'", "y='60.1'"),
        ("Draw 3", "Draw 8"),
        ("#3366aa", "#3366b4"),
    ] {
        assert!(
            !matches(&reference, &face(&art.replace(from, to))),
            "{from} to {to}"
        );
    }
}
