//! How a template's page lies on its piece.

use super::{Printed, card};
use crate::support::{self, WorkFolder};

const POKER: &str = "'poker'";
const EIGHTH: &str = "0.125in";

/// A card whose page is `view` units large, with a red box from 25 % to 75 % of it.
fn game(size: &str, bleed: &str, root: &str, [width, height]: [f64; 2]) -> WorkFolder {
    let template = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {root}><rect x="{}" y="{}" width="{}" height="{}" fill="red"/></svg>"#,
        width / 4.0,
        height / 4.0,
        width / 2.0,
        height / 2.0
    );
    let tables = format!("[components.c]\nsize = {size}\nbleed = '{bleed}'\ntemplate = 'c.svg'");
    WorkFolder::game(&tables, &[("c.svg", &template)])
}

/// The width and height of the page in millimetres, by the red box as it is printed.
fn printed_page(work: &WorkFolder, args: &str) -> [f64; 2] {
    let (pdf, placements) = work.build(args);
    let piece = pdf
        .render(support::page(&placements[0]), 8.0)
        .cut(&placements[0]);
    let is_red = |[red, green, _]: [u8; 3]| red > 200 && green < 128;
    let [left, top, right, bottom] = piece.extent(is_red).unwrap();
    [2.0 * (right - left), 2.0 * (bottom - top)]
}

#[test]
fn a_page_that_includes_its_bleed_is_recognised_in_any_unit() {
    let pages = [
        (
            r#"width="825" height="1125" viewBox="0 0 825 1125""#,
            [825.0, 1125.0],
        ),
        (r#"width="825px" height="1125px""#, [825.0, 1125.0]),
        (
            r#"width="100%" height="100%" viewBox="0 0 1650 2250""#,
            [1650.0, 2250.0],
        ),
        (r#"viewBox="0 0 198 270""#, [198.0, 270.0]),
        (
            r#"width="198pt" height="270pt" viewBox="0 0 198 270""#,
            [198.0, 270.0],
        ),
        (r#"viewBox="0 0 2.75 3.75""#, [2.75, 3.75]),
        (r#"viewBox="0 0 69.85 95.25""#, [69.85, 95.25]),
        (r#"viewBox="0 0 413 563""#, [413.0, 563.0]),
        // Inkscape gives a picture of 825 x 1125 pixels this page.
        (
            r#"width="218.28mm" height="297.66mm" viewBox="0 0 218.28 297.66""#,
            [218.28, 297.66],
        ),
    ];
    for (root, view) in pages {
        let found = printed_page(&game(POKER, EIGHTH, root, view), "--deny-warnings");
        support::assert_near(&found, &[69.85, 95.25], 0.6);
    }
    let square = game("'3.5in'", EIGHTH, r#"viewBox="0 0 1125 1125""#, [1125.0; 2]);
    support::assert_near(&printed_page(&square, "--deny-warnings"), &[95.25; 2], 0.6);
}

#[test]
fn a_page_of_the_trims_shape_still_covers_the_trim() {
    let pages = [
        (
            POKER,
            EIGHTH,
            r#"viewBox="0 0 750 1050""#,
            [750.0, 1050.0],
            [63.5, 88.9],
        ),
        (
            POKER,
            EIGHTH,
            r#"viewBox="0 0 825 1155""#,
            [825.0, 1155.0],
            [63.5, 88.9],
        ),
        (
            POKER,
            EIGHTH,
            r#"width="825" height="1125" viewBox="0 0 63.5 88.9""#,
            [63.5, 88.9],
            [63.5, 88.9],
        ),
        (
            "'44mm'",
            "3mm",
            r#"viewBox="0 0 500 500""#,
            [500.0; 2],
            [44.0; 2],
        ),
        (
            "'19mm'",
            EIGHTH,
            r#"viewBox="0 0 100 100""#,
            [100.0; 2],
            [19.0; 2],
        ),
    ];
    for (size, bleed, root, view, trim) in pages {
        let found = printed_page(&game(size, bleed, root, view), "--deny-warnings");
        support::assert_near(&found, &trim, 0.6);
    }
}

#[test]
fn a_page_with_another_bleed_or_two_readings_gets_a_warning() {
    let cases = [
        (POKER, "0mm", [825.0, 1125.0], r#"bleed = "3.175mm""#),
        (POKER, "3mm", [198.0, 270.0], r#"bleed = "3.175mm""#),
        ("'3.5in'", "0mm", [1125.0; 2], r#"bleed = "3.175mm""#),
        (
            "'18mm'",
            "3mm",
            [24.0; 2],
            r#"width="24mm" height="24mm" if it does"#,
        ),
    ];
    for (size, bleed, view @ [width, height], remedy) in cases {
        let work = game(
            size,
            bleed,
            &format!(r#"viewBox="0 0 {width} {height}""#),
            view,
        );
        let [warning] = &work.run("check --json").diagnostics()[..] else {
            panic!("{size} {view:?}")
        };
        assert!(
            warning["hint"].as_str().unwrap().contains(remedy),
            "{warning}"
        );
    }
    let settled = r#"width="18mm" height="18mm" viewBox="0 0 24 24""#;
    game("'18mm'", "3mm", settled, [24.0; 2])
        .run("check --deny-warnings")
        .ok();
}

#[test]
fn art_that_lies_wholly_off_the_page_gets_a_warning() {
    let off_the_page = [
        r#"<rect x="-80" width="60" height="40"/><text x="-70" y="9">Scout</text>"#,
        r#"<rect x="-60" width="60" height="40"/><rect x="60" width="60" height="40"/>"#,
        r#"<g transform="translate(0 -257)"><circle cx="30" cy="20" r="9"/></g>"#,
    ];
    for body in off_the_page {
        let [warning] = &card(body, "").run("check --json").diagnostics()[..] else {
            panic!("{body}")
        };
        assert!(
            warning["message"]
                .as_str()
                .unwrap()
                .contains("off the page"),
            "{warning}"
        );
        assert_eq!(warning["file"], "card.svg");
    }
    card("", "").run("check --deny-warnings").ok();
    let corner = card(
        r#"<rect x="-50" y="-30" width="52" height="32" fill="red"/>"#,
        "",
    );
    super::assert_near(
        Printed::of(&corner, "--deny-warnings").red(),
        [0.0, 0.0, 2.0, 2.0],
    );
}
