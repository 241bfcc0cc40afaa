//! A row's id and count, and `--set` on a row.

use serde_json::{Value, json};

use super::{card, deck, items, problems};
use crate::support::WorkFolder;

const COUNTERS: &str = "Army,ID,Code\nRed,7,r\nBlue,7,b\n";

fn each(work: &WorkFolder, key: &str) -> Vec<Value> {
    let items = items(work);
    items
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].clone())
        .collect()
}

#[test]
fn a_count_column_may_have_marks() {
    for heading in ["@count", "# Copies", "Qty.", "Count*", "[quantity]"] {
        let work = deck("a.csv", format!("{heading},name\n5,Scout\n2,Abbot\n"), "");
        assert_eq!(each(&work, "count"), [5, 2], "{heading}");
    }
    assert_eq!(each(&deck("a.csv", "@count,qty\n5,2\n", ""), "count"), [2]);
}

#[test]
fn a_likely_count_column_gets_a_warning_that_the_key_ends() {
    for heading in ["Anzahl", "Quantité", "Number of copies", "Card count"] {
        let with = |keys: &str| deck("a.csv", format!("name,{heading}\nScout,5\n"), keys);
        assert!(
            with("").run("check").stderr.contains("count_column"),
            "{heading}"
        );
        assert_eq!(
            each(&with(&format!("count_column = '{heading}'")), "count"),
            [5]
        );
        assert_eq!(each(&with("count_column = false"), "count"), [1]);
    }
    let unrelated = "name,wood count,amount,anzahl\nScout,5,3,viele\n";
    assert_eq!(problems(&deck("a.csv", unrelated, "")), [""; 0]);
}

#[test]
fn id_column_chooses_the_ids_and_the_column_named_id_still_prints() {
    let body = r#"<text x="9" y="20" font-size="5">{{ item.army }}{{ item.id }}</text>"#;
    for (choice, ids) in [("false", ["1", "2"]), ("'Code'", ["r", "b"])] {
        let work = card(&format!("data = 'a.csv'\nid_column = {choice}"), body);
        work.write("a.csv", COUNTERS);
        assert_eq!(each(&work, "id"), ids);
        let text = work.build("").0.all_text();
        assert!(text.contains("Red7") && text.contains("Blue7"), "{text}");
    }
    assert!(
        deck("a.csv", COUNTERS, "")
            .run("check")
            .stderr
            .contains("id_column = false")
    );
    let misspelt = deck("a.csv", COUNTERS, "id_column = 'cod'");
    assert!(
        misspelt
            .run("check")
            .stderr
            .contains("did you mean `code`?")
    );
}

#[test]
fn new_makes_a_deck_of_repeated_ids_and_unusual_counts() {
    let work = WorkFolder::empty();
    work.write("a.csv", "Army,ID,Anzahl\nRed,707,2\nBlue,707,1\n");
    work.run("new deck --from a.csv").ok();
    work.run("build deck --deny-warnings").ok();
    let text = work.pdf("output/deck/kit.pdf").all_text();
    assert!(text.matches("707").count() >= 3, "{text}");
    assert_eq!(work.run("check deck --json").json()["pieces"], 3);
}

#[test]
fn set_changes_an_item_from_any_source() {
    let sources = [
        "data = 'a.csv'",
        "each = { id = ['owl', 'imp'] }\nfields.cost = 1",
        r#"items = "{{ [{'id': 'owl', 'cost': 1}, {'id': 'imp', 'cost': 1}] }}""#,
        "items = [{ id = 'owl', cost = 1 }]\ndata = 'imp.csv'",
    ];
    for source in sources {
        let work = card(
            &format!("{source}\nfields.double = '{{{{ item.cost * 2 }}}}'"),
            "",
        );
        work.write("a.csv", "id,cost\nowl,1\nimp,1\n");
        work.write("imp.csv", "id,cost\nimp,1\n");
        let sets = "--set components.card.items.imp.cost=2 --set components.card.items[1].count=3";
        let list = work.run(&format!("list --json {sets}")).ok().json();
        let items = &list["components"][0]["items"];
        assert_eq!(
            items[0]["fields"],
            json!({ "cost": 1, "double": 2 }),
            "{source}"
        );
        assert_eq!(
            items[1]["fields"],
            json!({ "cost": 2, "double": 4 }),
            "{source}"
        );
        assert_eq!(items[1]["count"], 3, "{source}");
    }
}

#[test]
fn set_refuses_a_row_or_a_field_that_is_not_there() {
    let work = deck("a.csv", "id,cost\nimp,1\n", "");
    for (key, meant) in [("imps.cost", "`imp`?"), ("imp.cots", "`cost`?")] {
        let run = work.run(&format!("check --set components.card.items.{key}=2"));
        assert_eq!(run.status, 1);
        assert!(run.stderr.contains(meant), "{}", run.complaints());
    }
}
