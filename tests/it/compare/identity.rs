//! A face is known by how it looks, however its SVG is spelt or grouped.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{WorkFolder, svg};

/// A hidden deck with one card for each of these backs.
fn deck_with_backs(backs: &[&str]) -> WorkFolder {
    let items: Vec<_> = (0..backs.len())
        .map(|at| format!("{{ id = 'card-{at}', back = '{at}.svg' }}"))
        .collect();
    let tables = format!(
        "[components.cards]\nsize = 'poker'\ntemplate = '0.svg'\nhidden = true\nitems = [{}]\n",
        items.join(", ")
    );
    let work = WorkFolder::game(&tables, &[]);
    for (at, back) in backs.iter().enumerate() {
        work.write(&format!("{at}.svg"), svg(63.5, 88.9, back));
    }
    work
}

fn look_alike(first: &str, second: &str) -> bool {
    let codes = deck_with_backs(&[first, second])
        .run("check --json")
        .codes();
    assert!(codes.iter().all(|code| code == "hidden-leak"), "{codes:?}");
    codes.is_empty()
}

/// Enough dots for the cache to split a face into layers.
fn dots(paint: &str) -> String {
    (0..100)
        .map(|at| (8 + at % 10 * 5, 8 + at / 10 * 7))
        .map(|(x, y)| format!("<circle cx='{x}' cy='{y}' r='2' {paint}/>\n"))
        .collect()
}

const SQUARE: &str = "<rect x='10' y='10' width='20' height='20' fill='red'/>";

#[test]
fn the_spelling_of_a_face_does_not_count() {
    let respellings = [
        "<rect x='10' y='10' width='20' height='20' style='fill:#f00'/>",
        "<style>.a { fill: rgb(255, 0, 0) }</style><rect class='a' x='10' y='10' width='20' height='20'/>",
        "<g fill='red'><g><rect x='10' y='10' width='20' height='20'/></g></g>",
        "<g transform='translate(10 10) scale(2)'><rect width='10' height='10' fill='red'/></g>",
        "<path d='M10 10h20v20h-20z' fill='red'/>",
        "<defs><rect id='a' width='20' height='20' fill='red'/></defs><use href='#a' x='10' y='10'/>",
        "<rect x='10.00001' y='10' width='20' height='20' fill='red'/><g display='none'><circle r='9'/></g>",
    ];
    for respelling in respellings {
        assert!(look_alike(SQUARE, respelling), "{respelling}");
    }
    assert!(look_alike(&dots("fill='red'"), &dots("style='fill:red'")));
}

#[test]
fn whatever_shows_counts() {
    let edits = [
        ("x='10'", "x='10.1'"),
        ("red", "#fe0000"),
        ("/>", " opacity='0.9'/>"),
        ("/>", " stroke='red' stroke-width='0.2'/>"),
        ("/>", " rx='1'/>"),
        ("/>", " style='mix-blend-mode:multiply'/>"),
    ];
    for (from, to) in edits {
        assert!(!look_alike(SQUARE, &SQUARE.replace(from, to)), "{to}");
    }
    let dot = "<circle cx='20' cy='20' r='5'/>";
    assert!(!look_alike(
        &format!("{SQUARE}{dot}"),
        &format!("{dot}{SQUARE}")
    ));
}

#[test]
fn a_respelt_face_leaves_the_kit_fresh() {
    let work = deck_with_backs(&[&dots("fill='red'")]);
    work.run("build --out old").ok();
    work.write("0.svg", svg(63.5, 88.9, &dots("style='fill:#ff0000'")));
    work.run("verify . old/kit.pdf --deny-warnings").ok();
    assert_eq!(work.run("diff old/kit.pdf .").ok().stdout, "No changes.\n");

    work.write("0.svg", svg(63.5, 88.9, &dots("fill='blue'")));
    assert_eq!(work.run("verify . old/kit.pdf --json").codes(), ["stale"]);
}

proptest! {
    #![proptest_config(Config {
        cases: 12,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn shapes_may_be_grouped_and_moved_back_in_any_way(
        groups in prop::collection::vec(
            (-9..9, -9..9, prop::collection::vec((8..50, 8..75, 0..0x1000), 1..40)),
            1..5,
        )
    ) {
        let shape = |x: i32, y: i32, colour: i32| {
            format!("<rect x='{x}' y='{y}' width='5' height='3' fill='#{colour:03x}'/>\n")
        };
        let (mut flat, mut grouped) = (String::new(), String::new());
        for (right, down, shapes) in groups {
            grouped += &format!("<g transform='translate({right} {down})'>");
            for (x, y, colour) in shapes {
                flat += &shape(x, y, colour);
                grouped += &shape(x - right, y - down, colour);
            }
            grouped += "</g>";
        }
        prop_assert!(look_alike(&flat, &grouped));
    }
}
