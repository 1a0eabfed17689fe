//! A strategy's move.

use crate::games::cat::Cell;

/// The move that a strategy chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub cell: Cell,
    /// Whether the move comes from a search that finished. A heuristic's move is never proved.
    pub proved: bool,
}
