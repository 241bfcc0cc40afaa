//! New components and backs, each with a plain template to start from.

use punchboard_base::diagnostic::Span;
use punchboard_base::files::{Bundle, read_text};
use punchboard_base::sizes;
use punchboard_base::units::{Size, mm};
use serde::Deserialize;
use serde_json::{Value, json};

use super::game_file::{self, Change, GameFile};
use super::grid;
use super::pending::Pending;
use crate::refusal::Refusal;
use crate::session::Session;

/// The sides that the blank templates can be drawn at, in millimetres.
const SIDES: std::ops::RangeInclusive<f64> = 10.0..=5000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct NewComponent {
    name: String,
    shape: Shape,
    size: ChosenSize,
    has_back: bool,
    /// The name of its first item.
    first: String,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Shape {
    Rect,
    Circle,
    Hex,
}

/// A name such as `poker`, or a width and a height in millimetres.
#[derive(Deserialize)]
#[serde(untagged)]
enum ChosenSize {
    Named(String),
    Millimetres([f64; 2]),
}

impl NewComponent {
    /// Adds the component and its files, and gives its id.
    pub fn write(&self, bundle: &Bundle, files: &mut Pending) -> Result<String, Refusal> {
        let id = self.unused_id(&GameFile::read(files)?);
        let (written_size, size) = self.size()?;
        let mut keys = json!({ "name": self.name.trim(), "size": written_size });
        match self.shape {
            Shape::Rect => {}
            Shape::Circle => keys["shape"] = "circle".into(),
            Shape::Hex => keys["shape"] = "hex".into(),
        }
        keys["template"] = write_blank(bundle, files, "front", &id, size)?.into();
        if self.has_back {
            keys["back"] = write_blank(bundle, files, "back", &format!("{id}-back"), size)?.into();
        }
        let data = files.unused_path(&id, "csv")?;
        let rows = [["name", "count"], [self.first.as_str(), "1"]];
        let rows = rows.map(|row| row.map(String::from).to_vec());
        files.write_text(&data, &grid::to_csv(&rows))?;
        keys["data"] = data.into();
        game_file::change(files, &[Change::of_key(&["components", &id], keys)])?;
        Ok(id)
    }

    fn unused_id(&self, file: &GameFile) -> String {
        let words = self.name.split(|c: char| !c.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let stem = match words.is_empty() {
            true => "pieces".into(),
            false => words.join("-").to_lowercase(),
        };
        let components = file.document.get("components");
        let (mut id, mut number) = (stem.clone(), 1);
        while components.is_some_and(|all| all.get(&id).is_some()) {
            number += 1;
            id = format!("{stem}-{number}");
        }
        id
    }

    /// The size as the game file has it, and that of the box round the piece.
    fn size(&self) -> Result<(Value, Size), Refusal> {
        let [width, height] = match &self.size {
            ChosenSize::Named(name) => {
                let size = sizes::named(name).filter(|_| self.shape == Shape::Rect);
                let size = size.ok_or(Refusal::wrong("there is no such size"))?;
                return Ok((name.as_str().into(), size));
            }
            ChosenSize::Millimetres(sides) => *sides,
        };
        if !SIDES.contains(&width) || !SIDES.contains(&height) {
            let (least, most) = SIDES.into_inner();
            return Err(Refusal::failed(format!(
                "give each side {least} to {most} mm"
            )));
        }
        let across = format!("{width}mm");
        let (written, height) = match self.shape {
            Shape::Rect => (json!([across, format!("{height}mm")]), height),
            Shape::Circle => (across.into(), width),
            Shape::Hex => (across.into(), width * 2.0 / 3f64.sqrt()),
        };
        Ok((written, Size::new(mm(width), mm(height))))
    }
}

/// Gives a component a plain back of its own size.
pub fn add_back(session: &Session, files: &mut Pending, id: &str) -> Result<(), Refusal> {
    let shown = session.shown().ok_or_else(Refusal::missing)?;
    let component = shown
        .job
        .game
        .components
        .iter()
        .find(|known| known.id == id);
    let item = component.and_then(|component| component.items.first());
    let size = item.ok_or_else(Refusal::missing)?.make.outline.size;
    let stem = punchboard_engine::output::file_name(&format!("{id}-back"));
    let path = write_blank(&session.home.bundle(), files, "back", &stem, size)?;
    game_file::change(files, &[Change::of_key(&["components", id, "back"], path)])
}

/// Writes one of `templates/blank` at a size, and gives the new file's path.
fn write_blank(
    bundle: &Bundle,
    files: &mut Pending,
    side: &str,
    stem: &str,
    size: Size,
) -> Result<String, Refusal> {
    let blank = format!("blank/{side}.svg");
    let mut text = read_text(&bundle.templates, &blank, &Span::line(&*blank, 1))?;
    let (width, height) = (size.w.to_mm(), size.h.to_mm());
    let shorter = width.min(height);
    let font_size = (shorter / 10.0).max(2.8);
    let measures = [
        ("WIDTH", width),
        ("HEIGHT", height),
        ("GROUND_WIDTH", width + 6.0),
        ("GROUND_HEIGHT", height + 6.0),
        ("CENTRE_X", width / 2.0),
        ("CENTRE_Y", height / 2.0),
        ("RADIUS", shorter * 0.3),
        ("BASELINE", height / 2.0 + font_size / 3.0),
        ("FONT_SIZE", font_size),
        ("TEXT_WIDTH", (width * 0.8).min(width - 5.0)),
    ];
    for (name, measure) in measures {
        let rounded = (measure * 100.0).round() / 100.0;
        text = text.replace(&format!("@{name}@"), &rounded.to_string());
    }
    let path = files.unused_path(stem, "svg")?;
    files.write_text(&path, &text)?;
    Ok(path)
}
