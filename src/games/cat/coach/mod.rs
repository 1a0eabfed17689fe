//! What the solver can teach about a position or a game: an analysis, a ring to build around the cat, and a review.

mod analysis;
pub mod enclosure;
mod review;
mod ring;
mod ring_drawing;
mod ring_strength;

pub use analysis::analyse;
pub(crate) use analysis::{Fact, analyse_only};
pub use review::review;
pub(crate) use review::{Review, ReviewedMove, find_mistakes};
pub use ring::Ring;
pub use ring_drawing::cheapest_ring;
pub use ring_strength::{RingStrength, ring_strength};
