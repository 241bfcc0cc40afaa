use super::*;
use crate::support::svg;

/// Pieces of one flat colour.
fn flat(colour: &str, keys: &str) -> WorkFolder {
    let work = game(&[component("piece", 9, &format!("back = 'face.svg'; {keys}"))]);
    let face = format!(r#"<rect x="-9" y="-9" width="999" height="999" fill="{colour}"/>"#);
    work.write(
        "face.svg",
        svg(63.5, 88.9, &face).replace("63.5 88.9", "{{ piece.width }} {{ piece.height }}"),
    );
    work
}

/// The colours along a line, every twentieth of a millimetre.
fn along(page: &Picture, from: [f64; 2], to: [f64; 2]) -> Vec<[u8; 3]> {
    let steps = ((to[0] - from[0]).hypot(to[1] - from[1]) * 20.0) as u32;
    let at = |share: f64| {
        page.at(
            from[0] + (to[0] - from[0]) * share,
            from[1] + (to[1] - from[1]) * share,
        )
    };
    (0..=steps)
        .map(|step| at(f64::from(step) / f64::from(steps)))
        .collect()
}

#[test]
fn an_exact_fit_has_marks_at_every_corner_on_dark_art_and_on_light() {
    for (colour, value) in [("black", 0), ("white", 255)] {
        let (pdf, placements) = flat(colour, "size = 'poker'").build("--paper letter");
        assert_eq!(pdf.page_count(), 4);
        let front = pdf.render(3, 10.0);
        for [x, y, w, h] in on_side(&placements, "front").map(area) {
            // Inside the block, where the first cuts leave them.
            let (edge, top) = (if x < 20.0 { x + w } else { x }, y + 0.3);
            let mark = [
                along(&front, [edge, top], [edge, top + 2.0]),
                along(&front, [edge, y + h - 2.3], [edge, y + h - 0.3]),
            ];
            assert!(
                mark.iter()
                    .all(|line| line.iter().any(|pixel| pixel[0].abs_diff(value) > 128)),
                "{colour} {x} {y}"
            );
            let face = strip([x + 0.2, y + 0.2, w - 0.4, h - 0.4], 0);
            assert_eq!(front.cut(&face).extent(|pixel| pixel != [value; 3]), None);
        }
        let [left, top, right, bottom] = front.extent(|pixel| pixel != WHITE).unwrap();
        assert!(left.min(top).min(215.9 - right).min(279.4 - bottom) > 6.25);
    }
}

#[test]
fn backs_have_no_marks() {
    let (pdf, placements) = flat("white", "size = '40mm'; bleed = '2mm'").build("");
    let lowest = placements
        .iter()
        .map(area)
        .map(|[_, y, _, h]| y + h)
        .fold(0.0, f64::max);
    let [front, back] = [3, 4].map(|page| {
        pdf.render(page, 4.0)
            .extent(|pixel| pixel != WHITE)
            .unwrap()[1]
    });
    assert!(
        front < lowest && back > lowest + 10.0,
        "only the label is on the back"
    );
}

#[test]
fn round_and_six_sided_pieces_have_a_line_just_outside_them() {
    // Each with a point of its outline, from its top left corner, and the way out from there.
    let diagonal = std::f64::consts::FRAC_1_SQRT_2;
    let cases = [
        (
            "shape = 'circle'",
            [15.0 - 15.0 * diagonal; 2],
            [-diagonal; 2],
        ),
        ("radius = '5mm'", [5.0 - 5.0 * diagonal; 2], [-diagonal; 2]),
        ("shape = 'hex'", [7.5, 4.33], [-0.5, -0.866]),
    ];
    for (keys, point, out) in cases {
        for (colour, value, bleed) in [("white", 255, 0), ("black", 0, 2)] {
            let (pdf, placements) = flat(
                colour,
                &format!("size = '30mm'; bleed = '{bleed}mm'; {keys}"),
            )
            .build("--paper 120x160mm --only piece/1 --only piece/2");
            let (front, [x, y, ..]) = (pdf.render(3, 12.0), area(&placements[0]));
            let at = |distance: f64| {
                [
                    x + point[0] + out[0] * distance,
                    y + point[1] + out[1] * distance,
                ]
            };
            assert!(
                along(&front, at(0.0), at(0.5))
                    .iter()
                    .any(|pixel| pixel[0].abs_diff(value) > 128),
                "{keys}"
            );
            assert!(
                along(&front, at(-0.15), at(-3.0))
                    .iter()
                    .all(|pixel| *pixel == [value; 3]),
                "{keys}"
            );
        }
    }
}

#[test]
fn folds_are_dashed_and_cuts_are_solid() {
    let work = flat(
        "white",
        "net = { use = 'triptych', width = '40mm', height = '40mm' }",
    );
    let (pdf, placements) = work.build("--only piece/1");
    let (front, [x, y, ..]) = (pdf.render(3, 10.0), area(&placements[0]));
    let breaks = |line: Vec<[u8; 3]>| line.chunk_by(|a, b| is_dark(*a) == is_dark(*b)).count() - 1;
    assert!(breaks(along(&front, [x - 2.5, y + 40.0], [x - 0.5, y + 40.0])) >= 2);
    let cut = along(&front, [x - 0.12, y + 1.0], [x - 0.12, y + 119.0]);
    assert!(cut.into_iter().all(is_dark));
}

#[test]
fn registration_marks_lie_where_the_machine_looks_with_nothing_near_them() {
    let (pdf, _) = flat("#0f0", "size = '60mm'").build("--registration");
    let front = pdf.render(3, 10.0);
    let corners = [
        ([0.0, 0.0], [10.0, 10.0, 15.0, 15.0]),
        ([178.0, 0.0], [2.0, 9.85, 22.15, 30.0]),
        ([0.0, 265.0], [9.85, 2.0, 30.0, 22.15]),
    ];
    for ([x, y], expected) in corners {
        let corner = strip([x, y, 32.0, 32.0], 0);
        assert_near(
            &front.cut(&corner).extent(|pixel| pixel != WHITE).unwrap(),
            &expected,
            0.11,
        );
    }
}
