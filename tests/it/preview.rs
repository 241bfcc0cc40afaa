//! The preview's server, over plain HTTP. tests/browser drives its page.

use std::fs;
use std::net::TcpListener;

use serde_json::{Value, json};

use crate::support::{Server, WorkFolder, svg};

const GAME: &str = r##"rules = "rules.md"
[vars]
tint = "#cc0000"  # the cards' colour
mood = "calm"     # "calm" or "wild"
# Copies of the first card.
many = 2
twice = "{{ vars.many * 2 }}"
[components.cards]
size = "50mm"
template = "art/card.svg"
back = "art/back.svg"
items = [{ id = "one", count = "{{ vars.many }}", title = "One" }, { id = "two", title = "Two" }]
"##;
const CARD: &str = r#"<rect width="50" height="9" fill="{{ vars.tint }}"/><image href="dot.svg" width="5" height="5"/>
<text x="4" y="25" font-size="6" font-family="Blocks, serif">{{ item.title }}</text>"#;

fn work() -> WorkFolder {
    let dot = svg(5.0, 5.0, r##"<circle r="4" fill="#00aa00"/>"##);
    let back = svg(50.0, 50.0, r#"<rect width="9" height="9"/>"#);
    let card = svg(50.0, 50.0, CARD);
    let rules = "# Rules\n\nDraw {{ vars.many }}.\n";
    WorkFolder::game(
        GAME,
        &[
            ("art/card.svg", &card),
            ("art/back.svg", &back),
            ("art/dot.svg", &dot),
            ("rules.md", rules),
        ],
    )
}

fn has(code: &'static str) -> impl Fn(&Value) -> bool {
    move |status| {
        status["problems"]
            .as_array()
            .unwrap()
            .iter()
            .any(|problem| problem["code"] == code)
    }
}

fn is_sound(status: &Value) -> bool {
    status["problems"]
        .as_array()
        .unwrap()
        .iter()
        .all(|problem| problem["severity"] != "error")
}

#[test]
fn it_lists_pieces_and_vars_and_draws_pages() {
    let work = work();
    let server = Server::start(&work);
    let catalogue = server.get("/api/catalogue").json();
    let items = &catalogue["components"][0]["items"];
    assert_eq!(
        (&items[0]["name"], &items[0]["count"]),
        (&json!("cards/one"), &json!(2))
    );
    let vars = catalogue["vars"].as_array().unwrap();
    assert_eq!(
        vars.iter().map(|var| &var["key"]).collect::<Vec<_>>(),
        ["vars.tint", "vars.mood", "vars.many"]
    );
    assert_eq!(
        [&vars[0]["help"], &vars[2]["help"]],
        ["the cards' colour", "Copies of the first card."]
    );
    assert_eq!(vars[1]["options"], json!(["calm", "wild"]));

    assert_eq!(catalogue["pages"], work.run("check --json").json()["pages"]);
    assert!(
        server
            .picture(&server.look(json!({ "kind": "sheet", "page": 2 })))
            .contains("Two")
    );
    assert!(
        server
            .picture(&server.look(json!({ "kind": "rules", "page": 0 })))
            .contains("Draw 2.")
    );
    assert_eq!(
        server.look(json!({ "kind": "sheet", "page": 4 })),
        Value::Null
    );
    assert_eq!(server.front("cards/three"), Value::Null);
}

#[test]
fn a_save_by_renaming_changes_only_its_own_piece() {
    let work = work();
    let server = Server::start(&work);
    let (one, two) = (server.front("cards/one"), server.front("cards/two"));
    work.write("next", work.text("game.toml").replace("Two", "Deux"));
    fs::rename(work.path("next"), work.path("game.toml")).unwrap();
    server.until_marked(json!({ "cards/two": "changed" }));
    assert_eq!(server.front("cards/one"), one);
    assert_ne!(server.front("cards/two"), two);
    assert!(server.picture(&server.front("cards/two")).contains("Deux"));

    server.post("clear-marks", json!({}));
    server.until_marked(json!({}));
    work.edit("game.toml", "many = 2", "many = 3");
    server.until_marked(json!({ "cards/one": "was ×2" }));
}

#[test]
fn kept_drawings_follow_pictures_fonts_and_replaced_folders() {
    let work = work();
    let server = Server::start(&work);
    let shows = |colour: &str| {
        server.until(|_| server.picture(&server.front("cards/one")).contains(colour))
    };
    work.edit("art/dot.svg", "#00aa00", "#0000bb");
    shows("#0000bb");

    for name in ["card.svg", "back.svg", "dot.svg"] {
        work.write(
            &format!("next/{name}"),
            work.text(&format!("art/{name}"))
                .replace("#0000bb", "#0000cc"),
        );
    }
    fs::rename(work.path("art"), work.path("old")).unwrap();
    fs::rename(work.path("next"), work.path("art")).unwrap();
    shows("#0000cc");
    work.edit("art/dot.svg", "#0000cc", "#0000dd");
    assert!(has("font-replaced")(&shows("#0000dd")));

    work.write("fonts/Blocks.otf", include_bytes!("../fonts/Blocks.otf"));
    server.until(|status| is_sound(status) && !has("font-replaced")(status));
}

#[test]
fn a_piece_shown_inside_another_follows_it() {
    let work = work();
    work.write(
        "aid.svg",
        svg(
            50.0,
            50.0,
            r#"<image href="piece:cards/two" width="30" height="30"/>"#,
        ),
    );
    work.write(
        "game.toml",
        work.text("game.toml") + "[components.aid]\nsize = \"50mm\"\ntemplate = \"aid.svg\"\n",
    );
    let server = Server::start(&work);
    work.edit("game.toml", "Two", "Deux");
    let status = server.until(|status| status["marks"]["changed"]["cards/two"] == "changed");
    assert_eq!(
        status["marks"]["changed"].as_object().unwrap().len(),
        2,
        "{status:#}"
    );
}

#[test]
fn the_diagnostics_are_those_of_check() {
    let work = work();
    let server = Server::start(&work);
    work.edit("game.toml", "size = ", "safe = \"9mm\"\ntotal = 4\nsize = ");
    let mut status = server.until(has("count"));
    assert!(has("safe-area")(&status));
    for problem in status["problems"].as_array_mut().unwrap() {
        assert!(
            problem
                .as_object_mut()
                .unwrap()
                .remove("excerpt")
                .unwrap()
                .is_string()
        );
    }
    assert_eq!(
        status["problems"],
        work.run("check --json").json()["diagnostics"]
    );
    assert!(
        server
            .post("download", json!({ "file": "kit" }))
            .text()
            .contains("error[count]")
    );
}

#[test]
fn a_broken_save_keeps_the_last_good_state() {
    let work = work();
    let server = Server::start(&work);
    let good = server.front("cards/one");
    for (file, from, to) in [
        ("game.toml", "[vars]", "[vars"),
        ("art/card.svg", "</text>", "</txet>"),
    ] {
        work.edit(file, from, to);
        assert_eq!(server.until(has("syntax"))["problems"][0]["file"], file);
        assert_eq!(server.front("cards/one")["url"], good["url"]);
        work.edit(file, to, from);
        server.until(is_sound);
        assert_eq!(server.front("cards/one"), good);
    }
    work.edit("art/card.svg", "dot.svg", "later/on/dot.svg");
    server.until(has("missing-file"));
    work.write("art/later/on/dot.svg", work.read("art/dot.svg"));
    server.until(is_sound);
}

#[test]
#[cfg(unix)]
fn a_game_folder_that_is_made_again_is_followed() {
    let (work, again) = (work(), work());
    let server = Server::start(&work);
    fs::remove_dir_all(work.path("")).unwrap();
    server.until(has("missing-file"));
    again.edit("game.toml", "Two", "Deux");
    fs::rename(again.path(""), work.path("")).unwrap();
    server.until(|status| is_sound(status) && status["marks"]["changed"]["cards/two"] == "changed");
}

#[test]
fn downloads_are_the_bytes_of_build() {
    let work = work();
    let server = Server::start(&work);
    server.choose(json!({ "paper": "letter", "sides": "fold", "vars": { "vars.many": 5 } }));
    let flags = "build --out out --paper letter --sides fold --set vars.many=5";
    work.run(flags).ok();
    assert!(server.post("download", json!({ "file": "kit" })).body == work.read("out/kit.pdf"));
    assert!(server.post("download", json!({ "file": "rules" })).body == work.read("out/rules.pdf"));
    work.run(&format!("{flags} --only cards/two")).ok();
    assert!(
        server
            .post("download", json!({ "file": "kit", "only": ["cards/two"] }))
            .body
            == work.read("out/kit.pdf")
    );
}

#[test]
fn it_answers_only_its_own_page() {
    let work = work();
    let server = Server::start(&work);
    let (host, local) = (&server.host, server.host.replace("127.0.0.1", "localhost"));
    assert!(
        server
            .send("GET /", &format!("Host: {local}"), "")
            .head
            .contains("default-src 'none'")
    );
    for foreign in [
        host.replace("127.0.0.1", "example.test"),
        host.replace(':', ".example.test:"),
    ] {
        assert_eq!(
            server
                .send("GET /api/status", &format!("Host: {foreign}"), "")
                .status,
            403
        );
    }
    let from_elsewhere = "Content-Type: application/json\r\nOrigin: http://example.test";
    for headers in [from_elsewhere, "Content-Type: text/plain"] {
        assert_eq!(
            server
                .send(
                    "POST /api/choices",
                    &format!("Host: {host}\r\n{headers}"),
                    "{}"
                )
                .status,
            403
        );
    }
    for path in [
        "/game.toml",
        "/art/card.svg",
        "/page/..%2Fmod.rs",
        "/page/../game.toml",
        "/picture/game.toml",
    ] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_request_chooses_only_what_the_page_offers() {
    let work = work();
    let server = Server::start(&work);
    let vars = [
        json!({ "components.cards.template": "art/back.svg" }),
        json!({ "vars.twice": 1 }),
        json!({ "vars.many": "two" }),
        json!({ "vars.mood": "{% include 'rules.md' %}" }),
        json!({ "vars.mood": "x".repeat(5000) }),
    ];
    let others = [
        ("root", ".."),
        ("game", "art"),
        ("game", "tetrano"),
        ("lang", "xx"),
        ("paper", "b9"),
    ];
    let all = vars
        .map(|vars| json!({ "vars": vars }))
        .into_iter()
        .chain(others.map(|(key, to)| json!({ key: to })));
    for choices in all {
        assert_eq!(
            server.post("choices", choices.clone()).status,
            400,
            "{choices}"
        );
    }
    assert_eq!(
        server
            .post(
                "look",
                json!(vec![json!({ "kind": "sheet", "page": 0 }); 33])
            )
            .status,
        400
    );
}

#[test]
fn with_no_game_it_offers_the_built_in_ones() {
    let work = WorkFolder::empty();
    work.write("tetrano/game.toml", "not the built-in game");
    let server = Server::start(&work);
    assert_eq!(
        server.get("/api/shelf").json()["tetrano"]["title"],
        "Tetrano"
    );
    assert!(
        server
            .picture(&server.look(json!({ "kind": "cover", "game": "tetrano" })))
            .starts_with("<svg")
    );
    assert_eq!(
        server
            .post("choices", json!({ "game": "./tetrano" }))
            .status,
        400
    );
    server.choose(json!({ "game": "tetrano" }));
    assert_eq!(
        server.get("/api/catalogue").json()["about"]["id"],
        "tetrano"
    );
}

#[test]
fn a_wrong_call_ends_at_once() {
    let (work, taken) = (work(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    let call = |more: &str| work.run(&format!("preview --no-open --port {port} {more}"));
    for (more, status, words) in [
        ("", 2, "is busy"),
        ("nowhere", 1, "nowhere"),
        ("--only dice", 2, "dice"),
    ] {
        let run = call(more);
        assert!(
            run.status == status && run.stderr.contains(words),
            "{run:?}"
        );
    }
}
