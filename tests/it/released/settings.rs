//! A saved printer and a user's presets still give the same settings.

use serde_json::json;

use super::fields::assert_fields_kept;
use super::{copy_stored, folder_with_kits};
use crate::support::assert_near;

#[test]
fn a_saved_printer_gives_the_same_settings() {
    let work = folder_with_kits();
    copy_stored(&work, "printers", ".home/punchboard/printers");
    work.run("build game --only boat --printer home --out out")
        .ok();
    let saved = json!({ "paper_mm": [215.9, 279.4], "margin_mm": 8.0, "sides": "short", "back_offset_mm": [-0.75, 1.25] });
    assert_fields_kept(
        "print",
        &saved,
        &work.json("out/manifest.json")["print"],
        &[],
    );
}

#[test]
fn a_preset_for_pictures_gives_the_same_sizes() {
    let work = folder_with_kits();
    let export = "export game --to png --preset presets/cards.toml --out out --json";
    work.run(&format!(
        "{export} --only letters/1 --only stamps/red --only islands/cove --deny-warnings"
    ))
    .ok();
    let pixels = |name: &str| image::image_dimensions(work.path("out/png").join(name)).unwrap();
    // At 100 dpi: 63.5 x 88.9 mm with 2.5 mm of bleed, and 24 mm with the component's own 1.5 mm.
    assert_eq!(pixels("letters/1-front.png"), (270, 370));
    assert_eq!(pixels("stamps/red-front.png"), (106, 106));
    let unlisted = work
        .run(&format!(
            "{export} --only stamps/red --set components.stamps.size=30mm"
        ))
        .ok();
    assert_eq!(unlisted.codes(), ["vendor-size"]);
}

#[test]
fn a_preset_for_a_print_shop_gives_the_same_pages() {
    let work = folder_with_kits();
    work.run("export game --to shop --preset presets/press.toml --only boat --only stamps/green --out out")
        .ok();

    // Each stamp has a blank back, which comes first.
    let stamps = work.pdf("out/shop/stamps.pdf");
    let numbers: Vec<_> = (1..=stamps.page_count())
        .map(|page| stamps.runs(page).concat())
        .collect();
    assert_eq!(numbers, ["", "1", "", "2"]);

    let first_page = stamps
        .document
        .get_dictionary(stamps.document.get_pages()[&1])
        .unwrap();
    let trim = first_page.get(b"TrimBox").unwrap().as_array().unwrap();
    let trim_mm: Vec<_> = trim
        .iter()
        .map(|points| f64::from(points.as_float().unwrap()) * 25.4 / 72.0)
        .collect();
    assert_near(&trim_mm, &[2.5, 2.5, 26.5, 26.5], 0.01);

    let boat = work.pdf("out/shop/boat.pdf");
    assert!(String::from_utf8_lossy(&boat.bytes).contains("PDF/X-4"));
    let objects = format!("{:?}", boat.document.objects);
    for setting in ["/Separation /Knife", "/Separation /Score"] {
        assert!(objects.contains(setting), "{setting}");
    }
    let specification = work.pdf("out/shop/specification.pdf").all_text();
    assert!(
        specification.contains("260"),
        "the ink limit is not in: {specification}"
    );
}
