//! The inks that a CMYK picture has in the files for a print shop.

use super::samples::{CMYK, PRESS_PROFILE, YCCK, with_profile};
use super::*;

const CYAN_INK: [u8; 4] = [255, 0, 0, 0];
const IMAGE: &str =
    r#"<image href="a.jpg" x="-4" y="-4" width="68" height="48" preserveAspectRatio="none"/>"#;

/// The inks of every pixel of the only picture in a shop's file.
fn inks(work: &WorkFolder, args: &str) -> Vec<[u8; 4]> {
    export(work, &format!("shop {args}"));
    let pdf = work.pdf("out/shop/card.pdf");
    let [image] = pdf.streams("Image")[..] else {
        panic!("there is not exactly one picture");
    };
    let mut stream = image.clone();
    // lopdf inflates any stream but a picture.
    stream.dict.remove(b"Subtype");
    stream
        .decompressed_content()
        .unwrap()
        .as_chunks()
        .0
        .to_vec()
}

fn share(inks: &[[u8; 4]], wanted: [u8; 4]) -> f64 {
    let alike = inks.iter().filter(|inks| is_like(**inks, wanted, 2));
    alike.count() as f64 / inks.len() as f64
}

#[test]
fn a_cmyk_picture_keeps_its_inks() {
    for file in [CMYK, YCCK, &with_profile(CMYK, PRESS_PROFILE)] {
        let work = card(IMAGE);
        work.write("a.jpg", file);
        for (preset, _) in SHOPS {
            let inks = inks(&work, &format!("--preset {preset}"));
            assert_eq!(
                [CYAN_INK, [0; 4]].map(|ink| share(&inks, ink)),
                [0.25, 0.75]
            );
        }
    }
}

#[test]
fn flattening_keeps_the_inks_that_nothing_covers() {
    let tint = r#"<rect x="40" y="25" width="10" height="10" opacity="0.5"/>"#;
    let work = card(&format!("{IMAGE}{tint}"));
    work.write("a.jpg", CMYK);
    let inks = inks(&work, "--preset drivethrucards");
    assert!(inks.len() > 100_000, "the face is flattened");
    assert!((0.21..0.26).contains(&share(&inks, CYAN_INK)));
    let tinted = inks.iter().filter(|inks| inks[1] > 40).count();
    assert!((0.025..0.04).contains(&(tinted as f64 / inks.len() as f64)));
}

#[test]
fn own_inks_are_held_to_the_limit() {
    // Without Adobe's marker the samples are not inverted, so the white is four solid inks.
    let mut file = CMYK.to_vec();
    let at = file.windows(5).position(|five| five == b"Adobe").unwrap();
    file[at - 3] = 0xFE;
    let work = card(IMAGE);
    work.write("a.jpg", file);
    let total = |inks: &[u8; 4]| inks.map(f64::from).iter().sum::<f64>() / 2.55;
    let inks = inks(&work, "--preset drivethrucards");
    let most = inks.iter().map(total).fold(0.0, f64::max);
    assert!((235.0..=240.0).contains(&most), "{most}");
}
