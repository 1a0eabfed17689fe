//! `POST /cat/sessions/{id}/join`: taking the open seat of a game with an invitation.

use axum::extract::State;

use super::conditions::{IfMatch, Versioned};
use super::examples;
use super::session_key::SessionKey;
use super::sessions::operation;
use crate::http::api::Api;
use crate::http::extract::{NoFields, Query, SessionId, SmallJson};
use crate::http::operation::Operation;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::{Key, views};
use crate::wire::cat::{JoinRequest, JoinedView};

pub(crate) fn register(api: &mut Api) {
    api.post("/cat/sessions/{id}/join", join, describe_join());
}

fn describe_join() -> Operation {
    let description = "Takes the open seat of a session that was created with `invite`. Send the `invitation` in place \
                       of a key. Only the first join succeeds, but it can be repeated if it chose its own `key`. The \
                       header `Idempotency-Key` is ignored.";
    operation("join_session", "Accept an invitation", description)
        .optional_body::<JoinRequest>(examples::JOIN_BODY)
        .reply::<JoinedView>("The seat with its key, and the session.", examples::joined())
        .versioned()
        .conditional()
        .takes_key()
        .errors(&[ProblemCode::SeatTaken])
}

async fn join(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    SessionKey(invitation): SessionKey,
    IfMatch(expected): IfMatch,
    _: Query<NoFields>,
    SmallJson(request): SmallJson<JoinRequest>,
) -> Result<Versioned<JoinedView>, Problem> {
    let key = match request.key {
        Some(chosen) => Key::chosen(chosen).map_err(|error| error.at("/key"))?,
        None => Key::random(),
    };
    let (seat, session) = state.services.sessions.join(&caller, id, invitation, key, &expected).await?;
    let view = views::session(id, &session, state.services.sessions.now());
    Ok(Versioned(JoinedView { seat, session: view }))
}
