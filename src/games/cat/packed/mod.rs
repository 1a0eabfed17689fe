//! The whole board as a bitboard, and what the strategies and the search for par measure on it.
//!
//! Throughout, a cell is named by the index of its bit in a [`PackedBoard`], and `W` is the number of 64-bit words in a
//! set of cells.

mod board;
mod endings;
mod outlook;
mod routes;
mod two_distances;

pub(crate) use board::{PackedBoard, with_packed_board};
pub(crate) use endings::{MAX_WALLS_NEEDED, pair_endings, single_endings};
pub(crate) use outlook::Outlook;
pub(crate) use routes::Routes;
pub(crate) use two_distances::{Supported, TwoDistances};
