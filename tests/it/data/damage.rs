//! Damaged game files, sheets and templates give a report, never a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use punchboard::Project;

use super::{ods, saved_workbook, words, xlsx};
use crate::support::{HEADER, WorkFolder, svg};

const TABLES: &str = r#"languages = ["en", "fr"]
[vars]
hand = "{{ count('card') // 2 }}"
[components.card]
size = ["40mm", "60mm"]
template = "card.svg"
data = "cards.csv"
bleed = "1mm"
[components.tile]
size = "40x60mm"
radius = "2mm"
template = "card.svg"
items = [{ id = "a", count = 2, exits = ["e"], name = { en = "A", fr = "À" }, cost = 1.5 }]
[[checks]]
assert = "sum('card', 'cost') > vars.hand"
message = "Too cheap."
"#;
const SHEET: &str =
    "id,count,name,name.fr,cost\naxe,2,\"Axe, \"\"big\"\"\",Hache,+3\nbow,,Bow,Arc,\"1,5\"\n";
const BODY: &str = r##"<defs><rect id="box" x="5" y="5" width="30" height="20"/>
<linearGradient id="fade"><stop stop-color="red"/><stop offset="1"/></linearGradient></defs>
{% for step in range(2) %}<use href="#box" y="{{ step * item.cost }}" fill="url(#fade)" transform="scale(0.9)"/>{% endfor %}
<text style="shape-inside:url(#box)" font-size="5" data-min-size="3">{{ item.name | markdown }} {{ -item.cost }}</text>"##;
const SPLINTERS: &[&str] = &[
    "",
    "\"",
    "'",
    "\n",
    "\r",
    "\0",
    ",",
    ";",
    "-",
    ".",
    "0",
    "99999999999",
    "1e308",
    "é",
    "語",
    "{{",
    "}}",
    "{%",
    "(",
    "[",
    "]",
    "<",
    "/>",
    "&",
    "|",
    "%",
    "\\",
    "../",
    "nan",
];

/// A place, how many bytes to cut there, and what to put in.
type Edit = (Index, usize, Vec<u8>);

fn damaged(whole: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for (place, cut, insert) in edits {
        let start = place.index(bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + cut), insert.iter().copied());
    }
    bytes
}

/// Checks a sound game many times, each time with one file as `make` damages it.
fn survives(file: &str, make: impl Fn(&[Edit]) -> Vec<u8>) {
    let data = if file.starts_with("cards") {
        file
    } else {
        "cards.csv"
    };
    let sheet = if file.ends_with("xlsx") {
        "\nsheet = 'Deck'"
    } else if file.ends_with("xls") {
        "\nfields.cost = 1"
    } else {
        ""
    };
    let tables = TABLES.replace("\"cards.csv\"", &format!("\"{data}\"{sheet}"));
    let work = WorkFolder::game(
        &tables,
        &[("cards.csv", SHEET), ("card.svg", &svg(40.0, 60.0, BODY))],
    );
    let check = |edits: &[Edit]| {
        work.write(file, make(edits));
        Project::new(work.path("")).check().unwrap()
    };
    assert!(check(&[]).is_ok(), "{:?}", check(&[]));

    let insert = prop_oneof![4 => select(SPLINTERS).prop_map(Vec::from), 1 => any::<[u8; 1]>().prop_map(Vec::from)];
    let edits = prop::collection::vec((any::<Index>(), 0..4usize, insert), 1..4);
    let config = Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&edits, |edits| {
        for problem in check(&edits).diagnostics() {
            prop_assert!(
                problem.line() >= 1 && !problem.file().is_empty() && !problem.hint().is_empty(),
                "{problem}"
            );
        }
        Ok(())
    });
    outcome.unwrap();
}

fn damaged_text(whole: &str, edits: &[Edit]) -> String {
    String::from_utf8_lossy(&damaged(whole.as_bytes(), edits)).into()
}

fn xlsx_rows() -> String {
    words(&["name", "cost", "day"])
        + r#"<row r="2"><c r="A2" t="s"><v>0</v></c><c s="1"><v>7</v></c><c s="3"><v>45351.5</v></c></row>"#
}

#[test]
fn a_damaged_game_file() {
    survives("game.toml", |edits| {
        damaged(format!("{HEADER}{TABLES}").as_bytes(), edits)
    });
}

#[test]
fn a_damaged_template() {
    survives("card.svg", |edits| {
        damaged(svg(40.0, 60.0, BODY).as_bytes(), edits)
    });
}

#[test]
fn a_damaged_csv() {
    survives("cards.csv", |edits| damaged(SHEET.as_bytes(), edits));
}

#[test]
fn a_damaged_xlsx() {
    survives("cards.xlsx", |edits| {
        xlsx(&damaged_text(&xlsx_rows(), edits))
    });
}

#[test]
fn a_damaged_zip() {
    survives("cards.xlsx", |edits| damaged(&xlsx(&xlsx_rows()), edits));
}

#[test]
fn a_damaged_json_file() {
    let items = r#"{"cards": [{"id": "axe", "name": {"en": "Axe"}, "cost": 3}, {"cost": "+1"}]}"#;
    survives("cards.json", |edits| damaged(items.as_bytes(), edits));
}

/// Bytes are replaced and never moved, since a shifted file is refused as a whole.
#[test]
fn a_damaged_xls() {
    survives("cards.xls", |edits| {
        let mut bytes = saved_workbook("styled.xls");
        for (place, _, insert) in edits {
            *place.get_mut(&mut bytes) = insert.first().copied().unwrap_or(0xff);
        }
        bytes
    });
}

#[test]
fn a_damaged_ods() {
    let row = r#"<table:table-row table:number-rows-repeated="2"><table:table-cell><text:p>A<text:s/>b</text:p></table:table-cell>
        <table:table-cell office:value-type="float" office:value="7"><text:p>007</text:p></table:table-cell></table:table-row>"#;
    survives("cards.ods", |edits| {
        ods(&["cost"], &damaged_text(row, edits))
    });
}
