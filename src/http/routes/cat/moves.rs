//! The routes that make a move in a session, or take moves back.

use super::change_request::ChangeRequest;
use super::conditions::Versioned;
use super::examples;
use super::sessions::operation;
use crate::games::cat::Side;
use crate::http::api::Api;
use crate::http::budget::BudgetParam;
use crate::http::extract::{NoFields, Query, SmallJson};
use crate::http::operation::Operation;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::{Change, ChangeOutcome};
use crate::wire::cat::{CellInput, SessionView, TurnView};

pub(crate) fn register(api: &mut Api) {
    api.post("/cat/sessions/{id}/walls", place_wall, describe_place_wall());
    api.post("/cat/sessions/{id}/steps", step_cat, describe_step_cat());
    api.post("/cat/sessions/{id}/undo", undo, describe_undo());
    api.post("/cat/sessions/{id}/restart", restart, describe_restart());
}

fn describe_place_wall() -> Operation {
    let start = operation("place_wall", "Place a wall", "Walls an open cell, and plays the cat's reply.");
    move_operation(start, examples::WALL_BODY, &examples::turn())
}

async fn place_wall(
    request: ChangeRequest,
    Query(budget): Query<BudgetParam>,
    SmallJson(cell): SmallJson<CellInput>,
) -> Result<Versioned<TurnView>, Problem> {
    request.play(Side::Catcher, cell, budget.time()).await
}

fn describe_step_cat() -> Operation {
    let description = "Steps to an open neighbour, and plays the catcher's reply. The example is on the board of \
                       `POST /cat/sessions`, with `play_as` and `to_move` set to `cat`.";
    let start = operation("step_cat", "Move the cat", description);
    move_operation(start, examples::STEP_BODY, &examples::cat_turn()).errors(&[ProblemCode::NotAdjacent])
}

async fn step_cat(
    request: ChangeRequest,
    Query(budget): Query<BudgetParam>,
    SmallJson(cell): SmallJson<CellInput>,
) -> Result<Versioned<TurnView>, Problem> {
    request.play(Side::Cat, cell, budget.time()).await
}

fn describe_undo() -> Operation {
    let description = "Takes back the client's last move and the server's reply to it. This also works after the game \
                       has ended on the board, and on moves that the session was created with. With `play_as` set to \
                       `both`, it takes back one move.";
    rewind_operation(operation("undo", "Take back a move", description)).errors(&[ProblemCode::NothingToUndo])
}

async fn undo(
    request: ChangeRequest,
    _: Query<NoFields>,
    _: SmallJson<NoFields>,
) -> Result<Versioned<SessionView>, Problem> {
    request.change(Change::Undo).await
}

fn describe_restart() -> Operation {
    let description = "Takes back all of the client's moves and the server's replies to them. If there are none, the \
                       session stays as it was, and keeps its version.";
    rewind_operation(operation("restart", "Start the board again", description))
}

async fn restart(
    request: ChangeRequest,
    _: Query<NoFields>,
    _: SmallJson<NoFields>,
) -> Result<Versioned<SessionView>, Problem> {
    request.change(Change::Restart).await
}

/// Adds what the descriptions of a wall and a step have in common.
fn move_operation(start: Operation, example_body: &str, example_turn: &ChangeOutcome) -> Operation {
    start
        .takes_budget()
        .body::<CellInput>(example_body)
        .reply::<TurnView>("Both moves, and the session after them.", examples::turn_view(example_turn))
        .changes_session()
        .errors(&[
            ProblemCode::GameOver,
            ProblemCode::NotYourTurn,
            ProblemCode::OffBoard,
            ProblemCode::CellOccupied,
        ])
}

/// Adds what the descriptions of an undo and a restart have in common.
fn rewind_operation(start: Operation) -> Operation {
    start
        .reply::<SessionView>("The session.", examples::view(&examples::undone()))
        .changes_session()
        .refuses_body_fields()
        .errors(&[ProblemCode::GameOver, ProblemCode::RankedGame])
}
