//! Games in which a wall's cell is chosen only when it first matters.
//!
//! Each turn gives the catcher one *spare* wall. A wall that would not have changed any of the cat's steps so far can
//! be placed now, and be said to have stood since its own turn. So a search need only try the few cells that the cat is
//! looking at, and one branch, in which the wall stays spare, stands for all the others.

use crate::games::cat::Direction;
use crate::games::cat::solver::bits::Bits;

/// The catcher is to move.
#[derive(Clone)]
pub struct LazyState<const W: usize> {
    pub cat: usize,
    pub heading: Option<Direction>,
    /// With the cat's own cell.
    pub open: Bits<W>,
    /// Oldest first, so each may go wherever those before it may.
    spare: Vec<SpareWall<W>>,
    /// The wall of each turn so far, this one included. It means nothing for a wall that is spare.
    line: Vec<u16>,
}

#[derive(Clone, Copy)]
struct SpareWall<const W: usize> {
    turn: usize,
    /// The open cells that have not mattered since that turn.
    cells: Bits<W>,
}

impl<const W: usize> LazyState<W> {
    pub fn new(cat: usize, heading: Option<Direction>, open: Bits<W>) -> Self {
        let mut state = Self { cat, heading, open, spare: Vec::new(), line: Vec::new() };
        state.step(cat, heading);
        state
    }

    /// As `clone_from`, but sure to keep this state's allocations.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        (self.cat, self.heading, self.open) = (other.cat, other.heading, other.open);
        self.spare.clone_from(&other.spare);
        self.line.clone_from(&other.line);
    }

    /// The most that a state of the next turn takes.
    pub fn max_bytes(&self) -> usize {
        size_of::<Self>() + (self.turns() + 1) * (size_of::<SpareWall<W>>() + size_of::<u16>())
    }

    /// The turns so far, this one included.
    pub fn turns(&self) -> usize {
        self.line.len()
    }

    pub fn spare_walls(&self) -> usize {
        self.spare.len()
    }

    /// The cells on which some spare wall may go.
    #[inline(always)]
    pub fn placeable(&self) -> Bits<W> {
        self.spare.last().map_or(Bits::NONE, |newest| newest.cells)
    }

    /// Whether some wall has no cell left. The catcher may not pass, so no real game goes this way.
    #[inline(always)]
    pub fn is_impossible(&self) -> bool {
        self.spare.first().is_some_and(|oldest| oldest.cells.is_empty())
    }

    /// Puts the oldest wall that may go there on a placeable cell, since a newer one is good for more.
    #[inline(always)]
    pub fn place(&mut self, cell: usize) {
        let index = self.spare.iter().position(|spare| spare.cells.has(cell)).expect("the cell is placeable");
        self.line[self.spare.remove(index).turn] = cell as u16;
        self.open = self.open - Bits::of(cell);
        self.rule_out(Bits::of(cell));
    }

    /// Decides that no wall so far stands on `cells`.
    #[inline(always)]
    pub fn rule_out(&mut self, cells: Bits<W>) {
        self.spare.iter_mut().for_each(|spare| spare.cells = spare.cells - cells);
    }

    /// Moves the cat, and starts the next turn. The cells that its step rests on must have been ruled out.
    #[inline(always)]
    pub fn step(&mut self, cat: usize, heading: Option<Direction>) {
        (self.cat, self.heading) = (cat, heading);
        self.spare.push(SpareWall { turn: self.line.len(), cells: self.open - Bits::of(cat) });
        self.line.push(0);
    }

    /// The wall of each turn, with the spare ones put where they change nothing. `None` if there is no room for that.
    pub fn walls(&self) -> Option<impl Iterator<Item = usize>> {
        let mut state = self.clone();
        while let Some(oldest) = state.spare.first() {
            state.place(oldest.cells.first()?);
        }
        Some(state.line.into_iter().map(usize::from))
    }
}
