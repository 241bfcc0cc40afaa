//! How a component's pieces are spread over the values of their fields.

use std::collections::BTreeMap;

use minijinja::value::ValueKind;
use punchboard_base::diagnostic::suggest;
use punchboard_base::natural_order;
use punchboard_base::piece::PieceId;
use serde::Serialize;

use crate::game::Game;
use crate::model::Item;
use crate::odds::hypergeometric;
use crate::value::{cell, text};

/// A field of texts with more different values than this is prose or names, and is left out.
const MOST_VALUES: usize = 30;
const LONGEST_VALUE: usize = 40;
/// Fields with no more values than this are crossed without being asked for.
const MOST_CROSSED_VALUES: usize = 12;
const MOST_CROSS_TABLES: usize = 4;
pub const USUAL_DRAW: u64 = 5;

#[derive(Serialize)]
pub struct ComponentStats {
    pub id: String,
    pub name: String,
    pub pieces: u64,
    pub items: usize,
    /// The size of the hand that each `chance` is for.
    pub draw: u64,
    pub fields: Vec<Distribution>,
    pub cross_tables: Vec<CrossTable>,
}

#[derive(Serialize)]
pub struct Distribution {
    pub field: String,
    /// Over the pieces that have a number there, if all its values are numbers.
    pub numbers: Option<Numbers>,
    /// Empty if there are too many.
    pub values: Vec<ValueCount>,
}

#[derive(Serialize)]
pub struct Numbers {
    pub min: f64,
    pub median: f64,
    pub max: f64,
    pub mean: f64,
    pub sum: f64,
}

#[derive(Serialize)]
pub struct ValueCount {
    /// Empty for the pieces that have none.
    pub value: String,
    pub pieces: u64,
    pub share: f64,
    /// Of at least one in a hand.
    pub chance: f64,
}

#[derive(Serialize)]
pub struct CrossTable {
    pub row_field: String,
    pub column_field: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Pieces, by row and then by column.
    pub pieces: Vec<Vec<u64>>,
}

/// One field's values, for each item in turn. A list counts for each of its elements.
struct Column {
    name: String,
    values: Vec<Vec<String>>,
    /// The different values in order, each with its pieces.
    counts: Vec<(String, u64)>,
    is_numeric: bool,
}

/// The statistics of the components that these pieces belong to. `by` names the two fields to cross.
pub fn of(
    game: &Game,
    pieces: &[PieceId],
    draw: u64,
    by: Option<[&str; 2]>,
) -> Result<Vec<ComponentStats>, String> {
    let (mut all, mut known) = (Vec::new(), Vec::new());
    for pieces in pieces.chunk_by(|a, b| a.component == b.component) {
        let items: Vec<_> = pieces
            .iter()
            .filter(|piece| piece.copy == 1)
            .map(|piece| game.item(*piece))
            .collect();
        let (columns, total) = (columns(&items), pieces.len() as u64);
        known.extend(columns.iter().map(|column| column.name.clone()));
        let pairs = match by {
            Some(names) => Vec::from_iter(named_pair(&columns, names)),
            None => usual_pairs(&columns),
        };
        let (component, draw) = (game.component(pieces[0]), draw.min(total));
        let shown = columns
            .iter()
            .filter(|column| column.says_something(items.len()));
        all.push(ComponentStats {
            id: component.id.clone(),
            name: component.name.clone(),
            pieces: total,
            items: items.len(),
            draw,
            fields: shown
                .map(|column| column.distribution(total, draw))
                .collect(),
            cross_tables: pairs.into_iter().map(|pair| cross(&items, pair)).collect(),
        });
    }
    match by {
        Some(names) if all.iter().all(|stats| stats.cross_tables.is_empty()) => {
            let unknown = names
                .into_iter()
                .find(|name| !known.iter().any(|known| known == name));
            let hint = unknown.and_then(|name| suggest(name, known.iter().map(String::as_str)));
            let hint = hint.unwrap_or(format!(
                "name two fields of one component, each with at most {MOST_VALUES} values"
            ));
            Err(format!(
                "--by: `{}` and `{}` cannot be crossed; {hint}",
                names[0], names[1]
            ))
        }
        _ => Ok(all),
    }
}

fn columns(items: &[&Item]) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    for (at, item) in items.iter().enumerate() {
        for (name, value) in item
            .pairs()
            .filter(|(_, value)| value.kind() != ValueKind::Map)
        {
            let place = columns
                .iter()
                .position(|column| column.name == name)
                .unwrap_or_else(|| {
                    columns.push(Column {
                        name: name.into(),
                        values: vec![Vec::new(); items.len()],
                        counts: Vec::new(),
                        is_numeric: true,
                    });
                    columns.len() - 1
                });
            let is_list = value.kind() == ValueKind::Seq;
            let parts = if is_list {
                value.try_iter().into_iter().flatten().collect()
            } else {
                vec![value.clone()]
            };
            let column = &mut columns[place];
            for part in parts.iter().filter(|part| !text(part).trim().is_empty()) {
                let number = cell::float(part).filter(|_| part.kind() != ValueKind::Bool);
                column.is_numeric &= number.is_some() && !is_list;
                column.values[at]
                    .push(number.map_or_else(|| text(part), |number| number.to_string()));
            }
        }
    }
    for column in &mut columns {
        column.count(items);
    }
    columns
}

impl Column {
    fn count(&mut self, items: &[&Item]) {
        let mut counts = BTreeMap::<String, u64>::new();
        for (values, item) in self.values.iter_mut().zip(items) {
            values.sort();
            values.dedup();
            values.resize(values.len().max(1), String::new());
            values.iter().for_each(|value| {
                *counts.entry(value.clone()).or_default() += u64::from(item.count)
            });
        }
        self.counts = counts.into_iter().collect();
        self.counts.sort_by(
            |(a, _), (b, _)| match (a.parse::<f64>(), b.parse::<f64>()) {
                (Ok(a), Ok(b)) if self.is_numeric => a.total_cmp(&b),
                _ => a
                    .is_empty()
                    .cmp(&b.is_empty())
                    .then_with(|| natural_order(a, b)),
            },
        );
    }

    fn has_few_values(&self, most: usize) -> bool {
        (2..=most).contains(&self.counts.len())
            && self
                .counts
                .iter()
                .all(|(value, _)| value.chars().count() <= LONGEST_VALUE)
    }

    /// A text that differs on every single piece only names it.
    fn says_something(&self, items: usize) -> bool {
        let only_names =
            self.counts.len() >= items && self.counts.iter().all(|(_, pieces)| *pieces == 1);
        (self.is_numeric && self.counts.len() > 1)
            || (self.has_few_values(MOST_VALUES) && !only_names)
    }

    fn distribution(&self, total: u64, draw: u64) -> Distribution {
        let listed = self
            .counts
            .iter()
            .filter(|_| self.has_few_values(MOST_VALUES));
        let value = |(value, pieces): &(String, u64)| ValueCount {
            value: value.clone(),
            pieces: *pieces,
            share: *pieces as f64 / total as f64,
            chance: hypergeometric(total, *pieces, draw, 1),
        };
        Distribution {
            field: self.name.clone(),
            numbers: self.numbers(),
            values: listed.map(value).collect(),
        }
    }

    fn numbers(&self) -> Option<Numbers> {
        let counted = self.counts.iter().filter(|_| self.is_numeric);
        let each = counted.filter_map(|(value, pieces)| {
            Some(std::iter::repeat_n(
                value.parse::<f64>().ok()?,
                *pieces as usize,
            ))
        });
        let rising: Vec<_> = each.flatten().collect();
        let (min, max, count, sum) = (
            *rising.first()?,
            *rising.last()?,
            rising.len(),
            rising.iter().sum::<f64>(),
        );
        Some(Numbers {
            min,
            median: f64::midpoint(rising[(count - 1) / 2], rising[count / 2]),
            max,
            mean: sum / count as f64,
            sum,
        })
    }
}

fn named_pair<'c>(columns: &'c [Column], names: [&str; 2]) -> Option<[&'c Column; 2]> {
    let [rows, across] = names.map(|name| {
        columns
            .iter()
            .find(|column| column.name == name && column.counts.len() <= MOST_VALUES)
    });
    Some([rows?, across?])
}

/// Each number by each kind, such as cost by faction.
fn usual_pairs(columns: &[Column]) -> Vec<[&Column; 2]> {
    let is_usable = |column: &&Column| {
        column.has_few_values(MOST_CROSSED_VALUES) && column.counts.len() < column.values.len()
    };
    let (numbers, kinds): (Vec<_>, Vec<_>) = columns
        .iter()
        .filter(is_usable)
        .partition(|column| column.is_numeric);
    let pairs = numbers
        .iter()
        .flat_map(|number| kinds.iter().map(move |kind| [*number, *kind]));
    pairs.take(MOST_CROSS_TABLES).collect()
}

fn cross(items: &[&Item], [down, across]: [&Column; 2]) -> CrossTable {
    let [rows, columns] = [down, across]
        .map(|column| Vec::from_iter(column.counts.iter().map(|(value, _)| value.clone())));
    let pieces_with = |row: &String, column: &String| {
        let has_both =
            |at: &usize| down.values[*at].contains(row) && across.values[*at].contains(column);
        (0..items.len())
            .filter(has_both)
            .map(|at| u64::from(items[at].count))
            .sum()
    };
    CrossTable {
        row_field: down.name.clone(),
        column_field: across.name.clone(),
        pieces: rows
            .iter()
            .map(|row| {
                columns
                    .iter()
                    .map(|column| pieces_with(row, column))
                    .collect()
            })
            .collect(),
        rows,
        columns,
    }
}
