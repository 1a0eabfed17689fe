//! `POST /cat/move`: what a strategy would play.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::game_body::game_body;
use super::setup::wrong_side;
use crate::cat::strategy::Strategy;
use crate::cat::{Cell, Direction, Side, Status};
use crate::http::Shared;
use crate::http::api::Api;
use crate::http::extract::{Nothing, Query, SmallJson};
use crate::http::operation::Operation;
use crate::http::problem::{Code, Problem};
use crate::http::reply::Json;
use crate::input::InputError;

pub const TAG: &str = "Cat positions";

game_body! {
    /// A position or a record, and a strategy. Without `moves`, `to_move` defaults to the strategy's side.
    struct MoveRequest {
        strategy: Strategy,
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
    let operation =
        Operation::new(TAG, "choose_move", "Ask a strategy for its move", "The move for the side to move.")
            .body::<MoveRequest>(r#"{"strategy":"shortest_path","walls":[{"row":5,"col":4}]}"#)
            .reply::<ChosenMove>("The move.", example)
            .errors(&[Code::OffBoard]);
    api.post("/cat/move", choose, operation);
}

async fn choose(
    State(services): State<Shared>,
    _: Query<Nothing>,
    SmallJson(mut request): SmallJson<MoveRequest>,
) -> Result<Json<ChosenMove>, Problem> {
    let (mut body, strategy) = (request.split(), request.strategy);
    if request.heading.is_some() && strategy != Strategy::WallFollower {
        let detail = "Only `wall_follower` has a heading. Remove `heading`, or change `strategy`.";
        return Err(InputError::invalid(detail).at("/heading").into());
    }
    if body.moves.as_ref().is_none_or(Vec::is_empty) && !strategy.plays(Side::Catcher) {
        body.to_move.get_or_insert(Side::Cat);
    }
    let game = body.game()?;
    if game.status() != Status::Playing {
        return Ok(Json(ChosenMove { r#move: None, proved: true }));
    }
    let position = game.position();
    if !strategy.plays(position.to_move()) {
        return Err(wrong_side(strategy, position.to_move(), "to_move").at("/strategy").into());
    }
    let cell = services.replier.reply(strategy, position, request.heading.or(game.heading())).await?;
    Ok(Json(ChosenMove { r#move: Some(cell), proved: false }))
}
