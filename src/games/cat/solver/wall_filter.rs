//! Finds out which walls win in one position, without searching every one.

use super::queries::Solver;
use super::reasons::StepCount;
use super::sub_game::SubGame;
use crate::games::budget::Stopped;
use crate::games::cat::{Cell, CellSet, Position, Side};

/// A tester of walls for one position with the catcher to move. A wall *holds* if the cat cannot force its way out
/// after it. Any limit on the catcher's walls is ignored.
///
/// A wall that fails is beaten by some escape. That escape also beats every other wall outside its cells, so those
/// walls need no search of their own.
#[derive(Clone)]
pub struct WallFilter {
    position: Position,
    /// `None` stands for the real game.
    sub_game: Option<SubGame>,
    limit: StepCount,
    /// The walls that no escape has beaten so far.
    pub candidates: CellSet,
    /// Whether even a pass is known to hold. If so, every wall holds too.
    pub all_hold: bool,
}

impl WallFilter {
    /// Makes a filter for the walls that keep the cat from the exits of `sub_game` for `limit` steps. This runs one
    /// search, to try a pass.
    pub fn new(
        solver: &mut Solver,
        position: &Position,
        sub_game: Option<SubGame>,
        limit: StepCount,
    ) -> Result<Self, Stopped> {
        let mut filter = Self::without_search(position, sub_game, limit);
        filter.try_passing(solver)?;
        Ok(filter)
    }

    /// A filter that has tried nothing yet, so every legal wall is a candidate.
    pub(super) fn without_search(position: &Position, sub_game: Option<SubGame>, limit: StepCount) -> Self {
        let candidates = match &sub_game {
            Some(sub_game) => position.moves() & sub_game.wallable,
            None => position.moves(),
        };
        Self { position: *position, sub_game, limit, candidates, all_hold: false }
    }

    /// Searches the position as if the catcher passed. That settles most walls: if the pass holds, every wall holds,
    /// and otherwise only a wall on a cell of the cat's escape can hold.
    pub(super) fn try_passing(&mut self, solver: &mut Solver) -> Result<(), Stopped> {
        let after_pass = self.position.with_turn(Side::Cat);
        self.all_hold = self.search_and_narrow(solver, &after_pass)?;
        Ok(())
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// Whether `wall` holds. This runs a search unless earlier searches have settled the wall, and may narrow the
    /// candidates.
    pub(crate) fn holds(&mut self, solver: &mut Solver, wall: Cell) -> Result<bool, Stopped> {
        if !self.candidates.contains(wall) {
            return Ok(false);
        }
        if self.all_hold {
            return Ok(true);
        }
        self.search_and_narrow(solver, &self.position.after(wall))
    }

    /// Whether the cat is kept in from `next`, the position after the catcher's move. If the cat gets out, the
    /// candidates are narrowed to the cells of the cat's escape.
    fn search_and_narrow(&mut self, solver: &mut Solver, next: &Position) -> Result<bool, Stopped> {
        let escape = match &self.sub_game {
            Some(sub_game) => solver.escape_from(sub_game, next, self.limit)?,
            None => solver.escape(next, self.limit)?,
        };
        let Some(escape) = escape else { return Ok(true) };
        self.candidates = self.candidates & escape.cells;
        Ok(false)
    }
}
