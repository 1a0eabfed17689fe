//! The server's players. Each is a function of the game so far.

mod boxing;
mod greedy;
pub mod perfect;
mod shortest_path;
mod two_distance;
mod wall_follower;

use super::solver::Solver;
use super::{Cell, Direction, Position, Side, Status, WinRule};
use crate::wire::input::choices;

choices! {
    /// `wall_follower`, `shortest_path` and `two_distance` play the cat. `greedy` plays the catcher, and `perfect` both.
    pub enum Strategy {
        WallFollower = "wall_follower",
        ShortestPath = "shortest_path",
        TwoDistance = "two_distance",
        Greedy = "greedy",
        Perfect = "perfect",
    }
}

impl Strategy {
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub cell: Cell,
    /// The move rests on a search that finished.
    pub proved: bool,
}
