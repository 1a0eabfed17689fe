//! The routes under `/cat/sessions/{id}` that read and change a game.

use axum::extract::State;
use axum::http::StatusCode;

use super::conditions::{IdempotencyKey, IfMatch, Versioned};
use super::examples;
use super::game_body::CellInput;
use super::views::{Record, SessionView, Turn};
use crate::games::cat::Side;
use crate::http::Shared;
use crate::http::api::Api;
use crate::http::budget::{BudgetParam, DEFAULT_TIME};
use crate::http::extract::{Nothing, Query, SessionId, SmallJson};
use crate::http::operation::Operation;
use crate::http::problem::{Code, Problem};
use crate::http::reply::Json;
use crate::service::sessions::{Change, Terms};

pub const TAG: &str = "Cat sessions";

/// The start of the description of any route under a session.
pub fn operation(id: &str, summary: &str, description: &str) -> Operation {
    Operation::new(TAG, id, summary, description)
        .path("id", "The session's `id`.")
        .errors(&[Code::SessionNotFound, Code::StoreUnavailable])
}

pub fn register(api: &mut Api) {
    let turn = examples::turn();
    let move_operation = |id: &str, summary: &str, description: &str, example: &str| {
        operation(id, summary, description)
            .searches()
            .body::<CellInput>(example)
            .reply::<Turn>("Both moves, and the session after them.", Turn::new(examples::ID, &turn))
            .versioned()
            .conditional()
            .idempotent()
            .errors(&[Code::GameOver, Code::NotYourTurn, Code::OffBoard, Code::CellOccupied])
    };
    let rewind_operation = |id: &str, summary: &str, description: &str| {
        operation(id, summary, description)
            .reply::<SessionView>("The session.", examples::view(&examples::new_session()))
            .versioned()
            .conditional()
            .idempotent()
            .errors(&[Code::MalformedJson, Code::BodyTooLarge])
    };
    api.get(
        "/cat/sessions/{id}",
        get,
        operation("get_session", "Get a game", "Reading a session does not push back its expiry.")
            .reply::<SessionView>("The session.", examples::view(&turn.session))
            .versioned(),
    );
    api.delete(
        "/cat/sessions/{id}",
        delete,
        operation("delete_session", "Delete a game", "Forgets it for good.").conditional(),
    );
    api.post(
        "/cat/sessions/{id}/walls",
        async |services, id, headers, query, cell| {
            play(Side::Catcher, services, id, headers, query, cell).await
        },
        move_operation(
            "place_wall",
            "Place a wall",
            "Walls an open cell, and plays the cat's reply.",
            examples::WALL,
        ),
    );
    api.post(
        "/cat/sessions/{id}/steps",
        async |services, id, headers, query, cell| play(Side::Cat, services, id, headers, query, cell).await,
        move_operation(
            "step_cat",
            "Move the cat",
            "Steps to an open neighbour, and plays the catcher's reply.",
            r#"{"row":1,"col":2}"#,
        )
        .errors(&[Code::NotAdjacent]),
    );
    api.post(
        "/cat/sessions/{id}/undo",
        async |services, id, headers, query, body| rewind(Change::Undo, services, id, headers, query, body).await,
        rewind_operation(
            "undo",
            "Take back a move",
            "Takes back the client's last move and the reply to it, replayed moves included, also after the end. \
             With `play_as` set to `both`, it takes back one move.",
        )
        .errors(&[Code::NothingToUndo]),
    );
    api.post(
        "/cat/sessions/{id}/restart",
        async |services, id, headers, query, body| rewind(Change::Restart, services, id, headers, query, body).await,
        rewind_operation(
            "restart",
            "Start the board again",
            "Undoes until nothing is left to undo. If nothing is, the session stays as it was, version and all.",
        ),
    );
    api.get(
        "/cat/sessions/{id}/record",
        record,
        operation("get_record", "Save a game", "Post the record to `/cat/sessions` to rebuild the game.")
            .reply::<Record>("The record.", Record::new(&turn.session)),
    );
}

async fn get(
    State(services): State<Shared>,
    SessionId(id): SessionId,
    _: Query<Nothing>,
) -> Result<Versioned<SessionView>, Problem> {
    let session = services.sessions.get(id).await?;
    Ok(Versioned(session.version, SessionView::new(id, &session)))
}

async fn delete(
    State(services): State<Shared>,
    SessionId(id): SessionId,
    IfMatch(expected): IfMatch,
    _: Query<Nothing>,
) -> Result<StatusCode, Problem> {
    services.sessions.delete(id, &expected).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn play(
    side: Side,
    State(services): State<Shared>,
    SessionId(id): SessionId,
    (IdempotencyKey(key), IfMatch(expected)): (IdempotencyKey, IfMatch),
    Query(budget): Query<BudgetParam>,
    SmallJson(cell): SmallJson<CellInput>,
) -> Result<Versioned<Turn>, Problem> {
    let change = Change::Play { side, row: cell.row.0, col: cell.col.0 };
    let changed = services.sessions.change(id, change, &Terms { key, expected, time: budget.time() }).await?;
    Ok(Versioned(changed.session.version, Turn::new(id, &changed)))
}

async fn rewind(
    change: Change,
    State(services): State<Shared>,
    SessionId(id): SessionId,
    (IdempotencyKey(key), IfMatch(expected)): (IdempotencyKey, IfMatch),
    _: Query<Nothing>,
    _: SmallJson<Nothing>,
) -> Result<Versioned<SessionView>, Problem> {
    let session =
        services.sessions.change(id, change, &Terms { key, expected, time: DEFAULT_TIME }).await?.session;
    Ok(Versioned(session.version, SessionView::new(id, &session)))
}

async fn record(
    State(services): State<Shared>,
    SessionId(id): SessionId,
    _: Query<Nothing>,
) -> Result<Json<Record>, Problem> {
    Ok(Json(Record::new(&services.sessions.get(id).await?)))
}
