//! Seeded chance. Replays rely on it never changing.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// What a stream of random numbers is for. Each move has its own for each, so that neither a bot
/// nor a look at the table changes what the dice do.
#[derive(Clone, Copy)]
pub enum Purpose {
    Game = 0,
    Look = 1,
    Bot = 2,
}

#[derive(Clone, Copy, Default)]
pub struct Chance {
    seed: u64,
    drawn: u64,
}

impl Chance {
    pub fn new(seed: u64, moves: usize, purpose: Purpose) -> Self {
        let place = [moves as u64, purpose as u64].map(u64::to_le_bytes);
        Self {
            seed: xxh3_64_with_seed(place.as_flattened(), seed),
            drawn: 0,
        }
    }

    pub fn bits(&mut self) -> u64 {
        self.drawn += 1;
        xxh3_64_with_seed(&self.drawn.to_le_bytes(), self.seed)
    }

    /// A number from 0 to `choices - 1`.
    pub fn below(&mut self, choices: usize) -> usize {
        ((u128::from(self.bits()) * choices as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, list: &mut [T]) {
        for last in (1..list.len()).rev() {
            list.swap(last, self.below(last + 1));
        }
    }

    pub fn was_used(self) -> bool {
        self.drawn > 0
    }
}

/// The seed of one of a run's games. The first has the run's own, so that any game can be played
/// again alone. It is short enough for a number in JavaScript.
pub fn seed_of_game(seed: u64, game: usize) -> u64 {
    if game == 0 {
        seed
    } else {
        xxh3_64_with_seed(&(game as u64).to_le_bytes(), seed) >> 16
    }
}
