//! `POST /cat/sessions`: a new game, on given walls or dealt ones.

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;

use super::conditions::Versioned;
use super::examples;
use super::sessions::TAG;
use crate::http::api::Api;
use crate::http::extract::{GameJson, NoFields, PathPrefix, Query};
use crate::http::operation::Operation;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::create_session;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::{Created, views};
use crate::wire::cat::{NewSession, SessionView};

pub(crate) fn register(api: &mut Api) {
    api.post("/cat/sessions", create, describe_create());
}

fn describe_create() -> Operation {
    let description = "An empty body gives an 11×11 board with 8 random walls, and you play the catcher. A seed deals \
                       the same board in every release, given the same size, `cat`, `to_move` and `wall_count`. A \
                       start in which the game is already over is refused.";
    Operation::new(TAG, "create_session", "Start a game", description)
        .body::<NewSession>(examples::NEW_SESSION_BODY)
        .reply::<SessionView>("The new session.", examples::view(&examples::new_session()))
        .created()
        .versioned()
        .errors(&[
            ProblemCode::OffBoard,
            ProblemCode::NoSuchDeal,
            ProblemCode::Busy,
            ProblemCode::TooManySessions,
            ProblemCode::StoreUnavailable,
        ])
}

async fn create(
    State(state): State<AppState>,
    caller: Caller,
    PathPrefix(prefix): PathPrefix,
    _: Query<NoFields>,
    GameJson(request): GameJson<NewSession>,
) -> Result<impl IntoResponse, Problem> {
    let Created { id, session, secrets } = create_session(&state.services, &caller, request).await?;
    let location = [(LOCATION, format!("{prefix}/cat/sessions/{id}"))];
    let now = state.services.sessions.now();
    let view = SessionView {
        keys: secrets.keys,
        seat: secrets.seat,
        invitation: secrets.invitation,
        ..views::session(id, &session, now)
    };
    Ok((StatusCode::CREATED, location, Versioned(view)))
}
