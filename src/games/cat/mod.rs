//! Circle the Cat: the board, the rules and the players. Nothing here is async or does I/O.

mod cell;
mod cell_set;
pub mod coach;
pub mod deal;
pub mod diagram;
mod game;
pub mod picture;
mod position;
mod routes;
pub mod solver;
pub mod strategy;

pub use cell::{Cell, Direction, Size};
pub use cell_set::CellSet;
pub use game::{Game, Move};
pub use position::{Illegal, Position, SetupError, Side, Status, WinRule};
