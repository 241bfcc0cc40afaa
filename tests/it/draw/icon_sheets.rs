//! One drawing from a sheet of them, and icons in their text's colour.

use super::{Printed, assert_near, card};
use crate::support::{self, WorkFolder};

/// Every drawing that is asked for is red, and all the rest is blue.
const SHEET: &str = r##"<?xml version="1.0"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
     width="100mm" height="100mm" viewBox="0 0 100 100">
  <style>.hot { fill: url(#glow) }</style>
  <defs>
    <symbol id="gem" viewBox="10 10 20 10"><rect x="15" y="10" width="5" height="10" fill="red"/><rect width="5" height="5" fill="red"/></symbol>
    <symbol id="band" viewBox="0 0 9 9" preserveAspectRatio="none"><rect width="9" height="9" fill="red"/></symbol>
    <symbol id="loose"><rect x="-200" y="-9" width="4" height="2" fill="red"/></symbol>
    <path id="tinted" d="M0 0h4v2h-4z"/>
    <path id="current" d="M0 0h4v2h-4z" fill="currentColor"/>
  </defs>
  <rect width="100" height="100" fill="blue"/>
  <text font-family="Not Installed">a label</text><image href="not-there.png"/><foreignObject/>
  <g display="none"><linearGradient id="glow"><stop stop-color="red"/></linearGradient><rect id="bar" width="8" height="4"/></g>
  <g transform="translate(300 7) scale(2 1)" fill="red" style="display:none">
    <rect id="wood" x="3" y="3" width="5" height="5"/>
    <rect x="3" y="3" width="5" height="5" fill="blue"/>
  </g>
  <g id="g12" inkscape:label="iron ore"><use href="#bar" x="50" class="hot"/></g>
  <path id="line" d="M5 50h16" stroke="red" stroke-width="10" stroke-linecap="square" transform="scale(1 1.3)"/>
  <g id="framed"><rect width="20" height="10" fill="none"/><rect x="5" width="5" height="10" fill="red"/></g>
  <g id="empty"/>
</svg>"##;

fn card_with_sheet(body: &str, fields: &str) -> WorkFolder {
    let work = card(body, fields);
    work.write("art.svg", SHEET);
    work
}

fn red(body: &str) -> [f64; 4] {
    let printed = Printed::of(&card_with_sheet(body, ""), "--deny-warnings");
    let is_blue = |[red, _, blue]: [u8; 3]| blue > 200 && red < 100;
    assert_eq!(printed.piece.extent(is_blue), None, "{body}");
    printed.red()
}

#[test]
fn a_drawing_is_cropped_to_its_own_box() {
    let (whole, second_quarter) = ([10.0, 10.0, 50.0, 30.0], [20.0, 10.0, 30.0, 30.0]);
    let drawings = [
        ("wood", whole),
        ("loose", whole),
        ("iron%20ore", whole),
        ("line", whole),
        ("gem", second_quarter),
        ("framed", second_quarter),
    ];
    for (id, expected) in drawings {
        let image = format!(r#"<image href="art.svg#{id}" x="10" y="5" width="40" height="30"/>"#);
        assert_near(red(&image), expected);
    }
}

#[test]
fn use_shows_a_drawing_in_its_own_paint() {
    let sized =
        r#"<use href="art.svg#tinted" x="10" y="10" width="40" height="20" fill="red"></use>"#;
    assert_near(red(sized), [10.0, 10.0, 50.0, 30.0]);
    let in_the_sheets_units = r#"<g color="red"><use xmlns:l="http://www.w3.org/1999/xlink" l:href="art.svg#current" x="5" y="6"/></g>"#;
    assert_near(red(in_the_sheets_units), [5.0, 6.0, 9.0, 8.0]);
}

#[test]
fn a_symbol_fills_its_use_as_it_says() {
    let stretched = r#"<use href="art.svg#band" x="10" y="10" width="40" height="20"/>"#;
    assert_near(red(stretched), [10.0, 10.0, 50.0, 30.0]);
}

#[test]
fn a_missing_or_empty_drawing_is_an_error_at_the_link() {
    for (id, message, hint) in [
        (
            "wod",
            "art.svg has no drawing with the id `wod`",
            "did you mean `wood`?",
        ),
        (
            "empty",
            "`empty` in art.svg draws nothing",
            "give it a shape",
        ),
    ] {
        for element in ["image", "use"] {
            let work = card_with_sheet(&format!("\n<{element} href=\"art.svg#{id}\"/>"), "");
            let run = work.run("check --json");
            assert!(run.complaints().contains(message), "{}", run.stdout);
            let error = &run.diagnostics()[0];
            assert!(error["hint"].as_str().unwrap().starts_with(hint), "{error}");
            assert_eq!(
                (&error["file"], &error["line"]),
                (&"card.svg".into(), &3.into())
            );
        }
    }
}

#[test]
fn an_icon_takes_the_colour_of_its_text() {
    let body = r#"<g fill="lime"><text x="5" y="12" font-size="8">{{ item.a | markdown }}</text></g>
        <text x="5" y="24" font-size="8"><tspan style="fill:oklch(62.8% 0.2577 29.23)">{{ item.a | markdown }}</tspan></text>
        <text x="5" y="36" font-size="8" class="cold">{{ item.b | markdown }}</text><style>.cold { fill: blue }</style>"#;
    let work = card_with_sheet(body, "a = ':gem:'\nb = '![](art.svg#current)'");
    let gem = r#"<rect width="9" height="9" fill="currentColor"/>"#;
    work.write("icons/gem.svg", support::svg(9.0, 9.0, gem));
    let printed = Printed::of(&work, "--deny-warnings");
    let colours = [9.0, 21.0, 33.0].map(|y| printed.piece.at(9.0, y));
    assert_eq!(colours, [[0, 255, 0], [255, 0, 0], [0, 0, 255]]);
}

#[test]
fn a_rulebook_shows_a_drawing_as_a_figure() {
    let work = card_with_sheet("", "");
    work.edit(
        "game.toml",
        "[components",
        "rules = 'rules.md'\n[components",
    );
    work.write("rules.md", "# Rules\n\n![Wood](art.svg#wood)\n");
    work.run("build --out out --deny-warnings").ok();
    let page = work.pdf("out/rules.pdf").render(1, 8.0);
    let is_red = |[red, green, blue]: [u8; 3]| red > 250 && green < 20 && blue < 20;
    let [left, top, right, bottom] = page.extent(is_red).unwrap();
    support::assert_near(&[(right - left) / (bottom - top)], &[2.0], 0.1);
}
