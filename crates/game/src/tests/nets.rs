//! Folds the nets in three dimensions.

use std::collections::BTreeMap;
use std::sync::Arc;

use punchboard_base::units::{Point, Rect};

use super::{Read, read_with};
use crate::{Construction, Edition, Net};

type Vector = [f64; 3];

/// Where a part of the flat net ends up: the images of its origin and its axes, and the way that
/// its front faces.
#[derive(Clone, Copy)]
struct Pose {
    origin: Vector,
    axes: [Vector; 2],
    normal: Vector,
}

fn plus(a: Vector, b: Vector, times: f64) -> Vector {
    [0, 1, 2].map(|i| a[i] + b[i] * times)
}

fn flat(point: Point) -> [f64; 2] {
    [point.x.to_mm(), point.y.to_mm()]
}

fn bounds(area: Rect) -> [[f64; 2]; 2] {
    [
        [area.x.to_mm(), area.y.to_mm()],
        [area.right().to_mm(), area.bottom().to_mm()],
    ]
}

fn near(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-6
}

impl Pose {
    fn place(&self, [x, y]: [f64; 2]) -> Vector {
        plus(plus(self.origin, self.axes[0], x), self.axes[1], y)
    }

    /// The pose of a part that hangs on an edge of `area` by a marked fold, turned a right angle
    /// away from the front.
    fn fold(&self, area: Rect, part: &[[f64; 2]], net: &Net) -> Option<Self> {
        let edges = bounds(area);
        let (axis, end) = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .into_iter()
            .find(|&(axis, end)| {
                let (along, is_on) = (1 - axis, |point: &[f64; 2]| {
                    near(point[axis], edges[end][axis])
                });
                let shares = |corner: &[f64; 2]| {
                    part.iter()
                        .any(|point| is_on(point) && near(point[along], corner[along]))
                };
                let spans = |fold: [[f64; 2]; 2]| {
                    let (from, to) = (
                        fold[0][along].min(fold[1][along]),
                        fold[0][along].max(fold[1][along]),
                    );
                    fold.iter().all(is_on)
                        && from < edges[0][along] + 1e-6
                        && to > edges[1][along] - 1e-6
                };
                edges.iter().all(shares) && net.folds.iter().any(|fold| spans(fold.map(flat)))
            })?;
        let (sign, at) = (if end == 1 { 1.0 } else { -1.0 }, edges[end][axis]);
        let mut axes = self.axes;
        axes[axis] = plus([0.0; 3], self.normal, -sign);
        let origin = plus(plus(self.origin, self.axes[axis], at), axes[axis], -at);
        Some(Self {
            origin,
            axes,
            normal: plus([0.0; 3], self.axes[axis], sign),
        })
    }
}

/// Each panel's pose, with the first one left lying: x is right, y is down and z is towards the
/// viewer.
fn folded(net: &Net) -> BTreeMap<&str, (Rect, Pose)> {
    let lying = Pose {
        origin: [0.0; 3],
        axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
        normal: [0.0, 0.0, 1.0],
    };
    let mut poses = BTreeMap::from([(net.panels[0].name.as_str(), (net.panels[0].area, lying))]);
    for panel in net.panels.iter().cycle().take(net.panels.len().pow(2)) {
        let [[left, top], [right, bottom]] = bounds(panel.area);
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        let pose = poses
            .values()
            .find_map(|(area, pose)| pose.fold(*area, &corners, net));
        if let Some(pose) = pose {
            poses.entry(&panel.name).or_insert((panel.area, pose));
        }
    }
    assert_eq!(poses.len(), net.panels.len(), "every panel hangs on a fold");
    poses
}

/// Makes sure that six panels close a box, each glue flap lying under a wall, and gives the box's
/// measures.
fn closed_box(net: &Net) -> Vector {
    let poses = folded(net);
    let corners: Vec<Vector> = poses
        .values()
        .flat_map(|(area, pose)| bounds(*area).map(|p| pose.place(p)))
        .collect();
    let low = [0, 1, 2].map(|i| {
        corners
            .iter()
            .map(|corner| corner[i])
            .fold(f64::MAX, f64::min)
    });
    let high = [0, 1, 2].map(|i| {
        corners
            .iter()
            .map(|corner| corner[i])
            .fold(f64::MIN, f64::max)
    });
    let mut normals: Vec<_> = poses
        .values()
        .map(|(_, pose)| pose.normal.map(|part| part as i32))
        .collect();
    normals.sort_unstable();
    normals.dedup();
    assert_eq!(normals.len(), 6);
    let is_on_wall = |point: Vector, normal: Vector| {
        (0..3).all(|i| match normal[i] {
            0.0 => low[i] - 1e-6 < point[i] && point[i] < high[i] + 1e-6,
            outwards => near(point[i], if outwards > 0.0 { high[i] } else { low[i] }),
        })
    };
    for (name, (area, pose)) in &poses {
        let [a, b] = bounds(*area).map(|corner| pose.place(corner));
        let fills =
            (0..3).all(|i| pose.normal[i] != 0.0 || near((a[i] - b[i]).abs(), high[i] - low[i]));
        assert!(
            fills && is_on_wall(a, pose.normal),
            "{name} is a whole wall, printed side out"
        );
    }
    for flap in &net.glue {
        let flap: Vec<_> = flap.iter().copied().map(flat).collect();
        let pose = poses
            .values()
            .find_map(|(area, pose)| pose.fold(*area, &flap, net))
            .expect("a flap hangs on a fold");
        assert!(
            flap.iter()
                .all(|corner| is_on_wall(pose.place(*corner), pose.normal))
        );
    }
    plus(high, low, -1.0)
}

fn with_net(net: &str, files: &[(&str, &str)]) -> Read {
    read_with(
        &format!("[components.n]\ntemplate = 'blank.svg'\nnet = {{ {net} }}"),
        files,
        &Edition::default(),
    )
}

fn make(net: &str) -> Arc<Construction> {
    with_net(net, &[]).ok().components[0].items[0].make.clone()
}

#[test]
fn the_die_folds_into_a_cube_whose_opposite_faces_add_up_to_7() {
    for side in [8.0, 20.0, 61.5] {
        let make = make(&format!("use = 'die', side = '{side}mm'"));
        let net = make.net.as_ref().unwrap();
        assert!(closed_box(net).iter().all(|measure| near(*measure, side)));
        let poses = folded(net);
        let normal = |face: u8| poses[face.to_string().as_str()].1.normal;
        assert!((1..=6).all(|face| plus(normal(face), normal(7 - face), 1.0) == [0.0; 3]));
        assert_eq!(
            net.glue.len(),
            12 - 5,
            "one flap for each edge that is not a fold"
        );
    }
}

#[test]
fn the_tuck_box_closes_round_its_deck_with_its_art_upright() {
    for (card, count, deck) in [
        ("poker", 54, [63.5, 88.9, 16.2]),
        ("mini-euro", 1, [44.0, 68.0, 0.3]),
        ("tarot", 200, [69.85, 120.65, 60.0]),
    ] {
        let make = make(&format!(
            "use = 'tuckbox', card = '{card}', count = {count}, thickness = '0.3mm'"
        ));
        let net = make.net.as_ref().unwrap();
        let room = plus(closed_box(net), deck, -1.0);
        assert!(
            room.iter().all(|room| (1.0..=2.0).contains(room)),
            "{room:?}"
        );
        let poses = folded(net);
        for panel in &net.panels {
            let pose = poses[panel.name.as_str()].1;
            let down = plus(
                [0.0; 3],
                pose.axes[1],
                if panel.rotation.degrees() == 180 {
                    -1.0
                } else {
                    1.0
                },
            );
            let wanted = match panel.name.as_str() {
                "front" => ([0.0, 0.0, 1.0], [0.0, 1.0, 0.0]),
                "back" => ([0.0, 0.0, -1.0], [0.0, 1.0, 0.0]),
                "left" => ([-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]),
                "right" => ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0]),
                "top" => ([0.0, -1.0, 0.0], [0.0, 0.0, 1.0]),
                _ => ([0.0, 1.0, 0.0], [0.0, 0.0, -1.0]),
            };
            assert_eq!((pose.normal, down), wanted, "{}", panel.name);
        }
    }
}

#[test]
fn strips_have_their_sizes_and_hang_together() {
    let cases = [
        (
            "use = 'standee', width = '20mm', height = '30mm', base = '16mm'",
            "20 x 76 mm",
            true,
        ),
        (
            "use = 'triptych', width = '40mm', height = '40mm'",
            "40 x 120 mm",
            false,
        ),
    ];
    for (net, size, outside) in cases {
        let make = make(net);
        assert_eq!(make.outline.size.to_string(), size);
        let net = make.net.as_ref().unwrap();
        assert_eq!(folded(net).len(), net.folds.len() + 1);
        assert!(net.panels.iter().all(|panel| panel.outside == outside));
    }
}

#[test]
fn a_game_may_bring_its_own_net() {
    let file = "outline = [[-5, 0], [-5, '{{ side }}'], [5, '{{ side }}'], [5, 0]]\n\
                panels = [{ name = 'a', x = 0, y = 0, width = 5, height = 9, rotation = 90 }]\nkeys.side = 'length'";
    let with = |side: &str| with_net(&format!("use = 'own.toml', {side}"), &[("own.toml", file)]);
    let game = with("side = '1cm'").ok();
    let Construction { outline, net, .. } = &*game.components[0].items[0].make;
    assert_eq!(
        outline.corners().into_iter().map(flat).collect::<Vec<_>>(),
        [[10.0, 0.0], [10.0, 10.0], [0.0, 10.0], [0.0, 0.0]]
    );
    assert_eq!(
        bounds(net.as_ref().unwrap().panels[0].area),
        [[5.0, 0.0], [10.0, 9.0]]
    );
    with("side = '8mm'").expect("bad-value", 4, "outside its outline");
    with("sied = '8mm'").expect("unknown-key", 4, "`side`");
    with_net("use = 'dice'", &[]).expect("bad-value", 4, "`die`");
    with_net("use = 'die', side = '0mm'", &[]).expect("bad-value", 4, "above zero");
}

#[test]
fn the_manuals_net_file_makes_a_tent() {
    let (_, section) = include_str!("../../../../docs/game-file.md")
        .split_once("### Your own net")
        .unwrap();
    let file = section
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("toml");
    let game = with_net("use = 'tent.toml', width = '3cm'", &[("tent.toml", file)]).ok();
    let make = &game.components[0].items[0].make;
    assert_eq!(make.outline.size.to_string(), "30 x 80 mm");
    assert_eq!(folded(make.net.as_ref().unwrap()).len(), 2);
}
