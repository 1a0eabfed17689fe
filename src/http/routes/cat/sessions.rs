//! The routes under `/cat/sessions/{id}` that read and change a game.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;

use super::conditions::{IdempotencyKey, IfMatch, IfNoneMatch, Versioned};
use super::examples;
use super::session_key::SessionKey;
use crate::games::cat::Side;
use crate::http::api::Api;
use crate::http::budget::BudgetParam;
use crate::http::extract::{NoFields, Query, SessionId, SmallJson};
use crate::http::operation::Operation;
use crate::http::problem::{Problem, ProblemCode};
use crate::http::reply::Json;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::DEFAULT_BUDGET;
use crate::service::sessions::{Change, ChangeOptions, ChangeOutcome, views};
use crate::wire::cat::{CellInput, Record, SessionView, TurnView};

pub const TAG: &str = "Cat sessions";

type ChangeHeaders = (SessionKey, IdempotencyKey, IfMatch);

/// The start of the description of any route under a session.
pub fn operation(id: &str, summary: &str, description: &str) -> Operation {
    Operation::new(TAG, id, summary, description)
        .uuid_in_path("The session's `id`.")
        .errors(&[ProblemCode::SessionNotFound, ProblemCode::StoreUnavailable])
}

/// As [`operation`], for a route that asks the solver about a session.
pub fn help_operation(id: &str, summary: &str, description: &str) -> Operation {
    operation(id, summary, description).errors(&[ProblemCode::RankedGame])
}

pub fn register(api: &mut Api) {
    let turn = examples::turn();
    let move_operation = |id: &str, summary: &str, description: &str, example: &str, turn: &ChangeOutcome| {
        operation(id, summary, description)
            .searches()
            .body::<CellInput>(example)
            .reply::<TurnView>("Both moves, and the session after them.", views::turn(examples::ID, turn))
            .versioned()
            .conditional()
            .idempotent()
            .takes_key()
            .errors(&[
                ProblemCode::GameOver,
                ProblemCode::NotYourTurn,
                ProblemCode::OffBoard,
                ProblemCode::CellOccupied,
            ])
    };
    let rewind_operation = |id: &str, summary: &str, description: &str| {
        operation(id, summary, description)
            .reply::<SessionView>("The session.", examples::view(&examples::undone()))
            .versioned()
            .conditional()
            .idempotent()
            .takes_key()
            .errors(&[
                ProblemCode::RankedGame,
                ProblemCode::MalformedJson,
                ProblemCode::BodyTooLarge,
                ProblemCode::UnsupportedEncoding,
            ])
    };
    api.get(
        "/cat/sessions/{id}",
        get,
        operation("get_session", "Get a game", "Reading a session does not push back its expiry.")
            .reply::<SessionView>("The session.", examples::view(&turn.session))
            .versioned()
            .cacheable(),
    );
    api.delete(
        "/cat/sessions/{id}",
        delete,
        operation("delete_session", "Delete a game", "Forgets it for good.").conditional().takes_key(),
    );
    api.post(
        "/cat/sessions/{id}/walls",
        async |state, caller, id, headers, query, cell| {
            play(Side::Catcher, state, caller, id, headers, query, cell).await
        },
        move_operation(
            "place_wall",
            "Place a wall",
            "Walls an open cell, and plays the cat's reply.",
            examples::WALL,
            &turn,
        ),
    );
    api.post(
        "/cat/sessions/{id}/steps",
        async |state, caller, id, headers, query, cell| play(Side::Cat, state, caller, id, headers, query, cell).await,
        move_operation(
            "step_cat",
            "Move the cat",
            "Steps to an open neighbour, and plays the catcher's reply. The example is on the board of `POST /cat/sessions`, \
             with `play_as` and `to_move` set to `cat`.",
            examples::STEP, &examples::cat_turn(),
        )
        .errors(&[ProblemCode::NotAdjacent]),
    );
    api.post(
        "/cat/sessions/{id}/undo",
        async |state, caller, id, headers, query, body| rewind(Change::Undo, state, caller, id, headers, query, body).await,
        rewind_operation(
            "undo",
            "Take back a move",
            "Takes back the client's last move and the reply to it, replayed moves included, also after the end. \
             With `play_as` set to `both`, it takes back one move.",
        )
        .errors(&[ProblemCode::NothingToUndo]),
    );
    api.post(
        "/cat/sessions/{id}/restart",
        async |state, caller, id, headers, query, body| rewind(Change::Restart, state, caller, id, headers, query, body).await,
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
            .reply::<Record>("The record.", views::record(&turn.session)),
    );
}

async fn get(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    known: IfNoneMatch,
    _: Query<NoFields>,
) -> Result<Response, Problem> {
    let session = state.services.sessions.get(&caller, id).await?;
    Ok(known.or(session.tag(), || views::session(id, &session)))
}

async fn delete(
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

async fn play(
    side: Side,
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    (SessionKey(key), IdempotencyKey(idempotency_key), IfMatch(expected)): ChangeHeaders,
    Query(budget): Query<BudgetParam>,
    SmallJson(cell): SmallJson<CellInput>,
) -> Result<Versioned<TurnView>, Problem> {
    let change = Change::Play { side, row: cell.row.0, col: cell.col.0 };
    let changed = state
        .services
        .sessions
        .change(
            &caller,
            id,
            change,
            &ChangeOptions { key, idempotency_key, expected, search_time: budget.time() },
        )
        .await?;
    Ok(Versioned(changed.session.tag(), views::turn(id, &changed)))
}

async fn rewind(
    change: Change,
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    (SessionKey(key), IdempotencyKey(idempotency_key), IfMatch(expected)): ChangeHeaders,
    _: Query<NoFields>,
    _: SmallJson<NoFields>,
) -> Result<Versioned<SessionView>, Problem> {
    let session = state
        .services
        .sessions
        .change(
            &caller,
            id,
            change,
            &ChangeOptions { key, idempotency_key, expected, search_time: DEFAULT_BUDGET },
        )
        .await?
        .session;
    Ok(Versioned(session.tag(), views::session(id, &session)))
}

async fn record(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    _: Query<NoFields>,
) -> Result<Json<Record>, Problem> {
    Ok(Json(views::record(&state.services.sessions.get(&caller, id).await?)))
}
