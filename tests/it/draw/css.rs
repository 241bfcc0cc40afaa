//! The CSS that drawing programs write is drawn, in templates and in linked art.

use proptest::strategy::{Strategy, ValueTree};

use super::{Printed, assert_near, card};
use crate::support::svg;

const SHEET: &str = r#"<style type="text/css"><![CDATA[
    /* The root's variables; a brace in a comment: } */
    :root { --ink: #336699; --deep: var(--ink) }
    .wide { fill: #fc0; fill: color(display-p3 1 0.8 0) }
    .themed { --unused: 1; fill: var(--deep) }
    .warm { --ink: rgb(255 128 0) }
    .own { fill: var(--ink) }
    .own.stronger { fill: teal }
    g > .modern { fill: oklch(62.8% 0.2577 29.23) }
    @media (prefers-color-scheme: dark) { .wide { fill: white } }
]]></style>"#;

/// The attributes of a square, and its colour on white.
const SQUARES: [(&str, [u8; 3]); 24] = [
    (r#"fill="RebeccaPurple""#, [0x66, 0x33, 0x99]),
    (r#"style="display:NONE""#, [255, 255, 255]),
    (
        r#"style="fill:#FFCC00;fill:color(display-p3 1 0.8 0);fill-opacity:1;""#,
        [255, 204, 0],
    ),
    (r#"fill="color(display-p3 0.4 0.5 0.6)""#, [95, 128, 156]),
    (r#"fill="color(srgb 0.2 0.4 0.6 / 50%)""#, [153, 178, 204]),
    (r#"fill="rgb(0 0 255 / 50%)""#, [127, 127, 255]),
    (r#"style="fill:hsl(120deg 100 25)""#, [0, 128, 0]),
    (
        r#"style="fill:red;fill:oklab(0.452 -0.0325 -0.3115)""#,
        [0, 0, 255],
    ),
    (r#"fill="lab(53.585 0 0)""#, [128, 128, 128]),
    (
        r##"style="fill:#123456 icc-color(Press, 0.1, 0.2, 0.3, 0.4)""##,
        [0x12, 0x34, 0x56],
    ),
    (
        r#"style="fill:teal;fill:color-mix(in srgb, red, blue)""#,
        [0, 128, 128],
    ),
    (r##"fill="var(--fill-0, #E04F16)""##, [0xe0, 0x4f, 0x16]),
    (
        r#"style="fill:var(--none, var(--nor, rgb(1, 99, 3)))""#,
        [1, 99, 3],
    ),
    (r#"style="--own:navy;fill:var(--own, red)""#, [0, 0, 128]),
    (r#"fill="var(--ink)""#, [0x33, 0x66, 0x99]),
    (r#"class="wide""#, [255, 204, 0]),
    (r#"class="themed warm""#, [0x33, 0x66, 0x99]),
    (r#"class="own warm""#, [255, 128, 0]),
    (r#"class="own stronger""#, [0, 128, 128]),
    (r#"class="own" style="fill:lime""#, [0, 255, 0]),
    (r#"class="modern""#, [255, 0, 0]),
    (r#"color="purple" fill="currentcolor""#, [128, 0, 128]),
    (
        r#"style=";stroke:;-inkscape-font-specification:Sans @wght=700;FILL:olive""#,
        [128, 128, 0],
    ),
    (r#"fill="url(#fade)""#, [0, 0, 255]),
];

fn centre(index: usize) -> (f64, f64) {
    (
        (index % 6) as f64 * 10.0 + 5.0,
        (index / 6) as f64 * 10.0 + 5.0,
    )
}

#[test]
fn colours_are_drawn_in_every_syntax() {
    let mut body = format!(
        r#"{SHEET}<linearGradient id="fade"><stop style="stop-color:blue;stop-color:color(display-p3 0 0 1)"/></linearGradient><g>"#
    );
    for (index, (attributes, _)) in SQUARES.iter().enumerate() {
        let (x, y) = centre(index);
        body += &format!(r#"<circle cx="{x}" cy="{y}" r="4" {attributes}/>"#);
    }
    body += "</g>";
    let linked = card(r#"<image href="art.svg" width="60" height="40"/>"#, "");
    linked.write("art.svg", svg(60.0, 40.0, &body));
    for work in [card(&body, ""), linked] {
        let printed = Printed::of(&work, "--deny-warnings");
        for (index, (attributes, expected)) in SQUARES.iter().enumerate() {
            let (x, y) = centre(index);
            let found = printed.piece.at(x, y);
            let is_near = (0..3).all(|at| found[at].abs_diff(expected[at]) <= 2);
            assert!(is_near, "{attributes}: {found:?}");
        }
    }
}

#[test]
fn a_transform_may_have_units() {
    let body = r#"<rect width="10" height="4" fill="red" style="transform:translate(20px, 5px) rotate(0.25turn) scaleX(2)"/>"#;
    let printed = Printed::of(&card(body, ""), "--deny-warnings");
    assert_near(printed.red(), [16.0, 5.0, 20.0, 25.0]);
}

#[test]
fn a_blend_mode_may_be_an_attribute() {
    let body = r#"<rect width="60" height="40" fill="cyan"/><rect width="60" height="40" fill="yellow" mix-blend-mode="multiply"/>"#;
    let printed = Printed::of(&card(body, ""), "--deny-warnings");
    assert_eq!(printed.piece.at(30.0, 20.0), [0, 255, 0]);
}

#[test]
fn a_shadow_may_have_a_colour_function() {
    let body = r#"<rect x="5" y="5" width="10" height="10" style="filter:drop-shadow(0.8px 0 0.01px rgba(255, 0, 0, 1));fill:blue"/>"#;
    let printed = Printed::of(&card(body, ""), "--deny-warnings");
    assert_eq!(printed.piece.at(10.0, 10.0), [0, 0, 255]);
    assert_near(printed.red(), [15.0, 5.0, 15.8, 15.0]);
}

#[test]
fn the_font_shorthand_may_have_a_line_height() {
    let text = |style| {
        let body = format!(
            r#"<text x="5" y="9" style="{style};inline-size:12;fill:red">Hill Hill</text>"#
        );
        Printed::of(&card(&body, ""), "--deny-warnings").red()
    };
    let in_full = "font-weight:bold;font-size:5px;line-height:2;font-family:serif";
    assert_near(text("font:bold 5px/2 serif"), text(in_full));
}

#[test]
fn variables_that_take_each_other_end_in_a_warning() {
    let body =
        r#"<circle r="9" style="--a:var(--b) var(--b);--b:var(--a) var(--a);fill:var(--a)"/>"#;
    let run = card(body, "").run("check --json");
    assert!(
        run.stdout.contains("a variable that has no value"),
        "{}",
        run.stdout
    );
}

/// Rewriting CSS must leave the file well-formed, and every later line at its number.
#[test]
fn scrambled_css_is_never_an_error_and_moves_no_line() {
    const PARTS: [&str; 28] = [
        "fill",
        "--a",
        "font",
        "transform",
        ":",
        ":",
        ";",
        ";",
        "{",
        "}",
        "(",
        ")",
        "'",
        "\"",
        "\\",
        "/*",
        "*/",
        "var(--a",
        "oklch(.5 .1 9)",
        "rotate(9deg)",
        "!important",
        ":root",
        "@media",
        "]]>",
        "é",
        "\n",
        " ",
        "9px/2 a",
    ];
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let scrambles = proptest::collection::vec(proptest::sample::select(&PARTS[..]), 0..30);
    let (mut images, mut last_lines) = (String::new(), Vec::new());
    let work = card("", "");
    for at in 0..300 {
        let css = scrambles.new_tree(&mut runner).unwrap().current().concat();
        let css = css.replace('"', "&quot;").replace('>', "&gt;");
        let body = format!("<style>{css}</style><circle r=\"9\" style=\"{css}\"/>\n<blink/>");
        let art = svg(60.0, 40.0, &body);
        last_lines.push(art.lines().count() - 1);
        work.write(&format!("{at}.svg"), art);
        images += &format!(r#"<image href="{at}.svg" width="60" height="40"/>"#);
    }
    work.write("card.svg", svg(60.0, 40.0, &images));
    let found = work.run("check --json").ok().diagnostics();
    let blinks = found
        .iter()
        .filter(|warning| warning["message"].as_str().unwrap().contains("blink"));
    let lines: Vec<_> = blinks
        .map(|warning| warning["line"].as_u64().unwrap() as usize)
        .collect();
    assert_eq!(lines, last_lines);
}
