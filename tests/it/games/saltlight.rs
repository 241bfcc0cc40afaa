//! Saltlight, the example: one workbook, two languages and templates that are plain drawings.

use std::fs;
use std::path::Path;

use crate::support::{WorkFolder, files_of_type};

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/saltlight");

/// Builds the game, and looks for phrases in its kit and its rulebook. Spaces and hyphens do not
/// count, since a line may end at either.
#[track_caller]
fn assert_prints(language: &str, in_kit: &[&str], in_rules: &[&str]) {
    let work = WorkFolder::empty();
    let flags = ["--deny-warnings", "--out", "out", "--lang", language];
    work.run_args(&[&["build", GAME], &flags[..]].concat()).ok();
    let letters = |text: &str| text.replace(|c: char| c.is_whitespace() || c == '-', "");
    for (file, phrases) in [("out/kit.pdf", in_kit), ("out/rules.pdf", in_rules)] {
        let text = letters(&work.pdf(file).all_text());
        for phrase in phrases {
            assert!(text.contains(&letters(phrase)), "no `{phrase}` in {file}");
        }
        assert!(!text.contains(['{', '<', '*']), "markup in {file}");
    }
}

#[test]
fn the_english_game_has_its_reminders_and_its_glossary() {
    assert_prints(
        "en",
        &[
            "Scout 3. (Look at the top 3 cards of your deck.",
            "Jettison 1. (Remove up to 1 card in your hand",
            "60/60",
        ],
        &[
            "Salvage N – You may take a card that costs N or less",
            "It has not been play-tested",
        ],
    );
}

#[test]
fn the_german_game_is_german_throughout() {
    assert_prints(
        "de",
        &[
            "Spähen 3. (Sieh dir 3 Karten oben vom Deck an.",
            "Versenken 1. (Entferne bis zu 1 Karte deiner Hand",
            "Vogelfels",
            "Die Regeln stehen in rules.pdf.",
        ],
        &[
            "Spielregeln",
            "Bergen N – Du darfst eine Marktkarte, die höchstens N kostet",
        ],
    );
}

#[test]
fn no_template_has_any_jinja() {
    let drawings = files_of_type(Path::new(GAME), "svg");
    assert!(drawings.iter().any(|path| path.ends_with("card.svg")));
    for path in drawings {
        let source = fs::read_to_string(&path).unwrap();
        for mark in ["{%", "{{"] {
            assert!(!source.contains(mark), "{} has {mark}", path.display());
        }
    }
}
