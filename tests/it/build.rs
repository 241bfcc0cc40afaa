//! What `build` promises about the files that it writes.

use crate::support::{WorkFolder, svg};

/// A deck with a back and a rulebook, whose items are these lines of TOML.
fn deck(items: &str) -> WorkFolder {
    let front = r#"<circle cx="31.25" cy="50" r="20"/><text x="6" y="12" font-size="5">{{ item.n }}</text>"#;
    let tables = format!(
        "rules = 'rules.md'\n[components.card]\nsize = 'poker'\ntemplate = 'f.svg'\nback = 'b.svg'\n{items}"
    );
    WorkFolder::game(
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
fn listing(work: &WorkFolder) -> Vec<String> {
    let names = std::fs::read_dir(work.path("out"))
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
    let work = deck(MANY);
    let [one, five] = ["1", "5"].map(|threads| {
        let run = work
            .command()
            .args(["build", "--out", "out"])
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap();
        assert!(run.status.success());
        FILES.map(|name| work.read(name))
    });
    assert!(one == five);
}

#[test]
fn a_failed_build_leaves_the_last_kit_and_nothing_else() {
    let work = deck("total = 3\neach = { n = [1, 2, 3] }");
    work.build("");
    let good = FILES.map(|name| work.read(name));
    for (file, from, to) in [
        ("game.toml", "total = 3", "total = 4"),
        ("f.svg", "\"12\"", "\"1\""),
        ("rules.md", "Play", "{{ no }}"),
    ] {
        work.edit(file, from, to);
        assert_eq!(work.run("build --out out").status, 1);
        assert_eq!(work.run("build --out new/out").status, 1);
        assert!(good == FILES.map(|name| work.read(name)));
        assert_eq!(listing(&work), FILES);
        assert!(!work.path("new").exists());
        work.edit(file, to, from);
    }
}

#[test]
fn an_outdated_rulebook_goes_but_a_strangers_file_stays() {
    let work = deck("each = { n = [1] }");
    work.build("");
    work.edit("game.toml", "rules = 'rules.md'", "");
    work.build("");
    assert_eq!(listing(&work), FILES[..2]);
    work.write("out/kit.pdf", "mine");
    assert_eq!(work.run("build --out out --json").codes(), ["write"]);
    assert_eq!(work.text("out/kit.pdf"), "mine");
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
    let work = deck("each = { n = [1] }");
    for flags in [
        "--paper b9",
        "--lang xx",
        "--only cart",
        "--set nothing",
        "--margin 200mm",
        "--no-such-flag",
    ] {
        let run = work.run(&format!("build {flags}"));
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{flags}");
    }
    work.run("check").ok();
    assert!(!work.path("output").exists());
    work.run("build").ok();
    assert!(work.path("output/test/kit.pdf").exists());
}

#[test]
fn the_library_builds_what_the_program_builds() {
    let work = deck("each = { n = [1] }");
    work.build("--set components.card.count=2");
    let report = punchboard::Project::new(work.path(""))
        .set("components.card.count", "2")
        .build(work.path("lib"))
        .unwrap();
    assert!(report.is_ok() && report.files().len() == 3);
    assert!(work.read("lib/kit.pdf") == work.read("out/kit.pdf"));
}
