//! `new`, `games`, `schema` and `completions`.

use super::{words, xlsx};
use crate::support::WorkFolder;

#[test]
fn the_starter_builds_without_a_warning() {
    let work = WorkFolder::empty();
    work.run_args(&["new", "My Game"]).ok();
    work.run_args(&["build", "My Game", "--deny-warnings"]).ok();
    assert!(
        work.pdf("output/my-game/kit.pdf")
            .all_text()
            .contains("Toadstool")
    );
    assert!(
        work.pdf("output/my-game/rules.pdf")
            .all_text()
            .contains("Shuffle the 15 cards")
    );
}

#[test]
fn a_new_row_of_the_starter_needs_only_a_name() {
    let work = WorkFolder::empty();
    work.run("new game").ok();
    work.write(
        "game/cards.csv",
        work.text("game/cards.csv") + "badger,Badger\n",
    );
    work.run("check game --deny-warnings").ok();
}

#[test]
fn nothing_is_overwritten() {
    let work = WorkFolder::empty();
    work.write("mine/card.svg", "precious");
    work.write("mine/cards.csv", "name\nA\n");
    for line in [
        "new mine",
        "new mine/card.svg",
        "new mine --from mine/cards.csv",
        "new other --from nothing",
    ] {
        assert_eq!(work.run(line).status, 2, "{line}");
    }
    assert_eq!(work.text("mine/card.svg"), "precious");
    assert_eq!(work.path("mine").read_dir().unwrap().count(), 2);
    assert!(!work.path("other").exists());
}

#[test]
fn a_copy_of_a_built_in_game_has_the_same_pieces() {
    let work = WorkFolder::empty();
    let (table, games) = (
        work.run("games").ok().stdout,
        work.run("games --json").ok().json(),
    );
    assert!(!games["games"].as_array().unwrap().is_empty());
    for id in games["games"]
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["id"].as_str().unwrap())
    {
        assert!(table.contains(id));
        work.run(&format!("new my-{id} --from {id}")).ok();
        assert_eq!(
            work.run(&format!("list my-{id} --json")).ok().stdout,
            work.run(&format!("list {id} --json")).stdout
        );
    }
}

#[test]
fn any_columns_make_a_first_deck() {
    let long = "Draw a card, then discard a card. ".repeat(40);
    let cases = [
        (
            "Name,Qty,Cost,Type,Text\nAxe,2,+3,Tool,Cut <it> & **run**\n".into(),
            "Cut <it> & run",
        ),
        ("Question\nWhy {{ not }}?\n".into(), "Why {{ not }}?"),
        ("Front,Back\ndog,chien\ncat,chat\n".into(), "chien"),
        (
            "2nd \"x\" %},a-->b,größe,if\nOne,Two,Three,Four\n".into(),
            "Four",
        ),
        (
            "title.fr,title.en,count,copies\nHache,Axe,2,3\n".into(),
            "Hache",
        ),
        ("a,b,c,d,e,f,g,h\n1,2,3,4,5,6,7,888\n".into(), "888"),
        ("name,art\nAxe,missing.png\n".into(), "missing.png"),
        (format!("name,text\nSage,\"{long}\"\n"), "discard"),
    ];
    for (sheet, printed) in cases {
        let work = WorkFolder::empty();
        work.write("cards.csv", &sheet);
        work.run("new deck --from cards.csv").ok();
        assert!(work.build("deck").0.all_text().contains(printed), "{sheet}");
    }
}

#[test]
fn a_first_deck_finds_its_sheet_and_its_pictures() {
    let work = WorkFolder::empty();
    work.write(
        "a.xlsx",
        xlsx(&(words(&["name", "picture"]) + &words(&["Axe", "art/axe.svg"]))),
    );
    work.write(
        "art/axe.svg",
        crate::support::svg(
            56.0,
            38.0,
            r#"<text x="9" y="20" font-size="5">Painted</text>"#,
        ),
    );
    work.run("new deck --from a.xlsx").ok();
    assert!(work.build("deck").0.all_text().contains("Painted"));
    assert_eq!(work.run("new notes --from a.xlsx --sheet Notes").status, 1);
    assert!(!work.path("notes").exists());
}

#[test]
fn a_new_game_points_editors_at_the_schema() {
    let work = WorkFolder::empty();
    work.run("new game").ok();
    assert!(
        work.text("game/game.toml")
            .starts_with("#:schema ./game.schema.json\n")
    );
    let schema = work.run("schema").ok().json();
    assert_eq!(work.json("game/game.schema.json"), schema);
    let component = &schema["properties"]["components"]["additionalProperties"];
    assert_eq!(component["additionalProperties"], false);
    assert!(
        component["properties"]["size"]
            .to_string()
            .contains("\"tarot\"")
    );
}

#[test]
fn completions_name_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            WorkFolder::empty()
                .run(&format!("completions {shell}"))
                .ok()
                .stdout
                .contains("back-offset"),
            "{shell}"
        );
    }
}
