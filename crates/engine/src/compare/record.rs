//! What a kit remembers of its game: enough to tell, later, which pieces have changed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::digest::Digest;
use punchboard_base::outline::Shape;
use punchboard_base::piece::PieceId;
use punchboard_base::units::{Length, Point};
use punchboard_game::{Component, Edition, Game, Item, Make, reported};
use punchboard_impose::{Print, Sides};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::FaceDigests;
use crate::job::Job;
use crate::kit::{Kit, KitFile};

/// The format of the records that are written.
pub const FORMAT: u64 = 2;
/// Bytes that are kept of a face's or a page's digest.
pub const SHORT: usize = 6;
/// Bytes of a node key.
pub const NODE_KEY: usize = 3;
/// A component with more items than this is recorded without their names.
const MOST_NAMED: usize = 500;
/// Characters that are kept of a name.
const NAME_LENGTH: usize = 40;

/// The short digests of a front and a back; 0 where there is no back.
pub type SideDigests = [u64; 2];
/// The node keys of a front and a back.
pub type SideKeys = [u32; 2];
pub type Fields = Map<String, Value>;

#[derive(Clone)]
pub struct Record {
    /// The format that it was read in, which says what its faces' digests are digests of.
    pub format: u64,
    pub settings: Settings,
    pub components: Vec<ComponentRecord>,
    /// Empty unless it is a kit's.
    pub pages: Vec<Page>,
}

/// How a kit was built.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub game: String,
    pub edition: Edition,
    pub only: Vec<String>,
    #[serde(default, rename = "where", skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    pub print: Print,
    /// Which of a kit's two files it is in, if the kit has two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheets_held: Option<SheetsHeld>,
    /// The numbers behind the game's checks, by their expressions.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub check_values: BTreeMap<String, f64>,
    pub sheets: usize,
    /// For a kit of changes, how many pieces its pages hold.
    pub reprinted: Option<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SheetsHeld {
    TwoSided,
    OneSided,
}

#[derive(Clone)]
pub struct Page {
    pub fingerprint: u64,
    /// The items that it shows, counted through all the components.
    pub items: Vec<Range<u32>>,
}

/// The printed items of one component.
#[derive(Clone, Default)]
pub struct ComponentRecord {
    pub id: String,
    pub name: String,
    pub items: Vec<ItemRecord>,
    pub columns: Vec<Column>,
}

/// One field of a component's items, each value as a hash; 0 is none.
#[derive(Clone)]
pub struct Column {
    pub name: String,
    pub hashes: Vec<u16>,
}

/// One item.
#[derive(Clone)]
pub struct ItemRecord {
    pub id: Arc<str>,
    /// Whether the id is only the row's number, because the sheet gives none.
    pub is_placed: bool,
    /// What a player would know it by; empty if that is its id, or is not recorded.
    pub name: Box<str>,
    pub count: u32,
    pub cut: Arc<CutRecord>,
    /// One, or one for each copy if they differ.
    pub digests: Box<[SideDigests]>,
    /// One for each of `digests`. They serve only to compare this record with one of format 1.
    pub node_keys: Box<[SideKeys]>,
    /// Its first copy, if it comes from a game and not from a kit.
    pub piece: Option<PieceId>,
    /// Its fields, if they come from a manifest.
    pub values: Option<Box<Fields>>,
}

/// How a piece is cut and folded.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct CutRecord {
    pub size_mm: [f64; 2],
    pub bleed_mm: f64,
    /// The short digest of its outline, folds and slits.
    pub lines: u64,
}

/// A digest as it is stored, which is never 0.
pub fn short(digest: Digest) -> u64 {
    (digest.0 as u64 & ((1 << (8 * SHORT)) - 1)).max(1)
}

/// The part of a digest of a face's nodes that format 2 keeps.
pub fn node_key(node_digest: u64) -> u32 {
    (node_digest & ((1 << (8 * NODE_KEY)) - 1)) as u32
}

impl Record {
    /// The record of the pieces whose faces were noted.
    pub fn new(faces: &FaceDigests) -> Self {
        let (game, options) = (&*faces.job.game, &faces.job.options);
        let mut edition = game.edition.clone();
        edition.lang = (!game.about.languages.is_empty()).then(|| game.about.language.clone());
        let (only, print) = (options.only.clone(), faces.job.print.clone());
        let settings = Settings {
            game: game.about.id.clone(),
            edition,
            only,
            condition: options.condition.clone(),
            print,
            sheets_held: None,
            check_values: punchboard_game::check::values(game),
            sheets: 0,
            reprinted: None,
        };
        let mut noted = (0..).map(|at| (faces.digests_of(at), faces.node_keys_of(at)));
        let of_component = faces.pieces.chunk_by(|a, b| a.component == b.component);
        let components = of_component
            .map(|pieces| ComponentRecord::new(game, pieces, &mut noted))
            .collect();
        Self {
            format: FORMAT,
            settings,
            components,
            pages: Vec::new(),
        }
    }

    /// Draws all of a job's pieces, and records them. A face that cannot be drawn has the digest 0.
    pub fn of_job(job: &Job, problems: &mut Diagnostics) -> Result<Self, Diagnostic> {
        let faces = FaceDigests::new(job, &job.pieces);
        faces.complete(problems)?;
        Ok(Self::new(&faces))
    }

    /// Adds the pages of the file that it goes into.
    pub fn with_pages(mut self, kit: &Kit, file: &KitFile, fingerprints: &[Digest]) -> Self {
        let place = |((_, item), at): ((_, &ItemRecord), u32)| {
            item.piece.map(|p| ((p.component, p.item), at))
        };
        let places: FxHashMap<_, _> = self.items().zip(0..).filter_map(place).collect();
        let page = |(index, fingerprint): (usize, &Digest)| {
            let pieces = kit.pieces_on(file.pages.start + index);
            let mut shown: Vec<_> = pieces
                .map(|piece| places[&(piece.component, piece.item)])
                .collect();
            shown.sort_unstable();
            let runs = shown
                .chunk_by(|a, b| b - a <= 1)
                .map(|run| run[0]..run[run.len() - 1] + 1);
            Page {
                fingerprint: short(*fingerprint),
                items: runs.collect(),
            }
        };
        self.pages = fingerprints.iter().enumerate().map(page).collect();
        self.settings.sheets = kit.sheet_count();
        self.settings.sheets_held = match file.is_one_sided_part {
            true => Some(SheetsHeld::OneSided),
            false => (kit.files().len() > 1).then_some(SheetsHeld::TwoSided),
        };
        self
    }

    pub fn items(&self) -> impl Iterator<Item = (&ComponentRecord, &ItemRecord)> {
        self.components
            .iter()
            .flat_map(|component| component.items.iter().map(move |item| (component, item)))
    }

    pub fn piece_count(&self) -> usize {
        self.items().map(|(_, item)| item.count as usize).sum()
    }

    /// Whether the kit prints the pieces' backs.
    pub fn has_backs(&self) -> bool {
        self.settings.print.sides != Sides::Fronts
    }

    /// Whether it may be of that game: they have one id, or a component in common.
    pub fn is_of(&self, game: &Game) -> bool {
        let components: rustc_hash::FxHashSet<_> = game.components.iter().map(|c| &c.id).collect();
        self.settings.game == game.about.id
            || self
                .components
                .iter()
                .any(|component| components.contains(&component.id))
    }
}

impl ComponentRecord {
    fn new(
        game: &Game,
        pieces: &[PieceId],
        noted: &mut impl Iterator<Item = (SideDigests, SideKeys)>,
    ) -> Self {
        let component = game.component(pieces[0]);
        let mut builder = ComponentBuilder::new(&component.id, &component.name);
        let mut last: Option<(&Arc<Make>, Arc<CutRecord>)> = None;
        for copies in pieces.chunk_by(|a, b| a.item == b.item) {
            let item = game.item(copies[0]);
            let cut = last
                .take()
                .filter(|(make, _)| Arc::ptr_eq(make, &item.make))
                .map(|(_, cut)| cut);
            let cut = cut.unwrap_or_else(|| CutRecord::new(component, &item.make).into());
            last = Some((&item.make, cut.clone()));
            let (mut digests, mut node_keys): (Vec<_>, Vec<_>) = noted.take(copies.len()).unzip();
            if digests.iter().all(|sides| *sides == digests[0]) {
                digests.truncate(1);
                node_keys.truncate(1);
            }
            let recorded = ItemRecord {
                id: item.id.clone(),
                is_placed: item.is_placed(),
                name: if component.items.len() <= MOST_NAMED {
                    name(item).into()
                } else {
                    Box::default()
                },
                count: copies.len() as u32,
                cut,
                digests: digests.into(),
                node_keys: node_keys.into(),
                piece: Some(copies[0]),
                values: None,
            };
            builder.push(
                recorded,
                item.pairs().map(|(name, value)| (name, hash(value))),
            );
        }
        builder.finish()
    }

    /// An item's fields that have a value.
    pub fn fields(&self, at: usize) -> impl Iterator<Item = (&str, u16)> {
        self.columns
            .iter()
            .map(move |column| (&*column.name, column.hashes[at]))
            .filter(|(_, hash)| *hash != 0)
    }
}

/// Makes a component of items that need not have the same fields.
pub struct ComponentBuilder {
    component: ComponentRecord,
    places: FxHashMap<String, usize>,
}

impl ComponentBuilder {
    pub fn new(id: &str, name: &str) -> Self {
        Self {
            component: ComponentRecord {
                id: id.into(),
                name: name.into(),
                ..ComponentRecord::default()
            },
            places: FxHashMap::default(),
        }
    }

    pub fn push<'n>(&mut self, item: ItemRecord, fields: impl Iterator<Item = (&'n str, u16)>) {
        let ComponentRecord { items, columns, .. } = &mut self.component;
        for (name, hash) in fields {
            let place = self.places.get(name).copied().unwrap_or_else(|| {
                self.places.insert(name.into(), columns.len());
                columns.push(Column {
                    name: name.into(),
                    hashes: Vec::new(),
                });
                columns.len() - 1
            });
            columns[place].hashes.resize(items.len(), 0);
            columns[place].hashes.push(hash);
        }
        items.push(item);
    }

    pub fn finish(self) -> ComponentRecord {
        let mut component = self.component;
        component
            .columns
            .iter_mut()
            .for_each(|column| column.hashes.resize(component.items.len(), 0));
        component.items.shrink_to_fit();
        component
    }
}

impl ItemRecord {
    /// The digests of a copy, counted from 1.
    pub fn digests_of(&self, copy: u32) -> SideDigests {
        self.digests[(copy as usize - 1).min(self.digests.len() - 1)]
    }

    /// The node keys of a copy, counted from 1.
    pub fn node_keys_of(&self, copy: u32) -> SideKeys {
        self.node_keys[(copy as usize - 1).min(self.node_keys.len() - 1)]
    }

    /// Its fields, if they are known. `game` is the one that its record was made of.
    pub fn values(&self, game: Option<&Game>) -> Option<Fields> {
        let own = game
            .zip(self.piece)
            .map(|(game, piece)| game.item(piece).fields());
        own.or_else(|| self.values.as_deref().cloned())
    }
}

impl CutRecord {
    fn new(component: &Component, make: &Make) -> Self {
        let size_mm = [make.outline.size.w, make.outline.size.h].map(Length::rounded_mm);
        let (radius, corners) = match &make.outline.shape {
            Shape::Rect { radius } => (*radius, &[][..]),
            Shape::Polygon(corners) => (Length::ZERO, &corners[..]),
            Shape::Circle | Shape::Hex | Shape::Drawn(_) => (Length::ZERO, &[][..]),
        };
        let net = make
            .net
            .iter()
            .flat_map(|net| [net.folds.as_flattened(), net.slits.as_flattened()]);
        let measures = [
            Point::new(make.outline.size.w, make.outline.size.h),
            Point::new(radius, radius),
        ];
        let add = |digest: Digest, points: &[Point]| {
            let lengths = points.iter().flat_map(|point| [point.x, point.y]);
            digest.and(
                &lengths
                    .flat_map(|length| (length.rounded_mm() + 0.0).to_le_bytes())
                    .collect::<Vec<_>>(),
            )
        };
        let shape = match &make.outline.shape {
            Shape::Drawn(rings) => rings.digest(),
            other => Digest::of(other.name().as_bytes()),
        };
        let lines = short(
            [&measures[..], corners]
                .into_iter()
                .chain(net)
                .fold(shape, add),
        );
        Self {
            size_mm,
            bleed_mm: component.bleed.rounded_mm(),
            lines,
        }
    }
}

/// A field's hash, by how reports write it. An empty cell is no value.
fn hash(value: &minijinja::Value) -> u16 {
    let of = |text: &str| {
        if text.is_empty() {
            0
        } else {
            (Digest::of(text.as_bytes()).0 as u16).max(1)
        }
    };
    value
        .as_str()
        .map(of)
        .unwrap_or_else(|| match reported(value) {
            Value::Null => 0,
            Value::String(text) => of(&text),
            other => of(&other.to_string()),
        })
}

/// An item's name or title, or the first words in a row that has no id; empty if its id says as
/// much.
pub fn name(item: &Item) -> String {
    let mut label = item.label();
    if label == *item.id {
        let mut texts = item.pairs().filter_map(|(_, value)| value.as_str());
        let words = texts.find(|text| item.is_placed() && text.starts_with(char::is_alphabetic));
        label = words.unwrap_or_default().into();
    }
    let tidy = |letter: char| if letter.is_control() { ' ' } else { letter };
    let cut_short = label.chars().nth(NAME_LENGTH).map(|_| '…');
    label
        .chars()
        .take(NAME_LENGTH)
        .map(tidy)
        .chain(cut_short)
        .collect()
}
