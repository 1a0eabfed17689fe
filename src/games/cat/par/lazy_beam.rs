//! A beam search, which finds short wins by following only the most promising games from each turn to the next.
//! Like the exact search, it places a wall only once the wall matters to the cat.

use super::exact::ExactSearch;
use super::lazy::LazyState;
use super::shortlist::Shortlist;
use crate::games::budget::Stopped;
use crate::games::cat::Cell;
use crate::games::cat::packed::Outlook;
use crate::games::cat::solver::Solver;
use crate::games::cat::solver::bits::Bits;

/// The most spare walls that are placed in one turn, before the cat steps.
const MAX_WALLS_PER_TURN: usize = 2;

/// A beam search in progress.
struct LazyBeam<'s, 'a, const W: usize> {
    search: &'s mut ExactSearch<'a, W>,
    solver: &'s mut Solver,
    outlook: Outlook<'a, W>,
    /// A win must take fewer walls than this.
    to_beat: usize,
}

/// Looks for a win with fewer walls than `to_beat`, by following `width` games at a time, or fewer if memory is short.
pub(crate) fn find_win<const W: usize>(
    search: &mut ExactSearch<'_, W>,
    solver: &mut Solver,
    start: &LazyState<W>,
    width: usize,
    to_beat: usize,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let outlook = Outlook::new(search.cat.board);
    let mut beam = LazyBeam { search, solver, outlook, to_beat };
    let mut states = vec![start.clone()];

    // All the states are in the same turn, so the turn count and memory of the first hold for them all.
    while let Some(first) = states.first() {
        if first.turns() >= to_beat {
            break;
        }
        let mut next = Shortlist::reserve(beam.solver, width, first, 0)?;

        // Look for a win within the current turn, that is, with 0 further turns.
        for state in &states {
            if let Some(walls) = beam.search.win_within(beam.solver, state, 0)? {
                return Ok(Some(walls));
            }
        }
        for state in states {
            beam.expand(state, MAX_WALLS_PER_TURN, &mut next)?;
        }
        states = next.into_states();
    }
    Ok(None)
}

impl<const W: usize> LazyBeam<'_, '_, W> {
    /// Offers `next` the states that follow from `state` by placing up to `max_walls` spare walls and letting the cat
    /// step.
    fn expand(
        &mut self,
        mut state: LazyState<W>,
        max_walls: usize,
        next: &mut Shortlist<W>,
    ) -> Result<(), Stopped> {
        self.solver.tick()?;
        let turns_left = self.to_beat - 1 - state.turns();
        if turns_left == 0 || !self.search.bound.allows(self.search.cat.board, &state, turns_left) {
            return Ok(());
        }
        // A game that is already won has no next turn.
        if self.search.cells_to_block(&state).is_empty() {
            return Ok(());
        }

        let view = self.search.cat.view(&state);
        if max_walls > 0 {
            for wall in (view.deciding_cells & state.placeable()).iter() {
                let mut with_wall = state.clone();
                with_wall.place(wall);
                self.expand(with_wall, max_walls - 1, next)?;
                state.rule_out(Bits::of(wall));
            }
        }

        if state.is_impossible() {
            return Ok(());
        }
        let may_still_win = self.search.cat.step(self.solver, &mut state, view)?;
        if may_still_win {
            next.offer(self.cost(&state), state);
        }
        Ok(())
    }

    /// A guess at the walls that a win from `state` still needs, beyond those that are spare.
    fn cost(&mut self, state: &LazyState<W>) -> f32 {
        self.outlook.against_runner(state.cat, state.open) - state.spare_walls() as f32
    }
}
