//! Nim and its relatives: who wins a position, and by which moves.
//!
//! Each game is one file or folder, which states the game's rules and the theorem that solves it. Every game implements
//! [`ImpartialGame`], and all use these terms:
//!
//! - A position is *won* if the player to move can force a win, and *lost* if the other player can. A *winning move*
//!   leaves a lost position.
//! - A *count* is a number of stones, in a heap, on a step or in a cell.
//! - The *nim-sum* of some numbers is their bitwise xor.
//! - The *value*, or Sprague–Grundy value, of a position is the smallest number that is not the value of a position
//!   one move away. Under *normal play*, where whoever cannot move loses, a position plays like a single Nim
//!   heap whose size is the position's value.

pub(crate) mod adjacency;
pub mod calendar;
pub mod classic;
pub(crate) mod counts;
pub mod euclid;
pub mod fibonacci;
mod game;
pub mod graph;
pub mod hackenbush;
pub(crate) mod heaps;
pub mod matrix;
pub mod misere;
pub mod moore;
pub mod staircase;
pub mod sum;
pub(crate) mod tally;
pub(crate) mod test_cases;
pub mod values;
pub mod wythoff;

pub use counts::MAX_COUNT;
pub use game::ImpartialGame;
