//! What fills the bleed, in pictures and in PDFs alike.

use super::{export, hue, picture, piece};
use crate::support::WorkFolder;

const HALVES: &str = r##"<rect width="20" height="20" fill="#c22"/><rect x="10" width="10" height="20" fill="#24b"/>"##;

/// The hues at points that are measured from the page's corner, and whether the edge was said to be
/// extended.
fn seen<const N: usize>(work: &WorkFolder, points: [(f64, f64); N]) -> (String, bool) {
    work.write(
        "png.toml",
        "format = 1\nname = 'P'\nbleed = '3mm'\ndpi = 254",
    );
    work.write("shop.toml", "format = 1\nname = 'S'\nbleed = '3mm'\n[shop]\nstandard = 'PDF/X-4'\nfirst = 'front'\nink_limit = 300");
    let codes = export(work, "--to png --preset png.toml");
    assert_eq!(codes, export(work, "--to shop --preset shop.toml"));
    let (png, page) = (
        picture(work, "out/png/piece/piece-front.png"),
        work.pdf("out/shop/piece.pdf").render(1, 10.0),
    );
    let hues =
        String::from_iter(points.map(|(x, y)| hue(&png[((x * 10.0) as u32, (y * 10.0) as u32)].0)));
    assert_eq!(
        hues,
        String::from_iter(points.map(|(x, y)| hue(&page.at(x, y)))),
        "the PDF differs from the PNG"
    );
    (hues, codes == ["bleed"])
}

#[test]
fn the_edge_runs_on_and_the_art_keeps_its_size() {
    let dot = r#"<circle cx="5" cy="5" r="2" fill="white"/>"#;
    let work = piece("size = '20mm'", &format!("{HALVES}{dot}"));
    let rim = [
        (0.1, 0.1),
        (12.8, 0.1),
        (13.2, 25.8),
        (25.8, 13.0),
        (2.95, 13.0),
        (3.05, 13.0),
    ];
    assert_eq!(seen(&work, rim), ("rrbbrr".into(), true));
    assert_eq!(
        seen(&work, [(5.8, 8.0), (6.2, 8.0), (9.8, 8.0), (10.2, 8.0)]).0,
        "rwwr"
    );
}

#[test]
fn drawn_bleed_is_kept_and_a_short_one_is_continued() {
    let behind = |by: f64| {
        format!(
            r##"<path d="M-{by} -{by}H{0}V{0}H-{by}Z" fill="#2a4"/>{HALVES}"##,
            20.0 + by
        )
    };
    let points = [(0.1, 13.0), (2.5, 13.0), (3.5, 13.0)];
    assert_eq!(
        seen(&piece("size = '20mm'", &behind(3.0)), points),
        ("ggr".into(), false)
    );
    assert_eq!(
        seen(&piece("size = '20mm'", &behind(1.0)), points),
        ("ggr".into(), true)
    );
}

#[test]
fn a_white_backdrop_is_no_bleed_and_a_white_piece_needs_none() {
    let backdrop = r#"<rect x="-5" y="-5" width="30" height="30" fill="white"/>"#;
    let points = [(0.1, 13.0), (25.8, 13.0)];
    assert_eq!(
        seen(
            &piece("size = '20mm'", &format!("{backdrop}{HALVES}")),
            points
        ),
        ("rb".into(), true)
    );
    assert_eq!(
        seen(
            &piece("size = '20mm'", r#"<circle cx="10" cy="10" r="5"/>"#),
            points
        ),
        ("ww".into(), false)
    );
}

#[test]
fn round_hexagonal_and_folded_pieces_have_no_white_rim() {
    let disc = format!(
        r#"<clipPath id="c"><circle cx="10" cy="10" r="10"/></clipPath><g clip-path="url(#c)">{HALVES}</g>"#
    );
    let around = [(4.0, 4.0), (5.8, 5.8), (22.0, 22.0), (25.8, 13.0)];
    assert_eq!(
        seen(&piece("size = '20mm'\nshape = 'circle'", &disc), around),
        ("rrbb".into(), true)
    );

    let hex = piece(
        "size = '20mm'\nshape = 'hex'",
        r##"<path d="M10 0 20 5.774V17.32L10 23.094 0 17.32V5.774Z" fill="#c22"/>"##,
    );
    hex.edit("piece.svg", "0 0 20 20", "0 0 20 23.094");
    assert_eq!(
        seen(&hex, [(6.0, 5.0), (13.0, 0.2), (20.0, 24.0), (0.2, 14.0)]),
        ("rrrr".into(), true)
    );

    let net = piece(
        "net = { use = 'triptych', width = '20mm', height = '20mm' }",
        HALVES,
    );
    assert_eq!(
        seen(&net, [(0.1, 0.1), (0.1, 23.0), (25.8, 43.0), (25.8, 65.8)]),
        ("rrbb".into(), true)
    );
}
