//! Whatever resvg draws looks the same in the PDF and in the exported SVG. One feature to a test.

use super::{PER_MM, Printed, card};
use crate::support::{Picture, svg};

/// Asserts the likeness, and gives the number of bitmaps in the kit.
#[track_caller]
fn compare(body: &str) -> usize {
    let work = card(body, "");
    let expected = Picture::of_svg(&svg(60.0, 40.0, body), 60.0, PER_MM);
    assert!(
        expected.extent(|pixel| pixel != [255; 3]).is_some(),
        "the sample draws nothing"
    );
    let printed = Printed::of(&work, "");
    work.run("export --to svg --out out").ok();
    let exported = Picture::of_svg(&work.text("out/svg/card/one-front.svg"), 60.0, PER_MM);
    for (name, found) in [("PDF", &printed.piece), ("SVG", &exported)] {
        let difference = found.difference(&expected).max(expected.difference(found));
        assert!(
            difference < 0.003,
            "{:.1} % of the {name} differs",
            difference * 100.0
        );
    }
    printed.pdf.streams("Image").len()
}

macro_rules! stays_vector {
    ($($name:ident: $body:expr,)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(compare($body), 0);
        }
    )*};
}

stays_vector! {
    shapes_and_rules: r#"<path d="M5 5h20v20H5zm5 5h10v10H10z" fill-rule="evenodd" fill="teal"/>
        <path d="M30 30q10-30 25 0a8 5 20 0 1-25 0" fill="gold" stroke="navy"/>"#,
    strokes: r#"<g fill="none" stroke="crimson" stroke-width="3"><path d="M8 30 16 8l8 22" stroke-linejoin="round"
        stroke-linecap="square"/><path d="M30 30l8-22 8 22" stroke-dasharray="5 2" stroke-dashoffset="-1"/>
        <path d="M50 8v22h4" stroke-linejoin="bevel"/></g>"#,
    paint_order_and_opacity: r#"<circle cx="18" cy="20" r="10" fill="red" stroke="blue" stroke-width="6" paint-order="stroke"/>
        <circle cx="42" cy="20" r="10" fill="red" stroke="blue" stroke-width="6" stroke-opacity=".5" fill-opacity=".7"/>"#,
    group_opacity: r#"<rect x="4" y="15" width="52" height="9"/><g opacity=".5"><circle cx="25" cy="20" r="12" fill="red"/>
        <circle cx="35" cy="20" r="12" fill="lime"/></g>"#,
    blend_modes: r#"<rect x="4" y="4" width="52" height="32" fill="gold"/>
        <circle cx="20" cy="20" r="12" fill="cyan" style="mix-blend-mode:multiply"/>
        <circle cx="42" cy="20" r="12" fill="teal" style="mix-blend-mode:color-dodge"/>"#,
    linear_gradient: r##"<linearGradient id="g" gradientTransform="rotate(20)"><stop offset=".2" stop-color="red"/>
        <stop offset=".5" stop-color="gold"/><stop offset=".5" stop-color="blue"/><stop offset=".9"/></linearGradient>
        <rect x="4" y="4" width="52" height="32" fill="url(#g)"/>"##,
    focal_gradient_with_opacity: r##"<radialGradient id="g" fx=".3" fy=".3"><stop stop-color="red"/>
        <stop offset="1" stop-color="blue" stop-opacity="0"/></radialGradient><rect x="4" y="15" width="52" height="9"/>
        <rect x="4" y="4" width="52" height="32" fill="url(#g)" opacity=".8"/>"##,
    repeating_gradients: r##"<linearGradient id="a" x1=".4" x2=".7" spreadMethod="reflect"><stop stop-color="red"/>
        <stop offset="1" stop-color="blue"/></linearGradient><radialGradient id="b" href="#a" r=".2" spreadMethod="repeat"/>
        <rect x="4" y="4" width="25" height="32" fill="url(#a)"/><rect x="31" y="4" width="25" height="32" fill="url(#b)"/>"##,
    gradient_stroke: r##"<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
        <ellipse cx="30" cy="20" rx="22" ry="12" fill="none" stroke="url(#g)" stroke-width="5" stroke-dasharray="20 4"/>"##,
    pattern: r##"<pattern id="p" x="1" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(30)">
        <circle cx="4" cy="4" r="3" fill="teal"/></pattern><g transform="translate(2 1)">
        <rect x="4" y="4" width="48" height="30" fill="url(#p)"/></g>"##,
    nested_clips: r##"<clipPath id="a"><rect x="10" y="12" width="40" height="20"/></clipPath>
        <clipPath id="b" clip-path="url(#a)" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".4"/></clipPath>
        <rect width="60" height="40" fill="purple" clip-path="url(#b)"/>"##,
    clip_of_overlapping_shapes: r##"<clipPath id="c"><path d="M5 5h30v20H5z"/><path d="M20 15v20h35V15z"/></clipPath>
        <rect width="60" height="40" fill="green" clip-path="url(#c)"/>"##,
    coloured_mask: r##"<mask id="m"><rect x="4" y="4" width="26" height="32" fill="lime"/>
        <rect x="30" y="4" width="26" height="32" fill="red"/><circle cx="30" cy="20" r="9" fill="white" opacity=".6"/></mask>
        <rect x="2" y="2" width="56" height="36" fill="navy" mask="url(#m)"/>"##,
    alpha_mask: r##"<mask id="m" mask-type="alpha"><circle cx="30" cy="20" r="15" opacity=".6"/></mask>
        <rect x="2" y="2" width="56" height="36" fill="navy" mask="url(#m)"/>"##,
    markers: r##"<marker id="m" viewBox="0 0 4 4" refX="2" refY="2" orient="auto"><path d="M0 0l4 2-4 2z" fill="red"/></marker>
        <path d="M8 30 28 10l22 20" fill="none" stroke="black" stroke-width="2" marker-mid="url(#m)" marker-end="url(#m)"/>"##,
    symbols_and_css: r##"<style>.hot { fill: orange } g > use { stroke: navy }</style>
        <symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="6"/></symbol>
        <g><use href="#s" x="5" y="5" width="22" height="22" class="hot"/></g><use href="#s" x="32" y="8" width="22" height="26"/>"##,
    embedded_svg: r#"<image x="5" y="5" width="50" height="30" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'
        viewBox='0 0 10 10'%3E%3Ccircle cx='5' cy='5' r='4' fill='teal'/%3E%3C/svg%3E"/>"#,
}

#[test]
fn only_a_filter_becomes_pixels_and_at_300_dpi() {
    let body = r##"<filter id="f" filterUnits="userSpaceOnUse" x="0" y="0" width="12.7" height="12.7">
        <feGaussianBlur stdDeviation=".6"/></filter><rect x="40" y="5" width="12" height="30" fill="teal"/>
        <g transform="translate(5 6) scale(2)"><circle cx="6" cy="6" r="4" fill="red" filter="url(#f)" transform="translate(1)"/></g>"##;
    assert_eq!(compare(body), 2, "colour and opacity");
    let printed = Printed::of(&card(body, ""), "");
    let widths = printed
        .pdf
        .streams("Image")
        .into_iter()
        .map(|image| image.dict.get(b"Width").unwrap().as_i64().unwrap());
    assert!(
        widths.min().unwrap() >= 300,
        "the filter's region is an inch wide"
    );
}

#[test]
fn a_large_drawing_looks_the_same_in_layers_and_its_fixed_art_is_embedded_once() {
    let dots: String = (0..150)
        .map(|i| {
            format!(
                r#"<circle cx="{}" cy="{}" r="1.25"/>"#,
                4 + i % 15 * 2,
                4 + i / 15 * 3
            )
        })
        .collect();
    let body = format!(
        r##"<style>.ring circle {{ fill: url(#b) }}</style><linearGradient id="a"><stop stop-color="red"/><stop offset="1"/></linearGradient>
        <defs><g fill="teal"><pattern id="b" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M0 0h2v1H0z"/></pattern></g></defs>
        <g id="all" fill="url(#a)" transform="rotate(2)">{dots}<g class="ring"><circle id="one" cx="45" cy="9" r="6"/></g></g>
        <use href="#one" y="13" fill="gold"/><use href="#all" transform="translate(38 29) scale(.25)"/><rect x="5" y="5" width="7" height="7"/>"##
    );
    assert_eq!(compare(&body), 0);

    let bytes = |count: usize| {
        let work = card(
            &body.replace(r#"width="7""#, r#"width="{{ item.n + 1 }}""#),
            "",
        );
        work.edit(
            "game.toml",
            "[[components.card.items]]\nid = 'one'",
            &format!("each = {{ n = '{{{{ range({count}) | list }}}}' }}"),
        );
        work.build("").0.bytes.len()
    };
    assert!(
        bytes(30) - bytes(10) < 20 * 1500,
        "a card's own part is small"
    );
}

#[test]
fn a_face_is_the_same_after_cards_that_share_some_of_its_elements() {
    let shapes = r#"<rect width="30" height="30" fill="teal"/><!-- <g> --><text y="9" font-size="4">a > b</text>
        <g stroke="red"><circle cx="20" cy="20" r="{{ item.n + 1 }}"/></g><path d="M9 9h40v9z" data-note="/>"/>"#;
    let cases = [
        ("", ""),
        (r#"fill="{{ ['red', 'blue'][item.n % 2] }}""#, ""),
        (r#"opacity=".5""#, ""),
        (r#"style="background-color:gold""#, ""),
        ("", "<style>circle { fill: gold }</style>"),
        (
            "",
            r##"<g id="a"><rect width="9" height="9"/></g><use href="#a" x="40"/>"##,
        ),
        (
            r##"fill="url(#a)""##,
            r#"<linearGradient id="a"><stop stop-color="red"/></linearGradient>"#,
        ),
    ];
    for (root, more) in cases {
        let work = card("", "");
        let template = svg(60.0, 40.0, &format!("{shapes}{more}"));
        work.write(
            "card.svg",
            template.replacen("<svg", &format!("<svg {root}"), 1),
        );
        let each = "each = { n = '{{ range(12) | list }}' }";
        work.edit("game.toml", "[[components.card.items]]\nid = 'one'", each);
        work.run("export --to svg --out deck").ok();
        work.run("export --to svg --out alone --only card/11").ok();
        assert_eq!(
            work.text("deck/svg/card/11-front.svg"),
            work.text("alone/svg/card/11-front.svg"),
            "{root}{more}"
        );
    }
}

#[test]
fn comments_and_spacing_do_not_change_what_a_face_is() {
    let dots = r#"<circle cx="9" cy="9" r="2"/>"#.repeat(40);
    let work = card(&format!(r#"<g transform="scale(2)">{dots}</g>{dots}"#), "");
    work.build("");
    work.write(
        "card.svg",
        work.text("card.svg").replace(
            "/>",
            "/>\n    <!-- A remark on a filter, of some length. -->",
        ),
    );
    work.run("verify . out/kit.pdf").ok();
}

#[test]
fn a_file_that_states_its_bleed_is_not_scaled() {
    let work = card("", "");
    work.edit("game.toml", "template", "bleed = '2mm'\ntemplate");
    let root = r#"<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;" width="6.4cm" height="44mm""#;
    work.write(
        "card.svg",
        format!(
            r#"{root} viewBox="0 0 640 440"><rect x="120" y="70" width="300" height="200" fill="red"/></svg>"#
        ),
    );
    super::assert_near(Printed::of(&work, "").red(), [10.0, 5.0, 40.0, 25.0]);
}
