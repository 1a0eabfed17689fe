//! The exact search, which tries every game of up to a given length.

use multiversion::multiversion;

use super::bound::WallBound;
use super::cat_model::CatModel;
use super::endgame;
use super::lazy::LazyState;
use crate::games::budget::Stopped;
use crate::games::cat::solver::Solver;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::{Cell, Side, WinRule};

/// A depth-first search for a win against one cat. It uses the solver to count its nodes against the budget.
pub(crate) struct ExactSearch<'a, const W: usize> {
    pub cat: CatModel<'a, W>,
    pub bound: WallBound<W>,
    rule: WinRule,
    /// Whether the search is for trapping an optimal cat, to which `endgame` applies.
    pub has_known_endgames: bool,
    /// Whether some game was given up only because it had too few turns left, so that a longer search might win.
    pub cut_short: bool,
    /// States that are not in use. Reusing them saves an allocation at each node.
    state_pool: Vec<Box<LazyState<W>>>,
}

impl<'a, const W: usize> ExactSearch<'a, W> {
    pub(crate) fn new(cat: CatModel<'a, W>, rule: WinRule, start: &LazyState<W>) -> Self {
        let bound = WallBound::new(&cat, rule, start.open);
        let has_known_endgames = rule == WinRule::Trapped && cat.is_optimal();
        Self { cat, bound, rule, has_known_endgames, cut_short: false, state_pool: Vec::new() }
    }

    /// The walls of a win that takes at most `turns` turns after the current one, if there is such a win.
    pub(crate) fn win_within(
        &mut self,
        solver: &mut Solver,
        state: &LazyState<W>,
        turns: usize,
    ) -> Result<Option<Vec<Cell>>, Stopped> {
        self.search_copy(solver, state, None, turns)
    }

    /// Some cells, at least one of which must be walled for the game to end in this turn. The set is empty if the
    /// catcher has already won.
    #[inline(always)]
    pub(crate) fn cells_to_block(&mut self, state: &LazyState<W>) -> Bits<W> {
        match self.rule {
            WinRule::Trapped => {
                // Every open neighbour of the cat must be walled, so returning just one of them is enough.
                let steps = self.cat.board.arena.near(state.cat) & state.open;
                steps.first().map_or(Bits::NONE, Bits::of)
            }
            WinRule::Enclosed => self.cat.way_out(state),
        }
    }

    /// Whether the solver shows that the cat outlasts the wall of this turn and those of `turns` more.
    #[inline(always)]
    fn cat_outlasts(&self, solver: &mut Solver, state: &LazyState<W>, turns: usize) -> Result<bool, Stopped> {
        // Any wall may matter to an optimal cat, so the only wall that can be spare is that of this turn.
        if !self.has_known_endgames || state.spare_walls() == 0 {
            return Ok(false);
        }
        let position = self.cat.position(state).with_turn(Side::Catcher);
        endgame::is_known_to_outlast(solver, &position, turns + 1)
    }

    /// Searches on from a copy of `state`. If `wall` is given, a spare wall is first put on that cell of the copy.
    #[inline(always)]
    fn search_copy(
        &mut self,
        solver: &mut Solver,
        state: &LazyState<W>,
        wall: Option<usize>,
        turns: usize,
    ) -> Result<Option<Vec<Cell>>, Stopped> {
        let mut copy = self.state_pool.pop().unwrap_or_else(|| Box::new(state.clone()));
        copy.copy_from(state);
        if let Some(wall) = wall {
            copy.place(wall);
        }

        let outcome = search_in_place(self, solver, &mut copy, turns);
        self.state_pool.push(copy);
        outcome
    }

    /// The walls of a game that the catcher has won, in order. Returns `None` if its spare walls have nowhere to go.
    fn winning_walls(&self, state: &LazyState<W>) -> Option<Vec<Cell>> {
        let walls = state.walls()?;
        Some(walls.map(|wall| self.cat.board.cell(wall)).collect())
    }
}

/// In each turn, tries a spare wall on every cell that could matter, and then lets the cat step with no wall on any
/// of them. This is the inner loop, so it is also compiled for newer processors.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn search_in_place<const W: usize>(
    search: &mut ExactSearch<'_, W>,
    solver: &mut Solver,
    state: &mut LazyState<W>,
    mut turns: usize,
) -> Result<Option<Vec<Cell>>, Stopped> {
    loop {
        solver.tick()?;
        if !search.bound.allows(search.cat.board, state, turns)
            || search.cat_outlasts(solver, state, turns)?
        {
            search.cut_short = true;
            return Ok(None);
        }
        let to_block = search.cells_to_block(state);
        if to_block.is_empty() {
            return Ok(search.winning_walls(state));
        }

        // In the last turn the cat does not step again, so only walls that help to end the game matter.
        let view = if turns > 0 { Some(search.cat.view(state)) } else { None };
        let useful_cells = view.map_or(to_block, |view| view.deciding_cells);
        for wall in (useful_cells & state.placeable()).iter() {
            if let Some(walls) = search.search_copy(solver, state, Some(wall), turns)? {
                return Ok(Some(walls));
            }
            // Every game with a wall on this cell has now been tried.
            state.rule_out(Bits::of(wall));
        }

        let Some(view) = view else {
            // This was the last turn, and no wall in it won the game.
            search.cut_short = true;
            return Ok(None);
        };
        if state.is_impossible() {
            return Ok(None);
        }
        let may_still_win = search.cat.step(solver, state, view)?;
        if !may_still_win {
            return Ok(None);
        }
        turns -= 1;
    }
}
