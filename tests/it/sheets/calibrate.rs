use super::*;

const PER_MM: f64 = 16.0;

/// The X that a person would read, if the printer put its backs `shift` to the right as seen on them.
fn reading(sides: &str, offset: f64, shift: f64) -> f64 {
    let desk = Desk::empty();
    desk.run(&format!("calibrate --paper 105x148mm --sides {sides} --back-offset {offset}mm,0mm")).ok();
    let pdf = desk.pdf("output/calibration.pdf");
    assert_eq!(pdf.page_count(), 2);
    let (front, behind) = (pdf.render(1, PER_MM), flipped(&pdf.render(2, PER_MM), sides == "long"));

    // In the top half of the page, near its middle line, the leftmost ink of each row.
    let leftmost = |page: &Picture, row: u32| {
        let x = (45 * 16..60 * 16).find(|x| is_dark(page.pixels.get_pixel(*x, row).0))?;
        Some(f64::from(x) / PER_MM)
    };
    let rows = || (0..74 * 16).filter(|row| leftmost(&behind, *row).is_some());
    let line = leftmost(&behind, rows().next_back().unwrap()).unwrap()
        + if sides == "long" { -shift } else { shift };
    let mut dashes: Vec<_> = rows().filter_map(|row| leftmost(&front, row)).collect();
    dashes = dashes.chunk_by(|a, b| a == b).filter(|dash| dash.len() > 8).map(|dash| dash[0]).collect();

    // The dashes and their numbers are both in order from the top.
    let words = pdf.document.extract_text(&[1]).unwrap();
    let numbers: Vec<f64> =
        words.split_whitespace().filter(|word| word.starts_with(['+', '-'])).flat_map(str::parse).collect();
    assert_eq!((dashes.len(), numbers.len()), (41, 82));
    numbers[dashes.iter().position(|dash| (dash - line).abs() < 0.125).unwrap()]
}

#[test]
fn the_number_that_the_line_runs_through_undoes_the_shift() {
    assert_eq!(reading("long", 0.0, 1.25), -1.25);
    assert_eq!(reading("short", 0.0, 1.25), -1.25);
    assert_eq!(reading("long", 2.0, -0.75), 0.75);
}

#[test]
fn a_saved_printer_stands_in_for_its_flags() {
    let desk = game(&[component("card", 1, "size = 'poker'; back = 'face.svg'")]);
    let flags = "--paper letter --sides short --margin 5mm --back-offset -1mm,0.25mm";
    desk.run(&format!("calibrate {flags} --save attic")).ok();
    assert_eq!(desk.build("--printer attic").1, desk.build(flags).1);
    assert_eq!(desk.build("--printer attic --paper a3").1, desk.build(&flags.replace("letter", "a3")).1);

    let refused = |line: &str, remedy: &str| {
        let run = desk.run(line);
        assert!(run.status == 2 && run.stderr.contains(remedy), "{run:?}");
    };
    refused("build --printer cellar", "saved: attic");
    refused("calibrate --save ../attic", "letters, digits");
    desk.edit(".home/punchboard/printers/attic.toml", "format = 1", "format = 2");
    refused("build --printer attic", "format = 1");
}
