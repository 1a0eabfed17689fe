//! The JSON that a match between two players writes.

use std::ops::{Index, IndexMut};

use serde::Serialize;

use super::position::PositionView;
use crate::games::cat::{Cell, Side};

/// One value for each side.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct BySide<T> {
    pub cat: T,
    pub catcher: T,
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Cat => &self.cat,
            Side::Catcher => &self.catcher,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Cat => &mut self.cat,
            Side::Catcher => &mut self.catcher,
        }
    }
}

#[derive(Default, Serialize)]
pub(crate) struct MatchSummary {
    /// The seed of the first board. It is `null` for boards from a file.
    pub seed: Option<u64>,
    pub games: u64,
    /// The walls that the catcher placed in a game, on average.
    pub mean_walls: f64,
    /// These include the games that the other side forfeited.
    pub wins: BySide<u64>,
    /// The boards on which the side is proved to win with best play.
    pub winnable: BySide<u64>,
    pub forfeits: BySide<u64>,
    /// The moves that gave away a proved win.
    pub blunders: BySide<u64>,
    /// The moves that the budget did not settle.
    pub unjudged: BySide<u64>,
}

/// A move that gave away a proved win.
#[derive(Serialize)]
pub(crate) struct Blunder {
    /// Counted from 1, so it is also the game's line among the records.
    pub game: u64,
    pub side: Side,
    /// The position before the move.
    pub position: PositionView,
    pub played: Cell,
    /// A move that keeps the win. It is `null` if the budget ran out before one was found.
    pub better: Option<Cell>,
}
