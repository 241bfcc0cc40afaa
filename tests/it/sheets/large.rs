use super::*;

fn source(placement: &Value) -> Vec<f64> {
    placement["source_mm"]
        .as_array()
        .unwrap()
        .iter()
        .map(|value| value.as_f64().unwrap())
        .collect()
}

#[test]
fn the_parts_of_a_two_sided_board_join_into_both_its_faces() {
    const PER_MM: f64 = 2.0;
    let work = game(&[component(
        "board",
        1,
        "size = ['420mm', '330mm']; back = 'face.svg'",
    )]);
    for (flags, sideways) in [("--sides long", true), ("--sides short --flaps", false)] {
        let (pdf, placements) = work.build(flags);
        let blank = || Picture {
            pixels: image::RgbImage::new(840, 660),
            per_mm: PER_MM,
        };
        let (mut front, mut through) = (blank(), blank());
        assert_eq!(placements.len(), 8);
        for part in on_side(&placements, "front") {
            let [x, y] = [0, 1].map(|i| (source(part)[i] * PER_MM).round() as i64);
            imageops::replace(
                &mut front.pixels,
                &pdf.render(page(part), PER_MM).cut(part).pixels,
                x,
                y,
            );
            let behind = flipped(&pdf.render(page(part) + 1, PER_MM), sideways);
            imageops::replace(&mut through.pixels, &behind.cut(part).pixels, x, y);
        }
        for (face, square, side) in [
            (front, RED, "front"),
            (flipped(&through, true), BLUE, "back"),
        ] {
            assert_near(
                &face.extent(|pixel| pixel == square).unwrap(),
                &[105.0, 82.5, 189.0, 148.5],
                1.0,
            );
            let others = face
                .pixels
                .pixels()
                .filter(|pixel| pixel.0 != square && pixel.0 != ground(1, side));
            assert!(others.count() < 840 * 660 / 100, "only the seams may show");
        }
    }
}

#[test]
fn seams_fall_only_where_the_game_allows() {
    let seams = "seams = { x = ['50mm', '95mm', '140mm', '230mm'], y = ['100mm'] }";
    let work = game(&[component("board", 1, &format!("size = '275mm'; {seams}"))]);
    let (pdf, placements) = work.build("");
    assert_eq!(
        placements.iter().map(source).collect::<Vec<_>>(),
        [[0.0, 0.0, 140.0, 275.0], [140.0, 0.0, 135.0, 275.0]]
    );
    assert_eq!(placements[1]["part"], serde_json::json!([2, 2]));
    let words = pdf
        .document
        .extract_text(&[page(&placements[0]) as u32])
        .unwrap();
    assert!(
        words.contains("part 1 of 2") && words.contains("joins part 2"),
        "{words}"
    );

    let refused = work.run("build --paper 150x160mm");
    assert!(
        refused.status == 2 && refused.stderr.contains("`--paper a4`"),
        "{refused:?}"
    );
}
