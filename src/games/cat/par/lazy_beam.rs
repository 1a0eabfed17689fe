//! A beam search, which finds short wins by following only the most promising games from each turn to the next.
//! Like the exact search, it places a wall only once the wall matters to the cat.

use std::collections::HashSet;

use super::exact::ExactSearch;
use super::lazy::LazyState;
use super::metering::claim_width;
use crate::games::budget::Stopped;
use crate::games::cat::Cell;
use crate::games::cat::packed::Outlook;
use crate::games::cat::solver::Solver;
use crate::games::cat::solver::bits::Bits;

/// The most spare walls that are placed in one turn, before the cat steps.
const MAX_WALLS_PER_TURN: usize = 2;
/// How many states' worth of memory each game in the beam takes. A game has one state in this turn and up to two in
/// the next, and the vectors that hold them may be half empty.
const STATES_PER_GAME: usize = 6;

/// A beam search in progress, which collects the states of the next turn.
struct LazyBeam<'s, 'a, const W: usize> {
    search: &'s mut ExactSearch<'a, W>,
    solver: &'s mut Solver,
    outlook: Outlook<'a, W>,
    /// How many states are kept for the next turn.
    width: usize,
    /// A win must take fewer walls than this.
    to_beat: usize,
    /// The candidates for the next turn, each with its cost.
    next_states: Vec<(f32, LazyState<W>)>,
    /// Only a state that costs less than this can still be among the `width` cheapest.
    cutoff_cost: f32,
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
    let mut beam = LazyBeam {
        search,
        solver,
        outlook,
        width,
        to_beat,
        next_states: Vec::new(),
        cutoff_cost: f32::INFINITY,
    };
    let mut states = vec![start.clone()];

    // All the states are in the same turn, so the turn count and memory of the first hold for them all.
    while let Some(first) = states.first() {
        if first.turns() >= to_beat {
            break;
        }
        beam.width = claim_width(beam.solver, width, STATES_PER_GAME * first.max_bytes())?;

        // Look for a win within the current turn, that is, with 0 further turns.
        for state in &states {
            if let Some(walls) = beam.search.win_within(beam.solver, state, 0)? {
                return Ok(Some(walls));
            }
        }
        for state in states {
            beam.expand(state, MAX_WALLS_PER_TURN)?;
        }
        states = beam.take_next_states();
    }
    Ok(None)
}

impl<const W: usize> LazyBeam<'_, '_, W> {
    /// Adds the candidates that follow from `state` by placing up to `max_walls` spare walls and letting the cat step.
    fn expand(&mut self, mut state: LazyState<W>, max_walls: usize) -> Result<(), Stopped> {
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
                self.expand(with_wall, max_walls - 1)?;
                state.rule_out(Bits::of(wall));
            }
        }

        if state.is_impossible() {
            return Ok(());
        }
        let may_still_win = self.search.cat.step(self.solver, &mut state, view)?;
        if may_still_win {
            self.add_candidate(state);
        }
        Ok(())
    }

    fn add_candidate(&mut self, state: LazyState<W>) {
        let cost = self.cost(&state);
        if cost < self.cutoff_cost {
            self.next_states.push((cost, state));
        }
        if self.next_states.len() >= 2 * self.width {
            self.prune();
        }
    }

    /// Keeps the `width` cheapest candidates, no two of which have the same board.
    fn prune(&mut self) {
        self.next_states.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        let mut seen_boards = HashSet::new();
        self.next_states.retain(|(_, state)| seen_boards.insert((state.cat, state.open.0)));
        self.next_states.truncate(self.width);

        if let Some(&(highest_cost, _)) = self.next_states.get(self.width - 1) {
            self.cutoff_cost = highest_cost;
        }
    }

    /// Ends a turn, and returns the states to follow in the next.
    fn take_next_states(&mut self) -> Vec<LazyState<W>> {
        self.prune();
        self.cutoff_cost = f32::INFINITY;
        self.next_states.drain(..).map(|(_, state)| state).collect()
    }

    /// A guess at the walls that a win from `state` still needs, beyond those that are spare.
    fn cost(&mut self, state: &LazyState<W>) -> f32 {
        self.outlook.against_runner(state.cat, state.open) - state.spare_walls() as f32
    }
}
