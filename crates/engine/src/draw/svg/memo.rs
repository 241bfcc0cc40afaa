//! Remembers which texts passed a test, since the cards of a deck repeat the same styles.

use std::sync::atomic::{AtomicU64, Ordering};

use punchboard_base::digest::Digest;

const PLACES: usize = 2048;

/// The digests of recent texts that passed one test, which must depend on the text alone. It takes
/// no lock, and a text that it has forgotten is only tested again.
pub struct PassedTexts([AtomicU64; PLACES]);

impl PassedTexts {
    pub const fn new() -> Self {
        Self([const { AtomicU64::new(0) }; PLACES])
    }

    pub fn passes(&self, text: &str, test: impl FnOnce() -> bool) -> bool {
        let Digest(digest) = Digest::of(text.as_bytes());
        let (place, mark) = (&self.0[digest as usize % PLACES], (digest >> 64) as u64);
        if place.load(Ordering::Relaxed) == mark {
            return true;
        }
        let passes = test();
        if passes {
            place.store(mark, Ordering::Relaxed);
        }
        passes
    }
}
