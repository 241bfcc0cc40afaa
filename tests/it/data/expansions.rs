//! `game.extends`.

use super::*;
use crate::support::page;

const BASE: &str = r#"format = 1
[game]
id = "base"
[vars]
word = "Harbour"
[components.card]
size = "60mm"
template = "card.svg"
total = 3
items = [{ id = "old", count = 3 }]
[components.coin]
size = "20mm"
template = "icons/coin.svg"
count = 7
"#;
const MORE: &str = r#"format = 1
[game]
id = "more"
extends = "../base"
[components.card]
items = [{ id = "new" }]
"#;

fn pair() -> WorkFolder {
    let work = WorkFolder::empty();
    let card = r#"<image href="icons/coin.svg" width="20" height="20"/>
        <text x="5" y="40" font-size="5">{{ vars.word }} {{ count('coin') }}</text>"#;
    work.write("base/game.toml", BASE);
    work.write("base/card.svg", svg(60.0, 60.0, card));
    work.write(
        "base/icons/coin.svg",
        svg(20.0, 20.0, r#"<rect width="20" height="20" fill="red"/>"#),
    );
    work.write("more/game.toml", MORE);
    work
}

#[test]
fn an_expansion_finds_its_base_s_files_vars_and_counts() {
    let (kit, placements) = pair().build("more --root . --deny-warnings");
    let [card] = &placements[..] else {
        panic!("{placements:?}");
    };
    assert_eq!(
        kit.render(page(card), 2.0).cut(card).at(10.0, 10.0),
        [255, 0, 0]
    );
    assert!(kit.all_text().contains("Harbour 7"));
}

#[test]
fn a_base_outside_the_root_is_refused_with_the_root_that_would_do() {
    let run = pair().run("check more");
    assert!(
        run.status == 1 && run.stderr.contains("--root GAME/.."),
        "{run:?}"
    );
}

#[test]
fn two_games_that_extend_each_other_are_refused() {
    let work = pair();
    work.edit("base/game.toml", "[vars]", "extends = '../more'\n[vars]");
    let complaints = work.run("check more --root . --json").complaints();
    assert!(complaints.contains("extend each other"), "{complaints}");
}
