use punchboard_base::diagnostic::Diagnostic;

use super::{read_with, render, told};
use crate::{Edition, Game};

const TABLES: &str = r#"[components.card]
size = "poker"
template = "blank.svg"
items = [
    { id = "imp", name = 'A <b> & "c"', cost = 2, tint = "red;display:none", art = "a b.png" },
    { id = "bare" },
]"#;

fn game(template: &str) -> Game {
    read_with(TABLES, &[("a.svg", template)], &Edition::default()).ok()
}

/// What a template gives for an item, without the marks of where each element was written.
#[track_caller]
fn rendered(template: &str, item: u32) -> String {
    let text = render(&game(template), "a.svg", item).unwrap();
    let mut parts = text.split(" data-at=\"");
    let first = parts.next().unwrap().to_owned();
    let rest = parts.map(|part| part.split_once('"').unwrap().1);
    let joined = rest.fold(first, |text, part| text + part);
    let joined = joined.replace(r#" data-text="""#, "");
    let words: Vec<_> = joined.split_whitespace().collect();
    words.join(" ").replace(" >", ">").replace(" />", "/>")
}

/// The line of a problem and the words that it underlines.
fn pointed<'t>(problem: &Diagnostic, template: &'t str) -> (u32, &'t str) {
    let columns = &problem.0.span.columns;
    let line = template.lines().nth(problem.line() as usize - 1).unwrap();
    (
        problem.line(),
        &line[columns.start as usize..columns.end as usize],
    )
}

#[track_caller]
fn assert_refused(template: &str, place: (u32, &str), words: &str) {
    let error = render(&game(template), "a.svg", 0).unwrap_err();
    assert_eq!(
        (error.file(), pointed(&error, template)),
        ("a.svg", place),
        "{error}"
    );
    assert!(told(&error).contains(words), "{}", told(&error));
}

#[test]
fn a_value_replaces_the_sample_and_stays_text() {
    assert_eq!(
        rendered(r#"<text x="6 7 8" data-text="item.name">Ash Imp</text>"#, 0),
        r#"<text x="6">A &lt;b&gt; &amp; &quot;c&quot;</text>"#
    );
    assert_eq!(
        rendered(r#"<text data-text="item.name"/>"#, 1),
        "<text></text>"
    );
}

#[test]
fn an_expression_is_unescaped_once() {
    let template = r#"<text data-text="&quot;&amp;lt;&quot; ~ (1 &lt; 2) ~&#10;'&#233;'">a</text>"#;
    assert_eq!(rendered(template, 0), "<text>&amp;lt;trueé</text>");
}

#[test]
fn the_value_takes_what_all_of_the_samples_spans_share() {
    let template = r#"<text data-text="1" data-set-fill="'red'"><tspan x="3 4" y="5" fill="blue"
        style="font-size:4px;text-anchor:middle"><tspan font-weight="bold">Flying.</tspan> Go
        </tspan><tspan x="3" y="9" style="font-size:4px;text-anchor:middle;fill:blue">on.</tspan></text>"#;
    assert_eq!(
        rendered(template, 0),
        r#"<text style="text-anchor:middle;fill:red;"><tspan x="3" y="5" style="font-size:4px;">1</tspan></text>"#
    );
}

#[test]
fn a_path_or_a_region_of_the_sample_is_kept() {
    assert_eq!(
        rendered(
            r##"<text data-text="1"><textPath href="#arc">Arc</textPath></text>"##,
            0
        ),
        r##"<text><textPath href="#arc">1</textPath></text>"##
    );
    let flowed = r#"<flowRoot data-text="1"><flowRegion><rect/></flowRegion><flowPara>a</flowPara><flowPara>b</flowPara></flowRoot>"#;
    assert_eq!(
        rendered(flowed, 0),
        "<flowRoot><flowRegion><rect/></flowRegion><flowPara>1</flowPara></flowRoot>"
    );
}

#[test]
fn a_set_value_wins_and_is_one_value() {
    let shape =
        r#"<rect x="1" style="fill:blue" data-set-fill="item.tint" data-set-x="item.cost"/>"#;
    assert_eq!(
        rendered(shape, 0),
        r#"<rect style="fill:blue;fill:red display:none;" x="2"/>"#
    );
    assert_eq!(rendered(shape, 1), r#"<rect style="fill:blue;" x=""/>"#);
    let picture = r#"<image xlink:href="sample.png" data-set-href="item.art"/>"#;
    assert_eq!(rendered(picture, 0), r#"<image href="a b.png"/>"#);
}

#[test]
fn a_condition_filters_a_loop_and_mixes_with_jinja() {
    let template = r#"{% set n = 5 %}<g data-if="i is odd" id="g1" data-for="i in range(n)"><text
        x="{{ i }}" data-text="loop.index ~ '/' ~ loop.length"/><g data-if="loop.last"/></g>"#;
    assert_eq!(
        rendered(template, 0),
        r#"<g><text x="1">1/2</text></g><g><text x="3">2/2</text><g/></g>"#
    );
    let separators =
        r#"<g data-for="a, b in [[1, 2], [3, 4]]" data-if="not loop.last" data-set-x="b"/>"#;
    assert_eq!(rendered(separators, 0), r#"<g x="2"/>"#);
    assert_eq!(rendered(r#"a<g data-if="item.cost"><g/></g>b"#, 1), "ab");
}

#[test]
fn bindings_in_comments_and_raw_blocks_are_left_alone() {
    let template =
        r#"<!-- <g data-if="("/> -->{# <g data-if="("/> #}{% raw %}<g data-if="("/>{% endraw %}"#;
    assert_eq!(
        rendered(template, 0),
        r#"<!-- <g data-if="("/> --><g data-if="("/>"#
    );
}

#[test]
fn a_mistake_is_pointed_at() {
    let saved = "<svg>\n<text\n data-set-x=\"i + item.cots\"\n data-text=\"i\"\n data-for=\"i in [1]\"><tspan\n>a</tspan></text>\n{{ later }}</svg>";
    assert_refused(saved, (3, "item.cots"), "`cost`");
    assert_refused(&saved.replace("cots", "cost"), (7, "later"), "undefined");
    for (template, place, words) in [
        (
            "<text id='name' data-set-x='item.name' data-text='name'/>",
            "name",
            "`item.name`",
        ),
        ("<rect data-set-fill='item.tnt'/>", "item.tnt", "`tint`"),
        ("<rect data-if='item.cots'/>", "item.cots", "`cost`"),
        (
            "<text data-text='{{ item.name }}'/>",
            "{{ item.name }}",
            "leave out the braces",
        ),
        ("<text data-text='Ash Imp'/>", "Ash Imp", "in quotes"),
        ("<text data-text=''/>", "data-text=''", "no expression"),
        ("<rect data-if='a && b'/>", "a && b", "`and`"),
        (
            "<rect data-for='item.cost'/>",
            "item.cost",
            "what to loop over",
        ),
        ("<g data-text='1'></g>", "data-text", "holds no words"),
        ("<g data-if='1'>", "data-if", "never closed"),
        (
            "<text data-text='1'><tspan data-if='1'/></text>",
            "data-if",
            "inside a sample",
        ),
    ] {
        assert_refused(template, (1, place), words);
    }
}

#[test]
fn a_near_miss_gets_a_warning_and_another_programs_name_does_not() {
    let warnings = |template: &str| {
        let game = game(template);
        render(&game, "a.svg", 0).unwrap();
        let warnings = game.render_warnings();
        let told = |warning| format!("{}: {}", pointed(warning, template).1, warning.hint());
        warnings.iter().map(told).collect::<Vec<_>>()
    };
    for (wrong, meant) in [
        ("data-txt", "data-text"),
        ("data-fi", "data-if"),
        ("data-Text", "data-text"),
        ("data-backdorp", "data-backdrop"),
        ("data-set-colour", "data-set-color"),
        ("data-set-herf", "data-set-href"),
        ("data-fill", "data-set-fill"),
        ("data-sett-fill", "data-set-fill"),
    ] {
        let found = warnings(&format!("<g {wrong}='item.name'/>"));
        assert_eq!(found, [format!("{wrong}: did you mean `{meant}`?")]);
    }
    assert_eq!(warnings("<g><g data-gap='1' data-grow='1'/></g>").len(), 2);
    let foreign = "<g data-name='Layer 1' data-id='1' data-color='red' data-original='#000' \
                   data-figma-bg-blur-radius='4' data-testid='a' data-valign='top' data-set-cx='1'/>";
    assert_eq!(warnings(foreign), [""; 0]);
}
