use super::*;

const PER_MM: f64 = 12.0;

/// For each row of a strip with any ink in it, how far from the left its first ink lies.
fn leftmost(strip: &Picture) -> Vec<Option<f64>> {
    let (width, height) = strip.pixels.dimensions();
    let first = |y| (0..width).find(|x| is_dark(strip.pixels.get_pixel(*x, y).0));
    (0..height)
        .map(|y| first(y).map(|x| f64::from(x) / PER_MM))
        .collect()
}

/// The X and Y that a person would read, if the printer moved its backs by `shift`, as seen on
/// them.
fn readings(sides: &str, offset: &str, shift: [f64; 2]) -> [f64; 2] {
    let work = WorkFolder::empty();
    work.run(&format!(
        "calibrate --paper 105x148mm --sides {sides} --back-offset {offset}"
    ))
    .ok();
    let pdf = work.pdf("output/calibration.pdf");
    let (front, back) = (pdf.render(1, PER_MM), pdf.render(2, PER_MM));
    let mut printed = back.clone();
    let [x, y] = shift.map(|mm| (mm * PER_MM) as i64);
    imageops::replace(&mut printed.pixels, &back.pixels, x, y);
    let behind = flipped(&printed, sides == "long");

    // Each scale is cut out and turned so that its dashes run down it, in the order of their
    // numbers.
    let words = pdf.document.extract_text(&[1]).unwrap();
    let signed = words
        .split_whitespace()
        .filter(|word| word.starts_with(['+', '-']));
    let numbers: Vec<f64> = signed.flat_map(str::parse).collect();
    let strips = [
        (0, strip([46.0, 10.25, 13.0, 61.0], 0)),
        (41, strip([12.5, 73.5, 85.0, 12.5], 270)),
    ];
    strips.map(|(first, strip)| {
        let rows = leftmost(&behind.cut(&strip));
        let line = rows[rows.len() / 2].unwrap();
        let rows = leftmost(&front.cut(&strip));
        let dashes: Vec<_> = rows
            .chunk_by(|a, b| a == b)
            .filter(|dash| dash.len() > 8)
            .flat_map(|dash| dash[0])
            .collect();
        assert_eq!(dashes.len(), 41);
        numbers[first
            + dashes
                .iter()
                .position(|dash| (dash - line).abs() < 0.125)
                .unwrap()]
    })
}

#[test]
fn the_numbers_that_the_lines_run_through_undo_the_shift() {
    assert_eq!(readings("long", "0mm,0mm", [1.25, -0.5]), [-1.25, 0.5]);
    assert_eq!(readings("short", "1mm,-2mm", [-0.75, 1.5]), [0.75, -1.5]);
}

#[test]
fn a_saved_printer_stands_in_for_its_flags() {
    let work = game(&[component("card", 1, "size = 'poker'; back = 'face.svg'")]);
    let flags = "--paper letter --sides short --margin 5mm --back-offset -1mm,0.25mm";
    work.run(&format!("calibrate {flags} --save attic")).ok();
    assert_eq!(work.build("--printer attic").1, work.build(flags).1);
    assert_eq!(
        work.build("--printer attic --paper a3").1,
        work.build(&flags.replace("letter", "a3")).1
    );

    let refused = |line: &str, remedy: &str| {
        let run = work.run(line);
        assert!(run.status == 2 && run.stderr.contains(remedy), "{run:?}");
    };
    refused("build --printer cellar", "saved: attic");
    refused("calibrate --save ../attic", "letters, digits");
    work.edit(
        ".home/punchboard/printers/attic.toml",
        "format = 1",
        "format = 2",
    );
    refused("build --printer attic", "format = 1");
}

#[test]
fn the_skew_that_is_read_undoes_the_printers_own() {
    // A sheet that is printed with a skew stands in for a printer that has that skew.
    for (sides, skew) in [("long", 0.6), ("short", -0.4)] {
        let work = WorkFolder::empty();
        work.run(&format!("calibrate --sides {sides} --out plain"))
            .ok();
        work.run(&format!(
            "calibrate --sides {sides} --back-skew {skew} --out skewed"
        ))
        .ok();
        let front = work.pdf("plain/calibration.pdf").render(1, PER_MM);
        let behind = flipped(
            &work.pdf("skewed/calibration.pdf").render(2, PER_MM),
            sides == "long",
        );
        let lowest = |picture: &Picture, x| {
            let ys = (0..100).map(|step| 116.0 - f64::from(step) / PER_MM);
            ys.into_iter().find(|y| is_dark(picture.at(x, *y))).unwrap()
        };
        let misses = (-5..=5).map(|step| {
            let x = 167.5 + f64::from(step) * 5.0;
            (
                (lowest(&front, x) - lowest(&behind, x)).abs(),
                f64::from(step) * 0.2,
            )
        });
        let (_, read) = misses.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        assert_near(&[read], &[-skew], 0.01);
    }
}

#[test]
fn the_table_of_scales_includes_the_one_that_the_sheet_has() {
    let work = WorkFolder::empty();
    work.run("calibrate --scale 101%,100%").ok();
    let rows = work.pdf("output/calibration.pdf").runs(1).concat();
    for row in [
        "150.00 mm: 101.00%",
        "151.50 mm: 100.00%",
        "100.00 mm: 100.00%",
    ] {
        assert!(rows.contains(row), "{row}: {rows}");
    }
}
