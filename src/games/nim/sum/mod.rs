//! Sums of heap games. By the Sprague–Grundy theorem each heap plays like a Nim heap of its value, so the player to
//! move wins exactly when the values' xor is not 0. Under misère play that fails, and `referee` has what holds instead.

mod cases;
mod game;
mod kayles;
mod position;
mod referee;
mod search;

pub use cases::winners;
pub use game::{Sum, SumMove};
pub use kayles::KaylesCounts;
pub use position::{Heap, SumError, SumPosition};
pub use referee::Theory;
pub use search::MAX_SEARCH_STONES;
