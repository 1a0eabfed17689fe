//! `POST /cat/par` and `GET /cat/sessions/{id}/par`: the fewest walls that beat one given cat.

use axum::extract::State;
use serde::Deserialize;
use utoipa::IntoParams;

use super::asking::QuestionRoute;
use crate::http::api::Api;
use crate::http::budget::{Millis, budget_or_default};
use crate::http::extract::{Query, SessionId};
use crate::http::operation::Operation;
use crate::http::reply::Encoded;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::ParInput;
use crate::service::cat::questions::PAR;
use crate::service::problem::Problem;
use crate::wire::cat::answers::Par;
use crate::wire::names::named_enum;

const BODY_ROUTE: QuestionRoute<ParInput, Par> = QuestionRoute {
    question: &PAR,
    summary: "Find the fewest walls that win",
    description: "Par is the fewest walls that beat one given cat. The cat's strategy is `opponent` if the server \
                  plays the cat, and otherwise `shortest_path`. A win against every possible cat may need far more \
                  walls. If the cat is to move, it moves first. `max_walls` is ignored.",
};

pub(crate) fn register_for_body(api: &mut Api) {
    BODY_ROUTE.register_for_body(api);
}

pub(crate) fn register_for_session(api: &mut Api) {
    api.get("/cat/sessions/{id}/par", session_par, describe_session_par());
}

named_enum! {
    pub(crate) enum Moment {
        Now = "now",
        Start = "start",
    }
}

#[derive(Deserialize, IntoParams)]
struct ParParams {
    /// `start` asks about the board as it was dealt. The default is `now`.
    #[param(inline)]
    from: Option<Moment>,
    // `takes_budget` describes this parameter in the spec.
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

fn describe_session_par() -> Operation {
    let description = "The fewest walls that beat the session's cat. If the server does not play the cat, they are \
                       counted against the strategy `shortest_path`.";
    let route = QuestionRoute { description, ..BODY_ROUTE };
    route.describe_for_session().query::<ParParams>().takes_budget()
}

async fn session_par(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    Query(params): Query<ParParams>,
) -> Result<Encoded, Problem> {
    let services = &state.services;
    let session = services.sessions.get_for_help(&caller, id).await?;
    let mut input = ParInput::from(&session);
    if params.from == Some(Moment::Start) {
        // Drop all moves, which leaves the starting board.
        input.game.truncate(0);
    }

    let time = budget_or_default(params.budget_ms);
    let json = PAR.ask_for_json(&services.scheduler, &caller, input, time, Some(session.version())).await?;
    Ok(Encoded(json.into()))
}
