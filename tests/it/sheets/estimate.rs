//! `list`'s estimate of a run.

use crate::support::{WorkFolder, assert_near, svg};

#[test]
fn the_cost_follows_the_sheets_the_ink_and_the_prices() {
    // Each sheet has one piece that covers half of A4 in two inks.
    let tables = "[components.mat]\ntemplate = 'red.svg'\nsize = ['150mm', '207.9mm']\n";
    let red = svg(
        150.0,
        207.9,
        r#"<rect width="150" height="208" fill="red"/>"#,
    );
    let work = WorkFolder::game(tables, &[("red.svg", &red)]);
    let listed = |flags: &str| {
        work.run(&format!("list --json --no-cover --copies 4 {flags}"))
            .ok()
            .json()
    };
    assert!(listed("")["estimate"].is_null() && listed("--estimate")["estimate"]["cost"].is_null());

    let estimate = &listed("--sheet-price 0,25 --page-price 0.1 --ink-price 0.02")["estimate"];
    assert_eq!([&estimate["sheets"], &estimate["printed_pages"]], [4, 4]);
    assert_near(&[estimate["ink_cover"].as_f64().unwrap()], &[1.0], 0.01);
    let cost = ["paper", "printing", "ink", "total", "per_copy"]
        .map(|key| estimate["cost"][key].as_f64().unwrap());
    assert_near(&cost, &[1.0, 0.4, 1.6, 3.0, 0.75], 0.021);
    assert!(
        work.run("list --sheet-price 2 --no-cover")
            .ok()
            .stdout
            .contains("2.00 a copy")
    );
}
