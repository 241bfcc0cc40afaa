//! `verify`, `diff` and `build --changed-since`.

mod diff;
mod identity;
mod pages;
mod reprint;
mod verify;

use crate::support::{WorkFolder, svg};

const TABLES: &str = "# A comment.\n\
    [components.cards]\nsize = 'poker'\ntemplate = 'card.svg'\nback = 'back.svg'\ndata = 'cards.csv'\n\
    [components.tiles]\nsize = '40mm'\ntemplate = 'tile.svg'\n\
    items = [{ id = 'cross', count = 10 }, { id = 'tee', count = 2 }]\n";
const ROWS: &str = "title,cost,count,note\nAsh,1,2,a\nBirch,2,1,b\nCedar,3,1,c\n";

/// Cards without ids and tiles with them, whose kit is in `old`.
fn built(args: &str) -> WorkFolder {
    let text = |words: &str| format!("<text x='6' y='14' font-size='5'>{words}</text>");
    let work = WorkFolder::game(
        TABLES,
        &[
            ("cards.csv", ROWS),
            (
                "card.svg",
                &svg(63.5, 88.9, &text("{{ item.title }} {{ item.cost }}")),
            ),
            (
                "back.svg",
                &svg(63.5, 88.9, "<circle cx='30' cy='40' r='9' fill='red'/>"),
            ),
            ("tile.svg", &svg(40.0, 40.0, &text("{{ item.id }}"))),
        ],
    );
    work.run(&format!("build --out old {args}")).ok();
    work
}

#[test]
fn a_kit_of_format_1_still_matches_its_game() {
    let work = WorkFolder::empty();
    let [game, kit, manifest] = ["game", "kit.pdf", "manifest.json"]
        .map(|name| format!("{}/tests/kits/format-1/{name}", env!("CARGO_MANIFEST_DIR")));
    work.run_args(&["verify", &game, &kit]).ok();
    for (old, new) in [(&kit, &game), (&manifest, &game), (&kit, &manifest)] {
        assert_eq!(
            work.run_args(&["diff", old, new]).ok().stdout,
            "No changes.\n"
        );
    }
    let more = work
        .run_args(&["diff", &kit, &game, "--set", "components.tokens.size=31mm"])
        .ok();
    assert!(
        more.stdout.contains("size 30 × 30 mm → 31 × 31 mm"),
        "{more:?}"
    );
}
