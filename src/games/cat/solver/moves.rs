//! Which moves win.

use super::{Solver, StepCount, SubGame, UNLIMITED_STEPS};
use crate::games::budget::Stopped;
use crate::games::cat::paths::layers;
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
    field: Option<SubGame>,
    limit: StepCount,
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
        field: Option<SubGame>,
        limit: StepCount,
    ) -> Result<Self, Stopped> {
        let mut filter = Self::unnarrowed(position, field, limit);
        filter.try_passing(solver).map(|()| filter)
    }

    fn unnarrowed(position: &Position, field: Option<SubGame>, limit: StepCount) -> Self {
        let candidates = position.moves() & field.map_or(position.open(), |field| field.wallable);
        Self { position: *position, field, limit, candidates, all_hold: false }
    }

    fn try_passing(&mut self, solver: &mut Solver) -> Result<(), Stopped> {
        self.all_hold = self.survives(solver, &self.position.with_turn(Side::Cat))?;
        Ok(())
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

impl Moves {
    /// Nothing is known yet.
    pub fn of(position: &Position) -> Self {
        Self { winning: CellSet::EMPTY, unknown: position.moves() }
    }

    fn settle(&mut self, cell: Cell, wins: bool) {
        self.unknown = self.unknown.without(cell);
        if wins {
            self.winning.insert(cell);
        }
    }
}

impl Solver {
    /// Every winning move in a position that is not over, as far as the budget reaches.
    pub fn winning_moves(&mut self, position: &Position) -> Moves {
        let mut moves = Moves::of(position);
        // Being stopped shows as moves that are still unknown.
        let _ = self.settle_moves(position, &mut moves);
        moves
    }

    /// Settles the moves that are still unknown, the cheap ones first.
    pub fn settle_moves(&mut self, position: &Position, moves: &mut Moves) -> Result<(), Stopped> {
        let near_first = layers(CellSet::of(position.cat()), position.size().cells());
        let cells: Vec<Cell> = near_first.flat_map(|layer| (layer & moves.unknown).iter()).collect();
        if position.to_move() == Side::Cat {
            return self.cheapest_first(position.size(), cells, |solver, &step| {
                solver.step_wins(position, step).map(|wins| moves.settle(step, wins))
            });
        }
        // A pass comes first, as `None`, since it settles most walls whether it wins or loses.
        let (mut filter, walls) =
            (WallFilter::unnarrowed(position, None, UNLIMITED_STEPS), cells.into_iter().map(Some));
        self.cheapest_first(position.size(), [None].into_iter().chain(walls), |solver, &wall| {
            match wall {
                None if moves.unknown.is_empty() => {}
                None => filter.try_passing(solver)?,
                Some(wall) => moves.settle(wall, filter.holds(solver, wall)?),
            }
            moves.unknown = moves.unknown & filter.candidates;
            if filter.all_hold {
                *moves = Moves { winning: position.moves(), unknown: CellSet::EMPTY };
            }
            Ok(())
        })
    }

    /// How many moves win, counting no further than `enough`.
    pub fn count_winning_moves(&mut self, position: &Position, enough: usize) -> Result<usize, Stopped> {
        let mut count = 0;
        if position.to_move() == Side::Cat {
            for step in position.steps() {
                count += usize::from(self.step_wins(position, step)?);
            }
            return Ok(count.min(enough));
        }
        let mut filter = WallFilter::new(self, position, None, UNLIMITED_STEPS)?;
        for wall in filter.candidates.iter() {
            count += usize::from(count < enough && filter.holds(self, wall)?);
        }
        Ok(count)
    }

    /// Each step is judged from the real position: the search's own rule against doubling back keeps the value of a
    /// position, but not that of every step.
    fn step_wins(&mut self, position: &Position, step: Cell) -> Result<bool, Stopped> {
        Ok(self.winner(&position.after(step))? == Side::Cat)
    }
}
