//! What the solver can teach about a position or a game.

mod analysis;

pub use analysis::{Analysis, analyse};
