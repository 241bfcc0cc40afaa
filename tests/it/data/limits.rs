//! Each limit of docs/limits.md gives `limit`.

use super::{card, deck, ods, xlsx};
use crate::support::WorkFolder;

#[track_caller]
fn assert_limit(what: &str, work: &WorkFolder) {
    let run = work.run("check --json");
    assert_eq!(
        (run.status, run.codes()),
        (1, vec!["limit".into()]),
        "{what}: {}",
        run.stdout
    );
}

#[test]
fn game_files_have_limits() {
    assert_limit("copies", &card("count = 200001", ""));
    assert_limit(
        "combinations",
        &card(
            "each = { a = '{{ range(999) | list }}', b = '{{ range(999) | list }}' }",
            "",
        ),
    );
    assert_limit(
        "nesting",
        &card(
            &format!("fields.a = {}{}", "[".repeat(999), "]".repeat(999)),
            "",
        ),
    );
    assert_limit(
        "values",
        &card(&format!("fields.a = [{}]", "1,".repeat(1_500_000)), ""),
    );
    let work = card("", "");
    work.edit("game.toml", "60mm", "5001mm");
    assert_limit("side", &work);
}

#[test]
fn a_file_is_measured_before_it_is_read() {
    let work = card("back = 'huge.svg'", "");
    std::fs::File::create(work.path("huge.svg"))
        .unwrap()
        .set_len(100_000_001)
        .unwrap();
    assert_limit("bytes", &work);
}

#[test]
fn spreadsheets_have_limits() {
    assert_limit("count", &deck("a.csv", "count\n99999999999999999999\n", ""));
    assert_limit("columns", &deck("a.csv", "a,".repeat(1001), ""));
    let repeated = |rows: u32, columns: u32, text: &str| {
        let cell = format!(
            r#"<table:table-cell table:number-columns-repeated="{columns}"><text:p>a{text}</text:p></table:table-cell>"#
        );
        let row = format!(
            r#"<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>"#
        );
        deck("a.ods", ods(&[], &row), "")
    };
    assert_limit("rows", &repeated(u32::MAX, 1, ""));
    assert_limit("cells", &repeated(100_000, 1000, ""));
    assert_limit(
        "spaces",
        &repeated(1, 1, r#"<text:s text:c="9999999999"/>"#),
    );
    assert_limit("text", &repeated(9999, 1, r#"<text:s text:c="999999"/>a"#));
    assert_limit(
        "depth",
        &deck("a.xlsx", xlsx(&"<a>".repeat(200)), "sheet = 'Deck'"),
    );

    // The zip's directory gives a part's size 24 bytes into its entry.
    let mut book = ods(&[], "");
    let entry = book
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    book[entry + 24..entry + 28].copy_from_slice(&200_000_001u32.to_le_bytes());
    assert_limit("unzipped size", &deck("a.ods", book, ""));
}

#[test]
fn templates_have_limits() {
    let uses = |level: u32| {
        format!(
            r##"<g id="g{}">{}</g>"##,
            level + 1,
            format!(r##"<use href="#g{level}"/>"##).repeat(10)
        )
    };
    let levels: String = (0..9).map(uses).collect();
    let nested = |holder: &str, property: &str| {
        let shapes = |level| {
            format!(r#"<path d="M0 0h1v1z" style="{property}:url(#h{level})"/>"#).repeat(10)
        };
        let holders = (0..9).map(|level| {
            format!(
                r#"<{holder} id="h{}">{}</{holder}>"#,
                level + 1,
                shapes(level)
            )
        });
        holders.collect::<String>() + &shapes(9)
    };
    let cases = [
        ("nesting", "<g>".repeat(5000) + &"</g>".repeat(5000)),
        (
            "use",
            format!(
                r##"<defs><rect id="g0" width="1" height="1"/>{levels}</defs><use href="#g9"/>"##
            ),
        ),
        (
            "loops",
            "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}".into(),
        ),
        ("patterns", nested("pattern", "fill")),
        ("masks", nested("mask", "mask")),
        ("clips", nested("clipPath", "clip-path")),
        ("markers", nested("marker", "marker-mid")),
        (
            "paths",
            format!(
                r##"<path id="p" d="M0 0{}"/>{}"##,
                "l1 1".repeat(9999),
                r##"<use href="#p"/>"##.repeat(999)
            ),
        ),
        ("text", "<text>{{ 'word ' * 50000 }}</text>".into()),
        ("expressions", "{{ 1 }}".repeat(300_000)),
        ("elements", "<g/>".repeat(700_000)),
        (
            "macros",
            "{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}".into(),
        ),
        ("includes", "{% include 'card.svg' %}".into()),
        (
            "pictures in pictures",
            r#"<image href="piece:card" width="9" height="9"/>"#.into(),
        ),
    ];
    for (what, body) in cases {
        assert_limit(what, &card("", &body));
    }
}

#[test]
fn entities_have_a_limit() {
    let entity = |level: u32| {
        format!(
            r#"<!ENTITY e{} "{}">"#,
            level + 1,
            format!("&e{level};").repeat(10)
        )
    };
    let entities: String = (0..9).map(entity).collect();
    let work = card("", "<desc>&e9;</desc>");
    work.edit(
        "card.svg",
        "<svg",
        &format!(r#"<!DOCTYPE svg [<!ENTITY e0 "ha">{entities}]><svg"#),
    );
    assert_limit("entities", &work);
}

#[test]
fn a_picture_is_measured_before_it_is_decoded() {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 20_000, 20_000)
        .write_header()
        .unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 16]).unwrap();
    drop(writer);
    let work = card("", r#"<image href="huge.png" width="9" height="9"/>"#);
    work.write("huge.png", bytes);
    assert_limit("pixels", &work);
}
