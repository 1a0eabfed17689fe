//! `POST /cat/move`: what a strategy would play.

use axum::extract::State;

use super::questions::TAG;
use crate::games::cat::Cell;
use crate::http::api::Api;
use crate::http::budget::BudgetParam;
use crate::http::extract::{GameJson, Query};
use crate::http::operation::Operation;
use crate::http::problem::{Problem, ProblemCode};
use crate::http::reply::Json;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::choose_move;
use crate::wire::cat::MoveRequest;
use crate::wire::cat::answers::ChosenMove;

pub fn register(api: &mut Api) {
    let example = ChosenMove { r#move: Some(Cell::new(4, 6)), proved: false };
    let operation =
        Operation::new(TAG, "choose_move", "Ask a strategy for its move", "The move for the side to move.")
            .searches()
            .body::<MoveRequest>(r#"{"strategy":"shortest_path","walls":[{"row":5,"col":4}]}"#)
            .reply::<ChosenMove>("The move.", example)
            .errors(&[ProblemCode::OffBoard]);
    api.post("/cat/move", choose, operation);
}

async fn choose(
    State(state): State<AppState>,
    caller: Caller,
    Query(budget): Query<BudgetParam>,
    GameJson(request): GameJson<MoveRequest>,
) -> Result<Json<ChosenMove>, Problem> {
    Ok(Json(choose_move(&state.services, &caller, request, budget.time()).await?))
}
