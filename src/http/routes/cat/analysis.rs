//! `POST /cat/analysis` and `GET /cat/sessions/{id}/analysis`: what can be proved about a position.

use axum::extract::State;
use serde::Deserialize;
use utoipa::IntoParams;

use super::asking::QuestionRoute;
use crate::games::cat::Game;
use crate::http::api::Api;
use crate::http::budget::{Millis, budget_or_default};
use crate::http::extract::{GameJson, Query, SessionId};
use crate::http::reply::Encoded;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::questions::ANALYSIS;
use crate::service::cat::{AnalysisInput, setup};
use crate::service::problem::Problem;
use crate::wire::cat::GameBody;
use crate::wire::cat::analysis::{Analysis, AnalysisField, AnalysisFields};

const ROUTE: QuestionRoute<AnalysisInput, Analysis> = QuestionRoute {
    question: &ANALYSIS,
    summary: "Analyse the position",
    description: "The verdict, every winning move, how close the game is, and how it goes with best play.",
};

pub(crate) fn register_for_body(api: &mut Api) {
    api.post("/cat/analysis", body_analysis, ROUTE.describe_for_body().query::<AnalysisParams>());
}

pub(crate) fn register_for_session(api: &mut Api) {
    let operation = ROUTE.describe_for_session().takes_budget().query::<AnalysisParams>();
    api.get("/cat/sessions/{id}/analysis", session_analysis, operation);
}

#[derive(Deserialize, IntoParams)]
struct AnalysisParams {
    /// The server works out and answers only these fields and `proved`. `winning_moves` brings `unknown_moves` with
    /// it. The default is every field but `position`.
    #[param(inline, value_type = Option<Vec<AnalysisField>>, style = Form, explode = false, min_items = 1)]
    fields: Option<AnalysisFields>,
    // `takes_budget` describes this parameter in the spec.
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

async fn body_analysis(
    State(state): State<AppState>,
    caller: Caller,
    Query(params): Query<AnalysisParams>,
    GameJson(body): GameJson<GameBody>,
) -> Result<Encoded, Problem> {
    let session_version = None;
    analyse(&state, &caller, setup::game(&body)?, params, session_version).await
}

async fn session_analysis(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    Query(params): Query<AnalysisParams>,
) -> Result<Encoded, Problem> {
    let session = state.services.sessions.get_for_help(&caller, id).await?;
    analyse(&state, &caller, session.game().clone(), params, Some(session.version())).await
}

async fn analyse(
    state: &AppState,
    caller: &Caller,
    game: Game,
    params: AnalysisParams,
    session_version: Option<u64>,
) -> Result<Encoded, Problem> {
    let input = AnalysisInput { game, fields: params.fields.unwrap_or_default() };
    let time = budget_or_default(params.budget_ms);
    let json = ANALYSIS.ask_for_json(&state.services.scheduler, caller, input, time, session_version).await?;
    Ok(Encoded(json.into()))
}
