//! Sums of heap games, in which a move is made in any one heap, by that heap's rule.
//!
//! By the Sprague–Grundy theorem each heap plays like a Nim heap of its value, so the player to move wins exactly when
//! the xor of the values is not 0. That fails under misère play, where whoever moves last loses. [`Theory`] lists what
//! decides a sum then.

mod cases;
mod game;
mod kayles;
mod position;
mod referee;
mod search;
mod search_position;

pub(crate) use cases::winners;
pub use game::Sum;
pub(crate) use game::SumMove;
pub(crate) use kayles::{HeapCount, KaylesCounts, KaylesFamily};
pub(crate) use position::{Heap, SumError, SumPosition};
pub(crate) use referee::Theory;
pub(crate) use search::MAX_SEARCH_STONES;
