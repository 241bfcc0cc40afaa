//! A face is the same whether its markup is parsed or known.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::digest::Digest;
use punchboard_base::testing;
use punchboard_base::units::{Size, mm};
use punchboard_game::{Edition, Game};
use punchboard_scene::measure;

use crate::draw::Painter;
use crate::draw::svg::{Svg, Target};

/// Parts of a template. `WORDS`, `NUMBER` and `COLOUR` stand for what differs from card to card.
const PARTS: [&str; 30] = [
    r#"<text x="5" y="10" font-size="3">WORDS</text>"#,
    r#"<text x="30" y="20" font-size="3" text-anchor="middle" style="text-transform:uppercase">WORDS</text>"#,
    "<text x=\"5\" y=\"30\" font-size=\"3\" xml:space=\"preserve\"><tspan x=\"5\" dy=\"2\" fill=\"red\">\n WORDS </tspan></text>",
    r#"<text font-size="3" style="shape-inside:url(#frame);text-align:justify" hyphens="auto" data-min-size="2">WORDS</text>"#,
    r#"<text x="5" y="40" font-size="3" style="inline-size:20;white-space:pre-line;hyphens:none">WORDS</text>"#,
    r#"<text x="5" y="50" font-size="3" data-max-width="15" data-overflow="allow" text-decoration="underline">WORDS</text>"#,
    r#"<text x="5" y="50" font-size="3">a <tspan font-weight="bold">WORDS</tspan></text>"#,
    r#"<text x="5" y="50" font-size="3" fill="url(#fade)">WORDS</text>"#,
    r#"<text x="5" y="50" font-size="3" font-variant="small-caps">WORDS</text>"#,
    r#"<text x="5" y="5" font-size="3" writing-mode="tb">WORDS</text>"#,
    r#"<text x="5 8 11" y="50" font-size="3">WORDS</text>"#,
    r#"<text x="5" y="60" font-size="3"><![CDATA[x]]>WORDS</text>"#,
    r##"<text id="name" x="5" y="70" font-size="3">WORDS</text><use href="#name" y="5"/>"##,
    r#"<text x="5" y="70" font-size="3" stroke="blue" paint-order="stroke">WORDS</text>"#,
    r#"<g filter="blur(0.1)"><text x="5" y="70" font-size="3">WORDS</text></g>"#,
    r#"<g transform="translate(NUMBER 2)" opacity="0.5"><text x="5" y="80" font-size="3">WORDS</text></g>"#,
    r#"<g fill="COLOUR"><text x="5" y="80" font-size="3">WORDS</text></g>"#,
    r#"<text x="NUMBER" y="80" font-size="3">fixed</text>"#,
    r#"<rect x="2" y="NUMBER" width="20" height="NUMBER" fill="COLOUR"/>"#,
    r#"<rect width="NUMBER" height="5" style="fill:COLOUR;stroke:black" opacity="0.5"/>"#,
    r#"<rect width="NUMBER" height="5" rx="1"/>"#,
    r#"<rect width="NUMBER" height="5" fill="url(#fade)"/>"#,
    r#"<rect width='NUMBER' height='5'/><rect width="NUMBER" height="5" pathLength="9" stroke="red" stroke-dasharray="1"/>"#,
    r#"<circle cx="30" cy="30" r="NUMBER" stroke="COLOUR"/>"#,
    r#"<path d="M0 0hNUMBERv9z"/>"#,
    r#"<rect id="own" y="9" width="NUMBER" height="60"/><text font-size="2" style="shape-inside:url(#own)">a b c d e f g</text>"#,
    r#"<rect width="9" height="9" stroke="COLOUR" vector-effect="non-scaling-stroke"/>"#,
    r#"<clipPath id="cut"><rect width="NUMBER" height="9"/></clipPath><circle r="20" clip-path="url(#cut)"/>"#,
    r#"<style>rect { stroke: green } text { fill: navy }</style>"#,
    r#"<image href="icon.svg" x="3" width="5" height="5"/>"#,
];
const WORDS: [&str; 16] = [
    "Sail",
    "Draw two cards, then discard",
    "  spaced   out ",
    "it&#39;s &lt;3 &amp; &quot;so&quot;",
    "one&#10;two",
    "",
    " ",
    "Château né\u{AD}buleux",
    "שלום עולם",
    "\u{10FFFD}",
    "Incomprehensibilities incomprehensibilities incomprehensibilities",
    "a<tspan fill=\"red\">b</tspan>",
    "&nbsp;",
    "a]]>b",
    "tab\tand\nline",
    "&#65;",
];
const NUMBERS: [&str; 12] = [
    "7",
    "12.345",
    "30",
    "8.5",
    "21",
    "0",
    "-3",
    "1e9",
    "50%",
    "",
    "1,5",
    "9\" y=\"3",
];
const COLOURS: [&str; 9] = [
    "red",
    "#27587f",
    "#123",
    "none",
    "rgb(1 2 3)",
    "url(#fade)",
    "reed",
    "",
    "var(--ink)",
];

fn game() -> Arc<Game> {
    let files: [(&str, &[u8]); 2] = [
        (
            "game.toml",
            b"game.id = 'test'\n[components.card]\nsize = 'poker'\ntemplate = 'icon.svg'",
        ),
        (
            "icon.svg",
            br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>"#,
        ),
    ];
    let source = testing::source(&files);
    Game::load(&source, &Edition::default(), &mut Diagnostics::default())
        .unwrap()
        .into()
}

fn document(parts: &[&str], words: &str, number: &str, colour: &str) -> String {
    let content = parts
        .join("\n")
        .replace("WORDS", words)
        .replace("NUMBER", number)
        .replace("COLOUR", colour);
    let definitions = match content.contains("url(#f") {
        true => {
            r#"<defs><rect id="frame" x="5" y="5" width="30" height="12"/>
            <linearGradient id="fade"><stop stop-color="red"/><stop offset="1"/></linearGradient></defs>"#
        }
        false => "",
    };
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">{definitions}{content}</svg>"#
    )
}

fn svg<'a>(painter: &'a Painter, text: &'a str) -> Svg<'a> {
    Svg {
        text,
        file: &painter.game.components[0].items[0].make.front,
        target: Target::Piece {
            trim: Size::new(mm(63.5), mm(88.9)),
            bleed: mm(0.0),
        },
        depth: 0,
        is_template: true,
        shows_pieces: false,
    }
}

/// The digest of a document's nodes, and its problems.
fn draw(painter: &Painter, text: &str) -> (Option<Digest>, Vec<Diagnostic>) {
    let mut problems = Diagnostics::default();
    let drawn = painter.draw(&svg(painter, text), &mut problems);
    (
        drawn.map(|(nodes, _)| measure::digest(&nodes)),
        problems.list().to_vec(),
    )
}

fn painter() -> Painter {
    Painter::new(game(), &mut Diagnostics::default())
}

#[test]
fn other_words_measures_and_colours_need_no_parsing() {
    let (painter, parts) = (painter(), [0, 2, 3, 15, 18, 19, 23, 29].map(|at| PARTS[at]));
    draw(&painter, &document(&parts, "Sail", "7", "red"));
    draw(&painter, &document(&parts, "Row", "8", "blue"));
    let is_known = |words, number, colour| {
        let text = document(&parts, words, number, colour);
        let known = painter.known_outputs(&svg(&painter, &text)).unwrap();
        known
            .find(&text)
            .is_some_and(|matched| painter.redraw(&matched).is_some())
    };
    assert!(is_known("Captain&#39;s map", "12.5", "#27587f"));
    assert!(!is_known("Sail", "7", "reed"));
    assert!(!is_known("\u{10FFFD}", "7", "red"));
}

proptest! {
    #![proptest_config(testing::seeded(17, 150))]

    #[test]
    fn a_face_does_not_depend_on_those_drawn_before_it(
        parts in prop::collection::vec(select(&PARTS[..]), 1..4),
        cards in prop::collection::vec((select(&WORDS[..]), select(&NUMBERS[..]), select(&COLOURS[..])), 10),
    ) {
        let used = painter();
        let usual = [("Row", "6", "none"), ("Row on", "6.5", "none"), ("Tack", "9", "teal")];
        for (words, number, colour) in usual.into_iter().chain(cards) {
            let text = document(&parts, words, number, colour);
            prop_assert_eq!(draw(&used, &text), draw(&painter(), &text), "{}", text);
        }
    }
}
