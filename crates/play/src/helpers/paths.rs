//! Shortest paths over a board.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rhai::{Array, Dynamic, Engine, Map};

use super::board::Board;
use super::{Outcome, list, numbers};

/// What a step costs besides 1. None where it cannot be made.
#[derive(Default)]
struct Costs {
    /// To enter an empty cell.
    empty: Option<i64>,
    /// For each closed side of a tile that is crossed.
    wall: Option<i64>,
    /// To enter one of the cells that are best avoided.
    detour: i64,
    avoided: Vec<i64>,
}

impl Costs {
    fn read(given: &Map) -> Outcome<Self> {
        let mut costs = Self::default();
        for (key, value) in given {
            let cost = || {
                value
                    .as_int()
                    .ok()
                    .filter(|cost| (0..=1_000_000).contains(cost))
                    .ok_or(format!("`{key}` takes a whole number from 0"))
            };
            match &**key {
                "empty" => costs.empty = Some(cost()?),
                "wall" => costs.wall = Some(cost()?),
                "detour" => costs.detour = cost()?,
                "avoid" => costs.avoided = numbers(&value.as_array_ref()?)?,
                _ => {
                    return Err(format!(
                        "`{key}` is no cost; they are empty, wall, avoid and detour"
                    )
                    .into());
                }
            }
        }
        Ok(costs)
    }

    fn of_step(&self, board: &Board, from: usize, side: usize, to: usize) -> Option<i64> {
        let crossing = |cell: usize, side| {
            if board.values[cell] <= 0 || board.is_open(cell, side) {
                Some(0)
            } else {
                self.wall
            }
        };
        let entering = match board.values[to] {
            0 => self.empty?,
            1.. => crossing(to, board.opposite(side))?,
            _ => return None,
        };
        Some(
            1 + crossing(from, side)?
                + entering
                + if self.avoided.contains(&(to as i64)) {
                    self.detour
                } else {
                    0
                },
        )
    }
}

/// The cheapest way's cost and its cells, both ends included.
fn cheapest(
    board: &Board,
    from: i64,
    to: i64,
    costs: &Costs,
) -> Outcome<Option<(i64, Vec<usize>)>> {
    let (from, to) = (board.cell(from)?, board.cell(to)?);
    let mut came_from = vec![None; board.values.len()];
    let mut waiting = BinaryHeap::from([Reverse((0, from, from))]);
    while let Some(Reverse((cost, cell, before))) = waiting.pop() {
        if came_from[cell].is_some() {
            continue;
        }
        came_from[cell] = Some(before);
        if cell == to {
            let mut cells: Vec<_> =
                std::iter::successors(Some(to), |cell| came_from[*cell].filter(|_| *cell != from))
                    .collect();
            cells.reverse();
            return Ok(Some((cost, cells)));
        }
        for (side, next) in board
            .neighbours(cell)
            .filter(|(_, next)| came_from[*next].is_none())
        {
            waiting.extend(
                costs
                    .of_step(board, cell, side, next)
                    .map(|step| Reverse((cost + step, next, cell))),
            );
        }
    }
    Ok(None)
}

pub fn register(engine: &mut Engine) {
    engine.register_fn(
        "route",
        |board: &mut Board, from: i64, to: i64, costs: Map| -> Outcome<Array> {
            Ok(cheapest(board, from, to, &Costs::read(&costs)?)?
                .map(|(_, cells)| list(cells))
                .unwrap_or_default())
        },
    );
    engine.register_fn(
        "cost",
        |board: &mut Board, from: i64, to: i64, costs: Map| -> Outcome<Dynamic> {
            Ok(cheapest(board, from, to, &Costs::read(&costs)?)?
                .map_or(Dynamic::UNIT, |(cost, _)| cost.into()))
        },
    );
}
