//! The Nim games as clients see them: their JSON, their descriptions, and the explanations of their verdicts.
//!
//! Each game has one file here, which implements [`WireGame`], and one line in `list.rs`. The rules and the theory are
//! in the file or folder of the same name in `games/nim/`.

mod calendar;
mod classic;
pub mod contest;
mod counts;
mod euclid;
mod explain;
mod fibonacci;
mod game;
mod graph;
mod graph_moves;
mod grid;
mod hackenbush;
mod list;
mod matrix;
mod misere;
mod moore;
mod rule;
mod rule_numbers;
mod ruled_heaps;
mod staircase;
mod subtraction_set;
mod sum;
mod values;
mod verdict;
mod wythoff;

pub use counts::Count;
pub(crate) use counts::Heaps;
pub use game::WireGame;
pub(crate) use game::{GameInfo, SumDefaults};
pub(crate) use list::GameList;
pub use list::{GameVisitor, each_game};
pub(crate) use values::{ASKING_AGAIN_HELPS, HeapValues};
pub(crate) use verdict::{NimVerdict, WinnerOrDraw};
