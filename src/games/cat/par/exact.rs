//! The search of every game of a given length.

use multiversion::multiversion;

use super::bound::WallBound;
use super::cat_model::CatModel;
use super::lazy::LazyState;
use crate::games::budget::Stopped;
use crate::games::cat::solver::Solver;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::{Cell, WinRule};

pub struct ExactSearch<'a, const W: usize> {
    pub cat: CatModel<'a, W>,
    pub rule: WinRule,
    pub bound: WallBound<W>,
    /// Some game was given up for its length, so a longer search might win.
    pub cut_short: bool,
    /// States that are not in use, whose allocations save making new ones.
    unused: Vec<Box<LazyState<W>>>,
}

impl<'a, const W: usize> ExactSearch<'a, W> {
    pub fn new(cat: CatModel<'a, W>, rule: WinRule, start: &LazyState<W>) -> Self {
        Self {
            bound: WallBound::new(&cat, rule, start.open),
            cat,
            rule,
            cut_short: false,
            unused: Vec::new(),
        }
    }

    /// The walls of a win within `turns` turns after this one, if there is any.
    pub fn win_within(
        &mut self,
        solver: &mut Solver,
        state: &LazyState<W>,
        turns: usize,
    ) -> Result<Option<Vec<Cell>>, Stopped> {
        self.branch(solver, state, None, turns)
    }

    /// Cells of which one must be walled for the game to end now. It is empty if the game is won.
    #[inline(always)]
    pub fn obstacle(&mut self, state: &LazyState<W>) -> Bits<W> {
        match self.rule {
            WinRule::Trapped => {
                (self.cat.board.arena.near(state.cat) & state.open).first().map_or(Bits::NONE, Bits::of)
            }
            WinRule::Enclosed => self.cat.way_out(state),
        }
    }

    #[inline(always)]
    fn branch(
        &mut self,
        solver: &mut Solver,
        state: &LazyState<W>,
        wall: Option<usize>,
        turns: usize,
    ) -> Result<Option<Vec<Cell>>, Stopped> {
        let mut next = self.unused.pop().unwrap_or_else(|| Box::new(state.clone()));
        next.copy_from(state);
        wall.into_iter().for_each(|wall| next.place(wall));
        let found = play_on(self, solver, &mut next, turns);
        self.unused.push(next);
        found
    }
}

/// Tries a spare wall on each cell that matters, and then lets the cat step with none there.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn play_on<const W: usize>(
    search: &mut ExactSearch<'_, W>,
    solver: &mut Solver,
    state: &mut LazyState<W>,
    mut turns: usize,
) -> Result<Option<Vec<Cell>>, Stopped> {
    loop {
        solver.tick()?;
        if !search.bound.allows(search.cat.board, state, turns) {
            search.cut_short = true;
            return Ok(None);
        }
        let obstacle = search.obstacle(state);
        if obstacle.is_empty() {
            return Ok(state.walls().map(|walls| walls.map(|wall| search.cat.board.cell(wall)).collect()));
        }
        let view = (turns > 0).then(|| search.cat.look(state));
        for wall in (view.map_or(obstacle, |view| view.matters) & state.placeable()).iter() {
            if let Some(walls) = search.branch(solver, state, Some(wall), turns)? {
                return Ok(Some(walls));
            }
            // Every game with a wall there has now been seen.
            state.rule_out(Bits::of(wall));
        }
        search.cut_short |= view.is_none();
        match view {
            Some(view) if !state.is_impossible() && search.cat.step(solver, state, view)? => turns -= 1,
            _ => return Ok(None),
        }
    }
}
