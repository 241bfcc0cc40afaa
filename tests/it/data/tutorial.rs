//! Follows docs/tutorial.md as it stands.

use crate::support::WorkFolder;

#[test]
fn the_tutorial_ends_in_a_printable_deck() {
    let work = WorkFolder::empty();
    for block in include_str!("../../../docs/tutorial.md")
        .split("```")
        .skip(1)
        .step_by(2)
    {
        let (kind, text) = block.split_once('\n').unwrap();
        match kind {
            "csv" => work.write("potions.csv", text),
            "toml" => work.write("potions/game.toml", work.text("potions/game.toml") + text),
            "diff" => {
                let side = |sign| {
                    text.lines()
                        .find_map(|line| line.strip_prefix(sign))
                        .unwrap()
                };
                work.edit("potions/potions.csv", side('-'), side('+'));
            }
            "sh" => text
                .lines()
                .for_each(|line| drop(work.run(line.strip_prefix("punchboard ").unwrap()).ok())),
            other => panic!("the test does not know what to do with a `{other}` block"),
        }
    }
    let fronts = |name: &str| {
        let placements = work.json(name)["placements"].as_array().unwrap().clone();
        placements
            .iter()
            .filter(|placement| placement["side"] == "front")
            .count()
    };
    assert_eq!(fronts("output/potions/manifest.json"), 18);
    assert_eq!(fronts("output/potions/changes.json"), 2);
    assert!(
        work.pdf("output/potions/kit.pdf")
            .all_text()
            .contains("Bottled Storm")
    );
}
