//! Tables, keywords and rich text, as they reach the written files.

mod tables;

use serde_json::json;

use crate::support::{self, WorkFolder, svg};

const GAME: &str = r#"languages = ["en", "de"]
rules = "rules.md"
[tables.factions]
data = "factions.csv"
[tables.keywords]
data = "keywords.csv"
[components.cards]
size = "60mm"
template = "card.svg"
data = "cards.csv"
"#;
const CARD: &str = r#"<rect width="60" height="10" fill="{{ lookup('factions', item.faction).colour }}"/>
<text x="5" y="18" font-size="3">{{ lookup(tables.factions, item.faction).name }}</text>
<text x="5" y="25" font-size="4" style="inline-size:50">{{ item.text | markdown }}</text>
<text x="5" y="55" font-size="3">No.{{ collector_number() }}</text>"#;

fn work() -> WorkFolder {
    let icon = svg(10.0, 10.0, r#"<rect width="10" height="10" fill="lime"/>"#);
    WorkFolder::game(
        GAME,
        &[
            ("card.svg", &svg(60.0, 60.0, CARD)),
            ("icons/eye.svg", &icon),
            ("rules.md", "## Words\n\n{{ glossary() }}\n"),
            (
                "factions.csv",
                "name,name.de,colour,count\nMoss,Moos,black,many\nAsh,Asche,blue,few\n",
            ),
            (
                "keywords.csv",
                "name,name.de,reminder,reminder.de,colour,icon\n\
                 Scry {n},Spähen {n},Peek at {n}.,Sieh {n} an.,red,eye\n\
                 Guard,Wache,Blocks 2*3 or <b>4</b>.,Blockt.,,\n",
            ),
            (
                "cards.csv",
                "id,faction,text,text.de,count\n\
                 seer,Moss,Scry 2,Spähen 2,2\n\
                 cut,Ash,Gone,Weg,0\n\
                 imp,Ash,Draw,Zieh,1\n",
            ),
        ],
    )
}

/// The text of a written PDF, without its white space.
fn text_of(work: &WorkFolder, name: &str) -> String {
    work.pdf(name).all_text().split_whitespace().collect()
}

fn has_colour(picture: &support::Picture, colour: [u8; 3]) -> bool {
    picture.extent(|found| found == colour).is_some()
}

#[test]
fn a_keyword_prints_with_its_colour_icon_and_reminder_in_each_language() {
    let work = work();
    let (pdf, placements) = work.build("--deny-warnings");
    let card = |item: &str| {
        let placement = placements.iter().find(|at| at["item"] == item).unwrap();
        pdf.render(support::page(placement), 10.0).cut(placement)
    };
    for colour in [[255, 0, 0], [0, 255, 0]] {
        assert!(has_colour(&card("seer"), colour));
        assert!(!has_colour(&card("imp"), colour));
    }
    assert_eq!(card("imp").at(30.0, 5.0), [0, 0, 255]);
    assert!(text_of(&work, "out/kit.pdf").contains("MossScry2(Peekat2.)"));

    work.build("--deny-warnings --lang de");
    assert!(text_of(&work, "out/kit.pdf").contains("MoosSpähen2(Sieh2an.)"));
}

#[test]
fn the_glossary_is_sorted_in_the_chosen_language() {
    let work = work();
    work.build("--deny-warnings");
    let rules = text_of(&work, "out/rules.pdf");
    assert!(
        rules.contains("Guard–Blocks2*3or4.ScryN–PeekatN."),
        "{rules}"
    );
    let page = work.pdf("out/rules.pdf").render(1, 4.0);
    assert!(has_colour(&page, [0, 255, 0]));

    work.build("--deny-warnings --lang de");
    assert!(text_of(&work, "out/rules.pdf").contains("SpähenN–SiehNan.Wache–Blockt."));
}

#[test]
fn a_changed_keyword_changes_only_the_cards_that_use_it() {
    let (old, new) = (work(), work());
    new.edit("keywords.csv", "Peek at", "Look at");
    let old = old.path("game.toml");
    let diff = new.run_args(&["diff", old.to_str().unwrap(), ".", "--json"]);
    assert_eq!(
        diff.ok().json()["changes"],
        json!([{
            "kind": "changed", "component": "cards", "item": "seer", "fields": [], "art": ["front"]
        }])
    );
    new.edit("keywords.csv", "Guard,Wache", "Ward,Wache");
    let diff = new.run_args(&["diff", old.to_str().unwrap(), "."]).ok();
    assert_eq!(
        diff.stdout.lines().take(4).collect::<Vec<_>>(),
        [
            r#"~ tables.keywords/Scry {n}: reminder "Peek at {n}." → "Look at {n}.""#,
            "+ tables.keywords/Ward: added",
            "- tables.keywords/Guard: removed",
            "~ cards/seer: front art changed",
        ]
    );
}

#[test]
fn collector_numbers_count_printed_designs_copies_or_groups() {
    for (options, expected) in [
        ("", ["1/2", "2/2"]),
        ("digits=3", ["001/002", "002/002"]),
        ("copies=true", ["2/3", "3/3"]),
        ("by='faction', copies=true", ["2/2", "1/1"]),
    ] {
        let work = work();
        work.edit("card.svg", "number()", &format!("number({options})"));
        work.build("");
        let text = text_of(&work, "out/kit.pdf");
        for (before, number) in ["(Peekat2.)", "Draw"].into_iter().zip(expected) {
            assert!(text.contains(&format!("{before}No.{number}")), "{text}");
        }
    }
}

#[test]
fn tags_and_arithmetic_in_a_cell_print_rightly() {
    let work = work();
    let cell = "2*3 or 4*5<br><i>a</i> <font color=red>HH</font> <sup>1</sup> 1<2";
    work.edit("cards.csv", "Draw", cell);
    work.edit("keywords.csv", "red", "");
    work.write("rules.md", "{{ items('cards')[2].text | markdown }}");
    let (pdf, placements) = work.build("--deny-warnings");
    for name in ["out/kit.pdf", "out/rules.pdf"] {
        assert!(text_of(&work, name).contains("2*3or4*5aHH11<2"), "{name}");
    }
    let placement = placements.iter().find(|at| at["item"] == "imp").unwrap();
    let card = pdf.render(support::page(placement), 10.0).cut(placement);
    let [left, top, ..] = card.extent(|found| found == [255, 0, 0]).unwrap();
    assert!(left < 12.0 && top > 25.0, "not on the second line");
}
