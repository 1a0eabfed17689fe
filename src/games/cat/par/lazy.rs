//! Games in which a wall's cell is chosen only when it first matters.
//!
//! Each turn gives the catcher one *spare* wall, whose cell is not chosen yet. In a later turn, the spare wall may be
//! put on any cell where it would have changed none of the cat's steps in between, as if it had stood there all along.
//! So a search need only try the few cells that decide the cat's next step. One more branch, in which the wall stays
//! spare, stands for all other cells.

use crate::games::cat::Direction;
use crate::games::cat::solver::bits::Bits;

/// A game in which the catcher is to move, and some of whose walls are still spare.
#[derive(Clone)]
pub(crate) struct LazyState<const W: usize> {
    pub cat: usize,
    /// The direction of the cat's last step.
    pub heading: Option<Direction>,
    /// The cells on which no wall has been placed, the cat's included.
    pub open: Bits<W>,
    /// The spare walls, oldest first. A newer wall may go on every cell that an older wall may go on.
    spares: Vec<SpareWall<W>>,
    /// The wall of each turn so far, this turn included. The entry of a wall that is still spare means nothing.
    wall_of_turn: Vec<u16>,
}

#[derive(Clone, Copy)]
struct SpareWall<const W: usize> {
    /// The turn that gave the catcher this wall.
    turn: usize,
    /// The cells on which the wall may go: the open cells that have not mattered to the cat since that turn.
    cells: Bits<W>,
}

impl<const W: usize> LazyState<W> {
    pub(crate) fn new(cat: usize, heading: Option<Direction>, open: Bits<W>) -> Self {
        let mut state = Self { cat, heading, open, spares: Vec::new(), wall_of_turn: Vec::new() };
        state.start_turn();
        state
    }

    /// Makes this state a copy of `other`. Unlike a derived `clone_from`, it reuses this state's allocations.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.cat = other.cat;
        self.heading = other.heading;
        self.open = other.open;
        self.spares.clone_from(&other.spares);
        self.wall_of_turn.clone_from(&other.wall_of_turn);
    }

    /// The most memory that this state takes once its next turn has started.
    pub(crate) fn max_bytes(&self) -> usize {
        let bytes_per_turn = size_of::<SpareWall<W>>() + size_of::<u16>();
        size_of::<Self>() + (self.turns() + 1) * bytes_per_turn
    }

    /// The number of turns so far, this turn included.
    pub(crate) fn turns(&self) -> usize {
        self.wall_of_turn.len()
    }

    pub(crate) fn spare_walls(&self) -> usize {
        self.spares.len()
    }

    /// The cells on which some spare wall may go. The cells of the newest wall include those of all the others.
    #[inline(always)]
    pub(crate) fn placeable(&self) -> Bits<W> {
        self.spares.last().map_or(Bits::NONE, |newest| newest.cells)
    }

    /// Whether some spare wall has no cell left to go on. The catcher may not pass, so no real game gets here.
    #[inline(always)]
    pub(crate) fn is_impossible(&self) -> bool {
        self.spares.first().is_some_and(|oldest| oldest.cells.is_empty())
    }

    /// Puts a spare wall on `cell`, which must be placeable. The oldest wall that may go there is used, because the
    /// newer ones have more cells to choose from later.
    #[inline(always)]
    pub(crate) fn place(&mut self, cell: usize) {
        let index =
            self.spares.iter().position(|spare| spare.cells.has(cell)).expect("the cell is placeable");
        let spare = self.spares.remove(index);
        self.wall_of_turn[spare.turn] = cell as u16;
        self.open = self.open - Bits::of(cell);
        self.rule_out(Bits::of(cell));
    }

    /// Bars the walls that are now spare from `cells`. The walls of later turns may still go there.
    #[inline(always)]
    pub(crate) fn rule_out(&mut self, cells: Bits<W>) {
        for spare in &mut self.spares {
            spare.cells = spare.cells - cells;
        }
    }

    /// Moves the cat, and starts the next turn. The cells that decided the cat's step must have been ruled out.
    #[inline(always)]
    pub(crate) fn step(&mut self, cat: usize, heading: Option<Direction>) {
        self.cat = cat;
        self.heading = heading;
        self.start_turn();
    }

    /// Gives the catcher a new spare wall.
    #[inline(always)]
    fn start_turn(&mut self) {
        self.spares.push(SpareWall { turn: self.turns(), cells: self.open - Bits::of(self.cat) });
        self.wall_of_turn.push(0);
    }

    /// The wall of each turn before this one. None of those walls may be spare.
    pub(crate) fn earlier_walls(&self) -> impl Iterator<Item = usize> {
        self.wall_of_turn[..self.turns() - 1].iter().map(|&wall| wall.into())
    }

    /// The wall of each turn, with the spare walls put where they change nothing. Returns `None` if there are too few
    /// such cells.
    pub(crate) fn walls(&self) -> Option<impl Iterator<Item = usize>> {
        let mut state = self.clone();
        while let Some(oldest) = state.spares.first() {
            let cell = oldest.cells.first()?;
            state.place(cell);
        }
        Some(state.wall_of_turn.into_iter().map(usize::from))
    }
}
