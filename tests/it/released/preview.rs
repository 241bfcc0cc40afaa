//! The preview's released routes still answer, with the same fields.

use serde_json::json;

use super::fields::{assert_fields_kept, assert_types_kept};
use super::{copy_stored, stored_json};
use crate::support::{Pdf, Server, WorkFolder};

/// The fields of a status that name a moment or a version, and the papers on offer.
const FREE_IN_STATUS: [&str; 4] = ["stamp", "reading", "catalogue", "papers"];

fn start() -> (WorkFolder, Server) {
    let work = WorkFolder::empty();
    copy_stored(&work, "game", ".");
    let server = Server::start(&work);
    (work, server)
}

#[test]
fn the_page_and_its_documents_keep_their_fields() {
    let (_work, server) = start();
    let page = server.get("/");
    assert!(
        page.status == 200 && page.head.contains("text/html"),
        "{}",
        page.head
    );

    let status = server.get("/api/status").json();
    assert_fields_kept(
        "status",
        &stored_json("preview/status.json"),
        &status,
        &FREE_IN_STATUS,
    );
    // The same outline can be written as other path data.
    let catalogue = server.get("/api/catalogue").json();
    assert_fields_kept(
        "catalogue",
        &stored_json("preview/catalogue.json"),
        &catalogue,
        &["lines"],
    );
    assert_types_kept(
        "shelf",
        &stored_json("preview/shelf.json"),
        &server.get("/api/shelf").json(),
    );
}

#[test]
fn each_kind_of_picture_has_an_address_that_gives_an_svg() {
    let (_work, server) = start();
    let released = stored_json("preview/look.json");
    let looks = server.post("look", released["request"].clone()).json();
    assert_fields_kept("look", &released["answer"], &looks, &["url"]);
    for look in looks
        .as_array()
        .unwrap()
        .iter()
        .filter(|look| !look.is_null())
    {
        assert!(
            look["url"].as_str().unwrap().starts_with("/picture/"),
            "{look}"
        );
        assert!(server.picture(look).contains("<svg"), "{look}");
    }
}

#[test]
fn choices_are_taken() {
    let (_work, server) = start();
    let released = stored_json("preview/choices.json");
    server.choose(released["request"].clone());
    assert_fields_kept(
        "status",
        &released["status"],
        &server.get("/api/status").json(),
        &FREE_IN_STATUS,
    );
}

#[test]
fn an_edit_is_marked_until_the_marks_are_cleared() {
    let (work, server) = start();
    work.edit("boat.svg", "M4 23", "M3 23");
    server.until_marked(json!({ "boat/boat": "changed" }));
    assert_eq!(server.post("clear-marks", json!({})).status, 204);
    server.until_marked(json!({}));
}

#[test]
fn downloads_are_the_pdfs_that_build_writes() {
    let (_work, server) = start();
    let built = super::folder_with_kits();
    built.run("build game --only stamps/red --out out").ok();
    let kit = server.post("download", json!({ "file": "kit", "only": ["stamps/red"] }));
    assert!(kit.status == 200 && kit.body == built.read("out/kit.pdf"));
    let rules = server.post("download", json!({ "file": "rules" }));
    assert!(
        Pdf::new(rules.body)
            .all_text()
            .contains("Shuffle the 7 letters")
    );
}
