//! `GET` and `DELETE /cat/sessions/{id}`, and what the descriptions of all routes under that path have in common.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;

use super::conditions::{IfMatch, IfNoneMatch};
use super::examples;
use super::session_key::SessionKey;
use crate::http::api::Api;
use crate::http::extract::{NoFields, Query, SessionId};
use crate::http::operation::Operation;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::views;
use crate::wire::cat::SessionView;

/// The group that the spec lists these routes in.
pub(crate) const TAG: &str = "Cat sessions";

/// Starts the description of any route under a session's path.
pub(crate) fn operation(id: &str, summary: &str, description: &str) -> Operation {
    Operation::new(TAG, id, summary, description)
        .uuid_in_path("The session's `id`.")
        .errors(&[ProblemCode::SessionNotFound, ProblemCode::StoreUnavailable])
}

/// As [`operation`], for a route that gives the player help from the solver. A ranked game in play refuses such help.
pub(crate) fn help_operation(id: &str, summary: &str, description: &str) -> Operation {
    operation(id, summary, description).errors(&[ProblemCode::RankedGame])
}

pub(crate) fn register(api: &mut Api) {
    api.get("/cat/sessions/{id}", read_session, describe_read_session());
    api.delete("/cat/sessions/{id}", delete_session, describe_delete_session());
}

fn describe_read_session() -> Operation {
    operation("get_session", "Get a game", "Reading a session does not push back its expiry.")
        .reply::<SessionView>("The session.", examples::view(&examples::turn().session))
        .versioned()
        .cacheable()
}

async fn read_session(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    if_none_match: IfNoneMatch,
    _: Query<NoFields>,
) -> Result<Response, Problem> {
    let session = state.services.sessions.get(&caller, id).await?;
    Ok(if_none_match.respond(&session, || views::session(id, &session, state.services.sessions.now())))
}

fn describe_delete_session() -> Operation {
    let description = "Deletes the session. It cannot be brought back. A keyed session needs the owner's key. If it \
                       has no owner, either side's key will do until somebody has moved or resigned.";
    operation("delete_session", "Delete a game", description).conditional().takes_key()
}

async fn delete_session(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    SessionKey(key): SessionKey,
    IfMatch(expected): IfMatch,
    _: Query<NoFields>,
) -> Result<StatusCode, Problem> {
    state.services.sessions.delete(&caller, id, key, &expected).await?;
    Ok(StatusCode::NO_CONTENT)
}
