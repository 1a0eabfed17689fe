//! What the rest of the crate needs to know about a strategy. Each strategy's file fills in one description.

use super::choice::Choice;
use crate::games::cat::solver::Solver;
use crate::games::cat::{Cell, Direction, Position};

/// Everything that sets one strategy apart from the others.
pub(super) struct StrategyDescription {
    /// How the strategy behaves as the cat, or `None` if it does not play the cat.
    pub as_cat: Option<CatBehaviour>,
    pub plays_catcher: bool,
    /// Whether the strategy wins every position that its side can force. As a cat that must lose, it also holds out as
    /// long as `Solver::trap_in` can tell.
    pub is_optimal: bool,
    /// Whether its move depends on the direction of the cat's last step.
    pub uses_heading: bool,
    pub move_cost: MoveCost,
    pub chooser: MoveChooser,
}

/// The function that picks a strategy's move. It is called only for a side that the strategy plays, in a position
/// that is not over.
pub(super) enum MoveChooser {
    /// A rule of thumb, which always finishes and proves nothing. It is given the direction of the cat's last step.
    Heuristic(fn(&Position, Option<Direction>) -> Option<Cell>),
    /// As `Heuristic`, but it is given the game's seed.
    Seeded(fn(&Position, u64) -> Option<Cell>),
    /// A search, whose move is final only if it finished within the solver's budget.
    Search(fn(&mut Solver, &Position) -> Option<Choice>),
}

/// How much work a strategy does for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveCost {
    /// A few microseconds.
    Negligible,
    /// About a millisecond at most, without the solver.
    Small,
    /// A search with the solver, limited only by the solver's budget.
    Search,
}

/// What the search for par may assume about a cat. Its proofs rest on these facts. `StepModel::WholeBoard` with
/// `avoids_dead_ends: false` assumes the least, and is right for any cat whose step follows from the position, its
/// heading and the game's seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CatBehaviour {
    pub step_model: StepModel,
    /// Whether the cat never steps into a dead end while it has another step. A dead end is an inner cell whose only
    /// open neighbour is the cell that the cat came from.
    pub avoids_dead_ends: bool,
}

/// Which cells decide a cat's step. The fewer there are, the fewer walls the search for par has to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepModel {
    /// The cat takes its first open neighbour in the order of `wall_follower::directions`.
    FirstOpenNeighbour,
    /// The cat steps exactly as `shortest_path` does, so only its shortest routes to the edge count.
    ShortestRoutes,
    /// The cat steps exactly as `two_distance` does, so only the cells that its best step's scores rest on count.
    TwoDistances,
    /// Any cell of the board may count.
    WholeBoard,
}
