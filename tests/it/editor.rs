//! `punchboard edit` writes only inside the game's folder, only for its own page, and never over a
//! newer change.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Answer, Server};
use crate::support::{WorkFolder, svg};

const GAME: &str =
    "[components.cards]  # mine\nsize = '40mm'\ntemplate = 'card.svg'\ndata = 'cards.csv'\n";
const CARDS: &str = "name;cost\r\nFox;2\r\n\"Owl\";3\r\n";

fn work() -> WorkFolder {
    let text = r#"<text x="4" y="9" font-size="4" data-text="item.name">Name</text>"#;
    WorkFolder::game(
        GAME,
        &[("card.svg", &svg(40.0, 40.0, text)), ("cards.csv", CARDS)],
    )
}

fn from(server: &Server, origin: &str, route: &str, body: &Value) -> Answer {
    let headers = format!(
        "Host: {}\r\nContent-Type: application/json{origin}",
        server.host
    );
    server.send(
        &format!("POST /api/edit/{route}"),
        &headers,
        &body.to_string(),
    )
}

fn ask(server: &Server, route: &str, body: Value) -> Answer {
    from(
        server,
        &format!("\r\nOrigin: http://{}", server.host),
        route,
        &body,
    )
}

/// A request to make one edit to a file as it is now.
fn request(server: &Server, path: &str, edit: Value) -> Value {
    let version = ask(server, "text", json!({ "path": path })).json()["version"].clone();
    json!({ "edits": [edit], "versions": { path: version } })
}

fn set_cell(server: &Server, text: &str) -> Value {
    let source = json!({ "section": "components", "id": "cards" });
    let change = json!({ "do": "cells", "row": 0, "column": 0, "texts": [[text]] });
    request(
        server,
        "cards.csv",
        json!({ "kind": "grid", "source": source, "change": change }),
    )
}

fn new_file(path: &str) -> Value {
    json!({ "edits": [{ "kind": "text", "path": path, "text": "new" }] })
}

#[test]
fn an_edit_changes_one_cell_and_is_undone_to_the_byte() {
    let work = work();
    let server = Server::start_command(&work, "edit");
    let step = ask(&server, "apply", set_cell(&server, "Red; fox")).json()["step"].clone();
    assert_eq!(work.text("cards.csv"), CARDS.replace("Fox", "\"Red; fox\""));
    assert!(server.picture(&server.front("cards/1")).contains("Red;"));
    ask(&server, "undo", json!({ "steps": [step] })).json();
    assert_eq!(work.text("cards.csv"), CARDS);
}

#[test]
fn nothing_is_written_over_a_newer_change() {
    let work = work();
    let server = Server::start_command(&work, "edit");
    let step = ask(&server, "apply", set_cell(&server, "Vixen")).json()["step"].clone();
    let stale = set_cell(&server, "Wolf");
    work.edit("cards.csv", "Owl", "Crow");
    let newer = work.text("cards.csv");
    assert_eq!(ask(&server, "apply", stale).status, 409);
    assert_eq!(ask(&server, "undo", json!({ "steps": [step] })).status, 409);
    assert_eq!(ask(&server, "apply", new_file("cards.csv")).status, 409);
    assert_eq!(work.text("cards.csv"), newer);
}

#[test]
fn a_request_with_one_bad_edit_changes_nothing() {
    let work = work();
    let server = Server::start_command(&work, "edit");
    let mut both = set_cell(&server, "Vixen");
    let bad = json!({ "kind": "design", "path": "card.svg", "changes": [{ "do": "remove", "part": 99 }] });
    both["edits"].as_array_mut().unwrap().push(bad);
    assert_ne!(ask(&server, "apply", both).status, 200);
    assert_eq!(work.text("cards.csv"), CARDS);
}

#[test]
fn only_its_own_page_may_edit_and_the_preview_never_does() {
    let work = work();
    let server = Server::start_command(&work, "edit");
    for origin in ["", "\r\nOrigin: null", "\r\nOrigin: https://example.org"] {
        assert_eq!(
            from(&server, origin, "apply", &new_file("a.md")).status,
            403
        );
        assert_eq!(from(&server, origin, "files", &json!({})).status, 403);
    }
    assert_eq!(
        ask(&Server::start(&work), "apply", new_file("a.md")).status,
        403
    );
    assert!(!work.path("a.md").exists());
    ask(&server, "apply", new_file("a.md")).json();
    assert_eq!(work.text("a.md"), "new");
}

#[test]
fn no_path_leads_out_of_the_folder() {
    let (work, outside) = (work(), WorkFolder::empty());
    let absolute = outside.path("a.md");
    let climbing = format!(
        "../{}/a.md",
        outside.path("").file_name().unwrap().display()
    );
    let mut paths = vec![
        absolute.to_str().unwrap(),
        &climbing,
        ".git/a.md",
        "art/../../a.md",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path(""), work.path("linked")).unwrap();
        paths.push("linked/a.md");
    }
    let server = Server::start_command(&work, "edit");
    for path in paths {
        assert_ne!(ask(&server, "apply", new_file(path)).status, 200, "{path}");
    }
    assert_eq!(fs::read_dir(outside.path("")).unwrap().count(), 0);
    assert!(!work.path(".git").exists());
}

#[test]
fn a_key_is_set_among_the_comments() {
    let work = work();
    let server = Server::start_command(&work, "edit");
    let before = work.text("game.toml");
    let changes = json!([{ "path": ["components", "cards", "total"], "value": 2 }]);
    let edit = request(
        &server,
        "game.toml",
        json!({ "kind": "keys", "changes": changes }),
    );
    ask(&server, "apply", edit).json();
    assert_eq!(work.text("game.toml"), format!("{before}total = 2\n"));
}
