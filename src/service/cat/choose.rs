//! The move that a strategy would play.

use super::asking::Workload;
use super::setup::{self, FromBody, wrong_side};
use crate::games::budget::Budget;
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::{MoveCost, Player, Strategy};
use crate::games::cat::{Direction, Position, Side, Status};
use crate::service::ServiceError;
use crate::service::opponent::SMALL_MOVE_COST;
use crate::service::scheduler::Cost;
use crate::wire::cat::answers::ChosenMove;
use crate::wire::cat::{DescribesGame, GameBody, MoveRequest};
use crate::wire::input::InputError;

pub struct StrategyInput {
    /// Unless the game is over, its strategy has been checked to play the side to move.
    player: Player,
    position: Position,
    /// The direction of the cat's last step.
    heading: Option<Direction>,
    is_over: bool,
}

impl FromBody for StrategyInput {
    type Body = MoveRequest;

    fn from_body(request: &MoveRequest) -> Result<Self, InputError> {
        let strategy = request.strategy.unwrap_or(Strategy::Perfect);
        if request.heading.is_some() && !strategy.uses_heading() {
            let detail = "Only `wall_follower` has a heading. Remove `heading`, or change `strategy`.";
            return Err(InputError::invalid(detail).at("/heading"));
        }

        let mut body = request.game_body();
        if body.to_move.is_none() {
            body.to_move = Some(default_first_side(&body, strategy));
        }
        let game = setup::game(&body)?;
        let position = game.position();
        let is_over = game.status() != Status::Playing;

        if !is_over && !strategy.plays(position.to_move()) {
            let has_moves = game.moves().len() > 0;
            let other_fix = if has_moves { "give one move more or less" } else { "change `to_move`" };
            return Err(wrong_side(strategy, position.to_move(), other_fix).at("/strategy"));
        }
        let player = strategy.with_seed(body.seed());
        Ok(Self { player, position, heading: request.heading.or(game.heading()), is_over })
    }
}

/// Who moves first if the body does not say: the side of the body's first move or, if there are no moves, a side that
/// the strategy plays.
fn default_first_side(body: &GameBody, strategy: Strategy) -> Side {
    match body.moves.iter().flatten().next() {
        Some(first_move) => first_move.side.unwrap_or(Side::Catcher),
        None if strategy.plays(Side::Catcher) => Side::Catcher,
        None => Side::Cat,
    }
}

pub(crate) fn workload(input: &StrategyInput) -> Workload {
    if input.is_over {
        return Workload::Known(Cost::default());
    }
    match input.player.strategy.move_cost() {
        MoveCost::Negligible => Workload::Known(Cost::default()),
        MoveCost::Small => Workload::Known(SMALL_MOVE_COST),
        MoveCost::Search => Workload::TimedSearch,
    }
}

pub(crate) fn choose(input: &StrategyInput, budget: Budget) -> Result<ChosenMove, ServiceError> {
    if input.is_over {
        return Ok(ChosenMove { r#move: None, proved: true });
    }
    match input.player.choose(&mut Solver::new(budget), &input.position, input.heading) {
        Some(choice) => Ok(ChosenMove { r#move: Some(choice.cell), proved: choice.proved }),
        None => Err(ServiceError::Internal(format!("{:?} found no move", input.player.strategy))),
    }
}
