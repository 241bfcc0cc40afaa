//! What fills the bleed on a kit's sheets.

use super::*;
use crate::support::svg;

/// Art that ends at the cut: red at the left, and blue at the right.
const HALVES: &str = r#"<rect width="40" height="40" fill="red"/>
    <rect x="20" width="20" height="40" fill="blue"/>"#;

fn tiles(count: u8, keys: &str, art: &str) -> WorkFolder {
    let keys = format!("size = '40mm'; bleed = '3mm'; back = 'face.svg'; {keys}");
    let work = game(&[component("tile", count, &keys)]);
    work.write("face.svg", svg(40.0, 40.0, art));
    work
}

/// The colours 2 mm to the left and to the right of each face.
fn beside_each(work: &WorkFolder) -> Vec<[[u8; 3]; 2]> {
    let (pdf, placements) = work.build("--deny-warnings --paper 120x160mm");
    let beside = |placement: &Value| {
        let (printed, [x, y, w, h]) = (pdf.render(page(placement), 4.0), area(placement));
        [x - 2.0, x + w + 2.0].map(|x| printed.at(x, y + h * 0.5))
    };
    placements.iter().map(beside).collect()
}

#[test]
fn art_that_ends_at_the_cut_is_carried_into_the_bleed_on_both_sides() {
    for keys in ["", "radius = '4mm'", "shape = 'circle'"] {
        assert_eq!(
            beside_each(&tiles(1, keys, HALVES)),
            [[RED, BLUE]; 2],
            "{keys}"
        );
    }
    let work = tiles(1, "", r#"<image href="art.png" width="40" height="40"/>"#);
    let art = image::RgbImage::from_fn(480, 480, |x, _| if x < 240 { RED } else { BLUE }.into());
    art.save(work.path("art.png")).unwrap();
    assert_eq!(beside_each(&work), [[RED, BLUE]; 2]);
}

#[test]
fn each_face_gets_its_own_edge() {
    let art = r#"<rect width="40" height="40" fill="{{ ['red', 'blue'][item.n % 2] }}"/>"#;
    assert_eq!(beside_each(&tiles(2, "", art))[..2], [[BLUE; 2], [RED; 2]]);
}

#[test]
fn drawn_bleed_and_bare_paper_stay_as_they_are() {
    let drawn = format!(r#"<circle cx="20" cy="20" r="40" fill="lime"/>{HALVES}"#);
    assert_eq!(beside_each(&tiles(1, "", &drawn))[0], [[0, 255, 0]; 2]);
    let disc = r#"<circle cx="20" cy="20" r="23" fill="lime"/><circle cx="20" cy="0" r="2"/>"#;
    assert!(
        tiles(1, "shape = 'circle'", disc)
            .build("")
            .0
            .streams("Image")
            .is_empty()
    );
    let bare = r#"<circle cx="20" cy="20" r="15"/>"#;
    assert_eq!(beside_each(&tiles(1, "", bare))[0], [WHITE; 2]);
}

#[test]
fn faces_that_differ_only_inside_share_one_border_and_keep_their_text() {
    let art = format!(r#"{HALVES}<text x="9" y="22" font-size="6">No{{{{ item.n }}}}.</text>"#);
    let images = |count| {
        let (pdf, _) = tiles(count, "", &art).build("--sides fronts");
        assert_eq!(pdf.runs(3).concat().matches("No2.").count(), 1);
        pdf.streams("Image").len()
    };
    assert!(images(2) > 0 && images(2) == images(20));
}

#[test]
fn the_bleed_is_no_part_of_a_face_s_record() {
    let work = tiles(1, "", HALVES);
    work.build("");
    work.run("verify . out/kit.pdf").ok();
    work.edit("game.toml", "3mm", "0mm");
    let diff = work.run("diff out/kit.pdf . --json").json();
    assert_eq!(diff["changes"][0]["art"], serde_json::json!([]), "{diff}");
}
