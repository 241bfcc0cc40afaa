//! A kit against a game that has moved on, and files that are no kit.

use super::built;

#[test]
fn what_is_missing_extra_or_changed_is_named() {
    let work = built("");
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
        let before = work.text(file);
        work.edit(file, from, to);
        let run = work.run("verify . old/kit.pdf --json");
        assert!(run.complaints().contains(said), "{said}: {run:?}");
        assert_eq!(
            run.codes().iter().filter(|code| *code == "stale").count(),
            1,
            "{run:?}"
        );
        work.write(file, before);
    }
    work.write(
        "cards.csv",
        "title,cost,count,note\nCedar,3,1,unprinted\nAsh,1,2,a\nBirch,2,1,b\n",
    );
    work.run("verify . old/kit.pdf --deny-warnings").ok();
}

#[test]
fn a_kit_knows_its_settings() {
    let work = built("--paper letter --sides fronts --ink low --set components.tiles.size=45mm");
    work.edit("back.svg", "red", "blue");
    assert!(
        work.run("verify . old/kit.pdf")
            .ok()
            .stdout
            .contains("Letter")
    );
    let other = work.run("verify . old/kit.pdf --json --set components.tiles.size=40mm");
    assert!(other.complaints().contains("size 45 × 45 mm → 40 × 40 mm"));
}

#[test]
fn a_part_of_a_kit_is_judged_as_that_part_with_a_warning() {
    let work = built("--only tiles/tee");
    work.edit("game.toml", "count = 10", "count = 12");
    assert!(
        work.run("verify . old/kit.pdf")
            .ok()
            .stderr
            .contains("--only tiles/tee")
    );
    assert_eq!(work.run("verify . old/kit.pdf --deny-warnings").status, 1);
    work.edit("game.toml", "'tee'", "'fork'");
    assert!(
        work.run("verify . old/kit.pdf --json")
            .complaints()
            .contains("tiles/tee: extra")
    );
}

#[test]
fn a_file_that_is_no_kit_gets_a_clear_message() {
    let work = built("");
    let (kit, manifest) = (work.read("old/kit.pdf"), work.text("old/manifest.json"));
    work.run("calibrate --out .").ok();
    work.write("half.pdf", &kit[..kit.len() / 2]);
    work.write("hollow.pdf", "%PDF-1.7\n%%EOF\n");
    work.write("empty.pdf", "");
    work.write("half.json", manifest.split_once("\"items\"").unwrap().0);
    work.write("other.json", "{}");
    work.write(
        "newer.json",
        manifest.replacen("\"format\": 2", "\"format\": 3", 1),
    );

    let mut locked = work.pdf("old/kit.pdf").document;
    let lock = lopdf::EncryptionVersion::V2 {
        document: &locked,
        owner_password: "owner",
        user_password: "user",
        key_length: 128,
        permissions: lopdf::Permissions::all(),
    };
    let lock = lopdf::EncryptionState::try_from(lock).unwrap();
    locked.encrypt(&lock).unwrap();
    locked.save(work.path("locked.pdf")).unwrap();

    let mut newer = work.pdf("old/kit.pdf").document;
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
    newer.save(work.path("newer.pdf")).unwrap();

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
            let run = work.run(&format!("{command} {file} --json"));
            assert!(run.complaints().contains(said), "{command} {file}: {run:?}");
        }
    }
    assert!(
        work.run("build --changed-since half.pdf --json")
            .complaints()
            .contains("truncated")
    );
    assert_eq!(work.run("verify . old/manifest.json").status, 2);
    work.write(
        "other.toml",
        "format = 1\n[game]\nid = 'other'\ntitle = 'O'\n[components.x]\nsize = '40mm'\ntemplate = 'tile.svg'",
    );
    for command in ["verify other.toml", "build other.toml --changed-since"] {
        assert!(
            work.run(&format!("{command} old/kit.pdf --json"))
                .complaints()
                .contains("not of `other`")
        );
    }
}
