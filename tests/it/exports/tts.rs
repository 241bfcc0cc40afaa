//! `export --to tts`.

use image::RgbaImage;
use serde_json::{Value, json};

use super::{cards, export, hue, piece};
use crate::support::{GAMES, WorkFolder};

fn table(work: &WorkFolder, args: &str) -> Vec<Value> {
    export(work, &format!("--to tts --dpi 20 {args}"));
    work.json("out/tts/test.json")["ObjectStates"]
        .as_array()
        .unwrap()
        .clone()
}

/// The objects that are no deck or bag.
fn pieces(objects: &[Value]) -> Vec<&Value> {
    let inside = |object| {
        Value::get(object, "ContainedObjects")
            .map_or(vec![object], |all| pieces(all.as_array().unwrap()))
    };
    objects.iter().flat_map(inside).collect()
}

fn load(address: &Value) -> RgbaImage {
    let path = address
        .as_str()
        .unwrap()
        .strip_prefix(if cfg!(windows) { "file:///" } else { "file://" })
        .unwrap();
    let picture = image::load_from_memory(&std::fs::read(path).unwrap())
        .unwrap()
        .into_rgba8();
    assert!(picture.width().max(picture.height()) <= 4096);
    picture
}

/// The hues near the foot of a card's front and back, found as the table finds them.
fn hues(card: &Value) -> [char; 2] {
    let id = card["CardID"].as_u64().unwrap() as u32;
    let sheet = &card["CustomDeck"][(id / 100).to_string()];
    let [columns, rows] = ["NumWidth", "NumHeight"].map(|key| sheet[key].as_u64().unwrap() as u32);
    assert!(
        (2..=10).contains(&columns) && (2..=7).contains(&rows) && sheet["BackIsHidden"] == true
    );
    [("FaceURL", true), ("BackURL", sheet["UniqueBack"] == true)].map(|(key, is_grid)| {
        let (picture, (columns, rows, slot)) = (
            load(&sheet[key]),
            if is_grid {
                (columns, rows, id % 100)
            } else {
                (1, 1, 0)
            },
        );
        let (width, height) = (picture.width() / columns, picture.height() / rows);
        hue(&picture[(
            slot % columns * width + width / 2,
            (slot / columns + 1) * height - 5,
        )]
            .0)
    })
}

#[test]
fn a_deck_has_each_card_as_often_as_its_count() {
    let work = cards();
    let objects = table(&work, "");
    let (deck, cards) = (&objects[0], pieces(&objects));
    assert_eq!(deck["DeckIDs"], json!([100, 100, 101]));
    assert_eq!(
        deck["DeckIDs"],
        cards
            .iter()
            .map(|card| card["CardID"].clone())
            .collect::<Value>()
    );
    assert_eq!(
        cards.into_iter().map(hues).collect::<Vec<_>>(),
        [['r', 'b'], ['r', 'b'], ['g', 'b']]
    );
    assert_eq!(
        [&deck["Transform"]["scaleX"], &deck["Transform"]["rotZ"]],
        [1.0, 0.0]
    );
}

#[test]
fn a_large_deck_spans_sheets_and_keeps_each_back_with_its_front() {
    let art = "<rect width='20' height='20' fill='{{ ['red', 'lime', 'blue'][item.n % 3] }}'/>";
    let work = piece(
        "size = 'poker'\nback = 'piece.svg'\neach = { n = '{{ range(73) | list }}' }",
        art,
    );
    let objects = table(&work, "");
    assert_eq!(
        (
            objects[0]["CustomDeck"].as_object().unwrap().len(),
            pieces(&objects).len()
        ),
        (2, 73)
    );
    for n in [11, 69, 70, 72] {
        assert_eq!(
            hues(pieces(&objects)[n]),
            [['r', 'g', 'b'][n % 3]; 2],
            "{n}"
        );
    }
}

#[test]
fn hidden_pieces_start_face_down() {
    for (size, holder) in [("poker", "Deck"), ("20mm", "Bag")] {
        let objects = table(
            &piece(
                &format!("size = '{size}'\nback = 'piece.svg'\nhidden = true\ncount = 3"),
                "",
            ),
            "",
        );
        assert_eq!(objects[0]["Name"], holder);
        assert_eq!(
            pieces(&objects)
                .iter()
                .filter(|piece| piece["Transform"]["rotZ"] == 180.0)
                .count(),
            3
        );
    }
}

#[test]
fn tiles_keep_their_shapes_and_relative_sizes() {
    let cases = [
        ("size = '20mm'", 0, 20.0),
        ("size = ['200mm', '300mm']", 0, 200.0),
        ("size = '40mm'\nshape = 'hex'", 1, 46.188),
        ("size = '30mm'\nshape = 'circle'", 2, 30.0),
        ("size = '25mm'\nradius = '2mm'", 3, 25.0),
    ];
    for (keys, shape, side) in cases {
        let tile = &table(&piece(keys, ""), "")[0];
        assert_eq!(tile["CustomImage"]["CustomTile"]["Type"], shape);
        // Two units at scale 1, where a poker card's 88.9 mm are 3.06.
        let measured = tile["Transform"]["scaleX"].as_f64().unwrap() * 2.0 * 88.9 / 3.06;
        assert!((measured - side).abs() < 0.01, "{keys}: {measured}");
    }
}

#[test]
fn nets_become_what_they_fold_into() {
    let art = "<rect width='20' height='20' fill='{{ 'red' if panel.name in ['1', 'front'] else 'blue' }}'/>";
    let work = piece("net = { use = 'die', side = '20mm' }", art);
    let die = &table(&work, "")[0];
    let sides = load(&die["CustomImage"]["ImageURL"]);
    let cells = (0..9).map(|cell| {
        hue(&sides[(
            cell % 3 * sides.width() / 3 + 9,
            cell / 3 * sides.height() / 3 + 9,
        )]
            .0)
    });
    assert_eq!(
        (&die["Name"], cells.collect::<String>()),
        (&json!("Custom_Dice"), "wwwbbbrbb".into())
    );

    let work = piece(
        "net = { use = 'standee', width = '20mm', height = '20mm', base = '40mm' }",
        art,
    );
    let figure = &table(&work, "")[0];
    let faces = ["ImageURL", "ImageSecondaryURL"]
        .map(|key| hue(&load(&figure["CustomImage"][key])[(9, 9)].0));
    assert_eq!(
        (&figure["Name"], faces),
        (&json!("Figurine_Custom"), ['r', 'b'])
    );
}

#[test]
fn sides_one_and_six_of_a_die_are_upside_down() {
    let art = "<rect width='20' height='20' fill='blue'/><rect width='8' height='8' fill='red'/>";
    let work = piece("net = { use = 'die', side = '20mm' }", art);
    let picture = load(&table(&work, "")[0]["CustomImage"]["ImageURL"]);
    let cell = picture.width() / 3;
    // Each side's column and row, and then the hues of its top left and bottom right corners.
    let corners = [(0, 2), (0, 1), (1, 2), (1, 1), (2, 1), (2, 2)].map(|(column, row)| {
        let at = |by: u32| hue(&picture[(column * cell + by, row * cell + by)].0);
        String::from_iter([at(9), at(cell - 9)])
    });
    assert_eq!(corners, ["br", "rb", "rb", "rb", "rb", "br"]);
}

#[test]
fn pictures_may_lie_under_a_base_url() {
    let work = cards();
    let objects = table(
        &work,
        "--only card/green --base-url https://example.com/game/",
    );
    let address = objects[0]["CustomDeck"]["1"]["FaceURL"].as_str().unwrap();
    assert!(
        work.path("out/tts")
            .join(address.strip_prefix("https://example.com/game/").unwrap())
            .is_file()
    );
    assert_eq!(objects[0]["Name"], "Card");
}

#[test]
fn each_built_in_game_is_whole() {
    for game in GAMES {
        let work = WorkFolder::empty();
        let report = work
            .run(&format!("export {game} --to tts --dpi 10 --out out --json"))
            .ok()
            .json();
        let save = work.json(&format!("out/tts/{game}.json"));
        let pieces = pieces(save["ObjectStates"].as_array().unwrap());
        let ids: std::collections::HashSet<_> = pieces.iter().map(|piece| &piece["GUID"]).collect();
        let rulebooks = pieces.iter().filter(|piece| piece["Name"] == "Custom_PDF");
        assert_eq!(rulebooks.count(), 1);
        assert_eq!(report["pieces"], pieces.len() - 1);
        assert_eq!(ids.len(), pieces.len());
    }
}
