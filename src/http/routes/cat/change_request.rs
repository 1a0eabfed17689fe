//! What the routes that change a session have in common.

use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use uuid::Uuid;

use super::conditions::{IdempotencyKey, IfMatch, Versioned};
use super::session_key::SessionKey;
use crate::games::cat::Side;
use crate::http::extract::SessionId;
use crate::http::operation::Operation;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::DEFAULT_BUDGET;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::{Change, ChangeOptions, ChangeOutcome, Sessions, views};
use crate::wire::cat::{CellInput, SessionView, TurnView};

/// A request to change a session: everything but its query and its body.
pub(crate) struct ChangeRequest {
    state: AppState,
    caller: Caller,
    id: Uuid,
    options: ChangeOptions,
}

impl FromRequestParts<AppState> for ChangeRequest {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self, Problem> {
        let Ok(caller) = Caller::from_request_parts(parts, state).await;
        let SessionId(id) = SessionId::from_request_parts(parts, state).await?;
        let Ok(SessionKey(key)) = SessionKey::from_request_parts(parts, state).await;
        let IdempotencyKey(idempotency_key) = IdempotencyKey::from_request_parts(parts, state).await?;
        let IfMatch(expected) = IfMatch::from_request_parts(parts, state).await?;
        let options = ChangeOptions { key, idempotency_key, expected, search_time: DEFAULT_BUDGET };
        Ok(Self { state: state.clone(), caller, id, options })
    }
}

impl ChangeRequest {
    /// Makes a move, and answers with the turn.
    pub(crate) async fn play(
        mut self,
        side: Side,
        cell: CellInput,
        search_time: Duration,
    ) -> Result<Versioned<TurnView>, Problem> {
        self.options.search_time = search_time;
        let change = Change::Play { side, row: cell.row.0, col: cell.col.0 };
        let outcome = self.make_change(change).await?;
        Ok(Versioned(views::turn(self.id, &outcome, self.sessions().now())))
    }

    /// Makes a change that is not a move, and answers with the session.
    pub(crate) async fn change(self, change: Change) -> Result<Versioned<SessionView>, Problem> {
        let outcome = self.make_change(change).await?;
        Ok(Versioned(views::session(self.id, &outcome.session, self.sessions().now())))
    }

    async fn make_change(&self, change: Change) -> Result<ChangeOutcome, Problem> {
        Ok(self.sessions().change(&self.caller, self.id, change, &self.options).await?)
    }

    fn sessions(&self) -> &Sessions {
        &self.state.services.sessions
    }
}

impl Operation {
    /// Describes a route that takes a [`ChangeRequest`]. Describe its reply first.
    pub(crate) fn changes_session(self) -> Self {
        self.versioned().conditional().idempotent().takes_key().errors(&[ProblemCode::SeatOpen])
    }
}
