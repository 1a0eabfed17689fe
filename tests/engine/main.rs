//! The game logic and the session core, without HTTP.

mod coach;
mod judge;
mod minimax;
mod nim;
mod perfect;
mod pool;
mod pruning;
mod sessions;
mod solver;
mod strategies;
mod tree;
mod values;

use proptest::test_runner::{Config, RngSeed};

/// Property tests are seeded, so that a failure repeats.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2024), failure_persistence: None, ..Config::default() }
}
