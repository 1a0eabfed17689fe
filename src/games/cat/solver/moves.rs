//! Which moves win.

use super::{EVER, Field, Solver, Steps, Stopped};
use crate::games::cat::{Cell, CellSet, Position, Side};

/// The moves of the side to move, sorted by what is proved of them. The rest lose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    pub winning: CellSet,
    /// Empty unless the search was stopped.
    pub unknown: CellSet,
}

/// Tests walls in one position. Each wall that fails leaves an escape, which beats every wall outside it too.
#[derive(Clone)]
pub struct WallFilter {
    position: Position,
    /// `None` for the real game.
    field: Option<Field>,
    limit: Steps,
    /// The walls not yet beaten.
    pub candidates: CellSet,
    /// The catcher could pass and still hold, so every wall does.
    pub all_hold: bool,
}

impl WallFilter {
    /// For walls that keep the cat from the exits of `field` for `limit` steps. The catcher is to move.
    pub fn new(
        solver: &mut Solver,
        position: &Position,
        field: Option<Field>,
        limit: Steps,
    ) -> Result<Self, Stopped> {
        let candidates = position.moves() & field.map_or(position.open(), |field| field.wallable);
        let mut filter = Self { position: *position, field, limit, candidates, all_hold: false };
        filter.all_hold = filter.survives(solver, &position.with_turn(Side::Cat))?;
        Ok(filter)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn holds(&mut self, solver: &mut Solver, wall: Cell) -> Result<bool, Stopped> {
        Ok(self.candidates.contains(wall)
            && (self.all_hold || self.survives(solver, &self.position.after(wall))?))
    }

    fn survives(&mut self, solver: &mut Solver, next: &Position) -> Result<bool, Stopped> {
        let escape = match &self.field {
            Some(field) => solver.escape_from(field, next, self.limit)?,
            None => solver.escape(next, self.limit)?,
        };
        if let Some(escape) = &escape {
            self.candidates = self.candidates & escape.cells;
        }
        Ok(escape.is_none())
    }
}

impl Solver {
    /// Every winning move in a position that is not over, as far as the budget reaches.
    pub fn winning_moves(&mut self, position: &Position) -> Moves {
        let mut moves = Moves { winning: CellSet::EMPTY, unknown: position.moves() };
        // Being stopped shows as moves that are still unknown.
        let _ = self.sort_moves(position, &mut moves, usize::MAX);
        moves
    }

    /// How many moves win, counting no further than `enough`.
    pub fn count_winning_moves(&mut self, position: &Position, enough: usize) -> Result<usize, Stopped> {
        let mut moves = Moves { winning: CellSet::EMPTY, unknown: position.moves() };
        self.sort_moves(position, &mut moves, enough)?;
        Ok(moves.winning.len().min(enough))
    }

    fn sort_moves(&mut self, position: &Position, moves: &mut Moves, enough: usize) -> Result<(), Stopped> {
        if position.to_move() == Side::Cat {
            // Each step is judged from the real position: the search's own rule against doubling back keeps the
            // value of a position, but not that of every step.
            for step in position.steps() {
                if self.winner(&position.after(step))? == Side::Cat {
                    moves.winning.insert(step);
                }
                moves.unknown = moves.unknown.without(step);
            }
            return Ok(());
        }
        let mut filter = WallFilter::new(self, position, None, EVER)?;
        if filter.all_hold {
            *moves = Moves { winning: moves.unknown, unknown: CellSet::EMPTY };
        }
        loop {
            moves.unknown = moves.unknown & filter.candidates;
            let Some(wall) = moves.unknown.iter().next().filter(|_| moves.winning.len() < enough) else {
                return Ok(());
            };
            if filter.holds(self, wall)? {
                moves.winning.insert(wall);
            }
            moves.unknown = moves.unknown.without(wall);
        }
    }
}
