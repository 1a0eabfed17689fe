//! A beam search that places each wall in its own turn, near the cat.
//!
//! It tries far fewer games in a turn than `lazy_beam`, and so suits a cat whose steps rest on many cells. The walls
//! are ranked as if the cat were `two_distance`, and only the best of them get the cat's real reply.

use std::collections::HashSet;

use super::endgame::{self, MIN_WALLS_OF_UNKNOWN_TRAP};
use super::exact::ExactSearch;
use super::lazy::LazyState;
use super::metering::{charge, claim_width};
use crate::games::budget::Stopped;
use crate::games::cat::packed::Outlook;
use crate::games::cat::solver::Solver;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::strategy::two_distance::StepChooser;
use crate::games::cat::{Cell, Side};

/// Walls are tried within this many steps of the cat.
const MAX_STEPS_TO_WALL: usize = 5;
/// The most walls that lie that near, which is the size of a hexagon without its centre.
const MAX_WALLS_TRIED: usize = 3 * MAX_STEPS_TO_WALL * (MAX_STEPS_TO_WALL + 1);
/// Games with the cat on the same cell tend to be alike, and to fail together. So it takes at least this many cells to
/// fill the beam.
const MIN_CAT_CELLS: usize = 4;

/// Ranking one wall is charged to the budget as this many nodes for each word of the board.
const GUESS_NODES_PER_WORD: u64 = 8;
/// How many states' worth of memory each game in the beam takes: one in this turn, one in the next, and as much again
/// for spare capacity and the boards that have been seen.
const STATES_PER_GAME: usize = 4;
/// How many guesses' worth of memory each game takes. Sorting the guesses needs room for a copy of them.
const GUESSES_PER_GAME: usize = 2 * MAX_WALLS_TRIED;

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

/// How a turn of the beam ends.
enum TurnOutcome<const W: usize> {
    Win(Vec<Cell>),
    /// The games to follow in the next turn.
    Games(Vec<LazyState<W>>),
}

/// A beam search in progress. The only spare wall of any of its states is that of the current turn.
struct EagerBeam<'s, 'a, const W: usize> {
    search: &'s mut ExactSearch<'a, W>,
    solver: &'s mut Solver,
    outlook: Outlook<'a, W>,
    stand_in: StepChooser<'a, W>,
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
    // The search ends as soon as the endgame of some game is known, so until then all are some way from their end.
    let min_later_turns = if search.has_known_endgames { MIN_WALLS_OF_UNKNOWN_TRAP - 1 } else { 0 };
    let outlook = Outlook::new(search.cat.board);
    let stand_in = StepChooser::new(search.cat.board);
    let mut beam = EagerBeam { search, solver, outlook, stand_in, to_beat };
    let mut states = vec![start.clone()];

    // All the states are in the same turn, so the turn count and memory of the first hold for them all.
    while let Some(first) = states.first()
        && first.turns() + min_later_turns < to_beat
    {
        let bytes_per_game = STATES_PER_GAME * first.max_bytes() + GUESSES_PER_GAME * size_of::<Guess>();
        let width = claim_width(beam.solver, width, bytes_per_game)?;
        match beam.play_turn(&states, width)? {
            TurnOutcome::Win(walls) => return Ok(Some(walls)),
            TurnOutcome::Games(next_states) => states = next_states,
        }
    }
    Ok(None)
}

impl<const W: usize> EagerBeam<'_, '_, W> {
    fn play_turn(&mut self, states: &[LazyState<W>], width: usize) -> Result<TurnOutcome<W>, Stopped> {
        let mut guesses = Vec::with_capacity(states.len() * MAX_WALLS_TRIED);
        for (game, state) in states.iter().enumerate() {
            // Look for a win within the current turn, that is, with 0 further turns.
            if let Some(walls) = self.search.win_within(self.solver, state, 0)? {
                return Ok(TurnOutcome::Win(walls));
            }
            self.add_guesses(game, state, &mut guesses)?;
        }
        guesses.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        self.play_guesses(states, &guesses, width)
    }

    /// Adds a guess for each wall near the cat, unless `state` is hopeless. No single wall may win in `state`.
    fn add_guesses(
        &mut self,
        game: usize,
        state: &LazyState<W>,
        guesses: &mut Vec<Guess>,
    ) -> Result<(), Stopped> {
        let board = self.search.cat.board;
        let turns_left = self.to_beat - 1 - state.turns();
        if turns_left == 0 || !self.search.bound.allows(board, state, turns_left) {
            return Ok(());
        }

        let nearby = board.cells_within(state.cat, state.open, MAX_STEPS_TO_WALL);
        for wall in (nearby & state.placeable()).iter() {
            charge(self.solver, GUESS_NODES_PER_WORD * W as u64)?;
            let open = state.open - Bits::of(wall);
            let steps = board.arena.near(state.cat) & open;
            let step = self.stand_in.best_of(state.cat, steps, open).value;
            if board.arena.inner.has(step) {
                guesses.push(Guess { game, wall, step, cost: self.outlook.against_wary_cat(step, open) });
            }
        }
        Ok(())
    }

    /// Plays `guesses` in order against the real cat, until they have given `width` games that the catcher may win.
    fn play_guesses(
        &mut self,
        states: &[LazyState<W>],
        guesses: &[Guess],
        width: usize,
    ) -> Result<TurnOutcome<W>, Stopped> {
        let max_games_per_cell = width.div_ceil(MIN_CAT_CELLS);
        let mut games_by_cell = vec![0; Bits::<W>::CAPACITY];
        let mut seen_boards = HashSet::new();
        let mut next_states = Vec::new();

        for guess in guesses {
            let parent = &states[guess.game];
            let board = (parent.cat, (parent.open - Bits::of(guess.wall)).0);
            if games_by_cell[guess.step] == max_games_per_cell || seen_boards.contains(&board) {
                continue;
            }

            let mut state = parent.clone();
            state.place(guess.wall);
            let view = self.search.cat.view(&state);
            let may_still_win = self.search.cat.step(self.solver, &mut state, view)?;
            if !may_still_win {
                continue;
            }
            if let Some(walls) = self.win_by_known_endgame(&state)? {
                return Ok(TurnOutcome::Win(walls));
            }

            games_by_cell[guess.step] += 1;
            seen_boards.insert(board);
            next_states.push(state);
            if next_states.len() == width {
                break;
            }
        }
        Ok(TurnOutcome::Games(next_states))
    }

    /// All the walls of a win through `state`, if its endgame is known and short enough.
    fn win_by_known_endgame(&mut self, state: &LazyState<W>) -> Result<Option<Vec<Cell>>, Stopped> {
        if !self.search.has_known_endgames {
            return Ok(None);
        }
        let position = self.search.cat.position(state).with_turn(Side::Catcher);
        let Some(ending) = endgame::known_win(self.solver, &position)? else { return Ok(None) };

        let board = self.search.cat.board;
        let opening = state.earlier_walls().map(|wall| board.cell(wall));
        let walls: Vec<Cell> = opening.chain(ending).collect();
        Ok((walls.len() < self.to_beat).then_some(walls))
    }
}
