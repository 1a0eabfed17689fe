//! A beam search that places each wall in its own turn, near the cat.
//!
//! It tries far fewer games in a turn than `lazy_beam`, and so suits a cat whose steps are slow to find or rest on many
//! cells. The walls are ranked as if the cat were `two_distance`, and only the best of them get the cat's real reply.

use std::collections::HashSet;

use super::cat_model::charge;
use super::exact::ExactSearch;
use super::lazy::LazyState;
use super::shortlist::{CellQuota, Shortlist};
use crate::games::budget::Stopped;
use crate::games::cat::Cell;
use crate::games::cat::packed::Outlook;
use crate::games::cat::solver::Solver;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::strategy::two_distance::StepChooser;

/// Walls are tried within this many steps of the cat.
const MAX_STEPS_TO_WALL: usize = 5;
/// The most walls that lie that near, which is the size of a hexagon without its centre.
const MAX_WALLS_TRIED: usize = 3 * MAX_STEPS_TO_WALL * (MAX_STEPS_TO_WALL + 1);
/// For each game that is kept, this many walls get the cat's real reply.
const REPLIES_PER_GAME: usize = 2;
/// Ranking one wall is charged to the budget as this many nodes for each word of the board.
const GUESS_NODES_PER_WORD: u64 = 8;

/// A wall that might be played in one of the beam's games.
struct Guess {
    /// The index of the game.
    game: usize,
    wall: usize,
    /// Where `two_distance` would step after the wall.
    step: usize,
    /// The cost after that step.
    cost: f32,
}

struct EagerBeam<'s, 'a, const W: usize> {
    search: &'s mut ExactSearch<'a, W>,
    solver: &'s mut Solver,
    outlook: Outlook<'a, W>,
    stand_in: StepChooser<'a, W>,
}

/// Looks for a win with fewer walls than `to_beat`, by following `width` games at a time, or fewer if memory is short.
pub(crate) fn find_win<const W: usize>(
    search: &mut ExactSearch<'_, W>,
    solver: &mut Solver,
    start: &LazyState<W>,
    width: usize,
    to_beat: usize,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let board = search.cat.board;
    let mut beam =
        EagerBeam { search, solver, outlook: Outlook::new(board), stand_in: StepChooser::new(board) };
    let mut states = vec![start.clone()];

    // All the states are in the same turn, so the turn count and memory of the first hold for them all.
    while let Some(first) = states.first() {
        if first.turns() >= to_beat {
            break;
        }
        for state in &states {
            if let Some(walls) = beam.search.win_within(beam.solver, state, 0)? {
                return Ok(Some(walls));
            }
        }

        let guess_bytes = MAX_WALLS_TRIED * size_of::<Guess>();
        let mut next = Shortlist::reserve(beam.solver, width, first, guess_bytes)?.with_quota();
        let guesses = beam.rank_walls(&states, to_beat)?;
        beam.play_best(&states, &guesses, &mut next)?;
        states = next.into_states();
    }
    Ok(None)
}

impl<const W: usize> EagerBeam<'_, '_, W> {
    /// The walls of all `states` that might lead to a win with fewer walls than `to_beat`, the cheapest first.
    fn rank_walls(&mut self, states: &[LazyState<W>], to_beat: usize) -> Result<Vec<Guess>, Stopped> {
        let board = self.search.cat.board;
        let mut guesses = Vec::with_capacity(states.len() * MAX_WALLS_TRIED);
        for (game, state) in states.iter().enumerate() {
            let turns_left = to_beat - 1 - state.turns();
            if turns_left == 0 || !self.search.bound.allows(board, state, turns_left) {
                continue;
            }

            let walls = board.cells_within(state.cat, state.open, MAX_STEPS_TO_WALL) & state.placeable();
            for wall in walls.iter() {
                charge(self.solver, GUESS_NODES_PER_WORD * W as u64)?;
                let open = state.open - Bits::of(wall);
                // A wall that leaves no step would have been found as a win.
                let steps = board.arena.near(state.cat) & open;
                let step = self.stand_in.best_of(state.cat, steps, open).value;
                if board.arena.inner.has(step) {
                    guesses.push(Guess { game, wall, step, cost: self.outlook.against_wary_cat(step, open) });
                }
            }
        }
        guesses.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        Ok(guesses)
    }

    /// Plays the first `guesses` against the real cat, and offers `next` the games that the catcher may still win.
    fn play_best(
        &mut self,
        states: &[LazyState<W>],
        guesses: &[Guess],
        next: &mut Shortlist<W>,
    ) -> Result<(), Stopped> {
        let mut replies_left = REPLIES_PER_GAME * next.width();
        let mut quota = CellQuota::new(replies_left);
        let mut seen_boards = HashSet::new();

        for guess in guesses {
            if !quota.has_room(guess.step) {
                continue;
            }
            let mut state = states[guess.game].clone();
            state.place(guess.wall);
            if !seen_boards.insert((state.cat, state.open.0)) {
                continue;
            }

            let view = self.search.cat.view(&state);
            let may_still_win = self.search.cat.step(self.solver, &mut state, view)?;
            if !may_still_win {
                continue;
            }
            next.offer(self.outlook.against_wary_cat(state.cat, state.open), state);

            quota.count(guess.step);
            replies_left -= 1;
            if replies_left == 0 {
                break;
            }
        }
        Ok(())
    }
}
