//! `POST /cat/sessions/{id}/resign`: giving up a game.

use super::change_request::ChangeRequest;
use super::conditions::Versioned;
use super::examples;
use super::sessions::operation;
use crate::http::api::Api;
use crate::http::extract::{NoFields, Query, SmallJson};
use crate::http::operation::Operation;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::Change;
use crate::wire::cat::{Resignation, SessionView};

pub(crate) fn register(api: &mut Api) {
    api.post("/cat/sessions/{id}/resign", resign, describe_resign());
}

fn describe_resign() -> Operation {
    let description = "Ends the game, with the other side as the `winner`. A side may resign out of turn. A \
                       resignation is final: it cannot be undone, and the game cannot be restarted.";
    operation("resign", "Resign", description)
        .optional_body::<Resignation>(r#"{"side":"catcher"}"#)
        .reply::<SessionView>("The session.", examples::view(&examples::resigned()))
        .changes_session()
        .errors(&[ProblemCode::GameOver])
}

async fn resign(
    request: ChangeRequest,
    _: Query<NoFields>,
    SmallJson(Resignation { side }): SmallJson<Resignation>,
) -> Result<Versioned<SessionView>, Problem> {
    request.change(Change::Resign { side }).await
}
