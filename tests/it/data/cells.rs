//! Cells print as typed, and still work as numbers.

use serde_json::json;

use super::deck;
use crate::support::svg;

const SHEET: &str =
    "code;bonus;half;odds;weight;wood;rare\n007;+1;1/2;50%;1,5;;FALSE\n12;-2;x;5%;10;3;TRUE\n";

#[test]
fn cells_print_as_typed() {
    let work = deck("a.csv", SHEET, "");
    let text = r#"{% macro show(cell) %}{{ cell }}{% endmacro %}<text x="4" y="20" font-size="3">
        [{{ item.code }}|{{ show(item.bonus) }}|{{ item.half }}|{{ item.odds ~ "" }}|{{ item.weight }}|{{ item.wood }}]</text>"#;
    work.write("card.svg", svg(60.0, 60.0, text));
    let printed = work.build("").0.all_text();
    assert!(printed.contains("[007|+1|1/2|50%|1,5|]"), "{printed}");
}

#[test]
fn cells_work_as_numbers() {
    let cases = [
        ("a.code + 1", json!(8)),
        ("-a.bonus * 2 - -a.code", json!(5)),
        ("a.odds * 100", json!(50)),
        ("a.weight * 3", json!(4.5)),
        ("a.wood + b.wood", json!(3)),
        (
            "[a.wood > 0, a.weight < b.weight, 2 > a.weight, not a.rare, b.rare == true]",
            json!([false, true, true, true, true]),
        ),
        (
            "[a.code == 7, a.code == '007', a.code in [7], a.code is odd, a.wood == '']",
            json!([true, true, true, true, true]),
        ),
        (
            "[a.weight | round | int, a.code | length, range(a.code) | length]",
            json!([2, 3, 7]),
        ),
        ("items('card') | map(attribute='weight') | sum", json!(11.5)),
        (
            "items('card') | sort(attribute='odds') | map(attribute='id') | join",
            json!("21"),
        ),
        (
            "[sum('card', 'weight'), sum('card', 'wood')]",
            json!([11.5, 3]),
        ),
        (
            "[count('card', code=7), count('card', code='007'), count('card', weight=1.5)]",
            json!([1, 1, 1]),
        ),
        (
            "'a+b' ~ 1e-1 * 10 ~ {'k': {'j': a.bonus + 1}}.k.j",
            json!("a+b12"),
        ),
    ];
    let var = |(at, (code, _)): (usize, &(&str, _))| {
        format!("v{at} = \"\"\"{{% set a, b = items('card') %}}{{{{ {code} }}}}\"\"\"\n")
    };
    let vars: String = cases.iter().enumerate().map(var).collect();
    let found = &deck("a.csv", SHEET, &format!("[vars]\n{vars}"))
        .run("list --json")
        .ok()
        .json()["vars"];
    for (at, (code, expected)) in cases.iter().enumerate() {
        assert_eq!(&found[format!("v{at}")], expected, "{code}");
    }
}

#[test]
fn a_decimal_comma_is_a_valid_number_in_an_attribute() {
    let kit = |width: &str| {
        let work = deck("a.csv", "name;width\nA;20,5\n", "");
        work.write(
            "card.svg",
            svg(
                60.0,
                60.0,
                &format!(r#"<rect width="{width}" height="9"/>"#),
            ),
        );
        work.run("export --to svg --out out").ok();
        work.text("out/svg/card/1-front.svg")
    };
    assert_eq!(kit("{{ item.width }}"), kit("20.5"));
    assert_ne!(kit("20"), kit("20.5"));
}
