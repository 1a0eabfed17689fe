//! What a strategy would play.

use std::time::Duration;

use super::setup::{self, wrong_side};
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Side, Status};
use crate::limits::Caller;
use crate::service::opponent::{Effort, MoveQuery};
use crate::service::{ServiceError, Services};
use crate::wire::cat::answers::ChosenMove;
use crate::wire::cat::{DescribesGame, MoveRequest};
use crate::wire::input::InputError;

/// `time` bounds the search of `perfect`.
pub async fn choose_move(
    services: &Services,
    caller: &Caller,
    request: MoveRequest,
    time: Duration,
) -> Result<ChosenMove, ServiceError> {
    let (mut body, strategy) = (request.game_body(), request.strategy.unwrap_or(Strategy::Perfect));
    if request.heading.is_some() && !strategy.uses_heading() {
        let detail = "Only `wall_follower` has a heading. Remove `heading`, or change `strategy`.";
        return Err(InputError::invalid(detail).at("/heading").into());
    }
    let own_side = if strategy.plays(Side::Catcher) { Side::Catcher } else { Side::Cat };
    let first_move = body.moves.iter().flatten().next();
    body.to_move.get_or_insert(first_move.map_or(own_side, |first| first.side.unwrap_or(Side::Catcher)));
    let game = setup::game(&body)?;
    if game.status() != Status::Playing {
        return Ok(ChosenMove { r#move: None, proved: true });
    }
    let position = game.position();
    if !strategy.plays(position.to_move()) {
        let other_fix =
            if game.moves().len() == 0 { "change `to_move`" } else { "give one move more or less" };
        return Err(wrong_side(strategy, position.to_move(), other_fix).at("/strategy").into());
    }
    let query = MoveQuery {
        strategy,
        position,
        heading: request.heading.or(game.heading()),
        effort: Effort::Time(time),
        rested: None,
    };
    let choice = services.opponent.choose(caller, query).await?;
    Ok(ChosenMove { r#move: Some(choice.cell), proved: choice.proved })
}
