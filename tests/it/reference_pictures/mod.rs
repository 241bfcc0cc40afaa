//! The built-in games still look like their reference pictures in tests/pictures.

mod comparison;
mod render;
mod review;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use image::RgbImage;

use self::review::Change;
use crate::support::{GAMES, WorkFolder};

const ACCEPT_COMMAND: &str = "ACCEPT=1 cargo test --test it reference_pictures";

/// Pictures by name, such as `tetrano/cover`.
type Pictures = BTreeMap<String, RgbImage>;

fn reference_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures")
}

fn reference_pictures() -> Pictures {
    let entries = |folder: PathBuf| {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
    };
    let stem = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    let files = entries(reference_folder()).flat_map(entries);
    files
        .filter(|file| file.extension().is_some_and(|extension| extension == "png"))
        .map(|file| {
            let name = format!("{}/{}", stem(file.parent().unwrap()), stem(&file));
            (name, image::open(&file).unwrap().into_rgb8())
        })
        .collect()
}

/// Builds a game, and pictures its cover, its tick list, its rulebook and each component's faces.
fn pictures_of(game: &str) -> Pictures {
    let work = WorkFolder::empty();
    let (kit, placements) = work.build(game);
    let (kit, rules) = (
        render::Document::new(kit.bytes),
        render::Document::new(work.read("out/rules.pdf")),
    );

    let mut pictures = Pictures::new();
    pictures.insert(format!("{game}/cover"), kit.page(1));
    pictures.insert(format!("{game}/tick-list"), kit.page(2));
    for page in 1..=rules.page_count() {
        pictures.insert(format!("{game}/rules-{page}"), rules.page(page));
    }
    // Only in Pingouins do an item's copies differ, in up to six ways.
    let copies = if game == "pingouins" { 6 } else { 1 };
    for (component, sheet) in kit.contact_sheets(&placements, copies) {
        pictures.insert(format!("{game}/faces-{component}"), sheet);
    }
    pictures
}

/// The pictures that differ from their references, have none, or are no longer made.
fn changes(mut references: Pictures, pictures: Pictures) -> Vec<Change> {
    let mut changes = Vec::new();
    for (name, new) in pictures {
        let old = references.remove(&name);
        if !old
            .as_ref()
            .is_some_and(|old| comparison::matches(old, &new))
        {
            changes.push(Change {
                name,
                old,
                new: Some(new),
            });
        }
    }
    changes.extend(references.into_iter().map(|(name, old)| Change {
        name,
        old: Some(old),
        new: None,
    }));
    changes
}

fn accept(change: &Change) {
    let file = reference_folder().join(format!("{}.png", change.name));
    match &change.new {
        Some(new) => review::save(&comparison::as_reference(new), &file),
        None => fs::remove_file(file).unwrap(),
    }
}

#[test]
fn the_built_in_games_look_like_their_reference_pictures() {
    let pictures = thread::scope(|scope| {
        let games = GAMES.map(|game| scope.spawn(move || pictures_of(game)));
        games
            .into_iter()
            .flat_map(|game| game.join().unwrap())
            .collect()
    });
    let changes = changes(reference_pictures(), pictures);
    let page = review::write_page(&changes);
    if env::var("ACCEPT").is_ok_and(|value| value == "1") {
        changes.iter().for_each(accept);
        return;
    }
    let names: Vec<_> = changes.iter().map(|change| change.name.as_str()).collect();
    assert!(
        names.is_empty(),
        "These pictures changed: {}\nReview them in {}\nIf they are right, accept them with `{ACCEPT_COMMAND}`",
        names.join(", "),
        page.display(),
    );
}
