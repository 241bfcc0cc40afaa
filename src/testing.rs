//! What the unit tests of several modules share.

use proptest::test_runner::{Config, RngSeed};

/// The settings of a property test that tries the same cases on every run, and writes no file.
pub fn seeded(seed: u64, cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}
