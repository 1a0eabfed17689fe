//! `POST /cat/move`: what a strategy would play.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::POSITIONS_TAG;
use super::game_body::game_body;
use super::setup::wrong_side;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Direction, Side, Status};
use crate::http::Shared;
use crate::http::api::Api;
use crate::http::budget::BudgetParam;
use crate::http::extract::{Query, SmallJson};
use crate::http::operation::Operation;
use crate::http::problem::{Code, Problem};
use crate::http::reply::Json;
use crate::service::sessions::Question;
use crate::wire::input::InputError;

game_body! {
    /// A position or a record, and a strategy. `to_move` defaults to the side of the first of `moves`, and without
    /// any to the strategy's side.
    struct MoveRequest {
        /// The default is `perfect`.
        strategy: Option<Strategy>,
        /// For `wall_follower`: the direction of its last step. The default is the last one in `moves`, or `se`.
        heading: Option<Direction>,
    }
}

#[derive(Serialize, ToSchema)]
struct ChosenMove {
    /// `null` if the game is over.
    #[schema(required)]
    r#move: Option<Cell>,
    /// The move rests on a finished search, which a heuristic's never does.
    proved: bool,
}

pub fn register(api: &mut Api) {
    let example = ChosenMove { r#move: Some(Cell::new(4, 5)), proved: false };
    let operation = Operation::new(
        POSITIONS_TAG,
        "choose_move",
        "Ask a strategy for its move",
        "The move for the side to move.",
    )
    .searches()
    .body::<MoveRequest>(r#"{"strategy":"shortest_path","walls":[{"row":5,"col":4}]}"#)
    .reply::<ChosenMove>("The move.", example)
    .errors(&[Code::OffBoard]);
    api.post("/cat/move", choose, operation);
}

async fn choose(
    State(services): State<Shared>,
    Query(budget): Query<BudgetParam>,
    SmallJson(mut request): SmallJson<MoveRequest>,
) -> Result<Json<ChosenMove>, Problem> {
    let (mut body, strategy) = (request.split(), request.strategy.unwrap_or(Strategy::Perfect));
    if request.heading.is_some() && strategy != Strategy::WallFollower {
        let detail = "Only `wall_follower` has a heading. Remove `heading`, or change `strategy`.";
        return Err(InputError::invalid(detail).at("/heading").into());
    }
    let own_side = if strategy.plays(Side::Catcher) { Side::Catcher } else { Side::Cat };
    let first_move = body.moves.iter().flatten().next();
    body.to_move.get_or_insert(first_move.map_or(own_side, |first| first.side.unwrap_or(Side::Catcher)));
    let game = body.game()?;
    if game.status() != Status::Playing {
        return Ok(Json(ChosenMove { r#move: None, proved: true }));
    }
    let position = game.position();
    if !strategy.plays(position.to_move()) {
        let other_fix =
            if game.moves().len() == 0 { "change `to_move`" } else { "give one move more or less" };
        return Err(wrong_side(strategy, position.to_move(), other_fix).at("/strategy").into());
    }
    let question = Question {
        strategy,
        position,
        heading: request.heading.or(game.heading()),
        time: Some(budget.time()),
    };
    let choice = services.replier.reply(question).await?;
    Ok(Json(ChosenMove { r#move: Some(choice.cell), proved: choice.proved }))
}
