//! Guesses what each column of a spreadsheet is for.

use punchboard_base::files::extension;
use punchboard_game::sheet::{Row, cell};
use rustc_hash::FxHashSet;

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
/// Columns that are instructions to the engine or the template, and are not printed.
const UNPRINTED: &[&str] = &["exits", "replaces", "colour", "color"];
/// As many numbers as fit side by side.
const MOST_STATS: usize = 6;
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

    pub fn is_body(&self) -> bool {
        BODIES.contains(&&*self.name)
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
    pub picture: Option<Column>,
    pub title: Option<Column>,
    pub kind: Option<Column>,
    pub badge: Option<Column>,
    pub stats: Vec<Column>,
    pub notes: Vec<Column>,
}

impl Roles {
    pub fn guess(rows: &[Row], count_column: Option<&str>) -> Self {
        let mut unplaced = columns(rows);
        unplaced.retain(|column| {
            let is_unprinted =
                UNPRINTED.contains(&&*column.name) || Some(&*column.name) == count_column;
            !is_unprinted && !column.cells.is_empty()
        });
        let pictures = ["png", "jpg", "jpeg", "gif", "webp", "svg"];
        unplaced.retain(|column| {
            !(["template", "back"].contains(&&*column.name) && column.names_files(&["svg"]))
        });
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
        let title = take(TITLES, &|column| column.longest() <= 80, &names_a_row);
        let sorts_rows = |column: &Column| {
            !column.numeric && column.distinct() <= MOST_KINDS.min(rows.len() / 2)
        };
        let kind = take(KINDS, &|column| column.longest() <= 24, &sorts_rows);
        let badge = take(BADGES, &|column| column.longest() <= 4, &|_| false);
        let mut stats = Vec::new();
        let is_stat = |column: &Column| {
            column.numeric && column.longest() <= 6 && column.name.chars().count() <= 12
        };
        while let Some(stat) = take(&[], &is_stat, &|_| stats.len() < MOST_STATS) {
            stats.push(stat);
        }
        unplaced.sort_by_key(|column| !column.is_body());
        Self {
            picture,
            title,
            kind,
            badge,
            stats,
            notes: unplaced,
        }
    }
}
