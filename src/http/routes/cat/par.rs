//! `POST /cat/par` and `GET /cat/sessions/{id}/par`: the fewest walls that beat one given cat.

use axum::extract::State;
use serde::Deserialize;
use serde_json::json;
use utoipa::IntoParams;

use super::questions::TAG;
use super::{examples, sessions};
use crate::games::budget::Budget;
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::Strategy;
use crate::http::api::Api;
use crate::http::budget::{BudgetParam, Millis};
use crate::http::extract::{GameJson, Query, SessionId};
use crate::http::operation::Operation;
use crate::http::problem::{Problem, ProblemCode};
use crate::http::reply::Json;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::{find_par, par_against, setup};
use crate::service::sessions::Session;
use crate::wire::cat::answers::{OfSession, Par};
use crate::wire::cat::{GameBody, diagram};
use crate::wire::names::named_enum;

const SUMMARY: &str = "Find the fewest walls that win";
const REPLY: &str = "The bounds, and the shortest win found.";

named_enum! {
    pub enum Moment {
        Now = "now",
        Start = "start",
    }
}

#[derive(Deserialize, IntoParams)]
struct SessionParams {
    /// `start` asks about the board as it was dealt. The default is `now`.
    #[param(inline)]
    from: Option<Moment>,
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

/// The example session, and its par.
fn example() -> (Session, Par) {
    let session = examples::turn().session;
    let par = par_against(&mut Solver::new(Budget::unlimited()), session.game(), Strategy::ShortestPath);
    (session, par)
}

pub fn register_body(api: &mut Api) {
    let description = "Par against `opponent`, which is `shortest_path` unless another cat is named. It may be far \
                       below what is safe against every cat. If the cat is to move, it moves first.";
    let (session, answer) = example();
    let operation = Operation::new(TAG, "position_par", SUMMARY, description)
        .searches()
        .body::<GameBody>(&json!({"board": diagram::draw(&session.game().position())}).to_string())
        .reply::<Par>(REPLY, answer)
        .errors(&[ProblemCode::OffBoard]);
    api.post("/cat/par", of_body, operation);
}

pub fn register_session(api: &mut Api) {
    let description = "Par against the session's cat, or against `shortest_path` if the server plays no cat.";
    let (session, answer) = example();
    let operation = sessions::help_operation("session_par", SUMMARY, description)
        .query::<SessionParams>()
        .searches()
        .reply::<OfSession<Par>>(REPLY, OfSession { answer, version: session.version() });
    api.get("/cat/sessions/{id}/par", of_session, operation);
}

async fn of_body(
    State(state): State<AppState>,
    caller: Caller,
    Query(budget): Query<BudgetParam>,
    GameJson(body): GameJson<GameBody>,
) -> Result<Json<Par>, Problem> {
    Ok(Json(
        find_par(&state.services, &caller, setup::game(&body)?, setup::options(&body)?, budget.time())
            .await?,
    ))
}

async fn of_session(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    Query(SessionParams { from, budget_ms }): Query<SessionParams>,
) -> Result<Json<OfSession<Par>>, Problem> {
    let session = state.services.sessions.get_for_help(&caller, id).await?;
    let mut game = session.game().clone();
    if from == Some(Moment::Start) {
        game.truncate(0);
    }
    let answer =
        find_par(&state.services, &caller, game, session.options, BudgetParam { budget_ms }.time()).await?;
    Ok(Json(OfSession { answer, version: session.version() }))
}
