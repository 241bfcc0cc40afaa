//! `[tables]` in expressions, checks, overrides and the preview, and the mistakes in them.

use serde_json::json;

use super::{desk, text_of};
use crate::support::{Desk, Server};

/// The one problem that `check` reports, as `file:line message; hint`.
#[track_caller]
fn problem(desk: &Desk, flags: &str) -> String {
    let problems = desk.run(&format!("check --json {flags}")).diagnostics();
    let [problem] = &problems[..] else {
        panic!("not one problem: {problems:#?}");
    };
    let [file, message, hint] =
        ["file", "message", "hint"].map(|key| problem[key].as_str().unwrap());
    format!("{file}:{} {message}; {hint}", problem["line"])
}

fn append(desk: &Desk, tables: &str) {
    desk.write("game.toml", desk.text("game.toml") + tables);
}

#[test]
fn tables_serve_vars_and_fields_and_are_no_pieces() {
    let desk = desk();
    append(
        &desk,
        r#"fields.size = "{{ lookup('factions', item.faction).count }}"
        [vars]
        names = "{{ tables.factions | map(attribute='name') | join('+') }}""#,
    );
    desk.edit("card.svg", "No.", "{{ vars.names }}{{ item.size }}");
    let (_, placements) = desk.build("--lang de");
    assert_eq!(placements.len(), 3);
    assert!(text_of(&desk, "out/kit.pdf").contains("ZiehMoos+Aschefew"));
}

#[test]
fn a_key_may_be_any_column_and_a_number() {
    let desk = desk();
    desk.write(
        "factions.csv",
        "name,Clan No,colour\nMoss,007,red\nAsh,2,blue\n",
    );
    desk.write("cards.csv", "faction,text\n7,a\n2,b\n");
    desk.build("--set tables.factions.key=clan_no");
    let text = text_of(&desk, "out/kit.pdf");
    assert!(text.contains("Mossa") && text.contains("Ashb"), "{text}");
}

#[test]
fn a_check_runs_on_each_row() {
    let desk = desk();
    append(
        &desk,
        "[[checks]]\nfor_each = 'factions'\nassert = \"count('cards', faction=item.id) > 1\"",
    );
    assert!(problem(&desk, "--lang de").contains("factions/Ash"));
}

#[test]
fn each_mistake_gets_one_pointed_error() {
    for (file, from, to, expected) in [
        (
            "cards.csv",
            "imp,Ash",
            "imp,Asj",
            "is `Asj`; did you mean `Ash`?",
        ),
        (
            "cards.csv",
            "imp,Ash",
            "imp,",
            "cards/imp: the key to look up",
        ),
        (
            "factions.csv",
            "Ash,",
            "Moss,",
            "factions.csv:3 the key `Moss` is also that of row 2",
        ),
        (
            "factions.csv",
            "Ash,",
            ",",
            "factions.csv:3 this row has no `name`",
        ),
        (
            "card.svg",
            "'factions'",
            "'faction'",
            "did you mean `factions`?",
        ),
        (
            "card.svg",
            "tables.factions",
            "tables.faction",
            "factions`?",
        ),
        ("card.svg", ").colour", ").color", "colour`?"),
        ("game.toml", "factions.csv", "gone.csv", "game.toml:8"),
        ("game.toml", "data = \"factions.csv\"", "", "has no `data`"),
        (
            "game.toml",
            "data = \"f",
            "key = 'nme'\ndata = \"f",
            "did you mean `name`?",
        ),
        (
            "game.toml",
            "data = \"f",
            "date = \"f",
            "did you mean `data`?",
        ),
        (
            "game.toml",
            "\"factions.csv\"",
            "'{{ tables.factions }}'",
            "depends on itself",
        ),
    ] {
        let desk = desk();
        desk.edit(file, from, to);
        let problem = problem(&desk, "");
        assert!(problem.contains(expected), "{to}: {problem}");
    }
    let problem = problem(&desk(), "--set tables.faction.data=a.csv");
    assert!(problem.contains("did you mean `factions`?"), "{problem}");
}

#[test]
fn the_schema_describes_tables() {
    let schema = Desk::empty().run("schema").ok().json();
    let keys = &schema["properties"]["tables"]["additionalProperties"]["properties"];
    assert!(
        ["data", "sheet", "key"]
            .iter()
            .all(|key| keys[key].is_object())
    );
}

#[test]
fn the_preview_follows_a_saved_table() {
    let desk = desk();
    let server = Server::start(&desk);
    desk.edit("keywords.csv", "Peek", "Look");
    server.until_marked(json!({ "cards/seer": "changed" }));
}
