//! Par: the fewest walls that beat one given cat. `docs/solver.md` explains the method.
//!
//! Start at `find`. `exact` proves that no shorter win exists and `beam` finds wins, both among the states of `lazy`.

mod beam;
mod board;
mod bound;
mod cat_model;
mod exact;
mod find;
mod lazy;

pub use find::{Par, par};
