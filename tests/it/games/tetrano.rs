//! Tetrano: the pieces and the ways to win follow `grid` and `sizes`.

use std::collections::BTreeSet;

use super::{component, errors, listed};
use crate::support::WorkFolder;

const GAME: &str = "tetrano";

/// Every winning set of (column, row, size), found by walking the board.
fn winning_sets(grid: i32, sizes: i32) -> BTreeSet<BTreeSet<(i32, i32, i32)>> {
    let mut sets = BTreeSet::new();
    for (x, y) in (0..grid * grid).map(|cell| (cell % grid, cell / grid)) {
        sets.insert((0..sizes).map(|size| (x, y, size)).collect());
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            for (size, step) in (0..sizes).flat_map(|size| [(size, -1), (size, 0), (size, 1)]) {
                let run: BTreeSet<_> = (0..grid.min(sizes))
                    .map(|i| (x + i * dx, y + i * dy, size + i * step))
                    .collect();
                if run.iter().all(|(x, y, size)| {
                    *x < grid && (0..grid).contains(y) && (0..sizes).contains(size)
                }) {
                    sets.insert(run);
                }
            }
        }
    }
    sets
}

#[test]
fn the_ways_to_win_match_the_published_table() {
    for (grid, sizes, ways) in [
        (4, 4, [40, 20, 16, 76]),
        (5, 4, [112, 56, 25, 193]),
        (4, 5, [50, 40, 16, 106]),
        (5, 5, [60, 24, 25, 109]),
    ] {
        let vars = &listed(GAME, &format!("vars.grid={grid} vars.sizes={sizes}"))["vars"];
        let wins = &vars["wins"];
        assert_eq!(
            [
                &wins["same"],
                &wins["ordered"],
                &wins["stack"],
                &vars["winning_patterns"]
            ]
            .map(Clone::clone),
            ways
        );
    }
}

#[test]
fn every_setting_counts_its_wins_and_fills_its_board() {
    for (grid, sizes) in (3..=8).flat_map(|grid| (3..=8).map(move |sizes| (grid, sizes))) {
        let list = listed(GAME, &format!("vars.grid={grid} vars.sizes={sizes}"));
        assert_eq!(
            list["vars"]["winning_patterns"],
            winning_sets(grid, sizes).len(),
            "{grid}, {sizes}"
        );
        assert_eq!(
            component(&list, "piece")["total"],
            2 * sizes * ((grid * grid + 1) / 2),
            "{grid}, {sizes}"
        );
    }
}

#[test]
fn a_large_board_is_split_on_its_cell_lines() {
    let vars = &listed(GAME, "vars.grid=7")["vars"];
    let [frame, cell] = ["frame", "cell"].map(|name| vars[name].as_f64().unwrap());
    let (_, placements) = WorkFolder::empty().build("tetrano --set vars.grid=7 --only board");
    assert!(placements.len() > 1);
    for start in placements
        .iter()
        .flat_map(|part| [0, 1].map(|axis| part["source_mm"][axis].as_f64().unwrap()))
    {
        let cells = (start - frame) / cell;
        assert!(
            start == 0.0 || (cells - cells.round()).abs() < 1e-3,
            "a part starts at {start} mm"
        );
    }
}

#[test]
fn settings_that_make_no_game_say_why() {
    for (setting, reason) in [
        ("vars.grid=2", "from 3 to 8"),
        ("vars.grid=4.5", "from 3 to 8"),
        ("vars.sizes=9", "from 3 to 8"),
        ("vars.sizes=many", "from 3 to 8"),
        ("vars.cell=38", "does not fit a cell"),
        ("vars.rim=2.9", "a rim of less than 3 mm"),
        ("vars.per_size=7", "cannot fill 16 cells"),
        (
            "components.piece.count={{8+(item.id=='sun-2')|int}}",
            "the same number of discs of size 2",
        ),
    ] {
        let errors = errors(GAME, setting);
        assert!(errors.contains(reason), "{setting}: {errors}");
    }
}
