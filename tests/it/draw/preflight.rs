//! What is caught before any paper is spent.

use super::card;

#[test]
fn each_fault_has_its_code_its_line_and_its_piece() {
    let long = "word ".repeat(60);
    let cases = [
        (
            format!(r#"<text style="shape-inside:url(#box)">{long}</text>"#),
            "overflow",
            "error",
        ),
        (
            format!(r#"<text style="shape-inside:url(#box)" data-min-size="2.9">{long}</text>"#),
            "overflow",
            "error",
        ),
        (
            format!(r#"<text x="5" y="9" style="inline-size:20">{long}</text>"#),
            "overflow",
            "error",
        ),
        (
            format!(r#"<text x="5" y="9">{long}</text>"#),
            "overflow",
            "error",
        ),
        (
            r#"<text x="5" y="9" style="inline-size:9">unbreakable</text>"#.into(),
            "overflow",
            "error",
        ),
        (
            r#"<text x="5" y="9">a 漢</text>"#.into(),
            "missing-glyph",
            "error",
        ),
        (
            r#"<text style="shape-inside:url(#none)">a</text>"#.into(),
            "bad-value",
            "error",
        ),
        (
            r#"<image href="none.png" width="9" height="9"/>"#.into(),
            "missing-file",
            "error",
        ),
        (r#"<image href="piece:crad"/>"#.into(), "bad-value", "error"),
        (
            r#"<text x="5" y="9">{{ item.none }}</text>"#.into(),
            "template",
            "error",
        ),
        (
            r#"<text x="5" y="9">a & b</text>"#.into(),
            "syntax",
            "error",
        ),
        (
            r#"<text x="1" y="9">a</text>"#.into(),
            "safe-area",
            "warning",
        ),
        (
            r#"<text x="10" y="18" transform="scale(.5)">a</text>"#.into(),
            "small-text",
            "warning",
        ),
        (
            r#"<text x="5" y="9" font-family="Garamond Nova">a</text>"#.into(),
            "font-replaced",
            "warning",
        ),
        (
            r#"<circle r="9" fill="rouge"/>"#.into(),
            "bad-value",
            "warning",
        ),
        (
            r#"<circle r="9" style="opacity:1; stroke: FF0000"/>"#.into(),
            "bad-value",
            "warning",
        ),
        (
            r#"<circle r="9" fill="url(#none)"/>"#.into(),
            "bad-value",
            "warning",
        ),
        (r#"<circle r="1,5"/>"#.into(), "bad-value", "warning"),
        (r##"<use href="#none"/>"##.into(), "bad-value", "warning"),
        (
            r#"<foreignObject width="9" height="9"/>"#.into(),
            "bad-value",
            "warning",
        ),
        (
            r#"<text x="5" y="9" data-minsize="2">a</text>"#.into(),
            "bad-value",
            "warning",
        ),
    ];
    for (element, code, severity) in cases {
        let before = "{% for i in range(3) %}<rect id=\"box\" x=\"5\" y=\"5\" width=\"40\" height=\"20\"/>\n{% endfor %}";
        let work = card(&format!("{before}<g font-size=\"3\">\n{element}\n</g>"), "");
        let run = work.run("check --json");
        let [problem] = &run.diagnostics()[..] else {
            panic!("{element}: {}", run.stdout)
        };
        assert_eq!(
            [&problem["code"], &problem["severity"], &problem["file"]],
            [code, severity, "card.svg"],
            "{element}"
        );
        assert_eq!(problem["line"], 4, "{element}");
        assert!(
            problem["message"]
                .as_str()
                .unwrap()
                .starts_with("card/one: "),
            "{problem}"
        );
        assert_eq!(run.status, i32::from(severity == "error"));
        assert_eq!(work.run("check --deny-warnings").status, 1);
    }
}

#[test]
fn notes_on_the_pasteboard_and_allowed_ornament_pass() {
    let body = r#"<text x="-50" y="9" font-size="3">note</text><text x="5" y="9" font-size="3">a</text><text x="55" y="9" data-overflow="allow">W</text>
        <text x="5" y="9" display="none">漢</text><g display="none"><circle r="9" fill="rouge"/></g>
        <switch><foreignObject/><circle r="9" fill="" data-name="a" style="stroke:red !important"/></switch>"#;
    card(body, "").run("check --deny-warnings").ok();
}

#[test]
fn the_safe_area_follows_the_outline() {
    let work = card("", "");
    work.edit(
        "game.toml",
        "size = ['60mm', '40mm']",
        "size = '40mm'\nshape = 'circle'",
    );
    for (at, codes) in [(18, &[][..]), (8, &["safe-area"]), (6, &["overflow"])] {
        work.write(
            "card.svg",
            crate::support::svg(
                40.0,
                40.0,
                &format!(r#"<text x="{at}" y="{at}" font-size="3">Hill</text>"#),
            ),
        );
        assert_eq!(work.run("check --json").codes(), codes, "{at}");
    }
}

#[test]
fn a_fault_of_500_cards_is_reported_once() {
    let work = card(r#"<text x="1" y="9" font-size="3">{{ item.n }}</text>"#, "");
    work.edit(
        "game.toml",
        "[[components.card.items]]\nid = 'one'",
        "each = { n = '{{ range(500) | list }}' }",
    );
    let [problem] = &work.run("check --json").diagnostics()[..] else {
        panic!()
    };
    assert_eq!(problem["pieces"].as_array().unwrap().len(), 500);
}
