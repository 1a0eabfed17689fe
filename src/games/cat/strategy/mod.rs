//! The server's players. Each is a function of the game so far.

mod boxing;
mod choice;
mod greedy;
pub mod perfect;
mod shortest_path;
mod two_distance;
pub(super) mod wall_follower;

pub use choice::Choice;

use super::solver::Solver;
use super::{Cell, Direction, Position, Side, Status, WinRule};
use crate::games::budget::Stopped;

/// The first three play the cat, `Greedy` plays the catcher, and `Perfect` both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strategy {
    WallFollower,
    ShortestPath,
    TwoDistance,
    Greedy,
    Perfect,
}

/// How much work a strategy does for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveCost {
    /// A few microseconds.
    Negligible,
    /// About a millisecond at most, without the solver.
    Small,
    /// A search with the solver, which only its budget limits.
    Search,
}

impl Strategy {
    pub fn move_cost(self) -> MoveCost {
        match self {
            Self::WallFollower | Self::ShortestPath => MoveCost::Negligible,
            Self::TwoDistance | Self::Greedy => MoveCost::Small,
            Self::Perfect => MoveCost::Search,
        }
    }

    /// Whether the strategy's move depends on the direction of the cat's last step.
    pub fn uses_heading(self) -> bool {
        match self {
            Self::WallFollower => true,
            Self::ShortestPath | Self::TwoDistance | Self::Greedy | Self::Perfect => false,
        }
    }

    /// The opponent that plays `side` when the client names none.
    pub fn default_for(side: Side) -> Self {
        match side {
            Side::Cat => Self::ShortestPath,
            Side::Catcher => Self::Greedy,
        }
    }

    pub fn plays(self, side: Side) -> bool {
        match self {
            Self::WallFollower | Self::ShortestPath | Self::TwoDistance => side == Side::Cat,
            Self::Greedy => side == Side::Catcher,
            Self::Perfect => true,
        }
    }

    /// The move for the side to move. `heading` is the direction of the cat's last step, and only `perfect`
    /// uses the solver. `None` if no move is left, or if the strategy does not play that side.
    pub fn choose(
        self,
        solver: &mut Solver,
        position: &Position,
        heading: Option<Direction>,
    ) -> Option<Choice> {
        if !self.plays(position.to_move()) || position.status(WinRule::Trapped) != Status::Playing {
            return None;
        }
        let cell = match self {
            Self::Perfect => return perfect::choose(solver, position),
            Self::WallFollower => wall_follower::step(position, heading),
            Self::ShortestPath => shortest_path::step(position),
            Self::TwoDistance => two_distance::step(position),
            Self::Greedy => greedy::wall(position),
        };
        cell.map(|cell| Choice { cell, proved: false })
    }

    /// As [`choose`](Self::choose), where there is a move. A search that did not finish gives none, since more time
    /// might give another.
    pub fn exact_move(
        self,
        solver: &mut Solver,
        position: &Position,
        heading: Option<Direction>,
    ) -> Result<Cell, Stopped> {
        let choice = self.choose(solver, position, heading).expect("the strategy has a move");
        if choice.proved || self != Self::Perfect { Ok(choice.cell) } else { Err(Stopped) }
    }
}
