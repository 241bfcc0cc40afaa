//! A bound template gives the same faces after Inkscape has saved it.

use super::PER_MM;
use crate::support::{self, Picture, WorkFolder};

const TABLES: &str = r##"[components.card]
size = "poker"
template = "card.svg"
[[components.card.items]]
id = "imp"
name = "Imp"
colour = "#7a2e3b"
cost = 1
art = "art.svg"
rules = "Draw  a card."
[[components.card.items]]
id = "warden"
name = "Warden of the Tides"
colour = "teal"
cost = 3
art = "art.svg"
rules = """**Guard.** Whenever a ship enters your harbour, its owner pays you two coins or turns back.
At the end of each round, move the tide one step, and every player with a ship at sea loses a crew.
When this leaves play, take any card that costs three or less from the market into your hand."""
flavour = "The sea keeps its own accounts, and she is the one who reads them out."
"##;
const ART: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
<rect width="10" height="10" fill="#9cd"/><circle cx="5" cy="5" r="2" fill="#fc3"/></svg>"##;

fn faces(template: &str) -> Vec<Picture> {
    let work = WorkFolder::game(TABLES, &[("card.svg", template), ("art.svg", ART)]);
    assert_eq!(work.run("check --json").codes(), [""; 0]);
    let (pdf, placements) = work.build("--paper 150x110mm");
    let face = |placement| pdf.render(support::page(placement), PER_MM).cut(placement);
    placements.iter().map(face).collect()
}

/// `saved.svg` is `written.svg` as Inkscape 1.2.2 saves it. For `moved.svg`, the groups `head` and
/// `words`, the text `rules` and the circle `coin` were each dragged elsewhere first.
#[test]
fn a_bound_template_is_the_same_after_inkscape_saves_it() {
    let written = faces(include_str!("../../inkscape/bindings/written.svg"));
    assert_eq!(written[0].at(2.0, 40.0), [0x7a, 0x2e, 0x3b]);
    assert_eq!(written[1].at(2.0, 40.0), [0, 128, 128]);
    for template in [
        include_str!("../../inkscape/bindings/saved.svg"),
        include_str!("../../inkscape/bindings/moved.svg"),
    ] {
        let differences = faces(template).into_iter().zip(&written);
        let differences: Vec<_> = differences
            .map(|(face, other)| face.difference(other))
            .collect();
        assert_eq!(differences, [0.0; 2]);
    }
}
