//! Each cat as a search sees it: where it steps, and which cells that rests on.

use super::board::PackedBoard;
use super::lazy::LazyState;
use crate::games::budget::Stopped;
use crate::games::cat::solver::Solver;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::strategy::{CatBehaviour, StepModel, Strategy, wall_follower};
use crate::games::cat::{Direction, Side};

/// What a step of a slow cat counts as.
const SLOW_STEP_NODES: u64 = 256;

/// A cat on a board.
pub struct CatModel<'a, const W: usize> {
    pub board: &'a PackedBoard<W>,
    strategy: Strategy,
    behaviour: CatBehaviour,
    /// The layers of the last look at its ways out.
    layers: Vec<Bits<W>>,
    /// For each cell of those, its shortest ways out.
    routes: Vec<u128>,
}

/// What a cat makes of a state in which it has a step.
#[derive(Clone, Copy)]
pub struct CatView<const W: usize> {
    /// No wall elsewhere changes its step, nor do any number of them.
    pub matters: Bits<W>,
    /// The step, if it came at no further cost.
    step: Option<usize>,
}

impl<'a, const W: usize> CatModel<'a, W> {
    pub fn new(board: &'a PackedBoard<W>, strategy: Strategy) -> Self {
        let behaviour = strategy.cat_behaviour().expect("the strategy plays the cat");
        Self { board, strategy, behaviour, layers: Vec::new(), routes: vec![0; board.arena.layout.span] }
    }

    /// Whether one of its steps takes as long as hundreds of a search's nodes.
    pub fn is_slow(&self) -> bool {
        match self.behaviour.step_model {
            StepModel::FirstOpenNeighbour | StepModel::ShortestRoutes => false,
            StepModel::ReachableCells | StepModel::WholeBoard => true,
        }
    }

    /// Whether it never steps into a dead end while it has another step.
    pub fn shuns_dead_ends(&self) -> bool {
        self.behaviour.avoids_dead_ends
    }

    /// The cells of one shortest way out. It is empty if there is none.
    #[inline(always)]
    pub fn way_out(&mut self, state: &LazyState<W>) -> Bits<W> {
        self.board.ways_out(state.cat, state.open, &mut self.layers);
        self.board.one_way(state.cat, &self.layers)
    }

    #[inline(always)]
    pub fn look(&mut self, state: &LazyState<W>) -> CatView<W> {
        let (board, cat, open) = (self.board, state.cat, state.open);
        match self.behaviour.step_model {
            StepModel::ShortestRoutes => self.shortest_path(cat, open),
            StepModel::FirstOpenNeighbour => {
                let around = board.around(cat);
                let mut steps =
                    wall_follower::directions(state.heading).map(|direction| around[direction as usize]);
                let step = steps.find(|&step| open.has(step));
                CatView { matters: step.map_or(Bits::NONE, Bits::of), step }
            }
            StepModel::ReachableCells => {
                let inside = board.arena.layout.pack(board.position(cat, open).reach());
                CatView { matters: inside, step: None }
            }
            StepModel::WholeBoard => CatView { matters: open, step: None },
        }
    }

    /// The same step as the strategy's own, many times faster.
    #[inline(always)]
    fn shortest_path(&mut self, cat: usize, open: Bits<W>) -> CatView<W> {
        let (board, arena) = (self.board, &self.board.arena);
        board.ways_out(cat, open, &mut self.layers);
        // Of equal steps the last is taken, so they are offered in reverse.
        let among = |steps: Bits<W>| board.around(cat).into_iter().rev().filter(move |&step| steps.has(step));
        let Some(&steps) = self.layers.first() else {
            let steps = arena.near(cat) & open;
            let step = among(steps).max_by_key(|&step| (arena.near(step) & open).len());
            return CatView {
                matters: if steps.len() == 1 { steps } else { steps | (arena.grow(steps) & open) },
                step,
            };
        };
        if steps.len() > 1 {
            let mut nearer = Bits::NONE;
            for &layer in self.layers.iter().rev() {
                for cell in layer.iter() {
                    let onward = (arena.near(cell) & nearer).iter().map(|next| self.routes[next]);
                    self.routes[cell] = onward.fold(u128::from(nearer.is_empty()), u128::saturating_add);
                }
                nearer = layer;
            }
        }
        let matters = self.layers.iter().fold(Bits::NONE, |all, &layer| all | layer);
        CatView { matters, step: among(steps).max_by_key(|&step| self.routes[step]) }
    }

    /// Lets the cat step, and says whether it can still be caught.
    #[inline(always)]
    pub fn step(
        &self,
        solver: &mut Solver,
        state: &mut LazyState<W>,
        view: CatView<W>,
    ) -> Result<bool, Stopped> {
        let Some(step) = view.step.map_or_else(|| self.slow_step(solver, state), |step| Ok(Some(step)))?
        else {
            return Ok(false);
        };
        let direction = self.board.around(state.cat).iter().position(|&cell| cell == step);
        state.rule_out(view.matters);
        state.step(step, direction.map(|index| Direction::ALL[index]));
        Ok(self.board.arena.inner.has(step) && !state.is_impossible())
    }

    /// `None` if the cat is sure to get out.
    fn slow_step(&self, solver: &mut Solver, state: &LazyState<W>) -> Result<Option<usize>, Stopped> {
        let (position, perfect) = (self.board.position(state.cat, state.open), self.strategy.is_optimal());
        (0..SLOW_STEP_NODES).try_for_each(|_| solver.tick())?;
        if perfect && solver.winner(&position)? == Side::Cat {
            return Ok(None);
        }
        Ok(Some(self.board.bit(self.strategy.exact_move(solver, &position, state.heading)?)))
    }
}
