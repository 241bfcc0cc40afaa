//! Makes a deck from text in memory, and takes faces, the kit and an export as bytes:
//! `cargo run --example in_memory`

use punchboard::{Error, Export, Face, Project};

const GAME: &str = r#"
format = 1

[game]
id = "trees"
title = "Trees"

[components.cards]
size = "poker"
template = "card.svg"
data = "cards.csv"
"#;

const CARDS: &str = "\
id,name,count
ash,Ash,2
elm,Elm,1
";

const CARD: &str = r#"
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
  <text x="8" y="16" font-size="7">{{ item.name }}</text>
</svg>
"#;

fn main() -> Result<(), Error> {
    let files = [
        ("game.toml", GAME),
        ("cards.csv", CARDS),
        ("card.svg", CARD),
    ];
    let project = Project::from_files(files).paper("letter")?;

    let game = project.load()?;
    for component in game.components() {
        for item in &component.items {
            let front = Face::front(&component.id, &item.id);
            let (svg, png) = (game.svg(&front)?, game.png(&front, 150)?);
            println!(
                "{} × {}: {} bytes of SVG, {} of PNG",
                item.count,
                item.id,
                svg.len(),
                png.len()
            );
        }
    }

    let kit = project.build_in_memory()?;
    let pictures = project.export(&Export::to("png")?.dpi(300))?;
    for report in [kit, pictures] {
        for problem in report.diagnostics() {
            eprintln!("{problem}");
        }
        for name in report.files() {
            let bytes = report.bytes(name).unwrap_or_default();
            println!("{}: {} bytes", name.display(), bytes.len());
        }
    }
    Ok(())
}
