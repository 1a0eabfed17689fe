//! How many walls it takes to leave the cat without a step, however well it plays.
//!
//! The rest of the solver asks whether the cat gets out, and calls it trapped once it must stay in. This search asks
//! how long a cat lasts. So here a cat is trapped only when it has no step, and it may double back.
//! "The fewest walls" in `docs/background/solver.md` argues why its shortcuts are sound.
//!
//! | Term | Meaning |
//! |---|---|
//! | Outlast | The cat outlasts n walls if it gets out, or still has a step after each of them |
//! | Refuge | While these cells are open, the cat outlasts a given number of walls, with the catcher to move |
//! | Cage | While these cells are shut, that number of walls traps the cat, with the catcher to move |
//! | Threat | A step, with a refuge there. It beats every wall outside its cells |
//!
//! `engine.rs` translates cells into bits, `search.rs` searches, and `findings.rs` keeps the refuges and cages.

mod engine;
mod findings;
mod search;

pub(super) use engine::LazyTrapEngine;
