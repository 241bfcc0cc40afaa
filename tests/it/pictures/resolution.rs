//! Large paintings: `--dpi`, and the short cuts that keep them quick.

use crate::support::{Pdf, WorkFolder, svg};

/// A card of 2 x 2 inches that shows a grainy painting of 800 x 800 pixels: red on the left, and
/// blue on the right.
fn painted(colour: png::ColorType, filter: png::Filter) -> WorkFolder {
    let tables = "[components.card]\nsize = '2in'\ntemplate = 'card.svg'\n";
    let card = svg(
        50.8,
        50.8,
        r#"<image href="art.png" width="50.8" height="50.8"/>"#,
    );
    let work = WorkFolder::game(tables, &[("card.svg", &card)]);
    let samples = (0..800 * 800u32).flat_map(|at| {
        let grain = (at.wrapping_mul(2_654_435_761) >> 29) as u8;
        let pixel = if at % 800 < 400 {
            [250, grain, 0, 255]
        } else {
            [0, grain, 250, 128]
        };
        pixel.into_iter().take(colour.samples())
    });
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 800, 800);
    encoder.set_color(colour);
    encoder.set_filter(filter);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&samples.collect::<Vec<_>>())
        .unwrap();
    work.write("art.png", file);
    work
}

fn widths(pdf: &Pdf) -> Vec<i64> {
    let images = pdf.streams("Image").into_iter();
    images
        .map(|image| image.dict.get(b"Width").unwrap().as_i64().unwrap())
        .collect()
}

#[test]
fn no_picture_is_finer_than_the_limit_and_the_face_is_the_same() {
    let work = painted(png::ColorType::Rgba, png::Filter::Paeth);
    let (whole, placements) = work.build("--no-cover");
    assert_eq!(widths(&whole), [800, 800]);
    assert_eq!(widths(&work.build("--dpi 600 --no-cover").0), [800, 800]);
    work.write("whole.pdf", &whole.bytes);

    let (limited, _) = work.build("--dpi 150 --no-cover");
    assert_eq!(widths(&limited).into_iter().max(), Some(300));
    let [before, after] = [&whole, &limited].map(|pdf| pdf.render(1, 3.0).cut(&placements[0]));
    assert!(before.difference(&after) < 0.001);
    work.run("verify . out/kit.pdf").ok();
    assert!(
        work.run("build --changed-since whole.pdf --dpi 150")
            .ok()
            .stdout
            .starts_with("No changes")
    );
}

#[test]
fn a_kit_verifies_however_its_paintings_were_compressed() {
    use png::Filter::{Avg, NoFilter, Paeth, Sub, Up};
    for filter in [NoFilter, Sub, Up, Avg, Paeth] {
        let work = painted(png::ColorType::Rgb, filter);
        work.build("");
        work.run("verify . out/kit.pdf").ok();
    }
}

#[test]
fn an_export_has_the_paintings_colours_and_their_edge() {
    let work = painted(png::ColorType::Rgba, png::Filter::Up);
    work.run("export --to png --dpi 100 --out out").ok();
    let face = image::load_from_memory(&work.read("out/png/card/card-front.png"))
        .unwrap()
        .into_rgb8();
    let near =
        |x, wanted: [u8; 3]| (0..3).all(|at| face.get_pixel(x, 100)[at].abs_diff(wanted[at]) < 8);
    assert!(near(0, [250, 3, 0]) && near(98, [250, 3, 0]));
    assert!(near(101, [127, 129, 252]) && near(199, [127, 129, 252]));
}
