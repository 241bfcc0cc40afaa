//! Guesses what each column of a spreadsheet is for.

use punchboard_base::files::extension;
use punchboard_game::sheet::{Row, cell};
use rustc_hash::FxHashSet;

use super::look::Room;

const TITLES: &[&str] = &[
    "name",
    "title",
    "card_name",
    "nom",
    "titre",
    "nombre",
    "titulo",
    "título",
    "titel",
    "nome",
];
const KINDS: &[&str] = &[
    "category",
    "type",
    "kind",
    "suit",
    "faction",
    "class",
    "terrain",
    "side",
    "army",
    "tipo",
    "typ",
    "catégorie",
];
const BADGES: &[&str] = &[
    "cost", "mana", "price", "coût", "coste", "kosten", "points", "vp", "score", "value", "rank",
];
/// Columns whose words need no label.
const BODIES: &[&str] = &[
    "text",
    "description",
    "effect",
    "rules",
    "ability",
    "body",
    "texte",
    "texto",
    "effet",
];
const FLAVOURS: &[&str] = &[
    "flavour",
    "flavor",
    "flavour_text",
    "flavor_text",
    "quote",
    "lore",
    "ambiance",
];
/// Columns that are instructions to the engine, and are not printed.
const INSTRUCTIONS: &[&str] = &["exits", "replaces"];
/// Columns that are meant for a template's paint, and not as words.
const PAINTS: &[&str] = &["colour", "color"];
/// As many kinds as there are colours to tell them apart.
const MOST_KINDS: usize = 12;

/// One field, with what its cells hold.
pub struct Column {
    pub name: String,
    /// The sheet's columns that give it: more than one if it is translated.
    pub sources: Vec<String>,
    pub cells: Vec<String>,
    pub numeric: bool,
}

impl Column {
    fn longest(&self) -> usize {
        self.cells
            .iter()
            .map(|text| text.chars().count())
            .max()
            .unwrap_or(0)
    }

    fn distinct(&self) -> usize {
        self.cells.iter().collect::<FxHashSet<_>>().len() / self.sources.len()
    }

    fn names_files(&self, endings: &[&str]) -> bool {
        self.cells
            .iter()
            .all(|text| endings.contains(&&*extension(text)))
    }

    fn names_art(&self) -> bool {
        ["icon", "image", "picture", "file"]
            .iter()
            .any(|word| self.name.contains(word))
    }

    /// What a row has in this column, in each language that is not empty.
    pub fn texts(&self, row: &Row) -> impl Iterator<Item = String> {
        let cells = self.sources.iter();
        cells
            .filter_map(|name| row.fields.get_attr(name).ok())
            .map(|cell| cell.to_string())
            .filter(|text| !text.is_empty())
    }
}

/// The language of a column such as `title.fr`, after its field's name.
pub fn split_language(column: &str) -> Option<(&str, &str)> {
    let is_code = |code: &str| code.split('-').next().is_some_and(|main| main.len() == 2);
    column.rsplit_once('.').filter(|(name, code)| {
        !name.is_empty()
            && is_code(code)
            && code.chars().all(|c| c.is_ascii_lowercase() || c == '-')
    })
}

/// The names of the columns, in order.
pub fn headings(rows: &[Row]) -> Vec<String> {
    let names = rows
        .iter()
        .take(1)
        .filter_map(|row| row.fields.try_iter().ok())
        .flatten();
    names.map(|name| name.to_string()).collect()
}

fn columns(rows: &[Row]) -> Vec<Column> {
    let mut columns = Vec::<Column>::new();
    for source in headings(rows) {
        let name = split_language(&source).map_or(&*source, |(name, _)| name);
        let at = columns
            .iter()
            .position(|column| column.name == name)
            .unwrap_or_else(|| {
                columns.push(Column {
                    name: name.into(),
                    sources: Vec::new(),
                    cells: Vec::new(),
                    numeric: true,
                });
                columns.len() - 1
            });
        for value in rows
            .iter()
            .filter_map(|row| row.fields.get_attr(&source).ok())
        {
            let text = value.to_string();
            columns[at].numeric &= cell::float(&value).is_some() || text.chars().count() <= 1;
            if !text.is_empty() {
                columns[at].cells.push(text);
            }
        }
        columns[at].sources.push(source);
    }
    columns
}

/// Where on the card each column goes.
pub struct Roles {
    /// The names of all the columns that hold anything.
    pub names: Vec<String>,
    pub picture: Option<Column>,
    pub title: Option<Column>,
    pub kind: Option<Column>,
    pub badge: Option<Column>,
    pub stats: Vec<Column>,
    /// The running text that needs no label.
    pub body: Option<Column>,
    /// Further running texts, each under its column's name.
    pub notes: Vec<Column>,
    pub flavour: Option<Column>,
    /// The columns that the look has no place for.
    pub unplaced: Vec<Column>,
}

impl Roles {
    pub fn guess(rows: &[Row], count_column: Option<&str>, room: &Room) -> Self {
        let mut unplaced = columns(rows);
        unplaced.retain(|column| {
            let is_instruction =
                INSTRUCTIONS.contains(&&*column.name) || Some(&*column.name) == count_column;
            !is_instruction && !column.cells.is_empty()
        });
        let names = unplaced.iter().map(|column| column.name.clone()).collect();
        let pictures = ["png", "jpg", "jpeg", "gif", "webp", "svg"];
        unplaced.retain(|column| {
            !(["template", "back"].contains(&&*column.name) && column.names_files(&["svg"]))
        });
        let is_paint = |column: &mut Column| PAINTS.contains(&&*column.name);
        let paints = unplaced.extract_if(.., is_paint).collect();
        let longest = &room.longest;
        let mut take =
            |names: &[&str], fits: &dyn Fn(&Column) -> bool, or_else: &dyn Fn(&Column) -> bool| {
                let named = |name: &&str| {
                    unplaced
                        .iter()
                        .position(|column| column.name == *name && fits(column))
                };
                let at = names
                    .iter()
                    .find_map(named)
                    .or_else(|| unplaced.iter().position(|c| fits(c) && or_else(c)))?;
                Some(unplaced.remove(at))
            };
        let picture = take(&[], &|column| column.names_files(&pictures), &|_| true);
        let names_a_row = |column: &Column| {
            !column.numeric
                && !column.names_art()
                && column.longest() <= 40
                && column.distinct() * 2 > rows.len()
        };
        let title = take(
            TITLES,
            &|column| column.longest() <= longest.title,
            &names_a_row,
        );
        let sorts_rows = |column: &Column| {
            !column.numeric && column.distinct() <= MOST_KINDS.min(rows.len() / 2)
        };
        let kind = take(
            KINDS,
            &|column| column.longest() <= longest.kind,
            &sorts_rows,
        );
        let badge = take(BADGES, &|column| column.longest() <= longest.badge, &|_| {
            false
        });
        let mut stats = Vec::new();
        let is_stat = |column: &Column| {
            column.numeric && column.longest() <= longest.stat && column.name.chars().count() <= 12
        };
        while let Some(stat) = take(&[], &is_stat, &|_| stats.len() < room.stats) {
            stats.push(stat);
        }
        let has_text = room.text.is_some();
        let flavour = take(FLAVOURS, &|_| has_text, &|_| false);
        let mut body = take(BODIES, &|_| has_text, &|_| false);
        if has_text && body.is_none() && unplaced.len() == 1 {
            body = unplaced.pop();
        }
        let mut roles = Self {
            names,
            picture,
            title,
            kind,
            badge,
            stats,
            body,
            notes: Vec::new(),
            flavour,
            unplaced: paints,
        };
        for column in unplaced {
            roles.add_note(column, room);
        }
        roles
    }

    /// Prints a column under its name, if the look has room for running text.
    pub fn add_note(&mut self, column: Column, room: &Room) {
        match room.text {
            Some(_) => self.notes.push(column),
            None => self.unplaced.push(column),
        }
    }

    /// The columns that are printed as running text.
    pub fn prose(&self) -> impl Iterator<Item = &Column> {
        self.body.iter().chain(&self.notes).chain(&self.flavour)
    }
}
