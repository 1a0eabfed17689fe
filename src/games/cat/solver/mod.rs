//! Who wins a position, proved. `docs/solver.md` explains the method.
//!
//! Start at `queries`, which puts questions about real positions to `search`.

pub(super) mod arena;
pub(super) mod bits;
mod engine;
mod engine_cache;
mod fence;
mod horizon;
mod journal;
mod meter;
mod move_order;
mod moves;
mod queries;
mod reasons;
mod rounds;
mod search;
mod threats;
mod turn;

pub use arena::SubGame;
pub use engine::Escape;
pub use journal::{Journal, ReasonLog};
pub use moves::{Moves, WallFilter};
pub use queries::{Solver, Win};
pub use reasons::{StepCount, StepCount as Steps, UNLIMITED_STEPS};
