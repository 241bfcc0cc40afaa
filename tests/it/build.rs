//! What `build` promises about the files that it writes.

use crate::support::{Desk, svg};

/// A deck with a back and a rulebook, whose items are these lines of TOML.
fn deck(items: &str) -> Desk {
    let front = r#"<circle cx="31.25" cy="50" r="20"/><text x="6" y="12" font-size="5">{{ item.n }}</text>"#;
    let tables = format!(
        "rules = 'rules.md'\n[components.card]\nsize = 'poker'\ntemplate = 'f.svg'\nback = 'b.svg'\n{items}"
    );
    Desk::game(
        &tables,
        &[
            ("f.svg", &svg(63.5, 88.9, front)),
            ("b.svg", &svg(63.5, 88.9, "")),
            ("rules.md", "# Rules\nPlay."),
        ],
    )
}

const MANY: &str = "each = { n = '{{ range(700) | list }}' }";
const FILES: [&str; 3] = ["out/kit.pdf", "out/manifest.json", "out/rules.pdf"];

/// What the output folder holds besides its record.
fn listing(desk: &Desk) -> Vec<String> {
    let names = std::fs::read_dir(desk.path("out"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names
        .filter(|name| name != ".punchboard.json")
        .map(|name| format!("out/{}", name.display()))
        .collect();
    names.sort();
    names
}

#[test]
fn the_bytes_are_the_same_whatever_the_number_of_threads() {
    let desk = deck(MANY);
    let [one, five] = ["1", "5"].map(|threads| {
        let run = desk
            .command()
            .args(["build", "--out", "out"])
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap();
        assert!(run.status.success());
        FILES.map(|name| desk.read(name))
    });
    assert!(one == five);
}

#[test]
fn a_failed_build_leaves_the_last_kit_and_nothing_else() {
    let desk = deck("total = 3\neach = { n = [1, 2, 3] }");
    desk.build("");
    let good = FILES.map(|name| desk.read(name));
    for (file, from, to) in [
        ("game.toml", "total = 3", "total = 4"),
        ("f.svg", "\"12\"", "\"1\""),
        ("rules.md", "Play", "{{ no }}"),
    ] {
        desk.edit(file, from, to);
        assert_eq!(desk.run("build --out out").status, 1);
        assert_eq!(desk.run("build --out new/out").status, 1);
        assert!(good == FILES.map(|name| desk.read(name)));
        assert_eq!(listing(&desk), FILES);
        assert!(!desk.path("new").exists());
        desk.edit(file, to, from);
    }
}

#[test]
fn an_outdated_rulebook_goes_but_a_strangers_file_stays() {
    let desk = deck("each = { n = [1] }");
    desk.build("");
    desk.edit("game.toml", "rules = 'rules.md'", "");
    desk.build("");
    assert_eq!(listing(&desk), FILES[..2]);
    desk.write("out/kit.pdf", "mine");
    assert_eq!(desk.run("build --out out --json").codes(), ["write"]);
    assert_eq!(desk.text("out/kit.pdf"), "mine");
}

#[test]
fn copies_of_a_card_are_one_drawing_and_each_font_is_one_subset() {
    let twins = format!("{MANY}\nfields = {{ n = 7 }}").replace("each = { n", "each = { row");
    for items in ["count = 700\neach = { n = [7] }", &twins] {
        let (pdf, placements) = deck(items).build("");
        assert_eq!(placements.len(), 1400);
        let streams = pdf
            .document
            .objects
            .values()
            .filter_map(|object| object.as_stream().ok()?.decompressed_content().ok());
        let circles: usize = streams
            .map(|content| {
                String::from_utf8_lossy(&content)
                    .matches("51.25 50 m")
                    .count()
            })
            .sum();
        assert_eq!(circles, 1);

        let fonts = pdf
            .document
            .objects
            .values()
            .filter_map(|object| object.as_dict().ok()?.get(b"FontName").ok());
        let mut names: Vec<_> = fonts
            .map(|name| name.as_name().unwrap()[7..].to_vec())
            .collect();
        let embedded = names.len();
        names.sort();
        names.dedup();
        assert!(embedded > 0 && embedded == names.len());
        assert!(pdf.bytes.len() < 200_000, "a whole font would be larger");
    }
}

#[test]
fn the_pdf_has_bookmarks_and_asks_not_to_be_scaled() {
    let (pdf, _) = deck("each = { n = [1] }").build("--sides short");
    let wishes = pdf
        .document
        .catalog()
        .unwrap()
        .get(b"ViewerPreferences")
        .unwrap()
        .as_dict()
        .unwrap();
    assert_eq!(
        wishes.get(b"PrintScaling").unwrap().as_name().unwrap(),
        b"None"
    );
    assert_eq!(
        wishes.get(b"Duplex").unwrap().as_name().unwrap(),
        b"DuplexFlipShortEdge"
    );
    assert!(
        pdf.document
            .get_toc()
            .unwrap()
            .toc
            .iter()
            .any(|entry| entry.title == "card" && entry.page == 3)
    );
}

#[test]
fn a_wrong_call_exits_with_2_and_check_writes_nothing() {
    let desk = deck("each = { n = [1] }");
    for flags in [
        "--paper b9",
        "--lang xx",
        "--only cart",
        "--set nothing",
        "--margin 200mm",
        "--no-such-flag",
    ] {
        let run = desk.run(&format!("build {flags}"));
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{flags}");
    }
    desk.run("check").ok();
    assert!(!desk.path("output").exists());
    desk.run("build").ok();
    assert!(desk.path("output/test/kit.pdf").exists());
}

#[test]
fn the_library_builds_what_the_program_builds() {
    let desk = deck("each = { n = [1] }");
    desk.build("--set components.card.count=2");
    let report = punchboard::Project::new(desk.path(""))
        .set("components.card.count", "2")
        .build(desk.path("lib"))
        .unwrap();
    assert!(report.is_ok() && report.files().len() == 3);
    assert!(desk.read("lib/kit.pdf") == desk.read("out/kit.pdf"));
}
