//! Each change alters what it should of a template's text, and nothing else.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::Change;
use super::template::{Template, element, elements};

const CARD: &str = "\u{feff}<?xml version='1.0'?>\r\n<!-- mine -->\r\n\
<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 60 90\">\r\n\
\x20 <defs><rect id=\"body\" x=\"5\" y=\"50\" width=\"50\" height=\"30\"/></defs>\r\n\
\x20 <rect  x='1' y='2' width='10' height='20' style='fill:red; stroke:blue' />\r\n\
\x20 <g transform=\"scale(2)\">\r\n\
\x20   <path id=\"leaf\" d=\"M0 0h5v5z\"/>\r\n\
\x20 </g>\r\n\
\x20 <text x=\"5\" y=\"9\" font-size=\"4\"><tspan x=\"5\" y=\"9\">Imp</tspan></text>\r\n\
\x20 <text style=\"shape-inside:url(#body)\">Bites.</text>\r\n\
</svg>\r\n";
const RECT: usize = 3;
const GROUP: usize = 4;
const PATH: usize = 5;
const TITLE: usize = 6;
const RULES: usize = 8;

/// The changed text, and the part that the change gives.
fn changed(text: &str, change: Value) -> (String, Option<usize>) {
    let mut template = Template::read(text.as_bytes()).unwrap();
    let change: Change = serde_json::from_value(change).unwrap();
    let part = change.apply(&mut template).unwrap();
    template.parse().unwrap();
    (template.text, part)
}

#[track_caller]
fn assert_replaces(change: Value, pairs: &[(&str, &str)]) {
    let replace = |text: String, (from, to): &(&str, &str)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    };
    assert_eq!(
        changed(CARD, change).0,
        pairs.iter().fold(CARD.into(), replace)
    );
}

#[test]
fn a_property_is_set_where_the_part_has_it() {
    let set =
        |name, value: Value| json!({ "do": "set", "part": RECT, "name": name, "value": value });
    assert_replaces(set("fill", "#123".into()), &[("fill:red", "fill:#123")]);
    assert_replaces(set("x", "7".into()), &[("x='1'", "x='7'")]);
    assert_replaces(set("y", Value::Null), &[(" y='2'", "")]);
    let bound = r#"blue' data-if="item.a &lt; 'b'""#;
    assert_replaces(set("data-if", "item.a < 'b'".into()), &[("blue'", bound)]);
}

#[test]
fn typed_words_stay_words() {
    let change = json!({ "do": "words", "part": TITLE, "text": "{{ a }} & <b>" });
    assert_replaces(change, &[("Imp", "&#123;&#123; a }} &amp; &lt;b&gt;")]);
}

#[test]
fn a_part_is_placed_by_its_own_measures_where_it_has_some() {
    let place = |part, from: [f64; 4], to: [f64; 4]| json!({ "do": "place", "part": part, "from": from, "to": to });
    let change = place(RECT, [1.0, 2.0, 10.0, 20.0], [3.0, 2.0, 15.0, 20.0]);
    assert_replaces(change, &[("x='1'", "x='3'"), ("width='10'", "width='15'")]);
    let change = place(PATH, [0.0, 0.0, 5.0, 5.0], [1.0, 0.5, 5.0, 5.0]);
    assert_replaces(change, &[("v5z\"", "v5z\" transform=\"translate(1 0.5)\"")]);
    let change = place(TITLE, [5.0, 6.0, 8.0, 3.0], [5.0, 6.0, 16.0, 6.0]);
    assert_replaces(
        change,
        &[("y=\"9\"", "y=\"12\""), ("size=\"4\"", "size=\"8\"")],
    );
    let change = place(RULES, [5.0, 50.0, 50.0, 30.0], [5.0, 40.0, 50.0, 40.0]);
    assert_replaces(
        change,
        &[("y=\"50\"", "y=\"40\""), ("height=\"30\"", "height=\"40\"")],
    );
}

#[test]
fn a_part_that_leaves_its_group_stays_where_it_is_on_the_card() {
    let change = json!({ "do": "reorder", "part": PATH, "parent": 0, "before": RECT });
    assert_replaces(
        change,
        &[
            ("\r\n    <path id=\"leaf\" d=\"M0 0h5v5z\"/>", ""),
            (
                "<rect  x",
                "<path id=\"leaf\" d=\"M0 0h5v5z\" transform=\"matrix(2 0 0 2 0 0)\"/>\r\n  <rect  x",
            ),
        ],
    );
}

#[test]
fn a_copy_has_its_own_ids_and_frame() {
    let (text, _) = changed(CARD, json!({ "do": "duplicate", "part": GROUP }));
    assert!(
        text.contains("id=\"leaf\"") && text.contains("id=\"leaf-2\""),
        "{text}"
    );
    let (text, part) = changed(CARD, json!({ "do": "duplicate", "part": RULES }));
    assert!(
        text.contains("<rect id=\"body-2\"") && text.contains("url(#body-2)"),
        "{text}"
    );
    assert_eq!(part, Some(RULES + 3));
}

#[test]
fn parts_are_grouped_in_the_order_given() {
    let (text, part) = changed(
        CARD,
        json!({ "do": "group", "parts": [TITLE, RECT], "flow": "row" }),
    );
    let template = Template { text };
    let document = template.parse().unwrap();
    let group = element(&document, part.unwrap()).unwrap();
    let children = group.children().filter(|child| child.is_element());
    let names: Vec<_> = children.map(|child| child.tag_name().name()).collect();
    assert_eq!(
        (group.attribute("data-flow"), names),
        (Some("row"), vec!["text", "rect"])
    );
}

proptest! {
    #![proptest_config(punchboard_base::testing::seeded(1, 100))]

    #[test]
    fn removing_a_new_shape_or_text_gives_back_the_file(
        what in proptest::sample::select(&["text", "picture", "rectangle", "ellipse", "line"][..]),
        parent in proptest::sample::select(&[0, GROUP][..]),
        content in "[a<&\"'{%}é]{0,6}",
    ) {
        let add = json!({
            "do": "add", "what": what, "parent": parent, "area": [1, 2, 3, 4], "size": 3,
            "content": content,
        });
        let (text, part) = changed(CARD, add);
        let count = |text: &str| elements(&Template { text: text.into() }.parse().unwrap()).count();
        prop_assert_eq!(count(&text), count(CARD) + 1);
        prop_assert_eq!(changed(&text, json!({ "do": "remove", "part": part })).0, CARD);
    }
}
