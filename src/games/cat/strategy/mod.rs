//! The server's players. Each chooses its move from the game so far and the game's seed, so a game can be replayed.
//!
//! A strategy lives in a file of its own, with a `DESCRIPTION` of its properties. Other code asks [`Strategy`] for
//! those properties, and never tests which strategy it has. To add a strategy, write its file and give it a variant
//! here. The compiler then asks for its arm in `description`, and for its name in `wire/cat/vocabulary.rs`.

mod boxing;
mod choice;
mod description;
mod greedy;
pub mod perfect;
mod random;
mod shortest_path;
pub(super) mod two_distance;
pub(super) mod wall_follower;

pub use choice::Choice;
pub use description::MoveCost;
pub(crate) use description::{CatBehaviour, StepModel};

use self::description::{MoveChooser, StrategyDescription};
use super::solver::Solver;
use super::{Cell, Direction, Position, Side, Status, WinRule};
use crate::games::budget::Stopped;

/// A way of playing the cat, the catcher or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strategy {
    WallFollower,
    ShortestPath,
    TwoDistance,
    Greedy,
    Perfect,
    Random,
}

impl Strategy {
    fn description(self) -> &'static StrategyDescription {
        match self {
            Self::WallFollower => &wall_follower::DESCRIPTION,
            Self::ShortestPath => &shortest_path::DESCRIPTION,
            Self::TwoDistance => &two_distance::DESCRIPTION,
            Self::Greedy => &greedy::DESCRIPTION,
            Self::Perfect => &perfect::DESCRIPTION,
            Self::Random => &random::DESCRIPTION,
        }
    }

    /// The opponent that plays `side` when the client names none.
    pub(crate) fn default_for(side: Side) -> Self {
        match side {
            Side::Cat => Self::ShortestPath,
            Side::Catcher => Self::Greedy,
        }
    }

    pub fn plays(self, side: Side) -> bool {
        match side {
            Side::Cat => self.description().as_cat.is_some(),
            Side::Catcher => self.description().plays_catcher,
        }
    }

    /// How the strategy behaves as the cat, or `None` if it does not play the cat.
    pub(crate) fn cat_behaviour(self) -> Option<CatBehaviour> {
        self.description().as_cat
    }

    /// Whether the strategy wins every position that its side can force.
    pub(crate) fn is_optimal(self) -> bool {
        self.description().is_optimal
    }

    /// Whether the strategy's move depends on the direction of the cat's last step.
    pub(crate) fn uses_heading(self) -> bool {
        self.description().uses_heading
    }

    pub fn move_cost(self) -> MoveCost {
        self.description().move_cost
    }

    /// The player that follows this strategy in a game with this `seed`.
    pub fn with_seed(self, seed: Option<u64>) -> Player {
        Player { strategy: self, seed: seed.unwrap_or(0) }
    }
}

/// A strategy in one game.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub strategy: Strategy,
    /// The game's seed, or 0 if it has none.
    seed: u64,
}

impl Player {
    pub(crate) const PERFECT: Self = Self { strategy: Strategy::Perfect, seed: 0 };

    /// Chooses a move for the side to move. `heading` is the direction of the cat's last step. Returns `None` if no
    /// move is left, or if the strategy does not play that side.
    pub fn choose(
        self,
        solver: &mut Solver,
        position: &Position,
        heading: Option<Direction>,
    ) -> Option<Choice> {
        if !self.strategy.plays(position.to_move()) || position.status(WinRule::Trapped) != Status::Playing {
            return None;
        }
        let cell = match self.strategy.description().chooser {
            MoveChooser::Heuristic(choose) => choose(position, heading)?,
            MoveChooser::Seeded(choose) => choose(position, self.seed)?,
            MoveChooser::Search(choose) => return choose(solver, position),
        };
        Some(Choice { cell, proved: false })
    }

    /// Like [`choose`](Self::choose), for a caller that knows there is a move and needs the strategy's final answer.
    /// A search that did not finish is an error, since more time might have led to another move.
    pub(crate) fn exact_move(
        self,
        solver: &mut Solver,
        position: &Position,
        heading: Option<Direction>,
    ) -> Result<Cell, Stopped> {
        let choice = self.choose(solver, position, heading).expect("the strategy has a move");
        let is_final = match self.strategy.description().chooser {
            MoveChooser::Heuristic(_) | MoveChooser::Seeded(_) => true,
            MoveChooser::Search(_) => choice.proved,
        };
        if is_final { Ok(choice.cell) } else { Err(Stopped) }
    }
}
