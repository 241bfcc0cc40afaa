//! Presets as files that users copy and change.

use super::{cards, export, picture, piece};

#[test]
fn a_copy_of_a_preset_can_be_changed() {
    let work = cards();
    assert_eq!(work.run("presets").ok().stdout.lines().count(), 5);
    let copy = work
        .run("presets gamecrafter")
        .ok()
        .stdout
        .replace("dpi = 300", "dpi = 40");
    work.write(
        "mine.toml",
        format!("{copy}\n[component_bleed]\ncard = '0.5in'\ncrad = '1mm'"),
    );
    assert!(export(&work, "--to png --preset mine.toml").contains(&"unknown-key".into()));
    assert_eq!(
        picture(&work, "out/png/card/red-front.png").dimensions(),
        (140, 180)
    );
}

#[test]
fn a_faulty_preset_is_refused_with_its_line() {
    let work = cards();
    let factory = work.run("presets factory").ok().stdout;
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
        work.write("mine.toml", factory.replace(from, to));
        let line = factory
            .lines()
            .position(|line| line.contains(from))
            .unwrap()
            + 1;
        let run = work.run("export --to shop --preset mine.toml");
        let has_line = [format!("line {line},"), format!("mine.toml:{line}:")]
            .iter()
            .any(|at| run.stderr.contains(at));
        assert!(
            run.status == 2 && has_line && run.stderr.contains(message),
            "{to}: {run:?}"
        );
    }
    assert!(
        work.run("export --to shop --preset factroy")
            .stderr
            .contains("did you mean `factory`?")
    );
}

#[test]
fn a_size_that_the_vendor_lacks_is_a_warning_that_names_the_nearest() {
    let found = |size: &str| {
        let work = piece(&format!("size = '{size}'"), "");
        let all = work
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
    let work = piece(
        "size = '20mm'",
        r#"<text x="2.3" y="10" font-size="4">H</text>"#,
    );
    assert!(export(&work, "--to png --dpi 20").is_empty());
    assert_eq!(export(&work, "--to shop"), ["safe-area"]);
}

#[test]
fn a_stated_size_in_pixels_is_exact_and_does_not_scale_the_art() {
    let art = r#"<rect x="-9" y="-9" width="99" height="99" fill="blue"/>
        <rect width="20" height="20" fill="red"/>"#;
    let cases = [
        ("63x88mm", "gamecrafter", (825, 1125), 744),
        ("63x88mm", "makeplayingcards", (816, 1110), 744),
        ("88x63mm", "makeplayingcards", (816, 1110), 744),
        ("63x88mm", "makeplayingcards --dpi 150", (408, 555), 372),
    ];
    for (size, preset, pixels, trim_width) in cases {
        let work = piece(&format!("size = '{size}'"), art);
        let [w, h] = [&size[..2], &size[3..5]];
        work.edit("piece.svg", "0 0 20 20", &format!("0 0 {w} {h}"));
        let trim = format!(r#"width="{w}" height="{h}""#);
        work.edit("piece.svg", r#"width="20" height="20""#, &trim);
        work.edit(
            "piece.svg",
            r#"width="99" height="99""#,
            r#"width="200" height="200""#,
        );
        assert_eq!(
            export(&work, &format!("--to png --preset {preset}")),
            [""; 0]
        );
        let png = picture(&work, "out/png/piece/piece-front.png");
        assert_eq!(png.dimensions(), pixels, "{size} {preset}");
        let red = (0..pixels.0).filter(|x| png[(*x, 200)][0] > 127).count();
        assert!(red.abs_diff(trim_width) <= 1, "{size} {preset}: {red}");
    }
}

#[test]
fn pixels_that_cannot_be_the_size_are_refused_with_their_line() {
    let work = piece("size = '20mm'\nshape = 'circle'", "");
    let export_with = |offer: &str| {
        let head = "format = 1\nname = 'V'\nbleed = '3mm'\ndpi = 600\n[circles]";
        work.write(
            "mine.toml",
            format!("{head}\nchit-large = '30mm'\nchit = {offer}"),
        );
        work.run("export --to png --preset mine.toml --out out")
    };
    export_with("{ size = '20mm', pixels = [615, 615], at_dpi = 600 }").ok();
    assert_eq!(
        picture(&work, "out/png/piece/piece-front.png").dimensions(),
        (615, 615)
    );
    for (offer, line, message) in [
        (
            "{ size = '20mm', pixels = [615, 615] }",
            "mine.toml:7:",
            "`at_dpi`",
        ),
        (
            "{ size = '20mm', pixels = [0, 307] }",
            "mine.toml:7:",
            "is not 20 x 20 mm",
        ),
        (
            "{ size = '20mm', pixel = [307, 307] }",
            "line 7,",
            "unknown field",
        ),
        ("{ size = '20', pixels = [307, 307] }", "line 7,", "no unit"),
    ] {
        let run = export_with(offer);
        assert!(
            run.status == 2 && run.stderr.contains(line) && run.stderr.contains(message),
            "{run:?}"
        );
    }
}
