//! The recipes for pieces other than plain cards, and for what else goes in a box.

use super::*;

#[test]
fn a_landscape_card_has_the_deck_s_cut_and_back() {
    let kit = Kit::of("landscape");
    let [gull, bay] = ["gull", "bay"].map(|item| kit.front(item));
    assert_eq!(gull.pixels.dimensions(), bay.pixels.dimensions());
    assert_eq!([gull.at(5.0, 5.0), gull.at(58.0, 84.0)], [PAPER, SEA]);
    assert_eq!([bay.at(5.0, 5.0), bay.at(58.0, 84.0)], [SEA, PAPER]);
    let rings = ["gull", "bay"].map(|item| extent(&kit.face(item, "back"), GOLD).unwrap());
    assert_near(&rings[0], &rings[1], 0.15);
}

#[test]
fn pictures_are_fronts_and_backs() {
    let kit = Kit::of("finished-art");
    assert_eq!(kit.placements.len(), 2 * 4);
    assert_eq!(kit.front("dawn").at(5.0, 84.0), SEA);
    assert_eq!(kit.face("dusk", "back").at(5.0, 84.0), INK);
    assert!(kit.front("dawn").difference(&kit.front("dusk")) > 0.3);
}

#[test]
fn each_shape_is_printed_with_its_bleed_and_its_holes() {
    let kit = Kit::of("shapes");
    assert_eq!(kit.placements.len(), 8);
    let [ring, triangle] = ["ring", "triangle"].map(|item| kit.front(item));
    assert_eq!([ring.at(12.0, 12.0), ring.at(12.0, 3.0)], [[255; 3], RUST]);
    assert_eq!(
        [triangle.at(2.0, 2.0), triangle.at(12.0, 8.0)],
        [[255; 3], RUST]
    );
    // The ring's rim has a radius of 12 mm, and its bleed is 1 mm wide.
    let from_centre = |mm: f64| ring.at(12.0 - mm / 2f64.sqrt(), 12.0 - mm / 2f64.sqrt());
    assert_eq!([from_centre(12.7), from_centre(13.4)], [RUST, [255; 3]]);
}

#[test]
fn a_map_has_the_terrain_of_its_table() {
    let kit = Kit::of("hex-map");
    let board = kit.front("board");
    let (sea, sand, wood) = ([0x8f, 0xc3, 0xd4], [0xec, 0xd9, 0xa0], [0x7f, 0xae, 0x6a]);
    let side = 20.0 / 3f64.sqrt();
    let rows = [
        [sea, sea, sand, sea, sea, sea],
        [sea, sand, wood, sand, sea, sand],
    ];
    for (row, colours) in (0..).zip(rows) {
        for (column, colour) in (0..).zip(colours) {
            let x = 30.0 + 20.0 * f64::from(column) + 10.0 * f64::from(row);
            let y = 19.0 + side * (1.0 + 1.5 * f64::from(row));
            assert_eq!(board.at(x, y - 6.0), colour, "{column}, {row}");
        }
    }
    assert_prints(&kit.pdf, "F4");
}

#[test]
fn every_net_is_printed() {
    let kit = Kit::of("boxes");
    let printed = |id: &str| {
        kit.placements
            .iter()
            .filter(|at| at["component"] == id)
            .count()
    };
    assert_eq!(
        ["base", "lid", "dividers", "screen", "tray"].map(printed),
        [1, 1, 2, 1, 1]
    );
}

#[test]
fn an_expansion_prints_only_its_own_items_in_its_base_s_look() {
    let kit = Kit::of("expansion");
    let items: BTreeSet<_> = kit
        .placements
        .iter()
        .map(|at| at["item"].as_str().unwrap())
        .collect();
    assert_eq!(items, BTreeSet::from(["kraken", "squall"]));
    assert_eq!(kit.front("kraken").at(31.0, 40.0), GOLD);
    assert_eq!(kit.face("kraken", "back").at(5.0, 5.0), INK);
}

#[test]
fn a_booklet_has_the_game_s_own_words() {
    let kit = Kit::in_language("booklet", "da");
    assert_prints(&kit.pdf, "2 ark");
    for file in ["out/rules.pdf", "out/rules-booklet.pdf"] {
        assert_prints(&kit.work.pdf(file), "Indhold Mål 1 Forberedelse 1");
        assert_prints(&kit.work.pdf(file), "Spilleregler");
    }
}

#[test]
fn items_come_from_json() {
    let kit = Kit::of("json-items");
    assert_eq!(kit.placements.len(), 3);
    assert_prints(&kit.pdf, "Red Herring");
}
