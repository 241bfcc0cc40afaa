//! A game's `[settings]` hold for its file, for `--set` and for the page.

use serde_json::json;

use crate::support::Server;
use crate::support::{WorkFolder, svg};

const GAME: &str = r#"
[vars]
hand = 3
look = "snow"
rows = [6, 8]
secret = 1
board.side = "40mm"

[settings]
hand = { label = "Tiles in hand", min = 1, max = 6, step = 1 }
look.choices = { snow = "Snow", aurora = "Aurora" }
rows = { fewest = 1, most = 3, min = 2, step = 2 }
"board.side" = { min = "1cm", max = "100mm" }

[components.tile]
size = "{{ vars.board.side }}"
count = "{{ range(vars.hand) | length }}"
template = "tile.svg"
"#;

fn work() -> WorkFolder {
    WorkFolder::game(
        GAME,
        &[("tile.svg", &svg(40.0, 40.0, "<rect width='9' height='9'/>"))],
    )
}

#[test]
fn a_value_outside_its_setting_is_one_error_that_names_what_is_allowed() {
    let work = work();
    for (setting, wanted) in [
        (
            "hand=1.5",
            "`vars.hand` must be a whole number from 1 to 6, not 1.5",
        ),
        ("hand=7", "from 1 to 6, not 7"),
        ("hand=many", "from 1 to 6, not \"many\""),
        ("hand=[2]", "from 1 to 6, not [2]"),
        ("look=lava", "one of \"snow\", \"aurora\""),
        ("rows=[]", "a list of 1 to 3 values"),
        ("rows=4", "a list of 1 to 3 values"),
        ("rows[1]=7", "each a number of at least 2 in steps of 2"),
        ("board.side=-10mm", "a length from 10 to 100 mm"),
        ("board.side=40", "a length from 10 to 100 mm"),
    ] {
        let said = work
            .run(&format!("check --json --set vars.{setting}"))
            .complaints();
        assert!(
            said.contains(wanted) && said.lines().count() == 1,
            "{setting}: {said}"
        );
    }
    for setting in [
        "hand=1",
        "hand=6",
        "look=aurora",
        "rows=[2,4,6]",
        "board.side=1in",
        "secret=x",
    ] {
        work.run(&format!("check --set vars.{setting}")).ok();
    }
}

#[test]
fn a_wrong_declaration_is_an_error() {
    for (from, to, wanted) in [
        ("hand = { label", "hnad = { label", "there is no var `hnad`"),
        ("max = 6", "mx = 6", "unknown key `mx`"),
        ("max = 6", "max = 0", "allows no value"),
        ("step = 1", "step = 0", "allows no value"),
    ] {
        let work = work();
        work.edit("game.toml", from, to);
        let said = work.run("check --json").complaints();
        assert!(said.contains(wanted), "{to}: {said}");
    }
}

#[test]
fn a_fraction_for_a_whole_number_is_explained_without_a_setting() {
    let work = work();
    work.edit("game.toml", ", step = 1", "");
    let said = work.run("check --json --set vars.hand=1.5").complaints();
    assert!(said.contains("a whole number is needed"), "{said}");
}

#[test]
fn the_page_shows_only_the_settings_and_refuses_other_values() {
    let work = work();
    let server = Server::start(&work);
    let vars = server.get("/api/catalogue").json()["vars"].clone();
    assert_eq!(
        (&vars[0]["label"], &vars[0]["max"]),
        (&json!("Tiles in hand"), &json!(6.0))
    );
    let hidden = vars
        .as_array()
        .unwrap()
        .iter()
        .filter(|var| var["hidden"] == true);
    assert_eq!(
        hidden.map(|var| &var["key"]).collect::<Vec<_>>(),
        ["vars.secret"]
    );
    let refused = server.post("choices", json!({ "vars": { "vars.hand": 1.5 } }));
    assert!(
        refused.text().contains("whole number"),
        "{}",
        refused.text()
    );
}
