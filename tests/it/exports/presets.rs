//! Presets as files that users copy and change.

use super::{cards, export, picture, piece};

#[test]
fn a_copy_of_a_preset_can_be_changed() {
    let desk = cards();
    assert_eq!(desk.run("presets").ok().stdout.lines().count(), 4);
    let copy = desk
        .run("presets gamecrafter")
        .ok()
        .stdout
        .replace("dpi = 300", "dpi = 40");
    desk.write(
        "mine.toml",
        format!("{copy}\n[component_bleed]\ncard = '0.5in'\ncrad = '1mm'"),
    );
    assert!(export(&desk, "--to png --preset mine.toml").contains(&"unknown-key".into()));
    assert_eq!(
        picture(&desk, "out/png/card/red-front.png").dimensions(),
        (140, 180)
    );
}

#[test]
fn a_faulty_preset_is_refused_with_its_line() {
    let desk = cards();
    let factory = desk.run("presets factory").ok().stdout;
    let cases = [
        ("bleed = \"3mm\"", "bleed = \"3\"", "no unit"),
        ("bleed = \"3mm\"", "bleed = \"-3mm\"", "from 0 mm"),
        ("safe =", "save =", "unknown field"),
        ("format = 1", "format = 2", "`format`"),
        ("ink_limit = 300", "ink_limit = 3", "from 150 to 400"),
        (
            "overprint_black = true",
            "rich_black = [90, 90, 90, 100]",
            "300 in all",
        ),
        ("\"Die\"", "\"Black\"", "process ink"),
    ];
    for (from, to, message) in cases {
        desk.write("mine.toml", factory.replace(from, to));
        let line = factory
            .lines()
            .position(|line| line.contains(from))
            .unwrap()
            + 1;
        let run = desk.run("export --to shop --preset mine.toml");
        let has_line = [format!("line {line},"), format!("mine.toml:{line}:")]
            .iter()
            .any(|at| run.stderr.contains(at));
        assert!(
            run.status == 2 && has_line && run.stderr.contains(message),
            "{to}: {run:?}"
        );
    }
    assert!(
        desk.run("export --to shop --preset factroy")
            .stderr
            .contains("did you mean `factory`?")
    );
}

#[test]
fn a_size_that_the_vendor_lacks_is_a_warning_that_names_the_nearest() {
    let found = |size: &str| {
        let desk = piece(&format!("size = '{size}'"), "");
        let all = desk
            .run("export --to png --preset makeplayingcards --dpi 10 --json")
            .ok()
            .diagnostics();
        all.into_iter()
            .find(|warning| warning["code"] == "vendor-size")
    };
    let warning = found("70x120mm").unwrap();
    assert_eq!(warning["line"], 5);
    assert!(
        warning["message"]
            .as_str()
            .unwrap()
            .contains("the nearest are tarot (69.85 x 120.65 mm), ")
    );
    assert_eq!(found("63.5x88.9mm"), None);
}

#[test]
fn text_is_held_to_the_vendors_safe_margin() {
    let desk = piece(
        "size = '20mm'",
        r#"<text x="2.3" y="10" font-size="4">H</text>"#,
    );
    assert!(export(&desk, "--to png --dpi 20").is_empty());
    assert_eq!(export(&desk, "--to shop"), ["safe-area"]);
}
