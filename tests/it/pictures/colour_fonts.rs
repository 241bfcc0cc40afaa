//! The glyphs of colour fonts. tests/fonts/make_colour.py says what they look like.

use super::*;

const BLUE: Rgb = [40, 60, 200];
const FONTS: [(&str, &[u8]); 5] = [
    ("Layers", include_bytes!("../../fonts/Layers.ttf")),
    ("Paints", include_bytes!("../../fonts/Paints.ttf")),
    ("Cbdt", include_bytes!("../../fonts/Cbdt.ttf")),
    ("Sbix", include_bytes!("../../fonts/Sbix.ttf")),
    ("Svg", include_bytes!("../../fonts/Svg.ttf")),
];

/// A card with this drawing, a swatch of each colour, and the fonts.
fn card_with_fonts(body: &str) -> WorkFolder {
    let swatches = [swatch(10.0, 32.0, RED), swatch(20.0, 32.0, BLUE)];
    let work = card(&(swatches.concat() + body));
    for (name, bytes) in FONTS {
        work.write(&format!("fonts/{name}.ttf"), bytes);
    }
    work
}

/// Text of 10 mm whose baseline starts at a point.
fn text(x: f64, y: f64, family: &str, attributes: &str, words: &str) -> String {
    let place = format!(r#"x="{x}" y="{y}" font-size="10""#);
    format!(r#"<text {place} font-family="{family}" {attributes}>{words}</text>"#)
}

/// The four quarters of the glyph at a point, in reading order, as `r`ed, `b`lue or `w`hite.
fn quarters(picture: &Picture, x: f64, y: f64) -> String {
    let known = [('r', 12.0), ('b', 22.0), ('w', 32.0)];
    let name = |(across, up): (f64, f64)| {
        let colour = picture.at(x + across, y - up);
        let like = |(_, x): &&(char, f64)| is_like(colour, picture.at(*x, 34.0), 8);
        known.iter().find(like).map_or('?', |(name, _)| *name)
    };
    let points = [(2.0, 7.0), (8.0, 7.0), (2.0, 1.0), (8.0, 1.0)];
    points.into_iter().map(name).collect()
}

#[test]
fn every_kind_of_colour_glyph_is_drawn_in_its_place_in_every_output() {
    let left = |at: usize| 5.0 + 10.0 * at as f64;
    let dice = (0..5).map(|at| text(left(at), 20.0, FONTS[at].0, "", "🎲"));
    let work = card_with_fonts(&dice.collect::<String>());
    for (output, picture) in in_every_output(&work) {
        for (at, (font, _)) in FONTS.iter().enumerate() {
            assert_eq!(
                quarters(&picture, left(at), 20.0),
                "rrbb",
                "{font} in {output}"
            );
            for (x, y) in [(0.3, 16.0), (9.7, 16.0), (5.0, 11.3), (5.0, 20.7)] {
                assert_like(picture.at(left(at) + x, y), WHITE, font);
            }
        }
    }
}

#[test]
fn gradients_and_composites_are_drawn() {
    let gradients = text(5.0, 14.0, "Paints", "", "\u{E000}\u{E001}\u{E002}");
    let composites = text(5.0, 28.0, "Paints", "", "\u{E003}\u{E004}\u{E005}\u{E006}");
    let work = card_with_fonts(&(gradients + &composites));
    for (output, picture) in in_every_output(&work) {
        let found = [5.0, 15.0, 25.0].map(|x| quarters(&picture, x, 14.0));
        assert_eq!(found, ["rrbb", "rbbb", "brbb"], "{output}");
        let found = [5.0, 15.0, 25.0, 35.0].map(|x| quarters(&picture, x, 28.0));
        assert_eq!(found, ["rwww", "wwbw", "wrbw", "rwbw"], "{output}");
    }
}

#[test]
fn a_colour_glyph_takes_its_texts_colour_and_opacity() {
    let tinted = text(5.0, 20.0, "Layers", r#"fill="lime""#, "\u{E000}");
    let faded = text(25.0, 20.0, "Cbdt", r#"fill-opacity="0.5""#, "🎲");
    let work = card_with_fonts(&(tinted + &faded));
    for picture in [in_kit(&work), in_png(&work)] {
        assert_like(picture.at(10.0, 14.0), RED, "a layer's own colour");
        assert_like(picture.at(10.0, 18.0), [0, 255, 0], "the text's colour");
        assert_like(picture.at(30.0, 14.0), [227, 157, 147], "half of red");
    }
}

#[test]
fn a_colour_glyph_survives_filters_gradients_and_paths() {
    let definitions = r##"<filter id="f"><feOffset dx="0.1"/></filter>
        <linearGradient id="g"><stop/><stop offset="1" stop-color="red"/></linearGradient>
        <defs><path id="p" d="M45 20H59"/></defs>"##;
    let on_path =
        r##"<text font-size="10" font-family="Cbdt"><textPath href="#p">🎲</textPath></text>"##;
    let body = [
        definitions,
        &text(5.0, 20.0, "Layers", r#"filter="url(#f)""#, "🎲"),
        &text(18.0, 20.0, "Cbdt", r#"filter="url(#f)""#, "🎲"),
        &text(31.0, 20.0, "Layers", r#"fill="url(#g)""#, "🎲"),
        on_path,
    ];
    let work = card_with_fonts(&body.concat());
    for picture in [in_kit(&work), in_png(&work)] {
        let found = [5.0, 18.0, 31.0, 45.0].map(|x| quarters(&picture, x, 20.0));
        assert_eq!(found, ["rrbb"; 4]);
    }
}

#[test]
fn colour_glyphs_can_be_copied_from_the_kit_and_are_drawn_in_a_rulebook() {
    for (font, bytes) in [FONTS[0], FONTS[2]] {
        let work = card(&text(5.0, 20.0, "sans-serif", "", "a🎲b"));
        work.write("fonts/colour.ttf", bytes);
        work.write("rules.md", "# Rules\n\nRoll 🎲 twice.\n");
        work.edit("game.toml", "title =", "rules = 'rules.md'\ntitle =");
        let (kit, placements) = work.build("--deny-warnings");
        let words = kit.runs(support::page(&placements[0])).concat();
        assert!(words.contains("a🎲b"), "{font}: {words}");

        let rules = work.pdf("out/rules.pdf");
        let page = rules.render(rules.page_count(), PER_MM);
        assert!(page.extent(|colour| is_like(colour, BLUE, 4)).is_some());
    }
}

#[test]
fn an_emoji_selector_asks_for_the_colour_font() {
    for (words, is_colour) in [("a#", false), ("a#\u{FE0F}", true)] {
        let work = card(&text(5.0, 20.0, "sans-serif", "", words));
        work.write("fonts/colour.ttf", FONTS[0].1);
        let blue = in_png(&work).extent(|colour| is_like(colour, BLUE, 4));
        assert_eq!(blue.is_some(), is_colour);
    }
}
