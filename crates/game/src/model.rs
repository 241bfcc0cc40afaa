//! A game with every expression worked out and one language chosen.

use std::str::FromStr;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;
use punchboard_base::diagnostic::{Span, choose};
use punchboard_base::outline::Outline;
use punchboard_base::piece::{Seams, Side};
use punchboard_base::units::{Length, Point, Rect, Rotation, Size};
use serde::{Deserialize, Serialize};

use crate::item_table::ItemRow;
use crate::value::{cell, text};

/// The choices that change what the pieces are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edition {
    pub lang: Option<String>,
    /// Overrides, each `KEY=VALUE`.
    pub set: Vec<String>,
    pub ink: Ink,
}

impl Edition {
    /// The command-line flags that choose this edition.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if let Some(code) = &self.lang {
            flags.push(format!("--lang {code}"));
        }
        flags.extend(self.set.iter().map(|pair| format!("--set {pair}")));
        if self.ink == Ink::Low {
            flags.push("--ink low".into());
        }
        flags
    }
}

/// How much ink the pieces may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    #[default]
    Full,
    Low,
}

impl Ink {
    /// What templates see as `ink`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Low => "low",
        }
    }
}

impl FromStr for Ink {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        choose(
            name,
            "an amount of ink",
            &[("full", Self::Full), ("low", Self::Low)],
        )
    }
}

/// A path relative to the game file, and the place that names it.
#[derive(Clone, Debug, PartialEq)]
pub struct FileRef {
    pub path: Arc<str>,
    pub span: Span,
}

/// The `[game]` table.
#[derive(Clone, Debug)]
pub struct About {
    pub id: String,
    pub title: String,
    /// The chosen language; `en` for a game that names none.
    pub language: String,
    pub languages: Vec<String>,
    pub rules: Option<FileRef>,
    pub cover: Option<FileRef>,
    pub tagline: Option<String>,
    pub designers: Vec<String>,
    pub players: Option<String>,
    pub age: Option<String>,
    pub duration: Option<String>,
    pub theme: Theme,
    pub rulebook: RulebookForm,
    /// Each key of `[game.print]`, with its value as a flag would take it.
    pub print: Vec<(&'static str, String, Span)>,
    /// The kit's and the rulebook's own words, as far as the game gives its own.
    pub words: Option<(serde_json::Value, Span)>,
    pub span: Span,
}

/// The `[game.rulebook]` table.
#[derive(Clone, Debug, Default)]
pub struct RulebookForm {
    pub paper: Option<Size>,
    pub has_two_columns: bool,
    pub has_contents: bool,
    pub is_booklet: bool,
}

/// Fonts and colours for the kit's first pages and the rulebook, with defaults filled in.
#[derive(Clone, Debug)]
pub struct Theme {
    pub display_font: String,
    pub text_font: String,
    pub text_colour: [u8; 3],
    pub accent_colour: [u8; 3],
    pub tint_colour: [u8; 3],
}

/// A kind of piece.
#[derive(Clone, Debug)]
pub struct Component {
    pub id: String,
    pub name: String,
    pub note: Option<String>,
    pub bleed: Length,
    pub safe: Length,
    /// Where `hidden = true` stands, if it does.
    pub hidden: Option<Span>,
    pub back_shows: Vec<String>,
    /// Whether its backs sort it into kinds. A double-faced card's back is its own, and no kind's.
    pub backs_show_kinds: bool,
    pub items: Vec<Item>,
    pub span: Span,
}

impl Component {
    /// How many pieces its items add up to.
    pub fn count(&self) -> u64 {
        self.items.iter().map(|item| u64::from(item.count)).sum()
    }

    /// The side that lists show of an item: the back of a hidden piece whose back shows its kind,
    /// and otherwise the front.
    pub fn telling_side(&self, item: &Item) -> Side {
        if self.backs_show_kinds && item.make.back.is_some() {
            Side::Back
        } else {
            Side::Front
        }
    }
}

/// One design of a component, printed `count` times.
#[derive(Clone, Debug)]
pub struct Item {
    pub id: Arc<str>,
    pub count: u32,
    /// What templates see as `item`: a map of `id`, `count` and the fields.
    pub value: Value,
    /// Shared by the items that are made alike, which is nearly always all of a component's.
    pub make: Arc<Construction>,
}

impl Item {
    /// The fields, without `id` and `count`, as reports give them.
    pub fn fields(&self) -> serde_json::Map<String, serde_json::Value> {
        self.pairs()
            .map(|(name, value)| (name.into(), reported(value)))
            .collect()
    }

    /// The fields, without `id` and `count`, as templates see them.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.record().into_iter().flat_map(ItemRow::pairs).skip(2)
    }

    /// Whether it has no id of its own, only its place among the component's items.
    pub fn is_placed(&self) -> bool {
        self.record().is_some_and(|record| record.is_placed)
    }

    /// What to call it in a list: its `name`, else its `title`, else its id.
    pub fn label(&self) -> String {
        let fields = ["name", "title"]
            .into_iter()
            .filter_map(|name| self.record()?.field(name));
        fields
            .map(text)
            .find(|label| !label.trim().is_empty())
            .unwrap_or_else(|| self.id.to_string())
    }

    /// A field as it prints; empty if the item has none of that name.
    pub fn field_text(&self, name: &str) -> String {
        self.record()
            .and_then(|record| record.field(name))
            .map(text)
            .unwrap_or_default()
    }

    /// Where its row or its table is written.
    pub fn span(&self) -> Option<&Span> {
        self.record().map(|record| &record.span)
    }

    fn record(&self) -> Option<&ItemRow> {
        self.value.downcast_object_ref()
    }
}

/// A value as reports give it.
pub fn reported(value: &Value) -> serde_json::Value {
    let elements = || value.try_iter().into_iter().flatten();
    match value.kind() {
        ValueKind::Seq | ValueKind::Iterable => {
            elements().map(|element| reported(&element)).collect()
        }
        ValueKind::Map => elements()
            .map(|key| {
                (
                    text(&key),
                    reported(&value.get_item(&key).unwrap_or_default()),
                )
            })
            .collect(),
        _ => serde_json::to_value(cell::reported(value)).unwrap_or_default(),
    }
}

/// How a piece is drawn, cut and folded.
#[derive(Clone, Debug, PartialEq)]
pub struct Construction {
    pub outline: Outline,
    /// How the front's art is turned to lie on the piece.
    pub rotation: Rotation,
    pub front: FileRef,
    pub back: Option<FileRef>,
    pub seams: Seams,
    pub net: Option<Net>,
}

impl Construction {
    /// The outline as seen from that side.
    pub fn outline_of(&self, side: Side) -> Outline {
        if side == Side::Back {
            self.outline.mirrored()
        } else {
            self.outline.clone()
        }
    }

    /// How that side's art is turned to lie on the piece.
    pub fn rotation_of(&self, side: Side) -> Rotation {
        match side {
            Side::Front => self.rotation,
            Side::Back => Rotation::R0,
        }
    }

    /// The outline of that side, when its art is upright.
    pub fn upright(&self, side: Side) -> Outline {
        self.outline_of(side).turned(-self.rotation_of(side))
    }

    pub fn is_sideways(&self) -> bool {
        matches!(self.rotation, Rotation::R90 | Rotation::R270)
    }

    pub fn template(&self, side: Side) -> Option<&FileRef> {
        match side {
            Side::Front => Some(&self.front),
            Side::Back => self.back.as_ref(),
        }
    }
}

/// The panels, tabs and lines inside a folded piece's outline, as seen from the front.
#[derive(Clone, Debug, PartialEq)]
pub struct Net {
    pub panels: Vec<Panel>,
    /// Polygons that take glue. Whatever is neither panel nor glue stays blank.
    pub glue: Vec<Vec<Point>>,
    pub folds: Vec<[Point; 2]>,
    /// Cuts that run into the piece from its outline.
    pub slits: Vec<[Point; 2]>,
}

/// A rectangle of a net that the template is drawn on.
#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    pub name: String,
    pub area: Rect,
    /// How the art is turned to lie in `area`.
    pub rotation: Rotation,
    /// Whether its front still shows once the piece is folded. Backs are always taken to show.
    pub outside: bool,
    /// How far its art runs on, into the room that is left for a fold.
    pub spill: Length,
}
