//! Hyphens, indents, gaps, superscripts, obstacles and vertical lines, in the written PDF.
//!
//! In `Blocks` at 4 mm every character is 4 mm wide, with ink from 0.4 to 3.6 mm. A `C` is 2.4 mm
//! tall. The frame runs from 10, 10 to 50, 30, and its baselines lie at 13.7, 18.7, 23.7 and 28.7.

use super::{PER_MM, Printed, assert_near, card};
use crate::support::{Picture, WorkFolder};

const FRAME: &str = r#"<defs><rect id="box" x="10" y="10" width="40" height="20"/></defs>"#;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzöüDGKSV -";

/// A card with red text in `Blocks`, and other elements before it.
fn blocks(before: &str, attributes: &str, text: &str) -> WorkFolder {
    let text = format!(
        r#"<text font-family="Blocks" font-size="4" fill="red" {attributes}>{text}</text>"#
    );
    card(&format!("{FRAME}{before}{text}"), "")
}

fn framed(before: &str, attributes: &str, text: &str) -> Printed {
    let attributes = format!(r#"shape-inside="url(#box)" {attributes}"#);
    Printed::of(&blocks(before, &attributes, text), "--deny-warnings")
}

fn is_red([red, green, _]: [u8; 3]) -> bool {
    red > 200 && green < 128
}

/// A line of the frame, with `#` for each 4 mm that has ink and `.` for each that has none.
fn inked(printed: &Printed, baseline: f64) -> String {
    let cell = |at: u8| is_red(printed.piece.at(12.0 + 4.0 * f64::from(at), baseline - 0.4));
    (0..10).map(|at| if cell(at) { '#' } else { '.' }).collect()
}

fn frame_lines(printed: &Printed) -> [String; 4] {
    [13.7, 18.7, 23.7, 28.7].map(|baseline| inked(printed, baseline))
}

/// A card with text of 3 mm in the default font, in a column of that width.
fn column(width: u32, attributes: &str, text: &str) -> WorkFolder {
    let style = format!("inline-size:{width}");
    card(
        &format!(r#"<text x="5" y="8" font-size="3" style="{style}" {attributes}>{text}</text>"#),
        "",
    )
}

/// The lines that a card prints.
fn lines_of(work: &WorkFolder, args: &str) -> Vec<String> {
    Printed::of(work, &format!("--deny-warnings {args}")).runs_of(LETTERS)
}

#[test]
fn words_are_hyphenated_in_the_language_of_the_element() {
    let lines = |attributes| lines_of(&column(22, attributes, "Die Verteidigungsanlage steht"), "");
    let hyphenated = ["Die Verteidi-", "gungsanlage", "steht"];
    assert_eq!(lines(r#"hyphens="auto" lang="de""#), hyphenated);
    assert_eq!(lines(r#"hyphens="auto" xml:lang="de-CH""#), hyphenated);
    assert_eq!(
        lines(r#"hyphens="auto" lang="de" hyphenate-limit-chars="auto 9 5""#),
        ["Die", "Verteidigungs-", "anlage steht"]
    );
    let whole = column(22, r#"lang="de""#, "Die Verteidigungsanlage steht");
    assert_eq!(whole.run("check --json").codes(), ["overflow"]);
}

#[test]
fn words_are_hyphenated_in_the_language_that_is_built() {
    let work = column(10, r#"hyphens="auto""#, "recorder");
    work.edit("game.toml", "[game]", "[game]\nlanguages = ['en', 'nl']");
    assert_eq!(lines_of(&work, "--lang nl"), ["recor-", "der"]);
    // English has no place for a hyphen in this word.
    assert_eq!(work.run("check --json").codes(), ["overflow"]);
}

#[test]
fn a_language_without_patterns_is_reported_unless_it_has_no_hyphens() {
    let codes = |language| {
        let work = column(40, &format!(r#"hyphens="auto" lang="{language}""#), "word");
        work.run("check --json").codes()
    };
    assert_eq!(codes("german"), ["bad-value"]);
    assert!(codes("ja").is_empty());
}

#[test]
fn a_soft_hyphen_shows_only_where_it_breaks_a_word() {
    let lines = |width, attributes, text| lines_of(&column(width, attributes, text), "");
    let text = "Die Karten&#173;stapel liegen&#173;";
    assert_eq!(lines(50, "", text), ["Die Kartenstapel liegen"]);
    assert_eq!(lines(19, "", text), ["Die Karten-", "stapel liegen"]);
    assert_eq!(
        lines(19, r#"hyphens="none""#, text),
        ["Die", "Kartenstapel", "liegen"]
    );
    assert_eq!(
        lines(19, r#"hyphens="auto" lang="de""#, text),
        ["Die Karten-", "stapel liegen"]
    );
}

#[test]
fn hyphenation_leaves_unbroken_words_as_they_were() {
    let text = "Tavern offices travel away, effortlessly";
    let [plain, hyphenated] =
        ["", r#"hyphens="auto""#].map(|attributes| Printed::of(&column(52, attributes, text), ""));
    assert_eq!(plain.piece.difference(&hyphenated.piece), 0.0);
}

#[test]
fn a_word_longer_than_its_line_may_be_cut_anywhere() {
    let printed = framed("", r#"overflow-wrap="anywhere""#, "C CCCCCCCCCCCC CC");
    assert_eq!(printed.runs_of("C "), ["C", "CCCCCCCCCC", "CC CC"]);
}

#[test]
fn first_lines_or_further_lines_are_indented() {
    let lines =
        |indent: &str, text| frame_lines(&framed("", &format!(r#"text-indent="{indent}""#), text));
    let text = r#"CCCC CCCC&#10;CC<tspan data-break=""/>CC"#;
    let first = ["..####....", "####......", "..##......", "##........"];
    for indent in ["8", "2em", "20%"] {
        assert_eq!(lines(indent, text), first, "{indent}");
    }
    assert_eq!(lines("8 each-line", text)[3], "..##......");
    assert_eq!(
        lines(
            "8 hanging",
            r#"CCCC CCCC CC&#10;CC<tspan data-break=""/>CC"#
        ),
        ["####.####.", "..##......", "##........", "..##......"]
    );
}

#[test]
fn a_gap_parts_paragraphs_and_replaces_blank_lines() {
    let bottom = |attributes, text| framed("", attributes, text).red()[3];
    let gap = r#"data-paragraph-gap="0.5em""#;
    assert_near([bottom(gap, "C&#10;C")], [20.7]);
    assert_near([bottom(gap, "C&#10;&#10;C")], [20.7]);
    assert_near([bottom("", "C&#10;&#10;C")], [23.7]);
    assert_near([bottom(gap, r#"C<tspan data-break=""/>C"#)], [18.7]);

    let wrong = blocks("", r#"x="10" y="20" data-paragraph-gap="wide""#, "C");
    let complaints = wrong.run("check --json").complaints();
    assert_eq!(
        complaints,
        "card/one: `wide` is no value of data-paragraph-gap\n"
    );
}

#[test]
fn the_last_line_has_its_own_alignment() {
    let printed = framed(
        "",
        r#"text-align="justify" text-align-last="end""#,
        "CCC CCC CCC",
    );
    assert_eq!(frame_lines(&printed)[..2], ["###....###", ".......###"]);
}

#[test]
fn superscripts_and_subscripts_are_placed_and_are_not_too_small() {
    let red = |span: &str| {
        let text = format!(r#"<tspan fill="blue">C</tspan><tspan {span}>C</tspan>"#);
        Printed::of(&blocks("", r#"x="10" y="20""#, &text), "--deny-warnings").red()
    };
    assert_near(
        red(r#"baseline-shift="super" font-size="50%""#),
        [14.2, 17.4, 15.8, 18.6],
    );
    assert_near(
        red(r#"baseline-shift="sub" font-size="50%""#),
        [14.2, 19.6, 15.8, 20.8],
    );
    assert_near(
        red(r#"font-variant-position="super""#),
        [14.26, 17.04, 16.34, 18.6],
    );

    let small = blocks(
        "",
        r#"x="10" y="20""#,
        r#"C<tspan font-size="50%">C</tspan>"#,
    );
    assert_eq!(small.run("check --json").codes(), ["small-text"]);
}

#[test]
fn small_capitals_are_imitated_only_where_the_font_has_none() {
    let runs = |family: &str| {
        let attributes = format!(r#"font-variant="small-caps" font-family="{family}""#);
        Printed::of(&column(40, &attributes, "Gnu"), "--deny-warnings").runs_of("GNUnu")
    };
    assert_eq!(runs("Alegreya"), ["Gnu"]);
    assert_eq!(runs("DejaVu Sans"), ["G", "NU"]);
}

#[test]
fn text_flows_round_subtracted_shapes() {
    let lines = |shapes: &str, attributes: &str, text| {
        let attributes = format!(r#"shape-subtract="url(#a) url('#b')" {attributes}"#);
        let shapes = format!(r#"<g fill="none">{shapes}<rect id="b" width="1" height="1"/></g>"#);
        frame_lines(&framed(&shapes, &attributes, text))
    };
    let corner = r#"<rect id="a" x="10" y="10" width="16" height="8"/>"#;
    assert_eq!(
        lines(corner, "", "CCC CCC CCC CCC"),
        ["....###...", "....###...", "###.###...", ".........."]
    );
    assert_eq!(
        lines(corner, r#"shape-margin="4""#, "CCC CCC CCC CCC"),
        [".....###..", ".....###..", ".....###..", "###......."]
    );
    assert_eq!(
        lines(corner, r#"data-valign="bottom""#, "CCC CCC CCC")[2..],
        ["###.###...", "###......."]
    );
    let island = r#"<path id="a" d="M26 16h8v2h-8z"/>"#;
    assert_eq!(
        lines(island, "", "CCCCCCCC CCC CCC CC")[..3],
        ["########..", "###...###.", "##........"]
    );
    assert_eq!(
        lines(island, "", "CCCCCCCC CCCCC")[..3],
        ["########..", "..........", "#####....."]
    );
}

#[test]
fn a_subtracted_shape_may_be_left_out_but_not_misspelt() {
    let codes = |before, attributes| blocks(before, attributes, "C").run("check --json").codes();
    let round = r#"shape-inside="url(#box)" shape-subtract="url(#badge)""#;
    let optional = r#"{% if false %}<rect id="badge" width="9" height="9"/>{% endif %}"#;
    assert!(codes(optional, round).is_empty());
    assert_eq!(
        codes(r#"<rect id="bagde" width="9" height="9"/>"#, round),
        ["bad-value"]
    );
    assert_eq!(codes(r#"<g id="badge"/>"#, round), ["bad-value"]);
    assert_eq!(
        codes(r#"<rect id="badge" width="60" height="1e6"/>"#, round),
        ["overflow"]
    );
    let no_frame = r#"x="10" y="20" shape-subtract="url(#box)""#;
    assert_eq!(codes("", no_frame), ["bad-value"]);
}

#[test]
fn vertical_lines_turn_latin_and_keep_japanese_upright() {
    let red = |mode: &str, text| framed("", &format!(r#"writing-mode="{mode}""#), text).red();
    // A turned `A` is a bar 0.8 mm wide, on the side of the baseline where its head is.
    assert_near(red("vertical-rl", "AAAA AA"), [41.3, 10.4, 47.1, 25.6]);
    assert_near(red("tb", "AAAA AA"), [41.3, 10.4, 47.1, 25.6]);
    assert_near(red("vertical-lr", "AAAA AA"), [11.3, 10.4, 17.1, 25.6]);
    assert_near(red("sideways-lr", "AAAA AA"), [12.9, 14.4, 18.7, 29.6]);
    // An upright character has its margins at the sides of the line, and a turned one at its ends.
    assert_near(red("vertical-rl", "日本語"), [45.9, 10.4, 49.1, 21.6]);
    assert_near(red("sideways-rl", "日本語"), [46.3, 10.4, 49.5, 21.6]);
    let upright = framed("", r#"writing-mode="tb" text-orientation="upright""#, "A").red();
    assert_near(
        [upright[0], upright[2], upright[3] - upright[1]],
        [45.9, 49.1, 0.8],
    );
}

#[test]
fn a_vertical_line_is_anchored_at_its_middle_and_shrinks() {
    let attributes =
        r#"x="30" y="10" writing-mode="vertical-rl" data-max-width="18" data-min-size="2.2""#;
    let red = Printed::of(&blocks("", attributes, "CCCCCC"), "").red();
    assert_near(red, [29.1, 10.3, 30.9, 27.7]);
}

#[test]
fn what_cannot_be_drawn_on_a_path_is_reported() {
    let path = r#"<path id="arc" d="M10 20h40"/>"#;
    let codes = |text: &str| {
        let text = format!(r##"<textPath href="#arc">{text}</textPath>"##);
        blocks(path, "", &text).run("check --json").codes()
    };
    assert!(codes("CC").is_empty());
    assert_eq!(codes("C&#10;C"), ["bad-value"]);
}

#[test]
fn every_output_draws_turned_and_hyphenated_text_alike() {
    let body = r#"<text x="54" y="5" font-family="'Source Sans 3', Blocks" font-size="5" text-decoration="underline"
          style="inline-size:30;writing-mode:vertical-rl">日本語です。Spine <tspan fill="teal">text</tspan></text>
        <text x="5" y="10" font-size="5" hyphens="auto" style="inline-size:22">An extraordinary card</text>"#;
    let work = card(body, "");
    let printed = Printed::of(&work, "");
    work.run("export --to svg --out svg --paper 100x100mm").ok();
    let svg = Picture::of_svg(&work.text("svg/svg/card/one-front.svg"), 60.0, PER_MM);
    assert!(printed.piece.difference(&svg) < 0.002);

    work.run("export --to png --out png --dpi 254").ok();
    let png = image::load_from_memory(&work.read("png/png/card/one-front.png")).unwrap();
    let png = Picture::from_rgba(png.width(), png.height(), &png.to_rgba8(), PER_MM);
    assert!(printed.piece.difference(&png) < 0.002);
}

/// `saved.svg` is `written.svg` as Inkscape 1.2.2 saves it. `moved.svg` was saved after each text
/// was moved away and back, which also rewrites its style.
#[test]
fn text_is_the_same_after_inkscape_saves_it() {
    let game = |template: &str| {
        let tables = "[components.card]\nsize = ['180mm', '180mm']\ntemplate = 'card.svg'\n\
            [[components.card.items]]\nid = 'one'\nrules = 'Gain **two** coins.'";
        WorkFolder::game(tables, &[("card.svg", template)])
    };
    let written = include_str!("../../../inkscape/text/written.svg");
    let original = game(written);
    original.run("check --deny-warnings").ok();
    let compare = |template: &str| {
        let other = game(template);
        let folder = other.path("");
        original
            .run_args(&["diff", ".", folder.to_str().unwrap()])
            .stdout
    };
    let saved = include_str!("../../../inkscape/text/saved.svg");
    assert_eq!(compare(saved), "No changes.\n");
    assert_eq!(
        compare(include_str!("../../../inkscape/text/moved.svg")),
        "No changes.\n"
    );
    assert_ne!(compare(&written.replace("Spine", "Spire")), "No changes.\n");
}

#[test]
fn the_line_in_which_inkscape_hides_an_overflow_is_drawn() {
    let saved = r#"<tspan x="10" y="14">CC </tspan><tspan x="10" y="34" style="visibility:hidden">CC</tspan>"#;
    assert_eq!(frame_lines(&framed("", "", saved))[0], "##.##.....");
}

#[test]
fn a_bound_value_ignores_the_xml_space_that_inkscape_adds() {
    let saved = r#"<tspan x="10" y="14">A </tspan><tspan x="10" y="19">sample</tspan>"#;
    let first_line = |attributes: &str| {
        let attributes = format!(r#"data-text="' C  C'" xml:space="preserve" {attributes}"#);
        inked(&framed("", &attributes, saved), 13.7)
    };
    assert_eq!(first_line(""), "#.#.......");
    assert_eq!(first_line(r#"style="white-space:pre""#), ".#..#.....");
}
