//! Emberford, the example wargame.

use crate::support::{WorkFolder, assert_near};

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/emberford");

#[test]
fn the_whole_box_builds_and_the_map_is_split_on_its_cell_lines() {
    let work = WorkFolder::empty();
    work.run_args(&["build", GAME, "--deny-warnings", "--out", "out"])
        .ok();
    let manifest = work.json("out/manifest.json");
    let placements = manifest["placements"].as_array().unwrap();
    let of = |id: &'static str| placements.iter().filter(move |at| at["component"] == id);
    assert_eq!(of("units").count(), 2 * 40);
    assert_eq!([of("lid").count(), of("base").count()], [1, 1]);
    assert_eq!(work.pdf("out/rules-booklet.pdf").page_count(), 4);

    let length = |at: &serde_json::Value, key: &str| at[key].as_f64().unwrap();
    let area: f64 = of("map")
        .map(|part| length(part, "w_mm") * length(part, "h_mm"))
        .sum();
    assert_near(&[area], &[700.0 * 500.0], 10.0);
    // The map starts at 32.5 by 31.25. Its hexagons are 25 mm across, with their flat sides up.
    let first = of("map").next().unwrap();
    let half_side = 12.5 / 3f64.sqrt();
    let steps = [
        (length(first, "w_mm") - 32.5) / half_side,
        (length(first, "h_mm") - 31.25) / 12.5,
    ];
    assert_near(&steps, &steps.map(f64::round), 0.01);
}
