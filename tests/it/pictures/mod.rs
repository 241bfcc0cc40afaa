//! Pictures, colour fonts, huge numbers and large boards, as each output shows them.

mod boards;
mod colour_fonts;
mod damage;
mod files;
mod numbers;
mod press;
mod resolution;
mod samples;

use serde_json::Value;

use crate::support::{self, Picture, Server, WorkFolder, svg};

type Rgb = [u8; 3];

const RED: Rgb = [200, 60, 40];
const WHITE: Rgb = [255; 3];
/// The card's size in millimetres, and the pixels to one in which it is looked at.
const WIDTH: f64 = 60.0;
const HEIGHT: f64 = 40.0;
const PER_MM: f64 = 5.0;
/// The presets of the two flavours of PDF/X, and their bleed.
const SHOPS: [(&str, f64); 2] = [("drivethrucards", 3.175), ("factory", 3.0)];

/// A game of one card with this drawing on white.
fn card(body: &str) -> WorkFolder {
    let tables = format!(
        "[components.card]\nsize = ['{WIDTH}mm', '{HEIGHT}mm']\ntemplate = 'card.svg'\n\
         safe = '0mm'\nitems = [{{ id = 'one' }}]"
    );
    let ground = r#"<rect x="-4" y="-4" width="68" height="48" fill="white"/>"#;
    let drawing = svg(WIDTH, HEIGHT, &format!("{ground}\n{body}"));
    WorkFolder::game(&tables, &[("card.svg", &drawing)])
}

/// Exports into `out`, and gives the names of the files.
#[track_caller]
fn export(work: &WorkFolder, args: &str) -> Vec<String> {
    let report = work.run(&format!("export --out out --json --to {args}"));
    let name = |file: &Value| file.as_str().unwrap().to_owned();
    let files = report.ok().json()["files"].clone();
    files.as_array().unwrap().iter().map(name).collect()
}

fn in_kit(work: &WorkFolder) -> Picture {
    let (pdf, placements) = work.build("--paper 100x100mm");
    let page = pdf.render(support::page(&placements[0]), PER_MM);
    page.cut(&placements[0])
}

/// A picture file that is `width` millimetres wide.
fn picture_file(work: &WorkFolder, name: &str, width: f64) -> Picture {
    let pixels = image::load_from_memory(&work.read(name)).unwrap();
    Picture {
        per_mm: f64::from(pixels.width()) / width,
        pixels: pixels.into_rgb8(),
    }
}

fn in_png(work: &WorkFolder) -> Picture {
    export(work, "png --dpi 127");
    picture_file(work, "out/png/card/one-front.png", WIDTH)
}

fn in_svg(work: &WorkFolder) -> Picture {
    export(work, "svg");
    Picture::of_svg(&work.text("out/svg/card/one-front.svg"), WIDTH, PER_MM)
}

fn in_tts(work: &WorkFolder) -> Picture {
    let files = export(work, "tts --dpi 127");
    let is_picture = |name: &&String| name.ends_with(".png") || name.ends_with(".jpg");
    let pictures = files.iter().filter(is_picture);
    let largest = pictures.max_by_key(|name| work.read(name).len());
    // The card is the first of a sheet that is two cards wide.
    picture_file(work, largest.unwrap(), 2.0 * WIDTH)
}

fn in_shop(work: &WorkFolder, (preset, bleed): (&str, f64)) -> Picture {
    export(work, &format!("shop --preset {preset}"));
    let pdf = work.pdf("out/shop/card.pdf");
    let page = pdf.render(pdf.page_count(), PER_MM);
    // A vendor may want the card upright, and it is then turned clockwise.
    let (width, height) = page.pixels.dimensions();
    let (w, h, rotation) = if width < height {
        (HEIGHT, WIDTH, 90)
    } else {
        (WIDTH, HEIGHT, 0)
    };
    page.cut(&serde_json::json!({
        "x_mm": bleed, "y_mm": bleed, "w_mm": w, "h_mm": h, "rotation": rotation
    }))
}

fn in_preview(work: &WorkFolder) -> Picture {
    let server = Server::start(work);
    Picture::of_svg(&server.picture(&server.front("card/one")), WIDTH, PER_MM)
}

/// The card as every output that is for a screen or a home printer shows it.
fn in_rgb_outputs(work: &WorkFolder) -> Vec<(&'static str, Picture)> {
    vec![
        ("kit", in_kit(work)),
        ("png", in_png(work)),
        ("svg", in_svg(work)),
        ("tts", in_tts(work)),
        ("preview", in_preview(work)),
    ]
}

fn in_every_output(work: &WorkFolder) -> Vec<(&'static str, Picture)> {
    let mut outputs = in_rgb_outputs(work);
    outputs.extend(SHOPS.map(|shop| (shop.0, in_shop(work, shop))));
    outputs
}

fn is_like<const N: usize>(found: [u8; N], expected: [u8; N], tolerance: u8) -> bool {
    (0..N).all(|at| found[at].abs_diff(expected[at]) <= tolerance)
}

#[track_caller]
fn assert_like<const N: usize>(found: [u8; N], expected: [u8; N], what: &str) {
    let is_like = is_like(found, expected, 6);
    assert!(is_like, "{what}: {found:?} is not {expected:?}");
}

/// A rectangle of a plain colour, to compare with in an output that changes colours.
fn swatch(x: f64, y: f64, [red, green, blue]: Rgb) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="4" height="4" fill="rgb({red},{green},{blue})"/>"#)
}
