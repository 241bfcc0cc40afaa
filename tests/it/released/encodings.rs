//! Files in each encoding that the release read without complaint still give the same text.
//!
//! A file is named `LANGUAGE.ENCODING.LINE-END.EXTENSION`, and expected.json has each language's
//! items.

use serde_json::Value;

use super::{copy_stored, stored_json, stored_names};
use crate::support::{WorkFolder, svg};

const CARDS: &str = "[components.cards]\nsize = 'poker'\ntemplate = 'card.svg'\n";

/// A game of cards with these further keys, whose template prints no text.
fn cards(keys: &str) -> WorkFolder {
    let template = svg(63.5, 88.9, "<circle cx='30' cy='40' r='10'/>");
    WorkFolder::game(&format!("{CARDS}{keys}"), &[("card.svg", &template)])
}

fn expected_items(file: &str) -> Vec<Value> {
    let language = file.split('.').next().unwrap();
    stored_json("encodings/expected.json")[language]
        .as_array()
        .unwrap()
        .clone()
}

#[track_caller]
fn assert_lists_the_items_of(work: &WorkFolder, file: &str) {
    let list = work.run("list --json").json();
    assert_eq!(list["diagnostics"], Value::Array(Vec::new()), "{file}");
    let items = list["components"][0]["items"].as_array().unwrap();
    let fields: Vec<_> = items.iter().map(|item| item["fields"].clone()).collect();
    assert_eq!(fields, expected_items(file), "{file}");
}

#[test]
fn sheets_are_read_without_an_encoding_key() {
    for file in stored_names("encodings/sheets") {
        let work = cards(&format!("data = '{file}'"));
        copy_stored(&work, &format!("encodings/sheets/{file}"), &file);
        assert_lists_the_items_of(&work, &file);
    }
}

#[test]
fn sheets_are_read_in_the_encoding_that_the_key_names() {
    for file in stored_names("encodings/sheets-with-key") {
        let encoding = file.split('.').nth(1).unwrap();
        let work = cards(&format!("data = '{file}'\nencoding = '{encoding}'"));
        copy_stored(&work, &format!("encodings/sheets-with-key/{file}"), &file);
        assert_lists_the_items_of(&work, &file);
    }
}

#[test]
fn game_files_are_read() {
    for file in stored_names("encodings/game-files") {
        let work = cards("");
        copy_stored(&work, &format!("encodings/game-files/{file}"), "game.toml");
        assert_lists_the_items_of(&work, &file);
    }
}

/// No bundled font has Chinese or Japanese. So each template holds the texts, and fails on an item
/// with another.
#[test]
fn templates_are_read() {
    for file in stored_names("encodings/templates") {
        let item =
            |fields: &Value| format!("[[components.cards.items]]\ntext = {}\n", fields["text"]);
        let work = cards(&expected_items(&file).iter().map(item).collect::<String>());
        copy_stored(&work, &format!("encodings/templates/{file}"), "card.svg");
        assert_eq!(work.run("check --json").codes(), [""; 0], "{file}");
        work.edit("game.toml", "text = \"", "text = \"?");
        assert_eq!(work.run("check --json").codes(), ["template"], "{file}");
    }
}
