//! The Nim games as clients see them. Each has one file here, which implements [`WireGame`], and an entry in `list`.

mod calendar;
mod classic;
pub mod contest;
mod counts;
mod euclid;
mod explain;
mod fibonacci;
mod game;
mod graph;
mod hackenbush;
mod list;
mod matrix;
mod misere;
mod moore;
mod rule;
mod ruled_heaps;
mod staircase;
mod sum;
mod values;
mod verdict;
mod wythoff;

pub use counts::{Count, Heaps};
pub use game::{Defaults, Info, WireGame};
pub use list::{GameList, GameVisitor, each_game};
pub use values::HeapValues;
pub use verdict::{Outcome, Verdict};
