//! What `diff` says.

use serde_json::{Value, json};

use super::built;
use crate::support::WorkFolder;

fn changes(work: &WorkFolder, sides: &str) -> Value {
    work.run(&format!("diff {sides} --json")).ok().json()["changes"].clone()
}

#[test]
fn moved_rows_other_paper_and_comments_change_nothing() {
    let work = built("--paper letter --sides fronts --ink low");
    work.write(
        "cards.csv",
        "note,count,cost,title,spare\nc,1,3,Cedar,\na,2,1,Ash,\nb,1,2,Birch,\n",
    );
    work.edit("game.toml", "A comment.", "Another.\n");
    work.edit("card.svg", "<text", "<!-- The title. -->\n<text");
    work.build("--ink low");
    for sides in [
        "old/kit.pdf .",
        ". old/manifest.json",
        "old/kit.pdf out/manifest.json",
    ] {
        assert_eq!(changes(&work, sides), json!([]), "{sides}");
    }
}

#[test]
fn one_inserted_row_is_one_new_card_even_beside_an_edited_one() {
    let work = built("");
    work.edit("cards.csv", "Ash,1", "Alder,1,1,z\nAsh,5");
    let added = json!({ "kind": "added", "component": "cards", "item": "1", "name": "Alder", "count": { "old": 0, "new": 1 } });
    let edited = |field| {
        json!({ "kind": "changed", "component": "cards", "item": "2", "name": "Ash",
                "id": { "old": "1", "new": "2" }, "fields": [field], "art": ["front"] })
    };
    assert_eq!(
        changes(&work, "old/manifest.json ."),
        json!([added, edited(json!({ "name": "cost", "old": 1, "new": 5 }))])
    );
    assert_eq!(
        changes(&work, "old/kit.pdf ."),
        json!([added, edited(json!({ "name": "cost", "new": 5 }))])
    );
}

#[test]
fn rows_with_ids_are_matched_by_them_even_if_they_count_from_one() {
    let work = built("");
    work.write("cards.csv", "id,title,cost\n1,Ash,1\n2,Birch,1\n");
    work.build("");
    work.write("cards.csv", "id,title,cost\n1,Birch,1\n2,Ash,1\n");
    assert!(
        work.run("diff out/manifest.json .")
            .ok()
            .stdout
            .ends_with("2 items changed.\n")
    );
}

#[test]
fn changes_are_told_in_words_even_if_the_game_fails_its_checks() {
    let work = built("");
    work.edit(
        "game.toml",
        "count = 10 }, { id = 'tee', count = 2 }]",
        "count = 12 }, { id = 'end' }]\ntotal = 12",
    );
    work.edit("cards.csv", "2,1,b", "2,1,bee");
    assert_eq!(
        work.run("diff old/manifest.json .").ok().stdout,
        "~ cards/2 (Birch): note \"b\" → \"bee\"\n~ tiles/cross: count 10 → 12\n+ tiles/end: added, 1 ×\n\
         - tiles/tee: removed, 2 ×\n1 item added, 1 item removed, 2 items changed.\n"
    );
    work.edit("card.svg", "item.cost", "item.price");
    assert_eq!(work.run("diff old/kit.pdf . --json").codes(), ["template"]);
}

#[test]
fn the_page_pictures_both_sides_and_keeps_text_as_text() {
    let work = built("");
    work.write(
        "new.toml",
        work.text("game.toml").replace("cards.csv", "new.csv"),
    );
    work.write(
        "new.csv",
        work.text("cards.csv").replace("Birch", "<script>"),
    );
    let pictures = |sides: &str| {
        work.run(&format!("diff {sides} --html page.html")).ok();
        let page = work.text("page.html");
        assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
        (
            page.matches("src=\"data:image/svg+xml").count(),
            page.contains("is a kit"),
        )
    };
    assert_eq!(pictures(". new.toml"), (2, false));
    assert_eq!(pictures("old/kit.pdf new.toml"), (1, true));
    assert_eq!(
        work.run("diff . new.toml --html cards.csv --json").codes(),
        ["write"]
    );
}

#[test]
fn the_record_of_a_large_deck_takes_few_bytes_and_finds_one_new_row() {
    const CARDS: usize = 600;
    let work = built("");
    let rows: String = (0..CARDS).map(|n| format!("C{n},{}\n", n % 7)).collect();
    work.write("cards.csv", format!("title,cost\n{rows}"));
    let document = work.build("--sides fronts").0.document;
    let record = document
        .get_dictionary(document.get_pages()[&1])
        .unwrap()
        .get_deref(b"PBkit", &document);
    assert!(record.unwrap().as_stream().unwrap().content.len() < 13 * CARDS);
    work.write("cards.csv", format!("title,cost\nNew,1\n{rows}"));
    assert_eq!(
        work.run("diff out/kit.pdf .").ok().stdout,
        "+ cards/1: added, 1 ×\n1 item added.\n"
    );
    work.edit("cards.csv", "C7,0\n", "");
    let reprint = work
        .run("build --out out --sides fronts --changed-since out/manifest.json")
        .ok();
    assert!(
        reprint
            .stdout
            .starts_with("Print:\n  1 × New · cards\nTake out of the box:\n  1 × C7 · cards\n")
    );
}
