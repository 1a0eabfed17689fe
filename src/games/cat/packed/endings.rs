//! Where a cat could be trapped with a given number of walls, for all cells at once. Such a cell is an *ending*.

use std::array::from_fn;

use super::board::PackedBoard;
use crate::games::cat::solver::bits::Bits;

/// No ending needs more walls than this: eight around a pair of cells, and the last on one of the pair.
pub(crate) const MAX_WALLS_NEEDED: usize = 9;

/// The cells on which `walls` walls would leave a cat without a step.
#[inline(always)]
pub(crate) fn single_endings<const W: usize>(board: &PackedBoard<W>, open: Bits<W>, walls: usize) -> Bits<W> {
    OpenNeighbours::new(board, open).at_most(walls)
}

/// The open neighbours of all inner cells at once.
struct OpenNeighbours<const W: usize> {
    open_inner: Bits<W>,
    /// For each direction, the cells whose neighbour in that direction is open.
    toward: [Bits<W>; 6],
    /// Entry `n` holds the cells that have more than `n` open neighbours.
    more_than: [Bits<W>; 6],
}

impl<const W: usize> OpenNeighbours<W> {
    #[inline(always)]
    fn new(board: &PackedBoard<W>, open: Bits<W>) -> Self {
        let toward = from_fn(|direction| board.with_neighbour_in(open, direction));
        Self { open_inner: open & board.arena.inner, toward, more_than: count_memberships(toward) }
    }

    /// The open inner cells that have at most `count` open neighbours.
    #[inline(always)]
    fn at_most(&self, count: usize) -> Bits<W> {
        match self.more_than.get(count) {
            Some(&crowded) => self.open_inner - crowded,
            None => self.open_inner,
        }
    }

    /// The open inner cells from which a cat that arrives heading in `direction` can go neither straight on, nor half
    /// left, nor half right.
    #[inline(always)]
    fn blocked_ahead(&self, direction: usize) -> Bits<W> {
        let half_left = self.toward[(direction + 5) % 6];
        let half_right = self.toward[(direction + 1) % 6];
        self.open_inner - (half_left | self.toward[direction] | half_right)
    }
}

/// The cells from which a cat that avoids dead ends could take its last step, after `walls` walls in all.
///
/// The cat steps from the ending to its last cell. Each open neighbour of the last cell needs a wall. The ending has
/// three more neighbours, on its far side, and each of those needs a wall if the cat could go on through it.
#[inline(always)]
pub(crate) fn pair_endings<const W: usize>(board: &PackedBoard<W>, open: Bits<W>, walls: usize) -> Bits<W> {
    let neighbours = OpenNeighbours::new(board, open);

    // For each direction, the cells whose neighbour in that direction is open and is not blocked ahead.
    let leads_on: [_; 6] = from_fn(|direction| {
        let passable = open - neighbours.blocked_ahead(direction);
        board.with_neighbour_in(passable, direction)
    });
    // Entry `n` holds the cells that can still be walled in after `n` of the walls have gone to the ending's far side.
    let last_cells: [_; 4] = from_fn(|spent| match walls.checked_sub(spent) {
        Some(walls_left) => neighbours.at_most(walls_left),
        None => Bits::NONE,
    });

    let mut endings = Bits::NONE;
    for last_step in 0..6 {
        let far_side: [_; 3] = from_fn(|offset| leads_on[(last_step + 2 + offset) % 6]);
        let needs_more_than = count_memberships(far_side);
        // The endings whose last cell can be walled in after `spent` walls have gone to the far side.
        let affords = |spent: usize| board.with_neighbour_in(last_cells[spent], last_step);

        // An ending counts if, for some `spent`, it affords that many walls and its far side needs no more.
        endings |= affords(0) - needs_more_than[0];
        endings |= affords(1) - needs_more_than[1];
        endings |= affords(2) - needs_more_than[2];
        endings |= affords(3);
    }
    endings
}

/// Counts, for all cells at once, how many of `sets` hold each. Entry `n` of the result holds the cells that are in
/// more than `n` of them.
#[inline(always)]
fn count_memberships<const W: usize, const N: usize>(sets: [Bits<W>; N]) -> [Bits<W>; N] {
    let mut more_than = [Bits::NONE; N];
    for (sets_seen, set) in sets.into_iter().enumerate() {
        for count in (1..=sets_seen).rev() {
            more_than[count] |= more_than[count - 1] & set;
        }
        more_than[0] |= set;
    }
    more_than
}
