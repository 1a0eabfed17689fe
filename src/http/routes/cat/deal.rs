//! `POST /cat/deal`: a board or a puzzle, without a session.

use axum::extract::State;

use super::asking::TAG;
use super::examples;
use crate::http::api::Api;
use crate::http::extract::{GameJson, NoFields, Query};
use crate::http::operation::Operation;
use crate::http::reply::Json;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::deal_record;
use crate::service::problem::{Problem, ProblemCode};
use crate::wire::cat::{NewSession, Record};

pub(crate) fn register(api: &mut Api) {
    api.post("/cat/deal", deal, describe_deal());
}

fn describe_deal() -> Operation {
    let description = "Takes the body of a new session, and answers the record of its start, before any move of the \
                       server. Post the record to `/cat/sessions` to play it, or to `/cat/analysis` to solve it. \
                       Nothing is stored, so `moves`, `ending`, `keys`, `ranked`, `clock` and `invite` are refused.";
    Operation::new(TAG, "deal", "Deal a board or a puzzle", description)
        .body::<NewSession>(examples::PUZZLE_BODY)
        .reply::<Record>("The record of the start.", examples::puzzle())
        .errors(&[ProblemCode::OffBoard, ProblemCode::NoSuchDeal, ProblemCode::Busy])
}

async fn deal(
    State(state): State<AppState>,
    caller: Caller,
    _: Query<NoFields>,
    GameJson(request): GameJson<NewSession>,
) -> Result<Json<Record>, Problem> {
    Ok(Json(deal_record(&state.services, &caller, request).await?))
}
