//! Every kind of picture file shows its colours in every output.

use moxcms::ColorProfile;

use super::samples::*;
use super::*;

/// A file's name and bytes, and the colour that its top left quarter is to have.
type Sample = (&'static str, Vec<u8>, Rgb);

/// Shows the samples in a grid, each beside its colour, and compares the two in each output.
fn assert_shown(samples: &[Sample], outputs: fn(&WorkFolder) -> Vec<(&'static str, Picture)>) {
    let corner = |at: usize| (2.0 + 14.0 * (at % 4) as f64, 2.0 + 9.0 * (at / 4) as f64);
    let mut body = String::new();
    for (at, (name, _, colour)) in samples.iter().enumerate() {
        let (x, y) = corner(at);
        let frame = format!(r#"x="{x}" y="{y}" width="8" height="8" preserveAspectRatio="none""#);
        body += &format!("<image href=\"{name}\" {frame}/>\n");
        body += &swatch(x + 9.0, y, *colour);
    }
    let work = card(&body);
    for (name, bytes, _) in samples {
        work.write(name, bytes);
    }
    let codes = work.run("check --json").ok().codes();
    assert!(
        codes.iter().all(|code| code == "low-resolution"),
        "{codes:?}"
    );
    for (output, picture) in outputs(&work) {
        for (at, (name, ..)) in samples.iter().enumerate() {
            let ((x, y), what) = (corner(at), format!("{name} in {output}"));
            let expected = picture.at(x + 11.0, y + 2.0);
            assert_like(picture.at(x + 2.0, y + 2.0), expected, &what);
            assert_like(picture.at(x + 6.0, y + 6.0), WHITE, &what);
        }
    }
}

#[test]
fn every_way_of_storing_pixels_is_drawn() {
    let (red, grey) = (flag(RED), flag([90; 3]));
    let exif = [b"Exif\0\0", HALF_TURN].concat();
    let turned_jpeg = with_segment(&jpeg(&red.rotate180()), 0xE1, &exif);
    let turned_png = described_png(red.rotate180().as_bytes(), |_| {}, &[(b"eXIf", HALF_TURN)]);
    let mut padded = with_segment(&jpeg(&red), 0xFE, b"note");
    padded.splice(10..10, [0; 9]);
    padded.splice(padded.len() - 2..padded.len() - 2, [0; 20]);
    padded.extend(b"a camera's own data");
    let samples = [
        ("progressive.jpg", PROGRESSIVE.to_vec(), RED),
        ("restarts.jpg", RESTARTS.to_vec(), RED),
        ("rgb.jpg", RGB_JPEG.to_vec(), RED),
        ("grey.jpg", jpeg(&grey.to_luma8().into()), [90; 3]),
        ("wide.jpg", jpeg(&sized_flag(16_400, 16, RED)), RED),
        ("turned.jpg", turned_jpeg, RED),
        ("padded.jpg", padded, RED),
        ("interlaced.png", INTERLACED.to_vec(), RED),
        ("palette.png", palette_png(RED, None), RED),
        ("deep.png", png(&red.to_rgba16().into()), RED),
        ("grey.png", png(&grey.to_luma_alpha8().into()), [90; 3]),
        ("turned.png", turned_png, RED),
    ];
    assert_shown(&samples, in_every_output);
}

#[test]
fn every_way_of_stating_colours_is_followed() {
    let adobe = flag(ADOBE_RED);
    let linear_grey = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    let linear_rgb = ColorProfile::new_aces_cg_linear().encode().unwrap();
    let grey = jpeg(&flag([55; 3]).to_luma8().into());
    let with_alpha = |info: &mut png::Info| {
        info.color_type = png::ColorType::Rgba;
        info.icc_profile = Some(adobe_rgb().into());
    };
    let adobe_primaries = numbers(&[0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06]);
    let gamma = |gamma: f64| numbers(&[1.0 / gamma]);
    let primaries = [(b"cHRM", &adobe_primaries[..]), (b"gAMA", &gamma(2.2))];
    let overruled = [(b"sRGB", &[0][..]), (b"gAMA", &gamma(1.0))];
    let samples = [
        ("adobe.jpg", with_profile(&jpeg(&adobe), &adobe_rgb()), RED),
        ("grey.jpg", with_profile(&grey, &linear_grey), [128; 3]),
        ("greyed.jpg", with_profile(&grey, &linear_rgb), [128; 3]),
        ("adobe.webp", webp_with_profile(&adobe, adobe_rgb()), RED),
        (
            "palette.png",
            palette_png(ADOBE_RED, Some(adobe_rgb())),
            RED,
        ),
        (
            "alpha.png",
            described_png(&adobe.to_rgba8(), with_alpha, &[]),
            RED,
        ),
        ("chrm.png", png_with_chunks(ADOBE_RED, &primaries), RED),
        (
            "cicp.png",
            png_with_chunks(P3_RED, &[(b"cICP", &[12, 13, 0, 1])]),
            RED,
        ),
        (
            "gama.png",
            png_with_chunks([55; 3], &[(b"gAMA", &gamma(1.0))]),
            [128; 3],
        ),
        ("srgb.png", png_with_chunks(RED, &overruled), RED),
        ("linear.png", linear_png(2080), [50; 3]),
    ];
    assert_shown(&samples, in_every_output);
}

#[test]
fn cmyk_shows_as_it_prints() {
    let samples = [
        ("cmyk.jpg", CMYK.to_vec(), CYAN),
        ("ycck.jpg", YCCK.to_vec(), CYAN),
        ("tagged.jpg", with_profile(YCCK, PRESS_PROFILE), CYAN),
    ];
    assert_shown(&samples, in_rgb_outputs);
}

#[test]
fn a_profile_is_followed_under_filters_masks_and_patterns_and_in_linked_art() {
    let image = r#"<image href="a.jpg" width="10" height="10"/>"#;
    let work = card(&format!(
        r#"<filter id="f"><feOffset/></filter>
        <filter id="i" x="0" y="0" width="1" height="1"><feImage href="a.jpg"/></filter>
        <mask id="m"><rect width="10" height="10" fill="white"/></mask>
        <pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse">{image}</pattern>
        <g transform="translate(0 10)" filter="url(#f)">{image}</g>
        <g transform="translate(10 10)" mask="url(#m)">{image}</g>
        <rect x="20" y="10" width="10" height="10" fill="url(#p)"/>
        <image href="linked.svg" x="30" y="10" width="10" height="10"/>
        <rect x="40" y="10" width="10" height="10" filter="url(#i)"/>{}"#,
        swatch(10.0, 30.0, RED)
    ));
    work.write("a.jpg", with_profile(&jpeg(&flag(ADOBE_RED)), &adobe_rgb()));
    work.write("linked.svg", svg(10.0, 10.0, image));
    for (output, picture) in in_every_output(&work) {
        for x in [2.5, 12.5, 22.5, 32.5, 42.5] {
            let what = format!("{x} in {output}");
            assert_like(picture.at(x, 12.5), picture.at(12.0, 32.0), &what);
        }
    }
}

#[test]
fn a_coloured_picture_masks_by_its_luminance() {
    let work = card(
        r#"<mask id="m"><image href="a.jpg" x="10" y="10" width="20" height="20"/></mask>
        <rect width="40" height="40" mask="url(#m)"/>"#,
    );
    work.write("a.jpg", jpeg(&flag([0, 255, 0])));
    for (output, picture) in [("kit", in_kit(&work)), ("png", in_png(&work))] {
        assert_like(picture.at(15.0, 15.0), [73; 3], output);
    }
}

#[test]
fn a_rulebook_follows_a_profile() {
    let work = card("");
    work.write("rules.md", "# Rules\n\n![](a.jpg)\n");
    work.edit("game.toml", "title =", "rules = 'rules.md'\ntitle =");
    let pixels = sized_flag(200, 200, ADOBE_RED);
    work.write("a.jpg", with_profile(&jpeg(&pixels), &adobe_rgb()));
    work.build("");
    let pdf = work.pdf("out/rules.pdf");
    let page = pdf.render(pdf.page_count(), 2.0);
    let is_red = |pixel: &&image::Rgb<u8>| is_like(pixel.0, RED, 4);
    assert!(page.pixels.pixels().filter(is_red).count() > 400);
}

#[test]
fn jpegs_go_into_the_kit_unchanged_with_one_copy_of_a_profile_other_than_srgb() {
    let srgb = ColorProfile::new_srgb().encode().unwrap();
    let files = [
        ("a.jpg", with_profile(PROGRESSIVE, &adobe_rgb())),
        ("b.jpg", with_profile(RESTARTS, &adobe_rgb())),
        ("c.jpg", with_profile(RGB_JPEG, &srgb)),
    ];
    let images = files
        .each_ref()
        .map(|(name, _)| format!(r#"<image href="{name}"/>"#));
    let work = card(&images.concat());
    files
        .iter()
        .for_each(|(name, bytes)| work.write(name, bytes));
    let (pdf, _) = work.build("");
    let embedded = pdf.streams("Image");
    for (name, bytes) in &files {
        assert!(
            embedded.iter().any(|image| image.content == *bytes),
            "{name}"
        );
    }
    let streams = pdf.document.objects.values().flat_map(|o| o.as_stream());
    assert_eq!(streams.filter(|stream| stream.dict.has(b"N")).count(), 1);
}

#[test]
fn a_profile_that_cannot_be_used_is_ignored_with_a_warning() {
    for icc in [&adobe_rgb()[..100], PRESS_PROFILE] {
        let work = card(r#"<image href="a.jpg" x="10" y="10" width="4" height="4"/>"#);
        work.write("a.jpg", with_profile(PROGRESSIVE, icc));
        let run = work.run("check --json").ok();
        assert_eq!(run.codes(), ["bad-value"]);
        assert!(run.stdout.contains("colour profile of a.jpg"));
        assert_like(in_png(&work).at(11.0, 11.0), RED, "the picture");
    }
}
