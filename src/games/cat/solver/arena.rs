//! A sub-game as bitboards, with the tables of neighbours and distances that a search looks up.

use super::bits::Bits;
use super::layout::BitLayout;
use super::sub_game::SubGame;
use crate::games::cat::{CellSet, Position};

/// A [`SubGame`] in bitboards of `W` words. In an arena and in the search, a cell is named by the index of its bit. An
/// arena knows nothing of walls, so it serves every position.
pub(crate) struct Arena<const W: usize> {
    pub layout: BitLayout,
    pub inner: Bits<W>,
    pub exits: Bits<W>,
    pub wallable: Bits<W>,
    /// The neighbours of each inner cell.
    near: Vec<Bits<W>>,
    /// Entry `n` holds the cells that would be at most `n` steps from an exit if there were no walls.
    within: Vec<Bits<W>>,
}

impl<const W: usize> Arena<W> {
    pub(crate) fn new(sub_game: &SubGame, layout: BitLayout) -> Self {
        debug_assert!(layout.span <= Bits::<W>::CAPACITY, "the layout does not fit the bitboard");
        let mut arena = Self {
            inner: Bits::NONE,
            exits: Bits::NONE,
            wallable: Bits::NONE,
            near: vec![Bits::NONE; layout.span],
            within: Vec::new(),
            layout,
        };
        arena.set_sub_game(sub_game);
        arena
    }

    /// Changes the sub-game and keeps the layout, which must cover the new inner cells and their neighbours.
    pub(crate) fn set_sub_game(&mut self, sub_game: &SubGame) {
        debug_assert!((sub_game.inner & sub_game.exits).is_empty(), "a cell is both inner and an exit");
        debug_assert!(
            (sub_game.inner.neighbours() - self.layout.unpack(Bits::<W>::ALL)).is_empty(),
            "a neighbour of an inner cell has no bit, so shifts would find false neighbours"
        );
        self.inner = self.layout.pack(sub_game.inner);
        self.exits = self.layout.pack(sub_game.exits);
        let playable = self.inner | self.exits;
        self.wallable = self.layout.pack(sub_game.wallable) & playable;

        for cell in self.inner.iter() {
            self.near[cell] = self.grow(Bits::of(cell)) & playable;
        }

        self.within.clear();
        let mut reached = self.exits;
        loop {
            self.within.push(reached);
            let further = reached | (self.grow(reached) & self.inner);
            if further == reached {
                break;
            }
            reached = further;
        }
    }

    /// The cat's cell, which must be an inner one.
    pub(crate) fn cat(&self, position: &Position) -> usize {
        let cat = self.layout.pack(CellSet::of(position.cat())) & self.inner;
        cat.first().expect("the cat is on an inner cell")
    }

    /// The open cells, without the one that the `cat` stands on.
    pub(crate) fn open(&self, position: &Position, cat: usize) -> Bits<W> {
        self.layout.pack(position.open()) - Bits::of(cat)
    }

    /// The neighbours of an inner cell.
    #[inline(always)]
    pub(crate) fn near(&self, cell: usize) -> Bits<W> {
        self.near[cell]
    }

    /// The cells that would be at most `steps` from an exit if there were no walls.
    #[inline(always)]
    pub(crate) fn within(&self, steps: usize) -> Bits<W> {
        self.within[steps.min(self.within.len() - 1)]
    }

    /// The neighbours of `cells`. The layout gives its outermost cells false neighbours, so either `cells` must all be
    /// inner, or the caller must keep only the inner cells of the result.
    #[inline(always)]
    pub(crate) fn grow(&self, cells: Bits<W>) -> Bits<W> {
        let stride = self.layout.stride;
        let right = cells.up(1);
        let left = cells.down(1);
        // The lower neighbours are `stride` and `stride + 1` bits higher, and the upper ones as many bits lower.
        let below = (cells | right).up(stride);
        let above = (cells | left).down(stride);
        right | left | below | above
    }
}
