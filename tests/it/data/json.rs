//! Items from JSON files.

use serde_json::json;

use super::{column, deck, items, problems};

#[test]
fn every_usual_shape_gives_the_same_items() {
    let imp = r#""Qty": 2, "Rule Text": "Bite", "tags": ["a", 1], "rare": true"#;
    let owl = r#""Rule Text": null, "cost": 2.0"#;
    let list = format!(r#"[{{"id": "imp", {imp}}}, {{"id": "owl", {owl}}}]"#);
    let expected = json!([
        { "id": "imp", "count": 2,
          "fields": { "qty": 2, "rule_text": "Bite", "tags": ["a", 1], "rare": true, "cost": "" } },
        { "id": "owl", "count": 1,
          "fields": { "qty": "", "rule_text": "", "tags": "", "rare": "", "cost": 2 } },
    ]);
    let shapes = [
        (list.clone(), ""),
        (format!("\u{feff}\r\n{}", list.replace(", ", ",\r\n")), ""),
        (format!(r#"{{"imp": {{{imp}}}, "owl": {{{owl}}}}}"#), ""),
        (format!(r#"{{"version": 3, "cards": {list}}}"#), ""),
        (
            format!(r#"{{"dice": [{{}}], "cards": {list}}}"#),
            "sheet = 'cards'",
        ),
    ];
    for (text, keys) in shapes {
        assert_eq!(items(&deck("a.json", &text, keys)), expected, "{text}");
    }
}

#[test]
fn an_object_by_language_is_a_translation() {
    let work = deck("a.json", r#"[{"name": {"en": "Axe", "fr": "Hache"}}]"#, "");
    work.edit("game.toml", "[game]", "[game]\nlanguages = ['fr', 'en']");
    assert_eq!(column(&work, "name"), ["Hache"]);
}

#[test]
fn faults_are_reported_at_their_lines() {
    let cases = [
        ("[\n{\"a\": 1},\n]", "error syntax a.json:3"),
        ("[\n{\"a\":\n1},\n7]", "error bad-value a.json:4"),
        ("[{},\n\n{\"count\": 1.5}]", "error bad-value a.json:3"),
        ("[]", "error bad-value a.json:1"),
        ("3", "error bad-value a.json:1"),
        (r#"{"a": [{}], "b": [{}]}"#, "error bad-value a.json:1"),
    ];
    for (text, expected) in cases {
        assert_eq!(problems(&deck("a.json", text, "")), [expected], "{text}");
    }
}
