//! The library takes a game from memory, and gives the same bytes as the program.

use punchboard::{Error, Export, Face, Project, Report};

use crate::support::{HEADER, WorkFolder, svg};

fn files() -> [(&'static str, String); 5] {
    let tables = "rules = 'rules.md'\n\
        [components.cards]\nsize = 'poker'\ntemplate = 'art/card.svg'\nback = 'art/back.svg'\n\
        data = 'cards.csv'\n\
        [components.tiles]\nsize = '40mm'\ntemplate = 'art/back.svg'\ncount = 3\n";
    let title = "<text x='9' y='20' font-size='6' fill='teal'>{{ item.name }} {{ copy }}</text>";
    let disc = "<circle cx='32' cy='44' r='9' fill='red'/>";
    [
        ("game.toml", format!("{HEADER}{tables}")),
        ("cards.csv", "id,name,count\nash,Ash,2\nelm,Elm,1\n".into()),
        ("art/card.svg", svg(63.5, 88.9, title)),
        ("art/back.svg", svg(63.5, 88.9, disc)),
        ("rules.md", "# Test\n\nDraw a card.\n".into()),
    ]
}

fn on_disk() -> WorkFolder {
    let work = WorkFolder::empty();
    for (name, text) in files() {
        work.write(name, text);
    }
    work
}

/// The report holds the files that the program writes when it is run with these arguments.
#[track_caller]
fn assert_same_files(report: &Report, work: &WorkFolder, line: &str) {
    assert!(report.is_ok(), "{report:?}");
    let mut command = work.command();
    command.env("SOURCE_DATE_EPOCH", "86400");
    command.args(line.split(' '));
    let output = command.args(["--out", "out", "--json"]).output().unwrap();
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let written = answer["files"].as_array().unwrap();
    assert!(!written.is_empty(), "{answer}");
    assert_eq!(written.len(), report.files().len(), "{line}");
    for name in report.files() {
        let bytes = std::fs::read(work.path("out").join(name)).unwrap();
        assert!(report.bytes(name) == Some(&bytes), "{line}: {name:?}");
    }
}

#[test]
fn a_kit_in_memory_follows_every_flag() -> Result<(), Error> {
    let project = Project::from_files(files())
        .paper("letter")?
        .margin("7mm")?
        .sides("short")?
        .back_offset("1mm,0.5mm")?
        .ink("low")?
        .registration(true)
        .set("components.tiles.count", "5");
    let flags = "--paper letter --margin 7mm --sides short --back-offset 1mm,0.5mm --ink low \
        --registration --set components.tiles.count=5";
    let report = project.build_in_memory()?;
    assert!(report.bytes("rules.pdf").is_some());
    assert_same_files(&report, &on_disk(), &format!("build {flags}"));
    Ok(())
}

#[test]
fn each_export_is_the_programs() -> Result<(), Error> {
    let project = Project::from_files(files()).only("cards");
    let address = "https://example.com/game/";
    let exports = [
        (Export::to("svg")?, "svg".to_owned()),
        (Export::to("png")?.dpi(72), "png --dpi 72".into()),
        (Export::to("cut")?, "cut".into()),
        (Export::to("shop")?.date(86400)?, "shop".into()),
        (
            Export::to("tts")?.base_url(address),
            format!("tts --base-url {address}"),
        ),
    ];
    for (export, flags) in exports {
        let line = format!("export --only cards --to {flags}");
        assert_same_files(&project.export(&export)?, &on_disk(), &line);
    }
    Ok(())
}

#[test]
fn a_reprint_starts_from_a_kit_in_memory() -> Result<(), Error> {
    let project = Project::from_files(files());
    let kit = project.build_in_memory()?;
    let kit = kit.bytes("kit.pdf").unwrap();
    assert!(project.changes_since(kit)?.files().is_empty());

    let more = project.set("components.tiles.count", "4");
    let reprint = more.changes_since(kit)?;
    let manifest: serde_json::Value =
        serde_json::from_slice(reprint.bytes("changes.json").unwrap()).unwrap();
    let placements = manifest["placements"].as_array().unwrap();
    assert_eq!((placements.len(), &placements[0]["copy"]), (1, &4.into()));
    Ok(())
}

#[test]
fn a_game_lists_its_items_and_draws_one_face() -> Result<(), Error> {
    let game = Project::from_files(files()).load()?;
    let cards = &game.components()[0];
    let ash = &cards.items[0];
    assert_eq!((&*cards.id, &*ash.id, ash.count), ("cards", "ash", 2));
    assert_eq!((ash.size_mm, ash.has_back), ([63.5, 88.9], true));
    assert_eq!(ash.fields["name"], "Ash");

    let front = Face::front("cards", "ash");
    assert_ne!(game.svg(&front)?, game.svg(&front.clone().copy(2))?);
    let back = game.png(&Face::back("cards", "ash"), 100)?;
    let back = image::load_from_memory(&back).unwrap().into_rgba8();
    assert_eq!(back.dimensions(), (250, 350));
    assert_eq!(back.get_pixel(125, 175).0, [255, 0, 0, 255]);

    for absent in [front.copy(3), Face::front("cards", "oak")] {
        assert!(matches!(game.svg(&absent), Err(Error::Usage(_))));
    }
    Ok(())
}

#[test]
fn a_game_in_memory_reads_nothing_from_the_disk() {
    let mut files = files();
    files[0].1 = files[0].1.replace("cards.csv", "Cargo.toml");
    let Err(Error::Game(problems)) = Project::from_files(files).load() else {
        panic!("the game has no such file");
    };
    assert_eq!(problems[0].code(), "missing-file");
    assert_eq!(problems[0].file(), "game.toml");
}
