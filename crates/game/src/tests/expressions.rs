use serde_json::{Value, json};

use super::{CARD, Read, read};
use crate::reported;

const TILES: &str = "items = [{ id = 'corner', count = 66, cost = 0.1 }, { id = 'tee', count = 20, cost = 2, rare = true }, \
                     { id = 7, count = 10, rare = true }]";

fn with_var(text: &str) -> Read {
    read(&format!("{CARD}{TILES}\n[vars]\nx = '''{text}'''"))
}

#[track_caller]
fn value(text: &str) -> Value {
    reported(&with_var(text).ok().vars)["x"].clone()
}

#[test]
fn one_printed_value_keeps_its_type() {
    assert_eq!(value(" {{ 6 / 2 }} "), json!(3));
    assert_eq!(
        value("{% set a = [1] %}\n{{ a + [true] }}\n"),
        json!([1, true])
    );
    assert_eq!(
        value("{% set a %}{{ 1 }}{% endset %}{{ {'a': a} }}"),
        json!({"a": "1"})
    );
    assert_eq!(value("{{ 6 / 2 }}mm"), json!("3mm"));
    assert_eq!(value("{{ 1 }}{{ 2 }}"), json!("12"));
    assert_eq!(value("{{ '007' }}"), json!("007"));
}

#[test]
fn functions_give_what_the_manual_says() {
    let cases = [
        (
            "[count('card'), count('card', rare=true), count('card', id=7), count('card', id='7')]",
            json!([96, 30, 10, 10]),
        ),
        (
            "[sum('card', 'cost'), sum('card', 'cost', rare=true), count('card', id='none')]",
            json!([46.6, 40, 0]),
        ),
        ("chance('card', 3, id=7) | round(5)", json!(0.28373)),
        (
            "[chance('card', draw=96, at_least=10, id=7), chance('card', 3, 4)]",
            json!([1, 0]),
        ),
        (
            "items('card', rare=true) | map(attribute='id')",
            json!(["tee", 7]),
        ),
        (
            "items('card') | map(attribute='cost', default=9)",
            json!([0.1, 2, 9]),
        ),
        (
            "size('card', id='tee')",
            json!({"width": 63.5, "height": 88.9}),
        ),
        (
            "[sin(180), cos(60), atan2(1, 0), sqrt(9), floor(-0.5), ceil(0.1 * 3 * 10)]",
            json!([0, 0.5, 90, 3, -1, 3]),
        ),
        ("[mm('1in'), polar(90, 2)]", json!([25.4, [0, 2]])),
        (
            "[exit_angle('s'), exit_angle('n'), exit_angle('ne', 'hex'), exit_angle('sw', shape='hex')]",
            json!([90, 270, 300, 120]),
        ),
        (
            "[turn(['n', 'w'], 1), turn(['ne'], -1, shape='hex')]",
            json!([["e", "n"], ["nw"]]),
        ),
        ("hexagon(0, 0, 2) | split | first", json!("0,-1.1547")),
        (
            "hex_centre(1, -1, 10) | map('round', 3)",
            json!([15, -8.66]),
        ),
        (
            "[mix('#000', 'white', 0.5), t(fr='Tour', en='Turn')]",
            json!(["#808080", "Turn"]),
        ),
        (
            "[range(3), range(5, 0, -2), range(2, 2)]",
            json!([[0, 1, 2], [5, 3, 1], []]),
        ),
        ("[1.0, 0.1 + 0.2, true] | join(' ')", json!("1 0.3 true")),
        (
            "shuffle(range(9), 'a') | sort == range(9) | list",
            json!(true),
        ),
    ];
    for (expression, wanted) in cases {
        assert_eq!(
            value(&format!("{{{{ {expression} }}}}")),
            wanted,
            "{expression}"
        );
    }
}

#[test]
fn random_values_never_change_and_are_even() {
    assert_eq!(
        value("{{ [random(1, 'a') | round(6), random_int(1, 100, 2.0), shuffle(range(5), 3)] }}"),
        json!([0.154477, 43, [4, 1, 2, 3, 0]])
    );
    let rolls = value(
        "{% set n = namespace(all=[]) %}{% for i in range(600) %}\
                       {% set n.all = n.all + [random_int(1, 6, 'die', i)] %}{% endfor %}{{ n.all }}",
    );
    for face in 1..=6 {
        let times = rolls
            .as_array()
            .unwrap()
            .iter()
            .filter(|roll| **roll == face)
            .count();
        assert!((70..130).contains(&times), "{face} came {times} times");
    }
}

#[test]
fn a_wrong_call_says_what_was_meant() {
    let cases = [
        ("count('crad')", "`card`"),
        ("count('card', rar=true)", "`rare`"),
        ("count('card', rare=nope)", "`nope`"),
        ("sum('card', 'id')", "not a number"),
        ("chance('card', 97)", "from 0 to 96"),
        ("cuont('card')", "`count`"),
        ("'a' | uper", "`upper`"),
        ("game.idd", "`id`"),
        ("[nope]", "undefined"),
        ("random(nope)", "`nope`"),
        ("fail('Too few: ' ~ 2)", "Too few: 2"),
        ("1 +", "not valid"),
        ("1 / 0", "zero"),
    ];
    for (expression, words) in cases {
        with_var(&format!("{{{{ {expression} }}}}")).expect("template", 7, words);
    }
}
