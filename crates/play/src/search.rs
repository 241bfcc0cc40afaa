//! A Monte Carlo tree search, which needs only a script's five functions.
//!
//! Where no chance is involved, it also carries certain results up the tree, so a small game is
//! played without a mistake.

use punchboard_base::diagnostic::Diagnostic;
use rhai::Dynamic;

use crate::chance::Chance;
use crate::script::{Position, Script};

/// The moves that it tries out for one choice. A count, and not a time, keeps results the same.
const BUDGET: usize = 3000;
/// A trial that has not ended after so many moves counts as a draw.
const LONGEST_TRIAL: usize = 300;
const EXPLORATION: f64 = 1.0;

/// Each seat's share of a win.
type Shares = Vec<f64>;

struct Node {
    position: Position,
    seat: usize,
    moves: Vec<Move>,
    /// The result, if the game is over or best play is known to lead to it.
    certain: Option<Shares>,
}

struct Move {
    index: usize,
    choice: Dynamic,
    trials: f64,
    /// What its trials gave the seat that makes it.
    gain: f64,
    /// There is none before its first trial, or if chance decides what follows.
    next: Option<Node>,
}

struct Search<'s> {
    script: &'s Script,
    chance: Chance,
    spent: usize,
}

/// The index of the best move.
pub fn best(script: &Script, position: &Position, chance: Chance) -> Result<usize, Diagnostic> {
    let mut search = Search {
        script,
        chance,
        spent: 0,
    };
    let mut root = search.node(position.clone())?;
    while search.spent < BUDGET && root.certain.is_none() {
        script.cancelled()?;
        search.spent += 1;
        search.explore(&mut root)?;
    }
    let worth = |choice: &Move| match choice.certain() {
        Some(shares) => shares[root.seat],
        None if root.certain.is_some() => 0.0,
        // A move with few trials is not trusted with all that they gave it.
        None => (choice.gain + 0.1) / (choice.trials + 2.0),
    };
    let best = root
        .moves
        .iter()
        .max_by(|a, b| worth(a).total_cmp(&worth(b)));
    Ok(best.map_or(0, |choice| choice.index))
}

impl Move {
    fn certain(&self) -> Option<&Shares> {
        self.next.as_ref()?.certain.as_ref()
    }
}

impl Search<'_> {
    fn node(&mut self, mut position: Position) -> Result<Node, Diagnostic> {
        if let Some(winners) = self.script.winners(&mut position)? {
            let certain = Some(shares(&winners, position.seats));
            return Ok(Node {
                position,
                seat: 0,
                moves: Vec::new(),
                certain,
            });
        }
        let untried = |(index, choice)| Move {
            index,
            choice,
            trials: 0.0,
            gain: 0.0,
            next: None,
        };
        let mut moves: Vec<_> = self
            .script
            .moves(&mut position)?
            .into_iter()
            .enumerate()
            .map(untried)
            .collect();
        self.chance.shuffle(&mut moves);
        let certain = moves.is_empty().then(|| shares(&[], position.seats));
        Ok(Node {
            seat: self.script.turn(&mut position)?,
            position,
            moves,
            certain,
        })
    }

    /// Makes one more trial below a node.
    fn explore(&mut self, node: &mut Node) -> Result<Shares, Diagnostic> {
        if let Some(shares) = &node.certain {
            return Ok(shares.clone());
        }
        let (seat, trials) = (
            node.seat,
            node.moves.iter().map(|choice| choice.trials).sum::<f64>(),
        );
        let promise = |choice: &Move| match choice.certain() {
            _ if choice.trials == 0.0 => f64::INFINITY,
            Some(shares) => shares[seat],
            None => {
                choice.gain / choice.trials + EXPLORATION * (trials.ln() / choice.trials).sqrt()
            }
        };
        let choice = node
            .moves
            .iter_mut()
            .max_by(|a, b| promise(a).total_cmp(&promise(b)));
        let choice = choice.expect("a node without moves has a certain result");
        let result = match &mut choice.next {
            Some(next) => self.explore(next)?,
            None => {
                let mut position = Position {
                    seed: self.chance.bits(),
                    ..node.position.clone()
                };
                if !self.script.apply(&mut position, choice.choice.clone())? {
                    choice.next = Some(self.node(position.clone())?);
                }
                self.trial(position)?
            }
        };
        choice.trials += 1.0;
        choice.gain += result[seat];

        let known = node.moves.iter().filter_map(Move::certain);
        let is_all_known = known.clone().count() == node.moves.len();
        let best = known.max_by(|a, b| a[seat].total_cmp(&b[seat]));
        node.certain = best
            .filter(|best| is_all_known || best[seat] == 1.0)
            .cloned();
        Ok(result)
    }

    /// Plays on at random.
    fn trial(&mut self, mut position: Position) -> Result<Shares, Diagnostic> {
        for _ in 0..LONGEST_TRIAL {
            if let Some(winners) = self.script.winners(&mut position)? {
                return Ok(shares(&winners, position.seats));
            }
            let mut moves = self.script.moves(&mut position)?;
            if moves.is_empty() {
                break;
            }
            self.spent += 1;
            self.script.apply(
                &mut position,
                moves.swap_remove(self.chance.below(moves.len())),
            )?;
        }
        Ok(shares(&[], position.seats))
    }
}

/// A draw is shared by all.
fn shares(winners: &[usize], seats: usize) -> Shares {
    let share = |seat| match winners.len() {
        0 => 1.0 / seats.max(2) as f64,
        count => f64::from(winners.contains(&seat)) / count as f64,
    };
    (0..seats).map(share).collect()
}
