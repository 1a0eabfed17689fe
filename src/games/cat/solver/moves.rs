//! Finds all the moves that win a position.

use super::queries::Solver;
use super::reasons::UNLIMITED_STEPS;
use super::wall_filter::WallFilter;
use crate::games::budget::Stopped;
use crate::games::cat::paths::layers;
use crate::games::cat::{Cell, CellSet, Position, Side};

/// What is proved about the moves of the side to move. A legal move that is in neither set loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProvedMoves {
    pub winning: CellSet,
    /// The moves that are not settled yet. A search that was not stopped leaves none.
    pub unknown: CellSet,
}

impl ProvedMoves {
    /// The moves of `position`, all still unknown.
    pub(crate) fn of(position: &Position) -> Self {
        Self { winning: CellSet::EMPTY, unknown: position.moves() }
    }

    fn settle(&mut self, cell: Cell, wins: bool) {
        self.unknown = self.unknown.without(cell);
        if wins {
            self.winning.insert(cell);
        }
    }

    /// The unknown moves, with those nearest to the cat first.
    fn unknown_by_distance(&self, position: &Position) -> Vec<Cell> {
        let rings = layers(CellSet::of(position.cat()), position.size().cells());
        rings.flat_map(|ring| (ring & self.unknown).iter()).collect()
    }
}

/// A move to try for the catcher.
enum CatcherMove {
    Pass,
    Wall(Cell),
}

impl Solver {
    /// Every winning move in a position that is not over, as far as the budget reaches.
    pub fn winning_moves(&mut self, position: &Position) -> ProvedMoves {
        let mut moves = ProvedMoves::of(position);
        // If the search is stopped, the caller sees that from the moves that are still unknown.
        let _ = self.settle_moves(position, &mut moves);
        moves
    }

    /// Settles the moves that are still unknown, the cheap ones first. If the search is stopped, `moves` keeps the
    /// results so far.
    pub(crate) fn settle_moves(
        &mut self,
        position: &Position,
        moves: &mut ProvedMoves,
    ) -> Result<(), Stopped> {
        match (position.to_move(), position.walls_left()) {
            (Side::Cat, _) => self.settle_steps(position, moves),
            (Side::Catcher, None) => self.settle_walls(position, moves),
            (Side::Catcher, Some(walls_left)) => {
                let winning = self.walls_that_trap_within(position, walls_left.into())?;
                *moves = ProvedMoves { winning, unknown: CellSet::EMPTY };
                Ok(())
            }
        }
    }

    fn settle_steps(&mut self, position: &Position, moves: &mut ProvedMoves) -> Result<(), Stopped> {
        let steps = moves.unknown_by_distance(position);
        self.cheapest_first(position.size(), steps, |solver, &step| {
            let wins = solver.step_wins(position, step)?;
            moves.settle(step, wins);
            Ok(())
        })
    }

    fn settle_walls(&mut self, position: &Position, moves: &mut ProvedMoves) -> Result<(), Stopped> {
        // A pass comes first, because it settles most walls whether it wins or loses.
        let mut questions = vec![CatcherMove::Pass];
        questions.extend(moves.unknown_by_distance(position).into_iter().map(CatcherMove::Wall));

        let mut filter = WallFilter::without_search(position, None, UNLIMITED_STEPS);
        self.cheapest_first(position.size(), questions, |solver, question| {
            match *question {
                CatcherMove::Pass if moves.unknown.is_empty() => {}
                CatcherMove::Pass => filter.try_passing(solver)?,
                CatcherMove::Wall(wall) => {
                    let wins = filter.holds(solver, wall)?;
                    moves.settle(wall, wins);
                }
            }
            debug_assert!(
                (moves.winning - filter.candidates).is_empty(),
                "an escape beats a wall that was proved to win"
            );

            if filter.all_hold {
                *moves = ProvedMoves { winning: position.moves(), unknown: CellSet::EMPTY };
            } else {
                moves.unknown = moves.unknown & filter.candidates;
            }
            Ok(())
        })
    }

    /// Every step that starts a fastest escape, in a game that is not over. The set is empty if the cat has no escape.
    /// The cat must be to move.
    pub(crate) fn fastest_steps(&mut self, position: &Position) -> Result<CellSet, Stopped> {
        let mut fastest = CellSet::EMPTY;
        let Some(escape_time) = self.escape_time(position)? else { return Ok(fastest) };
        for step in position.steps() {
            if self.escape(&position.after(step), escape_time - 1)?.is_some() {
                fastest.insert(step);
            }
        }
        Ok(fastest)
    }

    /// The number of winning moves, capped at `max_count`.
    pub(crate) fn count_winning_moves(
        &mut self,
        position: &Position,
        max_count: usize,
    ) -> Result<usize, Stopped> {
        let mut count = 0;
        match (position.to_move(), position.walls_left()) {
            (Side::Cat, _) => {
                for step in position.steps() {
                    if self.step_wins(position, step)? {
                        count += 1;
                    }
                }
            }
            (Side::Catcher, Some(walls_left)) => {
                count = self.walls_that_trap_within(position, walls_left.into())?.len();
            }
            (Side::Catcher, None) => {
                let mut filter = WallFilter::new(self, position, None, UNLIMITED_STEPS)?;
                for wall in filter.candidates.iter() {
                    if count == max_count {
                        break;
                    }
                    if filter.holds(self, wall)? {
                        count += 1;
                    }
                }
            }
        }
        Ok(count.min(max_count))
    }

    /// Whether the cat wins by taking `step`. This needs a new search from the real position after the step. Inside a
    /// search the cat may not double back, which never changes who wins the position, but can make a slow winning step
    /// look like a losing one.
    fn step_wins(&mut self, position: &Position, step: Cell) -> Result<bool, Stopped> {
        Ok(self.winner(&position.after(step))? == Side::Cat)
    }
}
