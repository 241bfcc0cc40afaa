//! Boards of squares or hexagons, with a number on each cell.

use std::collections::HashMap;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine};

use super::{Outcome, index, list, numbers};

const MOST_CELLS: i64 = 10_000;
/// The step to each neighbour, clockwise. A square's are from the north, and a hexagon's from the
/// north-east, with columns counted in halves.
const SQUARE_STEPS: [[i64; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const HEX_STEPS: [[i64; 2]; 6] = [[1, -1], [2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1]];

#[derive(Clone)]
pub struct Board {
    shape: Rc<Shape>,
    pub values: Vec<i64>,
}

struct Shape {
    sides: usize,
    /// The column and the row of each cell.
    places: Vec<[i64; 2]>,
    cells: HashMap<[i64; 2], usize>,
    /// For each cell in turn, what lies beyond each side.
    neighbours: Vec<Option<usize>>,
}

impl Board {
    fn new(places: Vec<[i64; 2]>, steps: &[[i64; 2]]) -> Self {
        let cells: HashMap<_, _> = places.iter().copied().zip(0..).collect();
        let beyond = |[x, y]: [i64; 2], [across, down]: [i64; 2]| {
            cells.get(&[x + across, y + down]).copied()
        };
        let neighbours = places
            .iter()
            .flat_map(|place| steps.iter().map(|step| beyond(*place, *step)))
            .collect();
        Self {
            values: vec![0; places.len()],
            shape: Shape {
                sides: steps.len(),
                places,
                cells,
                neighbours,
            }
            .into(),
        }
    }

    fn square(columns: i64, rows: i64) -> Outcome<Self> {
        check_size(&[columns, rows], columns.saturating_mul(rows))?;
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        Ok(Self::new(places.collect(), &SQUARE_STEPS))
    }

    /// Rows of these lengths, each as near the middle as the row above lets it be.
    fn hexagonal(rows: Array) -> Outcome<Self> {
        let rows = numbers(&rows)?;
        check_size(
            &rows,
            rows.iter()
                .fold(0, |all, length| length.saturating_add(all)),
        )?;
        let (widest, mut places) = (rows.iter().max().copied().unwrap_or(0), Vec::new());
        let shift = i64::from(!rows.iter().step_by(2).any(|length| *length == widest));
        for (length, row) in rows.iter().zip(0..) {
            let start = widest - length + (widest - length + row + shift) % 2;
            places.extend((0..*length).map(|cell| [start + 2 * cell, row]));
        }
        Ok(Self::new(places, &HEX_STEPS))
    }

    pub fn sides(&self) -> usize {
        self.shape.sides
    }

    pub fn cell(&self, number: i64) -> Outcome<usize> {
        index("cell", number, self.values.len())
    }

    pub fn step(&self, cell: usize, side: usize) -> Option<usize> {
        self.shape.neighbours[cell * self.sides() + side]
    }

    pub fn opposite(&self, side: usize) -> usize {
        (side + self.sides() / 2) % self.sides()
    }

    /// Each side that has a cell beyond it, with that cell.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..self.sides()).filter_map(move |side| Some((side, self.step(cell, side)?)))
    }

    fn ray(&self, cell: i64, side: i64) -> Outcome<impl Iterator<Item = usize>> {
        let (cell, side) = (self.cell(cell)?, index("side", side, self.sides())?);
        Ok(std::iter::successors(self.step(cell, side), move |cell| {
            self.step(*cell, side)
        }))
    }

    /// The steps between two cells, where a square's corners count as neighbours.
    fn distance(&self, from: usize, to: usize) -> i64 {
        let ([x, y], [to_x, to_y]) = (self.shape.places[from], self.shape.places[to]);
        let (across, down) = ((x - to_x).abs(), (y - to_y).abs());
        if self.sides() == SQUARE_STEPS.len() {
            across.max(down)
        } else {
            down + (across - down).max(0) / 2
        }
    }

    /// Its centre, in widths of a cell.
    fn centre(&self, cell: usize) -> [f64; 2] {
        let [x, y] = self.shape.places[cell].map(|at| at as f64);
        if self.sides() == SQUARE_STEPS.len() {
            [x, y]
        } else {
            [x / 2.0, y * 0.75f64.sqrt()]
        }
    }
}

fn check_size(lengths: &[i64], cells: i64) -> Outcome<()> {
    if lengths.iter().any(|length| *length < 1) || !(1..=MOST_CELLS).contains(&cells) {
        return Err(format!("a board has from 1 to {MOST_CELLS} cells, and no empty row").into());
    }
    Ok(())
}

fn or_none(cell: Option<usize>) -> i64 {
    cell.map_or(-1, |cell| cell as i64)
}

pub fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Board>("board")
        .register_fn("square_board", Board::square)
        .register_fn("hex_board", Board::hexagonal)
        .register_fn("len", |board: &mut Board| board.values.len() as i64)
        .register_indexer_get(|board: &mut Board, cell: i64| -> Outcome<i64> {
            Ok(board.values[board.cell(cell)?])
        })
        .register_indexer_set(|board: &mut Board, cell: i64, value: i64| -> Outcome<()> {
            let cell = board.cell(cell)?;
            board.values[cell] = value;
            Ok(())
        })
        .register_fn("cell", |board: &mut Board, column: i64, row: i64| {
            or_none(board.shape.cells.get(&[column, row]).copied())
        })
        .register_fn("column", |board: &mut Board, cell: i64| -> Outcome<i64> {
            Ok(board.shape.places[board.cell(cell)?][0])
        })
        .register_fn("row", |board: &mut Board, cell: i64| -> Outcome<i64> {
            Ok(board.shape.places[board.cell(cell)?][1])
        })
        .register_fn("centre", |board: &mut Board, cell: i64| -> Outcome<Array> {
            Ok(board
                .centre(board.cell(cell)?)
                .map(Dynamic::from_float)
                .into())
        })
        .register_fn(
            "step",
            |board: &mut Board, cell: i64, side: i64| -> Outcome<i64> {
                Ok(or_none(board.ray(cell, side)?.next()))
            },
        )
        .register_fn(
            "ray",
            |board: &mut Board, cell: i64, side: i64| -> Outcome<Array> {
                Ok(list(board.ray(cell, side)?))
            },
        )
        .register_fn(
            "slide",
            |board: &mut Board, cell: i64, side: i64| -> Outcome<Array> {
                Ok(list(
                    board
                        .ray(cell, side)?
                        .take_while(|cell| board.values[*cell] > 0),
                ))
            },
        )
        .register_fn(
            "neighbours",
            |board: &mut Board, cell: i64| -> Outcome<Array> {
                Ok(list(
                    board.neighbours(board.cell(cell)?).map(|(_, cell)| cell),
                ))
            },
        )
        .register_fn(
            "distance",
            |board: &mut Board, from: i64, to: i64| -> Outcome<i64> {
                Ok(board.distance(board.cell(from)?, board.cell(to)?))
            },
        )
        .register_fn(
            "within",
            |board: &mut Board, cell: i64, reach: i64| -> Outcome<Array> {
                let cell = board.cell(cell)?;
                Ok(list((0..board.values.len()).filter(|other| {
                    *other != cell && board.distance(cell, *other) <= reach
                })))
            },
        )
        .register_fn("holding", |board: &mut Board, value: i64| {
            list((0..board.values.len()).filter(|cell| board.values[*cell] == value))
        })
        .register_fn("filled", |board: &mut Board| {
            list((0..board.values.len()).filter(|cell| board.values[*cell] > 0))
        });
}
