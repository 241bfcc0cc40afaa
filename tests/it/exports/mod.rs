//! The exports for vendors, cutters and virtual tables, judged by the files that they write.

mod bleed;
mod cricut;
mod names;
mod png;
mod presets;
mod punchboards;
mod screentop;
mod shop;
mod tts;

use image::RgbaImage;

use crate::support::{WorkFolder, svg};

/// Two red poker cards and a green one, with blue backs. The art stops at the cut.
fn cards() -> WorkFolder {
    let tables = r##"
[components.card]
size = "poker"
template = "front.svg"
back = "back.svg"
items = [{ id = "red", count = 2, colour = "#c22" }, { id = "green", colour = "#2a4" }]
"##;
    let front = r#"<rect width="63.5" height="88.9" fill="{{ item.colour }}"/>
        <circle cx="16" cy="16" r="8" fill="white"/><text x="8" y="60" font-size="9">{{ item.id }}</text>"#;
    let back = r##"<rect width="63.5" height="88.9" fill="#24b"/>"##;
    WorkFolder::game(
        tables,
        &[
            ("front.svg", &svg(63.5, 88.9, front)),
            ("back.svg", &svg(63.5, 88.9, back)),
        ],
    )
}

/// One piece, called `piece`, with these keys and this art on a viewBox of 20 by 20.
fn piece(keys: &str, art: &str) -> WorkFolder {
    let tables = format!("[components.piece]\ntemplate = \"piece.svg\"\n{keys}\n");
    WorkFolder::game(&tables, &[("piece.svg", &svg(20.0, 20.0, art))])
}

/// Exports into `out`, and gives the codes of the warnings.
#[track_caller]
fn export(work: &WorkFolder, args: &str) -> Vec<String> {
    work.run(&format!("export --out out --json {args}"))
        .ok()
        .codes()
}

fn picture(work: &WorkFolder, name: &str) -> RgbaImage {
    image::load_from_memory(&work.read(name))
        .unwrap()
        .into_rgba8()
}

/// The channel that is strongest in a colour, or `w` for white.
fn hue(colour: &[u8]) -> char {
    let lead = |at: usize| {
        (0..3).all(|other| other == at || i32::from(colour[at]) > i32::from(colour[other]) + 30)
    };
    let plain = if colour[..3].iter().all(|channel| *channel > 240) {
        'w'
    } else {
        '?'
    };
    (0..3)
        .find(|at| lead(*at))
        .map_or(plain, |at| ['r', 'g', 'b'][at])
}

#[test]
fn the_same_game_gives_the_same_bytes_and_may_replace_them() {
    let work = cards();
    for to in [
        "shop --preset drivethrucards",
        "png --dpi 50",
        "tts --dpi 50",
    ] {
        let files = || {
            let report = work
                .run(&format!("export --out out --json --to {to}"))
                .ok()
                .json();
            report["files"]
                .as_array()
                .unwrap()
                .iter()
                .map(|file| work.read(file.as_str().unwrap()))
                .collect::<Vec<_>>()
        };
        let first = files();
        assert!(first.len() > 1 && first == files(), "{to}");
    }
}

#[test]
fn a_partial_export_keeps_other_faces_but_no_sheet_of_the_earlier_kit() {
    let work = cards();
    work.edit("game.toml", "count = 2", "count = 12");
    let kept = || {
        ["card/red-front", "sheets/3", "sheets/5"]
            .map(|name| work.path(format!("out/svg/{name}.svg")).exists())
    };
    export(&work, "--to svg");
    assert_eq!(kept(), [true; 3]);
    export(&work, "--to svg --only card/green");
    assert_eq!(kept(), [true, true, false]);
}

#[test]
fn a_game_with_an_error_is_not_exported() {
    let work = cards();
    work.edit("game.toml", "size =", "total = 9\nsize =");
    for to in ["shop", "png", "tts"] {
        let run = work.run(&format!("export --out out --json --to {to}"));
        assert_eq!((run.status, run.codes()), (1, vec!["count".into()]));
        assert!(!work.path("out").exists());
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let work = cards();
    let cases = [
        ("svg --dpi 300", "--dpi does nothing"),
        ("cut --preset factory", "--preset does nothing"),
        ("png --icc game.toml", "--icc does nothing"),
        ("png --paper a3", "--paper does nothing"),
        ("shop --sides fold", "--sides does nothing"),
        (
            "shop --base-url https://example.com",
            "--base-url does nothing",
        ),
        ("shop --preset gamecrafter", "is for --to png"),
        ("png --preset factory", "is for --to shop"),
        ("shop --dpi 150", "at least 300"),
        ("shop --icc game.toml", "no ICC profile"),
        ("png --dpi 0", "--dpi"),
        ("tts --base-url pictures", "address of a folder"),
    ];
    for (args, message) in cases {
        let run = work.run(&format!("export --to {args}"));
        assert!(
            run.status == 2 && run.stderr.contains(message),
            "{args}: {run:?}"
        );
    }
}
