//! A cat as the searches for par see it: where it steps, and which cells decide that step.

use super::lazy::LazyState;
use super::metering::charge;
use crate::games::budget::Stopped;
use crate::games::cat::packed::{PackedBoard, Routes};
use crate::games::cat::solver::Solver;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::strategy::two_distance::StepChooser;
use crate::games::cat::strategy::{CatBehaviour, Player, StepModel, wall_follower};
use crate::games::cat::{Direction, Position, Side, Size};

/// Asking a strategy for its step is charged to the budget as this many nodes.
const NODES_PER_SLOW_STEP: u64 = 256;
/// A step of `two_distance` is charged as this many nodes for each word of the board.
const TWO_DISTANCE_NODES_PER_WORD: u64 = 4;

/// Predicts the steps of one strategy on one board.
pub(crate) struct CatModel<'a, const W: usize> {
    pub board: &'a PackedBoard<W>,
    size: Size,
    player: Player,
    behaviour: CatBehaviour,
    routes: Routes<'a, W>,
    two_distance: StepChooser<'a, W>,
}

/// What decides the cat's next step in one state. The cat must have at least one step there.
#[derive(Clone, Copy)]
pub(crate) struct CatView<const W: usize> {
    /// The cells that decide the cat's step. No number of walls on other cells would change it.
    pub deciding_cells: Bits<W>,
    /// The step, if it was found along with those cells. Otherwise the strategy has to be asked for it.
    step: Option<usize>,
}

impl<'a, const W: usize> CatModel<'a, W> {
    pub(crate) fn new(board: &'a PackedBoard<W>, size: Size, player: Player) -> Self {
        Self {
            board,
            size,
            player,
            behaviour: player.strategy.cat_behaviour().expect("the strategy plays the cat"),
            routes: Routes::new(board),
            two_distance: StepChooser::new(board),
        }
    }

    /// Whether the strategy itself has to be asked for each step, which takes as long as hundreds of nodes.
    pub(crate) fn is_slow(&self) -> bool {
        match self.behaviour.step_model {
            StepModel::FirstOpenNeighbour | StepModel::ShortestRoutes | StepModel::TwoDistances => false,
            StepModel::WholeBoard => true,
        }
    }

    /// Whether the cat may heed distant walls, and so cannot be counted on to run into an ambush.
    pub(crate) fn is_wary(&self) -> bool {
        match self.behaviour.step_model {
            StepModel::FirstOpenNeighbour | StepModel::ShortestRoutes => false,
            StepModel::TwoDistances | StepModel::WholeBoard => true,
        }
    }

    pub(crate) fn is_optimal(&self) -> bool {
        self.player.strategy.is_optimal()
    }

    /// The position of `state` with the cat to move, and without its spare walls.
    pub(crate) fn position(&self, state: &LazyState<W>) -> Position {
        self.board.position(self.size, state.cat, state.open)
    }

    /// Whether the cat never steps into a dead end while it has another step.
    pub(crate) fn avoids_dead_ends(&self) -> bool {
        self.behaviour.avoids_dead_ends
    }

    /// The cells of one shortest route from the cat to the edge. The set is empty if the cat has no way out.
    #[inline(always)]
    pub(crate) fn way_out(&mut self, state: &LazyState<W>) -> Bits<W> {
        self.routes.find(state.cat, state.open);
        self.routes.one_route(state.cat)
    }

    /// Works out which cells would decide the cat's step, if it were to move now.
    #[inline(always)]
    pub(crate) fn view(&mut self, state: &LazyState<W>) -> CatView<W> {
        match self.behaviour.step_model {
            StepModel::FirstOpenNeighbour => self.view_of_first_open_neighbour(state),
            StepModel::ShortestRoutes => self.view_of_shortest_routes(state.cat, state.open),
            StepModel::TwoDistances => self.view_of_two_distances(state.cat, state.open),
            StepModel::WholeBoard => CatView { deciding_cells: state.open, step: None },
        }
    }

    /// Finds the same step as the strategy `wall_follower`. Only a wall on that very cell would change it.
    #[inline(always)]
    fn view_of_first_open_neighbour(&self, state: &LazyState<W>) -> CatView<W> {
        let neighbours = self.board.around(state.cat);
        let mut in_order =
            wall_follower::directions(state.heading).map(|direction| neighbours[direction as usize]);
        let step = in_order.find(|&step| state.open.has(step));
        CatView { deciding_cells: step.map_or(Bits::NONE, Bits::of), step }
    }

    /// Finds the same step as the strategy `shortest_path`, many times faster.
    #[inline(always)]
    fn view_of_shortest_routes(&mut self, cat: usize, open: Bits<W>) -> CatView<W> {
        let steps = self.routes.find(cat, open);
        if steps.is_empty() {
            return self.view_without_way_out(cat, open);
        }

        // If only one step lies on a shortest route, the cat takes it, and the routes need not be counted.
        if steps.len() > 1 {
            self.routes.count();
        }
        let step = self.best_step(cat, steps, |step| self.routes.count_from(step));
        CatView { deciding_cells: self.routes.cells(), step }
    }

    /// Finds the step of the strategy `two_distance`, or any exit if the cat is next to one.
    fn view_of_two_distances(&mut self, cat: usize, open: Bits<W>) -> CatView<W> {
        let steps = self.board.arena.near(cat) & open;
        if let Some(exit) = (steps & self.board.arena.exits).first() {
            return CatView { deciding_cells: Bits::of(exit), step: Some(exit) };
        }
        let choice = self.two_distance.best_of(cat, steps, open);
        CatView { deciding_cells: choice.support, step: Some(choice.value) }
    }

    /// With no way out, `shortest_path` takes the step that has the most open neighbours.
    #[inline(always)]
    fn view_without_way_out(&self, cat: usize, open: Bits<W>) -> CatView<W> {
        let arena = &self.board.arena;
        let steps = arena.near(cat) & open;
        let step = self.best_step(cat, steps, |step| (arena.near(step) & open).len());
        let deciding_cells = if steps.len() == 1 { steps } else { steps | (arena.grow(steps) & open) };
        CatView { deciding_cells, step }
    }

    /// The one of `steps` with the highest score. Ties go to the first step clockwise from the west.
    #[inline(always)]
    fn best_step<S: Ord>(&self, cat: usize, steps: Bits<W>, score: impl Fn(usize) -> S) -> Option<usize> {
        // `max_by_key` takes the last of equal items, hence the reverse order.
        let anticlockwise = self.board.around(cat).into_iter().rev();
        anticlockwise.filter(|&step| steps.has(step)).max_by_key(|&step| score(step))
    }

    /// Advances `state` by the cat's step, as `view` predicts it or else as the strategy chooses it. Returns whether
    /// the catcher may still win from there.
    #[inline(always)]
    pub(crate) fn step(
        &self,
        solver: &mut Solver,
        state: &mut LazyState<W>,
        view: CatView<W>,
    ) -> Result<bool, Stopped> {
        if self.behaviour.step_model == StepModel::TwoDistances {
            charge(solver, TWO_DISTANCE_NODES_PER_WORD * W as u64)?;
        }
        let step = match view.step {
            Some(step) => Some(step),
            None => self.ask_strategy(solver, state)?,
        };
        let Some(step) = step else { return Ok(false) };

        let direction = self.board.around(state.cat).iter().position(|&cell| cell == step);
        state.rule_out(view.deciding_cells);
        state.step(step, direction.map(|index| Direction::ALL[index]));
        Ok(self.board.arena.inner.has(step) && !state.is_impossible())
    }

    /// Asks the strategy itself for its step. Returns `None` if the strategy is optimal and can force its way out.
    fn ask_strategy(&self, solver: &mut Solver, state: &LazyState<W>) -> Result<Option<usize>, Stopped> {
        charge(solver, NODES_PER_SLOW_STEP)?;

        let position = self.position(state);
        if self.player.strategy.is_optimal() {
            let winner = solver.winner(&position)?;
            if winner == Side::Cat {
                return Ok(None);
            }
        }
        let step = self.player.exact_move(solver, &position, state.heading)?;
        Ok(Some(self.board.bit(step)))
    }
}
