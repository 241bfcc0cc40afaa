//! A picture is drawn, or is an error that names its file.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::samples::*;
use super::*;

const IMAGE: &str = r#"<image href="art/a.pic" x="10" y="10" width="4" height="4"/>"#;

/// A JPEG with detail all over, and so with much data after its header.
fn noisy_jpeg() -> Vec<u8> {
    let noise = |x: u32, y: u32| image::Rgb([(x * y * 37) as u8, (x * 91) as u8, (y * 53) as u8]);
    jpeg(&image::RgbImage::from_fn(64, 64, noise).into())
}

#[test]
fn damage_inside_a_file_is_an_error_in_every_command() {
    let whole = noisy_jpeg();
    let middle = whole.len() / 2;
    let with_gap = [&whole[..middle], &whole[whole.len() - 2..]].concat();
    let with_marker = [&whole[..middle], b"\xFF\xC4\0\x09garbage", &whole[middle..]].concat();
    let mut flipped_png = png(&flag(RED));
    flipped_png[60] ^= 0x55;
    for file in [with_gap, with_marker, flipped_png] {
        let work = card(IMAGE);
        work.write("art/a.pic", file);
        let exports = ["png", "svg", "tts", "shop"].map(|to| format!("export --to {to}"));
        for command in ["check", "build"]
            .into_iter()
            .chain(exports.each_ref().map(|e| &**e))
        {
            let complaints = work.run(&format!("{command} --json")).complaints();
            assert!(
                complaints.contains("art/a.pic cannot be read"),
                "{complaints}"
            );
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_jpeg_that_check_accepts_is_drawn(
        kind in 0..5usize,
        place in any::<prop::sample::Index>(),
        byte in any::<u8>(),
    ) {
        let tagged = with_profile(PROGRESSIVE, &adobe_rgb());
        let mut file = [PROGRESSIVE, RESTARTS, CMYK, YCCK, &tagged][kind].to_vec();
        *place.get_mut(&mut file) = byte;
        let behind = swatch(10.0, 10.0, [1, 254, 1]);
        let work = card(&(behind + &IMAGE.replace("/>", r#" preserveAspectRatio="none"/>"#)));
        work.write("art/a.pic", file);
        let checked = work.run("check --json");
        if checked.status == 0 {
            prop_assert_ne!(in_png(&work).at(12.0, 12.0), [1, 254, 1]);
        } else {
            prop_assert!(checked.complaints().contains("art/a.pic"));
        }
    }
}
