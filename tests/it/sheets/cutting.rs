use super::*;

/// Each entity of a DXF: its kind, its layer and its numbers.
pub fn entities(dxf: &str) -> Vec<(String, String, Vec<f64>)> {
    let lines: Vec<_> = dxf
        .split_once("ENTITIES\n")
        .unwrap()
        .1
        .lines()
        .map(str::trim)
        .collect();
    let tags: Vec<_> = lines.chunks(2).collect();
    let entities = tags
        .chunk_by(|_, next| next[0] != "0")
        .filter(|tags| tags.len() > 1);
    entities
        .map(|tags| {
            (
                tags[0][1].into(),
                tags[1][1].into(),
                tags[2..]
                    .iter()
                    .map(|tag| tag[1].parse().unwrap())
                    .collect(),
            )
        })
        .collect()
}

#[test]
fn a_grid_is_cut_in_whole_lines_that_match_the_manifest() {
    let work = game(&[component("tile", 24, "size = '45mm'; back = 'face.svg'")]);
    let [x, y, ..] = area(&work.build("").1[0]);
    work.run("export --to cut --out out").ok();
    assert_eq!(std::fs::read_dir(work.path("out/cut")).unwrap().count(), 2);

    let level = (0..7)
        .map(|row| 297.0 - y - 45.0 * f64::from(row))
        .map(|y| [x, y, x + 180.0, y]);
    let upright = (0..5)
        .map(|column| x + 45.0 * f64::from(column))
        .map(|x| [x, 297.0 - y, x, 27.0 - y]);
    let mut lines = entities(&work.text("out/cut/3.dxf"));
    lines.retain(|(_, layer, _)| layer != "frame");
    assert_eq!(lines.len(), 12);
    for expected in level.chain(upright) {
        assert!(
            lines.contains(&("LINE".into(), "cut".into(), expected.to_vec())),
            "{expected:?}: {lines:?}"
        );
    }
    let drawn = Picture::of_svg(&work.text("out/cut/3.svg"), 210.0, 10.0)
        .extent(|pixel| pixel[0] > pixel[1]);
    assert_near(&drawn.unwrap(), &[x, y, x + 180.0, y + 270.0], 0.15);
    assert!(
        work.text("out/cut/3.svg")
            .contains(r#"width="210mm" height="297mm""#)
    );
}

#[test]
fn both_files_carry_the_page_s_frame_on_a_layer_of_its_own() {
    let work = game(&[component("tile", 1, "size = '45mm'")]);
    work.run("export --to cut --out out --paper letter").ok();
    let all = entities(&work.text("out/cut/2.dxf"));
    let corners: Vec<_> = all
        .iter()
        .filter(|(kind, layer, _)| kind == "VERTEX" && layer == "frame")
        .map(|(.., corner)| corner.clone())
        .collect();
    assert_eq!(
        corners,
        [[0.0, 279.4], [215.9, 279.4], [215.9, 0.0], [0.0, 0.0]]
    );

    let svg = work.text("out/cut/2.svg");
    let frame = Picture::of_svg(&svg, 215.9, 10.0).extent(|pixel| pixel[1] > pixel[0]);
    assert_near(&frame.unwrap(), &[0.0, 0.0, 215.9, 279.4], 0.1);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let layer = svg
        .descendants()
        .find(|node| node.attribute("id") == Some("frame"));
    assert_eq!(
        layer
            .unwrap()
            .children()
            .filter(|node| node.is_element())
            .count(),
        1
    );
}

#[test]
fn curves_stay_curves_and_folds_have_their_own_layer() {
    let work = game(&[
        component("card", 1, "size = 'poker'; radius = '3mm'"),
        component("disc", 1, "size = '30mm'; shape = 'circle'"),
        component(
            "fold",
            1,
            "net = { use = 'triptych', width = '20mm', height = '20mm' }",
        ),
    ]);
    let placements = work.build("").1;
    let [card, disc] =
        ["card", "disc"].map(|id| area(placements.iter().find(|p| p["component"] == id).unwrap()));
    work.run("export --to cut --out out").ok();
    let all = entities(&work.text("out/cut/2.dxf"));
    let of = |kind: &str, layer: &str| {
        all.iter()
            .filter(|e| e.0 == kind && e.1 == layer)
            .map(|e| &e.2)
            .collect::<Vec<_>>()
    };
    assert_near(
        of("CIRCLE", "cut")[0],
        &[disc[0] + 15.0, 297.0 - disc[1] - 15.0, 15.0],
        0.001,
    );
    assert_near(
        of("ARC", "cut")[0],
        &[card[0] + 3.0, 297.0 - card[1] - 3.0, 3.0, 90.0, 180.0],
        0.001,
    );
    assert_eq!((of("ARC", "cut").len(), of("LINE", "fold").len()), (4, 2));

    let drawn = Picture::of_svg(&work.text("out/cut/2.svg"), 210.0, 10.0);
    let on_arc = 3.0 - 3.0 * std::f64::consts::FRAC_1_SQRT_2;
    assert!(
        drawn.at(card[0] + on_arc, card[1] + on_arc) != WHITE
            && drawn.at(card[0], card[1]) == WHITE
    );
    let [left, top, right, bottom] = drawn.extent(|pixel| pixel[2] > pixel[0]).unwrap();
    assert_near(&[right - left, bottom - top], &[20.0, 20.0], 0.25);
}
