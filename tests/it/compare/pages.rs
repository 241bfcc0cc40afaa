//! `verify` on a kit whose pages another program has handled.

use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use super::built;
use crate::support::{Run, WorkFolder};

/// A kit whose backs hold a picture.
fn pictured() -> WorkFolder {
    let work = built("");
    let picture =
        image::RgbImage::from_fn(40, 40, |x, y| image::Rgb([x as u8 * 6, y as u8 * 6, 0]));
    picture.save(work.path("dot.png")).unwrap();
    work.edit(
        "back.svg",
        "<circle",
        "<image href='dot.png' x='9' y='9' width='4' height='4'/><circle",
    );
    work.run("build --out old").ok();
    work
}

fn verify_after(work: &WorkFolder, handle: impl FnOnce(&mut Document)) -> Run {
    let mut document = work.pdf("old/kit.pdf").document;
    handle(&mut document);
    document
        .save_modern(&mut std::fs::File::create(work.path("handled.pdf")).unwrap())
        .unwrap();
    work.run("verify . handled.pdf --json")
}

fn page(document: &mut Document, number: u32) -> &mut Dictionary {
    document
        .get_dictionary_mut(document.get_pages()[&number])
        .unwrap()
}

fn stream(document: &mut Document, id: ObjectId) -> &mut Stream {
    document
        .get_object_mut(id)
        .unwrap()
        .as_stream_mut()
        .unwrap()
}

fn rewrite(stream: &mut Stream, change: impl FnOnce(&mut Vec<u8>)) {
    let mut data = stream.get_plain_content().unwrap();
    change(&mut data);
    stream.set_plain_content(data);
}

fn reorder(document: &mut Document, change: fn(&mut Vec<Object>)) {
    let tree = page(document, 1)
        .get(b"Parent")
        .unwrap()
        .as_reference()
        .unwrap();
    let tree = document.get_dictionary_mut(tree).unwrap();
    let kids = tree.get_mut(b"Kids").unwrap().as_array_mut().unwrap();
    change(kids);
    let count = kids.len() as i64;
    tree.set("Count", count);
}

#[test]
fn the_same_pages_pass_however_they_are_saved() {
    let run = verify_after(&pictured(), |document| {
        for id in document.get_pages().into_values() {
            let contents = document.get_page_contents(id)[0];
            rewrite(stream(document, contents), |data| {
                data.splice(..0, *b"% saved again\r\n ").for_each(drop)
            });
            let resources = document
                .get_dictionary_mut(id)
                .unwrap()
                .remove(b"Resources")
                .unwrap();
            let resources = document.add_object(resources);
            let page = document.get_dictionary_mut(id).unwrap();
            page.set("Resources", resources);
            page.set("Rotate", 0);
        }
        document.decompress();
        document.renumber_objects_with(500);
    });
    assert_eq!(run.ok().diagnostics().len(), 0);
}

#[test]
fn a_page_that_is_removed_doubled_or_moved_fails() {
    let work = built("");
    let said = |change| verify_after(&work, |document| reorder(document, change)).complaints();
    assert!(said(|kids| drop(kids.remove(0))).starts_with("page 1 is missing"));
    let lost = said(|kids| drop(kids.remove(2)));
    assert!(
        lost.contains("page 3 is missing") && lost.contains("cards/1"),
        "{lost}"
    );
    assert!(said(|kids| kids.swap(2, 3)).contains("page 4 is out of order"));
    let doubled = verify_after(&work, |document| {
        let copy = page(document, 3).clone();
        let copy = document.add_object(copy);
        let tree = page(document, 1)
            .get(b"Parent")
            .unwrap()
            .as_reference()
            .unwrap();
        document
            .get_dictionary_mut(tree)
            .unwrap()
            .get_mut(b"Kids")
            .unwrap()
            .as_array_mut()
            .unwrap()
            .insert(3, copy.into());
    });
    assert!(doubled.complaints().contains("page 4 is extra"));
}

#[test]
fn a_page_that_is_scaled_cropped_or_turned_fails() {
    let work = built("");
    let area = || Object::Array([0, 0, 590, 841].map(Object::from).into());
    for (key, value) in [
        ("MediaBox", area()),
        ("CropBox", area()),
        ("UserUnit", 1.01.into()),
        ("Rotate", 180.into()),
    ] {
        let run = verify_after(&work, |document| page(document, 3).set(key, value));
        assert!(
            run.complaints()
                .contains("page 3 is scaled, cropped or turned"),
            "{key}"
        );
    }
    let shrunk = verify_after(&work, |document| {
        let contents = document.get_page_contents(document.get_pages()[&3])[0];
        rewrite(stream(document, contents), |data| {
            data.splice(..0, *b".97 0 0 .97 0 0 cm\n").for_each(drop)
        });
    });
    assert!(shrunk.complaints().contains("page 3 is not as built"));
}

#[test]
fn whatever_is_replaced_behind_a_page_fails() {
    let work = pictured();
    for key in ["BBox", "Width", "Length1"] {
        let run = verify_after(&work, |document| {
            let mut streams = document
                .objects
                .values_mut()
                .filter_map(|object| object.as_stream_mut().ok());
            rewrite(
                streams
                    .rfind(|stream| stream.dict.has(key.as_bytes()))
                    .unwrap(),
                |data| data[0] ^= 1,
            );
        });
        assert!(run.complaints().contains("not as built"), "{key}");
    }
}

#[test]
fn a_page_of_another_build_fails_even_with_this_record() {
    let work = built("");
    work.edit("cards.csv", "Ash,1", "Ash,2");
    let (other, _) = work.build("");
    work.edit("cards.csv", "Ash,2", "Ash,1");
    let run = verify_after(&work, |document| {
        let contents = document.get_page_contents(document.get_pages()[&3])[0];
        stream(document, contents).set_plain_content(
            other
                .document
                .get_page_content(other.document.get_pages()[&3]),
        );
    });
    assert!(run.complaints().contains("page 3 is not as built"));
}
