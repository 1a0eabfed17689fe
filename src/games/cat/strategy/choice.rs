//! A strategy's move.

use crate::games::cat::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub cell: Cell,
    /// The move rests on a search that finished.
    pub proved: bool,
}
