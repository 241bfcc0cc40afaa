//! The shared nets, folded from the lines of their written cut files.

use super::cutting::entities;
use super::*;

type Point = [f64; 2];

/// A net as its cut file has it.
struct Lines {
    corners: Vec<Point>,
    folds: Vec<[Point; 2]>,
}

impl Lines {
    fn of(net: &str) -> Self {
        let work = game(&[
            component("cards", 1, "size = 'poker'; count = 54"),
            component("net", 1, &format!("net = {{ {net} }}")),
        ]);
        work.run("export --to cut --only net --out out").ok();
        let all = entities(&work.text("out/cut/2.dxf"));
        let of = |kind: &'static str, layer: &'static str| {
            all.iter()
                .filter(move |one| one.0 == kind && one.1 == layer)
                .map(|one| &one.2)
        };
        let ends = |line: &Vec<f64>| [[line[0], line[1]], [line[2], line[3]]];
        let corners = of("VERTEX", "cut").map(|at| [at[0], at[1]]);
        Self {
            corners: corners.chain(of("LINE", "cut").flat_map(ends)).collect(),
            folds: of("LINE", "fold").map(ends).collect(),
        }
    }

    /// Where the folds that run square to an axis cross it, in order.
    fn folds_across(&self, axis: usize) -> Vec<f64> {
        let square = self.folds.iter().filter(|[a, b]| near(a[axis], b[axis]));
        let mut places: Vec<_> = square.map(|[a, _]| a[axis]).collect();
        places.sort_by(f64::total_cmp);
        places
    }

    /// The least and the greatest place of the outline on an axis.
    fn span(&self, axis: usize) -> [f64; 2] {
        let places = || self.corners.iter().map(|corner| corner[axis]);
        [
            places().fold(f64::MAX, f64::min),
            places().fold(f64::MIN, f64::max),
        ]
    }

    /// The widths of the strips between parallel folds.
    fn strips(&self) -> Vec<f64> {
        let axis = usize::from(self.folds_across(0).is_empty());
        let [start, end] = self.span(axis);
        let places = [&[start], &self.folds_across(axis)[..], &[end]].concat();
        places.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    /// Folds an open box, whose walls must be level and whose tabs must lie against them. It gives
    /// the floor's measure between the walls that take the tabs, its other measure, and the depth.
    fn open_box(&self) -> [f64; 3] {
        let floor = [0, 1].map(|axis| <[f64; 2]>::try_from(self.folds_across(axis)).unwrap());
        let length = |axis: usize| floor[axis][1] - floor[axis][0];
        let beyond = |corner: &Point, axis: usize| {
            (floor[axis][0] - corner[axis]).max(corner[axis] - floor[axis][1])
        };
        let depth = floor[0][0] - self.span(0)[0];
        for axis in [0, 1] {
            let [low, high] = floor[axis];
            assert_near(&self.span(axis), &[low - depth, high + depth], 0.01);
        }
        // The folds that carry the tabs run on to the tops of the walls.
        let is_long = |[a, b]: &&[Point; 2]| {
            (0..2).any(|axis| near((a[axis] - b[axis]).abs(), length(axis) + 2.0 * depth))
        };
        let [a, b] = self.folds.iter().find(is_long).unwrap();
        let (across, along) = if near(a[0], b[0]) { (0, 1) } else { (1, 0) };
        let tips = self
            .corners
            .iter()
            .filter(|at| beyond(at, 0) > 0.01 && beyond(at, 1) > 0.01);
        assert_eq!(tips.clone().count(), 4 * 2);
        for tip in tips {
            let (height, reach) = (beyond(tip, along), beyond(tip, across));
            assert!(height < depth && reach <= length(along) / 2.0, "{tip:?}");
        }
        [length(across), length(along), depth]
    }
}

fn near(a: f64, b: f64) -> bool {
    (a - b).abs() < 0.01
}

/// The room in an open box of card so thick. A wall is centred on its fold, with its tabs inside.
fn inside([width, height, depth]: [f64; 3], card: f64) -> [f64; 3] {
    [width - 3.0 * card, height - card, depth - card / 2.0]
}

#[test]
fn the_base_takes_its_cards_and_the_lid_slides_over_it() {
    for card in [0.25, 0.4, 1.5] {
        let [base, lid] = ["base", "lid"].map(|half| {
            let keys = format!("use = 'box-{half}', holds = ['cards'], thickness = '{card}mm'");
            Lines::of(&keys).open_box()
        });
        for (room, deck) in inside(base, card).iter().zip([63.5, 88.9, 54.0 * 0.32]) {
            assert!((2.0..=4.0).contains(&(room - deck)), "{room} for {deck}");
        }
        let [width, height, _] = inside(lid, card);
        assert_near(
            &[width, height],
            &[base[0] + card + 0.6, base[1] + card + 0.6],
            0.01,
        );
    }
}

#[test]
fn a_tray_has_the_room_that_was_asked_for() {
    let keys = "use = 'tray', width = '50mm', height = '40mm', depth = '15mm', thickness = '1mm'";
    assert_near(
        &inside(Lines::of(keys).open_box(), 1.0),
        &[50.0, 40.0, 15.0],
        0.01,
    );
}

#[test]
fn a_triptych_s_inner_flap_clears_its_outer_fold() {
    let keys = "use = 'triptych', width = '40mm', height = '40mm', thickness = '0.5mm'";
    let mut strips = Lines::of(keys).strips();
    assert_near(&[strips.remove(1)], &[41.0], 0.01);
    strips.sort_by(f64::total_cmp);
    assert_near(&strips, &[40.0, 40.5], 0.01);
}

#[test]
fn a_screen_stands_on_one_straight_edge() {
    let screen = Lines::of("use = 'screen', width = '90mm', height = '60mm', wing = '40mm'");
    assert_near(&screen.strips(), &[40.0, 90.0, 40.0], 0.01);
    let up = usize::from(!screen.folds_across(0).is_empty());
    let is_foot = |level: f64| {
        let is_corner = |end: f64| {
            screen
                .corners
                .iter()
                .any(|at| near(at[up], level) && near(at[1 - up], end))
        };
        screen.span(1 - up).into_iter().all(is_corner)
    };
    assert_eq!(
        screen
            .span(up)
            .into_iter()
            .filter(|level| is_foot(*level))
            .count(),
        1
    );
}

#[test]
fn a_divider_s_tab_shows_above_the_cards() {
    let divider = Lines::of("use = 'divider', card = 'poker', tab = '8mm'");
    let mut size = [0, 1].map(|axis| divider.span(axis)[1] - divider.span(axis)[0]);
    size.sort_by(f64::total_cmp);
    assert_near(&size, &[63.5, 96.9], 0.01);
    assert!(divider.folds.is_empty());
}
