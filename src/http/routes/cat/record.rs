//! `GET /cat/sessions/{id}/record`: a session's game in a form that can be saved and posted back.

use axum::extract::State;

use super::examples;
use super::sessions::operation;
use crate::http::api::Api;
use crate::http::extract::{NoFields, Query, SessionId};
use crate::http::operation::Operation;
use crate::http::reply::Json;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::problem::Problem;
use crate::service::sessions::views;
use crate::wire::cat::Record;

pub(crate) fn register(api: &mut Api) {
    api.get("/cat/sessions/{id}/record", read_record, describe_read_record());
}

fn describe_read_record() -> Operation {
    operation("get_record", "Save a game", "Post the record to `/cat/sessions` to rebuild the game.")
        .reply::<Record>("The record.", views::record(&examples::turn().session))
}

async fn read_record(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    _: Query<NoFields>,
) -> Result<Json<Record>, Problem> {
    let session = state.services.sessions.get(&caller, id).await?;
    Ok(Json(views::record(&session)))
}
