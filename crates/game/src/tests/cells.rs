//! A cell is its text under text operations, and its number under the others.

use serde_json::{Value, json};

use super::{CARD, Read, read_with};
use crate::{Edition, reported};

const SHEET: &str = "id,cost,level,bonus,code,odds,wood\n\
                     a,2RR,1,+1,007,50%,\n\
                     b,31,2,-2,12,5%,3\n\
                     c,G,10,+3,9,20%,1\n";

fn with_expression(expression: &str) -> Read {
    let tables = format!(
        "{CARD}data = 'a.csv'\n[vars]\ncolour = {{ 1 = 'red', 2 = 'blue', 007 = 'gold' }}\nhand = 3\n\
         x = '''{{% set all = items('card') %}}{{% set a, b, c = all %}}{expression}'''"
    );
    read_with(&tables, &[("a.csv", SHEET)], &Edition::default())
}

#[track_caller]
fn expect_all(cases: &[(&str, Value)]) {
    for (expression, wanted) in cases {
        let read = with_expression(&format!("{{{{ {expression} }}}}"));
        assert_eq!(read.problems, [], "{expression}");
        assert_eq!(&reported(&read.ok().vars)["x"], wanted, "{expression}");
    }
}

#[test]
fn a_cell_is_its_text_under_text_operations() {
    expect_all(&[
        (
            "[vars.colour[a.level], vars.colour[a.code], vars.colour[a.bonus + 1]]",
            json!(["red", "gold", "blue"]),
        ),
        (
            "[a.level in vars.colour, c.level in vars.colour]",
            json!([true, false]),
        ),
        (
            "['+' in a.bonus, '3' in b.cost, 'R' in b.cost, a.level in '123']",
            json!([true, true, false, true]),
        ),
        (
            "[b.cost == '31', b.cost != '31', b.cost in ['31', 'G'], a.code == '007']",
            json!([true, false, true, true]),
        ),
        (
            "[b.cost[0], b.cost[-1], b.cost[1:], a.code[:2], a.odds[::-1]]",
            json!(["3", "1", "1", "00", "%05"]),
        ),
        (
            "[b.cost | list, b.cost | split('R'), b.cost | join('-')]",
            json!([["3", "1"], ["31"], "3-1"]),
        ),
        (
            "[b.cost | first, b.cost | last, a.code | reverse, a.code | length]",
            json!(["3", "1", "700", 3]),
        ),
        (
            "[a.code | replace('0', ''), a.odds | trim('%'), b.cost | upper]",
            json!(["7", "50", "31"]),
        ),
        (
            "all | map(attribute='cost') | map('list') | map('length')",
            json!([3, 2, 1]),
        ),
        (
            "all | selectattr('cost', 'startingwith', '3') | map(attribute='id')",
            json!(["b"]),
        ),
        (
            "'%s %d%% %5s %.1f' | format(a.code, a.code, a.bonus, a.odds)",
            json!("007 7%    +1 0.5"),
        ),
        ("'%(code)s %(level)02d' | format(a)", json!("007 01")),
        (
            "[a.code ~ b.cost, b.cost + '!', '#' + a.code]",
            json!(["00731", "31!", "#007"]),
        ),
    ]);
    let letters =
        "{% for card in all %}{% for letter in card.cost %}[{{ letter }}]{% endfor %}{% endfor %}";
    assert_eq!(
        reported(&with_expression(letters).ok().vars)["x"],
        "[2][R][R][3][1][G]"
    );
}

#[test]
fn a_cell_is_its_number_in_arithmetic_and_order() {
    expect_all(&[
        (
            "[b.cost + a.code, -a.bonus, a.odds * 4, a.wood - 1, c.level // 3, b.level ** 3]",
            json!([38, -1, 2, -1, 3, 8]),
        ),
        (
            "['*' * b.level, [0] * a.bonus, 'abc'[a.level], [4, 5, 6][a.bonus:]]",
            json!(["**", [0], "b", [5, 6]]),
        ),
        (
            "[c.level > b.level, 0 < a.odds < 1, [a.code, 1] == [7, 1], [c.level] > [9]]",
            json!([true, true, true, true]),
        ),
        (
            "[{7: 'x'}[a.code], {a.level: 'y'}[1], {(1, 2): 'z'}[(a.level, b.level)]]",
            json!(["x", "y", "z"]),
        ),
        (
            "all | selectattr('odds', 'gt', 0.1) | map(attribute='id')",
            json!(["a", "c"]),
        ),
        (
            "all | selectattr('wood', '>', 0) | rejectattr('code', 'in', [9]) | map(attribute='id')",
            json!(["b"]),
        ),
        (
            "all | map(attribute='code') | select('odd') | map('int')",
            json!([7, 9]),
        ),
        (
            "[a.code, 8, b.level, 1.5] | sort | join(' ')",
            json!("1.5 2 007 8"),
        ),
        (
            "all | sort(attribute='level', reverse=true) | map(attribute='id') | join",
            json!("cba"),
        ),
        (
            "[all | sum(attribute='odds'), all | map(attribute='wood') | sum]",
            json!([0.75, 4]),
        ),
        (
            "[(all | max(attribute='code')).id, [a.code, 8] | min]",
            json!(["b", 7]),
        ),
        ("[a.level, 1, a.bonus, 2] | unique | length", json!(2)),
        (
            "all | groupby('odds') | map(attribute='grouper') | join(' ')",
            json!("5% 20% 50%"),
        ),
        (
            "{'p': c.level, 'q': 11, 'r': a.code} | dictsort(by='value') | map('first') | join",
            json!("rpq"),
        ),
        (
            "[range(b.level), sqrt(c.code), mm(a.level), 1.234 | round(b.level)]",
            json!([[0, 1], 3, 1, 1.23]),
        ),
        (
            "[a.level is number, a.level is string, a.level | default(5), a.level]",
            json!([true, false, 1, 1]),
        ),
    ]);
}

#[test]
fn other_numbers_are_not_texts() {
    for expression in [
        "{% for i in vars.hand %}{% endfor %}",
        "{% for i in a.count %}{% endfor %}",
    ] {
        with_expression(expression).expect("template", 9, "not iterable");
    }
    with_expression("{{ a.cost + b.cost }}").expect("template", 9, "unsupported types");
}

#[test]
fn a_number_compared_with_a_text_gets_a_warning() {
    for (expression, example) in [
        ("vars.hand < '10'", "\"10\""),
        ("vars.hand == '3'", "\"3\""),
        ("vars.hand in ['3']", "\"3\""),
        ("a.cost > 2", "\"2RR\""),
        ("a.cost is gt 2", "\"2RR\""),
        (
            "all | selectattr('cost', 'le', 2) | length",
            "\"2RR\", \"G\"",
        ),
    ] {
        let read = with_expression(&format!("{{{{ {expression} }}}}"));
        read.expect("check", 9, example);
        assert!(!read.problems[0].is_error());
    }
    with_expression("{{ [a.cost == 2, a.cost is number and a.cost > 2, a.wood > 0] }}").ok();
}
