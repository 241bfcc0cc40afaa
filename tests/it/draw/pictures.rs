//! Linked and embedded pictures.

use std::io::Cursor;

use base64::Engine;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::{Printed, assert_near, card};
use crate::support::svg;

/// 400 x 200 pixels: red in the top left quarter, and otherwise blue of this opacity.
fn flag(format: ImageFormat, opacity: u8) -> Vec<u8> {
    let paint = |x, y| {
        if x < 200 && y < 100 {
            Rgba([255, 0, 0, 255])
        } else {
            Rgba([0, 0, 255, opacity])
        }
    };
    let pixels = DynamicImage::from(RgbaImage::from_fn(400, 200, paint));
    let mut bytes = Vec::new();
    let pixels = if opacity == 255 {
        pixels.into_rgb8().into()
    } else {
        pixels
    };
    pixels.write_to(Cursor::new(&mut bytes), format).unwrap();
    bytes
}

fn framed(name: &str, bytes: &[u8], attributes: &str) -> Printed {
    let work = card(
        &format!(r#"<image href="{name}" x="10" y="10" width="20" height="20" {attributes}/>"#),
        "",
    );
    work.write("art/a b.pic", bytes);
    Printed::of(&work, "")
}

#[test]
fn every_format_fits_its_frame() {
    for format in [
        ImageFormat::Png,
        ImageFormat::Jpeg,
        ImageFormat::Gif,
        ImageFormat::WebP,
    ] {
        assert_near(
            framed("art/a%20b.pic", &flag(format, 255), "").red(),
            [10.0, 15.0, 20.0, 20.0],
        );
    }
    let drawing = svg(
        4.0,
        2.0,
        r#"<rect x="-9" width="11" height="1" fill="red"/>"#,
    );
    assert_near(
        framed("art/a b.pic", drawing.as_bytes(), "").red(),
        [10.0, 15.0, 20.0, 20.0],
    );
}

#[test]
fn an_embedded_picture_fills_its_frame_and_keeps_its_opacity() {
    let data = base64::engine::general_purpose::STANDARD.encode(flag(ImageFormat::Png, 128));
    let printed = framed(
        &format!("data:image/png;base64,\n{data}"),
        b"",
        r#"preserveAspectRatio="xMidYMid slice""#,
    );
    assert_near(printed.red(), [10.0, 10.0, 20.0, 20.0]);
    assert!(printed.piece.at(25.0, 25.0)[0].abs_diff(127) < 3);
    assert_eq!(printed.piece.at(35.0, 25.0), [255; 3]);
}

#[test]
fn a_jpeg_follows_its_exif_turn_and_is_embedded_once_as_it_is() {
    let corners = [
        (1, [10., 15.]),
        (2, [20., 15.]),
        (3, [20., 20.]),
        (4, [10., 20.]),
    ];
    let turned = [
        (5, [15., 10.]),
        (6, [20., 10.]),
        (7, [20., 20.]),
        (8, [15., 20.]),
    ];
    for (turn, corner) in corners.into_iter().chain(turned) {
        let mut jpeg = flag(ImageFormat::Jpeg, 255);
        let exif = b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        jpeg.splice(2..2, exif.iter().copied().chain([turn, 0, 0, 0, 0, 0, 0]));
        let printed = framed("art/a b.pic", &jpeg, "");
        let [left, top, ..] = printed.red();
        assert_near([left, top], corner);
        assert!(matches!(printed.pdf.streams("Image")[..], [only] if only.content == jpeg));
    }
}

#[test]
fn a_filter_sees_the_picture() {
    let work = card(
        r#"<filter id="f"><feOffset dx="1"/></filter><image href="a.png" x="10" y="10" width="20" filter="url(#f)"/>"#,
        "",
    );
    work.write("a.png", flag(ImageFormat::Png, 255));
    assert_near(Printed::of(&work, "").red(), [11.0, 10.0, 21.0, 15.0]);
}

#[test]
fn a_piece_can_show_another_but_not_itself() {
    let disc = "[components.disc]\nshape = 'circle'\nsize = '10mm'\ntemplate = 'disc.svg'";
    let work = card(
        r#"<image href="piece:disc" x="20" y="10" width="20" height="20"/>"#,
        disc,
    );
    work.write(
        "disc.svg",
        svg(
            10.0,
            10.0,
            r#"<rect x="-3" y="-3" width="16" height="16" fill="red"/>"#,
        ),
    );
    let printed = Printed::of(&work, "--only card");
    assert_near(printed.red(), [20.0, 10.0, 40.0, 30.0]);
    assert_eq!(printed.piece.at(21.0, 11.0), [255; 3]);

    assert_eq!(
        work.run("check --json --set components.disc.size=0mm")
            .codes(),
        ["bad-value"]
    );
    work.edit("card.svg", "piece:disc", "piece:card");
    assert_eq!(work.run("check --json").codes(), ["limit"]);
}

#[test]
fn a_damaged_picture_is_an_error() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let (work, whole) = (
            card(r#"<image href="a.pic" width="20" height="20"/>"#, ""),
            flag(format, 255),
        );
        work.write("a.pic", &whole[..whole.len() * 3 / 4]);
        assert_eq!(work.run("check --json").codes(), ["syntax"]);
    }
}

#[test]
fn a_picture_under_200_dpi_gets_a_warning() {
    for (width, codes) in [(50.8, &[][..]), (52.0, &["low-resolution"])] {
        let work = card(&format!(r#"<image href="a.png" width="{width}"/>"#), "");
        work.write("a.png", flag(ImageFormat::Png, 255));
        assert_eq!(work.run("check --json").ok().codes(), codes);
    }
}
