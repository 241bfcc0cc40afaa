//! Text is real, and lies where the template says. tests/fonts/make.py gives the measures of
//! `Blocks`.

mod paragraphs;
mod width;

use super::{PER_MM, Printed, assert_near, card};
use crate::support::{Picture, WorkFolder};

const FRAME: &str = r#"<defs><rect id="box" x="10" y="10" width="40" height="20"/></defs>"#;

/// A card with red text of 4 mm in `Blocks`, whose lines are 5 mm apart.
fn blocks(attributes: &str, text: &str) -> WorkFolder {
    card(
        &format!(
            r#"{FRAME}<text font-family="Blocks" font-size="4" fill="red" {attributes}>{text}</text>"#
        ),
        "",
    )
}

fn framed(attributes: &str, text: &str) -> Printed {
    Printed::of(
        &blocks(
            &format!(r#"style="shape-inside:url(#box);{attributes}"#),
            text,
        ),
        "",
    )
}

/// The runs of a value in a frame, in the default font.
fn value_runs(expression: &str, value: &str) -> Vec<String> {
    let body = format!(
        r#"{FRAME}<text style="shape-inside:url(#box)" font-size="3">{{{{ {expression} }}}}</text>"#
    );
    Printed::of(&card(&body, &format!("text = '''{value}'''")), "")
        .runs_of(&format!("{value}•\u{A0} -"))
}

#[test]
fn a_line_is_anchored_and_kerned() {
    let red = |attributes, text| Printed::of(&blocks(attributes, text), "").red();
    assert_near(red(r#"x="10" y="20""#, "CA"), [10.4, 17.6, 17.6, 20.0]);
    assert_near(
        red(r#"x="30" y="20" text-anchor="middle""#, "AB"),
        [27.4, 18.4, 32.6, 20.0],
    );
    assert_near(
        red(
            r#"x="50" y="20" text-anchor="end" transform="translate(0 5)""#,
            "AA",
        ),
        [42.4, 24.2, 49.6, 25.0],
    );
    assert_near(
        red(
            r#"x="10" y="10""#,
            r#"A <tspan x="10" dy="1.5em">BB</tspan>"#,
        ),
        [10.4, 9.2, 17.6, 16.0],
    );
}

#[test]
fn text_wraps_and_aligns_both_ways() {
    let printed = framed("\"", "CCCC CCCC\n   CCC");
    assert_eq!(printed.runs_of("C "), ["CCCC CCCC", "CCC"]);
    assert_near(printed.red(), [10.4, 11.3, 45.6, 18.7]);
    assert_near(
        framed(r#"text-align:center" data-valign="middle""#, "CC").red(),
        [26.4, 18.8, 33.6, 21.2],
    );
    assert_near(
        framed(r#"text-align:end" data-valign="bottom""#, "CC").red(),
        [42.4, 26.3, 49.6, 28.7],
    );
    assert_near(
        framed(r#"text-align:justify""#, "CCC CCC CCC").red(),
        [10.4, 11.3, 49.6, 18.7],
    );
}

#[test]
fn inkscapes_stale_lines_and_flowed_text_wrap_afresh() {
    let stale = r#"<tspan x="3" y="3">CC </tspan><tspan x="3" y="9">CC CC</tspan>"#;
    let column = Printed::of(
        &blocks(
            r#"x="10" y="20" style="inline-size:21;white-space:pre""#,
            stale,
        ),
        "",
    );
    assert_near(column.red(), [10.4, 17.6, 29.6, 25.0]);

    let flowed = r#"<flowRoot font-family="Blocks" font-size="4"><flowRegion><rect x="10" y="10" width="21" height="20"/>
        </flowRegion><flowPara>AA AA AA</flowPara><flowPara>C</flowPara></flowRoot>"#;
    assert_eq!(
        Printed::of(&card(flowed, ""), "").runs_of("AC "),
        ["AA AA", "AA", "C"]
    );
}

#[test]
fn text_follows_a_round_frame() {
    let body = r#"<defs><circle id="o" cx="30" cy="20" r="16"/></defs><text font-family="Blocks" font-size="3" fill="red"
        style="shape-inside:url(#o);text-align:center">C C C C C C C C C C C C C C C C C C C C</text>"#;
    let piece = Printed::of(&card(body, ""), "").piece;
    let red = piece
        .pixels
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[0] > 200 && pixel[1] < 128);
    let farthest =
        red.map(|(x, y, _)| (f64::from(x) / PER_MM - 30.0).hypot(f64::from(y) / PER_MM - 20.0));
    assert!((13.0..=16.0).contains(&farthest.fold(0.0, f64::max)));
}

#[test]
fn text_shrinks_no_more_than_it_must() {
    let [left, _, right, _] = framed(r#"" data-min-size="2.2""#, &"C".repeat(16)).red();
    assert_near([left, right], [10.25, 49.7]);
    let line = blocks(
        r#"x="10" y="20" data-max-width="30" data-min-size="2.2""#,
        &"C".repeat(10),
    );
    assert_near(Printed::of(&line, "").red(), [10.3, 18.2, 39.7, 20.0]);
}

#[test]
fn a_value_prints_as_typed_with_its_line_breaks() {
    assert_eq!(
        value_runs("item.text", "¿Ñandú, œuf?\n<b> & *a* }}"),
        ["¿Ñandú, œuf?", "<b> & *a* }}"]
    );
    assert_eq!(value_runs("item.text", "office fjord"), ["office fjord"]);
}

#[test]
fn markdown_changes_fonts_and_hangs_its_lists() {
    assert_eq!(
        value_runs("item.text | markdown", "a **b** *c*\n- d"),
        ["a ", "b", " ", "c", "• ", "d"]
    );
    let work = blocks(
        r#"style="shape-inside:url(#box)""#,
        "{{ '- CCCCC CCCCCC' | markdown }}",
    );
    work.edit(
        "card.svg",
        "fill=\"red\"",
        "fill=\"red\" clip-path=\"url(#low)\"",
    );
    work.edit(
        "card.svg",
        "<defs>",
        r#"<defs><clipPath id="low"><rect y="15" width="60" height="25"/></clipPath>"#,
    );
    assert!(
        Printed::of(&work, "").red()[0] > 12.0,
        "the second line starts under the first word"
    );
}

#[test]
fn an_icon_wraps_and_shrinks_with_the_words() {
    let icon = |text: &str| {
        let work = blocks(
            r#"style="shape-inside:url(#box)" data-min-size="2.2""#,
            &format!("{{{{ '{text}' | markdown }}}}"),
        );
        work.edit("card.svg", "red", "blue");
        work.write(
            "icons/gem.svg",
            crate::support::svg(9.0, 9.0, r#"<rect width="9" height="9" fill="red"/>"#),
        );
        let [left, top, right, _] = Printed::of(&work, "").red();
        [left, top.min(14.0), right - left]
    };
    assert_near(icon("CCCCCCCCC :gem:"), [10.16, 14.0, 4.2]);
    assert_near([icon("CCCCCCCCCCCCCCC :gem: CCCCCCCCCCCCCCCC")[2]], [2.62]);
}

#[test]
fn japanese_breaks_between_letters_but_not_before_a_stop() {
    let runs = framed("\"", "これは日本語ですこれ。「日本語」").runs_of("これは日本語です。「」");
    assert_eq!(runs, ["これは日本語ですこ", "れ。「日本語」"]);
}

#[test]
fn a_french_sign_never_starts_a_line() {
    for sign in [":", ";", "!", "?", "»"] {
        let runs = framed("\"", &format!("CCCC CCCCC {sign} A")).runs_of("CA :;!?»");
        assert_eq!(runs[..2], ["CCCC", "CCCCC "], "{sign}");
    }
}

#[test]
fn hebrew_and_arabic_run_from_the_right() {
    assert_eq!(
        value_runs("item.text", "ab אבג דה cd").concat(),
        "ab הד גבא cd"
    );
    assert_eq!(value_runs("item.text", "كتب 12").concat(), "12 بتك");
}

#[test]
fn text_keeps_its_paint_order_clip_and_style_sheet() {
    let body = r#"<style>g .word { fill: red; font: 8px Blocks } path { fill: blue }</style>
        <clipPath id="c"><rect width="30" height="40"/></clipPath>
        <g clip-path="url(#c)"><text class="word" x="10" y="20">CCCC</text></g><rect x="5" y="5" width="9" height="30"/>"#;
    assert_near(
        Printed::of(&card(body, ""), "").red(),
        [14.0, 15.2, 30.0, 20.0],
    );
}

#[test]
fn text_with_effects_or_placed_by_glyph_is_drawn_and_found_once() {
    let definitions = r#"<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="red"/></linearGradient>
        <filter id="f"><feOffset/></filter>"#;
    let samples = [
        r#"<text x="10" y="20" fill="url(#g)">CA</text>"#,
        r#"<text x="10" y="20" filter="url(#f)">CA</text>"#,
        r#"<text x="10" y="20" stroke="white" paint-order="stroke">CA</text>"#,
        r#"<text x="10 14" y="20" rotate="0">CA</text>"#,
        r##"<defs><text id="t">CA</text></defs><use href="#t" x="10" y="20"/>"##,
    ];
    for sample in samples {
        let body = format!(
            r#"{definitions}<g font-family="Blocks" font-size="4" fill="red">{sample}</g>"#
        );
        let printed = Printed::of(&card(&body, ""), "");
        assert_near(printed.red(), [10.4, 17.6, 17.6, 20.0]);
        assert_eq!(printed.runs_of("CA").concat(), "CA", "{sample}");
    }
}

#[test]
fn an_exported_svg_needs_no_fonts() {
    let work = card(
        r#"<text x="6" y="20" font-size="7" font-weight="bold">Añejo <tspan fill="teal">été ♠</tspan></text>"#,
        "",
    );
    let printed = Printed::of(&work, "");
    work.run("export --to svg --out out --paper 100x100mm").ok();
    let face = Picture::of_svg(&work.text("out/svg/card/one-front.svg"), 60.0, PER_MM);
    assert!(printed.piece.difference(&face) < 0.002);
    let sheet = Picture::of_svg(
        &work.text(&format!("out/svg/sheets/{}.svg", printed.page)),
        100.0,
        5.0,
    );
    assert!(printed.pdf.render(printed.page, 5.0).difference(&sheet) < 0.002);
}
