//! Pictures, colour fonts, huge numbers and large boards, as each output shows them.

mod boards;
mod colour_fonts;
mod damage;
mod files;
mod numbers;
mod press;
mod samples;

use serde_json::Value;

use crate::support::{self, Desk, Picture, Server, svg};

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
fn card(body: &str) -> Desk {
    let tables = format!(
        "[components.card]\nsize = ['{WIDTH}mm', '{HEIGHT}mm']\ntemplate = 'card.svg'\n\
         safe = '0mm'\nitems = [{{ id = 'one' }}]"
    );
    let ground = r#"<rect x="-4" y="-4" width="68" height="48" fill="white"/>"#;
    let drawing = svg(WIDTH, HEIGHT, &format!("{ground}\n{body}"));
    Desk::game(&tables, &[("card.svg", &drawing)])
}

/// Exports into `out`, and gives the names of the files.
#[track_caller]
fn export(desk: &Desk, args: &str) -> Vec<String> {
    let report = desk.run(&format!("export --out out --json --to {args}"));
    let name = |file: &Value| file.as_str().unwrap().to_owned();
    let files = report.ok().json()["files"].clone();
    files.as_array().unwrap().iter().map(name).collect()
}

fn in_kit(desk: &Desk) -> Picture {
    let (pdf, placements) = desk.build("--paper 100x100mm");
    let page = pdf.render(support::page(&placements[0]), PER_MM);
    page.cut(&placements[0])
}

/// A picture file that is `width` millimetres wide.
fn picture_file(desk: &Desk, name: &str, width: f64) -> Picture {
    let pixels = image::load_from_memory(&desk.read(name)).unwrap();
    Picture {
        per_mm: f64::from(pixels.width()) / width,
        pixels: pixels.into_rgb8(),
    }
}

fn in_png(desk: &Desk) -> Picture {
    export(desk, "png --dpi 127");
    picture_file(desk, "out/png/card/one-front.png", WIDTH)
}

fn in_svg(desk: &Desk) -> Picture {
    export(desk, "svg");
    Picture::of_svg(&desk.text("out/svg/card/one-front.svg"), WIDTH, PER_MM)
}

fn in_tts(desk: &Desk) -> Picture {
    let files = export(desk, "tts --dpi 127");
    let is_picture = |name: &&String| name.ends_with(".png") || name.ends_with(".jpg");
    let pictures = files.iter().filter(is_picture);
    let largest = pictures.max_by_key(|name| desk.read(name).len());
    // The card is the first of a sheet that is two cards wide.
    picture_file(desk, largest.unwrap(), 2.0 * WIDTH)
}

fn in_shop(desk: &Desk, (preset, bleed): (&str, f64)) -> Picture {
    export(desk, &format!("shop --preset {preset}"));
    let pdf = desk.pdf("out/shop/card.pdf");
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

fn in_preview(desk: &Desk) -> Picture {
    let server = Server::start(desk);
    Picture::of_svg(&server.picture(&server.front("card/one")), WIDTH, PER_MM)
}

/// The card as every output that is for a screen or a home printer shows it.
fn in_rgb_outputs(desk: &Desk) -> Vec<(&'static str, Picture)> {
    vec![
        ("kit", in_kit(desk)),
        ("png", in_png(desk)),
        ("svg", in_svg(desk)),
        ("tts", in_tts(desk)),
        ("preview", in_preview(desk)),
    ]
}

fn in_every_output(desk: &Desk) -> Vec<(&'static str, Picture)> {
    let mut outputs = in_rgb_outputs(desk);
    outputs.extend(SHOPS.map(|shop| (shop.0, in_shop(desk, shop))));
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
