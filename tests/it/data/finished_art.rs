//! `new --from` a folder of card pictures, or a PDF.

use image::{Rgb, RgbImage};
use lopdf::{Document, Object, Stream, dictionary};

use super::*;
use crate::support::{assert_near, page};

fn folder(pictures: &[(&str, [u32; 2], u8)]) -> WorkFolder {
    let work = WorkFolder::empty();
    work.write("art/.DS_Store", "litter");
    for (name, [width, height], red) in pictures {
        let picture = RgbImage::from_pixel(*width, *height, Rgb([*red, 0, 0]));
        picture.save(work.path(format!("art/{name}.png"))).unwrap();
    }
    work
}

/// A PDF whose pages have these sizes, in points, and these drawings.
fn pdf(pages: &[([f32; 2], String)]) -> Document {
    let mut document = Document::with_version("1.5");
    let tree = document.new_object_id();
    let page = |([width, height], drawing): &([f32; 2], String)| {
        let content = document.add_object(Stream::new(dictionary! {}, drawing.clone().into()));
        let area = [0.0, 0.0, *width, *height].map(Object::from).to_vec();
        let page = dictionary! { "Type" => "Page", "Parent" => tree, "MediaBox" => area, "Contents" => content };
        Object::from(document.add_object(page))
    };
    let kids: Vec<_> = pages.iter().map(page).collect();
    let pages = dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids };
    document.objects.insert(tree, pages.into());
    let root = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", root);
    document
}

/// A red of this strength, over a poker card with that corner.
fn red_card(red: u8, [x, y]: [f32; 2]) -> String {
    format!("{} 0 0 rg {x} {y} 180 252 re f\n", f32::from(red) / 255.0)
}

fn with_pdf(mut document: Document) -> WorkFolder {
    let work = WorkFolder::empty();
    document.save(work.path("cards.pdf")).unwrap();
    work
}

/// The red in the middle of each printed face of one side, in the deck's order.
fn reds(work: &WorkFolder, side: &str) -> Vec<u8> {
    let (kit, placements) = work.build("deck --deny-warnings");
    let faces = placements.iter().filter(|at| at["side"] == side);
    let red = |placement| {
        let face = kit.render(page(placement), 2.0).cut(placement);
        assert_near(
            &face.extent(|_| true).unwrap(),
            &[0.0, 0.0, 63.5, 88.9],
            0.3,
        );
        face.at(30.0, 40.0)[0]
    };
    faces.map(red).collect()
}

#[track_caller]
fn assert_refused(work: &WorkFolder, from: &str, words: &str) {
    let run = work.run(&format!("new deck --from {from}"));
    assert!(run.status != 0 && run.stderr.contains(words), "{run:?}");
    assert!(!work.path("deck").exists());
}

#[test]
fn pictures_give_the_order_the_counts_the_backs_and_the_size() {
    let size = [825, 1125];
    let work = folder(&[
        ("card 10 x2", size, 100),
        ("card 2", size, 20),
        ("card 2-back", size, 200),
        ("wide", [1125, 825], 140),
        ("back", size, 250),
    ]);
    let said = work.run("new deck --from art").ok().stderr;
    assert!(
        said.contains("poker") && said.contains("3.18 mm of bleed"),
        "{said}"
    );
    assert_eq!(reds(&work, "front"), [20, 100, 100, 140]);
    assert_eq!(reds(&work, "back"), [200, 250, 250, 250]);
}

#[test]
fn pictures_of_mixed_sizes_are_named() {
    let work = folder(&[
        ("a", [75, 105], 0),
        ("b", [75, 105], 0),
        ("odd", [50, 50], 0),
    ]);
    assert_refused(&work, "art", "odd.png has 50 x 50");
}

#[test]
fn pages_become_vector_cards_with_their_shared_back() {
    let pages = [10, 250, 30, 250, 30, 250].map(|red| ([180.0, 252.0], red_card(red, [0.0; 2])));
    let work = with_pdf(pdf(&pages));
    work.run("new deck --from cards.pdf").ok();
    assert_eq!(reds(&work, "front"), [10, 30, 30]);
    assert_eq!(reds(&work, "back"), [250; 3]);
    assert!(work.pdf("out/kit.pdf").streams("Image").is_empty());
}

#[test]
fn a_sheet_is_cut_up_by_its_grid() {
    let cards = [
        (10, [36.0, 396.0]),
        (20, [216.0, 396.0]),
        (30, [396.0, 396.0]),
        (40, [36.0, 144.0]),
    ];
    let sheet = cards.map(|(red, corner)| red_card(red, corner)).concat();
    let work = with_pdf(pdf(&[([612.0, 792.0], sheet)]));
    assert_refused(&work, "cards.pdf --grid 4x2 --size poker", "do not fit");
    work.run("new deck --from cards.pdf --grid 3x2 --size poker")
        .ok();
    assert_eq!(reds(&work, "front"), [10, 20, 30, 40]);
}

#[test]
fn a_pdf_that_cannot_be_used_is_refused_with_the_cause() {
    let card = ([180.0, 252.0], red_card(9, [0.0; 2]));
    let work = with_pdf(pdf(&[card.clone(), ([300.0, 300.0], card.1.clone())]));
    assert_refused(&work, "cards.pdf", "mixed sizes");
    let whole = work.read("cards.pdf");
    work.write("cards.pdf", &whole[..whole.len() / 2]);
    assert_refused(&work, "cards.pdf", "cut short");
    work.write("cards.pdf", "<html>Not found</html>");
    assert_refused(&work, "cards.pdf", "damaged");

    let mut locked = pdf(&[card]);
    locked
        .trailer
        .set("ID", vec![Object::string_literal("cards"); 2]);
    let version = lopdf::EncryptionVersion::V2 {
        document: &locked,
        owner_password: "owner",
        user_password: "reader",
        key_length: 128,
        permissions: lopdf::Permissions::all(),
    };
    let state = lopdf::EncryptionState::try_from(version).unwrap();
    locked.encrypt(&state).unwrap();
    assert_refused(&with_pdf(locked), "cards.pdf", "encrypted");
}
