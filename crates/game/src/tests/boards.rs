//! Maps and tracks.

use serde_json::Value;

use super::{CARD, read};
use crate::reported;

fn value(expression: &str) -> Value {
    let game = read(&format!("{CARD}[vars]\nx = \"{{{{ {expression} }}}}\"")).ok();
    reported(&game.vars)["x"].clone()
}

fn centres(cells: &Value) -> Vec<[f64; 2]> {
    let centre = |cell: &Value| ["x", "y"].map(|key| cell[key].as_f64().unwrap());
    cells.as_array().unwrap().iter().map(centre).collect()
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn cells_never_overlap_and_an_inner_one_touches_all_its_neighbours() {
    for (kind, neighbours) in [("square", 4), ("hex", 6), ("flat-hex", 6)] {
        let map = value(&format!("grid('{kind}', 10, columns=5, rows=4)"));
        let centres = centres(&map["cells"]);
        let within = |reach: f64| {
            let near = |a| centres.iter().filter(|b| distance(a, **b) < reach).count();
            centres.iter().map(|a| near(*a) - 1).max()
        };
        assert_eq!(centres.len(), 20);
        assert_eq!(
            [within(9.99), within(10.01)],
            [Some(0), Some(neighbours)],
            "{kind}"
        );
        assert_eq!(map["cells"][19]["name"], "E4");
    }
}

#[test]
fn a_track_goes_once_round_its_board_clockwise() {
    let spaces = centres(&value("track(50, 40, 10)"));
    assert_eq!(spaces.len(), 14);
    assert_eq!(spaces[..2], [[5.0, 5.0], [15.0, 5.0]]);
    for (space, next) in spaces.iter().zip(spaces.iter().cycle().skip(1)) {
        assert!((distance(*space, *next) - 10.0).abs() < 0.001);
    }
}

#[test]
fn a_track_along_a_path_has_equal_steps() {
    let spaces = centres(&value("track_along('M0 0H20V20', 5)"));
    let wanted = [
        [0.0, 0.0],
        [10.0, 0.0],
        [20.0, 0.0],
        [20.0, 10.0],
        [20.0, 20.0],
    ];
    assert_eq!(spaces.len(), 5);
    assert!(
        spaces
            .iter()
            .zip(wanted)
            .all(|(a, b)| distance(*a, b) < 0.01),
        "{spaces:?}"
    );
}
