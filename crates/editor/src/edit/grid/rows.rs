//! The changes that a grid can make to its rows, wherever those are written.

use punchboard_base::{limits, natural_order};
use punchboard_game::sheet::field_name;
use serde::Deserialize;

use crate::refusal::Refusal;

/// Rows of texts. Each row has a cell for every column.
#[derive(Debug, Default, PartialEq)]
pub struct Grid {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The number of each row, as diagnostics give it.
    pub lines: Vec<u32>,
}

/// Rows that can be changed. Every index that a method gets is in range.
pub trait Rows {
    fn grid(&self) -> Grid;
    fn set(&mut self, row: usize, column: usize, text: &str) -> Result<(), Refusal>;
    /// Makes the rows those that this lists by their present places. None stands for an empty row.
    fn arrange(&mut self, rows: &[Option<usize>]);
    fn add_column(&mut self, name: &str) -> Result<(), Refusal>;
    fn rename_column(&mut self, column: usize, name: &str) -> Result<(), Refusal>;
    fn remove_column(&mut self, column: usize);
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Change {
    /// Sets a block of cells, and adds the rows that it needs.
    Cells {
        row: usize,
        column: usize,
        texts: Vec<Vec<String>>,
    },
    /// Adds a row before this one. It is a copy of the row `like`, if there is one, but for `texts`.
    Insert {
        row: usize,
        like: Option<usize>,
        texts: Vec<(usize, String)>,
    },
    Remove {
        rows: Vec<usize>,
    },
    Sort {
        column: usize,
        descending: bool,
    },
    AddColumn {
        name: String,
    },
    RenameColumn {
        column: usize,
        name: String,
    },
    RemoveColumn {
        column: usize,
    },
}

impl Change {
    pub fn apply(&self, rows: &mut dyn Rows) -> Result<(), Refusal> {
        let grid = rows.grid();
        let mut order: Vec<_> = (0..grid.rows.len()).map(Some).collect();
        match self {
            Self::Cells { row, column, texts } => set_cells(rows, &grid, [*row, *column], texts)?,
            Self::Insert { row, like, texts } => {
                require(*row <= order.len() && like.is_none_or(|like| like < order.len()))?;
                order.insert(*row, *like);
                rows.arrange(&order);
                for (column, text) in texts {
                    require(*column < grid.columns.len())?;
                    rows.set(*row, *column, text)?;
                }
            }
            Self::Remove { rows: removed } => {
                order.retain(|row| row.is_some_and(|row| !removed.contains(&row)));
                rows.arrange(&order);
            }
            Self::Sort { column, descending } => {
                require(*column < grid.columns.len())?;
                rows.arrange(&sorted(&grid, *column, *descending));
            }
            Self::AddColumn { name } => rows.add_column(new_name(&grid, name, None)?)?,
            Self::RenameColumn { column, name } => {
                require(*column < grid.columns.len())?;
                rows.rename_column(*column, new_name(&grid, name, Some(*column))?)?;
            }
            Self::RemoveColumn { column } => {
                require(*column < grid.columns.len())?;
                rows.remove_column(*column);
            }
        }
        Ok(())
    }
}

fn require(is_in_grid: bool) -> Result<(), Refusal> {
    match is_in_grid {
        true => Ok(()),
        false => Err(Refusal::wrong("the grid has no such row or column")),
    }
}

fn set_cells(
    rows: &mut dyn Rows,
    grid: &Grid,
    [top, left]: [usize; 2],
    texts: &[Vec<String>],
) -> Result<(), Refusal> {
    let (present, width) = (grid.rows.len(), grid.columns.len());
    require(top <= present && left < width && texts.len() as u64 <= limits::PIECES)?;
    let filled = |row: &Vec<String>| row.iter().rposition(|text| !text.is_empty());
    let widest = texts.iter().filter_map(filled).max().unwrap_or(0) + 1;
    if left + widest > width {
        return Err(Refusal::failed(format!(
            "these cells take {widest} columns, and there are {} from here; add columns first, \
             or paste further left",
            width - left
        )));
    }
    if top + texts.len() > present {
        let all = (0..top + texts.len()).map(|row| (row < present).then_some(row));
        rows.arrange(&all.collect::<Vec<_>>());
    }
    for (row, texts) in (top..).zip(texts) {
        for (column, text) in (left..width).zip(texts) {
            let old = grid.rows.get(row).map_or("", |cells| &cells[column]);
            if old != text {
                rows.set(row, column, text)?;
            }
        }
    }
    Ok(())
}

fn new_name<'n>(grid: &Grid, name: &'n str, own: Option<usize>) -> Result<&'n str, Refusal> {
    let name = name.trim();
    let mut others = grid.columns.iter().enumerate();
    let is_taken =
        others.any(|(at, other)| Some(at) != own && field_name(other) == field_name(name));
    if name.is_empty() || is_taken {
        return Err(Refusal::failed("give the column a name that no other has"));
    }
    Ok(name)
}

/// The rows in the order of a column. Those where it is empty come last either way.
fn sorted(grid: &Grid, column: usize, descending: bool) -> Vec<Option<usize>> {
    let cell = |row: usize| grid.rows[row][column].trim();
    let number = |row| cell(row).replace(',', ".").parse::<f64>().ok();
    let mut order: Vec<_> = (0..grid.rows.len()).collect();
    order.sort_by(|&a, &b| {
        let ascending = match (number(a), number(b)) {
            (Some(a), Some(b)) => a.total_cmp(&b),
            (None, None) => natural_order(cell(a), cell(b)),
            (a, b) => a.is_none().cmp(&b.is_none()),
        };
        let by_content = if descending {
            ascending.reverse()
        } else {
            ascending
        };
        cell(a).is_empty().cmp(&cell(b).is_empty()).then(by_content)
    });
    order.into_iter().map(Some).collect()
}
