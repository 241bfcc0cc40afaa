use punchboard_base::piece::{PieceId, Side};

use super::{read_with, render, told};
use crate::{Edition, FileRef, Game, Scope};

const TABLES: &str = r#"[components.card]
size = "poker"
template = "blank.svg"
data = "cards.csv"
items = [{ id = "odd", title = "a\u0000\u000b\r\nb", cost = 2 }]
[vars]
hand = 3"#;

/// Item 0 is a spreadsheet's row, and item 1 alone has a `cost`.
fn game(files: &[(&str, &str)], lang: &str) -> Game {
    let sheet = [("cards.csv", "id,title\nrow,\"<b>&\"\"{{ 7*7 }}' *x*\"\n")];
    read_with(
        TABLES,
        &[files, &sheet].concat(),
        &Edition {
            lang: Some(lang.into()),
            ..Edition::default()
        },
    )
    .ok()
}

#[track_caller]
fn rendered(template: &str, item: u32) -> String {
    render(&game(&[("a.svg", template)], "en"), "a.svg", item).unwrap()
}

#[test]
fn a_value_stays_text_wherever_it_goes() {
    let escaped = "&lt;b&gt;&amp;&quot;{{ 7*7 }}&#39; *x*";
    assert_eq!(rendered("{{ item.title }}", 0), escaped);
    assert_eq!(rendered("{{ item.title }}", 1), "a&#10;&#10;b");
    let through_macro = "{% macro g(x) %}<g>{{ x }}</g>{% endmacro %}{% set s %}<a/>{% endset %}{{ s ~ item.title }}{{ g(item.title) }}";
    assert_eq!(
        rendered(through_macro, 0),
        format!("<a/>{escaped}<g>{escaped}</g>")
    );
    let markdown = render(&game(&[("a.md", "{{ '*1* <b>' }}")], "en"), "a.md", 0).unwrap();
    let html = &mut String::new();
    pulldown_cmark::html::push_html(html, pulldown_cmark::Parser::new(&markdown));
    assert!(html.contains("*1* &lt;b&gt;"), "{html}");
}

#[test]
fn a_field_that_only_other_items_have_is_empty() {
    let template = "[{{ item.cost }}{{ item['cost'] | upper }}{% if item.cost %}!{% endif %}{% for x in item.cost %}!{% endfor %}] \
                    {{ item.cost | default(5) }} {{ item.cost is defined }} {{ item.cost | length }} {{ item.nope | default(6) }}";
    assert_eq!(rendered(template, 0), "[] 5 false 0 6");
}

#[test]
fn numbers_and_the_piece_print_tidily() {
    let template = "{{ 0.1 + 0.2 }} {{ 9 / 3 }} {{ -0.0 }} {{ piece.width }} {{ piece.side }} {{ lang }} {{ ink }} {{ game.title }}";
    assert_eq!(rendered(template, 0), "0.3 3 0 63.5 front en full test");
}

#[test]
fn values_print_the_same_on_both_sides_of_a_tilde() {
    let template =
        "{{ 6 / 2 ~ 'x' ~ -9 / vars.hand ~ (0.1 + 0.2) ~ [1.0, vars.hand] ~ true ~ 2.6 | round }}";
    assert_eq!(rendered(template, 0), "3x-30.31, 3true3");
    assert_eq!(
        rendered("{% set a = 1.5 * 2 ~ '' %}{{ a | length }}", 0),
        "1"
    );
}

#[test]
fn every_misspelt_field_of_a_template_is_reported_in_one_run() {
    let template = "{{ item.titel }}\n{{ item.cots * 2 }}{{ item.spare | default(1) }}\n{{ item.art }}{{ item.titel }}";
    let game = game(&[("a.svg", template)], "en");
    assert_eq!(render(&game, "a.svg", 1).unwrap_err().line(), 1);
    let further = game.render_warnings();
    assert_eq!(
        further
            .iter()
            .map(|error| (error.is_error(), error.line()))
            .collect::<Vec<_>>(),
        [(true, 2), (true, 3)]
    );
    assert!(
        told(&further[0]).contains("`cost`"),
        "{}",
        told(&further[0])
    );
    assert_eq!(further[1].hint(), "use one of: id, count, title, cost");
}

#[test]
fn an_unknown_name_is_found_in_its_own_file_with_a_suggestion() {
    let cases = [
        ("<text>{{ item.titel }}</text>", "`title`"),
        ("{% if item.cots %}{% endif %}", "`cost`"),
        ("{{ item.cots * 2 }}", "`cost`"),
        ("{{ item['titel'] | upper }}", "`title`"),
        ("{{ title }}", "`item.title`"),
        ("{{ vars.hnad }}", "`hand`"),
        ("{{ itme.title }}", "`item`"),
        ("{% set x = item.titel %}\n{{ x }}", "`title`"),
    ];
    for (line, words) in cases {
        let part = format!("\n\n{line}");
        let game = game(
            &[("art/a.svg", "{% include 'b.svg' %}"), ("art/b.svg", &part)],
            "en",
        );
        let error = render(&game, "art/a.svg", 0).unwrap_err();
        assert_eq!(
            (error.code(), error.file(), error.line()),
            ("template", "art/b.svg", 3),
            "{line}"
        );
        assert!(told(&error).contains(words), "{}", told(&error));
    }
    let error = render(
        &game(&[("a.svg", "<text>{{ item.titel }}")], "en"),
        "a.svg",
        0,
    )
    .unwrap_err();
    assert_eq!(error.0.span.columns, 9..19);
}

#[test]
fn a_part_that_cannot_be_read_is_reported_where_it_belongs() {
    let cases = [
        ("gone.svg", ("missing-file", "a.svg", 2)),
        ("../up.svg", ("outside-root", "a.svg", 2)),
        ("broken.svg", ("syntax", "broken.svg", 3)),
    ];
    for (part, wanted) in cases {
        let game = game(
            &[
                ("a.svg", &format!("\n{{% include '{part}' %}}")),
                ("broken.svg", "\n\n{% iff %}"),
            ],
            "en",
        );
        for _again in 0..2 {
            let error = render(&game, "a.svg", 0).unwrap_err();
            assert_eq!((error.code(), error.file(), error.line()), wanted);
        }
    }
    assert_eq!(rendered("a{% include 'gone.svg' ignore missing %}", 0), "a");
}

#[test]
fn what_inkscape_saves_inside_expressions_works() {
    let template = "<a b=\"{{ &quot;}}&quot; if vars.hand &gt; 2 else &apos;y&apos; }}\">&lt;{% raw %}{{ &lt; }}{% endraw %}p{#a{}}";
    assert_eq!(rendered(template, 0), "<a b=\"}}\">&lt;{{ &lt; }}p{#a{}}");
}

#[test]
fn texts_and_images_say_where_they_come_from() {
    let traced = rendered(
        "{# a\n #}{{ '<text ' | length }}<textPath/>\n<text\n>a</text><image/>",
        0,
    );
    assert_eq!(
        traced,
        "6<textPath/>\n<text data-at=\"3:a.svg\"\n>a</text><image data-at=\"4:a.svg\"/>"
    );
}

#[test]
fn a_render_tells_whether_it_read_the_copy() {
    let game = game(
        &[("a.svg", "{% if item.cost %}{{ copy }}{% endif %}")],
        "en",
    );
    let template = FileRef {
        path: "a.svg".into(),
        span: game.about.span.clone(),
    };
    let reads = |item| {
        let face = Some((
            PieceId {
                component: 0,
                item,
                copy: 1,
            },
            Side::Back,
        ));
        game.render(&template, &Scope { face, extra: &[] })
            .unwrap()
            .reads_copy
    };
    assert_eq!([reads(0), reads(1)], [false, true]);
}

#[test]
fn a_missing_translation_in_a_template_is_a_warning_at_its_line() {
    let game = game(
        &[("a.svg", "{{ t(en='a)', fr='b') }}\n{{ t(en='c, fr=') }}")],
        "fr",
    );
    assert_eq!(render(&game, "a.svg", 0).unwrap(), "b\nc, fr=");
    let warnings = game.render_warnings();
    assert_eq!(
        warnings
            .iter()
            .map(|w| (w.code(), w.line()))
            .collect::<Vec<_>>(),
        [("missing-translation", 2)]
    );
}
