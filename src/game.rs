//! A game that is read, for the library: its components, its items and single faces.

use std::fmt;

use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::Length;
use punchboard_engine::export::{face_as_png, face_as_svg};
use punchboard_engine::job::Job;
use punchboard_engine::report::{Report, Stop};

use crate::report::{Diagnostic, Error, UsageError};

/// A game with every value worked out, which [`Project::load`](crate::Project::load) gives.
pub struct Game {
    job: Job,
    components: Vec<Component>,
}

/// A kind of piece.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Component {
    /// Its key in the game file.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// Its designs, in the game's order.
    pub items: Vec<Item>,
}

/// One design of a component.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What tells it from the component's other items.
    pub id: String,
    /// How many copies are printed.
    pub count: u32,
    /// Its width and height once it is cut out.
    pub size_mm: [f64; 2],
    /// Whether it is printed on both sides.
    pub has_back: bool,
    /// Its fields, as `list --json` gives them.
    pub fields: serde_json::Map<String, serde_json::Value>,
}

/// One side of one copy of an item.
#[derive(Clone, Debug)]
pub struct Face {
    /// `COMPONENT/ITEM`.
    name: String,
    side: Side,
    copy: u32,
}

impl Face {
    /// The front of an item's first copy.
    pub fn front(component: &str, item: &str) -> Self {
        Self {
            name: format!("{component}/{item}"),
            side: Side::Front,
            copy: 1,
        }
    }

    /// The back of an item's first copy.
    pub fn back(component: &str, item: &str) -> Self {
        Self {
            side: Side::Back,
            ..Self::front(component, item)
        }
    }

    /// The same side of another copy, counted from 1.
    #[must_use]
    pub fn copy(self, copy: u32) -> Self {
        Self { copy, ..self }
    }
}

impl Game {
    pub(crate) fn new(job: Job) -> Self {
        let components = job.game.components.iter().map(component).collect();
        Self { job, components }
    }

    /// The title, in the chosen language.
    pub fn title(&self) -> &str {
        &self.job.game.about.title
    }

    /// The codes of the languages that it can be built in.
    pub fn languages(&self) -> &[String] {
        &self.job.game.about.languages
    }

    /// All of its components, in the order of the game file.
    pub fn components(&self) -> &[Component] {
        &self.components
    }

    /// A face, cut to its outline, as `export --to svg` writes it.
    pub fn svg(&self, face: &Face) -> Result<String, Error> {
        let piece = self.piece(face)?;
        unless_errors(|report| {
            face_as_svg(&self.job, piece, face.side, &mut report.problems).ok_or(Stop::Reported)
        })
    }

    /// A face at so many pixels to the inch, as `export --to png` writes it.
    pub fn png(&self, face: &Face, dpi: u32) -> Result<Vec<u8>, Error> {
        let piece = self.piece(face)?;
        unless_errors(|report| {
            Ok(face_as_png(&self.job, piece, face.side, dpi, &mut report.problems)?.to_vec())
        })
    }

    fn piece(&self, face: &Face) -> Result<PieceId, UsageError> {
        let (game, Face { name, side, copy }) = (&self.job.game, face);
        let first = game.find_item(name).map_err(UsageError)?;
        let item = game.item(first);
        // An item that is not printed can still be looked at.
        if !(1..=item.count.max(1)).contains(copy) {
            return Err(UsageError(format!(
                "{name} has no copy {copy}; its count is {}",
                item.count
            )));
        }
        if item.make.template(*side).is_none() {
            return Err(UsageError(format!("{name} has no back")));
        }
        Ok(PieceId {
            copy: *copy,
            ..first
        })
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Game")
            .field("title", &self.title())
            .finish_non_exhaustive()
    }
}

/// What `work` gives, unless it reports an error.
pub(crate) fn unless_errors<T>(
    work: impl FnOnce(&mut Report) -> Result<T, Stop>,
) -> Result<T, Error> {
    let mut report = Report::default();
    let outcome = work(&mut report);
    match report.note_outcome(outcome).map_err(UsageError)? {
        Some(value) if report.is_ok() => Ok(value),
        _ => Err(Error::Game(
            report.problems.into_iter().map(Diagnostic).collect(),
        )),
    }
}

fn component(component: &punchboard_game::Component) -> Component {
    let item = |item: &punchboard_game::Item| {
        let size = item.make.outline.size;
        Item {
            id: item.id.to_string(),
            count: item.count,
            size_mm: [size.w, size.h].map(Length::rounded_mm),
            has_back: item.make.back.is_some(),
            fields: item.fields(),
        }
    };
    Component {
        id: component.id.clone(),
        name: component.name.clone(),
        items: component.items.iter().map(item).collect(),
    }
}
