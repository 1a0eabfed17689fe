//! Two-distances, which `paths.rs` defines, on a packed board.
//!
//! Each distance comes with its *support*: some open cells that are enough to keep it that low. A wall outside the
//! support cannot raise the distance, so only a few walls need be tried to find the most harmful one.

use super::board::PackedBoard;
use crate::games::cat::paths::NO_TWO_DISTANCE;
use crate::games::cat::solver::bits::Bits;

/// A measure of a board, with the cells that it rests on. Walls on other cells would not change it.
#[derive(Clone, Copy)]
pub(crate) struct Supported<T, const W: usize> {
    pub value: T,
    pub support: Bits<W>,
}

/// Measures two-distances on one board. One value serves many searches, which saves allocations.
pub(crate) struct TwoDistances<'a, const W: usize> {
    board: &'a PackedBoard<W>,
    /// Entry `n` holds the cells with a two-distance of at most `n`.
    levels: Vec<Bits<W>>,
}

impl<'a, const W: usize> TwoDistances<'a, W> {
    /// No wall can give a cell a two-distance, so the lack of one needs no support.
    const MISSING: Supported<u16, W> = Supported { value: NO_TWO_DISTANCE, support: Bits::NONE };

    pub(crate) fn new(board: &'a PackedBoard<W>) -> Self {
        Self { board, levels: Vec::new() }
    }

    /// The least two-distance of any of `cells`. A distance above `limit` is reported as missing, which saves finding
    /// out how great it is.
    #[inline(always)]
    pub(crate) fn least(&mut self, cells: Bits<W>, open: Bits<W>, limit: u16) -> Supported<u16, W> {
        let arena = &self.board.arena;
        let open_inner = open & arena.inner;

        // Spread from the exits until one of the cells is reached.
        let mut reached = open & arena.exits;
        self.levels.clear();
        while !reached.meets(cells) {
            self.levels.push(reached);
            let grown = reached | (self.board.double_neighbours(reached) & open_inner);
            if grown == reached || self.levels.len() > limit.into() {
                return Self::MISSING;
            }
            reached = grown;
        }

        // Walk back from that cell. Each cell rests on its neighbours in the levels below its own.
        let nearest = (reached & cells).first().expect("one of the cells was reached");
        let mut support = Bits::of(nearest);
        for &level in self.levels.iter().rev() {
            support |= arena.grow(support - level) & level;
        }
        Supported { value: self.levels.len() as u16, support }
    }

    /// The least two-distance among the neighbours of `cat`, after the wall that makes it greatest. A distance above
    /// `limit` is reported as missing.
    #[inline(always)]
    pub(crate) fn after_worst_wall(&mut self, cat: usize, open: Bits<W>, limit: u16) -> Supported<u16, W> {
        let steps = self.board.neighbours(cat) & open;
        let mut worst = self.least(steps, open, limit);

        // Only a wall that lies in every support so far could do more harm than the walls that were tried.
        let mut candidates = worst.support - Bits::of(cat);
        // A wall on a step moves the support furthest, and so rules out the most candidates.
        while let Some(wall) = (candidates & steps).first().or(candidates.first()) {
            let after_wall = self.least(steps, open - Bits::of(wall), limit);
            if after_wall.value == NO_TWO_DISTANCE {
                return Self::MISSING;
            }
            worst.value = worst.value.max(after_wall.value);
            worst.support |= after_wall.support;
            candidates &= after_wall.support;
        }
        worst
    }
}
