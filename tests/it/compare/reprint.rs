//! What `build --changed-since` prints, and what it says to take out.

use super::built;
use crate::support::WorkFolder;

/// Reprints into `old`, and gives each face of changes.pdf as `ITEM#COPY` and its side's initial.
fn reprint(work: &WorkFolder, args: &str) -> Vec<String> {
    work.run(&format!("build --out old --changed-since {args}"))
        .ok();
    let manifest = work.json("old/changes.json");
    let face = |at: &serde_json::Value| {
        format!(
            "{}#{}{}",
            at["item"].as_str().unwrap(),
            at["copy"],
            &at["side"].as_str().unwrap()[..1]
        )
    };
    let mut faces: Vec<_> = manifest["placements"]
        .as_array()
        .unwrap()
        .iter()
        .map(face)
        .collect();
    faces.sort();
    faces
}

fn first_page(work: &WorkFolder) -> String {
    work.pdf("old/changes.pdf").runs(1).join(" ")
}

#[test]
fn only_extra_copies_are_printed_and_each_reprint_is_a_base_for_the_next() {
    let work = built("");
    let kit = work.read("old/kit.pdf");
    work.edit("game.toml", "count = 10", "count = 12");
    assert_eq!(
        reprint(&work, "old/kit.pdf --paper letter"),
        ["cross#11f", "cross#12f"]
    );
    let pdf = work.pdf("old/changes.pdf");
    assert_eq!(
        pdf.runs(pdf.page_count())
            .iter()
            .filter(|run| *run == "cross")
            .count(),
        2
    );
    assert!(
        work.run("verify . old/changes.pdf")
            .ok()
            .stderr
            .contains("only the changes")
    );

    work.edit("cards.csv", "Ash,1", "Oak,4");
    assert!(
        work.run("verify . old/changes.pdf --json")
            .complaints()
            .contains("cards/1: changed")
    );
    assert_eq!(
        reprint(&work, "old/changes.pdf"),
        ["1#1b", "1#1f", "1#2b", "1#2f"]
    );
    let page = first_page(&work);
    let (out, new) = page
        .split_once("Take out of the box")
        .unwrap()
        .1
        .split_once("New pieces")
        .unwrap();
    assert!(
        out.contains("Ash") && !out.contains("Oak") && new.contains("Oak"),
        "{page}"
    );
    assert!(work.read("old/kit.pdf") == kit);
}

#[test]
fn a_changed_shared_back_prints_all_that_have_it() {
    let work = built("");
    work.edit("back.svg", "red", "blue");
    assert_eq!(
        reprint(&work, "old/manifest.json"),
        [
            "1#1b", "1#1f", "1#2b", "1#2f", "2#1b", "2#1f", "3#1b", "3#1f"
        ]
    );
}

#[test]
fn copies_that_differ_are_compared_one_by_one() {
    let work = built("");
    work.edit(
        "tile.svg",
        "{{ item.id }}",
        "{{ item.id }}{{ '!' if copy == 7 }}",
    );
    assert_eq!(reprint(&work, "old/kit.pdf"), ["cross#7f"]);
    assert!(
        work.pdf("old/changes.pdf")
            .runs(2)
            .contains(&"cross!".to_owned())
    );
    assert_eq!(
        work.json("old/changes.json")["changes"]["take_out"][0]["copies"],
        serde_json::json!([7])
    );
}

#[test]
fn a_lower_count_prints_only_the_list_in_the_games_language() {
    let work = built("");
    work.edit("game.toml", "count = 10", "count = 7");
    work.edit("game.toml", "# A comment.", "languages = ['fr']");
    assert_eq!(reprint(&work, "old/kit.pdf"), [""; 0]);
    assert_eq!(work.pdf("old/changes.pdf").page_count(), 1);
    assert!(
        first_page(&work).contains("À retirer de la boîte 3 pièces 3 × cross"),
        "{}",
        first_page(&work)
    );
}

#[test]
fn no_change_writes_nothing_and_leaves_no_stale_reprint_but_the_base() {
    let work = built("");
    let is_quiet = |base: &str| {
        let run = work
            .run(&format!("build --out old --changed-since {base}"))
            .ok();
        assert!(run.stdout.starts_with("No changes"), "{run:?}");
        ["old/changes.pdf", "old/changes.json"].map(|name| work.path(name).exists())
    };
    work.edit("cards.csv", "Ash", "Alder,9,1,z\nAsh");
    assert_eq!(reprint(&work, "old/kit.pdf"), ["1#1b", "1#1f"]);
    assert_eq!(is_quiet("./old/changes.pdf"), [true, true]);
    work.write(
        "cards.csv",
        "id,title,cost,count\nc,Cedar,3,1\nb,Birch,2,1\na,Ash,1,2\n",
    );
    assert_eq!(is_quiet("old/kit.pdf"), [false, false]);
}

#[test]
fn the_owner_of_a_part_lacks_the_rest_and_only_leaves_the_rest_for_later() {
    let work = built("--only tiles/cross --only cards/2");
    work.edit("cards.csv", "Birch,2", "Birch,8");
    assert_eq!(
        reprint(&work, "old/kit.pdf --only tiles/tee"),
        ["tee#1f", "tee#2f"]
    );
    assert_eq!(
        work.json("old/changes.json")["changes"]["take_out"],
        serde_json::json!([])
    );
    assert_eq!(
        reprint(&work, "old/changes.json --sides fronts"),
        ["1#1f", "1#2f", "2#1f", "3#1f"]
    );
    assert_eq!(
        work.json("old/changes.json")["changes"]["take_out"][0]["name"],
        "Birch · cards"
    );
}
