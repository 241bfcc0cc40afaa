//! What `count`, `sum`, `chance` and `items` select, and when they warn.

use serde_json::json;

use super::{CARD, Read, read, read_with, render};
use crate::{Edition, reported};

const SHEET: &str = "id,count,cost,faction,rare,code\n\
                     imp,4,1,ember,FALSE,007\n\
                     elk,2,2,grove,TRUE,12\n\
                     orc,1,5,ember,FALSE,9\n";
const TILES: &str = "[components.tile]\nsize = 'poker'\ntemplate = 'blank.svg'\n\
                     items = [{ exits = ['n'] }, { exits = ['n', 's'] }, { exits = ['e', 'w'] }]\n";

fn with_tables(tables: &str, files: &[(&str, &str)]) -> Read {
    let tables = format!("{CARD}data = 'a.csv'\n{TILES}{tables}");
    read_with(
        &tables,
        &[files, &[("a.csv", SHEET)]].concat(),
        &Edition::default(),
    )
}

/// The var is on line 12.
fn with_var(expression: &str) -> Read {
    with_tables(
        &format!("[vars]\nmost = 2\nx = '''{{% set size = 1 %}}{{{{ {expression} }}}}'''"),
        &[],
    )
}

#[test]
fn lists_and_conditions_select_items() {
    for (expression, wanted) in [
        ("count('card', cost=[1, 2])", json!(6)),
        (
            "count('card', cost=range(2, 9), faction=['ember'])",
            json!(1),
        ),
        ("count('card', code=[7, '12'])", json!(6)),
        ("count('card', cost=[])", json!(0)),
        ("count('card', rare=true)", json!(2)),
        ("chance('card', 1, cost=[1, 2, 5])", json!(1)),
        ("count('tile', exits=['n', 's'])", json!(1)),
        ("count('tile', exits=[['n'], ['e', 'w']])", json!(2)),
        ("count('tile', where=\"'n' in item.exits\")", json!(2)),
        ("count('card', where='item.cost <= vars.most')", json!(6)),
        ("count('card', where='item.cost <= size')", json!(4)),
        (
            "sum('card', 'cost', faction='ember', where='item.cost > 1')",
            json!(5),
        ),
        ("chance('card', 7, 2, where='item.rare')", json!(1)),
        (
            "items('card', where=\"count('card', faction=item.faction) > 2\") | map(attribute='id')",
            json!(["imp", "orc"]),
        ),
        (
            "[count('card', cost=9), count('card', faction='tide'), count('card', id='elf')]",
            json!([0, 0, 0]),
        ),
    ] {
        let read = with_var(expression);
        assert_eq!(read.problems, [], "{expression}");
        assert_eq!(reported(&read.ok().vars)["x"], wanted, "{expression}");
    }
}

#[test]
fn a_field_called_where_is_still_a_field() {
    let items = "items = [{ where = 'cave' }, { where = 'sea' }]";
    read(&format!(
        "{CARD}{items}\n[[checks]]\nassert = \"count('card', where='sea') == 1\""
    ))
    .ok();
}

#[test]
fn a_value_that_looks_mistaken_gets_a_warning() {
    for (expression, words) in [
        ("count('card', faction='embr')", "`ember`"),
        ("count('card', faction='Ember ')", "`ember`"),
        ("count('card', faction=['ember', 'grvoe'])", "`grove`"),
        (
            "count('card', where=\"count('card', faction='embr')\")",
            "`ember`",
        ),
        (
            "count('card', faction='ember, grove')",
            "['ember', 'grove']",
        ),
        ("sum('card', 'cost', cost='<=2')", "item.cost <= 2"),
        ("chance('card', 1, cost='1-3')", "1 <= item.cost <= 3"),
        ("items('card', cost='3+')", "item.cost >= 3"),
        ("count('card', cost='two')", "holds numbers"),
        ("count('card', code='7')", "code=7"),
        ("count('card', faction=1)", "holds texts"),
        ("count('tile', exits='s')", "'s' in item.exits"),
        (
            "count('card', where=\"item.cost < '3'\")",
            "compared with a text",
        ),
    ] {
        with_var(expression).expect("check", 12, words);
    }
}

#[test]
fn a_wrong_condition_is_an_error_at_the_call() {
    for (expression, words) in [
        ("count('card', where='item.cots < 2')", "`cost`"),
        ("count('card', where='cost < 2')", "`item.cost`"),
        (
            "count('card', where='item.cost = 2')",
            "not a valid expression",
        ),
        ("count('card', where=true)", "in quotes"),
        ("count('card', where='1 / 0')", "zero"),
    ] {
        with_var(expression).expect("template", 12, words);
    }
}

#[test]
fn a_warning_in_a_template_is_given_once_at_its_line() {
    let files = [
        ("a.svg", "{% from 'b.svg' import m %}{{ m() }}"),
        (
            "b.svg",
            "{% macro m() %}\n\n{{ count('card', faction='embr') }}{% endmacro %}",
        ),
    ];
    let game = with_tables("", &files).ok();
    for item in 0..3 {
        render(&game, "a.svg", item).unwrap();
    }
    let warnings = game.render_warnings();
    let places: Vec<_> = warnings
        .iter()
        .map(|found| (found.file(), found.line()))
        .collect();
    assert_eq!(places, [("b.svg", 3)]);
}

#[test]
fn a_check_with_a_list_fails_when_it_should() {
    let check = "[[checks]]\nassert = \"chance('card', 1, cost=[1, 2, 5]) < 0.1\"";
    with_tables(check, &[]).expect("check", 11, "= 1");
}
