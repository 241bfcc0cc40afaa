//! Tiles that connect. A cell's number has one bit for each side that is open; 0 is an empty cell,
//! and a negative number a cell that takes no tile.

use rhai::{Array, Dynamic, Engine};

use super::board::Board;
use super::{Outcome, list};

const SQUARE_SIDES: [&str; 4] = ["n", "e", "s", "w"];
const HEX_SIDES: [&str; 6] = ["ne", "e", "se", "sw", "w", "nw"];

impl Board {
    pub fn is_open(&self, cell: usize, side: usize) -> bool {
        self.values[cell] > 0 && self.values[cell] >> side & 1 == 1
    }

    /// The neighbours whose opening meets one of this cell's.
    fn joined(&self, cell: usize) -> impl Iterator<Item = usize> {
        let meets = move |(side, other): &(usize, usize)| {
            self.is_open(cell, *side) && self.is_open(*other, self.opposite(*side))
        };
        self.neighbours(cell).filter(meets).map(|(_, other)| other)
    }

    /// For each cell, whether a path leads to it from this one.
    fn path_of(&self, cell: usize) -> Vec<bool> {
        let (mut reached, mut waiting) = (vec![false; self.values.len()], vec![cell]);
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut reached[cell], true) {
                waiting.extend(self.joined(cell));
            }
        }
        reached
    }

    /// The sides of a cell that one of the `counted` neighbours opens towards.
    fn facing(&self, cell: usize, counted: impl Fn(usize) -> bool) -> i64 {
        let open = self
            .neighbours(cell)
            .filter(|(side, other)| counted(*other) && self.is_open(*other, self.opposite(*side)));
        open.map(|(side, _)| 1 << side).sum()
    }

    fn turned(&self, openings: i64, turns: i64) -> i64 {
        let (sides, all) = (self.sides() as i64, (1 << self.sides()) - 1);
        let (openings, turns) = (openings & all, turns.rem_euclid(sides));
        (openings << turns | openings >> (sides - turns)) & all
    }

    /// Each different way that a tile can lie.
    fn turnings(&self, openings: i64) -> impl Iterator<Item = i64> {
        let all = (0..self.sides() as i64).map(move |turns| self.turned(openings, turns));
        all.enumerate()
            .take_while(move |(turns, turned)| *turns == 0 || *turned != openings)
            .map(|(_, turned)| turned)
    }

    /// `[cell, openings]` for each way to lay a tile on an empty cell so that it meets an opening of
    /// a `counted` one.
    fn fits(&self, openings: i64, counted: impl Fn(usize) -> bool) -> Array {
        let mut fits = Array::new();
        for cell in (0..self.values.len()).filter(|cell| self.values[*cell] == 0) {
            let facing = self.facing(cell, &counted);
            fits.extend(
                self.turnings(openings)
                    .filter(|turned| turned & facing != 0)
                    .map(|turned| placement(cell, turned)),
            );
        }
        fits
    }

    /// `[cell, openings]` for each way to lay a tile over one that has fewer openings, and keep them.
    fn widenings(&self, openings: i64) -> Array {
        let over = |(cell, old): (usize, i64)| {
            self.turnings(openings)
                .filter(move |new| old > 0 && new & old == old && *new != old)
                .map(move |new| placement(cell, new))
        };
        self.values
            .iter()
            .copied()
            .enumerate()
            .flat_map(over)
            .collect()
    }

    fn openings(&self, exits: &Array) -> Outcome<i64> {
        let names: &[&str] = if self.sides() == SQUARE_SIDES.len() {
            &SQUARE_SIDES
        } else {
            &HEX_SIDES
        };
        exits.iter().try_fold(0, |openings, exit| {
            match names.iter().position(|name| *name == exit.to_string()) {
                Some(side) => Ok(openings | 1 << side),
                None => Err(format!(
                    "`{exit}` is no side of this board's cells; they are {}",
                    names.join(", ")
                )
                .into()),
            }
        })
    }
}

fn placement(cell: usize, openings: i64) -> Dynamic {
    Dynamic::from_array(vec![
        Dynamic::from_int(cell as i64),
        Dynamic::from_int(openings),
    ])
}

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("openings", |board: &mut Board, exits: Array| {
            board.openings(&exits)
        })
        .register_fn("turned", |board: &mut Board, openings: i64, turns: i64| {
            board.turned(openings, turns)
        })
        .register_fn("turnings", |board: &mut Board, openings: i64| {
            board
                .turnings(openings)
                .map(Dynamic::from_int)
                .collect::<Array>()
        })
        .register_fn(
            "towards",
            |board: &mut Board, cell: i64, other: i64| -> Outcome<i64> {
                let side = board
                    .neighbours(board.cell(cell)?)
                    .find(|(_, beyond)| *beyond as i64 == other);
                Ok(side.map_or(0, |(side, _)| 1 << side))
            },
        )
        .register_fn("joined", |board: &mut Board, cell: i64| -> Outcome<Array> {
            Ok(list(board.joined(board.cell(cell)?)))
        })
        .register_fn("path", |board: &mut Board, cell: i64| -> Outcome<Array> {
            let reached = board.path_of(board.cell(cell)?);
            Ok(list((0..reached.len()).filter(|cell| reached[*cell])))
        })
        .register_fn("fits", |board: &mut Board, openings: i64| {
            board.fits(openings, |_| true)
        })
        .register_fn(
            "fits",
            |board: &mut Board, openings: i64, cell: i64| -> Outcome<Array> {
                let path = board.path_of(board.cell(cell)?);
                Ok(board.fits(openings, |cell| path[cell]))
            },
        )
        .register_fn("widenings", |board: &mut Board, openings: i64| {
            board.widenings(openings)
        });
}
