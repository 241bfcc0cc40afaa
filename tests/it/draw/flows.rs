//! Flows place their children by measured size. tests/fonts/make.py gives the measures of `Blocks`.
//!
//! Text is 4 mm here, so a letter is 4 mm wide and a line 5 mm tall, with its baseline 3.7 mm down.
//! The bar of a `C` is 2.4 mm tall, and starts 0.4 mm in.

use super::{Printed, assert_near, card};
use crate::support::{Picture, WorkFolder};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

const RULES_AND_FLAVOUR: &str = r##"<g data-flow="column" data-frame="#box" data-gap="1" SETTINGS>
  <text y="30" fill="red" style="inline-size:40" data-text="item.rules">A</text>
  <rect y="2" width="40" height="1" fill="#0f0" data-if="item.flavour"/>
  <text x="9" fill="blue" style="inline-size:40" data-text="item.flavour">A</text>
</g>"##;

/// A card with these fields, on which `#box` is 40 x 20 mm at 10, 10. Its drawing starts on line 3.
fn flowed(body: &str, fields: &str) -> WorkFolder {
    let frame = r#"<defs><rect id="box" x="10" y="10" width="40" height="20"/></defs>"#;
    let body = format!("{frame}<g font-family='Blocks' font-size='4'>\n{body}</g>");
    card(&body, fields)
}

fn piece(body: &str, fields: &str) -> Picture {
    Printed::of(&flowed(body, fields), "").piece
}

/// The left, top, right and bottom of a colour.
fn extent(piece: &Picture, colour: [u8; 3]) -> Option<[f64; 4]> {
    piece.extent(|pixel| (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) < 110))
}

#[track_caller]
fn assert_at(piece: &Picture, colour: [u8; 3], expected: [f64; 4]) {
    assert_near(
        extent(piece, colour).expect("the colour is drawn"),
        expected,
    );
}

#[test]
fn flavour_follows_rules_of_any_length() {
    let body = RULES_AND_FLAVOUR.replace("SETTINGS", "");
    let short = piece(&body, "rules = 'CC'\nflavour = 'C'");
    assert_at(&short, RED, [10.4, 11.3, 17.6, 13.7]);
    assert_at(&short, GREEN, [10.0, 16.0, 50.0, 17.0]);
    assert_at(&short, BLUE, [10.4, 19.3, 13.6, 21.7]);
    let long = piece(&body, "rules = 'CCCCCC CCCCCC'\nflavour = 'C'");
    assert_at(&long, GREEN, [10.0, 21.0, 50.0, 22.0]);
    assert_at(&long, BLUE, [10.4, 24.3, 13.6, 26.7]);
    let without_rules = piece(&body, "rules = ' '\nflavour = 'C'");
    assert_at(&without_rules, GREEN, [10.0, 10.0, 50.0, 11.0]);
}

#[test]
fn content_shrinks_as_one_and_then_overflows() {
    let fields = "rules = 'CCCCCCC CCCCCCC CCCCCCC'\nflavour = 'CCCCCCCCCC'";
    let shrunk = piece(
        &RULES_AND_FLAVOUR.replace("SETTINGS", "data-min-size='3'"),
        fields,
    );
    // Four lines, two gaps and the divider take 23 mm, and so are drawn at 20 / 23 of their size.
    assert_at(&shrunk, GREEN, [10.0, 23.9, 50.0, 24.8]);
    assert_at(&shrunk, BLUE, [10.35, 26.75, 44.4, 28.85]);

    for settings in ["", "data-min-size='3.8'"] {
        let work = flowed(&RULES_AND_FLAVOUR.replace("SETTINGS", settings), fields);
        let run = work.run("check --json");
        assert_eq!(run.codes(), ["overflow"]);
        assert!(
            run.complaints()
                .starts_with("card/one: the content of this flow is too tall")
        );
        assert_eq!(run.diagnostics()[0]["line"], 3);
    }
}

#[test]
fn a_banner_grows_with_its_title_and_keeps_its_corners_and_stroke() {
    let shapes = [
        r#"<rect x="6" y="8" width="12" height="9" rx="3" PAINT/>"#,
        r#"<path d="M9 8h6a3 3 0 0 1 3 3v3a3 3 0 0 1-3 3H9a3 3 0 0 1-3-3v-3a3 3 0 0 1 3-3z" PAINT/>"#,
    ];
    let paint = r##"fill="#0f0" stroke="blue""##;
    let title = r#"<text x="8" y="13.7" fill="red">CCCCCCCCC</text>"#;
    let drawn = piece(
        &format!(r#"<rect x="6" y="8" width="40" height="9" rx="3" {paint}/>{title}"#),
        "",
    );
    for shape in shapes {
        let backdrop = shape.replace("PAINT", &format!("{paint} data-backdrop=''"));
        for children in [format!("{backdrop}{title}"), format!("{title}{backdrop}")] {
            let banner = piece(
                &format!("<g data-flow='row' data-padding='2'>{children}</g>"),
                "",
            );
            assert_eq!(banner.difference(&drawn), 0.0, "{children}");
        }
    }
}

#[test]
fn a_backdrop_takes_its_gradient_along_and_goes_with_the_last_child() {
    let body = r##"<linearGradient id="half" gradientUnits="userSpaceOnUse" x1="6" x2="10">
        <stop offset=".5" stop-color="#0f0"/><stop offset=".5" stop-color="blue"/></linearGradient>
      <g data-flow="row"><rect x="6" y="8" width="4" height="5" fill="url(#half)" data-backdrop=""/>
        <text fill="red" data-text="item.title">A</text></g>"##;
    assert_at(
        &piece(body, "title = 'AAAAAAAAAA'"),
        BLUE,
        [26.0, 8.0, 46.0, 13.0],
    );
    assert_eq!(extent(&piece(body, "title = ''"), BLUE), None);
}

#[test]
fn a_row_of_icons_is_justified_aligned_and_wrapped() {
    let icons = |settings: &str, cost: u32| {
        let body = format!(
            r##"<symbol id="coin" viewBox="0 0 4 3"><rect width="4" height="3" fill="red"/></symbol>
            <g data-flow="row" data-frame="#box" data-gap="1 2" {settings}>
              <use href="#coin" width="8" height="6" data-for="i in range(item.cost)"/></g>"##
        );
        piece(&body, &format!("cost = {cost}"))
    };
    assert_at(&icons("", 2), RED, [10.0, 10.0, 28.0, 16.0]);
    assert_at(
        &icons("data-justify='end' data-align='center'", 3),
        RED,
        [22.0, 17.0, 50.0, 23.0],
    );
    assert_at(
        &icons("data-justify='space-between' data-padding='1 2'", 2),
        RED,
        [12.0, 11.0, 48.0, 17.0],
    );
    assert_at(&icons("data-wrap=''", 5), RED, [10.0, 10.0, 48.0, 23.0]);
    assert_at(
        &icons("data-min-size='3'", 5),
        RED,
        [10.0, 10.0, 50.0, 15.0],
    );
}

#[test]
fn art_takes_the_room_that_the_words_leave() {
    let with_art = |art: &str| {
        let body = format!(
            r##"<clipPath id="window"><rect x="1" y="1" width="40" height="30"/></clipPath>
            <g data-flow="column" data-frame="#box" data-gap="1">{art}
              <text fill="red" style="inline-size:40">CCCCCC CCCCCC</text></g>"##
        );
        let work = flowed(&body, "");
        let square = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><path d='M0 0h1v1H0z' fill='blue'/></svg>";
        work.write("art.svg", square);
        Printed::of(&work, "").piece
    };
    let image = r#"<image href="art.svg" width="40" height="30" data-grow="1"/>"#;
    assert_at(&with_art(image), BLUE, [25.5, 10.0, 34.5, 19.0]);
    for filling in [
        r#"<image href="art.svg" width="40" height="3" data-grow="1" preserveAspectRatio="xMidYMid slice"/>"#,
        r#"<image href="art.svg" width="42" height="32" data-grow="1" preserveAspectRatio="none" clip-path="url(#window)"/>"#,
        r#"<rect width="40" height="2" fill="blue" data-grow="1"/>"#,
        r#"<g data-grow="1" transform="scale(2)"><rect width="20" height="9" fill="blue"/></g>"#,
    ] {
        let piece = with_art(filling);
        assert_at(&piece, BLUE, [10.0, 10.0, 50.0, 19.0]);
        assert_at(&piece, RED, [10.4, 21.3, 33.6, 28.7]);
    }
}

#[test]
fn flows_nest_and_text_wraps_in_the_room_that_is_left() {
    let body = r##"<g data-flow="column" data-frame="#box" data-justify="space-between">
      <g data-flow="row" data-gap="2"><circle r="4" fill="#0f0"/>
        <text fill="red" style="inline-size:40">CCCC CCCC</text></g>
      <g data-flow="row"><text data-text="''">A</text></g>
      <text fill="blue" text-anchor="middle">CC</text></g>"##;
    let piece = piece(body, "");
    assert_at(&piece, GREEN, [10.0, 10.0, 18.0, 18.0]);
    assert_at(&piece, RED, [20.4, 11.3, 35.6, 18.7]);
    assert_at(&piece, BLUE, [26.4, 26.3, 33.6, 28.7]);
}

#[test]
fn texts_of_two_sizes_share_a_baseline() {
    let body = r##"<g data-flow="row" data-frame="#box" data-align="baseline">
      <text fill="red">C</text><text fill="blue" font-size="8">C</text></g>"##;
    let piece = piece(body, "");
    assert_at(&piece, RED, [10.4, 15.0, 13.6, 17.4]);
    assert_at(&piece, BLUE, [14.8, 12.6, 21.2, 17.4]);
}

#[test]
fn a_flow_without_a_frame_starts_where_its_sample_was_drawn() {
    let body = r#"<g data-flow="row" data-gap="1">
      <rect x="7" y="9" width="4" height="4" fill="red" data-if="item.first"/>
      <rect x="12" y="9" width="4" height="4" fill="blue"/></g>"#;
    assert_at(&piece(body, "first = true"), BLUE, [12.0, 9.0, 16.0, 13.0]);
    let alone = piece(body, "first = false");
    assert_at(&alone, BLUE, [7.0, 9.0, 11.0, 13.0]);
    assert_eq!(extent(&alone, RED), None);
}

#[test]
fn transforms_of_layers_frames_flows_and_children_are_honoured() {
    let body = r##"<g transform="translate(0 -100)"><rect id="seen" y="110" width="20" height="10"
        transform="matrix(2 0 0 2 10 -110)" fill="none"/></g>
      <g transform="translate(3 4)"><g data-flow="column" data-frame="#seen" data-gap="2" transform="matrix(.5 0 0 .5 7 7)">
        <text fill="red" font-size="2" transform="scale(4)" style="inline-size:20">CCCCCC CCCCCC</text>
        <g data-flow="row" data-gap="1" transform="translate(50 50) scale(2)">
          <rect width="2" height="6" fill="#0f0" transform="rotate(90)"/>
          <path d="M-9 -9h3v3h-3z" fill="blue"/></g></g></g>"##;
    let piece = piece(body, "");
    assert_at(&piece, RED, [10.4, 11.3, 33.6, 18.7]);
    assert_at(&piece, GREEN, [10.0, 21.0, 16.0, 23.0]);
    assert_at(&piece, BLUE, [17.0, 21.0, 20.0, 24.0]);
}

#[test]
fn a_flow_is_laid_out_under_a_filter_and_in_a_copy() {
    let flow = r##"<g data-flow="row" data-frame="#box"><rect width="5" height="5" fill="none"/>
      <rect width="5" height="5" fill="blue" data-grow="1"/><text fill="red">C</text></g>"##;
    let filtered =
        format!(r##"<filter id="same"><feOffset/></filter><g filter="url(#same)">{flow}</g>"##);
    let filtered = piece(&filtered, "");
    assert_at(&filtered, BLUE, [15.0, 10.0, 46.0, 15.0]);
    assert_at(&filtered, RED, [46.4, 11.3, 49.6, 13.7]);
    let copied = piece(
        &format!(r##"<g id="top">{flow}</g><use href="#top" y="15"/>"##),
        "",
    );
    assert_at(&copied, BLUE, [15.0, 10.0, 46.0, 30.0]);
    assert_at(&copied, RED, [46.4, 11.3, 49.6, 28.7]);
}

#[test]
fn a_bad_setting_is_pointed_at() {
    for (attribute, message, hint) in [
        (
            "data-flow='colum'",
            "`colum` is no value of data-flow",
            "`column`",
        ),
        (
            "data-flow='row' data-gap='1,5'",
            "`1,5` is no value of data-gap",
            "1.5",
        ),
        (
            "data-flow='row' data-align='left'",
            "`left` is no value of data-align",
            "start, center",
        ),
        (
            "data-flow='row' data-frame='#bax'",
            "frame `#bax` is missing",
            "`box`",
        ),
    ] {
        let body = format!("<g\n id='saved'\n {attribute}><rect width='1' height='1'/></g>");
        let run = flowed(&body, "").run("check --json");
        assert!(run.complaints().contains(message), "{run:?}");
        let [problem] = &run.diagnostics()[..] else {
            panic!("{run:?}")
        };
        assert_eq!(problem["line"], 5);
        assert!(
            problem["hint"].as_str().unwrap().contains(hint),
            "{problem}"
        );
    }
}

/// Each card of a deck has its own layout, although most of them share a skeleton.
#[test]
fn cards_that_share_a_skeleton_are_each_laid_out() {
    let body = r#"<g data-flow="row" data-padding="1" font-family="Blocks" font-size="4">
      <rect x="5" y="5" width="9" height="9" fill="blue" data-backdrop=""/>
      <text fill="red" data-text="'C' * item.n">A</text></g>"#;
    let more: String = (2..=6)
        .map(|n| format!("[[components.card.items]]\nid = 'n{n}'\nn = {n}\n"))
        .collect();
    let (pdf, placements) = card(body, &format!("n = 1\n{more}")).build("");
    assert_eq!(placements.len(), 6);
    let sheet = pdf.render(crate::support::page(&placements[0]), super::PER_MM);
    for (letters, placement) in (1..).zip(&placements) {
        assert_at(
            &sheet.cut(placement),
            BLUE,
            [5.0, 5.0, 7.0 + 4.0 * f64::from(letters), 12.0],
        );
    }
}

#[test]
fn a_grown_group_stretches_its_long_parts_and_moves_its_short_ones() {
    let body = r##"<g data-flow="row" data-frame="#box" data-align="stretch"><g data-grow="1">
      <rect width="12" height="12" fill="blue"/><circle cx="10" cy="10" r="1" fill="red"/>
      <rect x="5" y="1" width="2" height="2" fill="#0f0"/></g></g>"##;
    let piece = piece(body, "");
    assert_at(&piece, BLUE, [10.0, 10.0, 50.0, 30.0]);
    assert_at(&piece, RED, [47.0, 27.0, 49.0, 29.0]);
    assert_at(&piece, GREEN, [29.0, 11.0, 31.0, 13.0]);
}
