//! `export --to png`.

use super::{cards, export, hue, picture, piece};
use crate::support::{GAMES, Picture, WorkFolder, page};

const RED: &str = "out/png/card/red-front.png";

fn quantities(work: &WorkFolder) -> Vec<Vec<String>> {
    let bytes = work.read("out/png/quantities.csv");
    csv::Reader::from_reader(&bytes[..])
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn a_poker_card_has_each_vendors_size_and_states_its_resolution() {
    let work = cards();
    let cases = [
        ("", (750, 1050), 11811),
        ("--dpi 100", (250, 350), 3937),
        ("--preset gamecrafter", (825, 1125), 11811),
        ("--preset makeplayingcards", (822, 1122), 11811),
    ];
    for (args, size, per_metre) in cases {
        export(&work, &format!("--to png --only card/red {args}"));
        let reader = png::Decoder::new(std::io::Cursor::new(work.read(RED)))
            .read_info()
            .unwrap();
        let (info, density) = (reader.info(), reader.info().pixel_dims.unwrap());
        assert_eq!(
            (info.size(), info.color_type),
            (size, png::ColorType::Rgb),
            "{args}"
        );
        assert_eq!(
            (density.xppu, density.yppu, density.unit),
            (per_metre, per_metre, png::Unit::Meter)
        );
    }
}

#[test]
fn a_picture_matches_the_kit() {
    let work = cards();
    export(&work, "--to png --dpi 127");
    let (kit, placements) = work.build("--sides fronts");
    let placed = placements
        .iter()
        .find(|placed| placed["item"] == "red")
        .unwrap();
    let printed = kit.render(page(placed), 5.0).cut(placed);
    let difference = |name| {
        let png = picture(&work, name);
        Picture::from_rgba(png.width(), png.height(), &png, 5.0).difference(&printed)
    };
    assert!(difference(RED) < 0.02 && difference("out/png/card/green-front.png") > 0.5);
}

#[test]
fn without_bleed_a_shaped_piece_is_transparent_outside_its_outline() {
    for shape in ["circle", "hex"] {
        let work = piece(
            &format!("size = '20mm'\nshape = '{shape}'"),
            r##"<rect width="10" height="20" fill="#c22"/>"##,
        );
        export(&work, "--to png --dpi 254");
        let png = picture(&work, "out/png/piece/piece-front.png");
        assert_eq!([png[(3, 3)][3], png[(196, 3)][3]], [0, 0], "{shape}");
        assert_eq!(
            [png[(3, 100)].0, png[(196, 100)].0],
            [[0xcc, 0x22, 0x22, 255], [255; 4]],
            "{shape}"
        );
    }
}

#[test]
fn a_card_that_lies_wide_is_turned_with_its_back_the_other_way() {
    let work = piece(
        "size = ['3.5in', '2.5in']\nback = 'piece.svg'",
        r##"<rect width="20" height="5" fill="#c22"/>"##,
    );
    assert!(
        !export(&work, "--to png --preset gamecrafter --dpi 40").contains(&"vendor-size".into())
    );
    for (side, hues) in [("front", ['w', 'r']), ("back", ['r', 'w'])] {
        let png = picture(&work, &format!("out/png/piece/piece-{side}.png"));
        assert_eq!(
            (png.dimensions(), [10, 100].map(|x| hue(&png[(x, 75)].0))),
            ((110, 150), hues)
        );
    }
}

#[test]
fn quantities_pair_each_front_with_its_back() {
    let work = cards();
    export(&work, "--to png --dpi 20");
    assert_eq!(
        quantities(&work)[0][..5],
        [
            "card",
            "red",
            "2",
            "card/red-front.png",
            "card/red-back.png"
        ]
    );
    work.edit("front.svg", "{{ item.id }}", "{{ copy }}");
    export(&work, "--to png --dpi 20");
    assert_eq!(
        quantities(&work)[1][..5],
        [
            "card",
            "red",
            "1",
            "card/red-front-2.png",
            "card/red-back.png"
        ]
    );
    assert_ne!(work.read(RED), work.read("out/png/card/red-front-2.png"));
}

#[test]
fn too_many_pixels_are_refused() {
    let run = piece("size = '150mm'", "").run("export --to png --dpi 4800 --json");
    assert_eq!((run.status, run.codes()), (1, vec!["limit".into()]));
}

#[test]
fn every_piece_of_the_built_in_games_has_its_pictures() {
    for game in GAMES {
        let work = WorkFolder::empty();
        let report = work
            .run(&format!(
                "export {game} --to png --preset gamecrafter --dpi 12 --out out --json"
            ))
            .ok()
            .json();
        let rows = quantities(&work);
        assert_eq!(
            report["pieces"],
            rows.iter()
                .map(|row| row[2].parse::<u64>().unwrap())
                .sum::<u64>()
        );
        for file in rows
            .iter()
            .flat_map(|row| &row[3..5])
            .filter(|file| !file.is_empty())
        {
            assert!(
                picture(&work, &format!("out/png/{file}"))
                    .pixels()
                    .any(|pixel| hue(&pixel.0) != 'w'),
                "{file}"
            );
        }
    }
}
