//! Who wins a position, proved. `docs/solver.md` explains the method.
//!
//! Start at `prove`, which puts questions about real positions to `search`.

pub(super) mod arena;
pub(super) mod bits;
mod engine;
mod engines;
mod fence;
mod flow;
mod horizon;
mod journal;
mod meter;
mod moves;
mod prove;
mod reasons;
mod rounds;
mod search;
mod threats;
mod turn;

pub use arena::SubGame;
pub use engine::Escape;
pub use journal::{Journal, ReasonLog};
pub use moves::{Moves, WallFilter};
pub use prove::{Solver, Win};
pub use reasons::{StepCount, StepCount as Steps, UNLIMITED_STEPS};
