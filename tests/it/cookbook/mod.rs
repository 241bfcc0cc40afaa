//! Each recipe of docs/cookbook.md builds without a warning, and prints what the page says.

mod pieces;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{self, Pdf, Picture, WorkFolder, assert_near, files_under};

const RUST: [u8; 3] = [0xb5, 0x48, 0x2f];
const SEA: [u8; 3] = [0x2c, 0x6e, 0x8a];
const GOLD: [u8; 3] = [0xe0, 0xa9, 0x3b];
const BLUE: [u8; 3] = [0x1f, 0x64, 0x85];
const PAPER: [u8; 3] = [0xf7, 0xef, 0xdc];
const INK: [u8; 3] = [0x22, 0x30, 0x3c];

fn docs(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs")
        .join(path)
}

/// A recipe that has been built.
struct Kit {
    work: WorkFolder,
    pdf: Pdf,
    placements: Vec<Value>,
}

impl Kit {
    fn of(recipe: &str) -> Self {
        Self::in_language(recipe, "en")
    }

    fn in_language(recipe: &str, language: &str) -> Self {
        let (work, game) = (WorkFolder::empty(), docs("cookbook").join(recipe));
        let options = ["--deny-warnings", "--out", "out", "--lang", language];
        let command = ["build", game.to_str().unwrap()];
        work.run_args(&[&command[..], &options].concat()).ok();
        let manifest = work.json("out/manifest.json");
        Self {
            pdf: work.pdf("out/kit.pdf"),
            placements: manifest["placements"].as_array().unwrap().clone(),
            work,
        }
    }

    fn face(&self, item: &str, side: &str) -> Picture {
        let is_wanted = |at: &&Value| at["item"] == item && at["side"] == side;
        let placement = self.placements.iter().find(is_wanted).unwrap();
        let sheet = self.pdf.render(support::page(placement), 10.0);
        sheet.cut(placement)
    }

    fn front(&self, item: &str) -> Picture {
        self.face(item, "front")
    }
}

/// The PDF has these words, whatever white space and line breaks part them.
#[track_caller]
fn assert_prints(pdf: &Pdf, words: &str) {
    let [text, words] = [&pdf.all_text(), words].map(|text| text.replace(char::is_whitespace, ""));
    assert!(text.contains(&words), "{words} is not in {text}");
}

/// The left, top, right and bottom of a colour.
fn extent(face: &Picture, colour: [u8; 3]) -> Option<[f64; 4]> {
    face.extent(|pixel| pixel == colour)
}

fn without_indents(text: &str) -> String {
    text.lines()
        .flat_map(|line| ["\n", line.trim()])
        .chain(["\n"])
        .collect()
}

#[test]
fn the_page_shows_every_game_and_quotes_only_its_files() {
    let page = fs::read_to_string(docs("cookbook.md")).unwrap();
    let mut sections = page.split("\n## ");
    assert!(!sections.next().unwrap().contains("```"));
    let mut shown = BTreeSet::new();
    for section in sections {
        let (_, link) = section.split_once("](cookbook/").unwrap();
        let (recipe, _) = link.split_once(')').unwrap();
        shown.insert(docs("cookbook").join(recipe));
        let picture = format!("images/cookbook/{recipe}.png");
        assert!(
            section.contains(&picture) && docs(&picture).is_file(),
            "{picture}"
        );

        let files = files_under(&docs("cookbook").join(recipe));
        let texts = files
            .iter()
            .filter_map(|file| fs::read_to_string(file).ok());
        let texts: Vec<_> = texts.map(|text| without_indents(&text)).collect();
        let blocks: Vec<_> = section.split("```").skip(1).step_by(2).collect();
        assert!(!blocks.is_empty(), "{recipe} shows no code");
        for block in blocks {
            let (_language, code) = block.split_once('\n').unwrap();
            let code = without_indents(code);
            let is_quoted = texts.iter().any(|text| text.contains(&code));
            assert!(is_quoted, "no file of {recipe} has:{code}");
        }
    }
    let games = fs::read_dir(docs("cookbook")).unwrap();
    assert_eq!(shown, games.map(|entry| entry.unwrap().path()).collect());
}

#[test]
fn a_bound_card_takes_its_words_colours_and_parts_from_its_row() {
    let kit = Kit::of("bound-card");
    assert_prints(&kit.pdf, "Grey Gull Sail up to three spaces.");
    let (gull, queen) = (kit.front("gull"), kit.front("queen"));
    assert_eq!(
        [gull.at(42.0, 36.0), queen.at(42.0, 36.0)],
        [[255; 3], GOLD]
    );
    assert_eq!(extent(&gull, RUST), None);
    assert_eq!(queen.at(35.0, 18.0), RUST);
    let crates = |face: &Picture| {
        let places = (0..7).map(|n| face.at(9.5 + 7.0 * f64::from(n), 79.5));
        places.filter(|colour| *colour != PAPER).count()
    };
    assert_eq!([crates(&gull), crates(&queen)], [1, 5]);
}

#[test]
fn a_binding_sees_the_step_of_a_jinja_loop() {
    let kit = Kit::of("with-jinja");
    for (item, force) in [("north", 2), ("east", 5), ("south-west", 9)] {
        let face = kit.front(item);
        let dots = (0..12).map(|step| {
            let (sin, cos) = f64::from(step * 30).to_radians().sin_cos();
            face.at(22.5 + 17.5 * sin, 22.5 - 17.5 * cos)
        });
        assert_eq!(dots.filter(|colour| *colour == RUST).count(), force);
    }
}

#[test]
fn art_gives_way_to_rules_and_flavour() {
    let kit = Kit::of("flavour");
    assert_prints(
        &kit.pdf,
        "Move a ship one space. She was here before the charts.",
    );
    let [light, whale, isle] = ["light", "whale", "isle"].map(|item| kit.front(item));
    // Down the right edge of the frame, which no line of text reaches.
    let edge = |face: &Picture| -> Vec<_> {
        let heights = (145..825).map(|tenths| f64::from(tenths) / 10.0);
        heights.map(|y| face.at(57.3, y)).collect()
    };
    let art = |face| {
        edge(face)
            .iter()
            .position(|colour| *colour == PAPER)
            .unwrap()
    };
    assert!(art(&light) > art(&whale) + 50 && art(&whale) > art(&isle) + 50);
    let divider = |face| edge(face).iter().rposition(|colour| *colour == RUST);
    assert_eq!(divider(&light), None);
    assert!(divider(&whale).unwrap() > divider(&isle).unwrap() + 30);
}

#[test]
fn a_banner_follows_its_title_and_coins_are_centred() {
    let kit = Kit::of("banner");
    let mut last_end = 0.0;
    for (item, cost) in [("inn", 1.0), ("loft", 3.0), ("customs", 5.0)] {
        let face = kit.front(item);
        let [start, _, end, _] = extent(&face, RUST).unwrap();
        assert!(
            start < 3.2 && end > last_end + 5.0,
            "{item}: {start} to {end}"
        );
        last_end = end;
        let [left, _, right, _] = extent(&face, GOLD).unwrap();
        let half = (7.0 * cost - 1.0) / 2.0;
        assert_near(&[left, right], &[31.75 - half, 31.75 + half], 0.3);
    }
}

#[test]
fn a_card_looks_up_its_faction_and_is_numbered() {
    let kit = Kit::of("factions");
    assert_prints(&kit.pdf, "Tide Guild Pearl Diver 2/4");
    assert_prints(&kit.pdf, "Ash Company Anchor Smith 4/4");
    assert_eq!(kit.front("diver").at(22.0, 2.0), SEA);
    assert_eq!(kit.front("smith").at(22.0, 2.0), RUST);
}

#[test]
fn keywords_bring_their_reminders_and_a_glossary_in_each_language() {
    let english = Kit::of("keywords");
    assert_prints(
        &english.pdf,
        "Scout 3, then draw a card. (Look at 3 cards.)",
    );
    assert_prints(&english.pdf, "Scout 1. (Look at 1 card.)");
    assert!(extent(&english.front("lookout"), BLUE).is_some());
    let rules = english.work.pdf("out/rules.pdf");
    assert_prints(
        &rules,
        "Moored – Storms cannot move it. Scout N – Look at N cards.",
    );

    let german = Kit::in_language("keywords", "de");
    assert_prints(&german.pdf, "Spähen 1. (Sieh dir 1 Karte an.)");
    assert_prints(
        &german.work.pdf("out/rules.pdf"),
        "Glossar Spähen N – Sieh dir N Karten an.",
    );
}

#[test]
fn tags_style_the_words_and_an_icon_takes_their_colour() {
    let kit = Kit::of("rich-text");
    assert_prints(&kit.pdf, "Everyone gains 2 . Barrels hold no more than 5.");
    assert_prints(&kit.pdf, "• Score 2*X");
    // No letter is as solid as a drop, which holds a square of 1 mm.
    let heat = kit.front("heat");
    for colour in [RUST, BLUE] {
        let is_solid = |(x, y, _): (u32, u32, _)| {
            let square = (0..100).map(|at| heat.pixels.get_pixel_checked(x + at % 10, y + at / 10));
            square
                .into_iter()
                .all(|pixel| pixel.is_some_and(|pixel| pixel.0 == colour))
        };
        assert!(heat.pixels.enumerate_pixels().any(is_solid), "{colour:?}");
    }
}

#[test]
fn paragraphs_are_indented_and_hyphenated_and_keep_clear_of_the_seal() {
    for language in ["en", "de"] {
        let kit = Kit::in_language("paragraphs", language);
        let lines = kit.pdf.runs(support::page(&kit.placements[0]));
        assert!(
            lines.iter().any(|line| line.ends_with(['-', '‐'])),
            "{lines:?}"
        );

        let face = kit.front("letter");
        let ink = face
            .pixels
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 == INK);
        let ink: Vec<_> = ink
            .map(|(x, y, _)| [x, y].map(|at| f64::from(at) / 10.0))
            .collect();
        assert!(ink.iter().all(|[x, y]| (x - 49.0).hypot(y - 50.0) > 9.0));
        let start = |top: f64| {
            let line = ink.iter().filter(|[_, y]| (top..top + 3.0).contains(y));
            line.map(|[x, _]| *x).fold(f64::MAX, f64::min)
        };
        assert_near(&[start(17.5), start(22.5)], &[10.4, 7.0], 0.9);
    }
}

#[test]
fn a_cell_keeps_its_colour() {
    let kit = Kit::of("workbook");
    assert_prints(
        &kit.pdf,
        "Every ship at sea loses one crate, unless it is moored.",
    );
    assert!(extent(&kit.front("squall"), RUST).is_some());
    assert_eq!(extent(&kit.front("fog"), RUST), None);
}

#[test]
fn each_tile_shows_only_its_own_icon() {
    let kit = Kit::of("icon-sheet");
    let colours = [[0x8a, 0x56, 0x30], [0x74, 0x81, 0x8c], [0x6f, 0xb1, 0xc9]];
    for (item, own) in ["wood", "stone", "fish"].into_iter().zip(colours) {
        let face = kit.front(item);
        for colour in colours {
            assert_eq!(extent(&face, colour).is_some(), colour == own, "{item}");
        }
    }
}

#[test]
fn each_card_has_its_own_back() {
    let kit = Kit::of("double-faced");
    assert_prints(&kit.pdf, "Smuggler Move a crate unseen.");
    assert_prints(&kit.pdf, "Wrecker Lure a ship aground.");
    let [fisher, keeper] = ["fisher", "keeper"].map(|item| kit.face(item, "back"));
    assert_eq!(
        [kit.front("fisher").at(3.0, 50.0), fisher.at(3.0, 50.0)],
        [PAPER, INK]
    );
    assert!(fisher.difference(&keeper) > 0.002);
}
