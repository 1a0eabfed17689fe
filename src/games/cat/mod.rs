//! Circle the Cat: the board, the rules and the players.
//!
//! The catcher walls one open cell a turn, and the cat steps to an open neighbour. The cat wins by reaching the edge
//! of the board, so an open cell on the edge is called an *exit*. All cells that are not on the edge are *inner*.

mod cell;
mod cell_set;
pub mod coach;
pub mod deal;
mod game;
mod packed;
pub mod par;
mod paths;
mod position;
pub mod proof;
mod size;
pub mod solver;
pub mod strategy;

pub use cell::{Cell, Direction};
pub use cell_set::CellSet;
pub use game::Game;
pub(crate) use game::Move;
pub use position::{Illegal, Position, Side, Status, WinRule};
pub use size::Size;
