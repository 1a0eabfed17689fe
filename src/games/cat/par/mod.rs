//! Par: the fewest walls that beat one given cat. `docs/background/solver.md` explains the method.
//!
//! Start reading at `find`, which takes turns between two kinds of search. `exact` tries every game of a given length,
//! and so proves that no shorter win exists. `lazy_beam` and `eager_beam` follow only promising games, and so find wins
//! quickly, though not always the shortest. All work on the states of `lazy`, ask `cat_model` where the cat steps, and
//! give up the games that `bound` shows to be hopeless. `playout` finds wins by letting a strategy play the catcher,
//! and `endgame` lets the solver finish a game against an optimal cat.
//!
//! Throughout, a cell is named by the index of its bit in a `PackedBoard`, and `W` is the number of 64-bit
//! words in a set of cells.

mod bound;
mod cat_model;
mod eager_beam;
mod endgame;
mod exact;
mod find;
mod lazy;
mod lazy_beam;
mod metering;
mod playout;

pub use find::{Par, find_par};
