//! `new --look`.

use punchboard_engine::starter::Look;
use serde_json::Value;

use crate::support::WorkFolder;

const LOOKS: [&str; 6] = [
    "storybook",
    "trading",
    "event",
    "playing",
    "tile",
    "counter",
];
/// The looks that take a spreadsheet, each with its own.
const SAMPLES: [(&str, &str); 4] = [
    ("trading", "cards.csv"),
    ("event", "cards.csv"),
    ("tile", "tiles.csv"),
    ("counter", "counters.csv"),
];

/// Makes the game `deck` of a sheet, and gives the notes and the kit's text.
#[track_caller]
fn build_sheet(work: &WorkFolder, look: &str, sheet: &str) -> (String, String) {
    work.write("mine.csv", sheet);
    let made = work.run(&format!("new deck --from mine.csv --look {look} --json"));
    let notes = made.ok().json()["notes"].to_string();
    work.run("build deck --deny-warnings").ok();
    (notes, work.pdf("output/deck/kit.pdf").all_text())
}

fn changes(work: &WorkFolder, old: &str, new: &str) -> Vec<Value> {
    let answer = work.run(&format!("diff {old} {new} --json")).json();
    answer["changes"].as_array().unwrap().clone()
}

#[test]
fn each_look_is_described_in_three_languages() {
    let list = include_bytes!("../../../templates/looks/looks.toml");
    let bundle = punchboard_base::files::Bundle {
        pdf_reader: punchboard_pdf_pages::read,
        hyphenator: &punchboard_base::hyphenator::Patterns,
        fonts: Vec::new(),
        templates: [("looks/looks.toml", list.to_vec())].into_iter().collect(),
        press_profile: Vec::new().into(),
    };
    let looks = Look::all(&bundle);
    assert_eq!(looks.iter().map(Look::name).collect::<Vec<_>>(), LOOKS);
    let help = WorkFolder::empty().run("new --help").ok().stdout;
    for look in &looks {
        let [en, es, fr, other] = ["en", "es", "fr-CA", "de"].map(|code| look.description(code));
        assert!(en != es && en != fr && en == other, "{en}");
        assert!(help.contains(&en[..20]), "{help}");
        let has_sample = SAMPLES.iter().any(|(name, _)| *name == look.name());
        assert_eq!(look.takes_sheet(), has_sample);
    }
}

#[test]
fn each_look_builds_without_a_warning_from_drawings_with_no_jinja() {
    let mut bytes = 0;
    for look in LOOKS {
        let work = WorkFolder::empty();
        let made = work.run(&format!("new salt-roads --look {look} --json"));
        for file in made.ok().json()["files"].as_array().unwrap() {
            let file = file.as_str().unwrap();
            if file.ends_with(".svg") {
                let text = work.text(file);
                assert!(
                    !text.contains("{{") && !text.contains("{%"),
                    "{look}: {file}"
                );
                bytes += text.len();
            }
        }
        work.run("build salt-roads --deny-warnings").ok();
        let text = work.pdf("output/salt-roads/kit.pdf").all_text();
        assert!(text.contains("Salt roads"), "{look}");
    }
    assert!(bytes < 400_000, "a browser downloads {bytes} bytes of art");
}

#[test]
fn a_looks_own_sheet_gives_its_own_pieces() {
    for (look, sample) in SAMPLES {
        let work = WorkFolder::empty();
        work.run(&format!("new a/game --look {look}")).ok();
        let made = work.run(&format!("new b/game --look {look} --from a/game/{sample}"));
        assert_eq!(made.ok().stderr, "", "{look}");
        let colours = |game: &str| {
            let text = work.text(&format!("{game}/game.toml"));
            text.split_once("[vars.colours]").unwrap().1.to_owned()
        };
        work.edit("b/game/game.toml", &colours("b/game"), &colours("a/game"));
        assert_eq!(changes(&work, "a/game", "b/game"), [""; 0], "{look}");
    }
}

#[test]
fn inserting_a_row_changes_one_piece() {
    let rows = "Axe,1\nBow,2\nCap,3\nDie,4\nEgg,5\n";
    for (look, _) in SAMPLES {
        let work = WorkFolder::empty();
        build_sheet(&work, look, &format!("name,cost\n{rows}"));
        work.write("deck/mine.csv", format!("name,cost\nNet,6\n{rows}"));
        let changes = changes(&work, "output/deck/kit.pdf", "deck");
        assert_eq!(changes.len(), 1, "{look}: {changes:?}");
        assert_eq!(changes[0]["kind"], "added");
    }
}

#[test]
fn each_column_is_printed_or_named() {
    let sheet = "Nom,Faction,Mana,Hit,Hull,Range,Crew,Effect,Source,Lore,Colour\n\
                 Kraken,Deep,91,92,93,94,95,Sinks ships,Legends,Rarely seen,teal\n";
    let cells = [
        ("nom", "Kraken"),
        ("mana", "91"),
        ("hit", "92"),
        ("hull", "93"),
        ("range", "94"),
        ("crew", "95"),
        ("effect", "Sinks ships"),
        ("source", "Legends"),
        ("lore", "Rarely seen"),
        ("colour", "teal"),
    ];
    for (look, _) in SAMPLES {
        let (notes, text) = build_sheet(&WorkFolder::empty(), look, sheet);
        for (column, cell) in cells {
            let is_named = notes.contains(&format!("`{column}`"));
            assert_ne!(text.contains(cell), is_named, "{look}: {column}: {notes}");
        }
    }
}

#[test]
fn awkward_sheets_build_in_every_look() {
    let sheets = [
        "Army,ID,Strength\nRed,7,4\nBlue,7,3\n",
        "cost\n0\n",
        "title,name,text\nIt's <b>,{{ x }},\n,,Only words\n",
        "name,type,it's,a&b\n1066,3,x y,z z\n",
    ];
    for (look, _) in SAMPLES {
        for sheet in sheets {
            build_sheet(&WorkFolder::empty(), look, sheet);
        }
    }
}

#[test]
fn the_longest_values_that_a_look_takes_are_readable() {
    let list: toml::Table = include_str!("../../../templates/looks/looks.toml")
        .parse()
        .unwrap();
    let words = |letters: &toml::Value| {
        let letters = letters.as_integer().unwrap() as usize;
        "Draw a card, then discard another. ".repeat(40)[..letters].to_owned()
    };
    for look in list["look"].as_array().unwrap() {
        let Some(room) = look.get("sheet") else {
            continue;
        };
        let longest = &room["longest"];
        let digits = |part| "8".repeat(longest[part].as_integer().unwrap() as usize);
        let mut columns = vec![
            ("name".to_owned(), words(&longest["title"])),
            ("type".to_owned(), words(&longest["kind"])),
            ("cost".to_owned(), digits("badge")),
        ];
        let stats = 0..room["stats"].as_integer().unwrap();
        columns.extend(stats.map(|number| (format!("skill {number}"), digits("stat"))));
        // The longer texts make the cards larger.
        let lengths = match room.get("text") {
            Some(_) => vec![150, 300, 450, 600],
            None => vec![0],
        };
        for letters in lengths {
            let (names, cells): (Vec<_>, Vec<_>) = columns.iter().cloned().unzip();
            let (names, cells) = (names.join(","), cells.join("\",\""));
            let sheet = format!("{names},text\n\"{cells}\",\"{}\"\n", words(&letters.into()));
            let (notes, _) =
                build_sheet(&WorkFolder::empty(), look["name"].as_str().unwrap(), &sheet);
            assert!(!notes.contains("Not printed"), "{notes}");
        }
    }
}

#[test]
fn a_cost_of_zero_is_printed_and_an_empty_one_is_not() {
    for (look, _) in SAMPLES {
        let work = WorkFolder::empty();
        build_sheet(&work, look, "id,name,cost\nfree,Axe,0\n");
        work.write("deck/mine.csv", "id,name,cost\nfree,Axe,\n");
        let changes = changes(&work, "output/deck/kit.pdf", "deck");
        assert_eq!(changes[0]["art"][0], "front", "{look}");
    }
}

#[test]
fn a_look_that_cannot_be_used_is_refused_with_a_reason() {
    let work = WorkFolder::empty();
    work.write("a.csv", "name\nAxe\n");
    work.write("b.csv", "name,art\nAxe,back.svg\n");
    work.write("back.svg", "<svg/>");
    for (flags, reason) in [
        ("--look tradign", "trading"),
        ("--look tile --from tetrano", "its own art"),
        ("--look playing --from a.csv", "suits and ranks"),
        (
            "--look storybook --from a.csv",
            "trading, event, tile, counter",
        ),
        ("--from b.csv", "rename the picture"),
    ] {
        let run = work.run(&format!("new game {flags}"));
        assert_eq!(run.status, 2, "{flags}");
        assert!(run.stderr.contains(reason), "{run:?}");
        assert!(!work.path("game").exists());
    }
}

#[test]
fn any_folder_name_gives_a_game_that_builds() {
    let long = "The Very Long and Winding Chronicle of the Nine Lost Kingdoms";
    for look in LOOKS {
        for name in ["龍", "{{ a }} # b", long] {
            let work = WorkFolder::empty();
            work.run_args(&["new", name, "--look", look]).ok();
            work.run_args(&["check", name, "--deny-warnings"]).ok();
        }
    }
}
