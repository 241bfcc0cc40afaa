//! Marks, gaps, grids, outer bleed and a printer's corrections.

use super::*;

const CARD: &str = "size = ['60mm', '80mm']; back = 'face.svg'";
const PER_MM: f64 = 10.0;

fn cards(count: u8, keys: &str) -> WorkFolder {
    game(&[component("card", count, &format!("{CARD}; {keys}"))])
}

fn is_mark(pixel: [u8; 3]) -> bool {
    pixel.iter().all(|channel| *channel < 90)
}

#[test]
fn each_kind_of_marks_lies_where_it_says() {
    // Nine cards make a block from 15 to 195 mm across, and from 28.5 to 268.5 mm down.
    let work = cards(9, "");
    let marked = |flags: &str, page| {
        let picture = work
            .build(&format!("--no-cover --grid 3x3 {flags}"))
            .0
            .render(page, PER_MM);
        [(75.0, 26.0), (75.0, 20.0), (75.0, 109.2), (75.0, 150.0)]
            .map(|(x, y)| is_mark(picture.at(x, y)))
    };
    assert_eq!(marked("", 1), [true, false, true, false]);
    assert_eq!(marked("--marks lines", 1), [true; 4]);
    assert_eq!(marked("--marks edges", 1), [true, false, false, false]);
    assert_eq!(
        marked("--marks edges --mark-length 10mm", 1),
        [true, true, false, false]
    );
    assert_eq!(marked("--marks none", 1), [false; 4]);
    assert_eq!(marked("", 2), [false; 4]);
    assert_eq!(marked("--back-marks", 2), marked("", 1));
}

#[test]
fn a_gap_parts_neighbours_by_exactly_its_length() {
    let (pdf, placements) = cards(4, "").build("--gap 4mm --no-cover --marks none");
    let [first, second, _, below] = [0, 1, 2, 3].map(|at| area(&placements[at]));
    assert_near(
        &[second[0] - first[0], below[1] - first[1]],
        &[64.0, 84.0],
        0.002,
    );
    assert_eq!(
        pdf.render(1, 4.0).at(first[0] + 62.0, first[1] + 40.0),
        WHITE
    );
}

#[test]
fn an_outer_bleed_goes_round_the_block_and_over_no_neighbour() {
    let (pdf, placements) =
        cards(4, "bleed = '3mm'").build("--bleed outer --no-cover --marks none");
    for (side, page) in [("front", 1), ("back", 2)] {
        let picture = pdf.render(page, PER_MM);
        for placement in on_side(&placements, side) {
            let ([x, y, w, h], own) = (area(placement), ground(item(placement), side));
            for (x, y) in [
                (x + 0.3, y + 0.3),
                (x + w - 0.3, y + 0.3),
                (x + 0.3, y + h - 0.3),
                (x + w - 0.3, y + h - 0.3),
            ] {
                assert_eq!(picture.at(x, y), own);
            }
        }
    }
    let ([x, y, ..], picture) = (area(&placements[0]), pdf.render(1, PER_MM));
    assert_eq!(area(&placements[1])[0], x + 60.0);
    assert_eq!(
        [2.8, 3.2].map(|out| picture.at(x - out, y + 40.0)),
        [ground(1, "front"), WHITE]
    );
    assert_eq!(picture.at(x + 62.0, y + 120.0), ground(4, "front"));
}

#[test]
fn a_fixed_grid_leaves_the_skipped_slots_blank() {
    let work = cards(5, "");
    let (pdf, placements) = work.build("--grid 2x2 --gap 10mm,5mm --origin 20mm,30mm --skip 1,4");
    let fronts = on_side(&placements, "front");
    let places: Vec<_> = fronts
        .map(|at| (page(at), area(at)[0], area(at)[1]))
        .collect();
    assert_eq!(
        places,
        [
            (3, 90.0, 30.0),
            (3, 20.0, 115.0),
            (5, 20.0, 30.0),
            (5, 90.0, 30.0),
            (5, 20.0, 115.0)
        ]
    );
    assert_eq!(pdf.render(3, 2.0).at(50.0, 70.0), WHITE);
    assert!(pdf.runs(1).join(" ").contains("empty: 1, 4."));

    let refused = work.run("build --grid 4x4");
    assert!(
        refused.status == 2
            && refused.stderr.contains("--grid 3x4") != refused.stderr.contains("--grid 3x3"),
        "{refused:?}"
    );
    assert!(work.run("build --skip 1").stderr.contains("--grid 3x3"));
}

#[test]
fn the_scale_stretches_each_axis_and_the_skew_turns_only_backs() {
    let work = game(&[component(
        "mat",
        1,
        "size = ['150mm', '200mm']; back = 'face.svg'",
    )]);
    let pdf = work
        .build("--scale 102%,99% --back-skew 1 --no-cover --marks none")
        .0;
    let is_ground = |side| move |pixel| pixel == ground(1, side);
    let [left, top, right, bottom] = pdf.render(1, PER_MM).extent(is_ground("front")).unwrap();
    assert_near(&[right - left, bottom - top], &[153.0, 198.0], 0.25);
    let back = pdf.render(2, PER_MM);
    let left_edge = |y| {
        (0..2100)
            .map(|x| f64::from(x) / PER_MM)
            .find(|x| back.at(*x, y) == ground(1, "back"))
    };
    // Turned clockwise, its top leans to the right.
    let lean = left_edge(70.0).unwrap() - left_edge(220.0).unwrap();
    assert_near(
        &[lean],
        &[150.0 * 1f64.to_radians().tan() * 1.02 / 0.99],
        0.2,
    );
}

#[test]
fn a_cutters_marks_take_their_inset_size_and_corners() {
    let flags = "--registration --registration-inset 15mm --registration-size 10mm --no-cover";
    let at = [(17.0, 17.0), (186.0, 15.0), (183.0, 15.0), (195.0, 275.0)];
    for (corners, expected) in [
        (3, [true, true, false, false]),
        (4, [false, true, false, true]),
    ] {
        let pdf = cards(2, "")
            .build(&format!("{flags} --registration-corners {corners}"))
            .0;
        let picture = pdf.render(1, PER_MM);
        assert_eq!(at.map(|(x, y)| is_mark(picture.at(x, y))), expected);
    }
}

#[test]
fn flags_beat_a_printer_and_a_printer_beats_the_game() {
    let work = cards(1, "");
    work.edit(
        "game.toml",
        "[components",
        "[game.print]\npaper = 'letter'\ngap = '2mm'\nmarks = 'lines'\ncover = false\n[components",
    );
    work.run("calibrate --paper a3 --gap 3mm --copies 2 --save shed")
        .ok();
    let print = |flags: &str| {
        work.build(flags);
        work.json("out/manifest.json")["print"].clone()
    };
    assert_eq!(
        print("")["more"],
        serde_json::json!({ "gap": "2mm", "marks": "lines", "cover": "false" })
    );
    let mixed = print("--printer shed --marks none --no-cover=false");
    assert_eq!(
        mixed["more"],
        serde_json::json!({ "gap": "3mm", "marks": "none", "copies": "2" })
    );
    assert_eq!(mixed["paper_mm"][0], 297.0);

    work.edit("game.toml", "'lines'", "'line'");
    let problem = &work.run("check --json").diagnostics()[0];
    assert!(
        problem["line"] == 8 && problem["hint"].as_str().unwrap().contains("`lines`"),
        "{problem}"
    );
}
