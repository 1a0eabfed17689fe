//! `POST /cat/move`: what a strategy would play.

use axum::extract::State;

use super::asking::{TAG, answer_body};
use crate::games::cat::Cell;
use crate::http::api::Api;
use crate::http::budget::BudgetParam;
use crate::http::extract::{GameJson, Query};
use crate::http::operation::Operation;
use crate::http::reply::Encoded;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::questions::MOVE;
use crate::service::problem::{Problem, ProblemCode};
use crate::wire::cat::MoveRequest;
use crate::wire::cat::answers::ChosenMove;

pub(crate) fn register(api: &mut Api) {
    api.post("/cat/move", choose_move, describe_choose_move());
}

fn describe_choose_move() -> Operation {
    Operation::new(
        TAG,
        "choose_move",
        "Ask a strategy for its move",
        "The move for the side whose turn it is.",
    )
    .takes_budget()
    .body::<MoveRequest>(r#"{"strategy":"shortest_path","walls":[{"row":5,"col":4}]}"#)
    .reply::<ChosenMove>("The move.", ChosenMove { r#move: Some(Cell::new(4, 6)), proved: false })
    .errors(&[ProblemCode::OffBoard])
}

async fn choose_move(
    State(state): State<AppState>,
    caller: Caller,
    Query(budget): Query<BudgetParam>,
    GameJson(request): GameJson<MoveRequest>,
) -> Result<Encoded, Problem> {
    answer_body(&MOVE, &state, &caller, request, budget.time()).await
}
