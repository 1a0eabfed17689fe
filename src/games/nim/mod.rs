//! Nim and its relatives: who wins a position, and by which moves. Each game is one file or folder that implements [`Game`].

pub mod adjacency;
pub mod calendar;
pub mod classic;
pub mod counts;
pub mod euclid;
pub mod fibonacci;
mod game;
pub mod graph;
pub mod hackenbush;
pub mod heaps;
pub mod matrix;
pub mod misere;
pub mod moore;
pub mod staircase;
pub mod sum;
pub mod tally;
pub mod values;
pub mod wythoff;

pub use counts::MAX_COUNT;
pub use game::Game;
