//! The game logic and the session core, without HTTP.

mod budgets;
mod cells;
mod clocks;
mod coach;
mod damage;
mod endless_sets;
mod fractions;
mod graph_splits;
mod graphs;
mod heap_rules;
mod input;
mod judge;
mod large;
mod layers;
mod minimax;
mod nim;
mod par;
mod perfect;
mod plain_traps;
mod positions;
mod proofs;
mod pruning;
mod puzzles;
mod queues;
mod quotas;
mod ranked;
mod scheduler;
mod session_memory;
mod sessions;
mod solver;
mod strategies;
mod sums;
mod traps;
mod tree;
mod two_distance;
mod values;
mod wall_limit;

use proptest::test_runner::{Config, RngSeed};

/// Property tests are seeded, so that a failure repeats.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2024), failure_persistence: None, ..Config::default() }
}
