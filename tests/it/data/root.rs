//! A game reads nothing outside its root.

use super::{CARD, card, problems};
use crate::support::{HEADER, WorkFolder, svg};

/// A game in the folder `game`, beside files that it may not read.
fn fenced(keys: &str, body: &str) -> WorkFolder {
    let work = WorkFolder::empty();
    let outside = work.path("secret").display().to_string().replace('\\', "/");
    let file = format!("{HEADER}{CARD}{keys}\n").replace("OUTSIDE", &outside);
    work.write("game/game.toml", file);
    work.write(
        "game/card.svg",
        svg(60.0, 60.0, &body.replace("OUTSIDE", &outside)),
    );
    work.write(
        "secret.svg",
        svg(60.0, 60.0, r#"<rect width="9" height="9"/>"#),
    );
    work.write("secret.csv", "name\nA\n");
    work
}

/// Each place where a game names a file, as keys and a template.
fn uses(path: &str) -> [(String, String); 4] {
    [
        (format!("back = '{path}.svg'"), String::new()),
        (format!("data = '{path}.csv'"), String::new()),
        (
            String::new(),
            format!("{{% include {:?} %}}", format!("{path}.svg")),
        ),
        (
            String::new(),
            format!(r#"<image href="{path}.svg" width="9" height="9"/>"#),
        ),
    ]
}

#[test]
fn no_path_leaves_the_root() {
    let paths = [
        "../secret",
        r"..\secret",
        "art/../../secret",
        "../absent",
        "OUTSIDE",
        "file://OUTSIDE",
        r"C:\secret",
    ];
    for path in paths
        .into_iter()
        .chain(["https://example.invalid/a", "//example.invalid/a"])
    {
        for (keys, body) in uses(path) {
            let run = fenced(&keys, &body).run("check game --json");
            assert_eq!(
                (run.status, run.codes()),
                (1, vec!["outside-root".into()]),
                "{keys}{body}"
            );
        }
    }
}

#[test]
fn a_wider_root_lets_a_game_reach_further() {
    for (keys, body) in uses("../secret") {
        fenced(&keys, &body).run("check game --root .").ok();
    }
}

#[cfg(unix)]
#[test]
fn no_link_leaves_the_root() {
    for (keys, body) in uses("link").into_iter().chain(uses("up/secret")) {
        let work = fenced(&keys, &body);
        for (link, target) in [
            ("link.svg", "../secret.svg"),
            ("link.csv", "../secret.csv"),
            ("up", ".."),
        ] {
            std::os::unix::fs::symlink(target, work.path("game").join(link)).unwrap();
        }
        assert_eq!(
            work.run("check game --json").codes(),
            ["outside-root"],
            "{keys}{body}"
        );
    }
}

#[test]
fn a_game_from_windows_is_read() {
    let work = WorkFolder::empty();
    let file = format!(
        "\u{feff}{HEADER}[components.card]\nsize = ['45 mm', '4,5cm']\ntemplate = 'Art\\Card.SVG'\n"
    );
    work.write("game.toml", file.replace('\n', "\r\n"));
    let template = format!(
        "\u{feff}{}",
        svg(
            45.0,
            45.0,
            r#"<text x="9" y="20" font-size="5">Épée</text>"#
        )
    );
    work.write(
        "art/card.svg",
        template
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    let (kit, placements) = work.build("--paper A4");
    assert_eq!(
        [&placements[0]["w_mm"], &placements[0]["h_mm"]],
        [45.0, 45.0]
    );
    assert!(kit.all_text().contains("Épée"));
}

#[test]
fn a_missing_file_is_named_with_its_near_miss() {
    let run = card("back = 'crad.svg'", "").run("check --json");
    assert_eq!(run.codes(), ["missing-file"]);
    assert_eq!(run.diagnostics()[0]["hint"], "did you mean `card.svg`?");

    let work = card("data = 'cards.csv'", "");
    work.write("cards.csv/inside", "");
    assert_eq!(problems(&work), ["error missing-file game.toml:8"]);
    assert_eq!(
        WorkFolder::empty().run("check nowhere --json").codes(),
        ["missing-file"]
    );
}

#[test]
fn no_id_steers_a_file_out_of_the_output_folder() {
    let work = super::deck("a.csv", "id\n../../../escaped\n", "");
    let run = work.run("export --to svg --out deep/out --json");
    let files = run.json()["files"].as_array().unwrap().clone();
    assert!(run.status == 1 || !files.is_empty());
    let out = || work.path("deep/out").canonicalize().unwrap();
    assert!(files.iter().all(|file| {
        work.path(file.as_str().unwrap())
            .canonicalize()
            .unwrap()
            .starts_with(out())
    }));
    assert!(!work.path("deep/escaped-front.svg").exists());
}
