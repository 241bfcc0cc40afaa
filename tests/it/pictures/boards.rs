//! Large boards: their filters, and their sheets as SVG.

use super::samples::jpeg;
use super::*;
use crate::support::Pdf;

const GREEN: Rgb = [136, 170, 102];

fn board(width: f64, height: f64, body: &str) -> WorkFolder {
    let tables = format!(
        "[components.board]\nsize = ['{width}mm', '{height}mm']\ntemplate = 'board.svg'\n\
         items = [{{ id = 'one' }}]"
    );
    WorkFolder::game(&tables, &[("board.svg", &svg(width, height, body))])
}

/// The pixels of each picture in a PDF, soft masks included.
fn pixel_counts(pdf: &Pdf) -> Vec<i64> {
    let count = |image: &lopdf::Stream| {
        let side = |name: &[u8]| image.dict.get(name).unwrap().as_i64().unwrap();
        side(b"Width") * side(b"Height")
    };
    pdf.streams("Image").into_iter().map(count).collect()
}

#[test]
fn a_metre_of_board_keeps_its_art_over_a_coarse_shadow() {
    let work = board(
        1000.0,
        1000.0,
        r##"<filter id="f"><feDropShadow dx="10" dy="10" stdDeviation="1"/></filter>
        <g filter="url(#f)"><rect x="50" y="50" width="900" height="900" fill="#8a6"/>
        <text x="100" y="100" font-size="20">Start</text></g>"##,
    );
    let (pdf, placements) = work.build("--paper 1100x1100mm");
    let counts = pixel_counts(&pdf);
    assert!(counts.iter().all(|count| *count < 2_500_000), "{counts:?}");
    assert!(counts.iter().sum::<i64>() < 40_000_000, "{counts:?}");
    let page = support::page(&placements[0]);
    assert!(pdf.runs(page).contains(&"Start".to_owned()));
    let picture = pdf.render(page, 0.5).cut(&placements[0]);
    assert_like(picture.at(500.0, 500.0), GREEN, "the board");
    assert_like(picture.at(955.0, 500.0), [0; 3], "the shadow");
    assert_like(picture.at(970.0, 500.0), WHITE, "past the shadow");
}

/// The same filter is applied whole in a small region, and in tiles in a large one.
#[test]
fn tiles_look_as_one_picture_does() {
    let filters = [
        r#"<feTurbulence baseFrequency="0.1"/>
           <feDisplacementMap in="SourceGraphic" scale="6" xChannelSelector="R"/>"#,
        r#"<feFlood flood-color="blue" flood-opacity="0.5"/>
           <feComposite in2="SourceGraphic" operator="in"/><feGaussianBlur stdDeviation="1"/>
           <feOffset dx="3" dy="3"/><feComposite in="SourceGraphic"/>"#,
    ];
    for filter in filters {
        let drawn = |x: f64, y: f64, width: f64, height: f64| {
            let region = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
            let work = card(&format!(
                r##"<filter id="f" filterUnits="userSpaceOnUse" {region}>{filter}</filter>
                <g filter="url(#f)" transform="translate(2 1)" opacity="0.8">
                <circle cx="28" cy="18" r="14" fill="#8a6"/><path d="M5 8H50" stroke="red"/></g>"##
            ));
            in_png(&work)
        };
        // Two seams of the tiles cross the card.
        let (whole, tiled) = (
            drawn(-5.0, -5.0, 70.0, 50.0),
            drawn(-100.0, -105.0, 240.0, 240.0),
        );
        assert!(whole.extent(|colour| colour[0] < 200).is_some());
        let difference = tiled.difference(&whole);
        assert!(difference < 0.002, "{difference} for {filter}");
    }
}

#[test]
fn each_svg_sheet_carries_only_its_part_of_a_board() {
    let cells = r##"<image href="map.jpg" width="540" height="500" preserveAspectRatio="none"/>
        <path fill="none" stroke="blue" d="{% for y in range(40) %}{% for x in range(40) %}
        M{{ x * 13 + 9 }} {{ y * 12 + 12 }}h4v4{% endfor %}{% endfor %}"/>
        <g transform="rotate(1 270 250)">{% for y in range(24) %}{% for x in range(25) %}
        <circle cx="{{ x * 20 + 25 }}" cy="{{ y * 20 + 20 }}" r="6" fill="#8a6" stroke="black"/>
        <text x="{{ x * 20 + 22 }}" y="{{ y * 20 + 22 }}" font-size="5">{{ x }}</text>
        {% endfor %}{% endfor %}</g>"##;
    let work = board(540.0, 500.0, cells);
    let paint =
        |x: u32, y: u32| image::Rgb([(x / 2) as u8, (y / 2) as u8, 200 + (x * y % 9) as u8]);
    work.write(
        "map.jpg",
        jpeg(&image::RgbImage::from_fn(500, 500, paint).into()),
    );
    let (pdf, placements) = work.build("--paper 148x210mm");
    export(&work, "svg --paper 148x210mm");

    let whole = work.read("out/svg/board/one-front.svg").len();
    let sheet =
        |placement: &Value| work.text(&format!("out/svg/sheets/{}.svg", support::page(placement)));
    assert!(placements.len() >= 12);
    let total: usize = placements.iter().map(|at| sheet(at).len()).sum();
    assert!(total < 3 * whole, "{total} bytes for a board of {whole}");
    for placement in placements.iter().step_by(5) {
        let printed = pdf.render(support::page(placement), 3.0);
        let width = f64::from(printed.pixels.width()) / 3.0;
        let difference = Picture::of_svg(&sheet(placement), width, 3.0).difference(&printed);
        assert!(difference < 0.005, "{difference}");
    }
}
