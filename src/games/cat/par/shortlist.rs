//! Choosing the games that a beam search follows into the next turn.

use std::collections::{HashMap, HashSet};

use super::lazy::LazyState;
use crate::games::budget::Stopped;
use crate::games::cat::solver::Solver;

/// How many states' worth of memory each game in a beam takes. A game has one state in this turn and up to two in the
/// next, and the vectors that hold them may be half empty.
const STATES_PER_GAME: usize = 6;
/// Under a [`CellQuota`], it takes at least this many cells to fill a list.
const MIN_CELLS: usize = 4;

/// The cheapest of the states that it is offered, no two of which have the same board.
pub(crate) struct Shortlist<const W: usize> {
    /// How many states are kept.
    width: usize,
    has_quota: bool,
    /// The states so far, each with its cost.
    candidates: Vec<(f32, LazyState<W>)>,
    /// Only a state that costs less than this can still be among the `width` cheapest.
    cutoff_cost: f32,
}

impl<const W: usize> Shortlist<W> {
    /// A list for the turn after that of `state`. It is as wide as memory allows, up to `max_width`, and claims that
    /// memory from the budget. Each game takes `extra_bytes` beside its states.
    pub(crate) fn reserve(
        solver: &Solver,
        max_width: usize,
        state: &LazyState<W>,
        extra_bytes: usize,
    ) -> Result<Self, Stopped> {
        let bytes_per_game = STATES_PER_GAME * state.max_bytes() + extra_bytes;
        let games_that_fit = solver.spare_memory() / bytes_per_game;
        let width = max_width.min(games_that_fit).max(1);
        solver.claim(width * bytes_per_game)?;
        Ok(Self { width, has_quota: false, candidates: Vec::new(), cutoff_cost: f32::INFINITY })
    }

    /// The same list, under a [`CellQuota`].
    pub(crate) fn with_quota(self) -> Self {
        Self { has_quota: true, ..self }
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn offer(&mut self, cost: f32, state: LazyState<W>) {
        if cost < self.cutoff_cost {
            self.candidates.push((cost, state));
        }
        if self.candidates.len() >= 2 * self.width {
            self.prune();
        }
    }

    /// The states that were kept, the cheapest first.
    pub(crate) fn into_states(mut self) -> Vec<LazyState<W>> {
        self.prune();
        self.candidates.into_iter().map(|(_, state)| state).collect()
    }

    fn prune(&mut self) {
        self.candidates.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        let mut seen_boards = HashSet::new();
        self.candidates.retain(|(_, state)| seen_boards.insert((state.cat, state.open.0)));

        if self.has_quota {
            let mut quota = CellQuota::new(self.width);
            self.candidates.retain(|(_, state)| {
                let has_room = quota.has_room(state.cat);
                quota.count(state.cat);
                has_room
            });
        }
        self.candidates.truncate(self.width);

        if let Some(&(highest_cost, _)) = self.candidates.get(self.width - 1) {
            self.cutoff_cost = highest_cost;
        }
    }
}

/// A limit on the games of a list that have the cat on the same cell. Such games tend to be alike, and to fail together
/// against a wary cat.
pub(crate) struct CellQuota {
    max_games: usize,
    games_by_cell: HashMap<usize, usize>,
}

impl CellQuota {
    /// The quota for a list of `width` games.
    pub(crate) fn new(width: usize) -> Self {
        Self { max_games: width.div_ceil(MIN_CELLS), games_by_cell: HashMap::new() }
    }

    pub(crate) fn has_room(&self, cat: usize) -> bool {
        self.games_by_cell.get(&cat).is_none_or(|&games| games < self.max_games)
    }

    /// Counts one more game with the cat on `cat`.
    pub(crate) fn count(&mut self, cat: usize) {
        *self.games_by_cell.entry(cat).or_default() += 1;
    }
}
