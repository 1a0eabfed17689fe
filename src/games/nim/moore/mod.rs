//! Moore's Nim. A move takes any numbers of stones from up to k heaps at once, and whoever takes the last stone wins.
//! With k = 1 it is classic Nim.
//!
//! Write the heaps in binary, one below the other, and count the 1s in each column. By Moore's theorem, a position is
//! lost exactly when every one of these counts is a multiple of k + 1.
//!
//! `columns` counts the 1s, `game` applies the theorem, and `finder` lists the winning moves.

mod columns;
mod finder;
mod game;

pub(crate) use columns::BinaryColumn;
pub use game::Moore;
pub(crate) use game::MooreMove;
