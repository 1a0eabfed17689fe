//! Green Hackenbush on any graph. `docs/graph-games.md` explains the method.
//!
//! `tree` spans the picture, `game` gives it a value and finds the winning bridges, and `cycles` and `chains` find the
//! winning cuts in its cycles. Nothing here calls itself, so a picture may be of any depth.

mod chains;
mod cycles;
mod game;
mod tree;

pub use game::{Cut, Hackenbush};
pub use tree::HackenbushPosition;
