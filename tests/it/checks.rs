//! `check` and `list` on small games.

use serde_json::{Value, json};

use crate::support::{WorkFolder, svg};

/// A hidden component, on lines 5 to 9, with further keys and the body of its back.
fn hidden(keys: &str, back: &str) -> WorkFolder {
    let tables = format!(
        "[components.c]\nsize = '30mm'\ntemplate = 'front.svg'\nback = 'back.svg'\nhidden = true\n{keys}"
    );
    let plain = svg(30.0, 30.0, "<rect width='9' height='9'/>");
    let twin = svg(
        30.0,
        30.0,
        "<!-- {{ item.id }} --><rect height='9.0' width='{{ 3 * 3 }}'/>",
    );
    WorkFolder::game(
        &tables,
        &[
            ("front.svg", &plain),
            ("twin.svg", &twin),
            ("back.svg", &svg(30.0, 30.0, back)),
        ],
    )
}

fn found(work: &WorkFolder) -> Vec<String> {
    let line = |problem: &Value| {
        format!(
            "{} {}: {}",
            problem["code"].as_str().unwrap(),
            problem["line"],
            problem["message"].as_str().unwrap()
        )
    };
    work.run("check --json")
        .diagnostics()
        .iter()
        .map(line)
        .collect()
}

#[track_caller]
fn expect(work: &WorkFolder, start: &str) {
    let found = found(work);
    assert!(
        found.len() == 1 && found[0].starts_with(start),
        "{found:#?}"
    );
}

#[test]
fn backs_are_compared_as_they_are_drawn() {
    let alike = hidden(
        "items = [{ count = 3 }, { back = 'twin.svg' }]",
        "<rect width='9' height='{{ 9 + 0 * copy }}'/>",
    );
    assert_eq!(found(&alike), [""; 0]);
    let by_rank = "<rect width='{{ item.rank }}' height='9'/>";
    let ranks = "items = [{ rank = 2, kind = 'a' }, { rank = 1, kind = 'b' }, { rank = 1, kind = 'a' }, { rank = 5, count = 0 }]";
    expect(
        &hidden(ranks, by_rank),
        "hidden-leak 9: c/1: its back differs from that of 2",
    );
    expect(
        &hidden(&format!("{ranks}\nback_shows = ['kind']"), by_rank),
        "hidden-leak 9: c/3: its back differs from that of 1",
    );
    assert_eq!(
        found(&hidden(&format!("{ranks}\nback_shows = ['rank']"), by_rank)),
        [""; 0]
    );
    expect(
        &hidden(
            "count = 4",
            "<rect width='{{ 1 + copy // 4 }}' height='9'/>",
        ),
        "hidden-leak 9: c/c: its copies",
    );
    expect(
        &hidden("items = [{}, {}, { back = false }]", ""),
        "hidden-leak 9: c/3: of it and 1, only one has a back",
    );
    let sizes = hidden("items = [{}, {}]", "");
    sizes.edit("game.toml", "'30mm'", "'{{ 30 + item.id }}mm'");
    expect(&sizes, "hidden-leak 9: c/2: its size");
}

#[test]
fn only_the_outside_of_a_folded_piece_must_be_alike() {
    let folded = |net: &str| {
        let tables = format!(
            "[components.c]\nhidden = true\ntemplate = 'a.svg'\nitems = [{{}}, {{}}]\nnet = {{ {net} }}"
        );
        WorkFolder::game(
            &tables,
            &[(
                "a.svg",
                &svg(20.0, 20.0, "<rect width='{{ item.id }}' height='9'/>"),
            )],
        )
    };
    assert_eq!(
        found(&folded("use = 'triptych', width = '20mm', height = '20mm'")),
        [""; 0]
    );
    expect(
        &folded("use = 'die', side = '20mm'"),
        "hidden-leak 6: c/2: once folded",
    );
}

#[test]
fn a_mirrored_hexagon_is_no_turned_one() {
    let tiles = "[components.c]\nshape = 'hex'\nsize = '30mm'\ntemplate = 'a.svg'\nitems = [\n\
                 { id = 'left', exits = ['ne', 'e', 'sw'] },\n\
                 { id = 'turned', exits = ['se', 'sw', 'nw'], replaces = ['left'] },\n\
                 { id = 'mirrored', exits = ['nw', 'w', 'se'], replaces = ['left'] },\n]";
    let work = WorkFolder::game(tiles, &[("a.svg", &svg(30.0, 34.64, ""))]);
    expect(
        &work,
        "replacement 12: c/mirrored: it cannot replace left: however it is turned, it loses left's exit `",
    );
}

#[test]
fn a_check_on_each_item_is_reported_once_with_the_values_that_fail() {
    let tables = "[components.c]\nsize = 'mini'\ntemplate = 'a.svg'\neach = { cost = '{{ range(500) }}' }\n[vars]\nmost = 2\n\
                  [[checks]]\nfor_each = 'c'\nassert = 'item.count == 1 and item.cost <= vars.most * 2'\nmessage = 'Too dear.'";
    let work = WorkFolder::game(tables, &[("a.svg", &svg(44.45, 63.5, ""))]);
    let values = "(for 5, item.cost = 5, vars.most * 2 = 4, vars.most = 2)";
    assert_eq!(
        found(&work),
        [format!(
            "check 13: c/5, c/6, c/7 and 492 more: Too dear. {values}"
        )]
    );
}

#[test]
fn a_piece_is_not_blamed_for_the_var_that_it_reads() {
    let work = hidden(
        "[vars]\nwide = '{{ fail(\"Too wide.\") }}'",
        "<rect width='{{ vars.wide }}' height='9'/>",
    );
    assert_eq!(found(&work), ["template 11: Too wide."]);
}

fn listed() -> WorkFolder {
    let tables = "[vars]\nhand = '{{ 6 / 2 }}'\n\
                  [components.card]\nsize = 'poker'\ntemplate = 'a.svg'\nback = 'a.svg'\ntotal = 19\n\
                  items = [{ id = 'ace', count = 19, name = '=1+1, \"x\"' }, { id = '@spare', count = 0 }]\n\
                  [components.board]\nsize = 'A3'\ntemplate = 'a.svg'";
    WorkFolder::game(tables, &[("a.svg", &svg(10.0, 10.0, ""))])
}

#[test]
fn the_list_counts_the_sheets_that_the_kit_has() {
    let work = listed();
    for paper in ["a4", "a3"] {
        let list = work
            .run(&format!("list --json --paper {paper}"))
            .ok()
            .json();
        let (_, placements) = work.build(&format!("--paper {paper}"));
        for component in list["components"].as_array().unwrap() {
            let fronts = placements
                .iter()
                .filter(|at| at["component"] == component["id"] && at["side"] == "front");
            let pages: std::collections::BTreeSet<_> =
                fronts.map(|at| at["page"].as_u64()).collect();
            assert_eq!(component["sheets"], pages.len());
        }
        let card = &list["components"][0];
        assert_eq!(
            [&list["game"], &list["vars"]],
            [&json!("test"), &json!({ "hand": 3 })]
        );
        assert_eq!(
            [&card["total"], &card["size_mm"], &card["sides"]],
            [&json!(19), &json!([63.5, 88.9]), &json!(2)]
        );
        assert_eq!(card["items"][0]["fields"], json!({ "name": "=1+1, \"x\"" }));
    }
}

#[test]
fn no_text_in_the_csv_is_a_formula() {
    let csv = listed().run("list --csv").ok().stdout;
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        [&rows[0][2], &rows[0][3], &rows[1][1]],
        ["'=1+1, \"x\"", "19", "'@spare"]
    );
}

#[test]
fn a_wrong_total_is_reported_beside_the_list() {
    let run = listed().run("list --only card --set components.card.total=20");
    assert_eq!(run.status, 1);
    assert!(
        run.stdout.contains("63.5 x 88.9 mm") && !run.stdout.contains("board"),
        "{}",
        run.stdout
    );
    assert!(
        run.stderr.contains("ace 19 + @spare 0 = 19"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_manual_explains_every_code() {
    let source = include_str!("../../crates/base/src/diagnostic.rs");
    let codes: Vec<&str> = source
        .lines()
        .filter_map(|line| line.split_once(" => \"")?.1.strip_suffix("\","))
        .collect();
    assert!(codes.contains(&"hidden-leak"));
    for code in codes {
        assert!(
            include_str!("../../docs/checks.md").contains(&format!("`{code}`")),
            "{code}"
        );
    }
}
