//! What the solver can teach about a position or a game.

mod analysis;
pub mod enclosure;
mod review;
mod ring;

pub use analysis::{Analysis, analyse, analyse_moves};
pub use review::{Review, ReviewedMove, review};
pub use ring::{Ring, RingFlaw};
