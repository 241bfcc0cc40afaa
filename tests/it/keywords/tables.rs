//! `[tables]` in expressions, checks, overrides and the preview, and the mistakes in them.

use serde_json::json;

use super::{text_of, work};
use crate::support::{Server, WorkFolder};

/// The one problem that `check` reports, as `file:line message; hint`.
#[track_caller]
fn problem(work: &WorkFolder, flags: &str) -> String {
    let problems = work.run(&format!("check --json {flags}")).diagnostics();
    let [problem] = &problems[..] else {
        panic!("not one problem: {problems:#?}");
    };
    let [file, message, hint] =
        ["file", "message", "hint"].map(|key| problem[key].as_str().unwrap());
    format!("{file}:{} {message}; {hint}", problem["line"])
}

fn append(work: &WorkFolder, tables: &str) {
    work.write("game.toml", work.text("game.toml") + tables);
}

#[test]
fn tables_serve_vars_and_fields_and_are_no_pieces() {
    let work = work();
    append(
        &work,
        r#"fields.size = "{{ lookup('factions', item.faction).count }}"
        [vars]
        names = "{{ tables.factions | map(attribute='name') | join('+') }}""#,
    );
    work.edit("card.svg", "No.", "{{ vars.names }}{{ item.size }}");
    let (_, placements) = work.build("--lang de");
    assert_eq!(placements.len(), 3);
    assert!(text_of(&work, "out/kit.pdf").contains("ZiehMoos+Aschefew"));
}

#[test]
fn a_key_may_be_any_column_and_a_number() {
    let work = work();
    work.write(
        "factions.csv",
        "name,Clan No,colour\nMoss,007,red\nAsh,2,blue\n",
    );
    work.write("cards.csv", "faction,text\n7,a\n2,b\n");
    work.build("--set tables.factions.key=clan_no");
    let text = text_of(&work, "out/kit.pdf");
    assert!(text.contains("Mossa") && text.contains("Ashb"), "{text}");
}

#[test]
fn a_check_runs_on_each_row() {
    let work = work();
    append(
        &work,
        "[[checks]]\nfor_each = 'factions'\nassert = \"count('cards', faction=item.id) > 1\"",
    );
    assert!(problem(&work, "--lang de").contains("factions/Ash"));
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
        let work = work();
        work.edit(file, from, to);
        let problem = problem(&work, "");
        assert!(problem.contains(expected), "{to}: {problem}");
    }
    let problem = problem(&work(), "--set tables.faction.data=a.csv");
    assert!(problem.contains("did you mean `factions`?"), "{problem}");
}

#[test]
fn the_schema_describes_tables() {
    let schema = WorkFolder::empty().run("schema").ok().json();
    let keys = &schema["properties"]["tables"]["additionalProperties"]["properties"];
    assert!(
        ["data", "sheet", "key"]
            .iter()
            .all(|key| keys[key].is_object())
    );
}

#[test]
fn the_preview_follows_a_saved_table() {
    let work = work();
    let server = Server::start(&work);
    work.edit("keywords.csv", "Peek", "Look");
    server.until_marked(json!({ "cards/seer": "changed" }));
}
