//! Pieces whose outline is a drawing.

use super::cutting::entities;
use super::*;
use crate::support::svg;

/// An L of 40 by 40, with a round hole in its corner.
const OUTLINE: &str =
    r#"<path fill-rule="evenodd" d="M0 0H20V20H40V40H0Z M5 30a5 5 0 0 0 10 0a5 5 0 0 0 -10 0Z"/>"#;

fn shaped(outline: &str, keys: &str) -> WorkFolder {
    let keys = format!("size = '40mm'; shape = 'outline.svg'; {keys}");
    let work = game(&[component("piece", 1, &keys)]);
    work.write("outline.svg", svg(40.0, 40.0, outline));
    work
}

#[test]
fn the_bleed_follows_the_outline_and_the_back_mirrors_it() {
    let (pdf, placements) = shaped(OUTLINE, "bleed = '2mm'; back = 'face.svg'").build("");
    for placement in &placements {
        let side = placement["side"].as_str().unwrap();
        let face = pdf.render(page(placement), 10.0).cut(placement);
        let at = |x: f64, y| face.at(if side == "front" { x } else { 40.0 - x }, y);
        assert_eq!(
            [at(21.5, 5.0), at(13.5, 30.0)],
            [ground(1, side); 2],
            "{side}"
        );
        assert_eq!([at(22.5, 5.0), at(10.0, 30.0)], [WHITE; 2], "{side}");
    }
    assert_eq!(placements.len(), 2);
}

#[test]
fn the_cut_file_has_the_corners_and_the_hole() {
    let work = shaped(OUTLINE, "");
    let [x, y, ..] = area(&work.build("").1[0]);
    work.run("export --to cut --out out").ok();
    let all = entities(&work.text("out/cut/2.dxf"));
    let cut = all
        .iter()
        .filter(|(kind, layer, _)| kind == "VERTEX" && layer == "cut");
    let (hole, rim): (Vec<_>, Vec<_>) = cut
        .map(|(.., at)| (at[0] - x - 10.0).hypot(297.0 - at[1] - y - 30.0))
        .partition(|from_hole| *from_hole < 8.0);
    assert_eq!(rim.len(), 6);
    assert!(hole.len() > 30);
    assert_near(&hole, &vec![5.0; hole.len()], 0.02);
}

#[test]
fn pictures_are_clear_outside_the_outline() {
    let work = shaped(OUTLINE, "");
    work.run("export --to png --dpi 254 --out out").ok();
    work.run("export --to tts --dpi 254 --out out").ok();
    let save = work.json("out/tts/test.json");
    let token = &save["ObjectStates"][0];
    assert_eq!(token["Name"], "Custom_Token");
    let address = token["CustomImage"]["ImageURL"].as_str().unwrap();
    let (_, name) = address.rsplit_once(['/', '\\']).unwrap();
    for file in ["png/piece/1-front.png", &format!("tts/{name}")] {
        let picture = image::load_from_memory(&work.read(&format!("out/{file}")))
            .unwrap()
            .into_rgba8();
        let opacity = [(300, 100), (100, 300), (300, 300)].map(|at| picture[at][3]);
        assert_eq!(opacity, [0, 0, 255], "{file}");
    }
}

#[test]
fn text_in_a_hole_or_beside_it_is_reported() {
    for (x, codes) in [(8, vec!["overflow"]), (16, vec!["safe-area"]), (26, vec![])] {
        let work = shaped(OUTLINE, "safe = '2mm'");
        let text = format!(r#"<text x="{x}" y="32" font-size="5">12</text>"#);
        work.write("face.svg", svg(40.0, 40.0, &text));
        assert_eq!(work.run("check --json").codes(), codes);
    }
}

#[test]
fn an_outline_in_two_parts_is_refused() {
    let work = shaped(r#"<path d="M0 0H9V9H0Z M20 20H40V40H20Z"/>"#, "");
    let complaints = work.run("check --json").complaints();
    assert!(
        complaints.contains("outline.svg") && complaints.contains("do not touch"),
        "{complaints}"
    );
}
