//! The game that one search solves.

use crate::games::cat::{CellSet, Size};

/// Circle the Cat on a part of the board, or on all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SubGame {
    /// The cells that the cat can stand on without having won.
    pub inner: CellSet,
    /// The cat wins by reaching one of these cells. A cell that is neither inner nor an exit counts as a wall.
    pub exits: CellSet,
    /// The cells that the catcher may wall.
    pub wallable: CellSet,
}

impl SubGame {
    /// The real game on a board of `size`.
    pub fn board(size: Size) -> Self {
        Self { inner: size.inner(), exits: size.edge(), wallable: size.cells() }
    }

    /// The game in which the cat wins by stepping out of `inner`.
    pub fn around(inner: CellSet) -> Self {
        let neighbours = inner.neighbours();
        Self { inner, exits: neighbours - inner, wallable: neighbours | inner }
    }

    /// Whether the inner cells border on a cell that counts as a wall here, and may be open on the real board. If so, a
    /// trap in this sub-game says nothing about the real game.
    pub(super) fn adds_walls(&self) -> bool {
        let border = self.inner.neighbours() - self.inner;
        !(border - self.exits).is_empty()
    }
}
