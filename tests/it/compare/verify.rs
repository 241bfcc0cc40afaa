//! A kit against a game that has moved on, and files that are no kit.

use super::built;

#[test]
fn what_is_missing_extra_or_changed_is_named() {
    let desk = built("");
    for (file, from, to, said) in [
        (
            "game.toml",
            "count = 10",
            "count = 12",
            "tiles/cross: 2 missing: the PDF holds 10, and the game has 12",
        ),
        (
            "game.toml",
            "count = 10",
            "count = 9",
            "tiles/cross: 1 extra",
        ),
        (
            "game.toml",
            "count = 2",
            "count = 0",
            "tiles/tee: extra in the PDF",
        ),
        (
            "game.toml",
            "'40mm'",
            "'40mm'\nbleed = '1mm'",
            "bleed 0 mm → 1 mm",
        ),
        (
            "game.toml",
            "'40mm'",
            "'40mm'\nshape = 'circle'",
            "shape changed",
        ),
        (
            "cards.csv",
            "Birch",
            "Alder,9,1,z\nBirch",
            "cards/2: missing from the PDF",
        ),
        (
            "cards.csv",
            "Birch,2",
            "Birch,7",
            "cards/2: changed since the PDF was built: front art, field `cost`",
        ),
        (
            "back.svg",
            "red",
            "blue",
            "cards/1, cards/2, cards/3: changed since the PDF was built: back art",
        ),
    ] {
        let before = desk.text(file);
        desk.edit(file, from, to);
        let run = desk.run("verify . old/kit.pdf --json");
        assert!(run.complaints().contains(said), "{said}: {run:?}");
        assert_eq!(
            run.codes().iter().filter(|code| *code == "stale").count(),
            1,
            "{run:?}"
        );
        desk.write(file, before);
    }
    desk.write(
        "cards.csv",
        "title,cost,count,note\nCedar,3,1,unprinted\nAsh,1,2,a\nBirch,2,1,b\n",
    );
    desk.run("verify . old/kit.pdf --deny-warnings").ok();
}

#[test]
fn a_kit_knows_its_settings() {
    let desk = built("--paper letter --sides fronts --ink low --set components.tiles.size=45mm");
    desk.edit("back.svg", "red", "blue");
    assert!(
        desk.run("verify . old/kit.pdf")
            .ok()
            .stdout
            .contains("Letter")
    );
    let other = desk.run("verify . old/kit.pdf --json --set components.tiles.size=40mm");
    assert!(other.complaints().contains("size 45 × 45 mm → 40 × 40 mm"));
}

#[test]
fn a_part_of_a_kit_is_judged_as_that_part_with_a_warning() {
    let desk = built("--only tiles/tee");
    desk.edit("game.toml", "count = 10", "count = 12");
    assert!(
        desk.run("verify . old/kit.pdf")
            .ok()
            .stderr
            .contains("--only tiles/tee")
    );
    assert_eq!(desk.run("verify . old/kit.pdf --deny-warnings").status, 1);
    desk.edit("game.toml", "'tee'", "'fork'");
    assert!(
        desk.run("verify . old/kit.pdf --json")
            .complaints()
            .contains("tiles/tee: extra")
    );
}

#[test]
fn a_file_that_is_no_kit_gets_a_clear_message() {
    let desk = built("");
    let (kit, manifest) = (desk.read("old/kit.pdf"), desk.text("old/manifest.json"));
    desk.run("calibrate --out .").ok();
    desk.write("half.pdf", &kit[..kit.len() / 2]);
    desk.write("hollow.pdf", "%PDF-1.7\n%%EOF\n");
    desk.write("empty.pdf", "");
    desk.write("half.json", manifest.split_once("\"items\"").unwrap().0);
    desk.write("other.json", "{}");
    desk.write(
        "newer.json",
        manifest.replacen("\"format\": 2", "\"format\": 3", 1),
    );

    let mut locked = desk.pdf("old/kit.pdf").document;
    let lock = lopdf::EncryptionVersion::V2 {
        document: &locked,
        owner_password: "owner",
        user_password: "user",
        key_length: 128,
        permissions: lopdf::Permissions::all(),
    };
    let lock = lopdf::EncryptionState::try_from(lock).unwrap();
    locked.encrypt(&lock).unwrap();
    locked.save(desk.path("locked.pdf")).unwrap();

    let mut newer = desk.pdf("old/kit.pdf").document;
    let record = newer
        .get_dictionary(newer.get_pages()[&1])
        .unwrap()
        .get(b"PBkit")
        .unwrap()
        .as_reference();
    let record = newer
        .get_object_mut(record.unwrap())
        .unwrap()
        .as_stream_mut()
        .unwrap();
    record.set_plain_content(b"{\"format\":3}\n".into());
    newer.save(desk.path("newer.pdf")).unwrap();

    for (file, said) in [
        ("calibration.pdf", "not a Punchboard kit"),
        ("other.json", "not a Punchboard kit"),
        ("half.pdf", "truncated"),
        ("half.json", "truncated"),
        ("hollow.pdf", "damaged"),
        ("empty.pdf", "neither a PDF nor a manifest"),
        ("absent.pdf", "cannot be read"),
        ("locked.pdf", "encrypted"),
        ("newer.pdf", "newer Punchboard"),
        ("newer.json", "newer Punchboard"),
    ] {
        for command in ["verify .", "diff ."] {
            let run = desk.run(&format!("{command} {file} --json"));
            assert!(run.complaints().contains(said), "{command} {file}: {run:?}");
        }
    }
    assert!(
        desk.run("build --changed-since half.pdf --json")
            .complaints()
            .contains("truncated")
    );
    assert_eq!(desk.run("verify . old/manifest.json").status, 2);
    desk.write(
        "other.toml",
        "format = 1\n[game]\nid = 'other'\ntitle = 'O'\n[components.x]\nsize = '40mm'\ntemplate = 'tile.svg'",
    );
    for command in ["verify other.toml", "build other.toml --changed-since"] {
        assert!(
            desk.run(&format!("{command} old/kit.pdf --json"))
                .complaints()
                .contains("not of `other`")
        );
    }
}
