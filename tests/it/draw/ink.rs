//! `--ink low` on a template that knows nothing of it, and on one that does.

use super::{Printed, card};

const DARK: &str = r#"<rect width="60" height="40" fill="navy"/><circle cx="45" cy="20" r="9" fill="crimson"/>
    <text x="5" y="24" font-family="Blocks" font-size="8" fill="white">C</text>"#;

fn ink(printed: &Printed) -> u64 {
    printed
        .piece
        .pixels
        .iter()
        .map(|channel| u64::from(255 - channel))
        .sum()
}

#[test]
fn grounds_go_pale_while_words_and_shapes_stay_plain_to_see() {
    let work = card(DARK, "");
    let (full, low) = (Printed::of(&work, ""), Printed::of(&work, "--ink low"));
    assert!(ink(&low) * 5 < ink(&full));
    assert!(
        low.piece.at(9.0, 22.0).iter().all(|channel| *channel < 90),
        "the white letter is dark"
    );
    let rim = low
        .piece
        .extent(|[red, green, _]| red > 200 && green < 160)
        .unwrap();
    super::assert_near(rim, [35.9, 10.9, 54.1, 29.1]);
}

#[test]
fn a_template_may_draw_its_own() {
    let work = card(
        r#"<rect width="60" height="40" fill="{{ 'red' if ink == 'low' else 'navy' }}"/>"#,
        "",
    );
    work.edit("card.svg", "<svg", r#"<svg data-ink="own""#);
    assert_eq!(
        Printed::of(&work, "--ink low").piece.at(30.0, 20.0),
        [255, 0, 0]
    );
}
