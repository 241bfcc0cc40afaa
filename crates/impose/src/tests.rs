use std::sync::Arc;

use proptest::prelude::*;
use punchboard_base::outline::{Outline, Shape, sides};
use punchboard_base::piece::{PieceId, Seams};
use punchboard_base::units::{Length, Point, Rect, Size, mm};

use crate::*;

const SLACK: Length = mm(0.001);

fn size(w: f64, h: f64) -> Size {
    Size::new(mm(w), mm(h))
}

fn geometry(outline: Outline) -> PieceGeometry {
    PieceGeometry {
        outline,
        bleed: Length::ZERO,
        seams: Seams::default(),
        folds: vec![],
        slits: vec![],
        two_sided: true,
    }
}

fn rect(w: f64, h: f64) -> PieceGeometry {
    geometry(Outline::rect(size(w, h)))
}

fn batches(geometries: impl IntoIterator<Item = (PieceGeometry, u32)>) -> Vec<Batch> {
    let batch = |((geometry, count), component): ((PieceGeometry, u32), u32)| Batch {
        name: format!("c{component}"),
        geometry: Arc::new(geometry),
        pieces: (1..=count)
            .map(|copy| PieceId {
                component,
                item: 0,
                copy,
            })
            .collect(),
    };
    geometries.into_iter().zip(0..).map(batch).collect()
}

fn on(name: &str) -> Print {
    Print {
        paper: paper(name).unwrap(),
        ..Print::default()
    }
}

fn plan(geometries: impl IntoIterator<Item = (PieceGeometry, u32)>, print: &Print) -> Plan {
    Plan::new(&batches(geometries), print).unwrap()
}

fn per_sheet(geometry: PieceGeometry, print: &Print) -> usize {
    plan([(geometry, 200)], print).layouts[0].slots.len()
}

fn quarter(seams: &[f64]) -> PieceGeometry {
    let seams = Some(seams.iter().copied().map(mm).collect::<Vec<_>>());
    PieceGeometry {
        seams: Seams {
            x: seams.clone(),
            y: seams,
        },
        ..rect(275.0, 275.0)
    }
}

#[test]
fn sheets_hold_the_stated_yields() {
    let hex = || geometry(Outline::hex(mm(45.0)));
    assert_eq!(per_sheet(rect(63.5, 88.9), &on("a4")), 9);
    assert_eq!(per_sheet(rect(63.5, 88.9), &on("letter")), 9);
    assert_eq!(per_sheet(rect(88.9, 63.5), &on("letter")), 9);
    assert_eq!(per_sheet(rect(45.0, 45.0), &on("a4")), 24);
    assert_eq!(per_sheet(rect(50.0, 70.0), &on("a4")), 14);
    assert_eq!(per_sheet(hex(), &on("a4")), 18);
    assert_eq!(
        per_sheet(
            hex(),
            &Print {
                hexes: Hexes::Honeycomb,
                ..on("a4")
            }
        ),
        22
    );
    assert_eq!(
        per_sheet(
            rect(63.5, 88.9),
            &Print {
                sides: Sides::Fold,
                ..on("a4")
            }
        ),
        4
    );
}

#[test]
fn components_share_a_sheet() {
    assert_eq!(
        plan(
            [(rect(63.5, 88.9), 5), (rect(63.5, 88.9), 4)],
            &on("letter")
        )
        .sheets
        .len(),
        1
    );
    assert_eq!(
        plan([(rect(130.0, 280.0), 3), (rect(30.0, 30.0), 54)], &on("a4"))
            .sheets
            .len(),
        3
    );
}

#[test]
fn small_parts_of_different_boards_share_sheets() {
    let seams = [
        [50.0, 95.0, 140.0, 185.0, 230.0],
        [45.0, 90.0, 135.0, 180.0, 225.0],
    ];
    let plan = plan([0, 1, 0, 1].map(|i| (quarter(&seams[i]), 1)), &on("a4"));
    assert_eq!((plan.pieces.len(), plan.sheets.len()), (8, 6));
}

#[test]
fn a_component_is_not_spread_over_other_sheets_to_save_one_sheet_in_many() {
    let plan = plan(
        [(rect(150.0, 280.0), 20), (rect(45.0, 45.0), 24)],
        &on("a4"),
    );
    assert_eq!(plan.sheets.len(), 21);
}

#[test]
fn parts_leave_room_for_the_label() {
    let plan = plan([(rect(420.0, 420.0), 1), (rect(30.0, 30.0), 20)], &on("a4"));
    assert!(plan.layouts.iter().all(|layout| layout.label.is_some()));
}

#[test]
fn the_documented_yields_on_letter_are_true() {
    let (hex, letter) = (|| geometry(Outline::hex(mm(45.0))), on("letter"));
    let yields = [
        per_sheet(
            rect(63.5, 88.9),
            &Print {
                sides: Sides::Fold,
                ..letter.clone()
            },
        ),
        per_sheet(rect(45.0, 45.0), &letter),
        per_sheet(hex(), &letter),
        per_sheet(
            hex(),
            &Print {
                hexes: Hexes::Honeycomb,
                ..letter.clone()
            },
        ),
    ];
    assert_eq!(yields, [4, 20, 18, 24]);
}

#[test]
fn bleed_never_splits_a_piece_that_fits() {
    let plan = plan(
        [(
            PieceGeometry {
                bleed: mm(5.0),
                ..rect(195.3, 100.0)
            },
            1,
        )],
        &on("a4"),
    );
    assert!(plan.layouts[0].slots[0].cutout.part.is_none());
    let plan = self::plan(
        [(
            PieceGeometry {
                bleed: mm(5.0),
                ..rect(195.3, 280.0)
            },
            1,
        )],
        &on("a4"),
    );
    assert_eq!(plan.layouts[0].slots[0].cutout.bleed.rounded_mm(), 1.0);
}

#[test]
fn the_remedies_for_wide_seams_work() {
    let board = || PieceGeometry {
        seams: Seams {
            x: Some(vec![mm(200.0)]),
            y: Some(vec![]),
        },
        ..rect(400.0, 200.0)
    };
    let error = Plan::new(&batches([(board(), 1)]), &on("a4"))
        .err()
        .unwrap();
    assert!(
        error.contains("`--paper letter`") && error.contains("`--margin 5mm`"),
        "{error}"
    );
    assert_eq!(plan([(board(), 1)], &on("letter")).sheets.len(), 2);
    assert_eq!(
        plan(
            [(board(), 1)],
            &Print {
                margin: mm(5.0),
                ..on("a4")
            }
        )
        .sheets
        .len(),
        2
    );
}

#[test]
fn a_long_deck_has_two_layouts() {
    let plan = plan([(rect(63.5, 88.9), 100_000)], &on("a4"));
    assert_eq!((plan.sheets.len(), plan.layouts.len()), (11_112, 2));
    assert_eq!(plan.layouts[0].slots[0].area, plan.layouts[1].slots[0].area);
}

#[test]
fn shared_edges_are_cut_once() {
    let length = |geometries, print: &Print| {
        let path = Toolpath::new(&plan([geometries], print).layouts[0], print);
        let length = |cut: &Cut| match cut {
            Cut::Line([a, b]) => (a.x - b.x).to_mm().hypot((a.y - b.y).to_mm()),
            _ => panic!("{cut:?} is not straight"),
        };
        (
            path.cuts.len(),
            path.cuts.iter().map(length).sum::<f64>().round(),
        )
    };
    assert_eq!(
        length((rect(45.0, 45.0), 24), &on("a4")),
        (12, 5.0 * 270.0 + 7.0 * 180.0)
    );
    let honeycomb = Print {
        hexes: Hexes::Honeycomb,
        ..on("a4")
    };
    assert_eq!(
        length(
            (geometry(Outline::hex(mm(30.0 * 3f64.sqrt()))), 4),
            &honeycomb
        ),
        (20, 600.0)
    );
}

fn curve(corners: &[Point]) -> Vec<kurbo::Point> {
    corners.iter().copied().map(contour::to_curve).collect()
}

fn rect_curve(rect: Rect) -> Vec<kurbo::Point> {
    curve(&rect.corners())
}

/// How far a point lies inside a convex, clockwise polygon; negative outside it.
fn depth(polygon: &[kurbo::Point], point: kurbo::Point) -> f64 {
    sides(polygon)
        .map(|[a, b]| (b - a).normalize().cross(point - a))
        .fold(f64::MAX, f64::min)
}

/// Whether a side of the first convex polygon has all of the second beyond it.
fn parted_by(a: &[kurbo::Point], b: &[kurbo::Point]) -> bool {
    sides(a).any(|[p, q]| b.iter().all(|r| (q - p).normalize().cross(*r - p) < 0.002))
}

/// A convex polygon round all that is printed for a slot.
fn inked(slot: &Slot) -> Vec<kurbo::Point> {
    let cutout = &slot.cutout;
    match (&cutout.part, &cutout.geometry.outline.shape) {
        _ if cutout.has_outer_bleed => rect_curve(slot.area),
        (Some(part), _) => rect_curve(slot.rect(part.printed(true))),
        (None, Shape::Hex) => obstacles::grown(&slot.polygon(), cutout.bleed)
            .elements()
            .iter()
            .filter_map(|e| e.end_point())
            .collect(),
        _ => rect_curve(slot.area.grown(cutout.bleed)),
    }
}

/// Whether edge-to-edge cuts can part every rectangle from every other.
fn guillotine(rects: &mut [Rect]) -> bool {
    let spans = [|r: &Rect| (r.x, r.right()), |r: &Rect| (r.y, r.bottom())];
    rects.len() <= 1
        || spans.into_iter().any(|span| {
            rects.sort_by(|a, b| span(a).0.to_mm().total_cmp(&span(b).0.to_mm()));
            let mut reached = Length::ZERO;
            let cut = (1..rects.len()).find(|i| {
                reached = reached.max(span(&rects[i - 1]).1);
                reached <= span(&rects[*i]).0 + SLACK
            });
            cut.is_some_and(|cut| guillotine(&mut rects[..cut]) && guillotine(&mut rects[cut..]))
        })
}

#[test]
fn a_pinwheel_is_not_guillotine() {
    let rects = [(0, 0, 2, 1), (2, 0, 1, 2), (1, 2, 2, 1), (0, 1, 1, 2)];
    let mut rects =
        rects.map(|(x, y, w, h)| Rect::new(mm(x.into()), mm(y.into()), mm(w.into()), mm(h.into())));
    assert!(!guillotine(&mut rects) && guillotine(&mut rects[..3]));
}

fn any_geometry() -> impl Strategy<Value = (PieceGeometry, u32)> {
    let side = || prop_oneof![6 => 15.0..110.0, 1 => 110.0..450.0];
    let bleed = prop_oneof![Just(0.0), 0.0..4.0];
    (side(), side(), 0..6, bleed, any::<bool>(), 1..30u32).prop_map(
        |(w, h, shape, bleed, two_sided, count)| {
            let outline = match shape {
                0 => Outline::hex(mm(w)),
                1 => Outline {
                    shape: Shape::Circle,
                    size: size(w, w),
                },
                2 => Outline {
                    shape: Shape::Rect { radius: mm(3.0) },
                    size: size(w, h),
                },
                _ => Outline::rect(size(w, h)),
            };
            (
                PieceGeometry {
                    bleed: mm(bleed),
                    two_sided,
                    ..geometry(outline)
                },
                if w.max(h) > 110.0 {
                    count % 3 + 1
                } else {
                    count
                },
            )
        },
    )
}

fn any_print() -> impl Strategy<Value = Print> {
    let ways = prop::sample::select(&[Sides::Long, Sides::Short, Sides::Fold, Sides::Fronts][..]);
    let offset = prop_oneof![Just((0.0, 0.0)), (-12.0..12.0, -12.0..12.0)];
    (
        140.0..330.0,
        1.0..1.6,
        0.0..10.0,
        ways,
        any::<[bool; 4]>(),
        offset,
    )
        .prop_map(|(w, aspect, margin, sides, flags, (x, y))| Print {
            back_offset: Point::new(mm(x), mm(y)),
            paper: size(w, w * aspect),
            margin: mm(margin),
            sides,
            hexes: if flags[0] {
                Hexes::Honeycomb
            } else {
                Hexes::Straight
            },
            flaps: flags[1],
            registration: flags[2] && flags[3] && sides != Sides::Fold,
            ..Print::default()
        })
        .prop_flat_map(with_any_sheet_settings)
}

/// Half of the cases keep the usual settings.
fn with_any_sheet_settings(print: Print) -> impl Strategy<Value = Print> {
    let bleeds = prop::sample::select(&[Bleed::Each, Bleed::Outer, Bleed::None][..]);
    let marks = prop::sample::select(&[MarkStyle::Corners, MarkStyle::Lines, MarkStyle::Edges][..]);
    let gap = prop_oneof![Just(0.0), 0.0..8.0];
    let usual = print.clone();
    let others = (any::<bool>(), gap, bleeds, marks, -1.0..1.0, 0.99..1.0).prop_map(
        move |(is_landscape, gap, bleed, marks, back_skew, scale)| Print {
            paper: if is_landscape {
                print.paper.turned()
            } else {
                print.paper
            },
            gap: size(gap, gap),
            scale: [
                if print.registration {
                    scale
                } else {
                    1.0 / scale
                },
                scale,
            ],
            bleed,
            marks,
            back_skew,
            ..print.clone()
        },
    );
    prop_oneof![Just(usual), others]
}

/// The corners of all that a whole rectangle with an outer bleed prints.
fn outer_bleed(slot: &Slot) -> Option<Vec<kurbo::Point>> {
    let limit = slot.bleed_limit.as_ref()?.iter();
    Some(limit.map(|at| contour::to_curve(slot.point(*at))).collect())
}

fn any_kit() -> impl Strategy<Value = (Vec<(PieceGeometry, u32)>, Print)> {
    (prop::collection::vec(any_geometry(), 1..6), any_print())
}

proptest! {
    #![proptest_config(punchboard_base::testing::seeded(4, 160))]

    #[test]
    fn each_copy_is_covered_exactly_once_and_in_order((geometries, print) in any_kit()) {
        let plan = plan(geometries.clone(), &print);
        let all: Vec<_> = plan.sheets.iter().flat_map(|sheet| plan.contents(*sheet)).collect();
        for Batch { geometry, pieces, .. } in batches(geometries) {
            let own = || all.iter().filter(|(piece, _)| piece.component == pieces[0].component);
            let firsts = own().filter(|(_, slot)| slot.source.x + slot.source.y == Length::ZERO);
            prop_assert_eq!(&firsts.map(|(piece, _)| *piece).collect::<Vec<_>>(), &pieces);
            for piece in &pieces {
                let parts: Vec<_> = own().filter(|(of, _)| of == piece).map(|(_, slot)| slot.source).collect();
                let whole = geometry.outline.size.rect();
                let covered: f64 = parts.iter().map(|part| part.size().area()).sum();
                prop_assert!((covered - geometry.outline.size.area()).abs() < 0.01);
                let parts: Vec<_> = parts.into_iter().map(rect_curve).collect();
                for (i, part) in parts.iter().enumerate() {
                    prop_assert!(part.iter().all(|p| depth(&rect_curve(whole), *p) > -0.001));
                    prop_assert!(parts[..i].iter().all(|other| parted_by(part, other)));
                }
            }
        }
    }

    #[test]
    fn no_ink_overlaps_or_enters_the_margin((geometries, print) in any_kit()) {
        let printable = rect_curve(print.printable());
        for layout in plan(geometries, &print).layouts {
            let mut inks: Vec<_> = layout.slots.iter().map(inked).collect();
            let backs = layout.slots.iter().filter_map(|slot| layout.fold.and(layout.back(slot, &print)));
            inks.extend(backs.map(|back| rect_curve(back.area)).filter(|_| print.hexes == Hexes::Straight));
            inks.extend(layout.label.map(|label| rect_curve(label.area)));
            for (i, ink) in inks.iter().enumerate() {
                prop_assert!(ink.iter().all(|corner| depth(&printable, *corner) > -0.001));
                prop_assert!(inks[..i].iter().all(|other| parted_by(ink, other) || parted_by(other, ink)));
            }
        }
    }

    #[test]
    fn an_outer_bleed_covers_no_other_face_and_stays_out_of_the_margin((geometries, print) in any_kit()) {
        use kurbo::Shape;
        let print = Print { bleed: Bleed::Outer, ..print };
        let printable = rect_curve(print.printable());
        for layout in plan(geometries, &print).layouts.iter().take(3) {
            for (at, limit) in layout.slots.iter().enumerate().filter_map(|(at, slot)| Some((at, outer_bleed(slot)?))) {
                prop_assert!(limit.iter().all(|corner| depth(&printable, *corner) > -0.001));
                let mut path = kurbo::BezPath::new();
                path.move_to(limit[0]);
                limit[1..].iter().for_each(|corner| path.line_to(*corner));
                path.close_path();
                for (other, slot) in layout.slots.iter().enumerate().filter(|(_, slot)| slot.cutout.tiling == lattice::Tiling::Grid) {
                    let mut corners = rect_curve(slot.area.grown(mm(-0.01))).into_iter();
                    prop_assert!(corners.all(|corner| path.contains(corner) == (other == at)));
                }
            }
        }
    }

    #[test]
    fn neighbours_keep_the_gap((geometries, print) in any_kit()) {
        let half = print.gap.w / 2.0;
        for layout in plan(geometries, &print).layouts.iter().take(3) {
            let square = layout.slots.iter().filter(|slot| slot.cutout.tiling == lattice::Tiling::Grid);
            let areas: Vec<_> = square.map(|slot| rect_curve(slot.area.grown(half))).collect();
            for (i, area) in areas.iter().enumerate() {
                prop_assert!(areas[..i].iter().all(|other| parted_by(area, other)));
            }
        }
    }

    #[test]
    fn a_fixed_grid_fills_its_slots_in_order_but_for_the_skipped(
        (columns, rows) in (1..5u32, 2..6u32),
        (across, down) in (0.0..6.0, 0.0..6.0),
        skip in prop::collection::btree_set(2..20u32, 0..6),
        count in 1..50u32,
    ) {
        let skip: Vec<_> = skip.into_iter().filter(|slot| *slot <= columns * rows).collect();
        let origin = Point::new(mm(12.0), mm(15.0));
        let print = Print { grid: Some([columns, rows]), gap: size(across, down), origin: Some(origin), skip, ..on("a4") };
        let plan = plan([(rect(40.0, 45.0), count)], &print);
        let wanted = (0..).filter(|slot| !print.skip.contains(&(slot + 1)));
        let found = plan.sheets.iter().zip(0..).flat_map(|(sheet, at)| plan.contents(*sheet).map(move |content| (at, content)));
        prop_assert_eq!(found.clone().count(), count as usize);
        for ((slot, copy), (sheet, (piece, placed))) in wanted.zip(1..).zip(found) {
            let x = 12.0 + f64::from(slot % columns) * (40.0 + across);
            let y = 15.0 + f64::from(slot / columns % rows) * (45.0 + down);
            prop_assert_eq!((sheet, piece.copy), (slot / (columns * rows), copy));
            prop_assert!((placed.area.x - mm(x)).abs() + (placed.area.y - mm(y)).abs() < SLACK);
        }
    }

    #[test]
    fn no_back_enters_the_margin((geometries, print) in any_kit()) {
        let printable = rect_curve(print.printable());
        for layout in plan(geometries, &print).layouts {
            let two_sided = layout.slots.iter().filter(|slot| slot.cutout.geometry.two_sided);
            for back in two_sided.filter_map(|slot| layout.back(slot, &print)) {
                let bleed = back.cutout.bleed.min(back.cutout.blank());
                let corners = rect_curve(back.area.grown(bleed));
                prop_assert!(corners.iter().all(|corner| depth(&printable, *corner) > -0.001));
            }
        }
    }

    #[test]
    fn pieces_of_one_size_lie_on_one_grid(
        (geometry, _) in any_geometry(),
        print in any_print(),
        count in 1..120u32,
    ) {
        let plan = plan([(geometry, count)], &print);
        let is_whole = plan.layouts[0].slots[0].cutout.part.is_none();
        let on_first_sheet = |slot: &Slot| {
            let same = |other: &Slot| (other.area, other.rotation) == (slot.area, slot.rotation);
            plan.layouts[0].slots.iter().any(same)
        };
        let mut slots = plan.layouts.iter().flat_map(|layout| &layout.slots);
        prop_assert!(!is_whole || slots.all(on_first_sheet));
    }

    #[test]
    fn straight_cuts_free_every_rectangle((geometries, print) in any_kit()) {
        for layout in plan(geometries, &print).layouts {
            let square = layout.slots.iter().filter(|slot| slot.cutout.tiling == lattice::Tiling::Grid);
            prop_assert!(guillotine(&mut square.map(|slot| slot.rect(slot.cutout.cell)).collect::<Vec<_>>()));
        }
    }

    #[test]
    fn no_side_of_a_straight_cut_hexagon_points_through_another(across in 15.0..80.0, bleed in 0.0..3.0) {
        let plan = plan([(PieceGeometry { bleed: mm(bleed), ..geometry(Outline::hex(mm(across))) }, 40)], &on("a4"));
        let hexagons: Vec<_> = plan.layouts[0].slots.iter().map(|slot| curve(&slot.polygon())).collect();
        for [a, b] in hexagons.iter().flat_map(|hexagon| sides(hexagon)) {
            let all_on = |hexagon: &[kurbo::Point], side: f64| {
                hexagon.iter().all(|corner| (b - a).normalize().cross(*corner - a) * side > -0.001)
            };
            prop_assert!(hexagons.iter().all(|hexagon| all_on(hexagon, 1.0) || all_on(hexagon, -1.0)));
        }
    }

    #[test]
    fn every_piece_is_marked_and_no_mark_crosses_a_face((geometries, print) in any_kit()) {
        use kurbo::ParamCurve;
        for layout in plan(geometries, &print).layouts.iter().take(3) {
            let marks = Marks::new(layout, &print);
            let lines = marks.arms.iter().chain(&marks.ticks).map(|line| curve(line));
            let lines = lines.map(|line| kurbo::PathSeg::Line(kurbo::Line::new(line[0], line[1])));
            let segments = lines.chain(marks.guides.segments()).chain(marks.halos.segments());
            let points: Vec<_> = segments.flat_map(|line| [0.0, 0.5, 1.0].map(|t| line.eval(t))).collect();
            for slot in layout.slots.iter().filter(|slot| slot.polygon().len() > 2) {
                let (face, near) = (curve(&slot.polygon()), rect_curve(slot.area.grown(mm(0.2))));
                let near: Vec<_> = points.iter().filter(|point| depth(&near, **point) > 0.0).collect();
                prop_assert!(!near.is_empty() || print.marks != MarkStyle::Corners);
                prop_assert!(near.into_iter().all(|point| depth(&face, *point) < 0.001));
            }
        }
    }
}
