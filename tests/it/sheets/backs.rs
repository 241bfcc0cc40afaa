use super::*;

/// Sizes that lie upright and sideways, with every shape, with bleed, and with and without backs.
fn mixed() -> WorkFolder {
    game(&[
        component("card", 17, "size = ['50mm', '70mm']; back = 'face.svg'"),
        component("tall", 2, "size = ['40mm', '200mm']; back = 'face.svg'"),
        component(
            "wide",
            1,
            "size = ['150mm', '120mm']; back = 'face.svg'; radius = '4mm'",
        ),
        component(
            "hex",
            5,
            "size = '30mm'; shape = 'hex'; bleed = '2mm'; back = 'face.svg'",
        ),
        component(
            "disc",
            3,
            "size = '25mm'; shape = 'circle'; back = 'face.svg'",
        ),
        component("plain", 4, "size = ['30mm', '20mm']"),
    ])
}

/// The four quarters of an upright face, in reading order.
fn quarters(face: &Picture) -> [[u8; 3]; 4] {
    [(0.35, 0.35), (0.65, 0.35), (0.35, 0.65), (0.65, 0.65)].map(|(x, y)| at_share(face, x, y))
}

/// Whether a page has a dashed line down its middle, or else across it; none if it has neither.
fn fold_is_upright(page: &Picture) -> Option<bool> {
    let dashes = |at: &dyn Fn(f64) -> [u8; 3]| {
        let inked: Vec<_> = (40..400)
            .map(|step| at(f64::from(step) / 4.0).iter().all(|c| *c < 235))
            .collect();
        inked.windows(2).filter(|pair| pair[0] && !pair[1]).count() > 40
    };
    match (
        dashes(&|y| page.at(105.0, y)),
        dashes(&|x| page.at(x, 148.5)),
    ) {
        (true, true) => panic!("a page has two folds"),
        (upright, level) => (upright || level).then_some(upright),
    }
}

#[test]
fn every_cut_piece_has_its_own_back_upright() {
    let work = mixed();
    for sides in ["long", "short", "fold"] {
        let (pdf, placements) = work.build(&format!("--sides {sides}"));
        let fronts: Vec<_> = on_side(&placements, "front").collect();
        assert_eq!(
            (fronts.len(), on_side(&placements, "back").count()),
            (32, 28)
        );
        assert!(fronts.iter().any(|front| front["rotation"] == 90));
        for sheet in fronts.chunk_by(|a, b| page(a) == page(b)) {
            let printed = pdf.render(page(sheet[0]), 4.0);
            let behind = match sides {
                "fold" => fold_is_upright(&printed).map(|upright| flipped(&printed, upright)),
                _ => Some(flipped(
                    &pdf.render(page(sheet[0]) + 1, 4.0),
                    sides == "long",
                )),
            };
            assert!(sides == "fold" || page(sheet[0]) % 2 == 1);
            for front in sheet {
                let [face, back] = ["front", "back"].map(|side| ground(item(front), side));
                assert_eq!(
                    quarters(&printed.cut(front)),
                    [RED, face, face, face],
                    "{sides}: {front}"
                );
                let turned_over = behind
                    .as_ref()
                    .map(|behind| quarters(&flipped(&behind.cut(front), true)));
                let expected = if front["component"] == "plain" {
                    [WHITE; 4]
                } else {
                    [BLUE, back, back, back]
                };
                assert_eq!(
                    turned_over.unwrap_or([WHITE; 4]),
                    expected,
                    "{sides}: {front}"
                );
            }
        }
    }
}

#[test]
fn an_item_without_a_back_stays_blank_among_items_with_one() {
    let items = "items = [{ id = '1', n = 1 }, { id = '2', n = 2, back = 'face.svg' }]";
    let work = game(&[format!(
        "[components.card]\nsize = 'poker'\ntemplate = 'face.svg'\n{items}"
    )]);
    let (pdf, placements) = work.build("");
    let behind = flipped(&pdf.render(4, 2.0), true);
    let middles: Vec<_> = on_side(&placements, "front")
        .map(|p| at_share(&behind.cut(p), 0.5, 0.6))
        .collect();
    assert_eq!(middles, [WHITE, ground(2, "back")]);
}

#[test]
fn the_manifest_is_true_to_a_tenth_of_a_millimetre() {
    let work = game(&[
        component(
            "turned",
            1,
            "size = ['130.3mm', '33.3mm']; back = 'face.svg'",
        ),
        component("tile", 2, "size = '21.7mm'; back = 'face.svg'"),
    ]);
    for flags in [
        "--back-offset -1.25mm,2mm",
        "--sides short --back-offset 0.5mm,-0.75mm",
        "--sides fold",
    ] {
        let (pdf, placements) = work.build(&format!("--paper 120x160mm {flags}"));
        for sheet in placements.chunk_by(|a, b| page(a) == page(b)) {
            let printed = pdf.render(page(&sheet[0]), 16.0);
            for placement in sheet {
                let ([x, y, w, h], colour) = (
                    area(placement),
                    ground(item(placement), placement["side"].as_str().unwrap()),
                );
                let inside = |x: f64, y: f64| printed.at(x, y) == colour;
                let (mid_x, mid_y) = (x + w * 0.5, y + h * 0.5);
                assert!(
                    [
                        (x + 0.1, mid_y),
                        (x + w - 0.1, mid_y),
                        (mid_x, y + 0.1),
                        (mid_x, y + h - 0.1)
                    ]
                    .iter()
                    .all(|p| inside(p.0, p.1))
                );
                // The square starts a quarter of the way across, so it gives away any shift or
                // scale.
                let face = printed.cut(placement);
                let [w, h] = if placement["rotation"].as_u64().unwrap() % 180 == 0 {
                    [w, h]
                } else {
                    [h, w]
                };
                let square = face.extent(|pixel| {
                    pixel[1] < 60 && pixel[0].max(pixel[2]) > 170 && pixel[0].min(pixel[2]) < 60
                });
                assert_near(
                    &square.unwrap(),
                    &[w * 0.25, h * 0.25, w * 0.45, h * 0.45],
                    0.1,
                );
            }
        }
    }
}

#[test]
fn a_back_offset_moves_every_back_page_and_no_front() {
    let work = game(&[component("card", 2, "size = 'poker'; back = 'face.svg'")]);
    let [(plain, _), (moved, _)] = ["", "--back-offset=-2mm,1mm"].map(|flags| work.build(flags));
    for (page, [x, y]) in [
        (1, [0.0; 2]),
        (2, [-2.0, 1.0]),
        (3, [0.0; 2]),
        (4, [-2.0, 1.0]),
    ] {
        // A sheet's label is left out, since it lies along the margin and gives way to it.
        let is_measured = |pixel: [u8; 3]| {
            if page > 2 {
                pixel[1] == 200 && pixel[2] == 100 || pixel == BLUE
            } else {
                pixel != WHITE
            }
        };
        let [before, after] =
            [&plain, &moved].map(|pdf| pdf.render(page, 2.0).extent(is_measured).unwrap());
        assert_near(
            &after,
            &[before[0] + x, before[1] + y, before[2] + x, before[3] + y],
            0.01,
        );
    }
}

#[test]
fn a_back_offset_moves_nothing_into_the_margin() {
    let work = game(&[
        component(
            "strip",
            1,
            "size = ['8mm', '156mm']; bleed = '3mm'; back = 'face.svg'",
        ),
        component("tile", 12, "size = '39mm'; back = 'face.svg'"),
    ]);
    for flags in [
        "--back-offset 1.5mm,-2mm",
        "--sides short --back-offset -9mm,8mm",
    ] {
        let (pdf, _) = work.build(&format!("--paper 120x160mm --margin 1mm {flags}"));
        for page in 1..=pdf.page_count() {
            let [left, top, right, bottom] = pdf
                .render(page, 4.0)
                .extent(|pixel| pixel != WHITE)
                .unwrap();
            let nearest = left.min(top).min(120.0 - right).min(160.0 - bottom);
            assert!(
                nearest >= 0.75,
                "{flags}: page {page} has ink {nearest} mm from its edge"
            );
        }
    }
}

#[test]
fn there_are_back_pages_only_when_a_printed_piece_has_a_back() {
    let work = game(&[
        component("a", 1, "size = '190mm'; back = 'face.svg'"),
        component("b", 1, "size = '190mm'"),
    ]);
    let cases = [
        ("", 6, "DuplexFlipLongEdge"),
        ("--sides short", 6, "DuplexFlipShortEdge"),
        ("--sides fronts", 3, "Simplex"),
        ("--only b", 2, "Simplex"),
    ];
    for (flags, pages, duplex) in cases {
        let (pdf, placements) = work.build(flags);
        assert_eq!(pdf.page_count(), pages, "{flags}");
        assert_eq!(
            on_side(&placements, "back").count(),
            usize::from(pages == 6)
        );
        let preferences = pdf
            .document
            .catalog()
            .unwrap()
            .get_deref(b"ViewerPreferences", &pdf.document);
        let asked = preferences
            .unwrap()
            .as_dict()
            .unwrap()
            .get(b"Duplex")
            .and_then(|name| name.as_name());
        assert_eq!(asked.unwrap_or(b"Simplex"), duplex.as_bytes());
    }
}

#[test]
fn settings_that_cannot_work_are_refused_with_some_that_would() {
    let work = game(&[component("card", 1, "size = 'poker'; back = 'face.svg'")]);
    let cases = [
        ("--margin 110mm", "at most 85 mm"),
        ("--paper 10x10mm", "--paper a4"),
        ("--paper a9", "tabloid"),
        ("--back-offset 3mm", "-1mm,0.5mm"),
        ("--registration --margin 12mm", "at most 10 mm"),
        ("--margin 80mm --back-offset 20mm,0mm", "smaller margin"),
    ];
    for (flags, remedy) in cases {
        let run = work.run(&format!("build --out out {flags}"));
        assert!(run.status == 2 && run.stderr.contains(remedy), "{run:?}");
        assert!(!work.path("out").exists());
    }
}
