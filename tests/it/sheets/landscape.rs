//! Landscape and double-faced cards in one deck.

use super::*;

fn deck(keys: &str) -> WorkFolder {
    let work = game(&[component(
        "card",
        2,
        &format!("size = 'poker'; hidden = true; {keys}"),
    )]);
    work.write("back.svg", FACE.replace("item.n * 8", "0"));
    work
}

/// The width and the height of an item's front in the tick list.
fn in_tick_list(work: &WorkFolder, item: u8) -> Option<[f64; 2]> {
    let list = work.build("").0.render(2, 4.0);
    let [left, top, right, bottom] = list.extent(|pixel| pixel == ground(item, "front"))?;
    Some([right - left, bottom - top])
}

#[test]
fn a_turned_card_is_upright_in_the_list_and_stays_in_the_pile() {
    let work = deck("back = 'back.svg'; rotate = '{{ 90 if item.n == 2 else 0 }}'");
    assert!(work.run("check --json").ok().codes().is_empty());
    let [upright, turned] = [1, 2].map(|item| in_tick_list(&work, item).unwrap());
    assert!(
        upright[0] < upright[1] && turned[0] > turned[1],
        "{upright:?} {turned:?}"
    );

    work.run("export --to tts --dpi 20 --out out").ok();
    let save = work.json("out/tts/test.json");
    let [pile] = &save["ObjectStates"].as_array().unwrap()[..] else {
        panic!("{save}");
    };
    let cards = pile["ContainedObjects"].as_array().unwrap().iter();
    assert_eq!(cards.filter(|card| card["SidewaysCard"] == true).count(), 1);
}

#[test]
fn a_card_whose_size_is_turned_is_pointed_to_rotate() {
    let work = deck("back = 'back.svg'");
    work.edit(
        "game.toml",
        "'poker'",
        r#""{{ '88.9x63.5mm' if item.n == 2 else 'poker' }}""#,
    );
    let run = work.run("check");
    assert!(
        run.status == 1 && run.stderr.contains("`rotate = 90`"),
        "{run:?}"
    );
}

#[test]
fn double_faced_cards_are_listed_by_their_fronts() {
    let work = deck("back = 'face.svg'; back_shows = ['n']");
    assert!(in_tick_list(&work, 1).is_some() && in_tick_list(&work, 2).is_some());
}
